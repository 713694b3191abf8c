//! `kinarow review`: where each game was won and lost.

mod chart;
pub(crate) mod prose;

use crate::input::{Game, Input, Output, Pace};
use crate::seconds;
use crate::style::Style;
use indicatif::{ProgressBar, ProgressStyle};
use kinarow_bench::pick;
use kinarow_engine::{Engine, Limit, Review};
use kinarow_record::{Format, Record};
use std::error::Error;
use std::fmt::Write;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// Go through each game, and find the moves that mattered
///
/// Each move gets the mover's expected score before and after it, from 0 for a loss to 1 for a win.
/// The scores are proved where the solver finishes, and are the engine's estimates elsewhere.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  kinarow review --rules connect4 --moves 44444353332
  kinarow review --time 2 --to sgf game.psq > reviewed.sgf
  kinarow review --json tournament/")]
pub(crate) struct Args {
    #[command(flatten)]
    input: Input,

    /// The time for each move
    #[arg(long, value_name = "SECONDS", default_value = "0.5", value_parser = seconds::parse, allow_negative_numbers = true)]
    time: Duration,

    /// Print one JSON object a line, one for each move
    #[arg(long)]
    json: bool,

    /// Write the games with comments, marks and the better lines added
    #[arg(long, value_name = "F", value_parser = ["sgf"], ignore_case = true, conflicts_with = "json")]
    to: Option<String>,
}

/// The moves of the games that have been begun, and how many of them are done.
#[derive(Default)]
struct Progress {
    moves: AtomicU64,
    done: AtomicU64,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut job = args.input.start()?;
    let style = Style::of(args.json, || job.is_single());
    let threads = job.count_at_hand(std::thread::available_parallelism().map_or(1, usize::from));
    let (stop, progress) = (AtomicBool::new(false), Progress::default());
    let limit = Limit::new().with_time(args.time).with_stop(&stop);
    let show = |bar: &ProgressBar, games: usize| {
        show(bar, progress.done.load(Relaxed), progress.moves.load(Relaxed));
        bar.set_message(format!("game {}", games + 1));
    };
    let mut has_errors = false;
    job.print_each(
        Pace::Slow { threads, stop: &stop, show: &show },
        |(): &mut (), game| {
            let output = review(game, limit, &progress).and_then(|(record, review)| {
                Ok(match style {
                    _ if args.to.is_some() => as_sgf(game, record, &review)?,
                    Style::Json => {
                        let lines = review.moves.iter().map(|reviewed| game.json(reviewed));
                        game.success(&record, lines.collect(), true)
                    }
                    _ => game.success(&record, prose::titled(game, &record, &review, style), true),
                })
            });
            output.unwrap_or_else(|error| game.failure(&error.to_string(), style, false))
        },
        |output| has_errors |= !output.summary,
    )?;
    Ok(if has_errors { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

/// Makes a bar show that so many moves are reviewed.
pub(crate) fn show(bar: &ProgressBar, done: u64, moves: u64) {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} moves {msg}");
    bar.set_style(style.expect("the template is valid"));
    bar.set_length(moves);
    bar.set_position(done);
}

fn review(
    game: &Game,
    limit: Limit,
    progress: &Progress,
) -> Result<(Record, Review), Box<dyn Error>> {
    let record = game.record()?;
    let played = record.to_game(pick(record.rules()))?;
    progress.moves.fetch_add(played.moves().len() as u64, Relaxed);
    let review =
        Engine::new().review(&played, limit, |_| _ = progress.done.fetch_add(1, Relaxed))?;
    Ok((record, review))
}

fn as_sgf(game: &Game, record: Record, review: &Review) -> Result<Output<bool>, Box<dyn Error>> {
    let mut output = game.success(&record, String::new(), true);
    for loss in record.write(Format::Sgf)?.losses {
        _ = writeln!(output.messages, "warning: {game}: the sgf format cannot hold {loss}");
    }
    output.results = record.with_notes(review.notes())?.write(Format::Sgf)?.text;
    Ok(output)
}
