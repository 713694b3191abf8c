//! The transposition table, and the Zobrist keys that index it.

use crate::score::{self, Value};
use kinarow_core::spans::Point;
use kinarow_core::{Player, splitmix};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use zerocopy::FromZeros;

/// How a stored value relates to the true one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bound {
    Upper,
    Lower,
    Exact,
}

impl Bound {
    /// Of a value that a search in this range returned.
    pub(crate) fn of(value: Value, alpha: Value, beta: Value) -> Self {
        match value {
            _ if value >= beta => Self::Lower,
            _ if value > alpha => Self::Exact,
            _ => Self::Upper,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Entry {
    /// Below `u16::MAX`.
    pub(crate) best: Option<Point>,
    pub(crate) value: Value,
    pub(crate) depth: i32,
    pub(crate) bound: Bound,
}

impl Entry {
    /// Whether the side to move is known to win, at least as soon as the value says.
    pub(crate) fn proves_win(self) -> bool {
        self.bound != Bound::Upper && score::is_win(self.value)
    }

    pub(crate) fn proves_loss(self) -> bool {
        self.bound != Bound::Lower && score::is_win(-self.value)
    }

    /// Whether this shows that a search to `depth` would end outside the range.
    pub(crate) fn settles(self, depth: i32, alpha: Value, beta: Value) -> bool {
        let high = self.bound != Bound::Upper && self.value >= beta;
        let low = self.bound != Bound::Lower && self.value <= alpha;
        self.depth >= depth && (high || low)
    }
}

/// The table of the game last played.
pub(crate) struct LastTable {
    bytes: usize,
    last: Option<(u64, TranspositionTable)>,
}

impl LastTable {
    pub(crate) fn new(bytes: usize) -> Self {
        Self { bytes, last: None }
    }

    /// The `rules` are all that the keys of positions leave out.
    pub(crate) fn of(&mut self, rules: impl Hash) -> &TranspositionTable {
        let rules = BuildHasherDefault::<DefaultHasher>::new().hash_one(rules);
        self.last.take_if(|(last, _)| *last != rules);
        &self.last.get_or_insert_with(|| (rules, TranspositionTable::new(self.bytes))).1
    }

    pub(crate) fn forget(&mut self) {
        self.last = None;
    }
}

/// A slot has a packed entry, and the key mixed with that. So threads need no lock (Hyatt's XOR trick): where two have
/// written half each, no key fits.
pub(crate) struct TranspositionTable(Box<[[AtomicU64; 2]]>);

impl TranspositionTable {
    /// The system hands out the zeroed pages lazily. If it refuses, nothing is remembered.
    fn new(bytes: usize) -> Self {
        let slots = <[_]>::new_box_zeroed_with_elems((bytes / size_of::<[u64; 2]>()).max(1));
        Self(slots.unwrap_or_else(|_| Box::new([Default::default()])))
    }

    /// Starts to fetch a slot, so that other work hides the cache miss.
    pub(crate) fn prefetch(&self, key: u64) {
        prefetch_index::prefetch_index(&self.0, self.index(key));
    }

    pub(crate) fn get(&self, key: u64, ply: i32) -> Option<Entry> {
        let [mixed, data] = self.0[self.index(key)].each_ref().map(|word| word.load(Relaxed));
        (mixed ^ data == key).then(|| Entry {
            best: Some(data as u16).filter(|&point| point != u16::MAX).map(Point::from),
            value: score::delayed((data >> 16) as i16 as Value, ply),
            bound: [Bound::Upper, Bound::Lower, Bound::Exact][(data >> 32) as u8 as usize],
            depth: (data >> 40) as i32,
        })
    }

    /// Wins are stored as distances from the position, not from the root, `ply` moves above it.
    pub(crate) fn put(&self, key: u64, ply: i32, entry: Entry) {
        // A win gives way only to a quicker one, so that an announced win comes in time.
        let is_quicker = |old: Entry| entry.proves_win() && entry.value > old.value;
        if self.get(key, ply).is_some_and(|old| old.proves_win() && !is_quicker(old)) {
            return;
        }
        let data = u64::from(entry.best.map_or(u16::MAX, |point| point as u16))
            | u64::from(score::delayed(entry.value, -ply) as u16) << 16
            | (entry.bound as u64) << 32
            | (entry.depth.max(0) as u64) << 40;
        let [mixed, stored] = &self.0[self.index(key)];
        mixed.store(key ^ data, Relaxed);
        stored.store(data, Relaxed);
    }

    fn index(&self, key: u64) -> usize {
        ((u128::from(key) * self.0.len() as u128) >> 64) as usize
    }
}

/// Keeps failed attacks apart from the main search's entries.
pub(crate) const FAILED_ATTACK: u64 = 0x9e37_79b9_7f4a_7c15;

/// What a stone adds to the key of a position.
pub(crate) fn stone_key(point: usize, player: Player) -> u64 {
    splitmix((point as u64) << 8 | player as u64)
}

/// What a blocked point adds.
pub(crate) fn blocked_key(point: usize) -> u64 {
    splitmix((point as u64) << 8 | 2)
}

/// What the side to move adds, with so many stones left in its turn.
pub(crate) fn turn_key(mover: Player, stones: u16) -> u64 {
    splitmix(u64::from(stones) << 8 | 4 | mover as u64)
}
