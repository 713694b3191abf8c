use crate::support;
use fastrand::Rng;
use kinarow_core::custom::Playable;
use kinarow_core::{Board, Cell, Grid, Rules, Winning};

/// `KINAROW_ROUNDS=50` tries fifty times as many positions.
pub(crate) fn rounds() -> usize {
    std::env::var("KINAROW_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap())
}

/// Random play that leaves so many cells, and seldom a win in one. `None` at a dead end.
pub(crate) fn position(rules: Rules, empty: usize, rng: &mut Rng) -> Option<Grid> {
    let mut board = support::start(rules, rng);
    while board.empty_count() > empty {
        let mut cells: Vec<Cell> = board.legal_cells().collect();
        rng.shuffle(&mut cells);
        let quiet = cells.iter().map(|&cell| board.after(cell.into()));
        let quiet = quiet.filter(|next| next.outcome().is_none()).take(12);
        board = quiet.min_by_key(|next| {
            let winning = Winning::of(next);
            winning.first.len() + winning.second.len()
        })?;
    }
    Some(board)
}
