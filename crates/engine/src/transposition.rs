//! The transposition table, and the Zobrist keys that index it.

use crate::score::{self, Value};
use kinarow_core::spans::Point;
use kinarow_core::{Player, splitmix};
use std::cmp::Reverse;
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
        self.depth >= depth && self.is_outside(alpha, beta)
    }

    pub(crate) fn is_outside(self, alpha: Value, beta: Value) -> bool {
        let high = self.bound != Bound::Upper && self.value >= beta;
        let low = self.bound != Bound::Lower && self.value <= alpha;
        high || low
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

    /// The table for a new search. The `rules` are all that the keys of positions leave out.
    pub(crate) fn of(&mut self, rules: impl Hash, threads: usize) -> &TranspositionTable {
        let rules = BuildHasherDefault::<DefaultHasher>::new().hash_one(rules);
        self.last.take_if(|(last, _)| *last != rules);
        let (_, table) =
            self.last.get_or_insert_with(|| (rules, TranspositionTable::new(self.bytes)));
        table.generation = table.generation.wrapping_add(1);
        table.writes_first = threads > 1 && table.generation <= SEARCHES_TO_MAP;
        table
    }

    pub(crate) fn forget(&mut self) {
        self.last = None;
    }
}

/// A packed entry, and the key mixed with that. So threads need no lock (Hyatt's XOR trick): where two have
/// written half each, no key fits.
type Slot = [AtomicU64; 2];

/// The slots that a key may use. They fill a cache line.
const WAYS: usize = 4;

/// After so many searches, most pages of a table have been written.
const SEARCHES_TO_MAP: u8 = 4;

/// An entry as one word. From the lowest bit: the move, the value, the bound, the generation and the depth.
#[derive(Clone, Copy)]
struct Packed(u64);

impl Packed {
    /// Wins are stored as distances from the position, not from the root, `ply` moves above it.
    fn new(entry: Entry, ply: i32, generation: u8) -> Self {
        Self(
            u64::from(entry.best.map_or(u16::MAX, |point| point as u16))
                | u64::from(score::delayed(entry.value, -ply) as u16) << 16
                | (entry.bound as u64) << 32
                | u64::from(generation) << 34
                | (entry.depth.max(0) as u64) << 42,
        )
    }

    fn entry(self, ply: i32) -> Entry {
        Entry {
            best: Some(self.0 as u16).filter(|&point| point != u16::MAX).map(Point::from),
            value: score::delayed((self.0 >> 16) as i16 as Value, ply),
            bound: [Bound::Upper, Bound::Lower, Bound::Exact][(self.0 >> 32) as usize & 3],
            depth: (self.0 >> 42) as i32,
        }
    }

    /// A full bucket gives up an entry of the oldest search, and of those the shallowest. A forced
    /// result is kept like a deep one, since the line of a win is read from the table.
    fn worth(self, generation: u8) -> (bool, Reverse<u8>, bool, i32) {
        let (age, entry) = (generation.wrapping_sub((self.0 >> 34) as u8), self.entry(0));
        (self.0 != 0, Reverse(age), score::is_decided(entry.value), entry.depth)
    }
}

pub(crate) struct TranspositionTable {
    slots: Box<[Slot]>,
    /// The first slot that starts a cache line. Memory that is asked to be aligned is not zeroed lazily.
    first: usize,
    buckets: usize,
    /// It counts the searches.
    generation: u8,
    /// Whether a probe begins with a write. A new page that is read first is copied at its first
    /// write, and that interrupts every thread.
    writes_first: bool,
}

impl TranspositionTable {
    /// If the system refuses the memory, there is one bucket.
    fn new(bytes: usize) -> Self {
        const LEAST: usize = 2 * WAYS;
        let slots = <[Slot]>::new_box_zeroed_with_elems((bytes / size_of::<Slot>()).max(LEAST))
            .unwrap_or_else(|_| Box::new(<[Slot; LEAST]>::default()));
        let first = (slots.as_ptr().addr() / size_of::<Slot>()).wrapping_neg() % WAYS;
        Self { first, buckets: slots.len() / WAYS - 1, slots, generation: 0, writes_first: false }
    }

    /// Starts to fetch a bucket, so that other work hides the cache miss.
    pub(crate) fn prefetch(&self, key: u64) {
        prefetch_index::prefetch_index(&self.slots, self.index(key));
    }

    pub(crate) fn get(&self, key: u64, ply: i32) -> Option<Entry> {
        let found = self.bucket(key).find(|&(_, stored_key, _)| stored_key == key);
        found.map(|(_, _, packed)| packed.entry(ply))
    }

    pub(crate) fn put(&self, key: u64, ply: i32, entry: Entry) {
        let ([mixed, stored], stored_key, old) = (self.bucket(key))
            .min_by_key(|&(_, stored_key, old)| (stored_key != key, old.worth(self.generation)))
            .expect("a bucket has slots");
        // A win gives way only to a quicker one, so that an announced win comes in time.
        let (old, Packed(new)) = (old.entry(ply), Packed::new(entry, ply, self.generation));
        if stored_key == key && old.proves_win() && !(entry.proves_win() && entry.value > old.value)
        {
            return;
        }
        mixed.store(key ^ new, Relaxed);
        stored.store(new, Relaxed);
    }

    /// Each slot that the key may use, with the key and the entry that it holds.
    fn bucket(&self, key: u64) -> impl Iterator<Item = (&Slot, u64, Packed)> {
        let slots = &self.slots[self.index(key)..][..WAYS];
        if self.writes_first {
            _ = slots[0][0].compare_exchange(0, 0, Relaxed, Relaxed);
        }
        slots.iter().map(|slot| {
            let [mixed, packed] = slot.each_ref().map(|word| word.load(Relaxed));
            (slot, mixed ^ packed, Packed(packed))
        })
    }

    fn index(&self, key: u64) -> usize {
        self.first + WAYS * ((u128::from(key) * self.buckets as u128) >> 64) as usize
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

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(depth: i32, value: Value) -> Entry {
        Entry { best: Some(7), value, depth, bound: Bound::Lower }
    }

    #[test]
    fn a_full_bucket_gives_up_the_oldest_and_then_the_shallowest() {
        let mut last = LastTable::new(0);
        let kept = |table: &TranspositionTable| {
            (1..=7).filter(|&key| table.get(key, 0).is_some()).collect::<Vec<_>>()
        };
        let table = last.of((), 1);
        for (key, depth, value) in [(1, 0, score::WIN - 9), (2, 90, 0), (3, 10, 0), (4, 80, 0)] {
            table.put(key, 0, entry(depth, value));
        }
        table.put(5, 0, entry(20, 0));
        assert_eq!(kept(table), [1, 2, 4, 5]);
        let table = last.of((), 1);
        table.put(6, 0, entry(0, 0));
        table.put(7, 0, entry(0, 0));
        assert_eq!(kept(table), [1, 2, 6, 7]);
    }

    #[test]
    fn a_win_is_kept_as_a_distance_until_a_quicker_one_comes() {
        let mut last = LastTable::new(1 << 10);
        let table = last.of((), 1);
        for (value, expected) in
            [(score::WIN - 9, 9), (50, 9), (score::WIN - 11, 9), (score::WIN - 7, 7)]
        {
            table.put(1, 4, entry(3, value));
            assert_eq!(table.get(1, 0).map(|entry| entry.value), Some(score::WIN - expected + 4));
        }
    }
}
