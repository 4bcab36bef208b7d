//! Enums that users spell as words.

/// Declares a public enum that is written in kebab case, and lists its variants. strum does the
/// spelling, but none of its types or traits may become part of our interface.
macro_rules! keywords {
    (
        $(#[$attribute:meta])*
        pub enum $name:ident { $($(#[$each:meta])* $variant:ident,)* }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
        #[strum(serialize_all = "kebab-case")]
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
