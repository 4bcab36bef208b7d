//! What a piece attacks from a square: some squares always, and others along rays.

use itertools::{Itertools, iproduct};

use crate::model::{Board, Line, Mode, Puzzle, Result, Square};
use crate::problem::attacks::Attacks;
use crate::runtime::{Lease, Run};

/// The attacks of one kind from one square.
#[derive(Default)]
pub(crate) struct Reach {
    /// In order. No piece changes these.
    pub(crate) direct: Vec<usize>,
    /// In order. Each attacks at most one piece.
    pub(crate) rays: Vec<Ray>,
    /// Whether no square comes twice, so that no two attack the same piece.
    pub(crate) is_disjoint: bool,
}

/// A [`Line`] without the squares that make no difference to it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ray {
    pub(crate) mode: Mode,
    pub(crate) squares: Vec<usize>,
}

impl Reach {
    pub(crate) fn new(board: &Board, from: Square, lines: &[Line]) -> Self {
        let rays = lines.iter().filter_map(|line| Ray::new(board, from, line));
        let (single, mut rays): (Vec<_>, Vec<_>) =
            rays.sorted().dedup().partition(|ray| ray.squares.len() == 1);
        rays.shrink_to_fit();
        let direct = single.iter().map(|ray| ray.squares[0]).sorted().dedup().collect();
        let mut reach = Self { direct, rays, is_disjoint: false };
        let is_disjoint = reach.possible().filter(|&at| at < board.area() as usize).all_unique();
        reach.is_disjoint = is_disjoint;
        reach
    }

    fn direct(squares: impl Iterator<Item = usize>) -> Self {
        Self { direct: squares.collect(), rays: Vec::new(), is_disjoint: true }
    }

    pub(crate) fn sure(&self) -> impl Iterator<Item = usize> {
        let rides = self.rays.iter().filter(|ray| ray.mode == Mode::Ride);
        self.direct.iter().copied().chain(rides.map(|ray| ray.squares[0]))
    }

    /// With repeats, and with the walls and holes of hoppers.
    pub(crate) fn possible(&self) -> impl Iterator<Item = usize> {
        self.direct.iter().chain(self.rays.iter().flat_map(Ray::targets)).copied()
    }

    /// Every square whose piece matters to it, with repeats, walls and holes.
    pub(crate) fn seen(&self) -> impl Iterator<Item = usize> {
        self.direct.iter().chain(self.rays.iter().flat_map(|ray| &ray.squares)).copied()
    }

    fn bytes(&self) -> usize {
        let squares =
            self.direct.len() + self.rays.iter().map(|ray| ray.squares.len() + 6).sum::<usize>();
        8 * (squares + 10)
    }
}

impl Ray {
    /// `None` if it can attack nothing.
    fn new(board: &Board, from: Square, Line { mode, squares }: &Line) -> Option<Self> {
        let is_hole = |&at: &Square| at == from || !(board.is_usable(at) || board.is_wall(at));
        let can_be_attacked = |&at: &Square| at != from && board.is_usable(at);
        let mut squares = squares.clone();
        match mode {
            Mode::Ride => {
                squares.truncate(squares.iter().take_while(|&&at| !board.is_wall(at)).count())
            }
            Mode::Lame
                if squares.iter().any(|&at| board.is_wall(at)) || is_hole(squares.last()?) =>
            {
                return None;
            }
            _ => {}
        }
        squares.truncate(squares.iter().rposition(can_be_attacked)? + 1);
        // A hole just behind the obstacle takes a hopper's attack.
        let first = squares.iter().position(|at| !is_hole(at))?;
        let kept = squares[first..].iter().filter(|at| *mode == Mode::Hop || !is_hole(at));
        let number =
            |at: &Square| if is_hole(at) { board.area() as usize } else { board.index(*at) };
        let ray = Self { mode: *mode, squares: kept.map(number).collect() };
        (!ray.targets().is_empty()).then_some(ray)
    }

    /// The squares that it attacks in some position.
    fn targets(&self) -> &[usize] {
        match self.mode {
            Mode::Ride => &self.squares,
            Mode::Hop | Mode::Cannon => &self.squares[1..],
            Mode::Lame => &self.squares[self.squares.len() - 1..],
        }
    }
}

/// The reach of each kind from each square. Rays that no rule can tell from direct attacks become those.
pub(super) fn tabulate(
    puzzle: &Puzzle,
    attacks: &Attacks,
    may_attack: &[Vec<bool>],
    counts: bool,
    lease: &Lease,
    run: &Run,
) -> Result<Vec<Vec<Reach>>> {
    let board = puzzle.board();
    let direct = |kind: usize, from: usize| Reach::direct(attacks[kind].row(from).ones());
    let reach = |kind: usize, from: Square| {
        run.check()?;
        let has_lines = puzzle.blocks() && board.is_usable(from);
        let reach = match has_lines.then(|| puzzle.kinds()[kind].lines(board, from)).flatten() {
            Some(lines) => Reach::new(board, from, &lines),
            None => direct(kind, board.index(from)),
        };
        lease.grow(reach.bytes()).map(|()| reach)
    };
    let of_kind = |kind| board.all_squares().map(|from| reach(kind, from)).collect();
    let mut table: Vec<Vec<Reach>> = (0..attacks.len()).map(of_kind).collect::<Result<_>>()?;

    let allowed = |kind: usize| may_attack[kind].iter().positions(|&may| may).collect_vec();
    let is_passed_on = |kind: usize| {
        let (rays, others) = (table[kind].iter().flat_map(|reach| &reach.rays), allowed(kind));
        rays.clone().all(|ray| ray.mode == Mode::Ride)
            && others.iter().all(|&other| !counts && may_attack[other] == may_attack[kind])
            && iproduct!(&others, rays)
                .all(|(&other, ray)| table[other][ray.squares[0]].goes_on(ray))
    };
    let is_passed_on = (0..table.len()).map(is_passed_on).collect_vec();
    for (kind, reach) in table.iter_mut().enumerate() {
        // Whatever stands in such a ride either breaks the rules, or attacks all that it hides.
        if is_passed_on[kind] && allowed(kind).iter().all(|&other| is_passed_on[other]) {
            *reach = (0..reach.len()).map(|from| direct(kind, from)).collect();
        }
    }
    Ok(table)
}

impl Reach {
    /// Whether, from the first square of a ride, it rides along all the rest.
    fn goes_on(&self, ride: &Ray) -> bool {
        let rest = &ride.squares[1..];
        matches!(rest, [last] if self.direct.contains(last))
            || self.rays.iter().any(|own| own.mode == Mode::Ride && own.squares.starts_with(rest))
    }
}
