//! Looks for a run anywhere on a plane: near the few tiles that could have one or, if there are
//! many, in one sweep that has no branch.

use super::{BitPlanes, GROUP, MARGIN};
use kinarow_core::{Direction, Player};

/// A look near one tile costs as much as sweeping about this many.
const TILES_PER_LOOK: usize = 64;
/// The longest run that two strips hold whole, wherever in the first it begins.
const LONGEST_SWEPT: u16 = 9;
/// The rows that are swept at once.
const LANES: usize = 64;

impl BitPlanes {
    #[inline(always)]
    pub(super) fn has_run_portable(&self, player: Player, length: u16) -> bool {
        let begins_near = |tile| self.run_begins_near(player, tile, length);
        if length < 4 {
            let tiles = self.planes[player].as_chunks().0;
            return nonzero(tiles, u64::from_ne_bytes).any(|(tile, _)| begins_near(tile));
        }
        // Of the first four cells of a run, two neighbours share a tile, since those four cross at
        // most one border each way. So tiles with a lone stone are pruned along with the empty ones.
        let crowded = &self.crowded[player];
        let (mut looks, mut may_sweep) = (0, true);
        let most_looks = crowded.len() * GROUP / TILES_PER_LOOK;
        for (index, mut bits) in nonzero(crowded, |group| group) {
            // Counting all crowded tiles is only worth it once some have turned up.
            looks += bits.count_ones() as usize;
            if may_sweep && looks > most_looks / 16 {
                may_sweep = false;
                if crowded.iter().map(|group| group.count_ones() as usize).sum::<usize>()
                    > most_looks
                {
                    let found = self.sweep(player, length.min(LONGEST_SWEPT).into());
                    if !found || length <= LONGEST_SWEPT {
                        return found;
                    }
                }
            }
            while bits != 0 {
                if begins_near(index * GROUP + bits.trailing_zeros() as usize) {
                    return true;
                }
                bits &= bits - 1;
            }
        }
        false
    }

    /// Whether some run has one of its first three cells in the plane's `index`th aligned tile, and
    /// the next cell too unless it is shorter than four.
    #[inline(never)]
    fn run_begins_near(&self, player: Player, index: usize, length: u16) -> bool {
        let (strip, y) = (index * 8 / self.stride, index * 8 % self.stride);
        let (col, row) = (strip as i32 * 8 - MARGIN, y as i32 - MARGIN);
        for direction in Direction::ALL {
            let (cols, rows) = direction.delta();
            // The cells of the tile that have a stone so many steps on.
            let stones = |steps: i32| self.tile(player, col + steps * cols, row + steps * rows);
            let seeds = if length < 4 {
                stones(0)
            } else {
                stones(0) & stones(1) & (stones(-1) | stones(2))
            };
            let begins = |back: i32| {
                let (behind, ahead) = (-back..0, 1..i32::from(length) - back);
                let narrow =
                    |cells: u64, steps| Some(cells & stones(steps)).filter(|&cells| cells != 0);
                behind.rev().chain(ahead).try_fold(seeds, narrow).is_some()
            };
            if seeds != 0 && (0..length.min(3).into()).any(begins) {
                return true;
            }
        }
        false
    }

    /// Sets each strip beside the next, as rows of 16 cells. The strips lie end to end with empty
    /// rows between them, so the whole plane is one long column.
    #[inline(always)]
    fn sweep(&self, player: Player, length: usize) -> bool {
        const BLOCK: usize = 16 * LANES;
        const OVERLAP: usize = 16;
        let (left, right) =
            (&self.planes[player][self.stride..], &self.planes[player][2 * self.stride..]);
        let mut rows = [0; BLOCK + OVERLAP];
        for start in (0..right.len()).step_by(BLOCK) {
            let count = (right.len() - start).min(rows.len());
            for ((row, &left), &right) in rows.iter_mut().zip(&left[start..]).zip(&right[start..]) {
                *row = u16::from_le_bytes([left, right]);
            }
            rows[count..].fill(0);
            let found = match length {
                5 => runs_in(&rows, count.min(BLOCK), 5),
                _ => runs_in(&rows, count.min(BLOCK), length),
            };
            if found {
                return true;
            }
        }
        false
    }
}

/// Whether a run of `length` begins in one of the first `count` rows.
#[inline(always)]
fn runs_in(rows: &[u16], count: usize, length: usize) -> bool {
    let mut found = [0; LANES];
    for start in (0..count).step_by(LANES) {
        let rows_from = |up: usize| -> [u16; LANES] {
            *rows[start + up..].first_chunk().expect("there is an overlap")
        };
        let first = rows_from(0);
        let [mut across, mut upright, mut rising, mut falling] = [first; 4];
        for up in 1..length {
            let next = rows_from(up);
            for lane in 0..LANES {
                across[lane] = across[lane] << 1 & first[lane];
                upright[lane] &= next[lane];
                rising[lane] = rising[lane] << 1 & next[lane];
                falling[lane] = falling[lane] >> 1 & next[lane];
            }
        }
        for lane in 0..LANES {
            found[lane] |= across[lane] | upright[lane] | rising[lane] | falling[lane];
        }
    }
    found != [0; LANES]
}

/// The index and the bits of each word that is not 0. Skips 0s by the block.
#[inline(always)]
fn nonzero<W: Copy>(
    words: &[W],
    bits: impl Fn(W) -> u64 + Copy,
) -> impl Iterator<Item = (usize, u64)> {
    const BLOCK: usize = 16;
    let mut next = 0;
    core::iter::from_fn(
        #[inline(always)]
        move || loop {
            while next % BLOCK == 0
                && let Some(block) = words[next..].first_chunk::<BLOCK>()
                && block.iter().fold(0, |any, &word| any | bits(word)) == 0
            {
                next += BLOCK;
            }
            let word = bits(*words.get(next)?);
            next += 1;
            if word != 0 {
                return Some((next - 1, word));
            }
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use kinarow_core::{Rules, Size, Stones, Verdict, scan};

    #[test]
    fn both_paths_agree_with_the_scan() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut answers = [0; 2];
        for _ in 0..600 {
            let mut planes = BitPlanes::new(Size::new(rng.u16(1..150), rng.u16(1..150)).unwrap());
            for _ in 0..rng.usize(..planes.size.area()) >> rng.u8(..6) {
                let cell = planes.size.cell(rng.usize(..planes.size.area())).unwrap();
                planes.toggle(cell, Player::First);
            }
            let length = rng.u16(1..8);
            let answer = planes.has_run_portable(Player::First, length);
            let scanned =
                scan::judge(Rules::new(planes.size, length).unwrap(), &planes) == Verdict::First;
            assert_eq!([answer, planes.has_run(Player::First, length)], [scanned; 2]);
            answers[usize::from(answer)] += 1;
        }
        assert!(answers.iter().all(|&count| count > 30), "{answers:?}");
    }

    #[test]
    fn one_run_is_found_wherever_it_lies_in_a_crowd_and_alone() {
        let (mut rng, size) = (fastrand::Rng::with_seed(2), Size::new(101, 203).unwrap());
        let mut crowd = BitPlanes::new(size);
        size.cells()
            .filter(|cell| cell.col % 4 == 0 && cell.row % 4 == 0)
            .for_each(|cell| crowd.toggle(cell, Player::First));
        for background in [crowd, BitPlanes::new(size)].iter().cycle().take(4000) {
            let (start, length) = (size.cell(rng.usize(..size.area())).unwrap(), rng.u16(4..13));
            let direction = rng.choice(Direction::ALL).unwrap();
            let mut planes = background.clone();
            for cell in (0..length).filter_map(|steps| size.step(start, direction, steps.into())) {
                _ = planes.place(cell, Player::First);
            }
            let laid = planes.run(start, direction).unwrap().length().max(3);
            assert!(laid == 3 || planes.has_run(Player::First, laid), "{start} {direction:?}");
            assert!(!planes.has_run(Player::First, laid + 1), "{start} {direction:?}");
        }
    }
}
