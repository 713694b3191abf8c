//! Prints the outputs of a job, and shows its progress while they are awaited.

use super::game::Output;
use super::notes::Told;
use crate::terminal;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

/// A job that is done by then shows no progress.
const TICK: Duration = Duration::from_millis(250);

/// How long a game takes.
#[derive(Clone, Copy)]
pub(crate) enum Pace<'a> {
    /// Microseconds: a task is many games, on any core, and progress is the bytes read.
    Quick,
    /// Perhaps hours: a task is one game.
    Slow {
        threads: usize,
        /// Set when the output is closed, for the work in hand to heed.
        stop: &'a AtomicBool,
        /// Keeps the progress bar up to date, given the number of games done.
        show: &'a dyn Fn(&ProgressBar, usize),
    },
}

pub(super) struct Printer<'a> {
    out: BufWriter<StdoutLock<'static>>,
    is_terminal: bool,
    /// It draws itself only if standard error is a terminal.
    progress: ProgressBar,
    is_progress_shown: bool,
    pace: Pace<'a>,
    games: usize,
    pub(super) told: Told,
}

impl<'a> Printer<'a> {
    pub(super) fn new(bytes_read: &ProgressBar, pace: Pace<'a>) -> Self {
        let template = match (pace, bytes_read.length()) {
            (Pace::Quick, Some(_)) => "{wide_bar} {bytes}/{total_bytes}, {eta} left",
            (Pace::Quick, None) => "{spinner} {bytes} read",
            (Pace::Slow { .. }, _) => "{spinner} {msg}",
        };
        let progress =
            if let Pace::Quick = pace { bytes_read.clone() } else { ProgressBar::hidden() };
        progress.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
        let out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        Self {
            out,
            is_terminal: io::stdout().is_terminal(),
            progress,
            is_progress_shown: false,
            pace,
            games: 0,
            told: Told::default(),
        }
    }

    pub(super) fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    /// `None` if the task takes longer than a tick.
    pub(super) fn wait_for<T>(&mut self, task: &Receiver<T>) -> io::Result<Option<T>> {
        if let Ok(done) = task.try_recv() {
            return Ok(Some(done));
        }
        self.out.flush()?;
        if !self.is_progress_shown && self.progress.elapsed() >= TICK {
            self.progress.set_draw_target(ProgressDrawTarget::stderr());
            self.is_progress_shown = !self.progress.is_hidden();
        }
        if let (true, Pace::Slow { show, .. }) = (self.is_progress_shown, self.pace) {
            show(&self.progress, self.games);
        }
        match task.recv_timeout(TICK) {
            Err(RecvTimeoutError::Disconnected) => Err(io::Error::other("a thread has failed")),
            done => Ok(done.ok()),
        }
    }

    pub(super) fn print<T>(
        &mut self,
        outputs: Vec<Output<T>>,
        mut review: impl FnMut(&mut Output<T>),
    ) -> io::Result<()> {
        self.games += outputs.len();
        let print = || {
            for mut output in outputs {
                review(&mut output);
                self.told.add(output.notes, &mut output.messages);
                // A file or a pipe gets the data as it is.
                let results = if self.is_terminal {
                    terminal::lines(&output.results)
                } else {
                    output.results.as_str().into()
                };
                self.out.write_all(results.as_bytes())?;
                if !output.messages.is_empty() {
                    // On a terminal the two streams stay in order.
                    self.out.flush()?;
                    terminal::tell(&output.messages);
                }
            }
            if self.is_terminal { self.out.flush() } else { Ok(()) }
        };
        if self.is_progress_shown { self.progress.suspend(print) } else { print() }
    }
}

impl Drop for Printer<'_> {
    fn drop(&mut self) {
        self.progress.finish_and_clear();
    }
}
