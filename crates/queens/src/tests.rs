//! Boards on which both kernels are tested, and a textbook search for their counts.
//!
//! `STANDOFF_SEED` chooses other random boards.

use fastrand::Rng;

use crate::sets::{all, members};

pub(crate) fn random() -> Rng {
    Rng::with_seed(std::env::var("STANDOFF_SEED").map_or(1, |seed| seed.parse().unwrap()))
}

/// The ways to put a queen on each rank but those that are `skipped`.
pub(crate) fn placements(open: &[u32], skipped: u32, [files, right, left]: [u32; 3]) -> u128 {
    let Some((rank, later)) = open.split_first() else { return 1 };
    let with = |queen: u32| {
        placements(later, skipped >> 1, [files | queen, (right | queen) << 1, (left | queen) >> 1])
    };
    match skipped & 1 {
        0 => members(rank & !(files | right | left)).map(|file| with(1 << file)).sum(),
        _ => with(0),
    }
}

pub(crate) fn textbook(open: &[u32]) -> u128 {
    placements(open, 0, [0; 3])
}

/// Plain boards, boards with a given on any square, and boards with holes under every group of symmetries.
pub(crate) fn small() -> impl Iterator<Item = Vec<u32>> {
    // Bits 0, 1 and 2 of a map mirror, flip and transpose.
    const GROUPS: [&[u8]; 10] = [
        &[0],
        &[0, 1],
        &[0, 2],
        &[0, 3],
        &[0, 4],
        &[0, 7],
        &[0, 1, 2, 3],
        &[0, 3, 4, 7],
        &[0, 3, 5, 6],
        &[0, 1, 2, 3, 4, 5, 6, 7],
    ];
    let mut boards = Vec::from_iter((1..=13).map(|n| vec![all(n); n]));
    for (n, square) in [8, 9].into_iter().flat_map(|n| (0..n * n).map(move |square| (n, square))) {
        let mut open = vec![all(n); n];
        open[square / n] = 1 << (square % n);
        boards.push(open);
    }
    let mut random = random();
    for (group, n) in
        GROUPS.into_iter().flat_map(|group| (1..=12).chain(7..=11).map(move |n| (group, n)))
    {
        let mut open = vec![all(n); n];
        for _ in 0..=random.usize(..=n * n / 3 / group.len()) {
            let (rank, file) = (random.usize(..n), random.usize(..n));
            for map in group {
                let file = if map & 1 == 0 { file } else { n - 1 - file };
                let rank = if map & 2 == 0 { rank } else { n - 1 - rank };
                let (rank, file) = if map & 4 == 0 { (rank, file) } else { (file, rank) };
                open[rank] &= !(1 << file);
            }
        }
        boards.push(open);
    }
    boards.into_iter()
}

/// For each size, a solution of which up to so many queens are `lifted`, with a few holes on their ranks.
pub(crate) fn nearly_solved(sizes: &[usize], lifted: usize) -> impl Iterator<Item = Vec<u32>> {
    let mut random = random();
    sizes.iter().map(move |&n| {
        let mut open = Vec::from_iter(solution(n, &mut random).into_iter().map(|file| 1 << file));
        for _ in 0..lifted {
            open[random.usize(..n)] |= all(n) ^ 1 << random.usize(..n);
        }
        open
    })
}

/// A solution, found by mending a random permutation.
fn solution(n: usize, random: &mut Rng) -> Vec<usize> {
    let clashes = |files: &[usize]| {
        (0..n)
            .map(|a| (0..a).filter(|&b| files[a].abs_diff(files[b]) == a - b).count())
            .sum::<usize>()
    };
    let mut files: Vec<usize> = (0..n).collect();
    while let before @ 1.. = clashes(&files) {
        let (a, b) = (random.usize(..n), random.usize(..n));
        files.swap(a, b);
        if clashes(&files) > before && random.usize(..200) > 0 {
            files.swap(a, b);
        }
    }
    files
}
