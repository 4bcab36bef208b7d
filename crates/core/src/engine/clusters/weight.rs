//! What a cluster weighs: the Ursell function of its clashes.
//!
//! That is the number of connected sets of its clashes, counted with the sign of their size. Its own
//! sign goes by the number of pieces, so only its size is worked out here.

use standoff_simd::bits::members;

use crate::model::MOST_FEW_PIECES;

/// Some pieces of a cluster, a bit for each.
pub(super) type Pieces = u16;

/// For each piece, its rivals.
pub(super) type Clashes = [Pieces; MOST_FEW_PIECES];

/// The weight after one more piece joins so many, which weigh `before`. `earlier` gives each piece's
/// rivals among those before it.
#[inline(always)]
pub(super) fn grown(earlier: &Clashes, pieces: usize, rivals: Pieces, before: u64) -> u64 {
    let clashes_with_earlier = |piece: usize| rivals & !earlier[piece] & ((1 << piece) - 1) == 0;
    if members(rivals).all(clashes_with_earlier) {
        return before * u64::from(rivals.count_ones().max(1));
    }
    let mut clashes = *earlier;
    clashes[pieces] = rivals;
    for piece in 0..=pieces {
        members(clashes[piece]).for_each(|rival| clashes[rival] |= 1 << piece);
    }
    of(clashes, (2 << pieces) - 1)
}

/// A piece whose d rivals all clash with each other multiplies the weight by d. Where there is none,
/// the weight is that without some clash, and that with its two pieces made one.
pub(super) fn of(mut clashes: Clashes, mut left: Pieces) -> u64 {
    let mut factor = 1;
    while left & (left - 1) != 0 && factor != 0 {
        let rivals = |piece: usize| clashes[piece] & left;
        let is_clique = |set: Pieces| members(set).all(|m| set & !clashes[m] == 1 << m);
        if let Some(piece) = members(left).find(|&piece| is_clique(rivals(piece))) {
            factor *= u64::from(rivals(piece).count_ones());
            left &= !(1 << piece);
            continue;
        }
        let piece = members(left).min_by_key(|&piece| rivals(piece).count_ones());
        let piece = piece.expect("two pieces are left");
        let rival = rivals(piece).trailing_zeros() as usize;
        clashes[piece] &= !(1 << rival);
        clashes[rival] &= !(1 << piece);
        let mut merged = clashes;
        merged[rival] |= clashes[piece];
        members(clashes[piece]).for_each(|other| merged[other] |= 1 << rival);
        return factor * (of(clashes, left) + of(merged, left & !(1 << piece)));
    }
    factor
}
