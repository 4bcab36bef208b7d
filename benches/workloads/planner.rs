//! Asks varied puzzles in each equivalent form, of the planner and of every engine.
//!
//! All must agree, and the planner should take at most three times the best, plus a tenth of a second.

use std::time::{Duration, Instant};

use fastrand::Rng;
use standoff_core::Standard::*;
use standoff_core::{
    AllowAttacks, Amount, Board, Count, Engine, Error, Piece, Puzzle, Result, Solver, Square,
    Standard, Wrap,
};

const PUZZLES: u64 = 300;
const FACTOR: f64 = 3.0;
const SLACK: f64 = 0.1;
/// The planner's time for one form. An engine gets what would put the planner past its allowance.
const LONGEST: f64 = 1.0;
/// But at least this, so that the answers of quick ones are compared too.
const SHORTEST: f64 = 0.01;

const PIECES: [Standard; 12] =
    [Queen, Rook, Bishop, King, King, Knight, Knight, Wazir, Ferz, Camel, Amazon, Nightrider];

/// One way to ask for a count: of the whole puzzle, or of its solutions with so many pieces.
struct Form {
    puzzle: Puzzle,
    pieces: Option<usize>,
}

pub fn table() -> Result<()> {
    let (mut asked, mut unanswered, mut misses, mut worst) = (0, 0, 0, 0f64);
    for seed in 0..PUZZLES {
        let (name, puzzle) = puzzle(&mut Rng::with_seed(seed))?;
        let (forms, mut answer) = (forms(puzzle)?, None);
        let mut time = |form: &Form, engine, seconds| -> Result<Option<f64>> {
            let Some((count, seconds)) = ask(form, engine, seconds)? else { return Ok(None) };
            assert_eq!(*answer.get_or_insert(count.clone()), count, "{name} on {engine:?}");
            Ok(Some(seconds))
        };
        let mut own = Vec::new();
        for form in &forms {
            own.push(time(form, None, LONGEST)?.unwrap_or(LONGEST));
        }
        // A count by amount answers more than was asked, so only its like is held against it.
        let (mut best, mut best_by_amount) = ((f64::MAX, None), (f64::MAX, None));
        for (form, &planned) in forms.iter().zip(&own) {
            let rivals =
                forms.iter().zip(&own).filter(|(f, _)| f.pieces.is_none() || form.pieces.is_some());
            let slowest = rivals.fold(0f64, |slowest, (_, &own)| slowest.max(own));
            let allowed = ((slowest - SLACK) / FACTOR).max(SHORTEST);
            let mut quickest = (if planned < LONGEST { planned } else { f64::MAX }, None);
            for &engine in Engine::ALL {
                if let Some(seconds) =
                    time(form, Some(engine), allowed.min(quickest.0.max(SHORTEST)))?
                {
                    quickest =
                        if seconds < quickest.0 { (seconds, Some(engine)) } else { quickest };
                }
            }
            best = if quickest.0 < best.0 { quickest } else { best };
            best_by_amount = if form.pieces.is_some() { quickest } else { best_by_amount };
        }
        for (form, &planned) in forms.iter().zip(&own) {
            let (seconds, engine) = if form.pieces.is_some() { best_by_amount } else { best };
            let share = planned / (FACTOR * seconds + SLACK);
            (asked, worst) = (asked + 1, worst.max(share));
            unanswered += u32::from(planned >= LONGEST);
            if share > 1.0 {
                misses += 1;
                let (amount, engine) = (
                    form.puzzle.kinds()[0].amount(),
                    engine.map_or("the planner".into(), |e: Engine| e.to_string()),
                );
                println!(
                    "  {name}, as {amount}: {planned:.3} s, against {seconds:.3} s by {engine}"
                );
            }
        }
    }
    println!(
        "  {PUZZLES} puzzles in {asked} forms, of which {unanswered} took the planner over {LONGEST} s"
    );
    println!(
        "  {misses} are past {FACTOR} times the best plus {SLACK} s; the worst took {worst:.2} times that"
    );
    Ok(())
}

/// The count and its seconds on one thread, unless the engine declines or meets a limit.
fn ask(form: &Form, engine: Option<Engine>, seconds: f64) -> Result<Option<(Count, f64)>> {
    let solver = Solver::new(&form.puzzle).threads(1).timeout(Duration::from_secs_f64(seconds));
    let (solver, started) = (engine.into_iter().fold(solver, Solver::engine), Instant::now());
    let count = match form.pieces {
        None => solver.count(),
        Some(pieces) => {
            solver.count_by_amount().map(|all| all.get(pieces).cloned().unwrap_or_default())
        }
    };
    match count {
        Err(error) if error.is_limit() || matches!(error, Error::Unsuited { .. }) => Ok(None),
        count => Ok(Some((count?, started.elapsed().as_secs_f64()))),
    }
}

/// The puzzle, and the same with the first kind's amount as a number, and as one of any.
fn forms(puzzle: Puzzle) -> Result<Vec<Form>> {
    let (first, mut forms) = (&puzzle.kinds()[0], Vec::new());
    let with = |amount: Amount| puzzle.to_builder().amount(first.name(), amount).build();
    let number = |amount| if let Amount::Exactly(pieces) = amount { pieces } else { 0 };
    let others: u64 = puzzle.kinds()[1..].iter().map(|kind| number(kind.amount())).sum();
    let pieces = match first.amount() {
        Amount::Exactly(pieces) => Some(pieces + others),
        Amount::Any => None,
        _ => {
            let solver = Solver::new(&puzzle).timeout(Duration::from_secs_f64(LONGEST));
            let best = solver.optimum().ok().flatten();
            forms.extend(
                best.map(|best| with(best.into()))
                    .transpose()?
                    .map(|puzzle| Form { puzzle, pieces: None }),
            );
            best.map(|best| best + others)
        }
    };
    if let Some(pieces) = pieces {
        forms.push(Form { puzzle: with(Amount::Any)?, pieces: Some(pieces as usize) });
    }
    forms.push(Form { puzzle, pieces: None });
    Ok(forms)
}

/// A puzzle, and the flags that state it.
fn puzzle(random: &mut Rng) -> Result<(String, Puzzle)> {
    let (first, second) = (random.choice(PIECES).unwrap_or(Queen), random.choice(PIECES));
    let second = second.filter(|&second| second != first && random.u8(..3) == 0);
    // Riders make a board far harder, and a puzzle that nothing answers shows nothing.
    let rides = first.rides() || second.is_some_and(|second| second.rides());
    let (widest, longest) = if rides { (8, 16) } else { (10, 60) };
    let (width, height) = match random.u8(..8) {
        0..4 => [random.u32(6..=widest); 2].into(),
        4..7 => (random.u32(2..=5), random.u32(10..=longest)),
        _ => [random.u32(16..=40); 2].into(),
    };
    let is_roomy = width >= 16;
    let wrap = [Wrap::Cylinder, Wrap::Torus].get(random.usize(..10)).copied().unwrap_or(Wrap::None);
    let holes = if random.u8(..5) == 0 { 4 } else { 0 };
    let holes: Vec<_> =
        (0..holes).map(|_| Square::new(random.u32(..width), random.u32(..height))).collect();
    let mut name = format!("-b {width}x{height} --wrap {wrap}");
    holes.iter().for_each(|hole| name += &format!(" --holes {hole}"));
    let board = Board::new(width, height)?.with_wrap(wrap).with_holes(holes)?;

    let covers = !is_roomy && random.u8(..3) == 0;
    let amount = match random.u8(..6) {
        _ if is_roomy => random.u64(2..=5).into(),
        0..2 => {
            if covers {
                Amount::Min
            } else {
                Amount::Max
            }
        }
        2 => Amount::Any,
        _ if covers => u64::from(width * height / random.u32(4..=8)).into(),
        _ => random.u64(3..=u64::from(width.max(6))).into(),
    };
    let mut builder = Puzzle::builder(board).piece(first, amount).cover(covers).see_through(true);
    name += &format!(" -p {first}={amount}");
    if let Some(second) = second {
        let pieces = random.u64(1..=2);
        builder = builder.piece(second, pieces);
        name += &format!(" -p {second}={pieces} --see-through");
    }
    name += if covers { " --cover" } else { "" };
    if covers && random.bool() {
        builder = builder.allow_attacks(AllowAttacks::All);
        name += " --allow-attacks all";
    }
    Ok((name, builder.build()?))
}
