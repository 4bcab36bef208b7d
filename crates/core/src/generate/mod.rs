//! Making puzzles that have one solution.

mod layout;
mod random;

mod shape;
mod stars;

mod givens;
mod reassign;
mod regions;

use random::Random;

use crate::explain::{Explanation, Grade, require_size};
use crate::model::{Amount, Board, Error, Placement, Puzzle, Result, Standard};
use crate::solver::{Completions, Solver, Verdict};

pub use reassign::Reassignment;

/// How often the generator begins anew before it gives up. Of the grades that turn up at all, the
/// rarest seen, `expert` on 5x5, takes about ten tries.
const MOST_TRIES: u64 = 300;

/// Makes puzzles that have exactly one solution, on boards up to 30x30.
///
/// A seed gives the same puzzle on every machine, with any number of threads.
///
/// ```
/// use standoff_core::{Generator, Grade, Solver, Verdict};
///
/// let made = Generator::regions(8, 1)?.grade(Grade::Hard).generate(7)?;
/// assert_eq!(made.puzzle().board().regions().len(), 8);
/// assert_eq!(Solver::new(made.puzzle()).verdict()?, Verdict::Unique(made.solution().clone()));
/// # Ok::<(), standoff_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    /// Its puzzle is the one to start from.
    solver: Solver,
    draws_regions: bool,
    grade: Option<Grade>,
}

/// A puzzle with exactly one solution.
#[derive(Clone, Debug)]
pub struct Generated {
    solution: Placement,
    grade: Grade,
}

impl Generated {
    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        self.solution.puzzle()
    }

    /// Its solution.
    pub fn solution(&self) -> &Placement {
        &self.solution
    }

    /// The grade that [`Solver::explain`] gives it.
    pub fn grade(&self) -> Grade {
        self.grade
    }
}

impl Generator {
    /// Makes Queens and Star Battle puzzles: connected regions on a square board, with so many stars
    /// in each rank, file and region.
    pub fn regions(side: u32, stars: u32) -> Result<Self> {
        let board = Board::square(side)?;
        require_size(&board)?;
        // Two ranks side by side hold twice the stars, and no two of those in neighbouring files.
        let least = 4 * u64::from(stars);
        let too_small = match stars {
            0 => Some("with no stars there is nothing to place".into()),
            _ if u64::from(side) >= least => None,
            1 if side == 1 => {
                Some("one square leaves nothing to find; the least board is 4x4".into())
            }
            1 => Some(format!("the stars of {board} would touch; the least board is 4x4")),
            _ => Some(format!(
                "{stars} stars in each rank and file of {board} would touch; the least board for them is {least}x{least}"
            )),
        };
        too_small.map_or(Ok(()), |reason: String| Err(refusal(reason)))?;
        let blank = Puzzle::builder(board).piece(Standard::Star, Amount::Any);
        let solver = Solver::new(&blank.per_rank(stars).per_file(stars).build()?);
        Ok(Self { solver, draws_regions: true, grade: None })
    }

    /// Adds givens to a puzzle, of which none is needless. Those that it has already stay.
    pub fn givens(puzzle: &Puzzle) -> Result<Self> {
        require_size(puzzle.board())?;
        Ok(Self { solver: Solver::new(puzzle), draws_regions: false, grade: None })
    }

    /// Asks for a grade. Without one, regions come out `medium` or `hard`, and givens as they fall.
    pub fn grade(mut self, grade: Grade) -> Self {
        self.grade = Some(grade);
        self
    }

    /// Takes the limits and the observer of a solver, whatever its puzzle. They hold for each call of
    /// [`Self::generate`].
    pub fn limits_of(mut self, solver: &Solver) -> Self {
        self.solver = self.solver.with_settings_of(solver);
        self
    }

    /// The puzzle that it starts from: the one without regions, or without the new givens.
    pub fn puzzle(&self) -> &Puzzle {
        self.solver.puzzle()
    }

    /// Fails if it is known that no puzzle is of the grade, as [`Self::generate`] would for any seed.
    pub fn check_grade(&self) -> Result<()> {
        if self.draws_regions
            && self.grade == Some(Grade::Easy)
            && self.puzzle().rules().per_rank() > Some(1)
        {
            return Err(refusal(
                "an easy puzzle begins with a region that has as many squares as stars, and several stars there would touch; the easiest with several is medium",
            ));
        }
        Ok(())
    }

    /// The puzzle of a seed. It is [`Error::NoSuchPuzzle`] where there can be none, and
    /// [`Error::NotGenerated`] where none turns up.
    pub fn generate(&self, seed: u64) -> Result<Generated> {
        self.check_grade()?;
        let run = self.solver.run();
        // Or the grades of one seed would be one puzzle with a few squares changed.
        let level = self.grade.map_or(0, Grade::level);
        let mut random = Random::new(Random::new(seed).next() ^ u64::from(level));
        for _ in 0..MOST_TRIES {
            let puzzle = if self.draws_regions {
                let usual = [Grade::Medium, Grade::Hard][random.below(2)];
                regions::draw(self.puzzle(), self.grade.unwrap_or(usual), &mut random, &run)?
            } else {
                let completions = self.solver.completions(&run)?;
                let solution = completions.find([], [], 1)?.pop();
                let solution = solution
                    .ok_or_else(|| refusal("no givens can help a puzzle that has no solution"))?;
                Some(givens::add(&completions, solution, &mut random)?)
            };
            let Some(puzzle) = puzzle else { continue };
            let explanation = Explanation::of(
                Completions::of(&puzzle, &run)?,
                &mut |_| std::ops::ControlFlow::Continue(()),
                &run,
            )?;
            if let (Verdict::Unique(solution), Some(grade)) =
                (explanation.verdict(), explanation.grade())
                && self.grade.is_none_or(|wanted| wanted == grade)
            {
                return Ok(Generated { solution: solution.clone(), grade });
            }
            let givens = |puzzle: &Puzzle| {
                puzzle.kinds().iter().map(|kind| kind.given().len()).sum::<usize>()
            };
            if let Some(grade) = explanation
                .grade()
                .filter(|_| !self.draws_regions && givens(&puzzle) == givens(self.puzzle()))
            {
                return Err(refusal(format!(
                    "this one needs no more givens, and its grade is {grade}"
                )));
            }
        }
        Err(Error::NotGenerated { tries: MOST_TRIES })
    }

    /// The seed that follows another in a run of puzzles. Runs from different seeds share no puzzle,
    /// as they would if it were the next number.
    pub fn next_seed(seed: u64) -> u64 {
        // Twelve digits are few to type, and exact in any reader of JSON.
        Random::new(!seed).next() % 1_000_000_000_000
    }
}

fn refusal(reason: impl Into<String>) -> Error {
    Error::NoSuchPuzzle { reason: reason.into() }
}
