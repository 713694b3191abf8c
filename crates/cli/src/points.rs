//! Forbidden points and winning cells, as the commands name them.

use kinarow_core::renju::Foul;
use kinarow_core::{Cell, Player, Winning};
use std::collections::BTreeMap;

/// A line that names the forbidden points, or nothing if there are none.
pub(crate) fn forbidden(player: Player, points: Option<&BTreeMap<Cell, Foul>>) -> String {
    let named: Vec<_> =
        points.into_iter().flatten().map(|(cell, foul)| format!("{cell} ({foul})")).collect();
    if named.is_empty() {
        String::new()
    } else {
        format!("Forbidden to {}: {}.\n", player.symbol(), named.join(", "))
    }
}

/// A line for each side that could win at once.
pub(crate) fn winning(winning: &Winning) -> String {
    let line = |player: Player| {
        let names: Vec<_> = winning.cells(player).iter().map(Cell::to_string).collect();
        let line = format!("Winning cells of {}: {}.\n", player.symbol(), names.join(", "));
        (!names.is_empty()).then_some(line)
    };
    let lines = Player::ALL.into_iter().filter_map(line).reduce(|first, second| first + &second);
    lines.unwrap_or_else(|| "Winning cells: none.\n".into())
}

/// Whether either side would win on this cell.
pub(crate) fn is_winning(winning: &Winning, cell: Cell) -> bool {
    Player::ALL.iter().any(|&player| winning.cells(player).contains(&cell))
}
