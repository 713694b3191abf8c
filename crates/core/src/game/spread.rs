//! Turns the bits of a board's rows into an array, eight values at a time.

use crate::geometry::{Cell, Size};

/// What an observation is made of: `bool` or `f32`.
pub trait Element: sealed::Tables + From<bool> + Send + Sync {
    /// The same slice if it is one of booleans, for code that has a faster way with those.
    fn as_booleans(_values: &mut [Self]) -> Option<&mut [bool]> {
        None
    }
}

impl Element for bool {
    fn as_booleans(values: &mut [Self]) -> Option<&mut [bool]> {
        Some(values)
    }
}

impl Element for f32 {}

mod sealed {
    pub trait Tables: Copy + 'static {
        /// Each byte's bits: in order, and then with those of its two halves taking turns.
        const TABLES: &[[[Self; 8]; 256]; 2];
    }

    impl Tables for bool {
        const TABLES: &[[[Self; 8]; 256]; 2] = &[table([false, true], 1), table([false, true], 2)];
    }

    impl Tables for f32 {
        const TABLES: &[[[Self; 8]; 256]; 2] = &[table([0.0, 1.0], 1), table([0.0, 1.0], 2)];
    }

    const fn table<T: Copy>(digits: [T; 2], words: usize) -> [[T; 8]; 256] {
        let (mut table, mut entry) = ([[digits[0]; 8]; 256], 0);
        while entry < 256 * 8 {
            let (byte, place) = (entry / 8, entry % 8);
            table[byte][place] = digits[byte >> (place % words * 4 + place / words) & 1];
            entry += 1;
        }
        table
    }
}

/// Fills the start of `out` with a value from each of one or two `WORDS` for every cell, top row
/// first. `bits` gives the words of the 64 cells from one on.
#[inline(always)]
pub(super) fn rows<T: Element, const WORDS: usize>(
    size: Size,
    out: &mut [T],
    bits: impl Fn(Cell) -> [u64; WORDS],
) {
    let (width, table, step) = (usize::from(size.width()), &T::TABLES[WORDS - 1], 8 / WORDS);
    // Plain counted loops, which unroll for a board of a fixed size.
    let height = usize::from(size.height());
    let out = &mut out[..height * width * WORDS];
    for from_top in 0..height {
        for piece in 0..width.div_ceil(64) {
            let words = bits(Cell::new(64 * piece as u16, (height - 1 - from_top) as u16));
            for index in 0..(width - 64 * piece).min(64).div_ceil(step) {
                let [first, last] = [words[0], words[WORDS - 1]].map(|word| word >> (index * step));
                let byte = if WORDS == 1 { first } else { first & 15 | last << 4 };
                let values = &table[usize::from(byte as u8)];
                let rest = &mut out[(from_top * width + 64 * piece + index * step) * WORDS..];
                match rest.first_chunk_mut() {
                    Some(eight) => *eight = *values,
                    None => rest.iter_mut().zip(values).for_each(|(out, value)| *out = *value),
                }
            }
        }
    }
}

/// As [`rows`] with two words, from the [columns](crate::Stones::column_bytes) of a board that is 4
/// to 8 wide: the first four, and the last four, which may overlap.
#[inline(always)]
pub(super) fn columns<T: Element>(size: Size, out: &mut [T], [first, second]: [u64; 2]) {
    let (width, height) = (usize::from(size.width()), usize::from(size.height()));
    for col in [0, width - 4] {
        let bytes = first >> (8 * col) & 0xffff_ffff | second >> (8 * col) << 32;
        for row in 0..height {
            // The product has a bit of each byte in its top byte.
            let bits = (bytes >> row & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080);
            let start = 2 * ((height - 1 - row) * width + col);
            out[start..][..8].copy_from_slice(&T::TABLES[1][(bits >> 56) as usize]);
        }
    }
}
