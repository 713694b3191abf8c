//! Proves by pairing that the attacker cannot win. If disjoint pairs of cells can be chosen so that
//! every line holds one, the defender answers each stone with its partner and blocks every line.

use super::lines::{FULL_WEIGHT, Line, Weights};
use super::set::Set;

/// Lines that weigh more than this have a pairing too seldom to look for one.
const MOST_POTENTIAL: u32 = 2 * FULL_WEIGHT;

/// A greedy search for a pairing, with memory that it reuses.
#[derive(Default)]
pub(super) struct Pairing<const N: usize> {
    /// The lines with no pair yet, less the cells that are paired.
    open: Vec<Line<N>>,
    /// Those that overlap the line in hand by a pair.
    near: Vec<Line<N>>,
}

impl<const N: usize> Pairing<N> {
    /// The paired cells, if it finds a pairing of the lines that miss the `blocked` cells.
    pub(super) fn find(&mut self, lines: &[Line<N>], blocked: Set<N>) -> Option<Set<N>> {
        let lines = lines.iter().filter(|line| !line.cells.meets(blocked));
        if lines.clone().map(Line::weight).sum::<u32>() > MOST_POTENTIAL {
            return None;
        }
        self.open.clear();
        self.open.extend(lines);
        let mut paired = Set::EMPTY;
        while let Some(&tightest) = self.open.iter().min_by_key(|line| line.len) {
            let pair = match tightest.len {
                ..2 => return None,
                2 => tightest.cells,
                _ => self.best_pair(tightest.cells)?,
            };
            paired |= pair;
            let mut kept = 0;
            for index in 0..self.open.len() {
                let line = self.open[index];
                self.open[kept] = line.without(pair);
                kept += usize::from(!line.cells.includes(pair));
            }
            self.open.truncate(kept);
        }
        Some(paired)
    }

    /// The pair of `cells` that settles the most lines, and takes the least from the others.
    #[inline]
    fn best_pair(&mut self, cells: Set<N>) -> Option<Set<N>> {
        let mut load = Weights::<N>::ZERO;
        self.near.clear();
        for line in &self.open {
            load.add(line.cells & cells, tightness(line));
            if (line.cells & cells).has_several() {
                self.near.push(*line);
            }
        }
        let (mut best, mut firsts) = (None, cells.cells());
        while let Some(a) = firsts.next() {
            for b in firsts.clone() {
                let pair = Set::of(a) | Set::of(b);
                let settled = self.near.iter().filter(|line| line.cells.includes(pair));
                let gain: u32 = settled.map(|line| 3 * tightness(line)).sum();
                let value = gain as i32 - (load.at(a) + load.at(b)) as i32;
                if best.is_none_or(|(most, _)| value > most) {
                    best = Some((value, pair));
                }
            }
        }
        best.map(|(_, pair)| pair)
    }
}

/// How much it hurts a line of three cells or more to lose one.
#[inline]
fn tightness<const N: usize>(line: &Line<N>) -> u32 {
    match line.len {
        ..=3 => 8,
        4 => 3,
        _ => 1,
    }
}
