//! Lists the signatures of every half board on a set of files.
//!
//! A half is two quadrants side by side, which share out its ranks. Their placements come from
//! tables, and are [paired](super::pairing). An odd board's middle file, and any files beyond what
//! the tables hold, are loose: their queens are placed first, square by square. Without any, the
//! [direct](super::direct) way is faster.
//!
//! A half numbers its ranks from the cut outwards, so that the top and the bottom look alike.

use std::sync::Arc;

use standoff_simd::{LANES, Vector};

use super::WIDEST;
use super::attacks::{Attacks, DIAGONALS, quadrant_files};
use super::direct::{MOST_PAIRS, Side};
use super::extent::Extent;
use super::list::{List, Writer};
use super::packing::{Diagonals, Move, Packer, Packing};
use super::pairing::{BATCH, Formula, Probes, Tiles};
use super::quadrant::{LARGEST_GROUP, Placements, Quadrant};
use super::symmetry::Rule;
use crate::sets::{all, members};
use crate::stop_check::{StopCheck, Stopped};

/// One half of the board. An odd board's middle rank belongs to neither.
pub(super) struct Half {
    /// The open files of each rank.
    pub(super) open: Vec<u32>,
    /// Left and right, each with its first file.
    pub(super) quadrants: [(Arc<Quadrant>, usize); 2],
}

/// Which halves to list.
#[derive(Clone, Copy)]
pub(super) struct Request<'a> {
    pub(super) files: u32,
    /// The file of the middle rank's queen, if the halves must avoid her.
    pub(super) middle: Option<usize>,
    pub(super) rule: Rule,
    pub(super) packing: &'a Packing,
    pub(super) extent: Extent,
}

/// Takes a list of halves. A list that outgrows its buffer comes in several parts.
pub(super) type Visit<'a, const WORDS: usize> = dyn FnMut(List<WORDS>) -> Result<(), Stopped> + 'a;

/// The sizes of a [`Buffer`].
#[derive(Clone, Copy)]
pub(super) struct Capacity {
    /// The side of a quadrant.
    pub(super) side: usize,
    pub(super) tiles: usize,
    /// How many plain signatures a list holds, and how many tied: at least [`LARGEST_GROUP`].
    pub(super) list: usize,
}

/// The memory in which a half is listed.
pub(super) struct Buffer {
    list: usize,
    words: Vec<u32>,
    tiles: Tiles,
    probes: Box<Probes>,
}

impl Buffer {
    pub(super) fn new(Capacity { side, tiles, list }: Capacity) -> Self {
        Self {
            list,
            words: vec![0; 2 * Writer::<2>::room(list)],
            tiles: Tiles::new(side, tiles),
            probes: Probes::new(),
        }
    }

    pub(super) fn bytes(Capacity { side, tiles, list }: Capacity) -> usize {
        2 * Writer::<2>::room(list) * size_of::<u32>()
            + Tiles::bytes(side, tiles)
            + size_of::<Probes>()
    }
}

/// One quadrant's part in a request.
struct Share<'a, const WORDS: usize> {
    first_file: usize,
    /// The files whose queens come from the table.
    files: u32,
    placements: Placements<'a>,
    packer: Packer<WORDS>,
}

/// The queens that are placed before the tables are asked.
#[derive(Clone, Copy, Default)]
struct Loose {
    diagonals: Diagonals,
    ranks: u32,
    /// The ranks of those on the same side of the board as the probes.
    probing_ranks: u32,
}

impl Half {
    /// Shows `visit` the signatures of all the halves that are asked for. Tells about what share
    /// of them it showed, if only a part was wanted.
    pub(super) fn list<V: Vector, const WORDS: usize>(
        &self,
        request: Request,
        buffer: &mut Buffer,
        stop_check: &StopCheck,
        visit: &mut Visit<WORDS>,
    ) -> Result<f64, Stopped> {
        V::run(
            #[inline(always)]
            || {
                let side = self.open.len();
                // The quadrant with more queens has larger groups, which fill the tiles better.
                let (mut probing, mut tiled) =
                    (self.part::<WORDS>(0, request), self.part::<WORDS>(1, request));
                if probing.files.count_ones() > tiled.files.count_ones() {
                    std::mem::swap(&mut probing, &mut tiled);
                }
                let loose_files = request.files ^ probing.files ^ tiled.files;
                let ranks =
                    if loose_files == 0 { request.rule.allowed(side) } else { 0..1 << side };
                let is_direct = loose_files == 0 && request.middle.is_none();
                if !is_direct {
                    buffer.tiles.lay::<V, WORDS>(tiled.placements, ranks, tiled.packer);
                }

                let mut room = &mut buffer.words[..];
                let mut lister = Lister {
                    open: &self.open,
                    request,
                    probing,
                    tiled_from: tiled.first_file,
                    tiles: &buffer.tiles,
                    probes: &mut buffer.probes,
                    writers: [
                        Writer::new(buffer.list, &mut room),
                        Writer::new(buffer.list, &mut room),
                    ],
                    visit,
                    is_over: false,
                    stop_check,
                };
                if is_direct {
                    V::run(
                        #[inline(always)]
                        || lister.pair_directly::<V>(&tiled),
                    )?;
                    return lister.flush().map(|()| 1.0);
                }
                let diagonals = request
                    .middle
                    .map(|file| Diagonals::through_middle(file, side))
                    .unwrap_or_default();
                let loose = Loose { diagonals, ..Loose::default() };
                let share = lister.place_loose::<V>(loose_files, loose, request.extent)?;
                lister.flush()?;
                Ok(share)
            },
        )
    }

    #[inline(always)]
    fn part<const WORDS: usize>(&self, index: usize, request: Request) -> Share<'_, WORDS> {
        let (ref quadrant, first_file) = self.quadrants[index];
        let mut files = request.files & all(quadrant_files(self.open.len())) << first_file;
        while files.count_ones() as usize > quadrant.queens() {
            files &= files - 1;
        }
        let packer = request.packing.packer(first_file as i32, first_file as i32, DIAGONALS);
        Share { first_file, files, placements: quadrant.on(files >> first_file), packer }
    }
}

/// The listing of one request.
struct Lister<'a, 'v, const WORDS: usize> {
    open: &'a [u32],
    request: Request<'a>,
    probing: Share<'a, WORDS>,
    /// The first file of the other quadrant.
    tiled_from: usize,
    tiles: &'a Tiles,
    probes: &'a mut Probes,
    /// Plain and tied.
    writers: [Writer<'a, WORDS>; 2],
    visit: &'a mut Visit<'v, WORDS>,
    /// Whether the part that was wanted has been shown.
    is_over: bool,
    stop_check: &'a StopCheck<'a>,
}

impl<const WORDS: usize> Lister<'_, '_, WORDS> {
    fn flush(&mut self) -> Result<(), Stopped> {
        let [plain, tied] = self.writers.each_mut().map(Writer::drain);
        let list = List { plain, tied };
        if list.len() == 0 || self.is_over {
            return Ok(());
        }
        self.is_over = matches!(self.request.extent, Extent::Part(_));
        (self.visit)(list)
    }

    /// Adds every half, where there is no loose queen.
    #[inline(always)]
    fn pair_directly<V: Vector>(&mut self, tiled: &Share<WORDS>) -> Result<(), Stopped> {
        let (side, probing) = (self.open.len(), &self.probing);
        let right = probing.first_file.max(tiled.first_file);
        let few = Side::new(probing.placements, probing.packer, right - probing.first_file);
        let many = Side::new(tiled.placements, tiled.packer, right - tiled.first_file);
        let placements = probing.placements;
        for (patterns, tied) in self.request.rule.patterns(side) {
            let complements = (1 << side) - patterns.end..(1 << side) - patterns.start;
            let groups =
                placements.groups(patterns).zip(tiled.placements.groups(complements).rev());
            for ((_, group), (_, others)) in groups {
                let mut at = group.start;
                while at < group.end {
                    let strip = few.strip::<V>(at..group.end);
                    at += LANES as u32;
                    let mut other = others.start;
                    while other < others.end {
                        if self.writers[usize::from(tied)].free() < MOST_PAIRS {
                            self.flush()?;
                        }
                        let others = many.strip::<V>(other..others.end);
                        other += LANES as u32;
                        self.writers[usize::from(tied)].write(
                            #[inline(always)]
                            |writer| strip.try_against(others, writer),
                        );
                    }
                }
            }
        }
        Ok(())
    }

    /// Adds a loose queen on each of `files` in every way, and completes each way from the tables.
    /// Tells what share it did, taking the squares of each queen to lead to as many halves.
    fn place_loose<V: Vector>(
        &mut self,
        files: u32,
        loose: Loose,
        extent: Extent,
    ) -> Result<f64, Stopped> {
        let Some(file) = members(files).next() else {
            V::run(
                #[inline(always)]
                || self.complete::<V>(loose),
            )?;
            return Ok(1.0);
        };
        let side = self.open.len();
        self.stop_check.spend(side)?;
        let barred = if file == side { self.request.rule.barred_ranks } else { 0 };
        let among_probes = (file < side) == (self.probing.first_file == 0);
        let (mut ranks, mut len) = ([0; WIDEST / 2], 0);
        for rank in members(all(side) & !loose.ranks & !barred) {
            let is_attacked = Diagonals::through(rank, file, side).meets(loose.diagonals);
            ranks[len] = rank;
            len += usize::from(self.open[rank] >> file & 1 == 1 && !is_attacked);
        }
        let ((first, extent), mut done) = (extent.pick(len), 0.0);
        for &rank in ranks[first..len].iter().chain(&ranks[..first]) {
            let loose = Loose {
                diagonals: loose.diagonals | Diagonals::through(rank, file, side),
                ranks: loose.ranks | 1 << rank,
                probing_ranks: loose.probing_ranks | u32::from(among_probes) << rank,
            };
            done += self.place_loose::<V>(files ^ 1 << file, loose, extent)?;
            if self.is_over {
                return Ok(done / len as f64);
            }
        }
        Ok(1.0)
    }

    /// Adds every half that has these loose queens.
    #[inline(always)]
    fn complete<V: Vector>(&mut self, loose: Loose) -> Result<(), Stopped> {
        let side = self.open.len();
        let Share { first_file, placements, packer, .. } = self.probing;
        let formula = Formula::<V, WORDS> {
            packer,
            across: Move::new(DIAGONALS, first_file as i32 - self.tiled_from as i32, DIAGONALS),
            loose_here: Attacks::probe(loose.diagonals.seen_from(first_file), loose.ranks),
            loose_there: Attacks::probe(loose.diagonals.seen_from(self.tiled_from), loose.ranks),
            loose_signature: self.request.packing.signature(loose.diagonals),
            ranks: all(side) ^ loose.ranks,
        };
        for (patterns, tied) in self.request.rule.patterns(side) {
            // A pattern is the sum of the loose ranks and those from the table.
            let from_table = |pattern: u32| pattern.saturating_sub(loose.probing_ranks);
            let range = placements.between(from_table(patterns.start)..from_table(patterns.end));
            for start in range.clone().step_by(BATCH) {
                let probes =
                    self.probes.make(placements, start..range.end.min(start + BATCH), formula);
                self.stop_check.spend(BATCH / 8 + 4 * probes)?;
                self.try_probes::<V>(probes, tied)?;
            }
        }
        Ok(())
    }

    fn try_probes<V: Vector>(&mut self, probes: usize, tied: bool) -> Result<(), Stopped> {
        let mut tried = 0;
        while tried < probes {
            let writer = &mut self.writers[usize::from(tied)];
            let safe = tried..probes.min(tried + writer.free() / LARGEST_GROUP);
            if safe.is_empty() {
                self.flush()?;
                continue;
            }
            tried = safe.end;
            let (probes, tiles) = (&*self.probes, self.tiles);
            V::run(
                #[inline(always)]
                || {
                    writer.write(
                        #[inline(always)]
                        |writer| probes.try_against::<V, WORDS>(safe, tiles, writer),
                    )
                },
            );
        }
        Ok(())
    }
}
