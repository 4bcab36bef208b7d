//! A slow, obvious solver that knows the rules and nothing else.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use itertools::{Itertools, iproduct};
use standoff_core::{
    AllowAttacks, Amount, Line, Objective, Placement, Puzzle, Square, Symmetric, UpTo,
};

use crate::groups::{self, Group};
use crate::maps;

pub type PlacedPiece = (usize, Square);

/// The image of each square, and of each kind.
type Map = (BTreeMap<Square, Square>, Vec<usize>);

pub struct Brute<'a> {
    puzzle: &'a Puzzle,
    attacks: BTreeMap<PlacedPiece, BTreeSet<Square>>,
    lines: BTreeMap<PlacedPiece, Vec<Line>>,
    /// The kinds, strong ones first.
    order: Vec<usize>,
    groups: BTreeSet<Group>,
}

impl<'a> Brute<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let (board, kinds) = (puzzle.board(), puzzle.kinds());
        let attacks: BTreeMap<PlacedPiece, BTreeSet<Square>> =
            iproduct!(0..kinds.len(), board.squares().collect_vec())
                .map(|(kind, from)| {
                    let all = kinds[kind].piece().attacks(board, from).into_iter();
                    ((kind, from), all.filter(|&to| to != from && board.is_usable(to)).collect())
                })
                .collect();
        let strength = |kind| board.squares().map(|s| attacks[&(kind, s)].len()).sum::<usize>();
        let order =
            (0..kinds.len()).sorted_by_key(|&k| (Reverse(strength(k)), kinds[k].name())).collect();
        let lines = attacks
            .keys()
            .map(|&(k, s)| ((k, s), kinds[k].piece().lines(board, s).unwrap()))
            .collect();
        Self { puzzle, attacks, lines, order, groups: groups::of(puzzle) }
    }

    /// Every solution, in the promised order.
    pub fn solutions(&self) -> Vec<Placement> {
        let mut found = Vec::new();
        self.extend(&mut Vec::new(), &self.puzzle.board().squares().collect_vec(), &mut found);
        let wants = |amount| self.puzzle.kinds().iter().any(|kind| kind.amount() == amount);
        let (rules, value) = (self.puzzle.rules(), |pieces: &Vec<PlacedPiece>| self.value(pieces));
        if wants(Amount::Max) || rules.maximize().is_some() {
            found = found.into_iter().max_set_by_key(value);
        } else if wants(Amount::Min) || rules.minimize().is_some() {
            found = found.into_iter().min_set_by_key(value);
        }
        found.sort_by_cached_key(|pieces| self.word(pieces.iter().copied()));
        found.into_iter().map(|pieces| Placement::new(self.puzzle, pieces).unwrap()).collect()
    }

    fn value(&self, pieces: &[PlacedPiece]) -> i32 {
        let rules = self.puzzle.rules();
        let is_taken = |at| pieces.iter().any(|piece| piece.1 == at);
        let covered = |&piece: &PlacedPiece| {
            self.attacks_among(piece, &is_taken).into_iter().chain([piece.1])
        };
        match rules.objective() {
            Some(Objective::Covered) => pieces.iter().flat_map(covered).unique().count() as i32,
            Some(_) => pieces
                .iter()
                .map(|&(kind, at)| rules.value(self.name(kind)) * rules.weight(at))
                .sum(),
            None => pieces.iter().filter(|piece| self.is_sought(piece.0)).count() as i32,
        }
    }

    fn name(&self, kind: usize) -> &str {
        self.puzzle.kinds()[kind].name()
    }

    fn may_stand(&self, kind: usize, at: Square) -> bool {
        self.puzzle.rules().only(self.name(kind)).is_none_or(|only| only.contains(&at))
    }

    fn is_sought(&self, kind: usize) -> bool {
        matches!(self.puzzle.kinds()[kind].amount(), Amount::Max | Amount::Min)
    }

    pub fn distinct(&self, solutions: &[Placement]) -> Option<Vec<Placement>> {
        Some(self.classes(solutions, &[])?.into_iter().map(|(first, _)| first).collect())
    }

    /// The first solution of each class, and its size. Where a map keeps the attacks of lone pieces
    /// but not their lines, it depends on the rules whether it counts, and this does not say.
    pub fn classes(
        &self,
        solutions: &[Placement],
        up_to: &[UpTo],
    ) -> Option<Vec<(Placement, u32)>> {
        let maps = self.maps(up_to);
        if !self.puzzle.rules().see_through() && !maps.iter().all(|map| self.keeps_lines(map)) {
            return None;
        }
        let class = |solution: &Placement| {
            let kinds = 0..self.order.len();
            let pieces =
                kinds.flat_map(|k| solution.squares(k).iter().map(move |&s| (k, s))).collect_vec();
            let image = |(to, swap): &Map| self.word(pieces.iter().map(|(k, s)| (swap[*k], to[s])));
            let images: BTreeSet<_> = maps.iter().map(image).collect();
            let is_first = images.first() == Some(&self.word(pieces.iter().copied()));
            is_first.then(|| (solution.clone(), images.len() as u32))
        };
        Some(solutions.iter().filter_map(class).collect())
    }

    /// A line shows in what it attacks with no obstacle, and with each single one. That does not tell a
    /// short hop from a cannon's line, so kinds that swap must also have the same moves.
    fn keeps_lines(&self, (to, swap): &Map) -> bool {
        let obstacles = to.keys().copied().map(Some).chain([None]).collect_vec();
        let marks = |piece: PlacedPiece, to: &dyn Fn(Square) -> Square| {
            let attacked = |line: &Line, obstacle| {
                line.attacks(|at| Some(to(at)) == obstacle).iter().map(|&at| to(at)).collect_vec()
            };
            let mark = |line| obstacles.iter().map(|&at| attacked(line, at)).collect_vec();
            let marks = self.lines[&piece].iter().map(mark);
            marks.filter(|mark| !mark.concat().is_empty()).collect::<BTreeSet<_>>()
        };
        let moves = |kind: usize| self.puzzle.kinds()[kind].piece().moves();
        self.lines.keys().all(|&(kind, from)| {
            moves(kind) == moves(swap[kind])
                && marks((kind, from), &|at| to[&at]) == marks((swap[kind], to[&from]), &|at| at)
        })
    }

    fn word(&self, pieces: impl Iterator<Item = PlacedPiece>) -> Vec<(Option<usize>, Square)> {
        pieces.map(|(kind, s)| (self.order.iter().position(|&k| k == kind), s)).sorted().collect()
    }

    fn extend(
        &self,
        pieces: &mut Vec<PlacedPiece>,
        squares: &[Square],
        found: &mut Vec<Vec<PlacedPiece>>,
    ) {
        let Some((&square, later)) = squares.split_first() else {
            return found.extend(self.keeps_rules(pieces).then(|| pieces.clone()));
        };
        self.extend(pieces, later, found);
        for (number, kind) in self.puzzle.kinds().iter().enumerate() {
            let so_far = pieces.iter().filter(|piece| piece.0 == number).count() as u64;
            let new = (number, square);
            if so_far < *kind.amount().numbers().end()
                && self.may_stand(number, square)
                && !pieces.iter().any(|&old| self.clash(old, new))
            {
                pieces.push(new);
                self.extend(pieces, later, found);
                pieces.pop();
            }
        }
    }

    /// Whether two pieces break the rules, whatever else is placed.
    fn clash(&self, a: PlacedPiece, b: PlacedPiece) -> bool {
        let is_sure = |a: PlacedPiece, b: PlacedPiece| {
            let among_all = || self.attacks_among(a, &|_| true).contains(&b.1);
            !self.may_attack(a.0, b.0) && self.attacks[&a].contains(&b.1) && among_all()
        };
        is_sure(a, b) || is_sure(b, a)
    }

    fn may_attack(&self, a: usize, b: usize) -> bool {
        let kinds = self.puzzle.kinds();
        kinds[b].is_blocker()
            || match self.puzzle.rules().allow_attacks() {
                AllowAttacks::SameKind => a == b,
                AllowAttacks::OtherKinds => a != b,
                AllowAttacks::SameSide => {
                    a == b || kinds[a].side().is_some_and(|side| kinds[b].side() == Some(side))
                }
                allowed => allowed == AllowAttacks::All,
            }
    }

    fn attacks_among(
        &self,
        piece: PlacedPiece,
        is_taken: &dyn Fn(Square) -> bool,
    ) -> BTreeSet<Square> {
        let (board, blocks) = (self.puzzle.board(), !self.puzzle.rules().see_through());
        // Past a twist, a line may cross the piece's own square.
        let is_other = |at| board.is_usable(at) && at != piece.1;
        let is_obstacle = |at| board.is_wall(at) || (blocks && is_other(at) && is_taken(at));
        let attacked = self.lines[&piece].iter().flat_map(|line| line.attacks(is_obstacle));
        attacked.copied().filter(|&at| is_other(at)).collect()
    }

    fn keeps_rules_on_attacks(&self, pieces: &[PlacedPiece]) -> bool {
        let (board, rules) = (self.puzzle.board(), self.puzzle.rules());
        let is_taken = |at| pieces.iter().any(|piece| piece.1 == at);
        let attacks =
            pieces.iter().map(|&piece| (piece, self.attacks_among(piece, &is_taken))).collect_vec();
        let attackers =
            |at| attacks.iter().filter(|(_, attacked)| attacked.contains(&at)).count() as u32;
        let counts = |piece: &PlacedPiece| !self.puzzle.kinds()[piece.0].is_blocker();
        let targets = rules.targets().map_or_else(|| board.squares().collect(), <[_]>::to_vec);
        let is_covered = |&at: &Square| {
            (is_taken(at) && !rules.total_cover()) || attackers(at) >= rules.cover_times()
        };
        let mut joined = Vec::from_iter(attacks.first());
        for _ in pieces.iter().filter(|_| rules.connected()) {
            let is_joined = |new: &&(PlacedPiece, BTreeSet<Square>)| {
                joined.iter().any(|old| {
                    old.0 == new.0 || old.1.contains(&new.0.1) || new.1.contains(&old.0.1)
                })
            };
            joined = attacks.iter().filter(is_joined).collect();
        }
        (!rules.connected() || joined.len() == pieces.len().max(1))
            && (!rules.cover() || targets.iter().all(is_covered))
            && attacks.iter().filter(|(piece, _)| counts(piece)).all(|(piece, attacked)| {
                let hit = pieces
                    .iter()
                    .filter(|other| attacked.contains(&other.1) && counts(other))
                    .collect_vec();
                hit.iter().all(|other| self.may_attack(piece.0, other.0))
                    && rules
                        .attacks_of(self.name(piece.0))
                        .is_none_or(|wanted| wanted.contains(&(hit.len() as u32)))
                    && rules
                        .attacked_by_of(self.name(piece.0))
                        .is_none_or(|wanted| wanted.contains(&attackers(piece.1)))
            })
    }

    fn keeps_rules(&self, pieces: &[PlacedPiece]) -> bool {
        let mut open = Vec::new();
        for (number, kind) in self.puzzle.kinds().iter().enumerate() {
            let placed = pieces.iter().filter(|piece| piece.0 == number).count() as u64;
            open.extend(kind.amount().is_open().then_some(placed));
            if !kind.amount().numbers().contains(&placed)
                || !kind.given().iter().all(|&square| pieces.contains(&(number, square)))
            {
                return false;
            }
        }
        (!self.puzzle.rules().equal() || open.iter().all_equal())
            && self.groups.iter().all(|group| group.holds(pieces))
            && pieces.iter().all(|&(kind, at)| pieces.contains(&(kind, self.turned(at))))
            && self.keeps_rules_on_attacks(pieces)
    }

    /// Where the rule `symmetric` takes a square.
    fn turned(&self, at: Square) -> Square {
        let (x, y, board) = (at.file(), at.rank(), self.puzzle.board());
        let (back, down) = (board.width() - 1 - x, board.height() - 1 - y);
        match self.puzzle.rules().symmetric() {
            Symmetric::HalfTurn => Square::new(back, down),
            Symmetric::QuarterTurn => Square::new(y, back),
            Symmetric::Mirror => Square::new(back, y),
            Symmetric::Diagonal => Square::new(y, x),
            _ => at,
        }
    }

    fn maps(&self, up_to: &[UpTo]) -> Vec<Map> {
        let (board, kinds) = (self.puzzle.board(), self.order.len());
        let turns = maps::of(board, up_to.contains(&UpTo::Shifts));
        let swaps =
            (0..kinds).permutations(kinds).take(if up_to.contains(&UpTo::Kinds) { 6 } else { 1 });
        iproduct!(turns, swaps).filter(|map| self.keeps(map)).collect()
    }

    fn keeps(&self, (to, swap): &Map) -> bool {
        let (board, rules, kinds) = (self.puzzle.board(), self.puzzle.rules(), self.puzzle.kinds());
        let ground = |s| (board.is_hole(s), board.is_wall(s), board.region(s).is_some());
        let together = |a, b| board.region(a) == board.region(b);
        let role = |k: usize| {
            let is_unbound = kinds[k].is_blocker() && rules.counts_attacks();
            let by_name = (
                rules.attacks_of(self.name(k)),
                rules.attacked_by_of(self.name(k)),
                rules.value(self.name(k)),
            );
            let amount = kinds[k].amount();
            (
                amount.numbers(),
                self.is_sought(k),
                rules.equal() && amount.is_open(),
                is_unbound,
                by_name,
            )
        };
        let keeps_kind = |k: usize| {
            role(k) == role(swap[k])
                && to.iter().all(|(&s, &t)| self.may_stand(k, s) == self.may_stand(swap[k], t))
                && kinds[k].given().iter().all(|s| kinds[swap[k]].given().contains(&to[s]))
                && (0..kinds.len())
                    .all(|j| self.may_attack(k, j) == self.may_attack(swap[k], swap[j]))
        };
        to.iter().all(|(&s, &t)| ground(s) == ground(t) && rules.weight(s) == rules.weight(t))
            && self.groups.iter().all(|group| self.groups.contains(&group.image(to, swap)))
            && iproduct!(to, to).all(|((&a, &b), (&c, &d))| together(a, c) == together(b, d))
            && (0..kinds.len()).all(keeps_kind)
            && rules.targets().is_none_or(|all| all.iter().all(|s| all.contains(&to[s])))
            && (to.iter().all(|(&s, &t)| to[&self.turned(s)] == self.turned(t))
                || to.iter().all(|(&s, &t)| self.turned(to[&self.turned(s)]) == t))
            && self.attacks.iter().all(|(&(kind, from), attacked)| {
                self.attacks[&(swap[kind], to[&from])] == attacked.iter().map(|s| to[s]).collect()
            })
    }
}
