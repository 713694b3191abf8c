//! Races the solver against connect-four-ai, neither with its opening book, on Pascal Pons's test sets.

use anyhow::{Context, Result, ensure};
use clap::Parser;
use kinarow_bitboard::ConnectFour;
use kinarow_core::Board;
use kinarow_solver::{Query, Solver};
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// Solve Connect Four test sets on one thread, check every score, and print a table of times
///
/// The two solvers take turns position by position. Each keeps its table within a set.
#[derive(Parser)]
struct Args {
    /// The folder with the files Test_L1_R1 and so on
    folder: PathBuf,

    /// The sets, each with the number of its first positions to take
    #[arg(default_values = ["L2_R2:500", "L1_R2:100", "L1_R3:10"])]
    sets: Vec<String>,

    /// Leave the rival out
    #[arg(long)]
    alone: bool,
}

fn main() -> Result<()> {
    let args = Args::parse();
    println!("| Set | Positions | Nodes | kinarow | connect-four-ai | Ratio |");
    println!("| --- | ---: | ---: | ---: | ---: | ---: |");
    for set in &args.sets {
        let (name, count) = set.split_once(':').context("expected a set such as L2_R2:500")?;
        let path = args.folder.join(format!("Test_{name}"));
        let text = std::fs::read_to_string(&path).with_context(|| path.display().to_string())?;
        let lines: Vec<_> = text.lines().take(count.parse()?).collect();
        let Race { nodes, ours, theirs } = race(&lines, args.alone)?;
        let (ours, theirs) = (ours.as_secs_f64(), theirs.as_secs_f64());
        let rival =
            if args.alone { "|".into() } else { format!("{theirs:.2} s | {:.1}", theirs / ours) };
        println!("| {name} | {} | {nodes} | {ours:.3} s | {rival} |", lines.len());
    }
    Ok(())
}

#[derive(Default)]
struct Race {
    nodes: u64,
    ours: Duration,
    theirs: Duration,
}

fn race(lines: &[&str], alone: bool) -> Result<Race> {
    let (mut solver, mut race) = (Solver::new().with_book(None), Race::default());
    let mut rival = (!alone).then(connect_four_ai::Solver::empty);
    for line in lines {
        let (columns, expected) = line.split_once(' ').context("expected moves and a score")?;
        let expected: i32 = expected.trim().parse()?;
        let mut board = ConnectFour::default();
        for digit in columns.bytes() {
            board.drop_in(digit.wrapping_sub(b'1').into())?;
        }

        let start = Instant::now();
        let solution = solver.solve(&board, Query::new())?;
        race.ours += start.elapsed();
        race.nodes += solution.nodes;
        // The sets score a win as 22 less the stones that the winner ends with.
        let stones = columns.len() as i32 + solution.plies.context("no distance")? as i32;
        let sign = |winner| if winner == board.to_move() { 1 } else { -1 };
        let score = solution.outcome.winner().map_or(0, sign) * (22 - (stones + 1) / 2);
        ensure!(score == expected, "{line}: kinarow scores {score}");

        if let Some(rival) = &mut rival {
            let position =
                connect_four_ai::Position::from_moves(columns).ok().context("bad moves")?;
            let start = Instant::now();
            let score = rival.solve(&position);
            race.theirs += start.elapsed();
            ensure!(i32::from(score) == expected, "{line}: connect-four-ai scores {score}");
        }
    }
    Ok(race)
}
