//! The one list of questions. Each is a module with its options, its answer and its refusals.

mod attempt_notes;
mod board_count;
mod found_formula;
mod grid;
mod outline;
mod suggestion;

use serde::{Deserialize, Serialize};
use standoff_text::failure::Result;
use standoff_text::write::Format;

pub use self::board_count::BoardCount;
pub use self::found_formula::FoundFormula;
use crate::context::{Ask, Context};
use crate::input::Input;
use crate::report::Report;

pub mod attack_graph;
pub mod catalogue;
pub mod check;
pub mod compare;
pub mod completion;
pub mod count;
pub mod draw;
pub mod estimate;
pub mod explain;
pub mod export;
pub mod formula;
pub mod generate;
pub mod hint;
pub mod merge;
pub mod methods;
pub mod optimum;
pub mod plot;
pub mod position;
pub mod reading;
pub mod restate;
pub mod review;
pub mod screenshot;
pub mod solve;
pub mod trace;

macro_rules! questions {
    ($($(#[$only:meta])? $module:ident::$name:ident,)*) => {
        /// Any question, with its options.
        #[derive(Deserialize)]
        #[serde(tag = "ask", rename_all = "lowercase")]
        pub enum Question {
            $($(#[$only])? #[doc = stringify!($name)] $name($module::$name),)*
        }

        /// One part of the answer to any question.
        #[derive(Serialize)]
        #[serde(untagged)]
        pub enum Answer<'a> {
            $($(#[$only])? #[doc = stringify!($name)] $name(<$module::$name as Ask>::Answer<'a>),)*
        }

        impl Ask for Question {
            type Answer<'a> = Answer<'a>;

            fn formats(&self) -> &'static [Format] {
                match self { $($(#[$only])? Self::$name(it) => it.formats(),)* }
            }

            fn allow_verify(&self, input: &Input) -> Result<()> {
                match self { $($(#[$only])? Self::$name(it) => it.allow_verify(input),)* }
            }

            fn ask(&self, context: &Context, mut show: impl FnMut(Answer) -> Result<()>) -> Result<Report> {
                match self {
                    $($(#[$only])? Self::$name(it) => it.ask(context, |part| show(Answer::$name(part))),)*
                }
            }
        }

        #[cfg(test)]
        pub(crate) fn describe_to(typescript: &mut crate::tests::Declarations) {
            $(typescript.question::<$module::$name, <$module::$name as Ask>::Answer<'static>>();)*
        }
    };
}

// The static site must stay small, so it leaves out what its page never asks.
questions! {
    #[cfg(not(target_family = "wasm"))] attack_graph::AttackGraph,
    catalogue::Catalogue,
    check::Check,
    compare::Compare,
    completion::Complete,
    count::Count,
    draw::Draw,
    #[cfg(not(target_family = "wasm"))] estimate::Estimate,
    #[cfg(not(target_family = "wasm"))] explain::Explain,
    #[cfg(not(target_family = "wasm"))] export::Export,
    #[cfg(not(target_family = "wasm"))] formula::Formula,
    generate::Generate,
    hint::Hint,
    #[cfg(not(target_family = "wasm"))] merge::Merge,
    #[cfg(not(target_family = "wasm"))] methods::Methods,
    #[cfg(not(target_family = "wasm"))] optimum::Optimum,
    #[cfg(not(target_family = "wasm"))] plot::Plot,
    position::Position,
    reading::Open,
    reading::Read,
    reading::Write,
    #[cfg(not(target_family = "wasm"))] restate::Restate,
    review::Review,
    screenshot::Screenshot,
    solve::Solve,
    trace::Trace,
}

impl Question {
    /// Whether it counts, and so gains by more threads.
    pub fn is_count(&self) -> bool {
        matches!(self, Self::Count(_) | Self::Complete(_) | Self::Compare(_))
    }
}
