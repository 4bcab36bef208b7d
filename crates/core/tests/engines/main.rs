//! Every engine against a brute force, and against each other where that is too slow.

mod assumptions;
mod blocking;
mod bounds;
mod brute;
mod classes;
mod explaining;
mod exports;
mod generating;
mod groups;
mod ledgers;
mod limits;
mod lines;
mod maps;
mod optima;
mod random;
mod series;
mod trace;
mod verifying;

use std::collections::{BTreeMap, HashSet};

use brute::Brute;
use standoff_core::{Count, Engine, Error, Placement, Puzzle, Result, Solver, Verdict};

/// How many puzzles each test tries. Set `STANDOFF_SEEDS` for a longer run.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("STANDOFF_SEEDS").map_or(usual, |seeds| seeds.parse().unwrap())
}

/// The planner's choice, and then each engine.
fn solvers(puzzle: &Puzzle) -> impl Iterator<Item = (Option<Engine>, Solver)> {
    let forced =
        Engine::ALL.iter().map(|&engine| (Some(engine), Solver::new(puzzle).engine(engine)));
    [(None, Solver::new(puzzle))].into_iter().chain(forced)
}

/// The puzzles that each engine has answered, so that one which declines everything does not pass.
#[derive(Default)]
struct Answered(HashSet<(Option<Engine>, u64)>);

impl Answered {
    /// The answer, unless a forced engine declines the question.
    fn take<T>(&mut self, seed: u64, engine: Option<Engine>, result: Result<T>) -> Option<T> {
        let may_decline = engine.is_some_and(|engine| engine != Engine::Backtrack);
        if may_decline && matches!(result, Err(Error::Unsuited { .. } | Error::GaveUp)) {
            return None;
        }
        self.0.insert((engine, seed));
        Some(result.unwrap())
    }

    /// A puzzle without a solution may be answered before any engine has seen it.
    fn forget_if(&mut self, is_unsolvable: bool, seed: u64) {
        self.0.retain(|&(_, answered)| !is_unsolvable || answered != seed);
    }

    /// Holds each engine to a share of the puzzles, a little below what it takes today.
    fn require_enough(&self, needs_all_solutions: bool) {
        for (&engine, is_real, is_varied) in
            itertools::iproduct!(Engine::ALL, [false, true], [false, true])
        {
            let is_meant = |seed| {
                (
                    random::is_real_chess(seed),
                    random::has_groups(seed) || random::has_another_shape(seed),
                ) == (is_real, is_varied)
            };
            let answers = |engine| {
                self.0.iter().filter(|&&(by, seed)| by == engine && is_meant(seed)).count()
            };
            let percent = match engine {
                Engine::Repair if needs_all_solutions => 0,
                // Few random puzzles have their forms, so they have tests of their own.
                Engine::Lines | Engine::Bounds => 0,
                Engine::Queens | Engine::ColourSplit | Engine::RookNumbers | Engine::Clusters
                    if is_real || is_varied =>
                {
                    0
                }
                Engine::Clusters => 20,
                Engine::Sweep | Engine::Repair | Engine::Reference | Engine::Linear
                    if is_varied =>
                {
                    5
                }
                Engine::Sweep | Engine::Repair | Engine::Reference if is_real => 20,
                Engine::Queens | Engine::ColourSplit => 1,
                Engine::RookNumbers => 15,
                Engine::Repair => 25,
                _ => 65,
            };
            let (own, all) = (answers(Some(engine)), answers(None));
            assert!(100 * own >= percent * all, "{engine} answered only {own} of {all}");
        }
    }
}

macro_rules! agree {
    ($answered:expr, $context:expr, $got:expr, $wanted:expr) => {
        if let Some(got) = $answered.take($context.0, $context.1, $got) {
            assert_eq!(got, $wanted, "{:?}", $context);
        }
    };
}

fn by_amount(solutions: &[Placement]) -> Vec<Count> {
    let longest = solutions.iter().map(|solution| solution.len() + 1).max().unwrap_or(0);
    (0..longest).map(|k| solutions.iter().filter(|s| s.len() == k).count().into()).collect()
}

#[test]
fn counts_agree_with_brute_force() {
    let mut answered = Answered::default();
    for seed in seeds(600) {
        let puzzle = random::puzzle(seed, 16);
        let brute = Brute::new(&puzzle);
        let all = brute.solutions();
        let classes = brute.distinct(&all);
        let occupying = |square| all.iter().filter(|s| s.at(square).is_some()).count().into();
        let by_square: BTreeMap<_, Count> =
            puzzle.board().squares().map(|s| (s, occupying(s))).collect();
        for (engine, solver) in solvers(&puzzle) {
            if engine == Some(Engine::Sat) && all.len() > 200 {
                continue;
            }
            let context = (seed, engine, &puzzle);
            agree!(answered, context, solver.count(), all.len() as u64);
            agree!(answered, context, solver.count_by_amount(), by_amount(&all));
            agree!(answered, context, solver.count_by_square(), by_square);
            let Some(classes) = &classes else { continue };
            agree!(answered, context, solver.clone().distinct(true).count(), classes.len() as u64);
            agree!(answered, context, solver.distinct(true).count_by_amount(), by_amount(classes));
        }
        answered.forget_if(all.is_empty(), seed);
    }
    answered.require_enough(true);
}

#[test]
fn listings_agree_with_brute_force() {
    let mut answered = Answered::default();
    for seed in seeds(600) {
        let puzzle = random::puzzle(seed, 16);
        let brute = Brute::new(&puzzle);
        let all = brute.solutions();
        let classes = brute.distinct(&all);
        for (engine, solver) in solvers(&puzzle) {
            let context = (seed, engine, &puzzle);
            let most = if engine.is_none() { usize::MAX } else { 4 };
            let list = |solver: &Solver, start: usize| -> Result<Vec<_>> {
                solver.solutions_from(start).take(most).collect()
            };
            let part = |list: &[Placement], start| {
                list.iter().skip(start).take(most).cloned().collect::<Vec<_>>()
            };
            if engine == Some(Engine::Sat) && all.len() > 60 {
                // It takes many questions to put each solution of a long list in its place.
                agree!(answered, context, list(&solver, 0), part(&all, 0));
                continue;
            }
            for start in [0, all.len() / 3, all.len().saturating_sub(2), all.len()] {
                agree!(answered, context, list(&solver, start), part(&all, start));
            }
            let Some(classes) = &classes else { continue };
            agree!(answered, context, list(&solver.clone().distinct(true), 1), part(classes, 1));
        }
        answered.forget_if(all.is_empty(), seed);
    }
    answered.require_enough(true);
}

#[test]
fn solutions_and_verdicts_agree_with_brute_force() {
    let mut answered = Answered::default();
    for seed in seeds(600) {
        let puzzle = random::puzzle(seed, 16);
        let all = Brute::new(&puzzle).solutions();
        for (engine, solver) in solvers(&puzzle) {
            let context = (seed, engine, &puzzle);
            let valid = |found: Option<Placement>| found.map(|found| all.contains(&found));
            agree!(answered, context, solver.solve().map(valid), all.first().map(|_| true));
            let shown = |verdict| match verdict {
                Verdict::Several(a, b) if a != b && all.contains(&a) && all.contains(&b) => 2,
                Verdict::Unique(only) if all.contains(&only) => 1,
                Verdict::None => 0,
                wrong => panic!("{wrong:?} for {context:?}"),
            };
            agree!(answered, context, solver.verdict().map(shown), all.len().min(2));
        }
        answered.forget_if(all.is_empty(), seed);
    }
    answered.require_enough(false);
}

#[test]
fn the_checker_accepts_solutions_and_nothing_near_them() {
    for seed in seeds(300) {
        let puzzle = random::puzzle(seed, 12);
        let (all, solver) = (Brute::new(&puzzle).solutions(), Solver::new(&puzzle));
        let mut random = fastrand::Rng::with_seed(seed);
        for solution in all.iter().take(10) {
            let kinds = puzzle.kinds().len();
            let changed = random.choice(puzzle.board().squares().collect::<Vec<_>>());
            let kept = (0..kinds).flat_map(|k| solution.squares(k).iter().map(move |&s| (k, s)));
            let new = changed
                .map(|square| (random.usize(..=kinds), square))
                .filter(|piece| piece.0 < kinds);
            let near =
                Placement::new(&puzzle, kept.filter(|piece| Some(piece.1) != changed).chain(new))
                    .unwrap();
            assert_eq!(solver.judge(solution).unwrap(), [], "{puzzle:?}");
            assert_eq!(
                solver.judge(&near).unwrap().is_empty(),
                all.contains(&near),
                "{near:?} {puzzle:?}"
            );
        }
    }
}

#[test]
fn engines_agree_on_larger_boards_on_one_thread_and_on_two() {
    let (mut compared, mut answered) = (0, Answered::default());
    for seed in seeds(250) {
        let puzzle = random::puzzle(
            seed,
            if random::is_real_chess(seed) || random::has_groups(seed) { 25 } else { 36 },
        );
        let wanted = puzzle.count().unwrap();
        if wanted > 1_000_000u32.into() {
            continue;
        }
        for (engine, solver) in solvers(&puzzle) {
            if engine == Some(Engine::Sat) && wanted > 200u32.into() {
                continue;
            }
            for threads in [1, 2] {
                agree!(
                    answered,
                    (seed, engine, &puzzle),
                    solver.clone().threads(threads).count(),
                    wanted
                );
            }
        }
        answered.forget_if(wanted.is_zero(), seed);
        compared += 1;
    }
    answered.require_enough(true);
    assert!(compared > seeds(250).end / 2);
}

#[test]
fn jumping_by_counting_agrees_with_listing() {
    let mut jumps = 0;
    for seed in seeds(250) {
        let puzzle = random::puzzle(seed, if random::is_real_chess(seed) { 20 } else { 30 });
        let all: Vec<_> = puzzle.solutions().take(20_000).map(Result::unwrap).collect();
        for index in (600..all.len()).step_by(4321) {
            assert_eq!(Solver::new(&puzzle).nth(index).unwrap().as_ref(), all.get(index), "{seed}");
            jumps += 1;
        }
    }
    assert!(jumps > 20);
}

#[test]
fn the_sampler_is_uniform() {
    // Solutions of all sizes, most of them reached by counting: 1,234 in all.
    let board = standoff_core::Board::square(4).unwrap();
    let wazirs =
        Puzzle::builder(board).piece(standoff_core::Standard::Wazir, standoff_core::Amount::Any);
    let puzzle = wazirs.build().unwrap();
    let all: Vec<_> = puzzle.solutions().map(Result::unwrap).collect();
    let mut drawn = vec![0.0; all.len()];
    for sample in Solver::new(&puzzle).samples(7).take(5 * all.len()) {
        let (index, placement) = sample.unwrap();
        let index = index.to_u64().unwrap() as usize;
        assert_eq!(placement, all[index]);
        drawn[index] += 1.0;
    }
    // With 1,233 degrees of freedom, chi squared is 1,233 with a standard deviation of 50.
    let chi_squared: f64 = drawn.iter().map(|times| (times - 5.0) * (times - 5.0) / 5.0).sum();
    assert_eq!(all.len(), 1234);
    assert!((1083.0..1383.0).contains(&chi_squared), "{chi_squared}");
}
