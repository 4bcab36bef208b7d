//! The next thing to tell a player.

use std::fmt;

use itertools::Itertools;

use super::deduction::Deduction;
use super::explainer::{Explainer, Next};
use super::groups::{Groups, require_size};
use super::names::{capitalised, listed};
use super::position::{Facts, Position};
use super::set::Set;
use crate::model::{FaultKind, Placement, Result, Square, checker};
use crate::solver::Solver;

/// The most steps in the reason for a mistake, with its supposition and its conflict. A longer one is hard to follow,
/// and gives much of the solution away.
const LONGEST_REASON: usize = 5;

/// What a player is told.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Hint {
    /// A piece or a cross is wrong.
    Mistake(Mistake),
    /// The easiest deduction from the position, once the squares that its pieces rule out are crossed out.
    Step(Box<Deduction>),
    /// The pieces are a solution.
    Solved,
    /// Nothing follows, as the position has several solutions that agree on nothing more.
    Open,
    /// The puzzle has no solution, whatever the player does.
    Unsolvable,
}

/// Something in a player's position that no solution has. It displays as a sentence or a few.
#[derive(Clone, Debug)]
pub struct Mistake {
    text: String,
    squares: Vec<Square>,
    assumed: Vec<Square>,
}

impl Mistake {
    /// The squares of the pieces or the cross at fault.
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    /// The empty squares that its reason takes to be crossed out, since the right pieces rule them out.
    pub fn assumed(&self) -> &[Square] {
        &self.assumed
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

/// A player's piece, or a cross, which rules out one kind or all.
struct Mark {
    choices: Set,
    /// All that it settles. A piece keeps every other kind off its square.
    closed: Set,
    square: Square,
    is_piece: bool,
}

impl Mark {
    fn on(&self, position: &Position) -> Position {
        let chosen =
            if self.is_piece { &position.chosen | &self.choices } else { position.chosen.clone() };
        Position { chosen, open: &position.open - &self.closed }
    }
}

impl Solver {
    /// The first mistake in a player's position, or else the easiest deduction from it. The position
    /// is the givens, the `placed` pieces, and crosses on the `excluded` squares.
    ///
    /// ```
    /// use standoff_core::{Board, Hint, Placement, Puzzle, Solver, Standard};
    ///
    /// let puzzle = Puzzle::builder(Board::square(4)?).piece(Standard::Queen, 4).build()?;
    /// let corner = Placement::new(&puzzle, [(0, "a1".parse()?)])?;
    /// assert!(matches!(Solver::new(&puzzle).hint(&corner, [])?, Hint::Mistake(_)));
    /// # Ok::<(), standoff_core::Error>(())
    /// ```
    pub fn hint(
        &self,
        placed: &Placement,
        excluded: impl IntoIterator<Item = Square>,
    ) -> Result<Hint> {
        Ok(self
            .hint_with_notes(placed, excluded.into_iter().map(|square| (None, square)), false)?
            .0)
    }

    /// The same as [`hint`](Self::hint), where a cross may rule out only the kind of that number. It also gives
    /// a solution that agrees with the position, if there is one, for a player to whom nothing follows.
    ///
    /// What several solutions share can take minutes to prove. A `quick` hint is [`Hint::Open`] where only such a
    /// search could give a step.
    pub fn hint_with_notes(
        &self,
        placed: &Placement,
        crosses: impl IntoIterator<Item = (Option<usize>, Square)>,
        quick: bool,
    ) -> Result<(Hint, Option<Placement>)> {
        let puzzle = self.puzzle();
        require_size(puzzle.board())?;
        let (placed, crosses) =
            (placed.moved_to(puzzle)?, crosses.into_iter().unique().collect_vec());
        crosses.iter().try_for_each(|&(_, square)| puzzle.board().require_inside(square))?;
        let run = self.run();
        let mut explainer = Explainer::new(self.completions(&run)?, &run)?;
        let (groups, start) = (&explainer.groups, explainer.start());
        let choices_on = |kind: Option<usize>, square| {
            let is_meant = |&choice: &usize| {
                groups.piece(choice).square == square
                    && kind.is_none_or(|it| it == groups.piece(choice).kind)
            };
            groups.set(groups.usable().iter().filter(is_meant))
        };
        let pieces = (&groups.choices(&placed) - &start.chosen).iter().map(|choice| {
            let (choices, square) = (groups.set([choice]), groups.piece(choice).square);
            Mark { closed: &choices_on(None, square) | &choices, choices, square, is_piece: true }
        });
        let crosses = crosses.into_iter().map(|(kind, square)| {
            let choices = choices_on(kind, square);
            Mark { closed: choices.clone(), choices, square, is_piece: false }
        });
        let marks = pieces.chain(crosses).collect_vec();
        let position = marks.iter().fold(start.clone(), |position, mark| mark.on(&position));
        let pieces = groups.compiled.placement(&position.chosen.iter().collect_vec());
        if let Some(mistake) = plain_mistake(&marks, &position, &pieces) {
            return Ok((Hint::Mistake(mistake), None));
        }
        let mut solutions = explainer.solutions(&position, 1 + usize::from(quick))?;
        let alone = Position { open: groups.set([]), ..position.clone() };
        explainer.searches = solutions.len() < 2;
        let solution = solutions.pop();
        let hint = match &solution {
            None if explainer.solutions(&start, 1)?.is_empty() => {
                explainer.note_obstacle();
                Hint::Unsolvable
            }
            None => Hint::Mistake(first_mistake(&explainer, &marks, &position, &pieces)?),
            Some(_) if !explainer.solutions(&alone, 1)?.is_empty() => Hint::Solved,
            Some(_) => match explainer.next(&position.cleared(&explainer.groups))? {
                Next::Step(step, _) => Hint::Step(step),
                Next::Conflict(_) | Next::Nothing => Hint::Open,
            },
        };
        Ok((hint, solution))
    }

    /// The empty squares, in order, that these pieces rule out for every kind. A piece rules out what it may not attack,
    /// and the rest of any rank, file, region or other group that it fills. Hints take these squares for granted.
    pub fn ruled_out(&self, placed: &Placement) -> Result<Vec<Square>> {
        let puzzle = self.puzzle();
        require_size(puzzle.board())?;
        let (groups, placed) = (Groups::of(puzzle, None, &self.run())?, placed.moved_to(puzzle)?);
        let position = Position { chosen: groups.choices(&placed), open: groups.usable() };
        Ok(lost(&groups, &position, &position.cleared(&groups), &placed))
    }
}

/// The empty squares, in order, that are open to some kind in the first position and to none in the second.
fn lost(groups: &Groups, before: &Position, after: &Position, pieces: &Placement) -> Vec<Square> {
    let left = groups.squares(&after.open);
    let is_lost = |at: &Square| left.binary_search(at).is_err() && pieces.at(*at).is_none();
    groups.squares(&before.open).into_iter().filter(is_lost).collect()
}

/// A piece where none can stand, or a cross on a piece.
fn plain_mistake(marks: &[Mark], position: &Position, pieces: &Placement) -> Option<Mistake> {
    let crossed = |mark: &&Mark| !mark.is_piece && mark.choices.meets(&position.chosen);
    let crossed = marks.iter().find(crossed).map(|&Mark { square, .. }| Mistake {
        text: format!("There is both a piece and a cross on {square}."),
        squares: vec![square],
        assumed: Vec::new(),
    });
    broken_rule(pieces, &[FaultKind::Square]).or(crossed)
}

fn broken_rule(pieces: &Placement, kinds: &[FaultKind]) -> Option<Mistake> {
    let fault = checker::faults(pieces).into_iter().find(|fault| kinds.contains(&fault.kind()))?;
    let squares = match fault.squares() {
        [] => pieces.pieces().map(|(_, square)| square).sorted().collect(),
        squares => squares.to_vec(),
    };
    let text = match fault.kind() {
        FaultKind::TooMany => {
            format!("There are too many pieces, on {}: {fault}.", listed(&squares, "and"))
        }
        _ => capitalised(&fault.to_string()) + ".",
    };
    Some(Mistake { text, squares, assumed: Vec::new() })
}

/// For a position without a solution, of a puzzle that has one.
fn first_mistake(
    explainer: &Explainer,
    marks: &[Mark],
    position: &Position,
    pieces: &Placement,
) -> Result<Mistake> {
    let groups = &explainer.groups;
    let broken = broken_rule(pieces, &[FaultKind::Attack, FaultKind::TooMany]);
    if let Some(mistake) = broken.filter(|_| position.is_broken(groups)) {
        return Ok(mistake);
    }
    // The marks that go together, and the first that does not go with those before it.
    let (start, mut wrong) = (explainer.start(), None);
    let (mut right, mut solution) = (start.clone(), None::<Set>);
    for mark in marks {
        let agrees = |solution: &Set| solution.meets(&mark.choices) == mark.is_piece;
        let with = mark.on(&right);
        if !solution.as_ref().is_some_and(agrees) {
            let Some(other) = explainer.solutions(&with, 1)?.pop() else {
                wrong = wrong.or(Some(mark));
                continue;
            };
            solution = Some(groups.choices(&other));
        }
        right = with;
    }
    let wrong = wrong.expect("the marks do not all go together");
    let (square, noun) = (wrong.square, groups.noun(&wrong.choices));
    let scope = match explainer.solutions(&wrong.on(&start), 1)?.is_empty() {
        true => "is wrong",
        false => "does not go with your other marks",
    };
    let (right, none) = (right.cleared(groups), groups.set([]));
    let open = &wrong.choices & &right.open;
    let (what, supposed) = match wrong.is_piece {
        true => (noun, Facts { place: open.clone(), exclude: none }),
        false => ("cross", Facts { place: none, exclude: open.clone() }),
    };
    let why = explainer.what_if(&right, &Vec::from_iter((!open.is_empty()).then_some(supposed)))?;
    let why = why.filter(|(what_if, _)| what_if.chain.len() <= LONGEST_REASON);
    let assumed = if why.is_some() { lost(groups, &start, &right, pieces) } else { Vec::new() };
    let why = match why {
        Some((what_if, _)) => what_if.text,
        None if wrong.is_piece => {
            "There is no short reason, but no solution agrees with it.".into()
        }
        None => format!(
            "There is no short reason, but {} must go there.",
            groups.amount(&wrong.choices, 1, false)
        ),
    };
    Ok(Mistake {
        text: format!("The {what} on {square} {scope}. {why}"),
        squares: vec![square],
        assumed,
    })
}
