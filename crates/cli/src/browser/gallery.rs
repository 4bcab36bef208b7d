//! Leafing through the solutions: which one is shown, which is wanted, and how many there are.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

use standoff_core::{Count, Placement};
use standoff_request::Classes;
use standoff_request::questions::count;
use standoff_request::questions::solve::{Solution, Solve};
use standoff_text::failure::Result;
use standoff_text::source::{Text, VALUE};
use standoff_text::wording::counted;

use super::task::{Setting, Task};

/// How many solutions are fetched at a time, since reaching the first of them is the costly part.
const PAGE: u32 = 32;
/// How many solutions are kept.
const KEPT: usize = 256;

/// The solutions, numbered from 0 here and from 1 on the screen.
pub struct Gallery {
    setting: Setting,
    classes: Classes,
    total: Total,
    /// A solution that turned up out of order has no number.
    shown: Option<(Option<Count>, Placement)>,
    wanted: Option<Wish>,
    known: BTreeMap<Count, Placement>,
    fetch: Option<Fetch>,
    notice: Option<String>,
}

enum Total {
    Counting(Task<Count>),
    Known(Count),
    Failed(String),
}

enum Wish {
    Number(Count),
    Random,
    Last,
}

struct Fetch {
    task: Task<Finding>,
    /// The numbers that it has still to send.
    coming: Range<Count>,
}

enum Finding {
    /// Any solution, to look at while the first in order is sought.
    Preview(Placement),
    Listed(Count, Placement),
    Drawn(Count, Placement),
    /// There are exactly this many.
    Total(Count),
    /// The fetch is over.
    End,
}

fn after(at: &Count) -> Count {
    at + &1u32.into()
}

fn index(solution: &Solution) -> Result<Count> {
    Ok(solution.index.unwrap_or_default().parse::<Count>()?.saturating_sub(1u32))
}

impl Gallery {
    /// Starts to count, and to look for the first solution.
    pub fn new(setting: &Setting, distinct: bool) -> Self {
        let classes = Classes { distinct, up_to: Vec::new() };
        let question = count::Count { classes: classes.clone(), ..Default::default() };
        let count =
            Task::spawn(setting, |worker| worker.ask(question, |answer| Ok(answer.count.0)));
        let mut gallery = Self {
            setting: setting.clone(),
            classes,
            total: Total::Counting(count),
            shown: None,
            wanted: None,
            known: BTreeMap::new(),
            fetch: None,
            notice: None,
        };
        gallery.first();
        gallery
    }

    /// Switches between all solutions and the distinct ones, from the first.
    pub fn toggle_distinct(&mut self) {
        *self = Self::new(&self.setting, !self.classes.distinct);
    }

    pub fn first(&mut self) {
        self.go_to(Count::default());
    }

    pub fn last(&mut self) {
        self.notice = None;
        match &self.total {
            Total::Known(total) if total.is_zero() => {}
            Total::Known(total) => self.go_to(total.saturating_sub(1u32)),
            Total::Counting(_) => self.wanted = Some(Wish::Last),
            Total::Failed(_) => self.notice = Some("The last is unknown without a count.".into()),
        }
    }

    pub fn next(&mut self) {
        self.go_to(self.position().map_or_else(Count::default, |at| after(&at)));
    }

    pub fn previous(&mut self) {
        match self.position().filter(|at| !at.is_zero()) {
            Some(at) => self.go_to(at.saturating_sub(1u32)),
            None => self.notice = Some("There is none before the first.".into()),
        }
    }

    /// Goes to a number as the user counts, from 1.
    pub fn jump(&mut self, number: Count) {
        match number.is_zero() {
            true => self.notice = Some("The first solution is 1.".into()),
            false => self.go_to(number.saturating_sub(1u32)),
        }
    }

    pub fn random(&mut self) {
        let question = Solve { random: true, classes: self.classes.clone(), ..Solve::default() };
        let task = Task::spawn(&self.setting, |worker| {
            worker.ask(question, |drawn| {
                Ok(Finding::Drawn(index(&drawn)?, drawn.placement.0.clone()))
            })?;
            worker.send(Finding::End)
        });
        self.fetch = Some(Fetch { task, coming: Range::default() });
        (self.wanted, self.notice) = (Some(Wish::Random), None);
    }

    /// Gives up on the solution that is being sought.
    pub fn cancel(&mut self) {
        (self.wanted, self.fetch, self.notice) = (None, None, None);
    }

    /// Where the next key counts from, so that quick keys add up.
    fn position(&self) -> Option<Count> {
        match &self.wanted {
            Some(Wish::Number(at)) => Some(at.clone()),
            _ => self.shown.as_ref()?.0.clone(),
        }
    }

    fn go_to(&mut self, at: Count) {
        let is_backwards = self.position().is_some_and(|from| from == after(&at));
        (self.wanted, self.notice) = (Some(Wish::Number(at.clone())), None);
        self.grant();
        if self.wanted.is_none() || self.fetch.as_ref().is_some_and(|f| f.coming.contains(&at)) {
            return;
        }
        let start = if is_backwards { at.saturating_sub(PAGE - 1) } else { at };
        let coming = start.clone()..start.clone() + PAGE.into();
        let is_blank = self.shown.is_none();
        let (nth, classes) = (Text::new(VALUE, after(&start).to_string()), self.classes.clone());
        let task = Task::spawn(&self.setting, move |worker| {
            if is_blank {
                // What stops this also stops the listing, and is told there.
                let any = Solve { classes: classes.clone(), ..Solve::default() };
                _ = worker.ask(any, |found| Ok(Finding::Preview(found.placement.0.clone())));
            }
            let (mut at, limit) = (start.clone(), Some(PAGE.into()));
            worker.ask(Solve { nth: Some(nth), limit, classes, ..Solve::default() }, |listed| {
                at = after(&at);
                Ok(Finding::Listed(index(&listed)?, listed.placement.0.clone()))
            })?;
            if at < start.clone() + PAGE.into() && (at > start || at.is_zero()) {
                worker.send(Finding::Total(at))?;
            }
            worker.send(Finding::End)
        });
        if self.known.len() > KEPT {
            self.known.clear();
        }
        self.fetch = Some(Fetch { task, coming });
    }

    /// Shows the wanted solution, or refuses it, if enough is known.
    fn grant(&mut self) {
        let Some(Wish::Number(at)) = &self.wanted else { return };
        if let Some(placement) = self.known.get(at) {
            self.shown = Some((Some(at.clone()), placement.clone()));
            self.wanted = None;
        } else if matches!(&self.total, Total::Known(total) if at >= total) {
            self.refuse();
        }
    }

    fn refuse(&mut self) {
        if let Some(Wish::Number(at)) = self.wanted.take() {
            self.notice = Some(format!("There is no {} {}.", self.classes.noun(), after(&at)));
        }
    }

    /// Takes in what the background has found.
    pub fn tick(&mut self) {
        if let Total::Counting(task) = &self.total
            && let Some(outcome) = task.poll(Duration::ZERO)
        {
            self.total = outcome.map_or_else(Total::Failed, Total::Known);
        }
        while let Some(fetch) = &mut self.fetch
            && let Some(finding) = fetch.task.poll(Duration::ZERO)
        {
            match finding {
                Ok(Finding::Preview(placement)) => _ = self.shown.get_or_insert((None, placement)),
                Ok(Finding::Listed(at, placement)) => {
                    fetch.coming.start = after(&at);
                    self.known.insert(at, placement);
                }
                Ok(Finding::Drawn(at, placement)) => {
                    if matches!(self.wanted, Some(Wish::Random)) {
                        self.wanted = Some(Wish::Number(at.clone()));
                    }
                    self.known.insert(at, placement);
                }
                Ok(Finding::Total(total)) => self.total = Total::Known(total),
                Ok(Finding::End) | Err(_) if matches!(self.wanted, None | Some(Wish::Last)) => {
                    self.fetch = None;
                }
                Ok(Finding::End) => {
                    self.fetch = None;
                    self.refuse();
                }
                Err(error) => (self.fetch, self.wanted, self.notice) = (None, None, Some(error)),
            }
            self.grant();
        }
        self.grant();
        if matches!(
            (&self.wanted, &self.total),
            (Some(Wish::Last), Total::Known(_) | Total::Failed(_))
        ) {
            self.wanted = None;
            self.last();
        }
    }

    /// Whether the screen may change without a key.
    pub fn is_busy(&self) -> bool {
        self.fetch.is_some() || matches!(self.total, Total::Counting(_))
    }

    pub fn placement(&self) -> Option<&Placement> {
        self.shown.as_ref().map(|(_, placement)| placement)
    }

    /// `solution 17 of 92`.
    pub fn headline(&self) -> String {
        let noun = self.classes.noun();
        let which = match (&self.shown, &self.total) {
            (_, Total::Known(total)) if total.is_zero() => return "no solution, proved".into(),
            (None, Total::Known(total)) => return counted(total, noun),
            (None, _) => return "no solution found yet".into(),
            (Some((None, _)), _) => format!("one {noun}"),
            (Some((Some(at), _)), _) => format!("{noun} {}", after(at)),
        };
        match &self.total {
            Total::Known(total) => format!("{which} of {total}"),
            Total::Counting(task) => format!("{which} of … (counting{})", task.progress()),
            Total::Failed(_) => format!("{which} of an unknown number"),
        }
    }

    /// What is being sought, or what went wrong.
    pub fn status(&self) -> Option<String> {
        let sought = match (&self.wanted, &self.total) {
            (_, Total::Known(total)) if total.is_zero() => return None,
            _ if self.notice.is_some() => return self.notice.clone(),
            (Some(Wish::Number(at)), _) => {
                format!("{} {}", self.classes.noun(), after(at))
            }
            (Some(Wish::Random), _) => format!("a random {}", self.classes.noun()),
            (Some(Wish::Last), _) => format!("the last {}", self.classes.noun()),
            (None, Total::Failed(error)) => return Some(format!("Not counted: {error}")),
            (None, _) => return None,
        };
        Some(format!("Looking for {sought}… Esc gives up."))
    }
}
