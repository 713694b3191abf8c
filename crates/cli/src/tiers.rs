//! `kinarow tiers`: a short play sweep on this machine.

use indicatif::{ProgressBar, ProgressIterator, ProgressStyle};
use kinarow_bench::{Job, Measurement, Strategy, Tiers, Workload};
use serde_json::json;
use std::io::{self, Write};
use std::process::ExitCode;

/// The presets' sizes, and both sides of each boundary.
const BOARDS: [&str; 12] = [
    "3x3",
    "4x4,k=4",
    "5x5,k=4",
    "6x6,k=4",
    "8x8,k=5",
    "15x15,k=5",
    "19x19,k=5",
    "32x32,k=5",
    "64x64,k=5",
    "65x65,k=5",
    "256x256,k=5",
    "1024x1024,k=5",
];
const MOVES: usize = 300_000;

/// Time every strategy on this machine, and check the tiers
#[derive(clap::Args)]
#[command(after_help = "Example:\n  kinarow tiers")]
pub(crate) struct Args {
    /// Print one JSON object a board
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut out = io::stdout().lock();
    let style = ProgressStyle::with_template("timing {msg:14} {bar:24} {pos}/{len}")?;
    let progress = ProgressBar::new(BOARDS.len() as u64).with_style(style);
    let mut measurements = Vec::new();
    for board in BOARDS.into_iter().progress_with(progress.clone()) {
        progress.set_message(board);
        measurements
            .push(Measurement::take(Job::Play, &Workload::of_moves(board.parse()?, MOVES, 1)));
    }
    progress.finish_and_clear();
    if args.json {
        measurements
            .iter()
            .try_for_each(|measurement| writeln!(out, "{}", to_json(measurement)))?;
    } else {
        write_table(&mut out, &measurements)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn to_json(measurement: &Measurement) -> serde_json::Value {
    let boards = measurement.costs().map(|(strategy, cost)| (strategy.name(), cost));
    let costs = boards.chain(measurement.counters_cost().map(|cost| ("counters", cost)));
    json!({
        "rules": measurement.rules(),
        "ns_per_move": costs.map(|(name, cost)| (name, (cost * 100.0).round() / 100.0)).collect::<serde_json::Value>(),
        "picked": Tiers::DEFAULT.strategy(measurement.rules()).name(),
        "fastest": measurement.fastest().name(),
    })
}

fn write_table(out: &mut impl Write, measurements: &[Measurement]) -> io::Result<()> {
    let figure = |cost: Option<f64>| cost.map_or("-".into(), |cost| format!("{cost:.1}"));
    writeln!(out, "Nanoseconds a move. * is the fastest board, and [ ] the pick.\n")?;
    write!(out, "{:14}", "rules")?;
    Strategy::ALL.iter().try_for_each(|strategy| write!(out, "{strategy:>8}  "))?;
    writeln!(out, "counters")?;
    for measurement in measurements {
        let picked = Tiers::DEFAULT.strategy(measurement.rules());
        write!(out, "{:14}", measurement.rules())?;
        for &strategy in Strategy::ALL {
            let [open, close] = if strategy == picked { ["[", "]"] } else { ["", ""] };
            let star = if strategy == measurement.fastest() { "*" } else { "" };
            write!(
                out,
                "{:>8}{:2}",
                format!("{open}{}", figure(measurement.cost(strategy))),
                format!("{close}{star}")
            )?;
        }
        writeln!(out, "{:>8}", figure(measurement.counters_cost()))?;
    }
    writeln!(out)?;
    for (label, tiers) in
        [("In use:", Tiers::DEFAULT), ("For this machine:", Tiers::fitted_to(measurements))]
    {
        writeln!(
            out,
            "{label:17} masks up to side {}, lines up to {}, then planes",
            tiers.small, tiers.medium
        )?;
    }
    Ok(())
}
