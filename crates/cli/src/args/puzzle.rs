//! The file and flags that describe a puzzle.

use std::path::PathBuf;

use clap::Args;
use standoff_core::{Shape, Wrap};
use standoff_request::{Input, Subject};
use standoff_text::failure::{Failure, Result};
use standoff_text::read::clue::Clue;
use standoff_text::read::description::{Description, Entry};
use standoff_text::read::given::Given;
use standoff_text::read::groups::GroupEntry;
use standoff_text::read::of_kind;
use standoff_text::read::of_kind::OfKind;
use standoff_text::read::sizes::Sizes;
use standoff_text::read::{sets, values};
use standoff_text::source::Text;
use standoff_text::wording::counted;

use super::Offered;
use super::rules::{RuleFlags, long};
use crate::{input, watchdog};

#[derive(Args)]
pub struct PuzzleArgs {
    /// A puzzle file, a grid of regions, a screenshot, a puzz.link address, or - for standard input. A flag overrides what the file says
    #[arg(value_name = "FILE")]
    file: Option<PathBuf>,

    #[command(flatten)]
    flags: PuzzleFlags,
}

impl PuzzleArgs {
    /// The puzzle, as a request has it.
    pub fn input(&self) -> Result<Input> {
        Ok(Input { puzzle: self.describe()?.into(), ..Input::default() })
    }

    /// Every puzzle of the file.
    pub fn subjects(&self) -> Result<Vec<Subject>> {
        let descriptions = self.descriptions()?;
        if descriptions.len() > 1 {
            // Each has a time limit of its own.
            watchdog::lift_deadline();
        }
        descriptions.into_iter().map(Subject::new).collect()
    }

    /// The same, before each is checked.
    pub fn descriptions(&self) -> Result<Vec<Description>> {
        let descriptions = self.file.as_deref().map(input::puzzles).transpose()?;
        let descriptions = descriptions.unwrap_or_else(|| vec![Description::default()]);
        descriptions.into_iter().map(|description| self.flags.change(description)).collect()
    }

    /// The puzzle of the file, as the flags change it.
    pub fn describe(&self) -> Result<Description> {
        self.flags.change(self.file.as_deref().map(input::puzzle).transpose()?.unwrap_or_default())
    }
}

/// Values stay text here, so that the parsers and messages of puzzle files serve them too.
#[derive(Clone, Args)]
#[command(next_help_heading = "Puzzle", about = None, long_about = None)]
pub struct PuzzleFlags {
    /// The size of the board: 8, columns by rows as in 6x9, or a box such as 4x4x4 or 3^5. Some commands also take several sizes, such as 1..12, 3x0..20 or 5,7,11
    #[arg(short, long, value_name = "SIZE", allow_negative_numbers = true)]
    pub board: Option<String>,

    /// The shape of the board: rectangle, rhombus, triangle or hexagon. The last three have hexagonal cells
    #[arg(long, value_name = "SHAPE", value_parser = Offered::new(Shape::ALL), hide_possible_values = true)]
    pub shape: Option<String>,

    /// A kind of piece, such as rook or white-queen, and how many to place: a number, n (the board's shorter side), n-1, 2..4, any, max or min. Without an amount, it is n. Repeat the flag for each kind
    /// [default: queen=n]
    #[arg(short, long, value_name = "PIECE[=AMOUNT]")]
    pub piece: Vec<String>,

    /// Which edges are joined: none, cylinder (left and right) or torus (top and bottom too). mobius and klein are the same with a twist
    #[arg(long, value_name = "EDGES", value_parser = Offered::new(Wrap::ALL), hide_possible_values = true)]
    pub wrap: Option<String>,

    /// Pieces that are already placed, such as queen=b4,d5. Repeat the flag for each kind
    #[arg(long, value_name = "PIECE=SQUARES")]
    pub given: Vec<String>,

    /// Squares where no piece may stand, although attacks pass over them. Give a list such as a1,b2, a block such as a1:d4, or a set such as corners, border, dark or diagonal
    #[arg(long, value_name = "SQUARES")]
    pub holes: Vec<String>,

    /// Squares where no piece may stand, and which stop pieces that slide
    #[arg(long, value_name = "SQUARES")]
    pub walls: Vec<String>,

    /// The regions of the board: a file with a grid of labels, a screenshot, or a puzz.link address
    #[arg(long, value_name = "FILE|ADDRESS")]
    pub regions: Option<String>,

    /// Walls with a number that says how many pieces stand beside them, such as c3=2,e5=0
    #[arg(long, value_name = "SQUARE=N")]
    pub clues: Vec<String>,
    /// Keep a kind to some squares, such as queen=diagonal. Repeat the flag for each kind
    #[arg(long, value_name = "PIECE=SQUARES")]
    pub only: Vec<String>,
    /// Require a number of pieces on some squares, such as bishop@dark=1 or a1:d4=0..2. Repeat the flag for each group
    #[arg(long, value_name = "[PIECES@]SQUARES=AMOUNT")]
    pub group: Vec<String>,
    /// What a kind is worth in the score, such as queen=9. Repeat the flag for each kind
    #[arg(long, alias = "value", value_name = "PIECE=N")]
    pub values: Vec<String>,
    /// What each square is worth in the score, top rank first: a file with a grid of numbers, or rows such as 1,2/3,4
    #[arg(long, value_name = "FILE|GRID", allow_hyphen_values = true)]
    pub weights: Option<String>,
    #[command(flatten)]
    pub rules: RuleFlags,
}

impl PuzzleFlags {
    /// The puzzle as the flags change it, which keeps its title only if they do not.
    pub fn change(&self, original: Description) -> Result<Description> {
        let mut puzzle = original.clone();
        self.apply(&mut puzzle)?;
        self.require_effect(&puzzle)?;
        puzzle.drop_stale_title(original);
        Ok(puzzle)
    }

    /// Fails if the other keys leave a flag nothing to do.
    pub fn require_effect(&self, puzzle: &Description) -> Result<()> {
        let rules = &puzzle.rules;
        let open_kinds =
            puzzle.entries().iter().filter(|entry| entry.amount.value.is_open()).count();
        let has_region_rule = rules.per_region.is_some() || puzzle.regions.is_none();
        let idle = [
            ("targets", !rules.covers(), "`cover` is false"),
            ("cover_times", !rules.covers(), "`cover` is false"),
            (
                "equal",
                rules.equal == Some(true) && open_kinds < 2,
                "it binds kinds whose amount is a range, `any`, `max` or `min`, and there are not two such",
            ),
            (
                "stars",
                rules.per_rank.is_some() && rules.per_file.is_some() && has_region_rule,
                "`per_rank`, `per_file` and `per_region` go before it",
            ),
            ("crowns", puzzle.size.is_some() && !puzzle.has_stars(), "the puzzle has no `stars`"),
            ("per_region", puzzle.regions.is_none(), "the board has no regions"),
        ];
        match idle.into_iter().find(|&(key, is_idle, _)| is_idle && self.rules.has(key)) {
            Some((key, _, why)) => {
                Err(Failure::input(format!("--{} would have no effect: {why}", long(key))))
            }
            None => Ok(()),
        }
    }

    /// Replaces each key of the description for which there is a flag.
    pub fn apply(&self, puzzle: &mut Description) -> Result<()> {
        let givens = puzzle.given.iter().map(|given| given.squares.len()).sum();
        let lists = [
            ("--holes", &self.holes, puzzle.holes.len(), "hole"),
            ("--walls", &self.walls, puzzle.walls.len(), "wall"),
            ("--given", &self.given, givens, "given"),
            ("--clues", &self.clues, puzzle.clues.len(), "clue"),
            ("--group", &self.group, puzzle.groups.len(), "group"),
        ];
        for (flag, new, old, noun) in lists {
            if !new.is_empty() && old > 0 {
                puzzle.notes.push(format!("{flag} replaces the file's {}", counted(old, noun)));
            }
        }
        if let Some(size) = &self.board {
            puzzle.size = Some(Sizes::parse(&Text::flag("--board", size))?);
        }
        replace_list(&mut puzzle.pieces, "--piece", &self.piece, |text| {
            Ok(vec![Entry::parse(text)?])
        })?;
        if let Some(shape) = &self.shape {
            puzzle.shape = Some(values::keyword(Shape::ALL)(&Text::flag("--shape", shape))?);
        }
        if let Some(wrap) = &self.wrap {
            puzzle.wrap = Some(values::keyword(Wrap::ALL)(&Text::flag("--wrap", wrap))?);
        }
        replace_list(&mut puzzle.given, "--given", &self.given, |text| {
            Ok(vec![Given::parse(text)?])
        })?;
        replace_list(&mut puzzle.holes, "--holes", &self.holes, sets::parse)?;
        replace_list(&mut puzzle.walls, "--walls", &self.walls, sets::parse)?;
        replace_list(&mut puzzle.clues, "--clues", &self.clues, Clue::parse)?;
        replace_list(&mut puzzle.only, "--only", &self.only, |text| {
            Ok(vec![OfKind::parse(text, sets::parse_some)?])
        })?;
        replace_list(&mut puzzle.groups, "--group", &self.group, |text| {
            Ok(vec![GroupEntry::parse(text)?])
        })?;
        replace_list(&mut puzzle.values, "--values", &self.values, |text| {
            of_kind::kinds(text).iter().map(|one| OfKind::parse(one, values::worth)).collect()
        })?;
        if let Some(weights) = &self.weights {
            puzzle.weights = Some(input::weights(&Text::flag("--weights", weights))?);
        }
        if let Some(regions) = &self.regions {
            puzzle.replace_regions(input::regions(&Text::flag("--regions", regions))?);
        }
        self.rules.apply(puzzle)
    }
}

/// A flag that repeats replaces its key with all of its values together.
fn replace_list<T>(
    key: &mut Vec<T>,
    flag: &str,
    values: &[String],
    parse: impl Fn(&Text) -> Result<Vec<T>>,
) -> Result<()> {
    if !values.is_empty() {
        key.clear();
    }
    for value in values {
        key.extend(parse(&Text::flag(flag, value))?);
    }
    Ok(())
}
