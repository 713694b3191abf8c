//! The parity of threats under gravity: who wins if the columns just fill up.
//!
//! Nobody wants to play under a point on which either side would win. Once only such moves are left,
//! the side to move must give up one of its own points, or lose. How many cells are left says who that is.

use super::state::State;
use crate::score::Value;
use kinarow_core::Player;
use kinarow_core::spans::Point;
use smallvec::SmallVec;
use std::cmp::Reverse;

/// What it is worth to win that race.
const WORTH: Value = 160;
/// The orders in which points can be given up are many, so no more than these are counted.
const MOST_POINTS: usize = 7;

/// An empty point that would win.
#[derive(Clone, Copy)]
struct Winning {
    column: Point,
    /// The points above it.
    above: usize,
    /// For the side to move, and for the other.
    wins: [bool; 2],
}

/// For the side to move.
pub(super) fn estimate(state: &State) -> Value {
    let mut points = SmallVec::<[Winning; 16]>::new();
    for player in Player::ALL {
        let gaps = state.lacking(player, 1).map(|gaps| gaps[0]);
        for gap in gaps.filter(|&gap| !state.is_playable(gap)) {
            let (column, above) = state.columns[gap as usize];
            let wins = [player == state.mover(), player != state.mover()];
            points.push(Winning { column, above, wins });
        }
    }
    if points.is_empty() {
        return 0;
    }
    points.sort_unstable_by_key(|point| (Reverse(point.above), point.column));
    points.dedup_by(|next, kept| {
        let is_same = (next.column, next.above) == (kept.column, kept.above);
        kept.wins = [0, 1].map(|side| kept.wins[side] || is_same && next.wins[side]);
        is_same
    });
    points.truncate(MOST_POINTS);
    points.sort_unstable_by_key(|point| (point.column, Reverse(point.above)));
    let mut columns: SmallVec<[_; 8]> = points.chunk_by(|a, b| a.column == b.column).collect();
    WORTH * result(&mut columns, state.now.empty)
}

/// 1 if the side to move wins, -1 if it loses, and else 0. Each column has its points lowest first.
fn result(columns: &mut [&[Winning]], empty: usize) -> Value {
    const SIGNS: [Value; 2] = [1, -1];
    let mut stuck = 0;
    for column in columns.iter() {
        let [lowest, rest @ ..] = column else { continue };
        // Of two points on top of each other, only the lower can be blocked.
        let next = rest.first().filter(|next| next.above + 1 == lowest.above);
        let has_both = |&side: &usize| !lowest.wins[1 - side] && next.is_some_and(|n| n.wins[side]);
        if let Some(side) = (0..2).find(has_both) {
            return SIGNS[side];
        }
        stuck += lowest.above + 2;
    }
    if stuck == 0 {
        return 0;
    }
    let (side, mut best) = ((empty + stuck) % 2, -1);
    for index in 0..columns.len() {
        let column = columns[index];
        if best < 1 && column.first().is_some_and(|lowest| !lowest.wins[1 - side]) {
            columns[index] = &column[1..];
            best = best.max(SIGNS[side] * result(columns, empty));
            columns[index] = column;
        }
    }
    SIGNS[side] * best
}

#[cfg(test)]
mod tests {
    use super::*;

    /// On Connect Four's empty board, with each side's points in columns of their own, by row from 1.
    fn winner(first: &[usize], second: &[usize]) -> Value {
        let point = |row: usize, wins| [Winning { column: 0, above: 6 - row, wins }];
        let firsts = first.iter().map(|&row| point(row, [true, false]));
        let points: Vec<_> =
            firsts.chain(second.iter().map(|&row| point(row, [false, true]))).collect();
        result(&mut points.iter().map(|column| &column[..]).collect::<Vec<_>>(), 42)
    }

    #[test]
    fn it_follows_the_rules_of_odd_and_even_threats() {
        assert_eq!([winner(&[3], &[]), winner(&[4], &[]), winner(&[3], &[2])], [1, 0, 1]);
        assert_eq!([winner(&[], &[4]), winner(&[], &[3]), winner(&[3], &[3])], [-1, 0, 0]);
        assert_eq!([winner(&[], &[3, 5]), winner(&[4], &[2])], [-1, -1]);
    }
}
