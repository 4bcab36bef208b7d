//! Listing every cluster once, by Redelmeier's method, and adding up their weights.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::amounts::Amounts;
use super::cumulants::Cumulants;
use super::weight::{self, Clashes, Pieces};
use crate::model::{Engine, Result};
use crate::problem::{Interplay, Loose};
use crate::runtime::jobs::{Shuffle, on_threads};
use crate::runtime::{Lease, Run, SLICE, Work};

/// Enough turns to share out evenly, and to move a progress bar.
const FEWEST_TURNS: usize = 256;
/// About a millisecond of clusters.
const CHECK_EVERY: usize = 1 << 15;

/// Where clusters are listed. A site is a place for a piece.
pub(super) trait Ground: Sync {
    type Site: Copy + Sync;
    /// What is told of a cluster beside its amounts.
    type Extent: Copy + Sync;

    /// A number above the index of every site.
    fn sites(&self) -> usize;

    fn index(&self, site: Self::Site) -> usize;

    /// The class of its piece, in [`Amounts`].
    fn class(&self, site: Self::Site) -> usize;

    /// Where clashes are not all of the rules: the rules, and the site's piece as they know it.
    fn interplay(&self, _: Self::Site) -> Option<(&Interplay, Loose)> {
        None
    }

    /// The sites that are the lowest of some cluster, with their extents.
    fn roots(&self) -> Vec<(Self::Site, Self::Extent)>;

    /// Shows the sites that clash with this one, perhaps with repeats. It may pass over those that
    /// would not fit the extent.
    fn rivals(&self, site: Self::Site, extent: Self::Extent, show: impl FnMut(Self::Site));

    /// The extent with one more site, if that fits.
    fn extend(&self, extent: Self::Extent, site: Self::Site) -> Option<Self::Extent>;

    /// How many sums a part has, and which of them takes a cluster.
    fn cells(&self) -> usize;

    fn cell(&self, extent: Self::Extent) -> usize;
}

/// For each part and then each cell, the degree times the sum of the weights of its clusters.
pub(super) fn sum_up<G: Ground>(
    ground: &G,
    amounts: &Amounts,
    price: Work,
    run: &Run,
) -> Result<(Vec<i128>, Lease)> {
    run.working(Engine::Clusters);
    let cells = ground.cells().saturating_mul(amounts.parts());
    let bytes = cells.saturating_mul(16).saturating_add(ground.sites().saturating_mul(2));
    let threads = if price < 5 * SLICE { 1 } else { run.memory().free() / bytes / 2 };
    let roots = ground.roots();
    let shares = if price < 5 * SLICE { 1 } else { FEWEST_TURNS.div_ceil(roots.len().max(1)) };
    let (turns, next) = (roots.len() * shares, AtomicUsize::new(0));
    let (order, mut rivals) = (Shuffle::new(turns as u64), 0usize);
    roots.iter().take(1).for_each(|&(site, extent)| ground.rivals(site, extent, |_| rivals += 1));
    // Every share lists the smaller clusters again, so they must be few.
    let dealt_at = if shares == 1 { 1 } else { 2 + (4 * shares).ilog(rivals.max(2)) as usize };
    let tables = on_threads(threads, run, || {
        let lease = run.memory().lease(bytes)?;
        let mut walk = Walk {
            ground,
            amounts,
            run,
            sums: vec![0; cells],
            rivals: vec![0; ground.sites()],
            earlier: Clashes::default(),
            cumulants: Cumulants::default(),
            waiting: Vec::new(),
            root: 0,
            deal: Deal { sites: dealt_at.min(amounts.most_pieces), shares, share: 0, dealt: 0 },
            unchecked: 0,
        };
        while let turn = next.fetch_add(1, Ordering::Relaxed)
            && turn < turns
        {
            let job = order.job(turn as u64) as usize;
            let (site, extent) = roots[job / shares];
            (walk.root, walk.deal.share, walk.deal.dealt) = (ground.index(site), job % shares, 0);
            walk.add(
                site,
                0,
                Cluster { sites: 1, pieces: 0, part: 0, weight: 1, orders: 1, extent },
            )?;
            run.advance(turn as f64 / turns as f64);
        }
        Ok((walk.sums, lease))
    })?;
    let join = |mut all: (Vec<i128>, Lease), (sums, _): (Vec<i128>, Lease)| {
        all.0.iter_mut().zip(sums).for_each(|(all, sum)| *all += sum);
        all
    };
    Ok(tables.into_iter().reduce(join).expect("this thread has a table"))
}

#[derive(Clone, Copy)]
struct Cluster<E> {
    sites: usize,
    pieces: usize,
    part: usize,
    weight: u64,
    /// In how many orders the pieces that share a site can stand.
    orders: u64,
    extent: E,
}

/// How the clusters of a root are shared out. Those that first have so many `sites` are dealt round,
/// each with all that grows from it. The smaller ones fall to share 0.
struct Deal {
    sites: usize,
    shares: usize,
    share: usize,
    dealt: usize,
}

struct Walk<'a, G: Ground> {
    ground: &'a G,
    amounts: &'a Amounts,
    run: &'a Run,
    sums: Vec<i128>,
    /// For each site above the root, its rivals in the cluster.
    rivals: Vec<Pieces>,
    /// For each piece of the cluster, its rivals among those before it.
    earlier: Clashes,
    cumulants: Cumulants,
    /// The sites that have a rival in the cluster, in the order in which they got the first.
    waiting: Vec<G::Site>,
    root: usize,
    deal: Deal,
    unchecked: usize,
}

impl<G: Ground> Walk<'_, G> {
    /// Lists what a cluster becomes with one or more pieces on `site`, and any on the sites that
    /// wait from `later` on. Its extent and `sites` have the site already.
    #[inline(always)]
    fn add(&mut self, site: G::Site, later: usize, cluster: Cluster<G::Extent>) -> Result<()> {
        if cluster.sites == self.deal.sites {
            self.deal.dealt += 1;
            if self.deal.dealt % self.deal.shares != self.deal.share {
                return Ok(());
            }
        }
        let rivals = self.rivals[self.ground.index(site)];
        match self.record(site, rivals, 1, cluster) {
            Some(grown) => self.go_on(site, rivals, later, grown),
            None => Ok(()),
        }
    }

    /// Adds up the cluster with one more piece, and gives it if it can grow further.
    #[inline(always)]
    fn record(
        &mut self,
        site: G::Site,
        rivals: Pieces,
        copy: u64,
        Cluster { sites, pieces, part, weight, orders, extent }: Cluster<G::Extent>,
    ) -> Option<Cluster<G::Extent>> {
        let part = self.amounts.next(part, self.ground.class(site))?;
        let orders = orders * copy;
        let (weight, signed) = match self.ground.interplay(site) {
            Some((rules, piece)) => {
                self.unchecked += 1 << pieces;
                (0, self.cumulants.with(rules, pieces, piece))
            }
            None => {
                let weight = weight::grown(&self.earlier, pieces, rivals, weight);
                (weight, if pieces % 2 == 0 { weight as i64 } else { -(weight as i64) })
            }
        };
        // The division is exact, as Z'/Z has whole coefficients.
        let term = signed * self.amounts.degree[part] as i64;
        if self.deal.share == 0 || sites >= self.deal.sites {
            self.sums[part * self.ground.cells() + self.ground.cell(extent)] +=
                i128::from(if orders == 1 { term } else { term / orders as i64 });
        }
        let grown = Cluster { sites, pieces: pieces + 1, part, weight, orders, extent };
        (!self.amounts.is_full[part]).then_some(grown)
    }

    /// Lists what grows from a cluster whose last piece is the first on its site.
    fn go_on(
        &mut self,
        site: G::Site,
        mut rivals: Pieces,
        later: usize,
        mut cluster: Cluster<G::Extent>,
    ) -> Result<()> {
        let (ground, root, waited) = (self.ground, self.root, self.waiting.len());
        let before: Pieces = (1 << (cluster.pieces - 1)) - 1;
        for copy in 2.. {
            let piece: Pieces = 1 << (cluster.pieces - 1);
            self.earlier[cluster.pieces - 1] = rivals;
            ground.rivals(site, cluster.extent, |rival| {
                let index = ground.index(rival);
                if index > root {
                    self.waiting.extend((self.rivals[index] == 0).then_some(rival));
                    self.rivals[index] |= piece;
                }
            });
            self.unchecked += 1 + self.waiting.len() - later;
            if self.unchecked >= CHECK_EVERY {
                self.unchecked = 0;
                self.run.check()?;
            }
            for place in later..self.waiting.len() {
                let next = self.waiting[place];
                if let Some(extent) = ground.extend(cluster.extent, next) {
                    self.add(
                        next,
                        place + 1,
                        Cluster { sites: cluster.sites + 1, extent, ..cluster },
                    )?;
                }
            }
            rivals |= piece;
            let Some(grown) = self.record(site, rivals, copy, cluster) else { break };
            cluster = grown;
        }
        ground.rivals(site, cluster.extent, |rival| self.rivals[ground.index(rival)] &= before);
        self.waiting.truncate(waited);
        Ok(())
    }
}
