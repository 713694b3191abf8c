use fastrand::Rng;
use kinarow_core::{Board, Grid, Rules, Symmetry};

/// A board with no stones. Half the time it has a few blocked cells, which are often symmetric.
pub(crate) fn start(rules: Rules, rng: &mut Rng) -> Grid {
    let (mut board, size) = (Grid::new(rules), rules.size());
    if rng.bool() {
        let symmetry = rng.choice(Symmetry::ALL).unwrap();
        let mut cells: Vec<_> = (0..rng.usize(1..=1 + size.area() / 16))
            .filter_map(|_| size.cell(rng.usize(..size.area())))
            .flat_map(|cell| [cell, symmetry.apply(cell, size).unwrap_or(cell)])
            .collect();
        cells.retain(|&cell| size.contains(cell));
        cells.sort_unstable();
        cells.dedup();
        if cells.len() < size.area() {
            board.block(cells).unwrap();
        }
    }
    board
}
