//! Boards that share their work in a range, against each board by itself.

use std::sync::{Arc, Mutex};

use fastrand::Rng;
use standoff_core::{
    AllowAttacks, Amount, Board, Engine, Fairy, Observer, Puzzle, Series, Solver, Summary, Wrap,
};

use crate::seeds;

const MOVES: [&str; 10] = ["K", "N", "W", "F", "fF", "hrN", "sR", "R2", "fW", "D"];
const LONGEST: u32 = 9;

#[derive(Default)]
struct Last(Mutex<Summary>);

impl Observer for Last {
    fn finished(&self, summary: &Summary) {
        *self.0.lock().unwrap() = summary.clone();
    }
}

#[test]
fn a_range_has_the_counts_of_its_boards() {
    let mut swept = 0;
    for seed in seeds(120) {
        let random = &mut Rng::with_seed(seed);
        let (narrow, side) = (random.u32(1..=3), random.usize(..2));
        let wrap = if random.u8(..4) == 0 { Wrap::Cylinder } else { Wrap::None };
        let amounts = [Amount::Any, Amount::Max, Amount::Min, random.u64(..7).into()];
        let (amount, cover) = (random.choice(amounts).unwrap(), random.bool());
        let kinds = random.choose_multiple(MOVES, 1 + seed as usize % 3 / 2);
        let allowed = [AllowAttacks::None, AllowAttacks::All, AllowAttacks::SameKind];
        let allowed = random.choice(allowed).unwrap();
        let sides = |length| [0, 1].map(|one| if one == side { length } else { narrow });
        let [total, by_amount] =
            [(); 2].map(|()| Series::new(sides(LONGEST), [side == 0, side == 1]));

        for [width, height] in (1..=LONGEST).map(sides) {
            let builder = Puzzle::builder(Board::new(width, height).unwrap().with_wrap(wrap));
            let builder = kinds.iter().fold(builder, |builder, &moves| {
                builder.piece(Fairy::new(moves, moves.parse().unwrap()), amount)
            });
            let puzzle =
                builder.cover(cover).allow_attacks(allowed).see_through(true).build().unwrap();
            let last = Arc::new(Last::default());
            let solver = || Solver::new(&puzzle).observe(last.clone());
            let placed = || last.0.lock().unwrap().placed();
            let alone = (solver().count_by_amount().unwrap(), solver().count().unwrap(), placed());
            let amounts = solver().in_series(&by_amount).count_by_amount().unwrap();
            let shared = (amounts, solver().in_series(&total).count().unwrap(), placed());
            assert_eq!(shared, alone, "{puzzle:?}");
            swept += u32::from(last.0.lock().unwrap().engine() == Some(Engine::Sweep));
        }
    }
    assert!(swept > 300, "{swept}");
}
