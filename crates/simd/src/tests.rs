//! Every back end against the portable one.

use std::array::from_fn;

use super::{Aligned, BYTES, Cpu, LANES, Level, Mask, NOWHERE, Shift, TABLE, Vector, Vectorised};

type Words = [u32; LANES];

/// Words of which many are 0, all ones, or have a single bit.
fn words<const LEN: usize>(random: &mut fastrand::Rng) -> [u32; LEN] {
    from_fn(|_| match random.u8(..6) {
        0 => 0,
        1 => u32::MAX,
        2 | 3 => 1 << random.u8(..32),
        _ => random.u32(..),
    })
}

/// What each operation makes of the operands from one seed.
struct Operations(u64);

impl Vectorised for Operations {
    type Output = Vec<(&'static str, Words)>;

    fn with<V: Vector>(self) -> Self::Output {
        let random = &mut fastrand::Rng::with_seed(self.0);
        let [a, b, c] = [(); 3].map(|()| V::load(&words::<LANES>(random)));
        let (table, bits) = (words::<TABLE>(random), random.u32(..32));
        let slid = |by: i32, kept: u32| a.slide(Shift::new(by)) & V::splat(kept);
        let bytes: [u8; BYTES] = from_fn(|_| random.u8(..));
        let places = Aligned::of_bytes(|at| if bytes[at] < 40 { NOWHERE } else { bytes[at] % 16 });
        let mut sums = from_fn(|_| random.u16(..60_000));
        (a & V::splat(0x7f7f_7f7f)).add_folded(&from_fn(|at| bytes[at] % 2), &mut sums);
        let results = [
            ("load", a),
            ("splat", V::splat(table[0])),
            ("add", a + b),
            ("and", a & b),
            ("or", a | b),
            ("xor", a ^ b),
            ("without", a.without(b)),
            ("disjoint", V::splat(a.disjoint(b).into())),
            ("up", a.up(bits)),
            ("down", a.down(bits)),
            ("slide up", slid(bits as i32, u32::MAX << bits)),
            ("slide down", slid(-(bits as i32), u32::MAX >> bits)),
            ("signs", a.signs()),
            ("look_up", a.look_up(&table)),
            ("count_ones", a.count_ones()),
            ("select", a.select(b, c)),
            ("sums", a.full_add(b, c).0),
            ("carries", a.full_add(b, c).1),
            ("first", V::first(random.usize(..20))),
            ("look_up_bytes", a.look_up_bytes(b)),
            ("count_ones_of_bytes", a.count_ones_of_bytes()),
            ("parities", a.parities(b)),
            ("repeat_pair", V::repeat_pair(&a.words()[3..])),
            ("add_weighted_bytes", a.add_weighted_bytes(b, c & V::splat(0x7f7f_7f7f))),
            ("repeat_blocks", V::repeat_blocks(&bytes.as_chunks().0[0], &bytes.as_chunks().0[2])),
            ("count_ones_of_nibbles", (a & V::splat(0x0f0f_0f0f)).count_ones_of_nibbles()),
            ("shuffle_blocks", a.shuffle_blocks(V::load(&places.0))),
            ("add_folded", V::load(&sums.map(u32::from))),
        ];
        results.map(|(name, vector)| (name, vector.words())).into()
    }
}

#[test]
fn every_operation_agrees_with_the_portable_one() {
    for seed in 0..500 {
        let expected = Cpu(Level::Portable).vectorise(Operations(seed));
        for cpu in Cpu::all() {
            for (got, expected) in cpu.vectorise(Operations(seed)).iter().zip(&expected) {
                assert_eq!(got, expected, "{cpu:?} with seed {seed}");
            }
        }
    }
}

struct Compress(Words, Mask);

impl Vectorised for Compress {
    type Output = Words;

    fn with<V: Vector>(self) -> Words {
        let mut out = [0; LANES];
        V::load(&self.0).compress(self.1, &mut out);
        out
    }
}

#[test]
fn compress_keeps_every_choice_of_lanes_in_order() {
    let words: Words = from_fn(|lane| 0x0403_0201 + 0x0404_0404 * lane as u32);
    for chosen in 0..=Mask::MAX {
        let expected: Vec<u32> = super::bits::members(chosen).map(|lane| words[lane]).collect();
        for cpu in Cpu::all() {
            let got = cpu.vectorise(Compress(words, chosen));
            assert_eq!(got[..expected.len()], expected, "{cpu:?} with {chosen:#x}");
        }
    }
}

/// Otherwise a build that lost its flag would pass every test, on portable code alone.
#[test]
#[cfg(any(all(target_arch = "aarch64", target_endian = "little"), target_arch = "wasm32"))]
fn arm_and_webassembly_get_vector_instructions() {
    assert_ne!(Cpu::detect().0, Level::Portable);
}
