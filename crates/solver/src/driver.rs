//! Finds a score by null-window searches: it asks a prover yes-or-no questions. A hard question gets
//! more memory and more threads than an easy one.

use crate::abdada::Abdada;
use crate::meter::Meter;
use crate::prover::Prover;
use crate::score::{self, Score};
use crate::table::TableMemory;
use crate::worker::{Halted, Worker};
use kinarow_core::Move;
use std::sync::atomic::AtomicU64;
use std::thread;

/// The first table fits the processor's cache, and costs next to nothing to set up.
const FIRST_TABLE_BYTES: usize = 1 << 20;
const TABLE_GROWTH: usize = 4;
/// Most entries are cheap to lose, and fresh memory is not free, so the table grows only once a
/// solve has searched this many nodes for each slot.
const NODES_PER_SLOT: u64 = 4;
/// A solve stays on the caller's thread for this many nodes, so an easy one starts no thread.
const SOLO_NODES: u64 = 20_000;
/// A search recurses once for each stone. The caller's stack is trusted with this many, and a thread
/// of our own gets room for as many more as the question needs.
const SOLO_STONES: usize = 64;
const STACK_BYTES_PER_STONE: usize = 16 << 10;
/// Where no thread can be started, the caller's stack must do for this many.
const STONES_WITHOUT_THREADS: usize = 128;
/// With more empty cells than this, only a short win can be proven, so the horizon grows by steps.
pub(crate) const MOST_CELLS_TO_BISECT: Score = 64;

/// The solving of one position.
pub(crate) struct Driver<'a, M = Move> {
    pub(crate) prover: &'a dyn Prover<M>,
    /// The position's empty cells.
    pub(crate) empty: Score,
    pub(crate) memory: &'a mut TableMemory,
    pub(crate) memory_limit: usize,
    pub(crate) threads: usize,
    /// It counts the nodes of this position alone.
    pub(crate) meter: Meter<'a>,
    pub(crate) progress: Option<&'a AtomicU64>,
}

type Answer<M> = Result<Option<M>, Halted>;

fn is_final<M>(answer: &Answer<M>) -> bool {
    !matches!(answer, Err(Halted::Interrupted))
}

impl<M: Send> Driver<'_, M> {
    /// The score, and a move that gets it unless every move does. A weak query gets only the sign
    /// of the score right.
    pub(crate) fn solve(&mut self, is_weak: bool) -> Result<(Score, Option<M>), Halted> {
        let (score, best) = self.narrow(is_weak)?;
        if best.is_some() || score == -self.empty || is_weak && score < 0 {
            return Ok((score, best));
        }
        Ok((score, self.ask(if is_weak { score.signum() } else { score })?))
    }

    /// As [`solve`](Self::solve), but with no move where the book gives the score.
    pub(crate) fn narrow(&mut self, is_weak: bool) -> Result<(Score, Option<M>), Halted> {
        let (empty, known) = (self.empty, self.prover.known_bounds());
        let (mut low, mut high) = known.map_or((-empty, empty), |b| (b.low.into(), b.high.into()));
        let mut best = None;
        while low < high && !(is_weak && low.signum() == high.signum()) {
            let target = if empty > MOST_CELLS_TO_BISECT || self.meter.nodes() < 1 << (empty / 3) {
                // A short win is cheap to prove, so look for one first, one stone deeper each time.
                if high >= -low { high } else { low + 1 }
            } else if low < 0 && high >= 0 {
                // The winner comes next: parity and pairing cut most when no distance is asked.
                high.min(1)
            } else {
                low + (high - low + 1) / 2
            };
            match self.ask(target)? {
                Some(mv) => (low, best) = (target, Some(mv)),
                None => high = target - 1,
            }
        }
        Ok((low, best))
    }

    /// Runs the prover until it answers. Each time that it outgrows its means, it starts again with
    /// more, and the table brings it back to where it was.
    pub(crate) fn ask(&mut self, target: Score) -> Answer<M> {
        loop {
            self.meter.check()?;
            let room = self.make_room().min(self.meter.nodes_left());
            let solo_nodes = SOLO_NODES.saturating_sub(self.meter.nodes());
            let (answer, nodes) = if solo_nodes > 0 && self.horizon(target) <= SOLO_STONES {
                self.ask_here(target, room.min(solo_nodes))
            } else {
                self.ask_threads(target, room)
            };
            self.meter.add_nodes(nodes);
            if is_final(&answer) {
                return answer;
            }
        }
    }

    fn horizon(&self, target: Score) -> usize {
        score::horizon(self.empty, target) as usize
    }

    /// Grows the table if this solve has filled it, and returns the nodes until it is full.
    fn make_room(&mut self) -> u64 {
        loop {
            let (bytes, full) = (self.memory.bytes(), self.memory.slots() as u64 * NODES_PER_SLOT);
            // The old table and the new one exist side by side for a moment.
            let most = self.memory_limit.saturating_sub(bytes);
            let wanted = bytes.saturating_mul(TABLE_GROWTH).max(FIRST_TABLE_BYTES).min(most);
            if wanted <= bytes.max(size_of::<u64>()) {
                return u64::MAX;
            } else if self.meter.nodes() < full {
                return full - self.meter.nodes();
            } else if self.memory.grow(wanted, || self.meter.check().is_ok()).is_err() {
                self.memory_limit = bytes;
            }
        }
    }

    fn ask_here(&mut self, target: Score, nodes: u64) -> (Answer<M>, u64) {
        let mut worker =
            Worker::new(self.memory.table(), None, self.meter.fork(nodes), self.progress);
        (self.prover.prove(target, &mut worker), worker.finish())
    }

    fn ask_threads(&mut self, target: Score, nodes: u64) -> (Answer<M>, u64) {
        let Self { prover, threads, progress, ref meter, .. } = *self;
        let horizon = self.horizon(target);
        let stack_bytes = (horizon + 2 * SOLO_STONES).saturating_mul(STACK_BYTES_PER_STONE);
        let (table, abdada) = (self.memory.table(), Abdada::new(threads));
        let work = |index| {
            let view = (threads > 1).then(|| abdada.view(index));
            let mut worker = Worker::new(table, view, meter.fork(nodes / threads as u64), progress);
            let answer = prover.prove(target, &mut worker);
            abdada.stop();
            (answer, worker.finish())
        };
        thread::scope(|scope| {
            let spawn = |index| {
                thread::Builder::new()
                    .stack_size(stack_bytes)
                    .spawn_scoped(scope, move || work(index))
            };
            let running: Vec<_> = (0..threads).map(spawn).map_while(Result::ok).collect();
            running
                .into_iter()
                .map(|thread| {
                    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                })
                .reduce(|(answer, nodes), (other, more)| {
                    (if is_final(&answer) { answer } else { other }, nodes + more)
                })
                // The system may have no threads to give, as WebAssembly has none.
                .unwrap_or_else(|| match horizon {
                    ..=STONES_WITHOUT_THREADS => work(0),
                    _ => (Err(Halted::TooDeep), 0),
                })
        })
    }
}
