//! A sieve that spares most cells the test.

use crate::geometry::{Cell, Direction};
use crate::stones::{Player, Stones, cells_of_bits, pieces_near, vacant_bits};

/// Some empty cells, by rising index, among which are all that are forbidden to `player`.
#[inline]
pub(crate) fn candidates(stones: &impl Stones, player: Player) -> impl Iterator<Item = Cell> {
    pieces_near(stones, player, 3)
        .flat_map(move |start| cells_of_bits(start, crowded_bits(stones, player, start)))
}

/// The empty cells, in a piece of a row, that have enough of `player`'s stones within three steps to be
/// forbidden: two in each of two directions, or three in one.
fn crowded_bits(stones: &impl Stones, player: Player, start: Cell) -> u64 {
    let mut rows = [0; 7];
    for (bits, steps) in rows.iter_mut().zip(-3..) {
        *bits =
            start.step(Direction::Vertical, steps).map_or(0, |row| stones.row_bits(row)[player]);
    }
    let (mut one_direction, mut crowded) = (0, 0);
    for direction in Direction::ALL {
        let (right, up) = direction.delta();
        let (mut one, mut two) = (0, 0);
        for steps in [-3, -2, -1, 1, 2, 3] {
            let own = rows[(3 + steps * up) as usize].rotate_right((steps * right) as u32);
            crowded |= two & own;
            two |= one & own;
            one |= own;
        }
        crowded |= one_direction & two;
        one_direction |= two;
    }
    // The three cells at each end of a piece have neighbours in the next piece.
    let ends = if stones.size().width() > 64 { 0b111 | 0b111 << 61 } else { 0 };
    if crowded | ends == 0 { 0 } else { (crowded | ends) & vacant_bits(stones, start) }
}
