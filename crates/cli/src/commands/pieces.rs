//! `pieces`: the built-in pieces, or the attacks of one as a diagram.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::sync::Arc;

use clap::Args;
use serde::Serialize;
use standoff_core::{Amount, Board, Line, Piece, Placement, Puzzle, Square, Standard};
use standoff_text::failure::{Result, Status};
use standoff_text::read::Catalogue;
use standoff_text::read::size::BoardSize;
use standoff_text::source::Text;
use standoff_text::wording::printable;
use standoff_text::write::{Format, json};

use super::list::{FORMATS, write_list};
use crate::args::{Offered, OutputArgs, formats};
use crate::boards::{Boards, Look};
use crate::output::console;

/// How far from the piece a diagram reaches: at least enough for a chessboard's feel, and at most
/// what a terminal holds.
const RADII: std::ops::RangeInclusive<u32> = 3..=12;

const EXAMPLES: &str = "\
Examples:
  standoff pieces
  standoff pieces 'rook + knight'
  standoff pieces fR2bN
  standoff pieces knight";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("format", formats(FORMATS)))]
pub struct Pieces {
    /// The piece to draw: a name, or moves as names and Betza terms joined by +
    #[arg(value_parser = Offered::new(Standard::ALL), hide_possible_values = true)]
    name: Option<String>,

    #[command(flatten)]
    output: OutputArgs,
}

/// What is said of a piece, in the shape of its JSON.
#[derive(Serialize)]
struct Profile<'a> {
    name: &'a str,
    symbol: char,
    moves: &'a str,
    aliases: &'a [&'a str],
}

impl<'a> Profile<'a> {
    fn of(piece: &'a dyn Piece) -> Self {
        let built_in = Standard::named(piece.name());
        let moves = built_in.map_or(piece.name(), |piece| piece.betza());
        let aliases = built_in.map_or(&[][..], |piece| piece.aliases());
        Self { name: piece.name(), symbol: piece.symbol(), moves, aliases }
    }
}

impl Pieces {
    pub fn run(&self) -> Result<Status> {
        match &self.name {
            Some(name) => self.draw(Catalogue::default().piece(&Text::flag("pieces", name))?),
            None => self.list(),
        }
    }

    fn list(&self) -> Result<Status> {
        let (format, sink) = self.output.open(FORMATS)?;
        let profiles = Standard::ALL.iter().map(|piece| Profile::of(piece)).collect();
        let row = |Profile { name, symbol, moves, aliases }| {
            vec![name.into(), symbol.into(), moves.into(), aliases.join(", ")]
        };
        let titles = ["name", "symbol", "moves", "aliases"];
        sink.answer(|out| write_list(out, format, &titles, profiles, row))
            .inspect(|_| console::hint("`standoff pieces NAME` draws what a piece attacks"))
    }

    fn draw(&self, piece: Arc<dyn Piece>) -> Result<Status> {
        let (format, sink) = self.output.open(&[Format::Text, Format::Json])?;
        let needed = radius_to_show(&piece)?;
        let drawing = Drawing::new(&piece, needed.unwrap_or(*RADII.end()))?;
        let look = sink.look;
        sink.answer(|out| match format {
            Format::Json => drawing.write_json(out),
            _ => drawing.write_text(out, look),
        })?;
        if needed.is_none() {
            console::hint("some of its moves reach past the edge of this diagram");
        }
        Ok(Status::Answered)
    }
}

/// A piece in the middle of a board that is empty, but for a blocker for each hop.
struct Drawing<'a> {
    profile: Profile<'a>,
    placement: Placement,
    attacks: Vec<Square>,
}

impl<'a> Drawing<'a> {
    fn new(piece: &'a Arc<dyn Piece>, radius: u32) -> Result<Self> {
        let (board, from) = (Board::square(2 * radius + 1)?, Square::new(radius, radius));
        let hurdles = hurdles(piece, &board, from);
        let mut puzzle = Puzzle::builder(board).piece(piece.clone(), 1);
        if !hurdles.is_empty() {
            puzzle = puzzle.piece(Standard::Blocker, Amount::Any);
        }
        let pieces = hurdles.into_iter().map(|at| (1, at)).chain([(0, from)]);
        let placement = Placement::new(&puzzle.build()?, pieces)?;
        Ok(Self { profile: Profile::of(piece), attacks: placement.attacks(from), placement })
    }

    fn write_text(&self, out: &mut impl Write, look: Look) -> io::Result<()> {
        let Profile { name, moves, aliases, .. } = self.profile;
        let mut title = printable(name).into_owned();
        if !aliases.is_empty() {
            title += &format!(" ({})", aliases.join(", "));
        }
        if moves != name && !moves.is_empty() {
            title += &format!(": {moves}");
        }
        // A diagram that wraps still says more than the piece's one square would.
        let mut boards = Boards::text(self.placement.puzzle(), Look { columns: None, ..look });
        boards.write_titled(out, &title, &self.placement, &self.attacks)
    }

    fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct Attacks<'a> {
            #[serde(flatten)]
            profile: &'a Profile<'a>,
            board: BoardSize,
            from: json::Named,
            attacks: json::Squares<'a>,
            #[serde(skip_serializing_if = "Option::is_none")]
            blockers: Option<json::Squares<'a>>,
        }

        let Self { profile, placement, attacks } = self;
        let (board, from) =
            (placement.puzzle().board().into(), json::Named(placement.squares(0)[0]));
        let blockers = Some(placement.squares(1)).filter(|at| !at.is_empty()).map(json::Squares);
        json::write(
            out,
            &Attacks { profile, board, from, attacks: json::Squares(attacks), blockers },
        )
    }
}

/// For each line that attacks nothing without an obstacle, a place for one: its second square, or
/// its first if it would attack nothing beyond the second.
fn hurdles(piece: &dyn Piece, board: &Board, from: Square) -> BTreeSet<Square> {
    let lines = piece.lines(board, from).unwrap_or_default();
    let hops = lines.iter().filter(|line| line.attacks(|_| false).is_empty());
    let hurdle = |line: &Line| {
        let &second = line.attacks(|_| true).first()?;
        let mut places = [second].into_iter().chain(board.squares());
        places.find(|&place| !line.attacks(|at| at == place).is_empty())
    };
    hops.filter_map(hurdle).collect()
}

/// The least radius that shows every leap, two steps of each endless ride, and the end of each
/// limited one; `None` if no diagram does.
fn radius_to_show(piece: &dyn Piece) -> Result<Option<u32>> {
    const CENTRE: i64 = 100;
    let board = Board::square(2 * CENTRE as u32 + 1)?;
    let from = Square::new(CENTRE as u32, CENTRE as u32);
    let offset = |at: Square| (i64::from(at.file()) - CENTRE, i64::from(at.rank()) - CENTRE);
    let offsets: Vec<_> = piece.attacks(&board, from).into_iter().map(offset).collect();
    let is_attacked = |(x, y): (i64, i64), times: i64| offsets.contains(&(x * times, y * times));
    let distance = |(x, y): (i64, i64)| x.abs().max(y.abs());
    let is_endless = |step| (1..=CENTRE / distance(step)).all(|times| is_attacked(step, times));
    let need = |&(x, y): &(i64, i64)| {
        let mut steps = (1..=distance((x, y)))
            .rev()
            .filter(|n| x % n == 0 && y % n == 0)
            .map(|n| (x / n, y / n));
        match steps.find(|&step| is_endless(step)) {
            Some(step) => 2 * distance(step),
            None => distance((x, y)) + 1,
        }
    };
    let hops = hurdles(piece, &board, from).into_iter().map(|at| 2 * distance(offset(at)));
    let is_blocker = piece.moves() == Standard::Blocker.moves();
    let radius = offsets
        .iter()
        .map(need)
        .chain(hops)
        .chain(is_blocker.then_some(0))
        .max()
        .map(|radius| (radius as u32).max(*RADII.start()));
    Ok(radius.filter(|radius| RADII.contains(radius)))
}
