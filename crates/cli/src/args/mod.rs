//! The command line: the flags that several commands share. A command's own are in its file.

mod classes;
mod limits;
mod offered;
mod output;
mod printing;
mod puzzle;
mod question;
mod rules;

pub use classes::ClassArgs;
pub use limits::LimitArgs;
pub use offered::{Offered, TYPED, Typed};
pub use output::{OutputArgs, formats};
pub use printing::PrintArgs;
pub use puzzle::{PuzzleArgs, PuzzleFlags};
pub use question::{QuestionArgs, VerifiableArgs};
