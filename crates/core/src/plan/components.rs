//! Questions about a problem that falls into [`Components`]: their optima add up, and their counting
//! polynomials multiply.

use super::answer::Answer;
use super::race::{Finish, Race};
use crate::model::{Count, Engine, Error, Result};
use crate::problem::{Components, Problem, Selection, cliques};
use crate::runtime::{Run, SLICE, Work};

/// What it may cost to ask for a solution that is better by more than one.
const LEAP: Work = 2 * SLICE;

/// The search for the highest or the lowest sum, in one component after another.
pub(super) struct Ascent<'a> {
    components: &'a Components,
    maximise: bool,
    /// The best placement so far. It keeps every rule, though its sum may be out of range.
    pub(super) best: Selection,
    /// The engine that found it.
    pub(super) finder: Engine,
    /// One for each component in which it is proved best, in their order.
    proofs: Vec<Answer<()>>,
    stride: u32,
}

impl<'a> Ascent<'a> {
    pub(super) fn new(
        components: &'a Components,
        maximise: bool,
        start: Answer<Selection>,
    ) -> Self {
        Self {
            components,
            maximise,
            finder: start.engine(),
            best: start.value,
            proofs: Vec::new(),
            stride: 1,
        }
    }

    /// The proof that no solution is better, once there is one for each component.
    pub(super) fn proof(&self) -> Option<Answer<()>> {
        let is_complete = self.proofs.len() == self.components.len();
        Some(Answer::all(self.proofs.clone()).filter(|_| is_complete)?.with(()))
    }

    /// Asks one question of the first component without a proof. Gives the work that it took, unless
    /// it would pass the budget.
    pub(super) fn step(&mut self, budget: Work, run: &Run) -> Result<Option<Work>> {
        let component = self.proofs.len();
        let share = self.components.share(component, &self.best);
        let better = match (self.maximise, share.checked_sub(self.stride)) {
            (true, _) => share + self.stride..=u32::MAX,
            (false, Some(most)) => 0..=most,
            (false, None) => std::ops::RangeInclusive::new(1, 0),
        };
        let problem = self.components.varying(component, &self.best, better);
        let mut race = Race::new(&problem, 1, run);
        let finish = race.run_until(if self.stride > 1 { LEAP } else { budget })?;
        match finish.map(|mut finish| (finish.value.pop(), finish)) {
            Some((Some(better), found)) => {
                (self.best, self.finder, self.stride) = (better, found.engine(), 2 * self.stride);
            }
            _ if self.stride > 1 => self.stride = 1,
            Some((None, refutation)) => self.proofs.push(refutation.with(())),
            None => return Ok(None),
        }
        Ok(Some(race.spent + SLICE / 10))
    }
}

/// Decides whether the sum can be kept, by driving it towards its range. It can be set aside.
pub(super) struct Approach<'a> {
    components: &'a Components,
    ascent: Option<Ascent<'a>>,
}

impl<'a> Approach<'a> {
    pub(super) fn new(components: &'a Components) -> Self {
        Self { components, ascent: None }
    }

    /// One solution, or the proof that there is none. `None` if the budget is spent first, or if the sum
    /// has leapt over its range.
    pub(super) fn run_for(&mut self, mut budget: Work, run: &Run) -> Result<Option<Finish>> {
        let (components, sum) = (self.components, &self.components.sum);
        let total = |best: &Selection| best.iter().map(|&choice| sum.weight(choice)).sum::<u32>();
        let ascent = match &mut self.ascent {
            Some(ascent) => ascent,
            None => {
                let found = Race::new(&components.relaxed, 1, run).run_until(budget)?;
                let start =
                    found.as_ref().and_then(|found| Some(found.with(found.value.first()?.clone())));
                let Some(start) = start else { return Ok(found) };
                self.ascent.insert(Ascent::new(components, total(&start.value) < sum.least, start))
            }
        };
        loop {
            let reached = total(&ascent.best);
            if (sum.least..=sum.most).contains(&reached) {
                return Ok(Some(Answer::by(ascent.finder, vec![ascent.best.clone()])));
            }
            if ascent.maximise != (reached < sum.least) || budget == 0 {
                return Ok(None);
            }
            if let Some(proof) = ascent.proof() {
                return Ok(Some(proof.with(Vec::new())));
            }
            let Some(work) = ascent.step(budget, run)? else { return Ok(None) };
            budget = budget.saturating_sub(work);
        }
    }
}

/// The number of solutions.
pub(super) fn count(
    components: &Components,
    count_one: fn(&Problem, &Run) -> Result<Answer<Count>>,
    run: &Run,
) -> Result<Answer<Count>> {
    let (relaxed, sum) = (&components.relaxed, &components.sum);
    let found = Race::new(relaxed, 1, run).run_until(Work::MAX)?.ok_or(Error::GaveUp)?;
    let Some(solution) = found.value.first() else { return Ok(found.with(Count::default())) };
    let room = |component| {
        let problem = components.varying(component, solution, 0..=u32::MAX);
        let members = sum.choices().filter(|&choice| problem.open.contains(choice));
        cliques::capacity(sum, &cliques::cover(&problem, members))
    };
    let rooms: Vec<u32> = (0..components.len()).map(room).collect();
    let all: u32 = rooms.iter().sum();
    // For each value of the sum so far, the ways to get it.
    let (mut ways, mut answers) = (vec![Count::from(1u32)], Vec::new());
    for (component, room) in rooms.into_iter().enumerate() {
        let mut next = vec![Count::default(); sum.most.min(all) as usize + 1];
        for share in sum.least.saturating_sub(all - room)..=room.min(sum.most) {
            let own = count_one(&components.varying(component, solution, share..=share), run)?;
            for (total, ways) in next.iter_mut().skip(share as usize).zip(&ways) {
                total.0 += &ways.0 * &own.value.0;
            }
            answers.push(own);
        }
        ways = next;
    }
    let total = ways.into_iter().skip(sum.least as usize).sum();
    Ok(Answer::all(answers).map_or(found.with(Count::default()), |all| all.with(total)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::goal;
    use crate::model::{AllowAttacks, Amount, Board, Fairy, Puzzle, Square};
    use crate::problem::Compiled;
    use crate::runtime::Settings;

    fn puzzle(random: &mut fastrand::Rng) -> Result<Puzzle> {
        let moves = ["B", "DD", "AA", "nA", "prR", "F", "sR", "gB", "fF", "nD"];
        let piece = Fairy::new("own", random.choice(moves).unwrap().parse()?);
        let least = random.u64(1..=9);
        let amount = if random.u32(..6) == 0 {
            Amount::Any
        } else {
            (least..=least + random.u64(..2)).into()
        };
        let builder =
            Puzzle::builder(Board::new(random.u32(3..=4), random.u32(3..=4))?).piece(piece, amount);
        let given = Some(Square::new(random.u32(..3), random.u32(..3))).filter(|_| random.bool());
        match random.u32(..6) {
            0 => builder.attacks(1..=1),
            1 => builder.attacked_by(0..=1),
            2 => builder.cover(true),
            3 => builder.cover_times(random.u32(1..=2)).allow_attacks(AllowAttacks::All),
            _ => builder,
        }
        .given("own", given)
        .build()
    }

    #[test]
    fn components_have_the_solutions_of_the_whole() {
        let (run, mut split, mut decided) = (&Run::new(&Settings::default()), 0, [0; 2]);
        for seed in 0..2000 {
            let puzzle = puzzle(&mut fastrand::Rng::with_seed(seed)).unwrap();
            let problem = Compiled::new(&puzzle, run).unwrap().problem;
            let Some(components) = Components::of(&problem) else { continue };
            let wanted =
                Engine::Backtrack.reach(&goal::count(&problem, run)).unwrap().count(run).unwrap();
            assert_eq!(
                count(&components, crate::plan::count, run).unwrap().value,
                wanted,
                "{puzzle:?}"
            );
            if let Some(found) = Approach::new(&components).run_for(Work::MAX, run).unwrap() {
                assert_eq!(found.value.is_empty(), wanted.is_zero(), "{puzzle:?}");
                decided[found.value.len()] += 1;
            }
            split += 1;
        }
        assert!(
            split > 1000 && decided.iter().all(|&puzzles| puzzles > 200),
            "{split} {decided:?}"
        );
    }
}
