//! Choosing among the offers for a goal.
//!
//! An unrivalled offer is taken at once. Otherwise the lowest price sets a limit, and the engines that
//! cannot tell their cost may try within it. If none of them answers, that price is paid. Should the
//! work not fit in memory, the next price takes its place.
//!
//! The engines that find solutions one by one take their turns together, as a [`Race`].

use super::answer::Answer;
use super::race::Race;
use crate::engine::{Basis, Goal, Offer, Plan, declined};
use crate::model::{Engine, Error, Result};
use crate::runtime::{SLICE, Work};

/// Work this long is worth a trial first. A hundredth of it is enough for the first turn of a race.
pub(super) const LONG: Work = 20 * SLICE;
/// A race that finds too few solutions to stop it must not hold up the trials. So they take turns, each
/// so many times the one before.
const TURN_GROWTH: Work = 8;

/// A race that counts by finding every solution, and the terms on which it is run.
pub(super) struct Enumeration<'a> {
    pub(super) race: Race<'a>,
    pub(super) first_turn: Work,
    /// What it may spend, and what it may once an engine in it has good odds.
    pub(super) budget: Work,
    pub(super) budget_with_favourite: Work,
    /// So many solutions end it without an answer.
    pub(super) too_many: usize,
}

/// The offers for one goal that are still open.
pub(super) struct Scheduler<'a, T> {
    offers: Vec<(Engine, Offer<'a, T>)>,
    /// No higher price is paid, and no trial gets more.
    ceiling: Work,
    /// The trials are known to need more than this.
    tried: Work,
    /// Set if the latest trials ran out of memory.
    lack_of_memory: Option<Error>,
}

impl<'a, T> Scheduler<'a, T> {
    /// Asks each of the engines to bid.
    pub(super) fn new(
        engines: impl IntoIterator<Item = Engine>,
        goal: &Goal<'a, T>,
    ) -> Result<Self> {
        let mut offers = Vec::new();
        for engine in engines {
            offers.extend(declined(engine.bid(goal))?.map(|offer| (engine, offer)));
        }
        Ok(Self { offers, ceiling: Work::MAX, tried: 0, lack_of_memory: None })
    }

    pub(super) fn up_to(self, ceiling: Work) -> Self {
        Self { ceiling, ..self }
    }

    /// The answer, unless no engine can give one.
    pub(super) fn run(self) -> Result<Option<Answer<T>>> {
        self.run_with(|scheduler, price, _| scheduler.try_within(price))
    }

    /// Takes out the offer that is expected to win, as far as that can be told without any trial.
    pub(super) fn favourite(&mut self) -> Result<Option<(Engine, Offer<'a, T>)>> {
        loop {
            match self.take_cheapest(|offer| !is_trial(offer) || offer.cost() < Work::MAX) {
                Some((engine, Offer::Quote(_, quote))) => self.enter(engine, quote())?,
                favourite => return Ok(favourite),
            }
        }
    }

    /// The first answer of the engines that cannot tell their cost.
    pub(super) fn try_within(&mut self, limit: Work) -> Result<Option<Answer<T>>> {
        if limit <= self.tried {
            return Ok(None);
        }
        self.lack_of_memory = None;
        for (engine, offer) in &mut self.offers {
            let Offer::Trial { attempt, .. } = offer else { continue };
            match attempt(Some(limit)) {
                Ok(Some(value)) => return Ok(Some(Answer::by(*engine, value))),
                Ok(None) | Err(Error::Unsuited { .. }) => {}
                Err(error @ Error::OutOfMemory { .. }) => self.lack_of_memory = Some(error),
                Err(error) => return Err(error),
            }
        }
        // A race may have held the memory, so a trial that lacked it gets the same limit again.
        if self.lack_of_memory.is_none() {
            self.tried = limit;
        }
        Ok(None)
    }

    /// Takes out the best of the offers that count.
    fn take_cheapest(
        &mut self,
        counts: impl Fn(&Offer<T>) -> bool,
    ) -> Option<(Engine, Offer<'a, T>)> {
        let offers = self.offers.iter().map(|(_, offer)| offer).enumerate();
        let (place, _) = offers
            .filter(|(_, offer)| counts(offer) && offer.cost() <= self.ceiling)
            .min_by_key(|(_, offer)| {
                (!matches!(offer, Offer::Price(_, Basis::Unrivalled, _)), offer.cost())
            })?;
        Some(self.offers.remove(place))
    }

    fn enter(&mut self, engine: Engine, bid: Result<Offer<'a, T>>) -> Result<()> {
        self.offers.extend(declined(bid)?.map(|offer| (engine, offer)));
        Ok(())
    }

    /// `undercut` tries for an answer that costs less than a price.
    fn run_with(
        mut self,
        undercut: impl Fn(&mut Self, Work, Basis) -> Result<Option<Answer<T>>>,
    ) -> Result<Option<Answer<T>>> {
        while let Some((engine, offer)) = self.take_cheapest(|offer| !is_trial(offer)) {
            // A price that is below the mere cost of a quote is too low to be worth undercutting.
            let is_low = self.offers.iter().any(|(_, other)| matches!(other, Offer::Quote(..)));
            let cheaper = match offer {
                Offer::Quote(cost @ LONG.., _) => self.try_within(cost)?,
                Offer::Price(price, basis, _) if basis != Basis::Unrivalled && !is_low => {
                    undercut(&mut self, price, basis)?
                }
                _ => None,
            };
            if cheaper.is_some() {
                return Ok(cheaper);
            }
            match offer {
                Offer::Quote(_, quote) => self.enter(engine, quote())?,
                // It would take centuries, so the lack of memory is the honest answer.
                Offer::Price(Work::MAX, ..) if let Some(lack) = self.lack_of_memory => {
                    return Err(lack);
                }
                offer => {
                    if let Some(value) = declined(offer.accept())? {
                        return Ok(Some(Answer::by(engine, value)));
                    }
                }
            }
        }
        let ceiling = self.ceiling;
        match undercut(&mut self, ceiling, Basis::Estimate)? {
            None => self.lack_of_memory.map_or(Ok(None), Err),
            answer => Ok(answer),
        }
    }
}

impl Scheduler<'_, Plan> {
    /// As [`Self::run`], with a race beside the trials wherever `enumeration` gives one for a price.
    pub(super) fn run_beside<'b>(
        self,
        enumeration: impl Fn(Work, Basis) -> Option<Enumeration<'b>>,
    ) -> Result<Option<Answer<Plan>>> {
        self.run_with(|scheduler, price, basis| {
            let raced = enumeration(price, basis).map(|race| scheduler.take_turns(race, price));
            match raced.transpose()?.flatten() {
                None => scheduler.try_within(price),
                answer => Ok(answer),
            }
        })
    }

    /// Gives turns to the race and the trials, until one of them answers or the race is over.
    fn take_turns(&mut self, terms: Enumeration, price: Work) -> Result<Option<Answer<Plan>>> {
        let Enumeration { mut race, first_turn, mut budget, budget_with_favourite, too_many } =
            terms;
        // The race may outlast a price that is only a guess, but not the next one.
        let next_price =
            self.offers.iter().map(|(_, offer)| offer.cost()).fold(self.ceiling, Work::min);
        let mut turn = first_turn;
        loop {
            let Some(finish) = declined(race.run_until(turn.min(budget).min(next_price)))? else {
                return Ok(None);
            };
            if race.has_favourite() {
                budget = budget.max(budget_with_favourite);
            }
            match finish {
                Some(all) if all.value.len() < too_many => {
                    return Ok(Some(all.with(Plan::Known(all.value.len().into()))));
                }
                None if race.spent < budget.min(next_price) && !race.is_abandoned() => {}
                _ => return Ok(None),
            }
            turn = turn.saturating_mul(TURN_GROWTH);
            if let Some(answer) = self.try_within(turn.min(price))? {
                return Ok(Some(answer));
            }
        }
    }
}

fn is_trial<T>(offer: &Offer<T>) -> bool {
    matches!(offer, Offer::Trial { .. })
}

#[cfg(test)]
mod tests {
    use super::*;

    const FULL: Error = Error::OutOfMemory { limit: 0 };

    fn price(price: Work, basis: Basis, outcome: Result<()>) -> Offer<'static, ()> {
        Offer::Price(price, basis, Box::new(|| outcome))
    }

    fn trial(cost: Work, outcome: Result<()>) -> Offer<'static, ()> {
        let attempt = move |limit| (limit >= Some(cost)).then(|| outcome.clone()).transpose();
        Offer::Trial { at_most: Work::MAX, attempt: Box::new(attempt) }
    }

    /// The place of the offer that answers.
    fn winner<const N: usize>(offers: [Offer<'static, ()>; N]) -> Result<Option<usize>> {
        let offers = Engine::ALL.iter().copied().zip(offers).collect();
        let scheduler = Scheduler { offers, ceiling: Work::MAX, tried: 0, lack_of_memory: None };
        Ok(scheduler.run()?.map(|answer| answer.engine() as usize))
    }

    #[test]
    fn a_trial_wins_only_within_the_lowest_price() {
        let usual = |cost| price(cost, Basis::Estimate, Ok(()));
        assert_eq!(winner([usual(90), usual(50), trial(40, Ok(()))]), Ok(Some(2)));
        assert_eq!(winner([usual(90), usual(50), trial(60, Ok(()))]), Ok(Some(1)));
        let unrivalled = price(99, Basis::Unrivalled, Ok(()));
        assert_eq!(winner([usual(50), unrivalled, trial(1, Ok(()))]), Ok(Some(1)));
        let quote = Offer::Quote(60, Box::new(|| panic!("a lower price is known")));
        assert_eq!(winner([quote, usual(50)]), Ok(Some(1)));
    }

    #[test]
    fn work_that_does_not_fit_gives_way_unless_the_rest_is_endless() {
        let usual = |cost, outcome| price(cost, Basis::Estimate, outcome);
        assert_eq!(winner([usual(10, Err(FULL)), usual(90, Ok(()))]), Ok(Some(1)));
        assert_eq!(winner([trial(10, Err(FULL)), usual(90, Ok(()))]), Ok(Some(1)));
        assert_eq!(winner([trial(10, Err(FULL)), usual(Work::MAX, Ok(()))]), Err(FULL));
    }
}
