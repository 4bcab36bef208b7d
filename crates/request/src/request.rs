//! A question with its input, and the one way to have it answered.

use std::cell::RefCell;
use std::sync::Arc;

use serde::Deserialize;
use standoff_text::failure::Result;

use crate::context::{Ask, Context, File};
use crate::front_end::FrontEnd;
use crate::input::Input;
use crate::limits::Limits;
use crate::questions::Question;
use crate::report::Report;

/// What a front end asks. In JSON it is one flat object, whose `ask` names the question.
///
/// A front end that knows the question as it is compiled names it as `Q`, and gets its own type of answer.
#[derive(Deserialize)]
pub struct Request<Q = Question> {
    /// The question and its options.
    #[serde(flatten)]
    pub question: Q,
    /// What it is about.
    #[serde(flatten)]
    pub input: Input,
}

/// What comes back while a request is at work.
pub enum Part<'a, A> {
    /// One part of the answer.
    Answer(A),
    /// A picture, or a file for another program.
    File(File<'a>),
}

impl<Q: Ask> Request<Q> {
    /// Refuses a format or a verification that the question does not have. Asking begins with this.
    pub fn check(&self) -> Result<()> {
        self.input.format.require_among(self.question.formats())?;
        if self.input.verify { self.question.allow_verify(&self.input) } else { Ok(()) }
    }

    /// Hands each part of the answer to `show` as soon as it is known.
    pub fn ask(
        &self,
        limits: Limits,
        front_end: Arc<dyn FrontEnd>,
        show: impl FnMut(Part<Q::Answer<'_>>) -> Result<()>,
    ) -> Result<Report> {
        self.check()?;
        let show = RefCell::new(show);
        let context = Context {
            input: &self.input,
            limits,
            save: &|file| show.borrow_mut()(Part::File(file)),
            reading: front_end.time_spent().into(),
            hints: RefCell::default(),
            front_end,
        };
        let report =
            self.question.ask(&context, |answer| show.borrow_mut()(Part::Answer(answer)))?;
        Ok(report.hint(context.hints.take()))
    }
}
