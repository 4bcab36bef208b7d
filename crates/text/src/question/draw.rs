//! Puzzles as they are drawn: unsolved or with an attempt, and with their solutions if those are wanted.

use standoff_core::{Error, Fault, Grade, Placement, Verdict};

use super::{Computation, Context, Question, Report, Subject, notes};
use crate::failure::{Failure, Result, Status};
use crate::read::attempt;
use crate::source::Text;
use crate::wording::counted;
use crate::write::diagram::LONGEST_SIDE;
use crate::write::position;

/// Asks for what there is to draw of each puzzle.
pub struct Draw<'a> {
    subjects: &'a [Subject],
    attempt: Option<Placement>,
    /// Whether the squares that the pieces attack are marked.
    pub attacks: bool,
    /// Whether the solutions are wanted.
    pub key: bool,
    /// Whether the grades are, of puzzles that have one solution.
    pub grades: bool,
}

/// What there is to draw of one puzzle.
pub struct Drawn<'a> {
    /// The puzzle's own name.
    pub name: Option<&'a str>,
    /// The attempt, or else the givens.
    pub pieces: Placement,
    /// What is wrong with the attempt, if there is one.
    pub faults: Option<Vec<Fault>>,
    /// Whether the squares that the pieces attack are marked.
    pub shows_attacks: bool,
    /// The solutions, if they were asked for.
    pub key: Option<Verdict>,
    /// The grade, if it was asked for.
    pub grade: Option<Grade>,
}

impl<'a> Draw<'a> {
    /// Reads the attempt, if there is one. Fails if a board is too large to draw.
    pub fn new(subjects: &'a [Subject], attempt: Option<&Text>) -> Result<Self> {
        let mut boards = subjects.iter().map(|subject| subject.puzzle.board());
        if let Some(board) = boards.find(|board| board.width().max(board.height()) > LONGEST_SIDE) {
            let message =
                format!("{board} is past the limit of {LONGEST_SIDE} a side for a picture");
            return Err(Failure::limit(message));
        }
        let read = |text: &Text| match subjects {
            [only] => attempt::parse(text, &only.puzzle, &only.description.catalogue),
            _ => Err(text.error(format!("a placement is for one puzzle, not {}", subjects.len()))),
        };
        Ok(Self {
            subjects,
            attempt: attempt.map(read).transpose()?,
            attacks: false,
            key: false,
            grades: false,
        })
    }

    fn drawn<'s>(&self, subject: &'s Subject, computation: &Computation) -> Result<Drawn<'s>> {
        let judge = |attempt| computation.solver().judge(attempt);
        let key = self.key.then(|| computation.solver().verdict()).transpose()?;
        let has_grade = self.grades && matches!(key, Some(Verdict::Unique(_)));
        let grade = match has_grade.then(|| computation.solver().explain()) {
            None | Some(Err(Error::TooLargeToExplain { .. })) => None,
            Some(explanation) => explanation?.grade(),
        };
        Ok(Drawn {
            name: subject.description.name.as_deref(),
            pieces: self.attempt.clone().unwrap_or_else(|| position::givens(&subject.puzzle)),
            faults: self.attempt.as_ref().map(judge).transpose()?,
            shows_attacks: self.attacks,
            key,
            grade,
        })
    }
}

impl Question for Draw<'_> {
    type Answer<'a> = Drawn<'a>;

    /// Whatever is drawn is an answer, be it a wrong attempt or a puzzle without a solution.
    fn ask(
        &self,
        context: &Context,
        mut show: impl FnMut(Drawn<'_>) -> Result<()>,
    ) -> Result<Report> {
        if !self.key && self.attempt.is_none() {
            context.refuse_engine("nothing is solved for this drawing")?;
        }
        let has_givens = |subject: &Subject| !position::givens(&subject.puzzle).is_empty();
        if self.attacks && self.attempt.is_none() && !self.subjects.iter().any(has_givens) {
            return Err(Failure::input("no piece stands, so there are no attacks to mark")
                .help("--given or --placement puts some"));
        }
        let is_single = self.subjects.len() == 1;
        let summary = counted(self.subjects.len(), "puzzle") + " drawn";
        let mut report = Report::of_many(Status::Answered, Some(summary));
        for (number, subject) in (1..).zip(self.subjects) {
            context.check()?;
            let computation = context.start(&subject.puzzle, subject.title());
            let part = subject.numbered(number);
            let drawn = self
                .drawn(subject, &computation)
                .map_err(|failure| if is_single { failure } else { failure.within(&part) })?;
            let hints = hints(subject, &drawn);
            report = match is_single {
                true => {
                    let faults = drawn.faults.as_ref().map(|faults| counted(faults.len(), "fault"));
                    let outcome =
                        faults.map_or("drawn".into(), |faults| format!("drawn with {faults}"));
                    Report::new(&computation, outcome, true).hint(hints)
                }
                false => report.hint(hints.iter().map(|hint| format!("{part}: {hint}"))),
            };
            show(drawn)?;
        }
        Ok(report)
    }
}

fn hints(subject: &Subject, drawn: &Drawn) -> Vec<String> {
    let key = match drawn.key {
        Some(Verdict::None) => Some("the puzzle has no solution"),
        Some(Verdict::Several(..)) => {
            Some("the puzzle has several solutions, and the key shows one")
        }
        _ => None,
    };
    let mut hints = Vec::from_iter(key.map(String::from));
    let is_solved = drawn.key != Some(Verdict::None);
    hints.extend(notes::hints(&subject.description, &subject.puzzle, is_solved));
    hints
}
