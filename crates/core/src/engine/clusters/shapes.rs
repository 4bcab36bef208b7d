//! Clusters on a board without an edge, each shape once, by the rectangle that it spans.

use super::walk::Ground;
use crate::problem::{Interplay, Loose, Ray};

/// The shapes that fit a window of so many files and ranks. The first piece of each is at (0, 0).
pub(super) struct Shapes<'a> {
    pub(super) rays: &'a [Vec<Ray>],
    pub(super) interplay: Option<&'a Interplay>,
    pub(super) window: [i64; 2],
}

#[derive(Clone, Copy)]
pub(super) struct Site {
    file: i32,
    rank: i32,
    kind: u32,
}

/// The last file, and the first and last rank.
#[derive(Clone, Copy, Default)]
pub(super) struct Extent {
    right: i32,
    bottom: i32,
    top: i32,
}

impl Shapes<'_> {
    #[inline(always)]
    fn fits(&self, extent: Extent, file: i64, rank: i64) -> bool {
        let [files, ranks] = self.window;
        (0..files).contains(&file)
            && rank - i64::from(extent.bottom) < ranks
            && i64::from(extent.top) - rank < ranks
    }
}

impl Ground for Shapes<'_> {
    type Site = Site;
    type Extent = Extent;

    fn sites(&self) -> usize {
        let sites = self.cells().saturating_mul(2);
        sites.saturating_mul(self.rays.len())
    }

    #[inline(always)]
    fn index(&self, Site { file, rank, kind }: Site) -> usize {
        let square = (2 * i64::from(file) + 1) * self.window[1] + i64::from(rank);
        square as usize * self.rays.len() + kind as usize
    }

    #[inline(always)]
    fn class(&self, site: Site) -> usize {
        site.kind as usize
    }

    #[inline(always)]
    fn interplay(&self, Site { file, rank, kind }: Site) -> Option<(&Interplay, Loose)> {
        Some((self.interplay?, (kind as usize, [file, rank])))
    }

    fn roots(&self) -> Vec<(Site, Extent)> {
        let kinds = 0..self.rays.len() as u32;
        kinds.map(|kind| (Site { file: 0, rank: 0, kind }, Extent::default())).collect()
    }

    #[inline(always)]
    fn rivals(&self, site: Site, extent: Extent, mut show: impl FnMut(Site)) {
        for &Ray { kind, step: [right, forward], range } in &self.rays[site.kind as usize] {
            let (mut file, mut rank) = (i64::from(site.file), i64::from(site.rank));
            for _ in 0..range {
                (file, rank) = (file + i64::from(right), rank + i64::from(forward));
                if !self.fits(extent, file, rank) {
                    break;
                }
                show(Site { file: file as i32, rank: rank as i32, kind: kind as u32 });
            }
        }
    }

    #[inline(always)]
    fn extend(&self, extent: Extent, Site { file, rank, kind: _ }: Site) -> Option<Extent> {
        self.fits(extent, file.into(), rank.into()).then(|| Extent {
            right: extent.right.max(file),
            bottom: extent.bottom.min(rank),
            top: extent.top.max(rank),
        })
    }

    #[inline(always)]
    fn cells(&self) -> usize {
        usize::try_from(self.window[0] * self.window[1]).unwrap_or(usize::MAX)
    }

    #[inline(always)]
    fn cell(&self, Extent { right, bottom, top }: Extent) -> usize {
        right as usize * self.window[1] as usize + (top - bottom) as usize
    }
}
