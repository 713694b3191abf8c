//! The 64-bit hash of a position. Users store these values, so they never change; the formula is
//! documented at `Board::key`.

use crate::geometry::Cell;
use crate::rules::Turn;
use crate::stones::{Player, Stones};

pub(crate) fn key(stones: &impl Stones, turn: Turn) -> u64 {
    let mut key = splitmix(
        3 << 32
            | u64::from(turn.stones_left()) << 16
            | u64::from(turn.is_pass_pending()) << 1
            | turn.player() as u64,
    );
    for player in Player::ALL {
        key = stones.stones(player).fold(key, |key, cell| key ^ cell_key(player as u64 + 1, cell));
    }
    stones.blocked().fold(key, |key, cell| key ^ cell_key(4, cell))
}

#[inline]
fn cell_key(kind: u64, cell: Cell) -> u64 {
    splitmix(kind << 32 | u64::from(cell.row) << 16 | u64::from(cell.col))
}

/// The first output of SplitMix64 when seeded with `seed`.
#[inline]
pub fn splitmix(seed: u64) -> u64 {
    let z = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ z >> 31
}
