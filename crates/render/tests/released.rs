//! Every released item of `standoff-format` and `standoff-render`, by its signature and its traits. If
//! this does not compile, someone's program does not either. Only ever add to it.
#![allow(clippy::type_complexity, reason = "signatures are spelled out")]

use std::fmt::Debug;

use standoff_core::{Count, Error, Explanation, Fault, Placement, Puzzle, Step};
use standoff_format::*;
use standoff_render::*;

type Result<T> = std::result::Result<T, Failure>;
type Text<'a> = Option<&'a str>;

#[test]
fn the_items_of_format_stay() {
    let _: fn(String) -> Result<Puzzle> = read_puzzle;
    let _: fn(Vec<u8>) -> Result<Puzzle> = read_puzzle;
    let _: fn(&str, &Puzzle) -> Result<Placement> = read_placement;
    let _: [fn(&Placement) -> String; 2] = [to_fen, to_json];
    let _: [fn(&Puzzle) -> Option<String>; 2] = [to_toml, to_url];
    let _: fn(&Failure) -> bool = Failure::is_limit;

    fn is_failure<
        T: std::error::Error + Clone + Send + Sync + From<Error> + From<std::io::Error>,
    >() {
    }
    is_failure::<Failure>();
}

#[test]
fn the_items_of_render_stay() {
    let _: fn(&Placement) -> Result<String> = svg;
    let _: fn(&Placement) -> Result<Vec<u8>> = png;
    let _: fn(&Puzzle, Text, &[Count]) -> Picture = bar_chart;
    let _: fn(&Puzzle, &Explanation, Text) -> Result<Picture> = explanation;

    let _: fn(&Picture) -> String = Picture::svg;
    let _: fn(&Picture) -> Result<Vec<u8>> = Picture::png;
    let _: fn(&Picture) -> Vec<u8> = Picture::pdf;
    let _: fn(&Picture) -> bool = Picture::lacks_glyphs;

    let _: fn(&Placement) -> Position = Position::new;
    let _: fn(&Puzzle) -> Position = Position::unsolved;
    let _: fn(Position, &[Fault]) -> Position = Position::with_faults;
    let _: fn(Position) -> Position = Position::with_attacks;
    let _: fn(&Position, Text) -> Result<Picture> = Position::draw;

    let _: fn(Text) -> Booklet = Booklet::new;
    let _: fn(u64) -> Result<()> = Booklet::check_room;
    let _: fn(&mut Booklet, &Puzzle, Text, Text, Option<&Placement>) -> Result<()> = Booklet::add;
    let _: fn(&Booklet) -> Picture = Booklet::draw;

    let _: fn(&Puzzle) -> Result<SearchTree> = SearchTree::new;
    let _: fn(&mut SearchTree, &Step) -> Result<()> = SearchTree::add;
    let _: fn(&SearchTree, Text) -> Picture = SearchTree::draw;

    fn is_value<T: Clone + Debug + Send + Sync>() {}
    is_value::<(Booklet, Position, SearchTree)>();
    let _: fn(&Picture) -> &dyn Debug = |picture| picture;
}
