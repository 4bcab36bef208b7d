//! A random solution, before there are any regions.

use itertools::iproduct;

use super::random::Random;
use crate::model::Result;
use crate::runtime::Run;

/// One more touch is put up with once in so many times the side. On the fullest boards, 20x20 with 5
/// stars and 28x28 with 7, both 1 and 50 were far slower.
const COLDNESS: usize = 8;

/// So many stars in each rank and file, of which none touch, as `file * side + rank`. There must be a
/// way.
///
/// Stars that start in their right numbers keep them while pairs trade ranks. Trades that part
/// touching stars are taken, and now and then one that does not.
pub(super) fn scatter(
    side: usize,
    each: usize,
    random: &mut Random,
    run: &Run,
) -> Result<Vec<usize>> {
    let (files, ranks) = (random.shuffled(0..side), random.shuffled(0..side));
    let diagonals = iproduct!(0..side, 0..each);
    let mut stars: Vec<_> =
        diagonals.map(|(line, shift)| (files[line], ranks[(line + shift) % side])).collect();
    // With a margin, so that every square has eight neighbours.
    let mut grid = vec![vec![0usize; side + 2]; side + 2];
    // Adds a star or takes it away, and tells how many others it touches.
    let toggle = |grid: &mut Vec<Vec<usize>>, (file, rank): (usize, usize)| {
        grid[file + 1][rank + 1] ^= 1;
        let near: usize = grid[file..file + 3].iter().flat_map(|line| &line[rank..rank + 3]).sum();
        near - grid[file + 1][rank + 1]
    };
    let mut touches: usize = stars.iter().map(|&star| toggle(&mut grid, star)).sum();
    for turn in 0usize.. {
        if touches == 0 {
            break;
        }
        if turn % 4096 == 0 {
            run.check()?;
        }
        let (one, other) = (random.below(stars.len()), random.below(stars.len()));
        let old = [stars[one], stars[other]];
        let new = [(old[0].0, old[1].1), (old[1].0, old[0].1)];
        if new.iter().any(|&(file, rank)| grid[file + 1][rank + 1] == 1) {
            continue;
        }
        let mut toggle_all = |stars: [_; 2]| stars.map(|star| toggle(&mut grid, star)).iter().sum();
        let (parted, joined): (usize, usize) = (toggle_all(old), toggle_all(new));
        if (parted..joined).all(|_| random.below(COLDNESS * side) == 0) {
            ([stars[one], stars[other]], touches) = (new, touches + joined - parted);
        } else {
            toggle_all(new);
            toggle_all(old);
        }
    }
    Ok(stars.into_iter().map(|(file, rank)| file * side + rank).collect())
}
