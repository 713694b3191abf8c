//! Works through the games on several threads, and prints the results in input order. Only so many
//! are under way at a time, so memory stays flat however slowly the output is read.

use super::feed::{BATCH_GAMES, Batch};
use super::game::{Game, Output};
use super::printer::{Pace, Printer};
use crate::terminal;
use indicatif::ProgressBar;
use std::collections::VecDeque;
use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

/// Games that take longer than this to come are not at hand.
const MOMENT: Duration = Duration::from_millis(25);
/// No task is started while this many games are under way, or this much text.
const GAMES_UNDER_WAY: usize = 4096;
const BYTES_UNDER_WAY: usize = 8 << 20;
/// A short game on a huge board can print megabytes. While this much waits to be printed, only the
/// next game in order is worked on.
const OUTPUT_BYTES: usize = 16 << 20;

/// The games of a command, while they are being read.
pub(crate) struct Job {
    batches: Receiver<Batch>,
    /// Those that have been received and wait for their turn.
    at_hand: VecDeque<Batch>,
    /// Counts the bytes read. It is hidden until the job turns out to be long.
    progress: ProgressBar,
    /// For standard error, at the end.
    note: String,
}

/// The outputs of a task's first games, and the games that it had no room for.
type Done<T> = (Vec<Output<T>>, Vec<Game>);

struct Task<T> {
    done: Receiver<Done<T>>,
    games: usize,
    bytes: usize,
}

impl Job {
    pub(super) fn new(batches: Receiver<Batch>, progress: ProgressBar, note: String) -> Self {
        Self { batches, at_hand: VecDeque::new(), progress, note }
    }

    /// Whether there is just one game.
    pub(crate) fn is_single(&mut self) -> bool {
        self.gather(2, Duration::MAX) == 1
    }

    /// The number of games that come without delay, from 1 to `most`.
    pub(crate) fn count_at_hand(&mut self, most: usize) -> usize {
        self.gather(1, Duration::MAX);
        self.gather(most, MOMENT).clamp(1, most)
    }

    /// Receives games until so many are at hand, or no more come in time, and counts them.
    fn gather(&mut self, wanted: usize, patience: Duration) -> usize {
        let mut count = self.at_hand.iter().map(Vec::len).sum();
        while count < wanted
            && let Ok(batch) = self.batches.recv_timeout(patience)
        {
            count += batch.len();
            self.at_hand.push_back(batch);
        }
        count
    }

    /// At most so many of the next games, if any have come.
    fn take(&mut self, most: usize) -> Option<Batch> {
        let mut batch = self.at_hand.pop_front().or_else(|| self.batches.try_recv().ok())?;
        if batch.len() > most {
            self.at_hand.push_front(batch.split_off(most));
            batch.shrink_to_fit();
        }
        Some(batch)
    }

    /// Runs `work` on each game, on any thread and with scratch space `S` that it may reuse. Each
    /// output then goes through `review`, in input order, and is printed.
    pub(crate) fn print_each<S: Default, T: Send>(
        mut self,
        pace: Pace<'_>,
        work: impl Fn(&mut S, &Game) -> Output<T> + Sync,
        mut review: impl FnMut(&mut Output<T>),
    ) -> anyhow::Result<()> {
        let own_stop = AtomicBool::new(false);
        let (threads, task_games, stop) = match pace {
            Pace::Quick => (0, BATCH_GAMES, &own_stop),
            Pace::Slow { threads, stop, .. } => (threads, 1, stop),
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
        let workers = Workers { work, stop, output_bytes: AtomicUsize::new(0) };
        let mut printer = Printer::new(&self.progress, pace);
        pool.in_place_scope_fifo(|scope| {
            let start = |games: Vec<Game>, is_next: bool| {
                let ((sender, done), workers) = (mpsc::sync_channel(1), &workers);
                let task = Task {
                    done,
                    games: games.len(),
                    bytes: games.iter().map(Game::text_len).sum(),
                };
                scope.spawn_fifo(move |_| _ = sender.send(workers.run(games, is_next)));
                task
            };
            let (mut tasks, mut games, mut bytes) = (VecDeque::new(), 0, 0);
            let mut run = || loop {
                while games < GAMES_UNDER_WAY
                    && bytes < BYTES_UNDER_WAY
                    && let Some(next) = self.take(task_games)
                {
                    let task = start(next, tasks.is_empty());
                    (games, bytes) = (games + task.games, bytes + task.bytes);
                    tasks.push_back(task);
                }
                let Some(task) = tasks.front_mut() else {
                    printer.flush()?;
                    match self.gather(1, Duration::MAX) {
                        0 => return io::Result::Ok(()),
                        _ => continue,
                    }
                };
                let Some((outputs, undone)) = printer.wait_for(&task.done)? else { continue };
                workers.output_bytes.fetch_sub(large_bytes(&outputs), Relaxed);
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
struct Workers<'a, W> {
    work: W,
    stop: &'a AtomicBool,
    /// The [`large_bytes`] of all that waits to be printed.
    output_bytes: AtomicUsize,
}

impl<W> Workers<'_, W> {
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
