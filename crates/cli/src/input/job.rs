//! Works through the games on several threads, and prints the results in input order. Only so many
//! are under way at a time, so memory stays flat however slowly the output is read.

use super::game::Game;
use super::notes::{Notes, Told};
use super::queue::Queue;
use crate::terminal;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::collections::VecDeque;
use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

/// A task takes no more games once it has this much text.
const TASK_BYTES: usize = 128 << 10;
/// No task is started while this many games are under way, or this much text.
const GAMES_UNDER_WAY: usize = 4096;
const BYTES_UNDER_WAY: usize = 8 << 20;
/// A short game on a huge board can print megabytes. While this much waits to be printed, only the
/// next game in order is worked on.
const OUTPUT_BYTES: usize = 16 << 20;
/// A job that is done by then shows no progress.
const TICK: Duration = Duration::from_millis(250);

/// What a command has to say about one game.
pub(crate) struct Output<T> {
    /// For standard output.
    pub(crate) results: String,
    /// For standard error.
    pub(crate) messages: String,
    /// For the command's own reckoning.
    pub(crate) summary: T,
    /// For standard error, unless an earlier game had the same.
    pub(super) notes: Notes,
}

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

/// The games of a command, while they are being read.
pub(crate) struct Job {
    pub(super) queue: Arc<Queue>,
    /// Counts the bytes read. It is hidden until the job turns out to be long.
    pub(super) progress: ProgressBar,
    /// For standard error, at the end.
    pub(super) note: String,
}

/// The outputs of a task's first games, and the games that it had no room for.
type Done<T> = (Vec<Output<T>>, Vec<Game>);

struct Task<T> {
    done: Receiver<Done<T>>,
    games: usize,
    bytes: usize,
}

impl Job {
    /// Whether there is just one game.
    pub(crate) fn is_single(&self) -> bool {
        self.queue.count(2, Duration::MAX) == 1
    }

    /// The number of games that come without delay, from 1 to `most`.
    pub(crate) fn count_at_hand(&self, most: usize) -> usize {
        self.queue.count(1, Duration::MAX);
        self.queue.count(most, TICK / 10).clamp(1, most)
    }

    /// Runs `work` on each game, on any thread and with scratch space `S` that it may reuse. Each
    /// output then goes through `review`, in input order, and is printed.
    pub(crate) fn print_each<S: Default, T: Send>(
        self,
        pace: Pace<'_>,
        work: impl Fn(&mut S, &Game) -> Output<T> + Sync,
        mut review: impl FnMut(&mut Output<T>),
    ) -> anyhow::Result<()> {
        let own_stop = AtomicBool::new(false);
        let (threads, task_games, stop) = match pace {
            Pace::Quick => (0, 512, &own_stop),
            Pace::Slow { threads, stop, .. } => (threads, 1, stop),
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
        let crew = Crew { work, stop, output_bytes: AtomicUsize::new(0) };
        let mut printer = Printer::new(&self.progress, pace);
        pool.in_place_scope_fifo(|scope| {
            let start = |games: Vec<Game>, is_next: bool| {
                let ((sender, done), crew) = (mpsc::sync_channel(1), &crew);
                let task = Task {
                    done,
                    games: games.len(),
                    bytes: games.iter().map(Game::text_len).sum(),
                };
                scope.spawn_fifo(move |_| _ = sender.send(crew.run(games, is_next)));
                task
            };
            let (mut tasks, mut games, mut bytes) = (VecDeque::new(), 0, 0);
            let mut run = || loop {
                while games < GAMES_UNDER_WAY && bytes < BYTES_UNDER_WAY {
                    // While there is work in hand, the games can gather into a whole task.
                    let next = self.queue.take(task_games, TASK_BYTES, tasks.is_empty());
                    if next.is_empty() {
                        break;
                    }
                    let task = start(next, tasks.is_empty());
                    (games, bytes) = (games + task.games, bytes + task.bytes);
                    tasks.push_back(task);
                }
                let Some(task) = tasks.front_mut() else {
                    printer.out.flush()?;
                    match self.queue.count(1, Duration::MAX) {
                        0 => return io::Result::Ok(()),
                        _ => continue,
                    }
                };
                let Some((outputs, undone)) = printer.wait_for(&task.done)? else { continue };
                crew.output_bytes.fetch_sub(large_bytes(&outputs), Relaxed);
                printer.print(outputs, &mut review)?;
                if undone.is_empty() {
                    (games, bytes) = (games - task.games, bytes - task.bytes);
                    tasks.pop_front();
                } else {
                    task.done = start(undone, true).done;
                }
            };
            run().inspect_err(|_| stop.store(true, Relaxed))
        })?;
        let note = printer.told.last_note() + &self.note;
        drop(printer);
        terminal::tell(&note);
        Ok(())
    }
}

/// What the threads share.
struct Crew<'a, W> {
    work: W,
    stop: &'a AtomicBool,
    /// The [`large_bytes`] of all that waits to be printed.
    output_bytes: AtomicUsize,
}

impl<W> Crew<'_, W> {
    /// If it `is_next` to be printed, it does one game at least.
    fn run<S: Default, T>(&self, mut games: Vec<Game>, is_next: bool) -> Done<T>
    where
        W: Fn(&mut S, &Game) -> Output<T>,
    {
        let (mut scratch, mut outputs) = (S::default(), Vec::with_capacity(games.len()));
        for game in &games {
            let has_room =
                is_next && outputs.is_empty() || self.output_bytes.load(Relaxed) < OUTPUT_BYTES;
            if !has_room || self.stop.load(Relaxed) {
                break;
            }
            let output = [(self.work)(&mut scratch, game)];
            if let bytes @ 1.. = large_bytes(&output) {
                self.output_bytes.fetch_add(bytes, Relaxed);
            }
            outputs.extend(output);
        }
        games.drain(..outputs.len());
        (outputs, games)
    }
}

/// Small outputs cannot add up to the limit, and counting them would make the threads contend.
fn large_bytes<T>(outputs: &[Output<T>]) -> usize {
    let lengths = outputs.iter().map(|output| output.results.len());
    lengths.filter(|&length| length > OUTPUT_BYTES / GAMES_UNDER_WAY).sum()
}

struct Printer<'a> {
    out: BufWriter<StdoutLock<'static>>,
    is_terminal: bool,
    /// It draws itself only if standard error is a terminal.
    progress: ProgressBar,
    is_progress_shown: bool,
    pace: Pace<'a>,
    games: usize,
    told: Told,
}

impl<'a> Printer<'a> {
    fn new(bytes_read: &ProgressBar, pace: Pace<'a>) -> Self {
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

    /// `None` if the task takes longer than a tick.
    fn wait_for<T>(&mut self, task: &Receiver<T>) -> io::Result<Option<T>> {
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

    fn print<T>(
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
