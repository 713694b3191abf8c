//! The *memo*: what is known of the positions that have been searched.

use super::point::Point;
use crate::score::{self, Value};

/// How a stored value relates to the true one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bound {
    AtMost,
    AtLeast,
    Exact,
}

impl Bound {
    /// Of a value that a search in this range returned.
    pub(super) fn of(value: Value, alpha: Value, beta: Value) -> Self {
        match value {
            _ if value >= beta => Self::AtLeast,
            _ if value > alpha => Self::Exact,
            _ => Self::AtMost,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) best: Option<Point>,
    pub(super) value: Value,
    pub(super) depth: i32,
    pub(super) bound: Bound,
}

impl Entry {
    /// Whether the side to move is known to win, at least as soon as the value says.
    pub(super) fn proves_win(self) -> bool {
        self.bound != Bound::AtMost && score::is_win(self.value)
    }

    pub(super) fn proves_loss(self) -> bool {
        self.bound != Bound::AtLeast && score::is_win(-self.value)
    }

    /// Whether this shows that a search to `depth` would end outside the range.
    pub(super) fn settles(self, depth: i32, alpha: Value, beta: Value) -> bool {
        let high = self.bound != Bound::AtMost && self.value >= beta;
        let low = self.bound != Bound::AtLeast && self.value <= alpha;
        self.depth >= depth && (high || low)
    }
}

/// Slots of a key and a packed entry. Plain words let the system hand out zeroed pages lazily.
pub(super) struct Memo(Vec<[u64; 2]>);

impl Memo {
    pub(super) fn new(bytes: usize) -> Self {
        Self(vec![[0; 2]; (bytes / size_of::<[u64; 2]>()).max(1)])
    }

    pub(super) fn get(&self, key: u64, ply: i32) -> Option<Entry> {
        let [stored, data] = self.0[self.index(key)];
        (stored == key).then(|| Entry {
            best: Some(Point(data as u16)).filter(|point| point.0 != u16::MAX),
            value: score::delayed((data >> 16) as i16 as Value, ply),
            bound: [Bound::AtMost, Bound::AtLeast, Bound::Exact][(data >> 32) as u8 as usize],
            depth: (data >> 40) as i32,
        })
    }

    /// Wins are stored as distances from the position, not from the root, `ply` moves above it.
    pub(super) fn put(&mut self, key: u64, ply: i32, entry: Entry) {
        // A win gives way only to a quicker one, so that an announced win comes in time.
        let is_quicker = |old: Entry| entry.proves_win() && entry.value > old.value;
        if self.get(key, ply).is_some_and(|old| old.proves_win() && !is_quicker(old)) {
            return;
        }
        let data = u64::from(entry.best.map_or(u16::MAX, |point| point.0))
            | u64::from(score::delayed(entry.value, -ply) as u16) << 16
            | (entry.bound as u64) << 32
            | (entry.depth.max(0) as u64) << 40;
        let index = self.index(key);
        self.0[index] = [key, data];
    }

    fn index(&self, key: u64) -> usize {
        ((u128::from(key) * self.0.len() as u128) >> 64) as usize
    }
}
