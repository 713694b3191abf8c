//! Proves by pairing that the attacker cannot win. If disjoint pairs of cells can be chosen so that
//! every line holds one, the defender answers each stone with its partner and blocks every line.

use super::lines::Line;
use super::set::Set;

/// A longer line counts as this long.
const LONGEST: usize = 8;
/// An attempt ends once so many lines are left with no pair.
pub(super) const MOST_MISSES: usize = 10;

/// A greedy search for a pairing of up to `64 * L` lines. It works on sets of lines, by their index.
pub(super) struct Pairing<const N: usize, const L: usize> {
    /// The cells of each line.
    cells: Vec<Set<N>>,
    /// The lines through each cell.
    through: Vec<Set<L>>,
    /// At `n`, the lines of more than `n` cells.
    longer: [Set<L>; LONGEST],
}

impl<const N: usize, const L: usize> Pairing<N, L> {
    pub(super) fn new() -> Self {
        Self { cells: Vec::new(), through: vec![Set::EMPTY; 64 * N], longer: [Set::EMPTY; LONGEST] }
    }

    /// Takes up these lines, unless there are too many.
    pub(super) fn load(&mut self, lines: &[Line<N>]) -> Option<&Self> {
        if lines.len() > 64 * L {
            return None;
        }
        self.through.fill(Set::EMPTY);
        self.cells.clear();
        self.longer = [Set::EMPTY; LONGEST];
        for (index, line) in lines.iter().enumerate() {
            self.cells.push(line.cells);
            line.cells.cells().for_each(|cell| self.through[cell].insert(index));
            self.longer[usize::from(line.len).clamp(1, LONGEST) - 1].insert(index);
        }
        (1..LONGEST).rev().for_each(|n| self.longer[n - 1] |= self.longer[n]);
        Some(self)
    }

    /// The lines through a cell.
    pub(super) fn through(&self, cell: usize) -> Set<L> {
        self.through[cell]
    }

    /// The paired cells, if it finds a pairing of the lines that miss the `blocked` cell. It would
    /// rather leave the `spared` cells out. Otherwise, how many lines got no pair, up to `patience`.
    pub(super) fn find(
        &self,
        blocked: Option<usize>,
        spared: Set<N>,
        patience: usize,
    ) -> Result<Set<N>, usize> {
        let open = self.longer[0] - blocked.map_or(Set::EMPTY, |cell| self.through[cell]);
        pair_up(self, open, spared, patience)
    }

    /// The two of `cells` that settle the most `open` lines, and take the least from the others.
    #[inline(always)]
    fn best_pair(
        &self,
        cells: Set<N>,
        open: Set<L>,
        longer: &[Set<L>; LONGEST],
        spared: Set<N>,
    ) -> [usize; 2] {
        // The shorter a line is, the more it hurts to lose a cell.
        let (threes, fours) = (open - longer[3], open - longer[4]);
        let (mut choices, mut count) = ([(0, Set::EMPTY, 0); LONGEST], 0);
        let mut best = (i32::MIN, [0; 2]);
        for b in cells.cells().take(LONGEST) {
            let lines = self.through[b] & open;
            let load = tightness(lines, threes, fours) + 3 * i32::from(spared.contains(b));
            for &(a, others, others_load) in &choices[..count] {
                let value = 4 * tightness(lines & others, threes, fours) - load - others_load;
                best = if value > best.0 { (value, [a, b]) } else { best };
            }
            (choices[count], count) = ((b, lines, load), count + 1);
        }
        best.1
    }
}

#[inline(always)]
fn tightness<const L: usize>(lines: Set<L>, threes: Set<L>, fours: Set<L>) -> i32 {
    (lines.len() + 2 * (lines & fours).len() + 5 * (lines & threes).len()) as i32
}

/// Gives the shortest `open` line a pair, again and again. A hard proof spends most of its time here.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn pair_up<const N: usize, const L: usize>(
    pairing: &Pairing<N, L>,
    mut open: Set<L>,
    spared: Set<N>,
    patience: usize,
) -> Result<Set<N>, usize> {
    // From here on, a line's length leaves out the cells that are paired.
    let (mut longer, mut paired, mut misses) = (pairing.longer, Set::EMPTY, 0);
    loop {
        misses += (open - longer[1]).len();
        open = open & longer[1];
        if misses >= patience {
            return Err(patience);
        }
        let mut shortest = open;
        for &longer in longer[2..].iter().rev() {
            shortest = if longer.includes(open) { shortest } else { open - longer };
        }
        let Some(line) = shortest.first() else {
            return if misses == 0 { Ok(paired) } else { Err(misses) };
        };
        let cells = pairing.cells[line] - paired;
        let [a, b] = if longer[2].contains(line) {
            pairing.best_pair(cells, open, &longer, spared)
        } else {
            let mut cells = cells.cells();
            [cells.next(), cells.next()].map(|cell| cell.expect("an open line has two cells"))
        };
        let (first, second) = (pairing.through[a], pairing.through[b]);
        (paired, open) = (paired | Set::of(a) | Set::of(b), open - (first & second));
        for n in 1..LONGEST {
            let kept = if n + 1 < LONGEST { longer[n + 1] } else { Set::EMPTY };
            longer[n] = (longer[n] - (first | second)) | kept;
        }
    }
}
