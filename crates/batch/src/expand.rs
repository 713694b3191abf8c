//! Turns bits into booleans, 64 cells at a time.

use crate::path::Vectors;

/// Fills a buffer from its start. With `SIDES` = 2 a cell is a boolean from each of two words, and
/// with 1 from the first alone.
pub(crate) struct Expander<'a, const SIDES: usize> {
    vectors: Vectors,
    out: &'a mut [bool],
    /// Cells that wait until there are 64, and how many they are.
    words: [u64; 2],
    count: u32,
}

impl<'a, const SIDES: usize> Expander<'a, SIDES> {
    #[inline(always)]
    pub(crate) fn new(vectors: Vectors, out: &'a mut [bool]) -> Self {
        Self { vectors, out, words: [0; 2], count: 0 }
    }

    /// Adds from 1 to 64 cells. The words must have no other bits.
    #[inline(always)]
    pub(crate) fn push(&mut self, [first, second]: [u64; 2], cells: u32) {
        let [own, other] = self.words;
        self.words = [own | first << (self.count % 64), other | second << (self.count % 64)];
        self.count += cells;
        if self.count >= 64 {
            let whole = self.out.split_off_mut(..64 * SIDES).expect("the cells fit");
            expand::<SIDES>(self.vectors, self.words, whole);
            self.count -= 64;
            // In two steps, since none of the 64 may be left over.
            let taken = (cells - self.count - 1) % 64;
            self.words = [first >> taken >> 1, second >> taken >> 1];
        }
    }

    #[inline(always)]
    pub(crate) fn finish(self) {
        let mut last = [false; 128];
        expand::<SIDES>(self.vectors, self.words, &mut last[..64 * SIDES]);
        self.out.copy_from_slice(&last[..self.out.len()]);
    }
}

#[inline(always)]
fn expand<const SIDES: usize>(vectors: Vectors, words: [u64; 2], out: &mut [bool]) {
    if vectors.spread_bits::<SIDES>(words, out) {
        return;
    }
    let (pieces, places) = (out.as_chunks_mut().0, const { &places(SIDES) });
    for piece in 0..2 * SIDES {
        if !vectors.test_bits(words, &places[piece], &mut pieces[piece]) {
            for (index, out) in pieces[piece].as_chunks_mut().0.iter_mut().enumerate() {
                *out = eight::<SIDES>(words, 4 * piece + index);
            }
        }
    }
}

/// For each piece of 32 places, the byte of the two words that each looks at, and the bit in it.
const fn places(sides: usize) -> [[[u8; 32]; 2]; 4] {
    let (mut pieces, mut place) = ([[[0; 32]; 2]; 4], 0);
    while place < 128 {
        let bit = place % sides * 64 + place / sides;
        pieces[place / 32][0][place % 32] = (bit / 8) as u8;
        pieces[place / 32][1][place % 32] = 1 << (bit % 8);
        place += 1;
    }
    pieces
}

/// The `index`th eight booleans, from a table.
#[inline(always)]
fn eight<const SIDES: usize>([first, second]: [u64; 2], index: usize) -> [bool; 8] {
    /// For each byte its bits. With two sides, those of its halves take turns.
    const fn table(sides: usize) -> [[bool; 8]; 256] {
        let (mut table, mut entry) = ([[false; 8]; 256], 0);
        while entry < 256 * 8 {
            let (byte, place) = (entry / 8, entry % 8);
            table[byte][place] = byte >> (place % sides * 4 + place / sides) & 1 == 1;
            entry += 1;
        }
        table
    }
    static TABLES: [[[bool; 8]; 256]; 2] = [table(1), table(2)];
    const LOW: u64 = 0x0f0f_0f0f_0f0f_0f0f;
    let bytes = match (SIDES, index % 2) {
        (1, _) => first,
        (_, 0) => first & LOW | (second & LOW) << 4,
        _ => first >> 4 & LOW | second & !LOW,
    };
    TABLES[SIDES - 1][usize::from((bytes >> (index / SIDES * 8)) as u8)]
}
