//! Puzzles as they are drawn: unsolved or with an attempt, and with their solutions if those are wanted.

use serde::{Deserialize, Serialize};
use standoff_core::{Error, Fault, Grade, Placement, Verdict};
use standoff_render::{Booklet, Position, Print};
use standoff_text::failure::{Failure, Result, Status};
use standoff_text::phrase::Phrase;
use standoff_text::wording::counted;
use standoff_text::write::diagram::{LONGEST_SIDE, Layout};
use standoff_text::write::{Format, position};
use ts_rs::TS;

use crate::computation::Computation;
use crate::context::{Ask, Context};
use crate::notes;
use crate::printing::Printing;
use crate::report::Report;
use crate::subject::Subject;

/// Asks for what there is to draw of each puzzle. As a picture, several puzzles or a key make a booklet.
#[derive(Default, Deserialize, TS)]
#[serde(default)]
pub struct Draw {
    /// Whether the placement is judged, and its faults are marked.
    pub faults: bool,
    /// Whether the squares that the pieces attack are marked.
    pub attacks: bool,
    /// Whether the solutions are wanted, and in a picture the grades.
    pub key: bool,
    /// The heading of a picture, in place of the puzzle's name.
    pub title: Option<String>,
    /// Whether a picture has the grades, even without the solutions.
    pub grades: bool,
    /// How a picture looks.
    #[serde(flatten)]
    pub printing: Printing,
}

/// What there is to draw of one puzzle, for a front end that lays it out as text.
#[derive(Serialize, TS)]
pub struct Drawn {
    /// The puzzle's own name.
    pub name: Option<String>,
    /// The attempt, or else the givens.
    #[serde(skip)]
    pub pieces: Placement,
    /// What is wrong with the attempt, if it was judged.
    #[serde(skip)]
    pub faults: Option<Vec<Fault>>,
    /// The solutions, if they were asked for.
    #[serde(skip)]
    pub key: Option<Verdict>,
    #[serde(skip)]
    grade: Option<Grade>,
}

impl Ask for Draw {
    type Answer<'a> = Drawn;

    const FORMATS: &[Format] = &[Format::Text, Format::Svg, Format::Png, Format::Pdf];

    /// Whatever is drawn is an answer, be it a wrong attempt or a puzzle without a solution.
    fn ask(&self, context: &Context, show: impl FnMut(Drawn) -> Result<()>) -> Result<Report> {
        self.printing.with(self.title.as_deref(), context, |print| self.draw(print, context, show))
    }
}

impl Draw {
    fn draw(
        &self,
        print: &Print,
        context: &Context,
        mut show: impl FnMut(Drawn) -> Result<()>,
    ) -> Result<Report> {
        let (descriptions, is_picture) =
            (context.input.descriptions()?, context.format().is_picture());
        let is_single = descriptions.len() == 1;
        let mut booklet = (is_picture
            && (self.key || self.grades || !is_single || print.per_page.is_some()))
        .then(|| Booklet::new(self.title.as_deref()).with_print(print));
        if booklet.is_some() {
            Booklet::check_room(descriptions.len() as u64)?;
        }
        let subjects: Vec<_> = descriptions.into_iter().map(Subject::new).collect::<Result<_>>()?;
        self.check(&subjects, booklet.is_some(), context)?;
        if !is_single {
            context.front_end.allow_overtime();
        }
        let summary = counted(subjects.len(), "puzzle") + " drawn";
        let mut report = Report::of_many(Status::Answered, Some(summary));
        for (number, subject) in (1..).zip(&subjects) {
            context.check()?;
            let (attempt, part) = (context.input.attempt(subject)?, subject.numbered(number));
            let computation = context.start(&subject.puzzle, subject.title());
            let drawn = self.drawn(subject, attempt, booklet.is_some(), &computation);
            let drawn =
                drawn.map_err(|failure| if is_single { failure } else { failure.within(&part) })?;
            let hints = hints(subject, &drawn);
            report = match is_single {
                true => {
                    let faults = drawn.faults.as_ref().map(|faults| counted(faults.len(), "fault"));
                    let outcome =
                        faults.map_or("drawn".into(), |faults| format!("drawn with {faults}"));
                    Report::new(&computation, outcome, true).hint(hints)
                }
                false => report.hint(hints.into_iter().map(|hint| hint.about(&part))),
            };
            let (name, grade) = (drawn.name.as_deref(), drawn.grade.map(|grade| grade.to_string()));
            let (position, key) = (
                || self.position(&drawn).with_print(print),
                drawn.key.as_ref().filter(|_| self.key),
            );
            match &mut booklet {
                Some(booklet) => booklet.add_position(position(), name, grade.as_deref(), key),
                None if is_picture => {
                    context.draw(&position().draw(self.title.as_deref().or(name))?)
                }
                None => show(drawn),
            }?;
        }
        booklet.iter().try_for_each(|booklet| context.draw(&booklet.draw())).map(|()| report)
    }

    /// Each puzzle is checked before any is solved.
    fn check(&self, subjects: &[Subject], is_booklet: bool, context: &Context) -> Result<()> {
        for Subject { puzzle, .. } in subjects {
            if is_booklet {
                Booklet::check_size(puzzle)?;
            } else {
                Layout::at_most(puzzle.board(), LONGEST_SIDE, "a picture")?;
            }
        }
        context.input.allow_placement(subjects.len())?;
        let has_attempt = context.input.placement.is_some();
        if self.grades && !is_booklet {
            return Err(Failure::input("<option grades> has no effect on text")
                .help("<ask explain> tells the grade"));
        }
        if !self.key && !self.grades && !has_attempt {
            context.refuse_engine("nothing is solved for this drawing")?;
        }
        let has_givens = |subject: &Subject| !position::givens(&subject.puzzle).is_empty();
        if self.attacks && !has_attempt && !subjects.iter().any(has_givens) {
            return Err(Failure::input("no piece stands, so there are no attacks to mark")
                .help("<key given> or <option placement> puts some"));
        }
        Ok(())
    }

    fn drawn(
        &self,
        subject: &Subject,
        attempt: Option<Placement>,
        grades: bool,
        computation: &Computation,
    ) -> Result<Drawn> {
        let key = (self.key || self.grades).then(|| computation.solver().verdict()).transpose()?;
        let has_grade = grades && matches!(key, Some(Verdict::Unique(_)));
        let grade = match has_grade.then(|| computation.solver().explain()) {
            None | Some(Err(Error::TooLargeToExplain { .. })) => None,
            Some(explanation) => explanation?.grade(),
        };
        let judged = attempt.as_ref().filter(|_| self.faults);
        Ok(Drawn {
            name: subject.description.name.clone(),
            faults: judged.map(|attempt| computation.solver().judge(attempt)).transpose()?,
            pieces: attempt.unwrap_or_else(|| position::givens(&subject.puzzle)),
            key,
            grade,
        })
    }

    fn position(&self, drawn: &Drawn) -> Position {
        let faults = drawn.faults.as_deref().into_iter();
        let judged = faults.fold(Position::new(&drawn.pieces), Position::with_faults);
        if self.attacks { judged.with_attacks() } else { judged }
    }
}

fn hints(subject: &Subject, drawn: &Drawn) -> Vec<Phrase> {
    let key = match drawn.key {
        Some(Verdict::None) => Some("the puzzle has no solution"),
        Some(Verdict::Several(..)) => {
            Some("the puzzle has several solutions, so it has no grade, and a key shows only one")
        }
        _ => None,
    };
    let mut hints = Vec::from_iter(key.map(Phrase::from));
    let is_solved = drawn.key != Some(Verdict::None);
    hints.extend(notes::hints(&subject.description, &subject.puzzle, is_solved));
    hints
}
