//! What can be read off one side's lines.

use super::set::Set;

/// The weight of a line with no empty cell. Each empty cell halves it.
pub(super) const FULL_WEIGHT: u32 = 1 << 16;

/// The empty cells of a span in which the other side has no stone.
#[derive(Clone, Copy)]
pub(super) struct Line<const N: usize> {
    pub(super) cells: Set<N>,
    /// The whole span.
    pub(super) span: Set<N>,
    pub(super) len: u16,
}

impl<const N: usize> Line<N> {
    pub(super) fn new(span: Set<N>, stones: Set<N>) -> Self {
        let cells = span - stones;
        Self { cells, span, len: cells.len() as u16 }
    }

    /// The line less `cells`, of which it must hold one at most.
    #[inline]
    pub(super) fn without(&self, cells: Set<N>) -> Self {
        Self {
            cells: self.cells - cells,
            len: self.len - u16::from(self.cells.meets(cells)),
            ..*self
        }
    }

    /// The chance that coin tosses fill the line, rounded up.
    #[inline]
    pub(super) fn weight(&self) -> u32 {
        FULL_WEIGHT >> self.len.min(16)
    }
}

/// Drops each line that holds all of a neighbour in the list, since that one is filled first. Returns
/// how many are left, at the front.
pub(super) fn drop_supersets<const N: usize>(lines: &mut [Line<N>]) -> usize {
    let mut kept = 0;
    for index in 0..lines.len() {
        let line = lines[index];
        if kept > 0 && line.cells.includes(lines[kept - 1].cells) {
            continue;
        }
        while kept > 0 && lines[kept - 1].cells.includes(line.cells) {
            kept -= 1;
        }
        lines[kept] = line;
        kept += 1;
    }
    kept
}

/// One side's lines at a glance.
#[derive(Clone, Copy)]
pub(super) struct Survey<const N: usize> {
    /// The cells of all their spans, stones included.
    pub(super) cover: Set<N>,
    /// The cells that win at once.
    pub(super) threats: Set<N>,
    /// The cells that make a threat.
    pub(super) forcing: Set<N>,
    /// The cells in several lines of two. Such a cell makes two threats, unless the lines are equal.
    crossings: Set<N>,
    /// The sum of the weights.
    pub(super) potential: u32,
}

impl<const N: usize> Survey<N> {
    #[inline]
    pub(super) fn of(lines: &[Line<N>]) -> Self {
        let none = Set::EMPTY;
        let mut survey =
            Self { cover: none, threats: none, forcing: none, crossings: none, potential: 0 };
        for line in lines {
            let cells_if_len = |len| if line.len == len { line.cells } else { none };
            survey.cover |= line.span;
            survey.threats |= cells_if_len(1);
            survey.crossings |= survey.forcing & cells_if_len(2);
            survey.forcing |= cells_if_len(2);
            survey.potential += line.weight();
        }
        survey
    }

    /// Each cell that makes two threats or more, with the cells where a stone would prevent that.
    #[inline]
    pub(super) fn forks(&self, lines: &[Line<N>]) -> impl Iterator<Item = (usize, Set<N>)> {
        self.crossings.cells().filter_map(|cell| {
            let twos = lines.iter().filter(|line| line.len == 2 && line.cells.contains(cell));
            let cells = twos.fold(Set::EMPTY, |cells, line| cells | line.cells);
            match cells.len() {
                ..=2 => None,
                3 => Some((cell, cells)),
                _ => Some((cell, Set::of(cell))),
            }
        })
    }

    /// The cells where a stone would prevent every fork.
    #[inline]
    pub(super) fn fork_stoppers(&self, lines: &[Line<N>]) -> Set<N> {
        self.forks(lines).fold(Set::ALL, |all, (_, stoppers)| all & stoppers)
    }
}

/// A number for each cell.
#[derive(Clone)]
pub(super) struct Weights<const N: usize>([[u32; 64]; N]);

impl<const N: usize> Weights<N> {
    pub(super) const ZERO: Self = Self([[0; 64]; N]);

    #[inline]
    fn at_mut(&mut self, cell: usize) -> &mut u32 {
        &mut self.0[cell / 64 % N][cell % 64]
    }

    #[inline]
    pub(super) fn set(&mut self, cell: usize, weight: u32) {
        *self.at_mut(cell) = weight;
    }

    #[inline]
    pub(super) fn remove(&mut self, line: &Line<N>) {
        line.cells.cells().for_each(|cell| *self.at_mut(cell) -= line.weight());
    }

    #[inline]
    pub(super) fn squares(&self) -> u64 {
        self.0.as_flattened().iter().map(|&weight| u64::from(weight).pow(2)).sum()
    }

    #[inline]
    pub(super) fn add_lines(&mut self, lines: &[Line<N>]) {
        for line in lines {
            line.cells.cells().for_each(|cell| *self.at_mut(cell) += line.weight());
        }
    }

    #[inline]
    pub(super) fn at(&self, cell: usize) -> u32 {
        self.0[cell / 64 % N][cell % 64]
    }

    #[inline]
    pub(super) fn heaviest(&self, cells: Set<N>) -> Option<usize> {
        cells.cells().max_by_key(|&cell| self.at(cell))
    }

    /// The cells, from the heaviest.
    #[inline]
    pub(super) fn by_weight(&self, mut cells: Set<N>) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            self.heaviest(cells).inspect(|&cell| cells = cells - Set::of(cell))
        })
    }
}

/// Adds cells to `zone` until it holds two of every line, so that no stones outside it make a threat.
pub(super) fn widen<const N: usize>(mut zone: Set<N>, lines: &[Line<N>]) -> Set<N> {
    for line in lines {
        let missing = 2usize.saturating_sub((line.cells & zone).len());
        zone |= (line.cells - zone).cells().take(missing).collect();
    }
    zone
}
