//! Parallel search by Weill's ABDADA. All threads search the same tree, and each defers the moves that
//! another is in the middle of, so they split the nodes where every move must be searched.
//!
//! They tell each other only hashes, which steer the work. Values pass through the table alone.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

/// Deeper levels of the tree wrap round.
const LEVELS: usize = 128;
/// In place of a hash: the thread is at no position on this level.
const IDLE: u64 = 0;
/// In place of a hash: another thread has finished the position.
const OVERTAKEN: u64 = 1;

/// The hash of the position that a thread is searching, at each level of the tree.
type Path = [AtomicU64; LEVELS];

/// What the threads of one search share.
pub(crate) struct Abdada {
    paths: Box<[Path]>,
    is_done: AtomicBool,
}

impl Abdada {
    pub(crate) fn new(threads: usize) -> Self {
        let paths = (0..threads).map(|_| [const { AtomicU64::new(IDLE) }; LEVELS]).collect();
        Self { paths, is_done: AtomicBool::new(false) }
    }

    pub(crate) fn view(&self, index: usize) -> ThreadView<'_> {
        ThreadView { shared: self, path: &self.paths[index] }
    }

    /// Tells every thread to stop.
    pub(crate) fn stop(&self) {
        self.is_done.store(true, Relaxed);
    }
}

/// One thread's view of all threads.
#[derive(Clone, Copy)]
pub(crate) struct ThreadView<'a> {
    shared: &'a Abdada,
    path: &'a Path,
}

impl<'a> ThreadView<'a> {
    /// Whether a thread is searching this position.
    #[inline]
    pub(crate) fn is_busy(self, level: usize, hash: u64) -> bool {
        self.searchers(level, hash).next().is_some()
    }

    /// Marks a position as busy until the claim is dropped.
    #[inline]
    pub(crate) fn claim(self, level: usize, hash: u64) -> Claim<'a> {
        let slot = &self.path[level % LEVELS];
        slot.store(hash, Relaxed);
        Claim(slot)
    }

    /// Tells the threads that still search this position that its value is in the table.
    #[inline]
    pub(crate) fn overtake(self, level: usize, hash: u64) {
        for slot in self.searchers(level, hash) {
            _ = slot.compare_exchange(hash, OVERTAKEN, Relaxed, Relaxed);
        }
    }

    /// Whether what this thread is searching no longer matters.
    pub(crate) fn is_needless(self) -> bool {
        self.shared.is_done.load(Relaxed)
            || self.path.iter().any(|slot| slot.load(Relaxed) == OVERTAKEN)
    }

    #[inline]
    fn searchers(self, level: usize, hash: u64) -> impl Iterator<Item = &'a AtomicU64> {
        let slots = self.shared.paths.iter().map(move |path| &path[level % LEVELS]);
        slots.filter(move |slot| slot.load(Relaxed) == hash)
    }
}

pub(crate) struct Claim<'a>(&'a AtomicU64);

impl Claim<'_> {
    pub(crate) fn is_overtaken(&self) -> bool {
        self.0.load(Relaxed) == OVERTAKEN
    }
}

impl Drop for Claim<'_> {
    #[inline]
    fn drop(&mut self) {
        self.0.store(IDLE, Relaxed);
    }
}
