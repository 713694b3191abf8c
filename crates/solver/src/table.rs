//! The transposition table, which threads share without waiting for each other.
//!
//! A slot is a header word, the whole key and an optional payload. The header is a sequence lock: its
//! version is odd during a write, and a reader that sees it change reports a miss. So neither a
//! hash collision nor a race can attach a value to the wrong position.

use crate::allocation::{self, Block};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};
use zerocopy::{FromBytes, IntoBytes};

/// The slots in a bucket. With one-word keys they fill a cache line.
const WAYS: usize = 4;
// A header, from the lowest bit: two 16-bit bounds, 6 bits of work, and the version.
const WORK_SHIFT: u32 = 32;
const VERSION_SHIFT: u32 = 38;
const WRITING: u64 = 1 << VERSION_SHIFT;

/// The words in the key and in the payload of each entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct EntrySize {
    pub(crate) key: usize,
    pub(crate) payload: usize,
}

impl EntrySize {
    fn words(self) -> usize {
        1 + self.key + self.payload
    }
}

/// What is proven of a value: `low <= value <= high`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub(crate) low: i16,
    pub(crate) high: i16,
}

impl Bounds {
    /// What it shows that a value `reached` the `target`, or did not.
    #[inline]
    pub(crate) fn from_test(target: i32, reached: bool) -> Self {
        if reached {
            Self { low: target as i16, high: i16::MAX }
        } else {
            Self { low: i16::MIN, high: target as i16 - 1 }
        }
    }

    /// Whether the value is at least `target`, if the bounds tell.
    #[inline]
    pub(crate) fn reaches(self, target: i32) -> Option<bool> {
        let reached = i32::from(self.low) >= target;
        (reached || i32::from(self.high) < target).then_some(reached)
    }

    #[inline]
    fn of_header(header: u64) -> Self {
        Self { low: header as i16, high: (header >> 16) as i16 }
    }

    #[inline]
    fn bits(self) -> u64 {
        u64::from(self.low as u16) | u64::from(self.high as u16) << 16
    }
}

/// The table's memory.
#[derive(Debug)]
pub(crate) struct TableMemory {
    block: Option<Block>,
    entry_size: EntrySize,
}

impl TableMemory {
    /// No memory at all. Its table remembers nothing.
    pub(crate) fn none(entry_size: EntrySize) -> Self {
        Self { block: None, entry_size }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.block.as_ref().map_or(0, |block| block[..].as_bytes().len())
    }

    pub(crate) fn slots(&self) -> usize {
        self.bytes() / size_of::<u64>() / self.entry_size.words()
    }

    /// Moves the entries into a table of this size, unless the system refuses the memory.
    pub(crate) fn grow(&mut self, bytes: usize, go_on: impl Fn() -> bool) -> std::io::Result<()> {
        let block = allocation::zeroed(bytes / size_of::<u64>())?;
        let entry_size = self.entry_size;
        let mut old = std::mem::replace(self, Self { block: Some(block), entry_size });
        let (table, mut entry) = (self.table(), vec![0; entry_size.words()]);
        for (index, slot) in old.table().words.chunks_exact(entry_size.words()).enumerate() {
            if index % 256 == 0 && !go_on() {
                break;
            }
            entry.iter_mut().zip(slot).for_each(|(word, stored)| *word = stored.load(Relaxed));
            let (header, (key, payload)) = (entry[0], entry[1..].split_at(entry_size.key));
            if header != 0 {
                table.put(key, payload, Bounds::of_header(header), (1 << work(header)) >> 1);
            }
        }
        Ok(())
    }

    pub(crate) fn table(&mut self) -> TranspositionTable<'_> {
        let buckets = self.slots() / WAYS;
        let words = self.block.as_mut().map_or(&[][..], |block| {
            <[AtomicU64]>::mut_from_bytes(block[..].as_mut_bytes())
                .expect("a block is aligned and holds whole words")
        });
        TranspositionTable { words, buckets }
    }
}

/// A thread's view of the table. Keys and payloads must have the [`EntrySize`] of its [`TableMemory`].
#[derive(Clone, Copy)]
pub(crate) struct TranspositionTable<'a> {
    words: &'a [AtomicU64],
    buckets: usize,
}

impl<'a> TranspositionTable<'a> {
    /// It remembers nothing.
    pub(crate) const NONE: Self = Self { words: &[], buckets: 0 };

    /// The first so many buckets, as a table of their own.
    #[cfg(feature = "unstable-book-maker")]
    #[inline(always)]
    pub(crate) fn front(self, buckets: usize) -> Self {
        Self { buckets: self.buckets.min(buckets), ..self }
    }

    /// The bounds stored for `key`. Fills in the payload that came with the lower bound.
    #[inline(always)]
    pub(crate) fn get(self, key: &[u64], payload: &mut [u64]) -> Option<Bounds> {
        let slot = self.bucket(key, payload.len())?.find(|slot| holds(slot, key))?;
        let header = slot[0].load(Acquire);
        let still_there = holds(slot, key);
        for (word, stored) in payload.iter_mut().zip(&slot[1 + key.len()..]) {
            *word = stored.load(Relaxed);
        }
        fence(Acquire);
        let is_whole = header != 0 && header & WRITING == 0 && slot[0].load(Relaxed) == header;
        (still_there && is_whole).then(|| Bounds::of_header(header))
    }

    /// Starts to fetch the bucket of `key`, so that other work hides the cache miss.
    #[inline(always)]
    pub(crate) fn prefetch(self, key: &[u64]) {
        prefetch_index::prefetch_index(self.words, self.bucket_start(key, 0));
    }

    /// Adds to what is known of `key`. The entry that took the fewest `nodes` makes room.
    #[inline(always)]
    pub(crate) fn put(self, key: &[u64], payload: &[u64], mut bounds: Bounds, nodes: u64) {
        let worth = |slot: &&[AtomicU64]| {
            if holds(slot, key) { 0 } else { 1 + work(slot[0].load(Relaxed)) }
        };
        let Some(slot) = self.bucket(key, payload.len()).and_then(|slots| slots.min_by_key(worth))
        else {
            return;
        };
        let old = slot[0].load(Relaxed) & !WRITING;
        if slot[0].compare_exchange(old, old | WRITING, Acquire, Relaxed).is_err() {
            return;
        }
        fence(Release);
        let mut effort = u64::from((nodes | 1).ilog2() + 1);
        let mut keep_payload = false;
        if old != 0 && holds(slot, key) {
            let known = Bounds::of_header(old);
            keep_payload = known.low >= bounds.low;
            bounds = Bounds { low: bounds.low.max(known.low), high: bounds.high.min(known.high) };
            effort = effort.max(work(old));
        }
        if !keep_payload {
            let words = key.iter().chain(payload);
            slot[1..].iter().zip(words).for_each(|(stored, &word)| stored.store(word, Relaxed));
        }
        let version = ((old >> VERSION_SHIFT) + 2) << VERSION_SHIFT;
        slot[0].store(version | effort << WORK_SHIFT | bounds.bits(), Release);
    }

    #[inline(always)]
    fn bucket(self, key: &[u64], payload: usize) -> Option<impl Iterator<Item = &'a [AtomicU64]>> {
        let (start, slot) =
            (self.bucket_start(key, payload), EntrySize { key: key.len(), payload }.words());
        Some(self.words.get(start..start + WAYS * slot)?.chunks_exact(slot))
    }

    #[inline(always)]
    fn bucket_start(self, key: &[u64], payload: usize) -> usize {
        let index = ((u128::from(hash(key)) * self.buckets as u128) >> 64) as usize;
        index * WAYS * EntrySize { key: key.len(), payload }.words()
    }
}

/// Spreads a key over 64 bits. The high ones are the best mixed.
#[inline(always)]
pub(crate) fn hash(key: &[u64]) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    key.iter().fold(0, |hash: u64, word| {
        let mixed = (hash.rotate_left(32) ^ word).wrapping_mul(GOLDEN_RATIO);
        (mixed ^ mixed >> 32).wrapping_mul(GOLDEN_RATIO)
    })
}

#[inline(always)]
fn holds(slot: &[AtomicU64], key: &[u64]) -> bool {
    slot[1..].iter().zip(key).all(|(stored, &word)| stored.load(Relaxed) == word)
}

/// The bit length of the number of nodes that an entry took; 0 in an empty slot.
#[inline(always)]
fn work(header: u64) -> u64 {
    (header & (WRITING - 1)) >> WORK_SHIFT
}

#[cfg(test)]
mod tests {
    use super::*;

    fn one_bucket() -> TableMemory {
        let mut memory = TableMemory::none(EntrySize { key: 2, payload: 1 });
        memory.grow(WAYS * 4 * 8, || true).unwrap();
        memory
    }

    #[test]
    fn bounds_merge_and_survive_growth() {
        let mut memory = one_bucket();
        assert!(memory.table().get(&[0, 0], &mut [0]).is_none());
        memory.table().put(&[1, 2], &[7], Bounds::from_test(-3, true), 1);
        memory.table().put(&[1, 2], &[8], Bounds::from_test(5, false), 1);
        memory.grow(4096, || true).unwrap();
        let mut payload = [0];
        let bounds = memory.table().get(&[1, 2], &mut payload).unwrap();
        assert_eq!((bounds.low, bounds.high, payload), (-3, 4, [7]));
    }

    #[test]
    fn threads_that_fight_over_one_bucket_never_read_another_keys_entry() {
        let mut memory = one_bucket();
        let table = memory.table();
        let fight = |step: u64| {
            for n in (0..200_000).map(|n| n * step % 11) {
                let (key, mut payload) = ([n / 3, n % 3], [0]);
                if let Some(bounds) = table.get(&key, &mut payload) {
                    assert_eq!((bounds.low, payload), (n as i16, [!n]));
                }
                table.put(&key, &[!n], Bounds::from_test(n as i32, true), 1);
            }
        };
        std::thread::scope(|scope| {
            scope.spawn(|| fight(3));
            fight(7);
        });
    }
}
