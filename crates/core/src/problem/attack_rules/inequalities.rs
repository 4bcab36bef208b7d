//! What the rules on attacks imply that is linear. It is true of every solution, but not the whole truth.

use itertools::{Itertools, chain, iproduct};

use super::{AttackRules, Ray};
use crate::model::Mode;
use crate::problem::{Choice, Problem};

/// The weights of the chosen terms add up to at least `least`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Inequality {
    /// Open choices in ascending order.
    pub(crate) terms: Vec<(Choice, i32)>,
    pub(crate) least: i64,
}

/// A kind and the number of a square, with a weight.
type Term = (usize, usize, i32);

/// No rule can ask for more attackers or targets than a problem of this size has pieces.
const MOST: u32 = 1 << 20;

impl Problem {
    /// Those that some set of the open choices would break.
    pub(crate) fn inequalities(&self) -> Vec<Inequality> {
        let Some(rules) = self.attack_rules.as_deref() else { return Vec::new() };
        let mut placing = vec![vec![None; rules.area + 1]; rules.kinds.len()];
        for choice in self.open.ones().chain(self.taken.iter().copied()) {
            for &piece in self.pieces(choice) {
                placing[piece.kind][rules.square(piece)] = Some(choice);
            }
        }
        let mut writer = Writer { problem: self, rules, placing, written: Vec::new() };
        writer.write_all();
        writer.written.into_iter().unique().collect()
    }
}

struct Writer<'a> {
    problem: &'a Problem,
    rules: &'a AttackRules,
    /// For each kind and square, the choice that may put it there.
    placing: Vec<Vec<Option<Choice>>>,
    written: Vec<Inequality>,
}

impl Writer<'_> {
    fn write_all(&mut self) {
        let rules = self.rules;
        let pieces = iproduct!(0..rules.kinds.len(), 0..rules.area);
        let pieces = pieces.filter(|&(kind, at)| self.placing[kind][at].is_some()).collect_vec();
        // For each square, the pieces that attack it for sure, and those that ever can.
        let mut attackers = vec![[Vec::new(), Vec::new()]; rules.area + 1];
        for &(kind, from) in &pieces {
            let reach = &rules.kinds[kind].reach[from];
            reach.sure().unique().for_each(|at| attackers[at][0].push((kind, from, 1)));
            reach.possible().unique().for_each(|at| attackers[at][1].push((kind, from, 1)));
            reach.rays.iter().for_each(|ray| self.forbid(kind, from, ray));
        }
        for &(kind, from) in pieces.iter().filter(|(kind, _)| rules.kinds[*kind].is_counted) {
            let reach = &rules.kinds[kind].reach[from];
            let counted = |at| self.standing(at, 1, |other| rules.kinds[other].is_counted);
            let sure = reach.sure().unique().flat_map(counted).collect();
            let possible = reach.possible().unique().flat_map(counted).collect();
            for (wanted, others) in [
                (&rules.kinds[kind].attacks, &[sure, possible]),
                (&rules.kinds[kind].attacked_by, &attackers[from]),
            ] {
                if let Some(wanted) = wanted {
                    self.bound(
                        (kind, from),
                        others,
                        [wanted.start(), wanted.end()].map(|&end| end.min(MOST) as i32),
                    );
                }
            }
        }
        let Some(cover) = rules.cover.as_ref().filter(|cover| cover.times > 1) else { return };
        let times = cover.times.min(MOST) as i32;
        for &square in &cover.squares {
            let standing = self.standing(square, times, |_| !cover.is_total);
            self.write(chain!(attackers[square][1].clone(), standing), times);
        }
    }

    /// Terms of one weight for the pieces of some kinds that may stand on a square.
    fn standing(&self, square: usize, weight: i32, is_meant: impl Fn(usize) -> bool) -> Vec<Term> {
        let kinds = (0..self.placing.len()).filter(|&kind| self.placing[kind][square].is_some());
        kinds.filter(|&kind| is_meant(kind)).map(|kind| (kind, square, weight)).collect()
    }

    /// If a piece stands, then at least `least` of those that possibly count do, and at most `most` of
    /// those that count for sure.
    fn bound(
        &mut self,
        (kind, from): (usize, usize),
        [sure, possible]: &[Vec<Term>; 2],
        [least, most]: [i32; 2],
    ) {
        self.write(chain!(possible.clone(), [(kind, from, -least)]), 0);
        let squares = sure.iter().map(|term| term.1).unique().count() as i32;
        let spare = (kind, from, -(squares - most).max(0));
        self.write(chain!(sure.iter().map(|&(kind, at, _)| (kind, at, -1)), [spare]), -squares);
    }

    /// The attacks along a ray that the piece may not make.
    fn forbid(&mut self, kind: usize, from: usize, Ray { mode, squares }: &Ray) {
        let own = &self.rules.kinds[kind];
        // Of the riders on a stretch of the line, each but the first needs a piece before it that
        // it may attack. That holds for as long as each rides on along all the rest of the stretch.
        let rides_on = |at: usize, end: usize| {
            let (rest, reach) = (&squares[at + 1..=end], &own.reach[squares[at]]);
            reach.rays.iter().any(|ray| ray.mode == Mode::Ride && ray.squares.starts_with(rest))
                || matches!(rest, [last] if reach.direct.contains(last))
        };
        let ends = match mode {
            Mode::Ride => 1..squares.len(),
            Mode::Lame => squares.len() - 1..squares.len(),
            Mode::Cannon => return self.forbid_three(kind, from, squares),
            Mode::Hop => return,
        };
        for end in ends.filter(|&end| squares[..=end].iter().all_unique()) {
            let is_line = *mode == Mode::Ride
                && !own.may_attack[kind]
                && (0..end).all(|at| rides_on(at, end));
            let is_mender = |other: usize| *mode == Mode::Lame || own.may_attack[other];
            let between = squares[..end].iter().flat_map(|&at| {
                chain!(self.standing(at, 1, is_mender), is_line.then_some((kind, at, -1)))
            });
            let target = self.standing(squares[end], -1, |other| !own.may_attack[other]);
            self.write(chain!(between, target, [(kind, from, -1)]).collect_vec(), -1);
        }
    }

    /// Of three cannons on a line, the first attacks some piece.
    fn forbid_three(&mut self, kind: usize, from: usize, squares: &[usize]) {
        let own = &self.rules.kinds[kind];
        let fires_on = |at: usize| {
            let mut rays = own.reach[squares[at]].rays.iter();
            rays.any(|ray| ray.mode == Mode::Cannon && ray.squares.starts_with(&squares[at + 1..]))
        };
        let is_line = squares.iter().all_unique() && (0..squares.len() - 2).all(fires_on);
        if is_line && !own.may_attack.contains(&true) {
            self.write(chain!([&from], squares).map(|&at| (kind, at, -1)), -2);
        }
    }

    fn write(&mut self, terms: impl IntoIterator<Item = Term>, least: i32) {
        let terms = terms
            .into_iter()
            .filter_map(|(kind, at, weight)| Some((self.placing[kind][at]?, weight)));
        let terms = terms
            .sorted_unstable()
            .coalesce(|a, b| if a.0 == b.0 { Ok((a.0, a.1 + b.1)) } else { Err((a, b)) });
        let (terms, taken): (Vec<_>, Vec<_>) =
            terms.filter(|term| term.1 != 0).partition(|term| self.problem.open.contains(term.0));
        let least = i64::from(least) - taken.iter().map(|term| i64::from(term.1)).sum::<i64>();
        if terms.iter().map(|term| i64::from(term.1.min(0))).sum::<i64>() < least {
            self.written.push(Inequality { terms, least });
        }
    }
}
