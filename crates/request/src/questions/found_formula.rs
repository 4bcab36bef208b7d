//! A recurrence as an answer, in JSON and in words.

use serde::Serialize;
use standoff_core::{OrderBound, Recurrence};

use standoff_text::wording::counted;
use ts_rs::TS;

/// A recurrence and what follows from it, in the shape of its JSON.
#[derive(Serialize, TS)]
#[ts(optional_fields = nullable)]
pub struct FoundFormula {
    recurrence: Vec<String>,
    from: u64,
    pub(super) proved: bool,
    spare: usize,
    /// Why it is proved.
    #[serde(skip_serializing_if = "Option::is_none")]
    proof: Option<String>,
    /// The n of the first count and of the last.
    terms: [u64; 2],
    generating_function: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    polynomials: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    polynomials_from: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) verified_by: Option<String>,
    #[serde(skip)]
    right_side: String,
}

impl FoundFormula {
    pub(super) fn new(found: &Recurrence, bound: Option<&OrderBound>, terms: [u64; 2]) -> Self {
        let proof = bound.filter(|bound| found.is_proved_by(bound));
        let (polynomials_from, polynomials) = found.polynomials().unzip();
        Self {
            recurrence: found.coefficients(),
            from: found.holds_from(),
            proved: proof.is_some(),
            spare: found.spare(),
            proof: proof.map(|bound| bound.reason().into()),
            terms,
            generating_function: found.generating_function(),
            polynomials,
            polynomials_from,
            verified_by: None,
            right_side: found.to_text(),
        }
    }

    /// Each formula on a line of its own, under a line that says what it is. Unless it is to be `full`, many
    /// polynomials are left out, so that the recurrence stays in sight.
    pub fn to_text(&self, full: bool) -> String {
        const MOST_POLYNOMIALS: usize = 4;
        let [first, last] = self.terms;
        let mut lines = vec![
            format!("Recurrence of order {}, for n >= {}:", self.recurrence.len(), self.from),
            format!("  a(n) = {}", self.right_side),
            format!("Generating function, from n = {first}:"),
            format!("  {}", self.generating_function),
        ];
        let from = self.polynomials_from.unwrap_or_default();
        let polynomials = self.polynomials.as_deref().unwrap_or_default();
        let shown =
            if full || polynomials.len() <= MOST_POLYNOMIALS { polynomials.len() } else { 1 };
        for (remainder, polynomial) in polynomials.iter().enumerate().take(shown) {
            let which = match polynomials.len() {
                1 => String::new(),
                period => format!(" with n % {period} == {remainder}"),
            };
            lines.push(format!("Polynomial, for n >= {from}{which}:\n  {polynomial}"));
        }
        let more = polynomials.len() - shown;
        lines.extend((more > 0).then(|| {
            format!("The other {more} remainders have polynomials too, which --full and JSON list.")
        }));
        lines.push(match &self.proof {
            Some(proof) => format!("Proved by the counts for n = {first} to {last}: {proof}."),
            None => format!(
                "Fitted to the counts for n = {first} to {last}, with {} to spare. That is no proof.",
                counted(self.spare, "term")
            ),
        });
        lines.join("\n")
    }
}
