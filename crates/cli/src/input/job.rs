//! Works through the games on all cores, and prints the results in input order.

use super::games::{Game, Games};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use rayon::prelude::*;
use std::io::{self, BufWriter, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

/// A batch ends at this many games, or this much text.
const BATCH_GAMES: usize = 4096;
const BATCH_BYTES: usize = 1 << 20;

/// A short game on a huge board can print megabytes. Once a batch has made this much, the rest of
/// it is done one game at a time.
const BATCH_OUTPUT_BYTES: usize = 64 << 20;

/// A job that is done by then shows no progress bar.
const PROGRESS_DELAY: Duration = Duration::from_millis(250);

/// What a command has to say about one game.
pub(crate) struct Output<T> {
    /// For standard output.
    pub(crate) results: String,
    /// For standard error.
    pub(crate) messages: String,
    /// For the command's own reckoning.
    pub(crate) summary: T,
}

impl Games {
    /// Runs `work` on each game, on any thread and with scratch space `S` that it may reuse. Each
    /// output then goes through `review`, in input order, and is printed.
    pub(crate) fn print_each<S: Default, T: Send>(
        mut self,
        work: impl Fn(&mut S, &Game) -> Output<T> + Sync,
        mut review: impl FnMut(&mut Output<T>),
    ) -> io::Result<()> {
        let progress = self.progress.clone();
        let mut batch = self.next_batch();
        while !batch.is_empty() {
            let (next, outputs) = if batch.len() == 1 {
                // One game is not worth starting threads for.
                (self.next_batch(), vec![None])
            } else {
                rayon::join(|| self.next_batch(), || work_on(&batch, &work))
            };
            let outputs = batch.iter().zip(outputs).map(|(game, output)| {
                let mut output = output.unwrap_or_else(|| work(&mut S::default(), game));
                review(&mut output);
                output
            });
            progress.suspend(|| print(outputs)).inspect_err(|_| progress.finish_and_clear())?;
            if progress.is_hidden() && progress.elapsed() > PROGRESS_DELAY {
                show(&progress);
            }
            batch = next;
        }
        progress.finish_and_clear();
        // A message that cannot be shown is no reason to fail.
        _ = io::stderr().write_all(self.passed_over_note().as_bytes());
        Ok(())
    }

    fn next_batch(&mut self) -> Vec<Game> {
        let (mut batch, mut bytes) = (Vec::new(), 0);
        while batch.len() < BATCH_GAMES
            && bytes < BATCH_BYTES
            && let Some(game) = self.next()
        {
            bytes += game.text_len().unwrap_or(0);
            batch.push(game);
        }
        batch
    }
}

/// Each game's output, or `None` if there was no room for it.
fn work_on<S: Default, T: Send>(
    batch: &[Game],
    work: &(impl Fn(&mut S, &Game) -> Output<T> + Sync),
) -> Vec<Option<Output<T>>> {
    let bytes = AtomicUsize::new(0);
    let work_if_room = |scratch: &mut S, game| {
        let output =
            (bytes.load(Ordering::Relaxed) < BATCH_OUTPUT_BYTES).then(|| work(scratch, game))?;
        // Small outputs cannot add up to the limit, and counting them would make the threads contend.
        if output.results.len() > BATCH_OUTPUT_BYTES / BATCH_GAMES {
            bytes.fetch_add(output.results.len(), Ordering::Relaxed);
        }
        Some(output)
    };
    batch.par_iter().map_init(S::default, work_if_room).collect()
}

fn print<T>(outputs: impl Iterator<Item = Output<T>>) -> io::Result<()> {
    let mut stdout = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    for output in outputs {
        stdout.write_all(output.results.as_bytes())?;
        if !output.messages.is_empty() {
            // On a terminal the two streams stay in order.
            stdout.flush()?;
            _ = io::stderr().write_all(output.messages.as_bytes());
        }
    }
    stdout.flush()
}

/// The bar draws itself only if standard error is a terminal.
fn show(progress: &ProgressBar) {
    let template = match progress.length() {
        Some(_) => "{wide_bar} {bytes}/{total_bytes}, {eta} left",
        None => "{spinner} {bytes} read",
    };
    progress.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
    progress.set_draw_target(ProgressDrawTarget::stderr());
}
