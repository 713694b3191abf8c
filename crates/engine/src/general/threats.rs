//! Runs that one turn could complete.

use kinarow_core::{Board, Cell, Direction, Player};
use smallvec::SmallVec;

/// Runs that lack more stones than this are left to the search, as they grow too many to list.
const MOST_MISSING: u16 = 4;

/// The empty cells of a run, bottom first, so that under gravity they can be played in order.
pub(super) type Threat = SmallVec<[Cell; MOST_MISSING as usize]>;

/// The ways in which `player` could extend stones on the board to a win, with so many more.
pub(super) fn within(board: &impl Board, player: Player, stones: u16) -> Vec<Threat> {
    let (rules, most) = (board.rules(), stones.min(MOST_MISSING));
    let mut threats = Vec::new();
    for (stone, direction) in board.stones(player).flat_map(|at| Direction::ALL.map(|d| (at, d))) {
        // Each span is found once, from its first stone.
        let behind = (1..=most).map_while(|back| rules.step(stone, direction, -i32::from(back)));
        let starts = behind.take_while(|&cell| board.stone(cell).is_none()).chain([stone]);
        threats.extend(starts.filter_map(|start| gaps(board, player, start, direction, most)));
    }
    threats.retain(|cells| is_playable(board, cells) && rules.would_win(board, player, cells));
    threats
}

/// Whether so many stones can spoil every threat.
pub(super) fn can_block(threats: &[&Threat], stones: u16) -> bool {
    let Some(first) = threats.first() else { return true };
    stones >= MOST_MISSING
        || stones > 0 && first.iter().any(|&cell| can_block(&left_by(threats, cell), stones - 1))
}

/// The threats that a stone on `cell` does not spoil.
pub(super) fn left_by<'a>(threats: &[&'a Threat], cell: Cell) -> Vec<&'a Threat> {
    threats.iter().copied().filter(|threat| !threat.contains(&cell)).collect()
}

/// The empty cells of the span from `start`, if there are `most` at most and the rest is `player`'s.
fn gaps(
    board: &impl Board,
    player: Player,
    start: Cell,
    direction: Direction,
    most: u16,
) -> Option<Threat> {
    let mut gaps = Threat::new();
    for cell in board.rules().span(start, direction)? {
        match board.stone(cell) {
            None if gaps.len() < most.into() => gaps.push(cell),
            stone if stone == Some(player) => {}
            _ => return None,
        }
    }
    gaps.sort_unstable_by_key(|cell| cell.row);
    Some(gaps)
}

fn is_playable(board: &impl Board, cells: &[Cell]) -> bool {
    let is_filled = |cell| board.stone(cell).is_some() || cells.contains(&cell);
    let rests = |cell: &Cell| cell.step(Direction::Vertical, -1).is_none_or(is_filled);
    !board.rules().has_gravity() || cells.iter().all(rests)
}
