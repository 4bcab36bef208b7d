//! The group of maps under which solutions count as one.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use itertools::Itertools;
use num_integer::Integer;

use super::maps::{Map, role};
use super::{Choice, Compiled, PlacedPiece, Selection, attacks};
use crate::model::error::read_keywords;
use crate::model::keyword::keywords;
use crate::model::{Error, Placement, Result, Transform};
use crate::runtime::{Fingerprint, Lease, Run};

/// The most maps that are tried: those of a torus of 1024 a side.
const MOST_MAPS: u64 = 1 << 23;

keywords! {
    /// What makes two solutions the same, beyond rotations and reflections.
    pub enum UpTo {
        /// Moving all pieces round a cylinder or torus.
        Shifts,
        /// Swapping kinds, such as White's queens with Black's.
        Kinds,
    }
}

read_keywords!(UpTo);

/// Maps that take a puzzle onto itself. Those that move nothing stay, since Burnside's lemma holds for
/// any group that acts.
pub(crate) struct SymmetryGroup {
    pub(crate) compiled: Arc<Compiled>,
    /// Whether classes are asked for, though there may be no map.
    pub(crate) is_asked: bool,
    /// All but the identity.
    maps: Vec<Map>,
    /// Some maps that make all. Empty for the rotations and reflections of a rectangle, which are few.
    generators: Vec<Map>,
    _lease: Lease,
}

impl SymmetryGroup {
    /// The rotations and reflections, with what `up_to` adds. Without that, the identity alone.
    pub(crate) fn of(compiled: &Arc<Compiled>, up_to: Option<&[UpTo]>, run: &Run) -> Result<Self> {
        let (maps, generators, _lease) = (Vec::new(), Vec::new(), run.memory().lease(0)?);
        let is_asked = up_to.is_some();
        let mut group = Self { compiled: Arc::clone(compiled), is_asked, maps, generators, _lease };
        match up_to {
            None => {}
            Some([]) if compiled.puzzle.board().is_rectangle() => {
                group.maps.clone_from(&compiled.maps)
            }
            Some(up_to) => group.generate(up_to, run)?,
        }
        Ok(group)
    }

    /// Tries each map that those so far do not make.
    fn generate(&mut self, up_to: &[UpTo], run: &Run) -> Result<()> {
        let compiled = Arc::clone(&self.compiled);
        let (puzzle, board) = (&compiled.puzzle, compiled.puzzle.board());
        let attacks = attacks::tabulate(puzzle, run)?;
        let alike = (0..attacks.len()).into_group_map_by(|&kind| {
            let own = (!up_to.contains(&UpTo::Kinds)).then_some(kind);
            (own, role(puzzle, &puzzle.kinds()[kind]), attacks[kind].pairs())
        });
        let alike = alike.into_values().sorted().collect_vec();
        let transforms = || board.transforms(up_to.contains(&UpTo::Shifts));
        let factors = alike.iter().flat_map(|kinds| 1..=kinds.len() as u64);
        let size =
            factors.fold(board.most_transforms(up_to.contains(&UpTo::Shifts)), u64::saturating_mul);
        if size > MOST_MAPS {
            return Err(Error::TooManyMaps { limit: MOST_MAPS });
        }
        let identity = Map::of_board(Transform::default(), puzzle);
        let (mut known, mut all) = (HashSet::from([identity.clone()]), vec![identity]);
        for kinds in swaps(&alike) {
            for transform in transforms() {
                let map = Map { transform, kinds: Arc::clone(&kinds) };
                run.check()?;
                if known.contains(&map)
                    || !map.keeps(puzzle, &attacks, run)?
                    || !compiled.keeps_assumptions(&map)
                {
                    continue;
                }
                self.generators.push(map);
                let mut next = 0;
                while let Some(map) = all.get(next).cloned() {
                    let products = self.generators.iter().map(|by| map.then(by, board));
                    for new in products.filter(|new| known.insert(new.clone())) {
                        // With its copies here and in `families`.
                        self._lease.grow(300 + 8 * new.kinds.len())?;
                        all.push(new);
                    }
                    run.check()?;
                    next += 1;
                }
            }
        }
        self.maps = all.split_off(1);
        Ok(())
    }

    pub(crate) fn order(&self) -> u32 {
        self.maps.len() as u32 + 1
    }

    /// The terms of Burnside's lemma: how many maps fix every solution, and of the others, one for each
    /// family that fix equally many, with the family's size.
    pub(crate) fn terms(&self, run: &Run) -> Result<(usize, Vec<(&Map, usize)>)> {
        // Saved counts have a term for each rotation and reflection.
        if self.generators.is_empty() && !self.compiled.problem.has_scattered_choices() {
            return Ok((1, self.maps.iter().map(|map| (map, 1)).collect()));
        }
        let (idle, moving): (Vec<_>, Vec<_>) = self
            .families(run)?
            .into_iter()
            .partition(|(map, _)| self.compiled.symmetry(map).moves_nothing());
        Ok((1 + idle.iter().map(|(_, size)| size).sum::<usize>(), moving))
    }

    /// Conjugate maps fix equally many solutions, and two that are powers of each other fix the same.
    fn families(&self, run: &Run) -> Result<Vec<(&Map, usize)>> {
        let board = self.compiled.puzzle.board();
        let places: HashMap<&Map, usize> = self.maps.iter().zip(0..).collect();
        let powers = |map: &Map| {
            let next = |power: &Map| Some(power.then(map, board)).filter(|next| next != map);
            std::iter::successors(Some(map.clone()), next).collect_vec()
        };
        // The powers end with the inverse and the identity.
        let with_inverse =
            |map| (map, powers(map).into_iter().nth_back(1).expect("it is no identity"));
        let generators = self.generators.iter().map(with_inverse).collect_vec();
        let (mut is_seen, mut families) = (vec![false; self.maps.len()], Vec::new());
        for (place, first) in self.maps.iter().enumerate() {
            if is_seen[place] {
                continue;
            }
            let powers = powers(first);
            let order = powers.len();
            let is_coprime = |power: usize| power.gcd(&order) == 1;
            let mut waiting =
                (1..).zip(powers).filter(|&(k, _)| is_coprime(k)).map(|(_, map)| map).collect_vec();
            let mut size = 0;
            while let Some(map) = waiting.pop() {
                run.check()?;
                if !std::mem::replace(&mut is_seen[places[&map]], true) {
                    size += 1;
                    waiting.extend(
                        generators.iter().map(|(by, back)| back.then(&map, board).then(by, board)),
                    );
                }
            }
            families.push((first, size));
        }
        Ok(families)
    }

    /// The image of a solution under each map but the identity. All have as many pieces, so they sort
    /// as their choices do.
    pub(crate) fn images<'a>(&'a self, selection: &'a [Choice]) -> impl Iterator<Item = Selection> {
        self.maps.iter().map(|map| self.compiled.image(map, selection))
    }

    /// How many placements the maps make of one, itself among them.
    pub(crate) fn class_size(&self, placement: &Placement) -> u32 {
        let puzzle = &self.compiled.puzzle;
        let pieces = || PlacedPiece::all_of(placement);
        let stands =
            |piece: PlacedPiece| placement.squares(piece.kind).binary_search(&piece.square).is_ok();
        let fixes = |map: &&Map| pieces().all(|piece| stands(map.image(puzzle.board(), piece)));
        self.order() / (1 + self.maps.iter().filter(fixes).count() as u32)
    }

    /// Adds what it has beyond rotations and reflections.
    pub(crate) fn describe(&self, print: &mut Fingerprint) {
        for map in &self.generators {
            print.add_places(self.compiled.symmetry(map).0.iter().copied());
        }
    }
}

/// Every way to permute the kinds within their sets, from the identity on.
fn swaps(sets: &[Vec<usize>]) -> impl Iterator<Item = Arc<[usize]>> {
    let orders = sets.iter().map(|set| set.iter().copied().permutations(set.len()));
    orders.multi_cartesian_product().map(|images| {
        let pairs = sets.iter().flatten().zip(images.into_iter().flatten());
        pairs.sorted().map(|(_, image)| image).collect()
    })
}
