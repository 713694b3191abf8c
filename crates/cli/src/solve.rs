//! `kinarow solve`: the exact value of each position.

mod prose;

use crate::input::{Game, Input, Output, Pace};
use crate::seconds;
use crate::style::{self, Style};
use crate::totals::{Entry, Totals};
use indicatif::{HumanCount, ProgressBar};
use kinarow_bench::{BoardVisitor, pick};
use kinarow_core::{Board, GameTree, Outcome};
use kinarow_record::Format;
use kinarow_solver::{By, Limit, Query, Solver, WinTree};
use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

/// Find who wins with best play, how soon, and by which move
///
/// Each game is solved from its last position. An answer is a proof: when the time runs out, the
/// result is unknown, never a guess.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  kinarow solve --rules tictactoe --moves \"b2 b1\" --all-moves
  kinarow solve --rules connect4 --moves 4453 --time 60
  kinarow solve --within 9 --at 40 game.psq
  kinarow solve --by fours --at 40 game.psq
  kinarow solve --by threats --at 40 --to sgf game.psq > win.sgf
  kinarow solve --rules 7x7,k=5 --moves \"\" --weak --json")]
pub(crate) struct Args {
    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    flags: Flags,
}

#[derive(clap::Args)]
struct Flags {
    /// Find only who wins, not how soon; this is quicker
    #[arg(long)]
    weak: bool,

    /// Also find the value of every move; with --within or --by, which moves win
    #[arg(long)]
    all_moves: bool,

    /// Ask only whether the side to move can force a win in at most N stones, both sides' counted
    #[arg(long, value_name = "N")]
    within: Option<u32>,

    /// Ask only for a win by continuous `fours` (VCF) or `threats` (VCT), of any length unless --within bounds it
    #[arg(long, value_name = "KIND")]
    by: Option<By>,

    /// The threads to spread one position, or many, over [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=Solver::MAX_THREADS as i64))]
    threads: Option<u16>,

    /// Give up on a position after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds::parse, allow_negative_numbers = true)]
    time: Option<Duration>,

    /// The most memory for the tables of all threads, in MiB
    #[arg(long, value_name = "MIB", default_value_t = Solver::DEFAULT_MEMORY >> 20)]
    memory: usize,

    /// Search Connect Four without the opening book; the values are the same
    #[arg(long)]
    no_book: bool,

    /// Print one JSON object a line, one for each game
    #[arg(long)]
    json: bool,

    /// Write each game with its win added as a tree, which has every defence that matters
    #[arg(long, value_name = "F", value_parser = ["sgf"], ignore_case = true, conflicts_with_all = ["json", "all_moves"])]
    to: Option<String>,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let Args { input, flags: args } = args;
    let mut job = input.start()?;
    let style = Style::of(args.json, || job.is_single());
    let cores = || thread::available_parallelism().map_or(1, usize::from);
    let threads = args.threads.map_or_else(cores, usize::from);
    // A thread to each position wastes no work, so a position gets several only when there are few.
    let count = job.count_at_hand(threads);
    let (stop, nodes) = (AtomicBool::new(false), Arc::new(AtomicU64::new(0)));
    let solver = |index| {
        let memory = args.memory.saturating_mul(1 << 20) / count;
        let solver = Solver::new().with_memory(memory).with_threads((threads + index) / count);
        let solver = if args.no_book { solver.with_book(None) } else { solver };
        Mutex::new(solver.with_progress(nodes.clone()))
    };
    let solvers: Vec<_> = (0..count).map(solver).collect();

    let mut limit = Limit::new().with_stop(&stop);
    limit.time = args.time;
    let query = if args.weak { Query::new().weak() } else { Query::new() }.with_limit(limit);
    let query = if args.all_moves { query.all_moves() } else { query };
    let show = |progress: &ProgressBar, done: usize| {
        let (nodes, seconds) = (HumanCount(nodes.load(Relaxed)), progress.elapsed().as_secs());
        progress.set_message(format!("solving game {}: {nodes} nodes in {seconds} s", done + 1));
    };

    let asks_for_a_win = args.within.is_some() || args.by.is_some();
    let mut totals = Totals::new(if asks_for_a_win { "with no win proved" } else { "unknown" });
    job.print_each(
        Pace::Slow { threads: count, stop: &stop, show: &show },
        |(): &mut (), game| {
            let own = &solvers[rayon::current_thread_index().unwrap_or(0)];
            let solver = &mut own.lock().expect("no other thread has it");
            let output = match args.to {
                Some(_) => as_sgf(game, solver, &args, limit).map_err(|error| error.to_string()),
                None => solve(Solve { game, solver, query, args: &args, style }),
            };
            output.unwrap_or_else(|error| game.failure(&error, style, Entry::Failed))
        },
        |output| totals.count(output.summary),
    )?;
    if style == Style::Line && args.to.is_none() {
        writeln!(io::stdout(), "{totals}")?;
    }
    Ok(totals.exit_code())
}

fn solve(request: Solve<'_>) -> Result<Output<Entry>, String> {
    let (game, record) = (request.game, request.game.record()?);
    let mut board = pick(record.rules());
    record.replay(&mut board).map_err(|error| error.to_string())?;
    let (results, outcome) = board.dispatch(request).map_err(|error| error.to_string())?;
    Ok(game.success(&record, results, Entry::Handled(outcome)))
}

/// A game with no win is written as it is, and a comment says so.
fn as_sgf(
    game: &Game,
    solver: &mut Solver,
    args: &Flags,
    limit: Limit,
) -> Result<Output<Entry>, Box<dyn Error>> {
    let record = game.record()?;
    let played = record.to_game(pick(record.rules()))?;
    let WinTree { within, tree, is_complete, .. } =
        solver.solve_tree(&played, args.by, args.within.unwrap_or(u32::MAX), limit)?;
    let outcome = tree.is_some().then_some(Outcome::Win(within.side));
    let mut output = game.success(&record, String::new(), Entry::Handled(outcome));
    let mut warn = |text: &str| output.messages += &format!("warning: {game}: {text}\n");
    let tree = tree.unwrap_or_else(|| {
        let (mut tree, text) = (
            GameTree::from_game(&played),
            prose::within(played.board(), args.by, args.within, &within),
        );
        warn(text.trim_end());
        tree.set_comment(Some(text.trim_end()));
        tree
    });
    if outcome.is_some() && !is_complete {
        warn("the tree lacks some defences, as the time ran out or it grew too large");
    }
    let written = record.with_tree(&tree)?.write(Format::Sgf)?;
    written.losses.iter().for_each(|loss| warn(&format!("the sgf format cannot hold {loss}")));
    output.results = written.text;
    Ok(output)
}

struct Solve<'a> {
    game: &'a Game,
    solver: &'a mut Solver,
    query: Query<'a>,
    args: &'a Flags,
    style: Style,
}

impl BoardVisitor for Solve<'_> {
    /// What to print, and the outcome if it is proved.
    type Output = anyhow::Result<(String, Option<Outcome>)>;

    fn visit<B: Board>(self, board: &mut B) -> Self::Output {
        let Self { game, solver, query, args, style } = self;
        let query = query.check(board)?;
        let within = match (args.by, args.within) {
            (Some(by), stones) => {
                Some(solver.solve_by(board, by, stones.unwrap_or(u32::MAX), query)?)
            }
            (None, stones) => stones.map(|stones| solver.solve_within(board, stones, query)),
        };
        let (json, text, outcome) = if let Some(within) = within {
            let outcome = matches!(within.win, Ok(Some(_))).then_some(Outcome::Win(within.side));
            (game.json(&within), prose::within(board, args.by, args.within, &within), outcome)
        } else {
            let answer = solver.solve(board, query);
            let outcome = answer.as_ref().ok().map(|solution| solution.outcome);
            let json = game.json(query.keys(board.rules(), &answer));
            (json, prose::solution(board, &answer), outcome)
        };
        let results = match style {
            Style::Json => json,
            Style::Board if style::is_drawn(board.size()) => format!("{board}\n{text}"),
            Style::Board => text,
            Style::Line => format!("{game}: {text}"),
        };
        Ok((results, outcome))
    }
}
