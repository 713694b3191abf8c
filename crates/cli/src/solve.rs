//! `kinarow solve`: the exact value of each position.

mod analysis;
mod json;
mod prose;

use crate::input::{Game, Input};
use crate::seconds;
use crate::style::Style;
use crate::tally::{Entry, Tally};
use analysis::{Analysis, Request};
use indicatif::{HumanCount, ProgressBar};
use kinarow_solver::{Query, Solver};
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

/// Progress shows whenever no result has come for this long.
const PROGRESS_DELAY: Duration = Duration::from_millis(250);

/// Find who wins with best play, how soon, and by which move
///
/// Each game is solved from its last position. An answer is a proof: when the time runs out, the
/// result is unknown, never a guess.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  kinarow solve --rules tictactoe --moves \"b2 b1\" --all-moves
  kinarow solve --rules connect4 --moves 4453 --time 60
  kinarow solve --rules 7x7,k=5 --moves \"\" --weak --json")]
pub(crate) struct Args {
    #[command(flatten)]
    input: Input,

    /// Find only who wins, not how soon; this is quicker
    #[arg(long)]
    weak: bool,

    /// Also find the value of every move
    #[arg(long)]
    all_moves: bool,

    /// The threads to spread one position, or many, over [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=Solver::MAX_THREADS as i64))]
    threads: Option<u16>,

    /// Give up on a position after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds::parse, allow_negative_numbers = true)]
    time: Option<Duration>,

    /// The most memory for the tables of all threads, in MiB
    #[arg(long, value_name = "MIB", default_value_t = Solver::DEFAULT_MEMORY >> 20)]
    memory: usize,

    /// Print one JSON object a line, one for each game
    #[arg(long)]
    json: bool,
}

/// A game and what came of it.
struct Solved {
    game: Game,
    analysis: Result<Analysis, String>,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut games = args.input.games()?;
    let style = Style::of(args.json, || games.is_single());
    let cores = || thread::available_parallelism().map_or(1, usize::from);
    let threads = args.threads.map_or_else(cores, usize::from);
    // A thread to each position wastes no work, so a position gets several only when there are few.
    let first_games: Vec<Game> = games.by_ref().take(threads).collect();
    let (solvers, note) = (first_games.len(), games.passed_over_note());
    let queue = Mutex::new((0..).zip(first_games.into_iter().chain(games)));
    let next_game = || queue.lock().ok()?.next();

    let (stop, nodes) = (AtomicBool::new(false), AtomicU64::new(0));
    let query = Query::new().with_stop(&stop).with_progress(&nodes);
    let query = if args.weak { query.weak() } else { query };
    let request = Request { query, time: args.time, all_moves: args.all_moves };

    let tally = thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        for index in 0..solvers {
            let mut solver = Solver::new()
                .with_memory(args.memory.saturating_mul(1 << 20) / solvers)
                .with_threads((threads + index) / solvers);
            let sender = sender.clone();
            thread::Builder::new().spawn_scoped(scope, move || {
                while let Some((position, game)) = next_game() {
                    let analysis = Analysis::of(&game, &mut solver, request);
                    if sender.send((position, Solved { game, analysis })).is_err() {
                        break;
                    }
                }
            })?;
        }
        drop(sender);
        print_in_order(receiver, &nodes, style, args.weak)
            .inspect_err(|_| stop.store(true, Relaxed))
    })?;
    if style == Style::Line {
        writeln!(io::stdout(), "{tally}")?;
    }
    // A message that cannot be shown is no reason to fail.
    _ = io::stderr().write_all(note.as_bytes());
    Ok(tally.exit_code())
}

/// Prints each result as soon as all before it are out, and shows progress in between.
fn print_in_order(
    results: Receiver<(u64, Solved)>,
    nodes: &AtomicU64,
    style: Style,
    weak: bool,
) -> io::Result<Tally> {
    // It draws itself only if standard error is a terminal, and is wiped when dropped.
    let progress = ProgressBar::new_spinner();
    let (mut waiting, mut tally) = (BTreeMap::new(), Tally::new("unknown"));
    let mut is_shown = false;
    loop {
        match results.recv_timeout(PROGRESS_DELAY) {
            Ok((position, solved)) => _ = waiting.insert(position, solved),
            Err(RecvTimeoutError::Disconnected) => return Ok(tally),
            Err(RecvTimeoutError::Timeout) => {
                let (game, nodes) = (tally.games() + 1, HumanCount(nodes.load(Relaxed)));
                let seconds = progress.elapsed().as_secs();
                progress.set_message(format!("solving game {game}: {nodes} nodes in {seconds} s"));
                progress.tick();
                is_shown = true;
            }
        }
        while let Some(solved) = waiting.remove(&tally.games()) {
            tally.count(match &solved.analysis {
                Ok(analysis) => Entry::Handled(analysis.solution.ok().map(|found| found.outcome)),
                Err(_) => Entry::Failed,
            });
            let print = || print(&solved, style, weak);
            if is_shown { progress.suspend(print) } else { print() }?;
        }
    }
}

fn print(Solved { game, analysis }: &Solved, style: Style, weak: bool) -> io::Result<()> {
    let (result, message) = match (analysis, style) {
        (Ok(analysis), Style::Json) => {
            (json::line(game, analysis, weak), analysis.warnings.clone())
        }
        (Ok(analysis), Style::Board) => (prose::in_full(analysis), analysis.warnings.clone()),
        (Ok(analysis), Style::Line) => (prose::in_brief(game, analysis), analysis.warnings.clone()),
        (Err(error), Style::Json) => (game.error_json(error) + "\n", String::new()),
        (Err(error), _) => (String::new(), format!("error: {game}: {error}\n")),
    };
    io::stdout().write_all(result.as_bytes())?;
    _ = io::stderr().write_all(message.as_bytes());
    Ok(())
}
