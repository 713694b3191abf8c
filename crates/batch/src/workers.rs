//! The threads that work on a batch.

/// Only the caller's, unless there is a pool.
#[derive(Default)]
pub(crate) struct Workers {
    #[cfg(feature = "threads")]
    pool: Option<rayon::ThreadPool>,
}

impl Workers {
    #[cfg(feature = "threads")]
    pub(crate) fn new(threads: usize) -> Option<Self> {
        let pool =
            (threads > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build());
        Some(Self { pool: pool.transpose().ok()? })
    }

    /// Runs `job` on one of these threads, so that its calls of [`each`](Self::each) find the
    /// others awake.
    pub(crate) fn enter<T: Send>(&self, job: impl FnOnce() -> T + Send) -> T {
        #[cfg(feature = "threads")]
        if let Some(pool) = &self.pool {
            return pool.install(job);
        }
        job()
    }

    /// Calls `work` with each part, its index, and its piece of `out`.
    pub(crate) fn each<P: Send, T: Send>(
        &self,
        parts: &mut [P],
        (out, piece): (&mut [T], usize),
        work: impl Fn(usize, &mut P, &mut [T]) + Sync,
    ) {
        let work = |(index, (part, out))| work(index, part, out);
        #[cfg(feature = "threads")]
        if let Some(pool) = &self.pool {
            use rayon::prelude::*;
            return pool.install(|| {
                parts.par_iter_mut().zip(out.par_chunks_mut(piece)).enumerate().for_each(work)
            });
        }
        parts.iter_mut().zip(out.chunks_mut(piece)).enumerate().for_each(work);
    }
}
