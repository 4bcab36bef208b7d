//! Counts one job: the solutions whose top half uses one set of files.

use standoff_simd::{Vector, Vectorised};

use super::Kernel;
use super::block::Block;
use super::cut::Layout;
use super::extent::Extent;
use super::half::{Buffer, Capacity, Request};
use super::join::{self, Join};
use super::list::List;
use super::packing::Packing;
use super::planes::Planes;
use super::symmetry::{Case, Rule};
use crate::stop_check::{StopCheck, Stopped};

/// The memory that one thread works in.
pub struct Scratch {
    top: Buffer,
    bottom: Buffer,
    room: Vec<u32>,
    block: Box<Block>,
    planes: Box<Planes>,
}

impl Scratch {
    pub(super) fn new(capacity: Capacity) -> Self {
        Self {
            top: Buffer::new(capacity),
            bottom: Buffer::new(capacity),
            room: vec![0; join::room(capacity.list)],
            block: Block::new(),
            planes: Planes::new(),
        }
    }

    pub(super) fn bytes(capacity: Capacity) -> usize {
        2 * Buffer::bytes(capacity)
            + join::room(capacity.list) * size_of::<u32>()
            + size_of::<Block>()
            + size_of::<Planes>()
    }
}

pub(super) struct Job<'a> {
    pub(super) kernel: &'a Kernel,
    /// The files of the top half.
    pub(super) top: u32,
    pub(super) extent: Extent,
    pub(super) scratch: &'a mut Scratch,
    pub(super) stop_check: &'a StopCheck<'a>,
}

/// What came of a job, or of a part of it.
pub(super) struct Done {
    pub(super) solutions: u128,
    /// About how much of the job's work was done: 1 for the whole.
    pub(super) share: f64,
}

impl Vectorised for Job<'_> {
    type Output = Result<Done, Stopped>;

    fn with<V: Vector>(self) -> Self::Output {
        let Self { kernel, top, extent, scratch, stop_check } = self;
        let Scratch { top: buffer, bottom, room, block, planes } = scratch;
        let mut tally = Tally {
            kernel,
            top,
            extent,
            bottom,
            block,
            planes,
            stop_check,
            done: Done { solutions: 0, share: 1.0 },
        };
        if kernel.n.is_multiple_of(2) {
            tally.even::<V>(buffer, room)?;
        } else {
            tally.odd::<V>(buffer, room)?;
        }
        Ok(tally.done)
    }
}

/// A job under way. Signatures take one word wherever they can, as that is twice as fast.
struct Tally<'a> {
    kernel: &'a Kernel,
    top: u32,
    extent: Extent,
    bottom: &'a mut Buffer,
    block: &'a mut Block,
    planes: &'a mut Planes,
    stop_check: &'a StopCheck<'a>,
    done: Done,
}

impl Tally<'_> {
    fn layout<V: Vector>(&self, case: &Case) -> Layout {
        V::run(
            #[inline(always)]
            || self.kernel.cut.layout(self.top, case.middle, case.bottom),
        )
    }

    /// An even board has one case, so the top halves are listed just as it needs them.
    fn even<V: Vector>(&mut self, buffer: &mut Buffer, room: &mut [u32]) -> Result<(), Stopped> {
        let Self { kernel, top, extent, stop_check, .. } = *self;
        for case in kernel.symmetry.cases(top) {
            let layout = self.layout::<V>(&case);
            let request =
                Request { files: top, middle: None, rule: case.rule, packing: &layout.top, extent };
            let share = if layout.width <= 32 {
                kernel.top.list::<V, 1>(request, buffer, stop_check, &mut |tops| {
                    self.add::<V, 1>(tops, &case, &layout, room)
                })?
            } else {
                kernel.top.list::<V, 2>(request, buffer, stop_check, &mut |tops| {
                    self.add::<V, 2>(tops, &case, &layout, room)
                })?
            };
            self.done.share *= share;
        }
        Ok(())
    }

    /// An odd board lists the top halves once, and sifts them for each queen of the middle rank.
    fn odd<V: Vector>(&mut self, buffer: &mut Buffer, room: &mut [u32]) -> Result<(), Stopped> {
        let Self { kernel, top, extent, stop_check, .. } = *self;
        let packing = &Packing::by_file(kernel.n / 2);
        let request = Request { files: top, middle: None, rule: Rule::default(), packing, extent };
        let share = kernel.top.list::<V, 2>(request, buffer, stop_check, &mut |tops| {
            let (mut skipped, mut taken) = (0, usize::MAX);
            if let Extent::Part(_) = extent {
                let cases = kernel.symmetry.cases(top).count();
                ((skipped, self.extent), taken) = (extent.reseeded().pick(cases), 1);
                self.done.share /= cases as f64;
            }
            kernel.symmetry.cases(top).skip(skipped).take(taken).try_for_each(|case| {
                let layout = self.layout::<V>(&case);
                if layout.width <= 32 {
                    self.add_sifted::<V, 1>(tops, &case, &layout, room)
                } else {
                    self.add_sifted::<V, 2>(tops, &case, &layout, room)
                }
            })
        })?;
        self.done.share *= share;
        Ok(())
    }

    /// Adds a case, for those of the `tops` packed by file that spare its middle queen.
    fn add_sifted<V: Vector, const WORDS: usize>(
        &mut self,
        tops: List<2>,
        case: &Case,
        layout: &Layout,
        mut room: &mut [u32],
    ) -> Result<(), Stopped> {
        self.stop_check.spend(tops.len())?;
        let middle = case.middle.map_or(0, |file| (1 | 1 << 32) << file);
        let packer = layout.top.packer(-1, (self.kernel.n / 2) as i32, u32::MAX);
        let tops = V::run(
            #[inline(always)]
            || tops.repack::<V, WORDS>(middle, packer, &mut room),
        );
        self.add::<V, WORDS>(tops, case, layout, room)
    }

    /// Adds the pairs of one of the `tops` and a bottom half of the case.
    fn add<V: Vector, const WORDS: usize>(
        &mut self,
        tops: List<WORDS>,
        case: &Case,
        layout: &Layout,
        room: &mut [u32],
    ) -> Result<(), Stopped> {
        let mut join = Join {
            weights: case.weights,
            block: self.block,
            planes: self.planes,
            stop_check: self.stop_check,
        };
        let request = Request {
            files: case.bottom,
            middle: case.middle,
            rule: case.rule,
            packing: &layout.bottom,
            extent: self.extent.reseeded(),
        };
        let share = self.kernel.bottom.list::<V, WORDS>(
            request,
            self.bottom,
            self.stop_check,
            &mut |bottoms| {
                self.done.solutions += u128::from(join.count::<V, WORDS>(
                    tops,
                    bottoms,
                    layout.width,
                    &layout.clash_rates,
                    room,
                )?);
                Ok(())
            },
        )?;
        self.done.share *= share;
        Ok(())
    }
}
