//! Measures the tools for studying a game on tournament games: how many short wins the solver
//! decides, and how well the engine's expected scores foretell the results.

use anyhow::ensure;
use clap::{Parser, Subcommand};
use kinarow_benches::gomocup::{self, LEAGUES, OPENING};
use kinarow_core::{Board, Game, Outcome};
use kinarow_engine::{Engine, Limit, Score};
use kinarow_solver::{By, Solver};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

#[derive(Parser)]
#[command(about)]
struct Args {
    /// A folder with psq games in the subfolders freestyle, standard and renju
    games: PathBuf,
    #[command(subcommand)]
    measure: Measure,
}

#[derive(Subcommand)]
enum Measure {
    /// Ask for a win within N stones, N stones before the end of each won game, with 1 s for each
    Within {
        stones: usize,
        /// Take only every Nth game
        #[arg(long, default_value_t = 1)]
        every: usize,
        /// Ask instead for a win of any length by continuous `fours` or `threats`
        #[arg(long)]
        by: Option<By>,
    },
    /// Fit the scale from estimates to expected scores, and test today's on the held-out games
    Scale {
        #[arg(long, default_value_t = 20_000)]
        nodes: u64,
    },
}

fn main() -> anyhow::Result<()> {
    let args = Args::parse();
    match args.measure {
        Measure::Within { stones, every, by } => within(&args.games, stones, every, by),
        Measure::Scale { nodes } => scale(&args.games, nodes),
    }
}

fn within(folder: &Path, stones: usize, every: usize, by: Option<By>) -> anyhow::Result<()> {
    println!("| League | Positions | Wins | Proved none | Decided | Mean time |");
    println!("| --- | ---: | ---: | ---: | ---: | ---: |");
    for league in LEAGUES {
        let (mut counts, start) = ([0u32; 3], Instant::now());
        for mut game in gomocup::read(folder, league)?.into_iter().step_by(every) {
            let is_won = game.board().outcome() != Some(Outcome::Draw);
            if !is_won || (0..stones).any(|_| game.undo().is_none()) {
                continue;
            }
            let (board, limit) = (game.board(), Limit::new().with_time(Duration::from_secs(1)));
            let within = match by {
                Some(by) => Solver::new().solve_by(board, by, u32::MAX, limit)?,
                None => Solver::new().solve_within(board, stones as u32, limit),
            };
            if let Ok(Some(win)) = &within.win {
                let end = Game::from_moves(board.clone(), win.line.iter().copied())?.into_board();
                let plies = (end.stone_count() - board.stone_count()) as u32;
                let is_right =
                    end.outcome() == Some(Outcome::Win(within.side)) && plies == win.plies;
                ensure!(is_right, "the line {:?} is wrong in\n{board}", win.line);
            }
            counts[within.win.map_or(2, |win| usize::from(win.is_none()))] += 1;
        }
        let ([wins, none, _], all) = (counts, counts.iter().sum::<u32>());
        let decided = 100.0 * f64::from(wins + none) / f64::from(all);
        let time = start.elapsed() / all.max(1);
        println!("| {} | {all} | {wins} | {none} | {decided:.1}% | {time:.1?} |", league.0);
    }
    Ok(())
}

fn scale(folder: &Path, nodes: u64) -> anyhow::Result<()> {
    let ([mut fitted, mut held_out], mut engine) = ([Vec::new(), Vec::new()], Engine::new());
    for league in LEAGUES {
        for (index, mut game) in gomocup::read(folder, league)?.into_iter().enumerate() {
            let winner = game.board().outcome().and_then(Outcome::winner);
            // Long games are mostly drawn, and would swamp the rest if each position counted.
            let (samples, count) =
                if gomocup::is_held_out(index) { (&mut held_out, 8) } else { (&mut fitted, 1) };
            let mut rng = fastrand::Rng::with_seed(index as u64);
            let mut places: Vec<_> =
                (0..count).filter_map(|_| rng.choice(OPENING..game.moves().len())).collect();
            places.sort_unstable();
            for place in places.into_iter().rev() {
                while game.moves().len() > place && game.undo().is_some() {}
                let points =
                    winner.map_or(0.5, |winner| f64::from(winner == game.board().to_move()));
                samples.push((
                    engine.search(game.board(), Limit::new().with_nodes(nodes))?.score,
                    points,
                ));
            }
        }
    }
    let loss = |scale: i32| -> f64 {
        let losses = fitted.iter().filter_map(|&(score, points)| {
            let Score::Estimate(lead) = score else { return None };
            Some((1.0 / (1.0 + (-f64::from(lead) / f64::from(scale)).exp()) - points).powi(2))
        });
        losses.sum()
    };
    let best = (50..2000).min_by(|&a, &b| loss(a).total_cmp(&loss(b)));
    println!("The best scale for {} games is {}.\n", fitted.len(), best.unwrap_or_default());
    println!("| Expected score | Positions | Mean expected | Mean result |");
    println!("| --- | ---: | ---: | ---: |");
    let names = ["lost", "under 0.2", "0.2 to 0.4", "0.4 to 0.6", "0.6 to 0.8", "over 0.8", "won"];
    let band = |expected: f64| if expected == 0.0 { 0 } else { 1 + (expected * 5.0) as usize };
    for (index, name) in names.iter().enumerate() {
        let pairs = held_out.iter().map(|&(score, points)| [score.expected(), points]);
        let pairs: Vec<_> = pairs.filter(|&[expected, _]| band(expected) == index).collect();
        let mean =
            |which: usize| pairs.iter().map(|pair| pair[which]).sum::<f64>() / pairs.len() as f64;
        println!("| {name} | {} | {:.2} | {:.2} |", pairs.len(), mean(0), mean(1));
    }
    Ok(())
}
