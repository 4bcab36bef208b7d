//! Every item of each release, by its signature and its traits. If this does not compile, someone's
//! program does not either. Add a module for each release, and never change one.
//! `crates/render/tests/released.rs` does the same for the other two libraries.
#![allow(clippy::type_complexity, reason = "signatures are spelled out")]

/// `has!(A, B: Clone + Send)`.
macro_rules! has {
    ($($type:ty),+ : $($bounds:tt)+) => {{
        fn check<T: $($bounds)+>() {}
        $(check::<$type>();)+
    }};
}

/// `signatures! { Type { method: fn(…) -> …; } }`.
macro_rules! signatures {
    ($($type:ident { $($($name:ident),+ : $signature:ty;)* })*) => {
        $($($(let _: $signature = $type::$name;)+)*)*
    };
}

mod first;
mod second;
