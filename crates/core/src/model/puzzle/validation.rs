//! Holding groups, rules by kind and objectives against the board and the kinds.

use itertools::{Itertools, chain};

use super::{Amount, Kind, Objective, Rules};
use crate::model::{Board, Division, Error, Result, Wrap};

/// A board of so many squares has a quarter of a million straight lines.
const MOST_SQUARES_FOR_LINES: u64 = 1024;
/// A score of a million such pieces still fits 64 bits.
const MOST_WORTH: u32 = 1_000_000;

impl Rules {
    /// Works out the amounts of the groups for the board. One of `any` for all is no rule.
    pub(super) fn settle_groups(&mut self, board: &Board) -> Result<()> {
        let listed = self.groups.iter_mut().map(|group| &mut group.amount);
        let single = [&mut self.per_region, &mut self.per_diagonal, &mut self.per_line];
        for amount in
            chain!(&mut self.per_rank, &mut self.per_file, single.into_iter().flatten(), listed)
        {
            if amount.is_optimum() {
                return Err(Error::OptimumOfGroup);
            }
            *amount = amount.at(board.extent().n());
        }
        for (division, amounts) in
            [(Division::Rank, &mut self.per_rank), (Division::File, &mut self.per_file)]
        {
            let (listed, lines) = (amounts.len(), division.groups(board));
            if listed > 1 && listed != lines {
                return Err(Error::WrongLength { line: division.to_string(), listed, lines });
            }
            if let Ok(&amount) = amounts.iter().all_equal_value() {
                *amounts = Vec::from_iter((amount != Amount::Any).then_some(amount));
            }
        }
        for single in [&mut self.per_region, &mut self.per_diagonal, &mut self.per_line] {
            single.take_if(|amount| *amount == Amount::Any);
        }
        for (number, group) in (1..).zip(&mut self.groups) {
            group.squares.iter().try_for_each(|&square| board.require_inside(square))?;
            if group.name.is_empty() {
                group.name = u32::to_string(&number);
            }
        }
        self.only.values().flatten().try_for_each(|&square| board.require_inside(square))?;
        match (self.per_region, self.per_line) {
            (Some(_), _) if board.regions().is_empty() => Err(Error::NoRegions),
            (_, Some(_)) if board.wrap() != Wrap::None => Err(Error::LinesOnWrappedBoard),
            (_, Some(_)) if board.area() > MOST_SQUARES_FOR_LINES => Err(Error::TooLarge {
                what: "the number of squares under a rule for every straight line".into(),
                size: board.area(),
                limit: MOST_SQUARES_FOR_LINES,
            }),
            _ => Ok(()),
        }
    }

    /// One of its rules that has a meaning only on a rectangle.
    pub(super) fn for_rectangles(&self) -> Option<&'static str> {
        let binds = |amounts: &[Amount]| amounts.iter().any(|&amount| amount != Amount::Any);
        let rules = [
            ("a rule for each rank", binds(&self.per_rank)),
            ("a rule for each file", binds(&self.per_file)),
            ("a rule for each diagonal", binds(self.per_diagonal.as_slice())),
            ("a rule for each straight line", binds(self.per_line.as_slice())),
            ("a clue", !self.clues.is_empty()),
            ("the rule `symmetric`", self.symmetric.transform().is_some()),
        ];
        rules.into_iter().find_map(|(rule, is_stated)| is_stated.then_some(rule))
    }

    /// Fails if a rule names a kind that the puzzle does not have.
    pub(super) fn require_kinds(&self, kinds: &[Kind]) -> Result<()> {
        let grouped = self.groups.iter().flat_map(|group| group.kinds.iter().flatten());
        let counted =
            [&self.attacks, &self.attacked_by].into_iter().flat_map(|it| it.by_kind.keys());
        let mut names = chain!(self.only.keys(), self.values.keys(), grouped, counted);
        let unknown = names.find(|&name| kinds.iter().all(|kind| kind.name() != name));
        unknown.map_or(Ok(()), |name| Err(Error::UnknownKind { name: name.clone() }))
    }

    /// Fails if more than one thing is to be best, or if values or weights could not matter.
    pub(super) fn require_one_objective(&self, kinds: &[Kind], board: &Board) -> Result<()> {
        let has_optimum = kinds.iter().any(|kind| kind.amount.is_optimum());
        if [has_optimum, self.maximize.is_some(), self.minimize.is_some()]
            .iter()
            .filter(|&&it| it)
            .count()
            > 1
        {
            return Err(Error::TwoObjectives);
        }
        self.weights.keys().try_for_each(|&square| board.require_inside(square))?;
        match chain!(self.values.values(), self.weights.values())
            .map(|worth| worth.unsigned_abs())
            .max()
        {
            Some(_) if self.objective() != Some(Objective::Score) => Err(Error::NoScore),
            Some(worth) if worth > MOST_WORTH => Err(Error::TooLarge {
                what: "the size of a value or weight".into(),
                size: worth.into(),
                limit: MOST_WORTH.into(),
            }),
            _ => Ok(()),
        }
    }
}
