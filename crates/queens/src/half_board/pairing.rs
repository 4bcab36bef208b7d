//! Pairs the placements of a half's two quadrants.
//!
//! Those of one quadrant are laid out in tiles, a vector each, by their ranks. Those of the other
//! become probes, and each probe is tried against the tiles on the ranks that it leaves free.

use std::ops::Range;

use standoff_simd::{Aligned, LANES, Vector, first_lanes};

use super::attacks::Attacks;
use super::list::Writer;
use super::packing::{Move, Packer, word};
use super::quadrant::Placements;

/// How many probes are made at a time.
/// Half and double timed the same, on 18 queens.
pub(super) const BATCH: usize = 256;

/// A vector of placements. Past the end of their group come those of later ones, or padding; these
/// use a rank that is not free, or the guard, and so fit no probe.
#[derive(Clone, Copy, Default)]
struct Tile {
    right: Aligned,
    left: Aligned,
    signatures: [Aligned; 2],
}

/// The placements of one quadrant on one set of files.
pub(super) struct Tiles {
    tiles: Vec<Tile>,
    by_ranks: Vec<Range<u32>>,
}

impl Tiles {
    pub(super) fn new(side: usize, vectors: usize) -> Self {
        Self { tiles: vec![Tile::default(); vectors], by_ranks: vec![0..0; 1 << side] }
    }

    pub(super) fn bytes(side: usize, vectors: usize) -> usize {
        vectors * size_of::<Tile>() + (size_of::<Range<u32>>() << side)
    }

    /// Lays out the placements whose sets of ranks lie in `ranks`.
    #[inline(always)]
    pub(super) fn lay<V: Vector, const WORDS: usize>(
        &mut self,
        placements: Placements,
        ranks: Range<u32>,
        packer: Packer<WORDS>,
    ) {
        let (tiles, by_ranks) = (&mut self.tiles[..], &mut self.by_ranks[..]);
        let mut len = 0;
        for (ranks, group) in placements.groups(ranks) {
            let (first, mut at) = (len, group.start);
            // An empty group gets a tile too, which spares the hot loop a test.
            loop {
                let (lines, tile) = (placements.load::<V>(at as usize), &mut tiles[len as usize]);
                (tile.right.0, tile.left.0) = (lines.right.words(), lines.left.words());
                for (stored, words) in
                    tile.signatures.iter_mut().zip(packer.signatures(lines.right, lines.left))
                {
                    stored.0 = words.words();
                }
                len += 1;
                at += LANES as u32;
                if at >= group.end {
                    break;
                }
            }
            by_ranks[ranks as usize] = first..len;
        }
    }
}

/// How placements of one quadrant become probes of the other, beside some loose queens.
#[derive(Clone, Copy)]
pub(super) struct Formula<V, const WORDS: usize> {
    pub(super) packer: Packer<WORDS>,
    /// From the diagonals of the probes' quadrant to those of the tiles'.
    pub(super) across: Move,
    /// The lines of the loose queens, in the probes' quadrant and in the tiles'.
    pub(super) loose_here: Attacks<V>,
    pub(super) loose_there: Attacks<V>,
    pub(super) loose_signature: u64,
    /// The ranks that the loose queens leave to the quadrants.
    pub(super) ranks: u32,
}

type Column = [u32; BATCH + LANES];

/// A batch of probes.
pub(super) struct Probes {
    right: Column,
    left: Column,
    free_ranks: Column,
    signatures: [Column; 2],
}

impl Probes {
    pub(super) fn new() -> Box<Self> {
        Box::new(Self { right: [0; _], left: [0; _], free_ranks: [0; _], signatures: [[0; _]; 2] })
    }

    /// Makes probes of at most [`BATCH`] placements, and tells how many are clear of the loose queens.
    #[inline(always)]
    pub(super) fn make<V: Vector, const WORDS: usize>(
        &mut self,
        placements: Placements,
        range: Range<usize>,
        formula: Formula<V, WORDS>,
    ) -> usize {
        let mut len = 0;
        for at in range.clone().step_by(LANES) {
            let lines = placements.load::<V>(at);
            let safe = lines.clear_of(formula.loose_here) & first_lanes(range.end - at);
            let (probes, to) = (lines.moved(formula.across).and(formula.loose_there), len % BATCH);
            probes.right.compress(safe, &mut self.right[to..]);
            probes.left.compress(safe, &mut self.left[to..]);
            (V::splat(formula.ranks) ^ lines.ranks()).compress(safe, &mut self.free_ranks[to..]);
            for (index, words) in
                formula.packer.signatures(lines.right, lines.left).into_iter().enumerate()
            {
                (words | V::splat(word(formula.loose_signature, index)))
                    .compress(safe, &mut self.signatures[index][to..]);
            }
            len += safe.count_ones() as usize;
        }
        len
    }

    /// Writes the signature of each pair of one of these probes and a tiled placement that fits it.
    #[inline(always)]
    pub(super) fn try_against<V: Vector, const WORDS: usize>(
        &self,
        range: Range<usize>,
        tiles: &Tiles,
        writer: &mut Writer<WORDS>,
    ) {
        let (by_ranks, tiles) = (&tiles.by_ranks[..], &tiles.tiles[..]);
        for probe in range.start..range.end.min(BATCH) {
            let lines =
                Attacks { right: V::splat(self.right[probe]), left: V::splat(self.left[probe]) };
            let mut signature = [V::splat(0); WORDS];
            for (words, column) in signature.iter_mut().zip(&self.signatures) {
                *words = V::splat(column[probe]);
            }
            let Range { start: mut at, end } = by_ranks[self.free_ranks[probe] as usize];
            loop {
                let tile = &tiles[at as usize];
                let safe = lines.clear_of(Attacks {
                    right: V::load(&tile.right.0),
                    left: V::load(&tile.left.0),
                });
                let mut joined = signature;
                for (words, tiled) in joined.iter_mut().zip(&tile.signatures) {
                    *words = *words | V::load(&tiled.0);
                }
                writer.push(joined, safe);
                at += 1;
                if at == end {
                    break;
                }
            }
        }
    }
}
