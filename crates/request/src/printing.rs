//! The options with which puzzles are published. `draw` and `generate` share them.

use serde::Deserialize;
use standoff_render::Print;
use standoff_text::failure::{Failure, Result};
use standoff_text::phrase::Phrase;
use standoff_text::write::Format;
use ts_rs::TS;

use crate::context::Context;

/// How the pictures of puzzles look.
#[derive(Clone, Default, Deserialize, TS)]
#[serde(default)]
#[ts(optional_fields)]
pub struct Printing {
    /// The size of a PDF's paper.
    pub paper: Option<String>,
    /// The puzzles on each page of a PDF.
    pub per_page: Option<usize>,
    /// A line under the title.
    pub byline: Option<String>,
    /// What is printed in place of the usual rules.
    pub rules_text: Option<String>,
    /// Whether the files and ranks go unnamed.
    pub no_coordinates: bool,
    /// Whether the regions go without their labels.
    pub no_labels: bool,
    /// The font to letter in: the name of an installed family, or a file.
    pub font: Option<String>,
}

impl Printing {
    /// Checks the options and the title, and then runs `draw` with them, in their font.
    pub(crate) fn with<T>(
        &self,
        title: Option<&str>,
        context: &Context,
        draw: impl FnOnce(&Print) -> Result<T>,
    ) -> Result<T> {
        self.require_effect(context.format())?;
        let mut print = Print::default();
        print.paper = self.paper.as_deref().map(str::parse).transpose()?.unwrap_or_default();
        (print.per_page, print.byline, print.rules) =
            (self.per_page, self.byline.clone(), self.rules_text.clone());
        (print.hides_coordinates, print.hides_labels) = (self.no_coordinates, self.no_labels);
        let draw = || {
            print.check(title.filter(|_| context.format().is_picture())).and_then(|()| draw(&print))
        };
        match &self.font {
            None => draw(),
            #[cfg(not(target_family = "wasm"))]
            Some(name) if context.front_end.may_name_files() => {
                standoff_render::Font::named(name)?.letter(draw)
            }
            Some(_) => Err(Failure::input("a font cannot be chosen here")),
        }
    }

    fn require_effect(&self, format: Format) -> Result<()> {
        let (is_paged, is_picture) = (format == Format::Pdf, format.is_picture());
        let idle = [
            ("<option paper>", self.paper.is_some() && !is_paged),
            ("<option per_page>", self.per_page.is_some() && !is_paged),
            ("<option byline>", self.byline.is_some() && !is_picture),
            ("<option rules_text>", self.rules_text.is_some() && !is_picture),
            ("<option no_coordinates>", self.no_coordinates && !is_picture),
            ("<option no_labels>", self.no_labels && !is_picture),
            ("<option font>", self.font.is_some() && !is_picture),
        ];
        match idle.into_iter().find(|option| option.1) {
            Some((option, _)) => {
                Err(Failure::input(Phrase::joined([option, " has no effect in this format"]))
                    .help("it is for print; <option format=pdf> writes a PDF"))
            }
            None => Ok(()),
        }
    }
}
