//! Which puzzles min-conflicts can take, and among which squares each of their pieces moves.

use itertools::Itertools;

use super::board::Board;
use super::order::{Requirement, Scope};
use crate::model::Division;
use crate::problem::Choice;

/// Sets of choices, each with the number of pieces that move within it. Queens each have a file to themselves. It
/// fails with the reason unless a placement without a conflict is sure to be a solution.
pub(super) fn domains(board: &Board) -> Result<Vec<(Vec<Choice>, usize)>, &'static str> {
    let (order, problem, rules) =
        (&board.order, &board.compiled.problem, board.compiled.puzzle.rules());
    let unseen = [
        (rules.cover(), "it only counts conflicts, and a square that lacks cover is no conflict"),
        (
            rules.symmetric().transform().is_some(),
            "it only counts conflicts, and a lack of symmetry is no conflict",
        ),
        (
            rules.objective().is_some(),
            "it only counts conflicts, and cannot find the best value of an objective",
        ),
        (
            problem.needs_propagator(),
            "it only counts conflicts between two pieces, and here pieces block, count their attacks or must be connected",
        ),
    ];
    if let Some((_, reason)) = unseen.into_iter().find(|rule| rule.0) {
        return Err(reason);
    }
    let is_amount = |&it: &usize| {
        let Requirement { scope, wanted, members, .. } = &order.requirements[it];
        *scope == Scope::Kinds
            && wanted.start() == wanted.end()
            && members.iter().map(|&it| board.piece(it).kind).all_equal()
    };
    let mut amounts = (0..order.requirements.len()).filter(is_amount).collect_vec();
    amounts.dedup_by_key(|it| &order.requirements[*it].members);
    if order
        .candidates
        .iter()
        .any(|it| !amounts.iter().any(|amount| order.counted_by[it.choice].contains(amount)))
    {
        return Err(
            "it moves pieces but never adds one, so it must know how many of each kind there are",
        );
    }
    let total =
        order.givens.len() as u64 + amounts.iter().map(|&it| board.missing(it)).sum::<u64>();
    // Where the ranks have room for just all the pieces, none can have too few unless another has too many.
    let room = |of: Division| {
        let parts = order
            .requirements
            .iter()
            .filter(|it| matches!(it.scope, Scope::Group(_, own) if own == Some(of)));
        let is_whole = order
            .candidates
            .iter()
            .all(|it| parts.clone().any(|part| part.members.binary_search(&it.choice).is_ok()));
        is_whole.then(|| parts.fold(0, |room, it| u64::saturating_add(room, *it.wanted.end())))
    };
    let is_implied = |(number, it): (usize, &Requirement)| match it.scope {
        _ if board.missing(number) == 0 || amounts.contains(&number) => true,
        Scope::Kinds => {
            it.wanted.contains(&total)
                || amounts.iter().any(|&own| order.requirements[own].members == it.members)
        }
        Scope::Group(_, division) => division.and_then(room) == Some(total),
    };
    if !order.requirements.iter().enumerate().all(is_implied) {
        return Err("it only counts conflicts, and a group that has too few pieces is no conflict");
    }
    let of_amount = |amount: usize| {
        let (members, missing) =
            (&order.requirements[amount].members, board.missing(amount) as usize);
        match order.fills_every_segment(amount) {
            true => members
                .chunk_by(|&a, &b| order.segment_of[a] == order.segment_of[b])
                .map(|it| (it.to_vec(), 1))
                .collect(),
            // One piece too many is enough to show that they do not fit.
            false => vec![(members.clone(), missing.min(members.len() + 1))],
        }
    };
    Ok(amounts.into_iter().flat_map(of_amount).filter(|domain| domain.1 > 0).collect())
}
