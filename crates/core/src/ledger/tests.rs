//! Each recipe, held to the jobs that it gave in its first release.
//!
//! If a hash differs, saved counts would resume with other jobs. Never change a hash: undo the
//! change, and make it a new recipe.

use super::identity;
use crate::model::{
    AllowAttacks, Amount, Board, Engine, Fairy, Puzzle, PuzzleBuilder, Square, Wrap,
};
use crate::problem::Compiled;
use crate::runtime::jobs::Shuffle;
use crate::runtime::{Fingerprint, Recipe, Run, Settings};

fn fairy(moves: &str) -> Fairy {
    Fairy::new(moves, moves.parse().unwrap())
}

fn squares(names: &str) -> Vec<Square> {
    names.split(' ').map(|name| name.parse().unwrap()).collect()
}

fn wrapped(width: u32, height: u32, wrap: Wrap) -> Board {
    Board::new(width, height).unwrap().with_wrap(wrap)
}

fn holed(side: u32, holes: &str) -> Board {
    Board::square(side).unwrap().with_holes(squares(holes)).unwrap()
}

fn army(board: Board, kinds: &[(&str, u64)]) -> PuzzleBuilder {
    let add = |puzzle: PuzzleBuilder, &(moves, amount)| puzzle.piece(fairy(moves), amount);
    kinds.iter().fold(Puzzle::builder(board), add)
}

fn flat(width: u32, height: u32, kinds: &[(&str, u64)]) -> PuzzleBuilder {
    army(wrapped(width, height, Wrap::None), kinds)
}

/// The puzzle's fingerprint, the list of jobs, and the value of each job in the order of turns.
/// If `halved`, the jobs are for the solutions that a half turn leaves as they are.
fn hash(puzzle: PuzzleBuilder, recipe: &str, halved: bool) -> String {
    let run = Run::new(&Settings::default());
    let compiled = std::sync::Arc::new(Compiled::new(&puzzle.build().unwrap(), &run).unwrap());
    let half_turn =
        compiled.maps.iter().filter(|_| halved).nth(4).map(|map| compiled.symmetry(map));
    let fixed = half_turn.map(|turn| compiled.problem.fixed_by(&turn, &run).unwrap());
    let (problem, recipe): (_, Recipe) =
        (fixed.as_ref().unwrap_or(&compiled.problem), recipe.parse().unwrap());
    let jobs = Engine::of_recipe(&recipe).unwrap().follow(&recipe, problem, &run).unwrap();
    let (mut print, mut worker, order) =
        (Fingerprint::default(), jobs.worker(&run), Shuffle::new(jobs.len()));
    let group = crate::problem::SymmetryGroup::of(&compiled, None, &run).unwrap();
    print.add(identity::of_puzzle(&group, &run).unwrap().bytes().map(u64::from));
    jobs.describe(&mut print);
    print.add((0..jobs.len()).map(|turn| worker(order.job(turn)).unwrap().to_u64().unwrap()));
    print.finish()
}

#[test]
fn queens_gives_its_released_jobs() {
    assert_eq!(hash(flat(1, 1, &[("Q", 1)]), "queens", false), "768ba6570c74fb9fccf145e29a17c827");
    assert_eq!(hash(flat(8, 8, &[("Q", 8)]), "queens", false), "81284039ca00e3a754bc92e314a5fb7f");
    assert_eq!(
        hash(flat(11, 11, &[("Q", 11)]), "queens", false),
        "3cbc7f5c3d7d9bfeadd159d335d6c5ab"
    );
    assert_eq!(
        hash(flat(14, 14, &[("Q", 14)]), "queens", false),
        "967d7b5167a18638cbdf94cc68bd84be"
    );
    assert_eq!(
        hash(flat(15, 15, &[("Q", 15)]), "queens", false),
        "d29e3b7a938ada01ec83d316f0984e5e"
    );
    assert_eq!(
        hash(flat(12, 12, &[("Q", 12)]).given("Q", squares("b4")), "queens", false),
        "4b1ba473809e1b8be75694052ead294a"
    );
    assert_eq!(
        hash(flat(13, 13, &[("Q", 13)]).given("Q", squares("g7")), "queens", false),
        "a1656390871386b20ce188486b6fee10"
    );
    assert_eq!(
        hash(army(holed(12, "a1 l12 f6 g7"), &[("Q", 12)]), "queens", false),
        "6c7776217c3233d26da9e3314ac083c3"
    );
}

#[test]
fn colours_gives_its_released_jobs() {
    let queens = |n: u32| flat(n, n, &[("Q", n.into())]);
    let puzzles = [
        queens(1),
        queens(11),
        queens(14),
        queens(16),
        queens(17),
        queens(12).given("Q", squares("b4")),
        queens(13).given("Q", squares("g7")),
        army(holed(12, "a1 l12 f6 g7"), &[("Q", 12)]),
    ];
    assert_eq!(
        puzzles.map(|puzzle| hash(puzzle, "colours", false)),
        [
            "768ba6570c74fb9fccf145e29a17c827",
            "d18eae167acf6e42b79a2de9d9070935",
            "c7c84a8a84541cbca1bb956e99271896",
            "3a086299fec797a4f2003650210a415e",
            "627ed4afb0e0a688fe7d63d6e5db072d",
            "9cf51ff34face6afb7b5d0b807f2f8e8",
            "260c844f71c6b729e7577238cdbcbe6c",
            "c9f41b24114f646ea7c0b8c06f521c0c"
        ]
    );
}

#[test]
fn subtrees_gives_its_released_jobs() {
    assert_eq!(
        hash(flat(40, 40, &[("B", 2)]), "subtrees:300", false),
        "6055acb80be1d55f110ba7365b96bb9f"
    );
    assert_eq!(
        hash(flat(30, 30, &[("N", 2)]), "subtrees:100", false),
        "950c596f5c56973fad2afede2e3be247"
    );

    assert_eq!(
        hash(flat(10, 10, &[("Q", 10)]), "subtrees:300", false),
        "ce7cbbb69a7a8f1832c0f82c143284e6"
    );
    assert_eq!(
        hash(flat(7, 6, &[("Q", 1), ("B", 2), ("K", 2), ("N", 1)]), "subtrees:1000", false),
        "30f79af5b248f3a5b77b29ed9baf5505"
    );
    assert_eq!(
        hash(flat(9, 9, &[("Q", 2), ("N", 2)]), "subtrees:256", false),
        "fd4a1041fd097e26cac71d36b07e3e6e"
    );
    assert_eq!(
        hash(flat(7, 7, &[("NN", 6)]), "subtrees:40", false),
        "e8700488d13002887d272fa843b1afca"
    );
    assert_eq!(
        hash(flat(6, 6, &[("fF", 5)]), "subtrees:100", false),
        "94deead71ba27631f527e43948e3cdb7"
    );
    assert_eq!(
        hash(flat(7, 7, &[("B", 11)]), "subtrees:200", false),
        "902a32002675883f2ec88026c54fd801"
    );
    assert_eq!(
        hash(army(wrapped(7, 7, Wrap::Torus), &[("Q", 5)]), "subtrees:256", false),
        "a69c4912c52c9a16f69801047f4ceb54"
    );
    assert_eq!(
        hash(army(wrapped(8, 5, Wrap::Cylinder), &[("R", 2), ("K", 2)]), "subtrees:256", false),
        "b614a85874bb9a5aa4de3a11e1a72654"
    );
    assert_eq!(
        hash(
            army(holed(8, "a1 d5"), &[("QN", 5)]).given("QN", squares("b4")),
            "subtrees:64",
            false
        ),
        "d77571923dce74b8854f1c8dc8fe65e2"
    );
    assert_eq!(
        hash(flat(6, 6, &[]).piece(fairy("K"), Amount::Any), "subtrees:500", false),
        "c842c2dbe7f416f473d83ff5689d5aaf"
    );
    assert_eq!(
        hash(
            flat(8, 8, &[]).piece(fairy("K"), Amount::Any).per_rank(1).per_file(1),
            "subtrees:150",
            false
        ),
        "c8c73df11db8debd3a0bfb83bf8425ee"
    );
    assert_eq!(
        hash(
            flat(8, 8, &[("Q", 5)]).cover(true).allow_attacks(AllowAttacks::All),
            "subtrees:400",
            false
        ),
        "17322f519b462886dcdf8dc203d07d4c"
    );
    assert_eq!(
        hash(
            flat(7, 7, &[("N", 11)]).cover(true).allow_attacks(AllowAttacks::All),
            "subtrees:300",
            false
        ),
        "715786d0dfb3dce415aeff507fd5789c"
    );
    assert_eq!(
        hash(flat(6, 6, &[("R", 2), ("K", 4)]).cover(true), "subtrees:200", false),
        "0e18a107b18603e97f6c771759a6a659"
    );
    assert_eq!(
        hash(flat(8, 8, &[("N", 6), ("K", 2)]), "subtrees:200", true),
        "ea2380e2ca3cc2ac320a0b806a48d742"
    );
    assert_eq!(
        hash(flat(7, 7, &[("K", 11)]).cover(true), "subtrees:100", true),
        "b516ef9833becedb8c6733356e3a5e5b"
    );
}

#[test]
fn seams_gives_its_released_jobs() {
    assert_eq!(
        hash(army(wrapped(8, 8, Wrap::Torus), &[("K", 6)]), "seams", false),
        "234cac7128442dd57f368a45f1d380eb"
    );
    assert_eq!(
        hash(army(wrapped(7, 6, Wrap::Torus), &[]).piece(fairy("N"), Amount::Any), "seams", false),
        "48ef17ec3ba6b184518cce55f2fe239e"
    );
    assert_eq!(
        hash(army(wrapped(5, 8, Wrap::Torus), &[("K", 2), ("W", 3)]), "seams", false),
        "34f864c4f4197bed67912a619ec1e0f4"
    );
}

#[test]
fn levels_gives_its_released_jobs() {
    let hashes = [
        hash(flat(7, 7, &[("Q", 8), ("blocker", 2)]), "levels:60", false),
        hash(flat(6, 6, &[("Q", 6), ("blocker", 2)]), "levels:9", true),
        hash(flat(5, 5, &[("gQ", 4)]), "levels:100", false),
        hash(flat(5, 5, &[("Q", 6)]).attacks(2..=2), "levels:300", false),
        hash(
            flat(4, 4, &[("pR", 3), ("nN", 2)]).cover_times(2).targets(squares("b2 c3")),
            "levels:50",
            false,
        ),
        hash(army(wrapped(4, 4, Wrap::Torus), &[("K", 4)]).attacked_by(0..=1), "levels:50", false),
    ];
    assert_eq!(
        hashes,
        [
            "d4dce71cb1ff83660ab80347d9930dd2",
            "e2339dacbc79024281b1c9f8c384e4af",
            "a94abcef58315fc5250787692a77d142",
            "a748f9f6fb0dbb9ab6c6923550c22d39",
            "c5961da0025b518ea103cdbc69df37c2",
            "bda2a862165657c87092c23428fadefa"
        ]
    );
}
