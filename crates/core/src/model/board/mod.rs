//! The board: its size, how its edges join, and what its squares are.

mod division;
mod frame;
mod geometry;
mod lattice;
mod shape;
mod transform;

use std::collections::{BTreeSet, HashMap};
use std::fmt;
use std::sync::Arc;

use itertools::{Either, Itertools};

use crate::model::error::read_keywords;
use crate::model::keyword::keywords;
use crate::model::{Error, Result, Square};

pub(crate) use division::Division;
pub(crate) use frame::Frame;
pub(crate) use geometry::Axis;
pub use shape::{Extent, Shape};
pub(crate) use transform::{Transform, Turn};

keywords! {
    /// Which edges of a board are joined.
    #[derive(Default)]
    pub enum Wrap {
        /// A flat board.
        #[default]
        None,
        /// Left and right are joined.
        Cylinder,
        /// Left and right are joined, and so are top and bottom.
        Torus,
        /// Left and right are joined with a twist, so that up becomes down.
        Mobius,
        /// The same, with top and bottom joined as on a torus.
        Klein,
    }
}

read_keywords!(Wrap);

impl Wrap {
    /// Whether top and bottom are joined.
    pub fn joins_top_and_bottom(self) -> bool {
        matches!(self, Self::Torus | Self::Klein)
    }

    /// Whether left and right are joined upside down.
    pub fn twists(self) -> bool {
        matches!(self, Self::Mobius | Self::Klein)
    }
}

/// A rectangle of squares, or a board of another [`Shape`]. It may wrap, and may have holes, walls and regions.
///
/// ```
/// use standoff_core::{Board, Square, Wrap};
///
/// let board = Board::new(4, 1)?.with_wrap(Wrap::Cylinder).with_walls(["b1".parse()?])?;
/// let ride: Vec<Square> = board.ride("c1".parse()?, (1, 0)).collect();
/// assert_eq!(format!("{ride:?}"), "[d1, a1]");
/// # Ok::<(), standoff_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    frame: Arc<Frame>,
    wrap: Wrap,
    holes: BTreeSet<Square>,
    walls: BTreeSet<Square>,
    labels: Vec<String>,
    /// The squares that are in a region, in order, each with its place in `labels`.
    regions: Arc<Vec<(Square, u32)>>,
}

impl Board {
    /// A flat board of `width` files and `height` ranks, each from 1 to 10,000,000.
    pub fn new(width: u32, height: u32) -> Result<Self> {
        Self::of(Extent::rectangle(width, height))
    }

    /// A flat board of any shape. One that is no rectangle has at most 1,048,576 squares.
    pub fn of(extent: Extent) -> Result<Self> {
        Ok(Self {
            frame: Arc::new(Frame::new(extent)?),
            wrap: Wrap::None,
            holes: BTreeSet::new(),
            walls: BTreeSet::new(),
            labels: Vec::new(),
            regions: Arc::default(),
        })
    }

    /// A flat board with equal sides.
    pub fn square(side: u32) -> Result<Self> {
        Self::new(side, side)
    }

    /// Joins edges. A box or a rhombus can only be a torus, and the other shapes stay flat.
    #[must_use]
    pub fn with_wrap(self, wrap: Wrap) -> Self {
        Self { wrap, ..self }
    }

    /// Adds holes: nothing stands there, and attacks pass over.
    pub fn with_holes(mut self, squares: impl IntoIterator<Item = Square>) -> Result<Self> {
        for square in squares {
            if !self.is_hole(square) {
                self.require_usable(square)?;
                self.holes.insert(square);
            }
        }
        Ok(self)
    }

    /// Adds walls: nothing stands there, and a ride that would land there ends.
    pub fn with_walls(mut self, squares: impl IntoIterator<Item = Square>) -> Result<Self> {
        for square in squares {
            if !self.is_wall(square) {
                self.require_usable(square)?;
                self.walls.insert(square);
            }
        }
        Ok(self)
    }

    /// Sets the regions, by a label for each square that is in one.
    pub fn with_regions<L: Into<String>>(
        mut self,
        labels: impl IntoIterator<Item = (Square, L)>,
    ) -> Result<Self> {
        let (mut numbers, mut regions) = (HashMap::new(), Vec::new());
        self.labels.clear();
        for (square, label) in labels {
            self.require_inside(square)?;
            let region = *numbers.entry(label.into()).or_insert_with_key(|label: &String| {
                self.labels.push(label.clone());
                self.labels.len() as u32 - 1
            });
            regions.push((square, region));
        }
        regions.sort_unstable_by_key(|&(square, _)| self.index(square));
        if let Some((&(square, _), _)) = regions.iter().tuple_windows().find(|(a, b)| a.0 == b.0) {
            return Err(Error::Occupied { square, taken_by: "in a region".into() });
        }
        self.regions = Arc::new(regions);
        Ok(self)
    }

    /// Its shape and size.
    pub fn extent(&self) -> Extent {
        self.frame.extent
    }

    /// Whether it is a rectangle of squares, and neither a box nor made of hexagons.
    pub fn is_rectangle(&self) -> bool {
        self.frame.is_rectangle
    }

    /// How many coordinates its squares have.
    pub fn dimensions(&self) -> usize {
        self.frame.bounds.len()
    }

    /// The number of files.
    pub fn width(&self) -> u32 {
        self.frame.width
    }

    /// The number of ranks.
    pub fn height(&self) -> u32 {
        self.frame.height
    }

    /// The number of squares, usable or not.
    pub fn area(&self) -> u64 {
        self.frame.area()
    }

    /// Which edges are joined.
    pub fn wrap(&self) -> Wrap {
        self.wrap
    }

    /// Whether the square is inside the outline.
    pub fn contains(&self, square: Square) -> bool {
        self.frame.contains(square)
    }

    /// Whether the square is a hole.
    pub fn is_hole(&self, square: Square) -> bool {
        self.holes.contains(&square)
    }

    /// Whether the square is a wall.
    pub fn is_wall(&self, square: Square) -> bool {
        self.walls.contains(&square)
    }

    /// Whether a piece can stand on the square.
    pub fn is_usable(&self, square: Square) -> bool {
        // No `..`: the engines and the checker know the board only by this, its rides and its regions.
        let Self { holes, walls, frame: _, wrap: _, labels: _, regions: _ } = self;
        self.contains(square) && !holes.contains(&square) && !walls.contains(&square)
    }

    /// The squares where a piece can stand, in order.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        self.all_squares().filter(|&square| self.is_usable(square))
    }

    /// The same, but shuffled if there is a seed.
    pub(crate) fn squares_by_seed(&self, seed: Option<u64>) -> impl Iterator<Item = Square> {
        match seed.map(fastrand::Rng::with_seed) {
            // Unlike `shuffle`, this gives the same order on machines of 32 and of 64 bits.
            Some(mut random) => {
                Either::Left(self.squares().sorted_by_cached_key(|_| random.u32(..)))
            }
            None => Either::Right(self.squares()),
        }
    }

    /// The holes, in order.
    pub fn holes(&self) -> impl Iterator<Item = Square> {
        self.holes.iter().copied()
    }

    /// The walls, in order.
    pub fn walls(&self) -> impl Iterator<Item = Square> {
        self.walls.iter().copied()
    }

    /// The labels of the regions, in the order in which they were first given.
    pub fn regions(&self) -> &[String] {
        &self.labels
    }

    /// The label of the square's region, if it is in one.
    pub fn region(&self, square: Square) -> Option<&str> {
        Some(&self.labels[self.region_number(square)?])
    }

    /// Whether it is a flat rectangle without walls, so that rides go from edge to edge.
    pub(crate) fn has_straight_lines(&self) -> bool {
        // Holes and regions turn no ride aside. A new field may.
        let Self { frame, wrap, holes: _, walls, labels: _, regions: _ } = self;
        frame.is_rectangle && *wrap == Wrap::None && walls.is_empty()
    }

    /// Whether every square is usable.
    pub(crate) fn is_bare(&self) -> bool {
        let Self { holes, walls, frame: _, wrap: _, labels: _, regions: _ } = self;
        holes.is_empty() && walls.is_empty()
    }

    /// Every square, usable or not, in order.
    pub fn all_squares(&self) -> impl Iterator<Item = Square> + Clone + use<> {
        let frame = Arc::clone(&self.frame);
        (0..frame.area().try_into().unwrap_or(usize::MAX)).map(move |index| frame.square_at(index))
    }

    /// The place of one of its squares among [`Self::all_squares`].
    #[inline]
    pub(crate) fn index(&self, square: Square) -> usize {
        self.frame.index(square)
    }

    /// The square with this [`Self::index`].
    pub(crate) fn square_at(&self, index: usize) -> Square {
        self.frame.square_at(index)
    }

    pub(crate) fn frame(&self) -> &Arc<Frame> {
        &self.frame
    }

    /// A square near the middle.
    pub(crate) fn centre(&self) -> Square {
        let halves = self.frame.bounds.iter().map(|side| side / 2).collect_vec();
        self.nearest(Square::at(&halves).expect("the bounds fit a square"))
    }

    /// Fails unless it is a rectangle. `what` is the subject of the message.
    pub fn require_rectangle(&self, what: impl fmt::Display) -> Result<()> {
        if self.is_rectangle() {
            return Ok(());
        }
        Err(Error::NeedsRectangle { what: what.to_string(), board: self.to_string() })
    }

    /// Fails if its shape has no such edges to join.
    pub(crate) fn require_fitting_wrap(&self) -> Result<()> {
        match self.wrap {
            Wrap::None => Ok(()),
            Wrap::Torus if !self.extent().shape().has_one_side() => Ok(()),
            _ if self.is_rectangle() => Ok(()),
            wrap => Err(Error::CannotWrap { wrap: wrap.to_string(), board: self.to_string() }),
        }
    }

    /// The place of the square's region in [`Self::regions`].
    pub(crate) fn region_number(&self, square: Square) -> Option<usize> {
        let place = self.regions.binary_search_by_key(&square, |&(square, _)| square).ok()?;
        Some(self.regions[place].1 as usize)
    }

    pub(crate) fn require_inside(&self, square: Square) -> Result<()> {
        if self.contains(square) {
            return Ok(());
        }
        Err(Error::OffBoard {
            square,
            width: self.width(),
            height: self.height(),
            board: self.to_string(),
        })
    }

    pub(crate) fn require_usable(&self, square: Square) -> Result<()> {
        self.require_inside(square)?;
        let taken_by = match (self.is_hole(square), self.is_wall(square)) {
            (true, _) => "a hole",
            (_, true) => "a wall",
            _ => return Ok(()),
        };
        Err(Error::Occupied { square, taken_by: taken_by.into() })
    }
}

/// Its [`Extent`], as `8x8`.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.extent().fmt(f)
    }
}
