//! Solves empty boards, and prints a table of their values.

use anyhow::Result;
use clap::Parser;
use kinarow_core::{Grid, Rules};
use kinarow_solver::{Query, Solver};
use std::time::Instant;

/// Solve the empty board of each game with a new solver and no book, and print its value, nodes and time
#[derive(Parser)]
#[command(after_help = "Example:\n  solver-values --threads 1,2 connect4,6x6 7x7,k=5")]
struct Args {
    /// The games, as rules strings
    #[arg(required = true)]
    games: Vec<Rules>,

    /// The thread counts to solve each game with
    #[arg(long, value_delimiter = ',', default_value = "1")]
    threads: Vec<usize>,

    /// Also find the distance
    #[arg(long)]
    strong: bool,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let query = if args.strong { Query::new() } else { Query::new().weak() };
    println!("| Rules | Threads | Value | Nodes | Seconds |");
    println!("| --- | ---: | --- | ---: | ---: |");
    for rules in args.games {
        for &threads in &args.threads {
            let mut solver = Solver::new().with_book(None).with_threads(threads);
            let start = Instant::now();
            let solution = solver.solve(&Grid::new(rules), query)?;
            let (nodes, seconds) = (solution.nodes, start.elapsed().as_secs_f64());
            let distance = solution.plies.map_or(String::new(), |plies| format!(" in {plies}"));
            let seconds = if seconds < 0.01 { "<0.01".into() } else { format!("{seconds:.2}") };
            let value = solution.outcome;
            println!("| {rules} | {threads} | {value}{distance} | {nodes} | {seconds} |");
        }
    }
    Ok(())
}
