//! What a question is, and what it is lent while it works.

use std::cell::{Cell, RefCell};
use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;
use standoff_core::Puzzle;
use standoff_render::Picture;
use standoff_text::failure::{Failure, Result};
use standoff_text::phrase::Phrase;
use standoff_text::write::Format;

use crate::computation::Computation;
use crate::front_end::FrontEnd;
use crate::input::Input;
use crate::limits::Limits;
use crate::report::Report;

/// Something that can be asked. The value holds the question's own options.
pub trait Ask {
    /// One part of the answer, which serializes to a line of JSON.
    type Answer<'a>: Serialize;

    /// The formats that the answer has. The command takes the first by default.
    const FORMATS: &[Format] = &[Format::Text, Format::Json];

    /// The same, for a question that is only known as the program runs.
    fn formats(&self) -> &'static [Format] {
        Self::FORMATS
    }

    /// Fails if a second method cannot confirm the answer.
    fn allow_verify(&self, _: &Input) -> Result<()> {
        Err(Failure::input("no second engine can <option verify> this").help(
            "it is for exact counts, optima, formulas, one solution, and the check of a puzzle",
        ))
    }

    /// Hands each part of the answer to `show` as soon as it is known.
    fn ask(
        &self,
        context: &Context,
        show: impl FnMut(Self::Answer<'_>) -> Result<()>,
    ) -> Result<Report>;
}

/// A whole answer in the format of the request, such as a picture. Calling it writes the bytes.
pub type File<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

/// The request, its limits, and the way back to the front end.
pub struct Context<'a> {
    pub(crate) input: &'a Input,
    pub(crate) limits: Limits,
    pub(crate) front_end: Arc<dyn FrontEnd>,
    /// Takes a file.
    pub(crate) save: &'a dyn Fn(File) -> Result<()>,
    /// What reading took, until the first puzzle has been charged with it.
    pub(crate) reading: Cell<Duration>,
    /// What is to be said of the pictures that were drawn.
    pub(crate) hints: RefCell<Vec<Phrase>>,
}

impl Context<'_> {
    pub(crate) fn format(&self) -> Format {
        self.input.format
    }

    /// The sentence that goes with an answer, unless only a program will read it.
    pub(crate) fn for_people<T>(&self, words: impl FnOnce() -> T) -> Option<T> {
        (self.format() != Format::Json).then(words)
    }

    /// `--seed 7`, or whatever else repeats a random choice in this front end.
    pub(crate) fn name_seed(&self, seed: u64) -> String {
        Phrase::new("<option seed={}>", &[&seed]).message(self.front_end.vocabulary())
    }

    /// Fails once the user wants the work to end.
    pub(crate) fn check(&self) -> Result<()> {
        if self.front_end.is_interrupted() { Err(Failure::interrupted()) } else { Ok(()) }
    }

    /// Fails if the user has chosen an engine, for work that none does.
    pub(crate) fn refuse_engine(&self, why: &str) -> Result<()> {
        self.limits.engine.map_or(Ok(()), |engine| {
            Err(Failure::input(format!("the {engine} engine would have no effect: {why}")))
        })
    }

    /// Starts the clock for a puzzle. The `label` names the work in progress and the summary.
    pub(crate) fn start(&self, puzzle: &Puzzle, label: String) -> Computation {
        let (front_end, spent) = (self.front_end.clone(), self.reading.take());
        Computation::new(puzzle, label, self.limits, self.input.verify, front_end, spent)
    }

    /// Saves a picture in the format of the request.
    pub(crate) fn draw(&self, picture: &Picture) -> Result<()> {
        picture.require_letters()?;
        let is_blurred = self.format() == Format::Png && picture.is_blurred_as_png();
        let hints = [
            picture
                .lacks_glyphs()
                .then_some("no font has some signs of the picture, so they are drawn as boxes"),
            is_blurred.then_some(
                "the picture is too large for a sharp PNG; svg and pdf keep its small print",
            ),
        ];
        self.hints.borrow_mut().extend(hints.into_iter().flatten().map(Phrase::from));
        let bytes = match self.format() {
            // The engine's tables may still be there, and the file needs room too.
            Format::Png => picture.png_within(self.limits.max_memory.unwrap_or(u64::MAX) / 8)?,
            Format::Pdf => picture.pdf(),
            _ => picture.svg().into_bytes(),
        };
        (self.save)(&|out| out.write_all(&bytes))
    }
}
