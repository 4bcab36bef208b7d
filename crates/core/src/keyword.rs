//! Enums that users spell as words.

use crate::Error;

/// Declares a public enum that is written and read in kebab case, and lists its variants. strum
/// does the spelling, but none of its types or traits may become part of our interface.
macro_rules! keywords {
    (
        $(#[$attribute:meta])*
        pub enum $name:ident { $($(#[$each:meta])* $variant:ident,)* }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumString)]
        #[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
        #[strum(parse_err_ty = crate::Error, parse_err_fn = crate::keyword::unknown)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$each])* $variant,)*
        }

        impl $name {
            /// Every variant. A later release may have more.
            pub const ALL: &[Self] = &[$(Self::$variant),*];
        }
    };
}
pub(crate) use keywords;

pub(crate) fn unknown(text: &str) -> Error {
    Error::BadWord { text: text.into() }
}
