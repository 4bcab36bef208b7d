//! Routine steps, folded together so that the ones which matter stand out.

use std::fmt;

use itertools::Itertools;

use super::deduction::{Deduction, Technique};
use super::grade::Grade;
use super::names::listed;

/// Where every step is easy, the endgame is only this many placements, or nothing would be explained.
const EASY_ENDGAME: usize = 3;

/// One deduction, a placement with the squares that it rules out, or the easy steps that finish a puzzle. It displays
/// as a sentence or a few.
#[derive(Clone, Copy, Debug)]
pub struct Passage<'a> {
    steps: &'a [Deduction],
    is_endgame: bool,
}

impl<'a> Passage<'a> {
    /// Folds the steps of an explanation, or its first steps. They have an endgame only if the puzzle `is_solved` by them.
    pub fn fold(steps: &'a [Deduction], is_solved: bool) -> Vec<Self> {
        let go_together = |first: &Deduction, next: &Deduction| {
            !first.placed.is_empty() && next.technique == Technique::Attack
        };
        let mut all = steps
            .chunk_by(go_together)
            .map(|steps| Self { steps, is_endgame: false })
            .collect_vec();
        let is_routine =
            |passage: &&Self| passage.grade() == Grade::Easy && !passage.steps[0].placed.is_empty();
        let routine = all.iter().rev().take_while(is_routine).count();
        let is_easy = all.iter().all(|passage| passage.grade() == Grade::Easy);
        let endgame = if is_easy { routine.min(EASY_ENDGAME) } else { routine };
        if is_solved && endgame > 1 {
            let folded: usize =
                all.drain(all.len() - endgame..).map(|passage| passage.steps.len()).sum();
            all.push(Self { steps: &steps[steps.len() - folded..], is_endgame: true });
        }
        all
    }

    /// Its steps, of which there is at least one.
    pub fn steps(&self) -> &'a [Deduction] {
        self.steps
    }

    /// Whether it finishes the puzzle with several easy placements.
    pub fn is_endgame(&self) -> bool {
        self.is_endgame
    }

    /// The grade of its first step. The others are easy.
    pub fn grade(&self) -> Grade {
        self.steps[0].grade
    }
}

impl fmt::Display for Passage<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let squares =
            |step: &Deduction| step.placed().map(|(_, square)| square).sorted().collect_vec();
        let placement =
            |step: &Deduction| format!("{} ({})", listed(squares(step), "and"), step.gist);
        f.pad(&match self.steps {
            steps if self.is_endgame => format!(
                "The rest is forced, as each time there are only just enough squares left: {}.",
                steps.iter().filter(|step| !step.placed.is_empty()).map(placement).join(", then ")
            ),
            [first, crosses] if crosses.focus == squares(first) && !crosses.gist.is_empty() => {
                format!("{first} {}", crosses.gist)
            }
            steps => steps.iter().join(" "),
        })
    }
}
