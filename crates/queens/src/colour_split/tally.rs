//! Tallies the placements of one colour by their odd files.
//!
//! A search adds the core of a bundle to each head. Its nodes are sorted into groups by their files,
//! and [`LastTwo`] counts a group whenever it is full.

use standoff_simd::Vector;

use super::board::Node;
use super::groups::{GROUP, Groups, OCTETS, enrol, place_of, put};
use super::last_two::{LastTwo, Row};
use super::level::{Level, STEP};
use super::search::{Levels, Search};
use super::tails::Tails;
use crate::sets::{choose, members};
use crate::stop_check::Stopped;

/// About so many groups stay in the first cache.
const GROUPS_AT_A_TIME: usize = 500;

/// Gets a table, with a row for each set of odd files. The tally is the sum of all that it gets.
pub(super) type Take<'a> = &'a mut dyn FnMut(&[Row]);

/// The memory for tallies. It is of no more use once one has been stopped.
pub(super) struct Tally {
    levels: Box<Levels>,
    /// The nodes with one queen of the core, two, and three, where those are placed one by one.
    seeds: [Vec<Node>; 3],
    counter: Counter,
}

/// Counts the nodes that have a whole core.
struct Counter {
    groups: Groups,
    last_two: Box<LastTwo>,
    table: Vec<Row>,
}

impl Tally {
    /// For sets of files of which no size has more than so many.
    pub(super) fn new(sets: usize) -> Self {
        let counter = Counter {
            groups: Groups::new(sets),
            last_two: Box::default(),
            table: vec![Row::default(); sets],
        };
        Self { levels: Box::default(), seeds: Default::default(), counter }
    }

    /// Tallies the placements that have one of these heads.
    pub(super) fn add<V: Vector>(
        &mut self,
        heads: &[Node],
        tails: &Tails,
        take: Take,
    ) -> Result<(), Stopped> {
        let Self { levels, seeds, counter } = self;
        if tails.bundle.queens() < 2 {
            add_short_tails(heads, tails, &mut counter.table);
        } else {
            let sink = &mut |level: &mut Level| {
                if counter.sort::<V>(level, tails) {
                    counter.hand_over::<V>(tails, take);
                }
                Ok(())
            };
            let mut search =
                Search { levels, ranks: &tails.lanes.core, stop_check: tails.stop_check, sink };
            seed::<V>(&mut search, heads, 0, tails.quarter.files, seeds)?;
            search.finish::<V>()?;
        }
        counter.hand_over::<V>(tails, take);
        Ok(())
    }
}

/// Feeds the search with nodes whose first queens are on the same squares, on the files `used`. The
/// more those are, the fewer groups the search writes to at a time.
fn seed<V: Vector>(
    search: &mut Search,
    nodes: &[Node],
    used: u32,
    files: usize,
    seeds: &mut [Vec<Node>],
) -> Result<(), Stopped> {
    let queens = used.count_ones() as usize;
    let is_scattered = choose(files - queens, search.ranks.len() - queens) > GROUPS_AT_A_TIME;
    let Some((children, seeds)) = seeds.split_first_mut().filter(|_| is_scattered) else {
        return search.feed::<V>(nodes, queens, used);
    };
    let rank = search.ranks[queens];
    children.resize(children.len().max(nodes.len()), 0);
    for file in members(rank.open & !used) {
        let (square, mut len) = (rank.first() << file, 0);
        for &node in nodes {
            children[len] = node ^ square;
            len += usize::from(node & square == square);
        }
        seed::<V>(search, &children[..len], used | 1 << file, files, seeds)?;
    }
    search.stop_check.spend(nodes.len())
}

impl Counter {
    /// Puts the nodes in their groups, and tells whether more could make the table overflow.
    fn sort<V: Vector>(&mut self, level: &mut Level, tails: &Tails) -> bool {
        let Self { groups: Groups { groups, turns, .. }, last_two, table } = self;
        let (groups, turns, places, last_two) =
            (&mut groups[..], &mut turns[..], &*tails.file_sets.places, &mut **last_two);
        let largest = V::run(
            #[inline(always)]
            move || {
                let (len, mut largest) = (level.len, 0);
                enrol(&mut level.files[..len], places, turns);
                for ((&turn, &falling), &rising) in
                    level.files[..len].iter().zip(&level.falling).zip(&level.rising)
                {
                    let group = &mut groups[place_of(turn)];
                    if put(group, turn, falling, rising) {
                        largest = largest.max(usize::from(turn as u16) + 1);
                        if last_two.take::<V, OCTETS>(group, turn) {
                            last_two.count::<V, OCTETS>(tails, table);
                        }
                    }
                }
                largest
            },
        );
        // A node adds at most 2 to a row, and a row has a group for each two of its files.
        let queens = tails.bundle.queens();
        (largest + GROUP + 2 * STEP) * queens * (queens - 1) > usize::from(u16::MAX)
    }

    /// Counts what the groups still hold, hands the table over, and begins another.
    fn hand_over<V: Vector>(&mut self, tails: &Tails, take: Take) {
        let Self { groups, last_two, table } = self;
        let sets = |files: usize| tails.file_sets.of_size[files].sets.len();
        last_two.count::<V, OCTETS>(tails, table);
        let (lists, groups) = V::run(
            #[inline(always)]
            || groups.sort_out::<V>(sets(tails.lanes.core.len())),
        );
        last_two.count_all::<V, 1>(groups, lists[0], tails, table);
        last_two.count_all::<V, 2>(groups, lists[1], tails, table);
        last_two.count_all::<V, 3>(groups, lists[2], tails, table);
        last_two.count_all::<V, OCTETS>(groups, lists[3], tails, table);
        let table = &mut table[..sets(tails.bundle.queens())];
        take(table);
        table.fill(Row::default());
    }
}

/// For a tail of one queen, or of none.
fn add_short_tails(heads: &[Node], tails: &Tails, table: &mut [Row]) {
    for (lane, &set) in tails.bundle.sets.iter().enumerate() {
        for &head in heads {
            let rank = members(set).next().map(|rank| tails.quarter.ranks[rank]);
            members(rank.map_or(1, |rank| rank.free(head))).for_each(|row| table[row].0[lane] += 1);
        }
    }
}
