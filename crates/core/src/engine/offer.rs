//! An engine's answer to the one question that it is asked: what would this goal cost you?

use crate::model::{Error, Result};
use crate::runtime::Work;

/// An offer, or else [`Error::Unsuited`] with the reason for making none.
pub(super) type Bid<'a, T> = Result<Offer<'a, T>>;

/// What a trial may spend, unless the user insists on its engine.
pub(super) type Limit = Option<Work>;

type Task<'a, T> = Box<dyn FnOnce() -> Result<T> + Send + 'a>;

/// The terms on which an engine would work out a `T`, with the work itself.
pub(crate) enum Offer<'a, T> {
    /// It costs about this much, and runs to the end once it has begun.
    Price(Work, Basis, Task<'a, T>),
    /// It costs this much merely to work out the price.
    Quote(Work, Task<'a, Self>),
    /// Only trying can tell what it costs.
    Trial {
        /// What it is sure not to pass, or [`Work::MAX`].
        at_most: Work,
        /// It gives `None` once it expects to pass the limit, and may be called again with another.
        attempt: Box<dyn FnMut(Limit) -> Result<Option<T>> + Send + 'a>,
    },
}

/// How far a price can be trusted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Basis {
    /// The engine is made for this very form of problem, and no general method comes near it.
    Unrivalled,
    /// It is seldom off by more than a small factor.
    Estimate,
    /// It comes from probes that met no solution, and may be far too low.
    Guess,
}

impl<'a, T: 'a> Offer<'a, T> {
    pub(super) fn price(price: Work, work: impl FnOnce() -> Result<T> + Send + 'a) -> Self {
        Self::Price(price, Basis::Estimate, Box::new(work))
    }

    pub(super) fn trial(attempt: impl FnMut(Limit) -> Result<Option<T>> + Send + 'a) -> Self {
        Self::Trial { at_most: Work::MAX, attempt: Box::new(attempt) }
    }

    /// The same price for a related goal, to which the engine has no short cut. Taking it gives `None`.
    pub(super) fn without_answer<U: 'a>(self) -> Offer<'a, Option<U>> {
        match self {
            Self::Price(price, basis, _) => Offer::Price(price, basis, Box::new(|| Ok(None))),
            Self::Quote(cost, quote) => {
                Offer::Quote(cost, Box::new(|| Ok(quote()?.without_answer())))
            }
            Self::Trial { .. } => Offer::price(Work::MAX, || Ok(None)),
        }
    }
}

impl<T> Offer<'_, T> {
    /// The work that taking the offer commits to.
    pub(crate) fn cost(&self) -> Work {
        let (Self::Price(cost, ..) | Self::Quote(cost, _) | Self::Trial { at_most: cost, .. }) =
            self;
        *cost
    }

    /// Has the work done, with no limit.
    pub(crate) fn accept(self) -> Result<T> {
        match self {
            Self::Price(_, _, work) => work(),
            Self::Quote(_, quote) => quote()?.accept(),
            Self::Trial { mut attempt, .. } => attempt(None)?.ok_or(Error::GaveUp),
        }
    }
}

/// Turns an engine's refusal into `None`, so that the next can be asked.
pub(crate) fn declined<T>(attempt: Result<T>) -> Result<Option<T>> {
    match attempt {
        Ok(answer) => Ok(Some(answer)),
        Err(Error::Unsuited { .. } | Error::OutOfMemory { .. }) => Ok(None),
        Err(error) => Err(error),
    }
}
