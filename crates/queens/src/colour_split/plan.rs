//! The jobs of a board. They are never listed: 30 queens have 1.8 billion.
//!
//! Saved counts know a job by its number. So what this file, `bundles` and `symmetry` make of a board
//! is frozen, while how a job gets its value may be tuned freely.

use super::board::{Colour, EVEN_FILES, Quarter};
use super::bundles::{Bundle, bundles};
use super::spread::{least_spread, most_spread};
use super::symmetry::Symmetry;
use crate::sets::{all, choose, mirror, subsets};

/// A job takes so many bundles of each colour that the longest tables would have this many rows for them
/// all. For 30 queens that is one bundle, and the job takes about a quarter of a second.
const ROWS_IN_A_JOB: usize = 1 << 13;

/// The terms in which the dark queens have one number.
pub(super) struct Section {
    /// The sets of even files that the dark queens may use.
    pub(super) even_files: Vec<u32>,
    /// For each colour, the ranks that its tail may use. The other colour's head has the rest.
    pub(super) bundles: [Vec<Bundle>; 2],
    /// For each colour, the queens of its tail.
    pub(super) tails: [usize; 2],
    /// For each colour, into how many runs its bundles are cut. A job has one run of each.
    runs: [usize; 2],
    /// The number of its first job.
    first: u64,
}

/// All the terms that have one set of even files, and ranks from a few bundles.
pub(super) struct Job<'a> {
    pub(super) section: &'a Section,
    pub(super) even_files: u32,
    pub(super) bundles: [&'a [Bundle]; 2],
}

pub(super) struct Plan {
    pub(super) colours: [Colour; 2],
    pub(super) symmetry: Symmetry,
    pub(super) keys: Vec<u32>,
    pub(super) sections: Vec<Section>,
    pub(super) jobs: u64,
}

impl Plan {
    pub(super) fn new(open: &[u32]) -> Self {
        let (n, colours, symmetry) = (open.len(), Colour::both(open), Symmetry::of(open));
        let (evens, odds) = (n.div_ceil(2), n / 2);
        let [dark, light] = &colours;
        let mut sections = Vec::new();
        for tail in 0..=odds {
            let (tails, queens) = ([tail, odds - tail], [2 * tail + n % 2, 2 * (odds - tail)]);
            if queens.iter().any(|&queens| 2 * most_spread(queens, n) < least_spread(queens)) {
                continue;
            }
            let of = |own: &Quarter, other: &Quarter, size, up_to_mirror| {
                bundles(
                    own,
                    &shares(own.ranks.len(), own.open_ranks(), other.open_ranks(), size),
                    up_to_mirror,
                )
            };
            sections.push(Section {
                even_files: shares(
                    evens,
                    dark.head.open_files(),
                    light.head.open_files(),
                    tail + n % 2,
                ),
                bundles: [
                    of(&dark.tail, &light.head, tails[0], false),
                    of(&light.tail, &dark.head, tails[1], symmetry.mirrors_even_ranks()),
                ],
                tails,
                runs: [0; 2],
                first: 0,
            });
        }
        let (keys, mut jobs) = (keys(n, &sections), 0);
        for section in &mut sections {
            let is_outranked =
                |&files: &u32| symmetry.rival(EVEN_FILES, files, &keys) > keys[files as usize];
            section.even_files.retain(|files| !is_outranked(files));
            let run = (ROWS_IN_A_JOB / choose(odds, odds / 2)).max(1);
            section.runs = section.bundles.each_ref().map(|bundles| bundles.len().div_ceil(run));
            section.first = jobs;
            jobs += section.jobs();
        }
        sections.retain(|section| section.jobs() > 0);
        Self { colours, symmetry, keys, sections, jobs }
    }

    pub(super) fn job(&self, number: u64) -> Job<'_> {
        let section = &self.sections[self.sections.partition_point(|it| it.first <= number) - 1];
        let mut rest = number - section.first;
        let bundles = [0, 1].map(|colour| {
            let (bundles, runs) = (&section.bundles[colour], section.runs[colour]);
            let run = (rest % runs as u64) as usize;
            rest /= runs as u64;
            &bundles[run * bundles.len() / runs..(run + 1) * bundles.len() / runs]
        });
        Job { section, even_files: section.even_files[rest as usize], bundles }
    }
}

impl Section {
    fn jobs(&self) -> u64 {
        self.even_files.len() as u64 * self.runs[0] as u64 * self.runs[1] as u64
    }
}

/// The sets of one size that a quarter may take of some lines, where another takes the rest. `own` and
/// `other` are the lines on which they have an open square.
fn shares(lines: usize, own: u32, other: u32, size: usize) -> Vec<u32> {
    let forced = all(lines) & !other;
    let free = size.checked_sub(forced.count_ones() as usize).filter(|_| forced & !own == 0);
    free.into_iter().flat_map(|size| subsets(own & other, size)).map(|set| set | forced).collect()
}

/// Orders the sets by their size, and then as the bundles have them. Symmetry then rules out whole
/// bundles, and few lanes of a vector are idle.
fn keys(n: usize, sections: &[Section]) -> Vec<u32> {
    let evens = n.div_ceil(2);
    let key = |set: u32, place: u32| set.count_ones() << 20 | place;
    let mut keys = Vec::from_iter((0..=all(evens)).map(|set| key(set, set + 1)));
    for section in sections {
        let sets = section.bundles[n % 2].iter().flat_map(|bundle| &bundle.sets);
        for (place, &set) in (1 << 17..).zip(sets) {
            // The set of even files that a symmetry makes of it.
            let set = if n % 2 == 1 { set ^ all(evens) } else { mirror(set, evens) };
            keys[set as usize] = key(set, place);
        }
    }
    keys
}
