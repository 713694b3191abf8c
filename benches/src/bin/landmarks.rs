//! Two proofs from the literature, by the ordinary weak solve on one thread.

use clap::Parser;
use kinarow_core::{Board, Cell, Grid, LineGame, Outcome, Rules};
use kinarow_solver::{Limit, Query, Solution, Solver, Unknown};
use std::collections::HashSet;
use std::time::{Duration, Instant};

#[derive(Parser)]
#[command(about)]
enum Landmark {
    /// The first player wins 4×4×4 (Patashnik, 1980)
    Cube,
    /// Black wins gomoku (Allis, 1993): after the centre, solve each reply, but for mirror images
    Gomoku {
        /// The time for each reply
        #[arg(long, default_value_t = 100)]
        seconds: u64,
    },
}

fn main() -> anyhow::Result<()> {
    println!("| Position | Value | Best | Nodes | Seconds |\n| --- | --- | --- | ---: | ---: |");
    match Landmark::parse() {
        Landmark::Cube => {
            let cube = LineGame::new_box(&[4, 4, 4], 4)?;
            row("4×4×4", || Solver::new().solve_lines(&cube, Query::new().weak()));
        }
        Landmark::Gomoku { seconds } => gomoku(Duration::from_secs(seconds))?,
    }
    Ok(())
}

fn gomoku(time: Duration) -> anyhow::Result<()> {
    let (mut start, mut seen, mut proved) = (Grid::new(Rules::GOMOKU), HashSet::new(), 0);
    start.play(Cell::new(7, 7))?;
    let query = Query::new().weak().with_limit(Limit::new().with_time(time));
    for reply in start.legal_cells() {
        let mut board = start.clone();
        board.play(reply)?;
        if seen.insert(board.canonical().0) {
            let outcome = row(&format!("h8 {reply}"), || Solver::new().solve(&board, query));
            proved += usize::from(outcome == Some(Outcome::Win(board.to_move())));
        }
    }
    println!("\nBlack's win is proved against {proved} of {} replies.", seen.len());
    Ok(())
}

fn row<M: ToString>(
    name: &str,
    solve: impl FnOnce() -> Result<Solution<M>, Unknown>,
) -> Option<Outcome> {
    let (start, answer) = (Instant::now(), solve());
    let (outcome, best, nodes) = match answer {
        Ok(Solution { outcome, best, nodes, .. }) => (Some(outcome), best, nodes),
        Err(unknown) => (None, None, unknown.nodes),
    };
    let value = outcome.map_or("unknown".into(), |outcome| outcome.to_string());
    let best = best.map(|best| best.to_string()).unwrap_or_default();
    println!("| {name} | {value} | {best} | {nodes} | {:.1} |", start.elapsed().as_secs_f64());
    outcome
}
