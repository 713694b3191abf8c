//! Fouls, as a search with a clock sees them.

use kinarow_core::renju::Tangled;
use kinarow_core::{Cell, Player, Rules, Stones};

/// Far fewer than a board allows, since a node may ask about hundreds of points.
const STEPS: u64 = 128;

/// Whether `player` would lose by playing on `cell`. The searches keep off a point that is
/// [`Tangled`], and then claim no win or loss.
#[inline]
pub(crate) fn is_foul(
    rules: Rules,
    stones: &impl Stones,
    player: Player,
    cell: Cell,
) -> Result<bool, Tangled> {
    rules.foul(stones, player, cell, STEPS).map(|foul| foul.is_some())
}
