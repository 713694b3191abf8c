//! Turns bits into booleans, a vector at a time.

use fearless_simd::prelude::*;
use fearless_simd::u64x2;

const MOST_PLACES: usize = 128;
/// So many of the narrowest vectors hold them.
const MOST_PIECES: usize = MOST_PLACES / 16;

/// Says which bit of two words each boolean shows.
#[derive(Clone, Copy)]
pub(crate) struct Shuffle {
    /// For each place, the byte of the two words that it looks at, and the bit in it.
    bytes: [u8; MOST_PLACES],
    bits: [u8; MOST_PLACES],
}

impl Shuffle {
    /// The bits of the first word, in order.
    pub(crate) const MASK: Self = Self::in_turn(1, 64);
    /// Those of both words, in turn.
    pub(crate) const OBSERVATION: Self = Self::in_turn(2, 64);
    /// Those of both halves of the first word, in turn.
    pub(crate) const HALVES: Self = Self::in_turn(2, 32);

    /// The bits of the second word count from 64.
    pub(crate) fn new(bits: impl Iterator<Item = u32>) -> Self {
        let mut shuffle = Self::MASK;
        bits.enumerate().for_each(|(place, bit)| shuffle.set(place, bit as usize));
        shuffle
    }

    const fn in_turn(parts: usize, bits: usize) -> Self {
        let (mut shuffle, mut place) = (Self { bytes: [0; _], bits: [0; _] }, 0);
        while place < MOST_PLACES {
            shuffle.set(place, place % parts * bits + place / parts);
            place += 1;
        }
        shuffle
    }

    const fn set(&mut self, place: usize, bit: usize) {
        (self.bytes[place], self.bits[place]) = ((bit / 8) as u8, 1 << (bit % 8));
    }
}

/// Fills a buffer from its start. It writes whole vectors, and the next push writes over what was too much.
pub(crate) struct Expander<'a, S: Simd> {
    simd: S,
    shuffle: &'a Shuffle,
    /// The same, in registers.
    bytes: [S::u8s; MOST_PIECES],
    bits: [S::u8s; MOST_PIECES],
    out: &'a mut [bool],
}

impl<'a, S: Simd> Expander<'a, S> {
    #[inline(always)]
    pub(crate) fn new(simd: S, shuffle: &'a Shuffle, out: &'a mut [bool]) -> Self {
        // If the compiler can see the table, it replaces the shuffle with something slower.
        let shuffle = std::hint::black_box(shuffle);
        let [mut bytes, mut bits] = [[S::u8s::splat(simd, 0); MOST_PIECES]; 2];
        let width = S::u8s::LEN;
        for piece in 0..MOST_PLACES / width {
            bytes[piece] = S::u8s::from_slice(simd, &shuffle.bytes[width * piece..][..width]);
            bits[piece] = S::u8s::from_slice(simd, &shuffle.bits[width * piece..][..width]);
        }
        Self { simd, shuffle, bytes, bits, out }
    }

    /// Adds so many booleans, up to 128, as far as there is room.
    #[inline(always)]
    pub(crate) fn push(&mut self, [first, second]: [u64; 2], count: usize) {
        let (out, count) = (std::mem::take(&mut self.out), count.min(MOST_PLACES));
        if out.len() < MOST_PLACES {
            self.out = one_by_one(first, second, self.shuffle, count, out);
            return;
        }
        let (first, second) = (first.to_le(), second.to_le());
        let words = u64x2::simd_from(self.simd, [first, second]).to_bytes();
        let (words, width) = (S::u8s::block_splat(words), S::u8s::LEN);
        for piece in 0..MOST_PLACES / width {
            if piece > 0 && piece * width >= count {
                break;
            }
            let tested = words.swizzle_dyn_within_blocks(self.bytes[piece]) & self.bits[piece];
            let mut booleans = [false; 64];
            for (boolean, &byte) in booleans.iter_mut().zip(tested.as_slice()) {
                *boolean = byte != 0;
            }
            // A store of a whole cache line nearly always straddles two, so half is cheaper if it will do.
            if width == 64 && count <= piece * width + 32 {
                out[piece * width..][..32].copy_from_slice(&booleans[..32]);
            } else {
                out[piece * width..][..width].copy_from_slice(&booleans[..width]);
            }
        }
        self.out = &mut out[count..];
    }
}

/// Writes near the end of a buffer, and gives what is left of it.
#[cold]
#[inline(never)]
fn one_by_one<'a>(
    first: u64,
    second: u64,
    shuffle: &Shuffle,
    count: usize,
    out: &'a mut [bool],
) -> &'a mut [bool] {
    let bytes = (u128::from(first) | u128::from(second) << 64).to_le_bytes();
    let (written, rest) = out.split_at_mut(count.min(out.len()));
    for ((boolean, byte), bit) in written.iter_mut().zip(shuffle.bytes).zip(shuffle.bits) {
        *boolean = bytes[usize::from(byte) % 16] & bit != 0;
    }
    rest
}
