//! A sum with large weights, added up in binary as Warners does.

use std::collections::VecDeque;

use batsat::Lit;

use super::{Encoder, Sink};
use crate::model::Result;

impl<S: Sink> Encoder<'_, S> {
    /// Makes the weights of the true literals add up to at least so much.
    pub(super) fn at_least(
        &mut self,
        terms: impl Iterator<Item = (Lit, i64)>,
        mut least: i64,
    ) -> Result<()> {
        let mut columns = vec![VecDeque::new(); 64];
        for (literal, weight) in terms {
            // Losing a weight when true is gaining it when false.
            least -= weight.min(0);
            let literal = if weight < 0 { !literal } else { literal };
            standoff_simd::bits::members(weight.unsigned_abs())
                .for_each(|bit| columns[bit].push_back(literal));
        }
        let truth = self.sink.fresh();
        self.add([truth])?;
        // Whether the digits so far are at least those of `least`.
        let mut is_enough = truth;
        for place in 0..63 {
            while columns[place].len() > 1 {
                let [a, b, c] = [(); 3].map(|()| columns[place].pop_front().unwrap_or(!truth));
                let (half, both) = self.half_adder(a, b)?;
                let (sum, carry) = self.half_adder(half, c)?;
                columns[place].push_back(sum);
                columns[place + 1].push_back(self.any(vec![both, carry])?);
            }
            let digit = columns[place].pop_front().unwrap_or(!truth);
            is_enough = match least.max(0) >> place & 1 {
                1 => !self.any(vec![!digit, !is_enough])?,
                _ => self.any(vec![digit, is_enough])?,
            };
        }
        self.add([is_enough])
    }

    /// The sum and the carry.
    fn half_adder(&mut self, a: Lit, b: Lit) -> Result<(Lit, Lit)> {
        let (either, both) = (self.any(vec![a, b])?, !self.any(vec![!a, !b])?);
        Ok((!self.any(vec![!either, both])?, both))
    }
}
