//! Threads for rounds that take less time than waking a thread does.

use rayon::{ThreadPool, ThreadPoolBuilder};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// How long a thread waits awake before it sleeps.
const PATIENCE: Duration = Duration::from_micros(200);

/// The caller's thread and some more. Each always has the same job, whose data then stays in its cache.
pub(super) struct Workers {
    pool: Option<ThreadPool>,
    round: Arc<AtomicUsize>,
}

impl Workers {
    pub(super) fn new(threads: usize) -> Option<Self> {
        let pool = (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads - 1).build());
        Some(Self { pool: pool.transpose().ok()?, round: Arc::default() })
    }

    /// Does a job on each thread.
    pub(super) fn each<J: Send>(&self, jobs: impl Iterator<Item = J>, work: impl Fn(J) + Sync) {
        let Some(pool) = &self.pool else { return jobs.for_each(work) };
        let jobs: Vec<_> = jobs.map(|job| Mutex::new(Some(job))).collect();
        let (done, next) = (AtomicUsize::new(0), self.round.load(Relaxed) + 1);
        let run = |index: usize| {
            jobs.get(index).and_then(|job| job.lock().ok()?.take()).map(&work);
            done.fetch_add(1, Relaxed);
        };
        pool.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, thread| run(thread.index() + 1));
            self.round.store(next, Relaxed);
            run(0);
            stay_awake_until(|| done.load(Relaxed) > pool.current_num_threads());
        });
        let round = Arc::clone(&self.round);
        pool.spawn_broadcast(move |_| stay_awake_until(|| round.load(Relaxed) != next));
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        self.round.fetch_add(1, Relaxed);
    }
}

fn stay_awake_until(condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() && start.elapsed() < PATIENCE {
        std::thread::yield_now();
    }
}
