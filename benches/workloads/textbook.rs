//! The methods that a textbook gives, written plainly, as the baseline. One thread each.

use std::collections::HashMap;

use standoff_core::{Board, Piece, Square, Standard};

/// Queens rank by rank with three bit masks, using the mirror image of the first rank.
pub fn queens(n: u32) -> u128 {
    fn below(free: u32, rising: u32, falling: u32, mut tries: u32) -> u64 {
        let mut ways = u64::from(free == 0);
        tries &= free & !rising & !falling;
        while tries != 0 {
            let file = 1 << tries.trailing_zeros();
            tries ^= file;
            ways += below(free ^ file, (rising | file) << 1, (falling | file) >> 1, !0);
        }
        ways
    }
    let (all, left, middle) = ((1 << n) - 1, (1 << (n / 2)) - 1, (n % 2) << (n / 2));
    (2 * below(all, 0, 0, left) + below(all, 0, 0, middle)).into()
}

/// A mixed army on at most 64 squares, piece by piece, with like pieces in ascending order.
pub fn army(board: &Board, army: &[(Standard, u64)]) -> u128 {
    struct Search {
        /// For each piece of the army, its kind.
        kinds: Vec<usize>,
        /// For each kind and square, the squares attacked.
        attacks: Vec<Vec<u64>>,
    }
    impl Search {
        fn place(&self, piece: usize, occupied: u64, safe: u64, allowed: u64) -> u64 {
            let Some(&kind) = self.kinds.get(piece) else { return 1 };
            let (mut ways, mut tries) = (0, safe & allowed);
            while tries != 0 {
                let square = tries.trailing_zeros();
                tries &= tries - 1;
                let attacked = self.attacks[kind][square as usize];
                if attacked & occupied == 0 {
                    let next = if self.kinds.get(piece + 1) == Some(&kind) { tries } else { !0 };
                    ways += self.place(
                        piece + 1,
                        occupied | 1 << square,
                        safe & !attacked & !(1 << square),
                        next,
                    );
                }
            }
            ways
        }
    }
    let bit = |square: Square| 1u64 << (square.file() * board.height() + square.rank());
    let attacks_of = |&(piece, _): &(Standard, u64)| {
        board.squares().map(|from| piece.attacks(board, from).into_iter().map(bit).sum()).collect()
    };
    let search = Search {
        kinds: (0..army.len()).flat_map(|kind| vec![kind; army[kind].1 as usize]).collect(),
        attacks: army.iter().map(attacks_of).collect(),
    };
    search.place(0, 0, board.squares().map(bit).sum(), !0).into()
}

/// n leapers on n by n, square by square, with a hash map from the squares ahead that are attacked
/// to the ways for each number of pieces.
pub fn transfer_matrix(piece: Standard, board: &Board) -> u128 {
    let n = board.width() as usize;
    let index = |square: Square| square.file() * board.height() + square.rank();
    let mut layer = HashMap::from([(0u64, [vec![1u128], vec![0; n]].concat())]);
    for from in board.squares() {
        let ahead = piece.attacks(board, from).into_iter().filter(|&to| to > from);
        let attacked: u64 = ahead.map(|to| 1 << (index(to) - index(from))).sum();
        let mut next: HashMap<u64, Vec<u128>> = HashMap::with_capacity(layer.len());
        for (closed, ways) in layer {
            let mut add = |closed: u64, more: usize| {
                let sums = next.entry(closed >> 1).or_insert_with(|| vec![0; n + 1]);
                sums[more..].iter_mut().zip(&ways).for_each(|(sum, ways)| *sum += ways);
            };
            add(closed, 0);
            if closed & 1 == 0 && ways[..n].iter().any(|&ways| ways > 0) {
                add(closed | attacked, 1);
            }
        }
        layer = next;
    }
    layer.values().map(|ways| ways[n]).sum()
}
