//! Tests of what the engines declare, and faults that a test can give to an engine.

use super::method::Refuted;
use super::*;
use crate::model::{Board, Error, Puzzle, Standard};
use crate::problem::{Compiled, Feature, Features};
use crate::runtime::Settings;

/// One solution too many.
pub(super) fn faulty_count<'a>(
    method: &Method,
    offer: Offer<'a, Plan>,
    run: &'a Run,
) -> Offer<'a, Plan> {
    if !run.is_faulty(method.engine) {
        return offer;
    }
    Offer::price(0, || Ok(Plan::Known(offer.accept()?.count(run)? + 1u32.into())))
}

type Start<'a> = Offer<'a, Started<'a>>;

/// A proof that there is no solution.
pub(super) fn faulty_find<'a>(method: &Method, offer: Start<'a>, run: &Run) -> Start<'a> {
    if !run.is_faulty(method.engine) {
        return offer;
    }
    Offer::price(0, || Ok(Box::new(Refuted) as _))
}

#[test]
fn each_engine_knows_its_name_and_no_two_share_a_recipe() {
    for &engine in Engine::ALL {
        assert!(engine.methods().iter().all(|method| method.engine == engine));
        for name in engine.method().recipes {
            assert_eq!(Engine::of_recipe(&Recipe::named(name)), Some(engine));
        }
    }
}

#[test]
fn backtracking_handles_every_feature() {
    assert_eq!(Engine::Backtrack.method().features, Features::all());
}

#[test]
fn an_engine_never_sees_a_feature_that_it_has_not_declared() {
    let run = Run::new(&Settings::default());
    let rooks = Puzzle::builder(Board::square(4).unwrap()).piece(Standard::Rook, 4);
    let plain = Compiled::new(&rooks.build().unwrap(), &run).unwrap().problem;
    let with_clause = plain.clone().with_clause([0]);
    assert_eq!(with_clause.features() - plain.features(), Feature::Clauses);
    let count = |problem| Engine::RookNumbers.reach(&goal::count(problem, &run));
    assert!(matches!(count(&plain), Ok(Plan::Known(count)) if count == 24));
    assert!(matches!(count(&with_clause), Err(Error::Unsuited { .. })));
}
