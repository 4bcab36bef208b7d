//! No text makes a parser panic, nor the message that points into it.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use standoff_text::failure::Result;
use standoff_text::read::picture::Picture;
use standoff_text::read::regions::Regions;
use standoff_text::read::sizes::Sizes;
use standoff_text::read::{Catalogue, attempt, decode, fen, file, values};
use standoff_text::source::Text;

/// The stuff of puzzle files, since text that is wholly random fails at its first character.
const FRAGMENTS: &[&str] = &[
    "\n",
    "\r\n",
    " ",
    "\t",
    "\"",
    "\"\"\"",
    "'",
    "\\",
    "\\n",
    "=",
    "[",
    "]",
    "{",
    "}",
    ",",
    ".",
    "..",
    "/",
    "+",
    "-",
    "#",
    "*",
    "(",
    ")",
    "0",
    "1",
    "3",
    "8",
    "4294967295",
    "99999999999999999999",
    "x",
    "X",
    "×",
    "a",
    "a1",
    "b2",
    "zzzzzzzz9",
    "f",
    "fs",
    "h",
    "m",
    "g",
    "Q",
    "N",
    "W",
    "(1,2)",
    "♕",
    "\u{fe0f}",
    "🟥",
    "\u{200d}",
    "İ",
    "\u{1b}",
    "queen",
    "king",
    "odd",
    "n",
    "max",
    "board",
    "[pieces]",
    "https://puzz.link/p?starbattle/",
    "2/2/1/",
    "vv",
];

const SAMPLES: &[&str] = &[
    include_str!("data/format-1.toml"),
    include_str!("../configs/mixed-7x7.toml"),
    include_str!("../configs/walls.toml"),
    include_str!("data/format-1-rules.toml"),
];

fn jumble(most: usize) -> impl Strategy<Value = String> {
    let fragment = prop_oneof![
        9 => prop::sample::select(FRAGMENTS).prop_map(String::from),
        1 => any::<char>().prop_map(String::from),
    ];
    prop::collection::vec(fragment, 0..most).prop_map(|fragments| fragments.concat())
}

/// A good file with a few characters replaced.
fn damaged_file() -> impl Strategy<Value = String> {
    (prop::sample::select(SAMPLES), any::<prop::sample::Index>(), 0..4usize, jumble(4)).prop_map(
        |(file, at, cut, patch)| {
            let start = file.floor_char_boundary(at.index(file.len()));
            format!("{}{patch}{}", &file[..start], &file[file.ceil_char_boundary(start + cut)..])
        },
    )
}

fn assert_explained<T>(outcome: Result<T>) {
    if let Err(failure) = outcome {
        assert!(failure.to_string().contains("error"));
    }
}

fn read(bytes: &[u8]) -> Result<standoff_core::Puzzle> {
    file::parse(&decode::decode("file", bytes)?)?.puzzle()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1850), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_bytes_are_a_puzzle_or_a_message(bytes in any::<Vec<u8>>()) {
        assert_explained(read(&bytes));
    }

    #[test]
    fn any_file_is_a_puzzle_or_a_message(file in prop_oneof![3 => damaged_file(), 1 => jumble(20)]) {
        assert_explained(read(file.as_bytes()));
    }

    #[test]
    fn any_value_is_read_or_refused(value in jumble(12)) {
        let text = Text::flag("--flag", &value);
        assert_explained(Sizes::parse(&text));
        assert_explained(Catalogue::default().piece(&text));
        assert_explained(values::squares(&text));
        assert_explained(Picture::parse(&text));
        assert_explained(fen::parse(&text));
        assert_explained(Regions::parse(&text));
        for puzzle in ["board = 3\n[pieces]\nqueen = 1\nking = 1", "board = '3x1'"] {
            assert_explained(attempt::parse(&text, &read(puzzle.as_bytes()).unwrap(), &Catalogue::default()));
        }
    }

    #[test]
    fn any_value_in_a_file_is_read_or_refused(
        key in prop::sample::select(&["board.layout", "board.fen", "board.regions", "board = 3\ngiven.queen", "board = 3\npieces.odd = 1\ndefine.odd.moves"]),
        value in jumble(12),
    ) {
        assert_explained(read(format!("{key} = '''{value}'''").as_bytes()));
    }

    #[test]
    fn any_borders_of_the_right_length_are_regions(width in 1..7usize, height in 1..7usize, digits in "[0-9a-v]{12}") {
        let length = ((width - 1) * height).div_ceil(5) + (width * (height - 1)).div_ceil(5);
        let address = format!("https://puzz.link/p?starbattle/{width}/{height}/1/{}/", &digits[..length]);
        prop_assert_eq!(Regions::parse(&Text::flag("--regions", &address)).unwrap().usual.squares().count(), width * height);
    }
}
