//! This thread's processor time, which other programs disturb less than they do the wall clock.

use cpu_time::ThreadTime;

/// Does one round of work, checks its answers, and gives the nanoseconds for each unit.
pub type Timer = Box<dyn FnMut() -> f64>;

/// Adds up the time of pieces of work.
#[derive(Default)]
pub struct Clock {
    seconds: f64,
}

impl Clock {
    /// Reading the clock is a system call, which matters beside a short step. So it is read once more,
    /// and that time is taken off.
    pub fn time<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let (before, start) = (ThreadTime::now(), ThreadTime::now());
        let result = work();
        self.seconds += start.elapsed().as_secs_f64() - start.duration_since(before).as_secs_f64();
        result
    }

    pub fn nanoseconds_each(&self, units: usize) -> f64 {
        self.seconds * 1e9 / units as f64
    }
}
