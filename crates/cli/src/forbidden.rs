//! Forbidden points, as the commands name them.

use kinarow_core::renju::Foul;
use kinarow_core::{Cell, Player};
use std::collections::BTreeMap;

/// A line that names them, or nothing if there are none.
pub(crate) fn line(player: Player, points: Option<&BTreeMap<Cell, Foul>>) -> String {
    let named: Vec<_> =
        points.into_iter().flatten().map(|(cell, foul)| format!("{cell} ({foul})")).collect();
    if named.is_empty() {
        String::new()
    } else {
        format!("Forbidden to {}: {}.\n", player.symbol(), named.join(", "))
    }
}
