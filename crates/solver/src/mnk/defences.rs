//! The defender's first choices: those that a pairing proves at once, or nearly does.

use super::lines::{FULL_WEIGHT, Line, Weights};
use super::pairing::{MOST_MISSES, Pairing};
use super::set::Set;
use smallvec::SmallVec;

/// So many of the heaviest cells are ranked, and so many of those are tried for a pairing.
const RANKED: usize = 12;
const PAIRED: usize = 8;
/// Where the defender has lines too, fewer are tried, as counter-threats often serve better.
const PAIRED_WITH_COUNTER_PLAY: usize = 4;
/// What a line with no pair adds to the sum of the squared weights.
const COST_OF_A_MISS: u64 = (FULL_WEIGHT as u64).pow(2) / 8;

/// The attacker's lines, with the defender to choose among `cells`.
pub(super) struct Defences<'a, const N: usize, const L: usize> {
    pub(super) lines: &'a [Line<N>],
    pub(super) pairing: &'a Pairing<N, L>,
    pub(super) cells: Set<N>,
    /// The cells that a pairing should leave out if it can.
    pub(super) spared: Set<N>,
}

impl<const N: usize, const L: usize> Defences<'_, N, L> {
    /// One of the heaviest cells that leaves a pairing, and the paired cells.
    pub(super) fn pair(&self, weights: &Weights<N>) -> Option<(usize, Set<N>)> {
        let mut heaviest = weights.by_weight(self.cells).take(PAIRED_WITH_COUNTER_PLAY);
        heaviest.find_map(|cell| Some((cell, self.pairing.find(Some(cell), self.spared, 1).ok()?)))
    }

    /// As [`pair`](Self::pair), for a defender who only blocks. If it finds none, it raises the weights
    /// of the best cells: those that leave the attacker no heavy cells, and few lines with no pair.
    pub(super) fn pair_or_rank(&self, weights: &mut Weights<N>) -> Option<(usize, Set<N>)> {
        let heaviest = weights.by_weight(self.cells).take(RANKED);
        let mut ranked: SmallVec<[_; RANKED]> =
            heaviest.map(|cell| (self.squares_after(weights, cell), cell)).collect();
        ranked.sort_unstable();
        for (rank, (cost, cell)) in ranked.iter_mut().enumerate() {
            let attempt =
                (rank < PAIRED).then(|| self.pairing.find(Some(*cell), self.spared, MOST_MISSES));
            match attempt.unwrap_or(Err(MOST_MISSES)) {
                Ok(paired) => return Some((*cell, paired)),
                Err(misses) => *cost += misses as u64 * COST_OF_A_MISS,
            }
        }
        ranked.sort_unstable();
        (0..).zip(ranked).for_each(|(rank, (_, cell))| weights.set(cell, u32::MAX - rank));
        None
    }

    /// The sum of the squared weights, once a cell is blocked.
    fn squares_after(&self, weights: &Weights<N>, cell: usize) -> u64 {
        let mut left = weights.clone();
        self.pairing.through(cell).cells().for_each(|index| left.remove(&self.lines[index]));
        left.squares()
    }
}
