//! Faults that a test can give to an engine.

use super::method::{Finder, Method, Plan, Refuted};
use super::offer::Offer;
use crate::runtime::Run;

/// One solution too many.
pub(super) fn count<'a>(method: &Method, offer: Offer<'a, Plan>, run: &'a Run) -> Offer<'a, Plan> {
    if !run.is_faulty(method.engine) {
        return offer;
    }
    Offer::price(0, || Ok(Plan::Known(offer.accept()?.count(run)? + 1u32.into())))
}

type Start<'a> = Offer<'a, Box<dyn Finder + 'a>>;

/// A proof that there is no solution.
pub(super) fn find<'a>(method: &Method, offer: Start<'a>, run: &Run) -> Start<'a> {
    if !run.is_faulty(method.engine) {
        return offer;
    }
    Offer::price(0, || Ok(Box::new(Refuted) as _))
}
