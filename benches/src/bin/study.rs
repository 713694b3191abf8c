//! Measures the tools for studying a game on tournament games: how many forced wins the solver
//! decides, and how well the engine's expected scores foretell the results.

use anyhow::ensure;
use clap::{Parser, Subcommand};
use kinarow_benches::gomocup::{self, LEAGUES, OPENING};
use kinarow_core::{Board, Game, Grid, Outcome};
use kinarow_engine::{Engine, Limit, Score};
use kinarow_solver::{By, Query, Solver, Within};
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
    },
    /// Look for a win of any length, 15 to 27 stones before the end of each won renju game, with 1 s for each
    Long {
        /// Take only every Nth game
        #[arg(long, default_value_t = 1)]
        every: usize,
        /// Ask only for a win by continuous `fours` or `threats`
        #[arg(long)]
        by: Option<By>,
        /// Print each position's answer, seconds and moves, to compare with another solver's
        #[arg(long)]
        list: bool,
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
        Measure::Within { stones, every } => within(&args.games, stones, every),
        Measure::Long { every, by, list } => long(&args.games, every, by, list),
        Measure::Scale { nodes } => scale(&args.games, nodes),
    }
}

const TIME: Duration = Duration::from_secs(1);

/// The game so many stones before its end, if it was won and is that long.
fn before_the_win(mut game: Game, stones: usize) -> Option<Game> {
    let is_won = game.board().outcome() != Some(Outcome::Draw);
    (is_won && (0..stones).all(|_| game.undo().is_some())).then_some(game)
}

/// The answers so far. Every winning line is replayed.
#[derive(Default)]
struct Tally {
    positions: u32,
    none: u32,
    least: u32,
    times_to_win: Vec<Duration>,
}

impl Tally {
    fn add(&mut self, board: &Grid, within: &Within, time: Duration) -> anyhow::Result<()> {
        self.positions += 1;
        self.none += u32::from(within.win == Ok(None));
        if let Ok(Some(win)) = &within.win {
            let end = Game::from_moves(board.clone(), win.line.iter().copied())?.into_board();
            let plies = (end.stone_count() - board.stone_count()) as u32;
            let is_right = end.outcome() == Some(Outcome::Win(within.side)) && plies <= win.plies;
            ensure!(is_right, "the line {:?} is wrong in\n{board}", win.line);
            self.least += u32::from(win.is_least);
            self.times_to_win.push(time);
        }
        Ok(())
    }

    fn print_head() {
        println!(
            "| League | Positions | Wins | Proved quickest | Proved none | Decided | Median time of a win |"
        );
        println!("| --- | ---: | ---: | ---: | ---: | ---: | ---: |");
    }

    fn print(mut self, league: &str) {
        self.times_to_win.sort_unstable();
        let (Self { positions, none, least, .. }, wins) = (&self, self.times_to_win.len());
        let decided = 100.0 * f64::from(wins as u32 + none) / f64::from(*positions);
        let median = self.times_to_win.get(wins / 2).copied().unwrap_or_default();
        println!(
            "| {league} | {positions} | {wins} | {least} | {none} | {decided:.1}% | {median:.1?} |"
        );
    }
}

fn within(folder: &Path, stones: usize, every: usize) -> anyhow::Result<()> {
    Tally::print_head();
    for league in LEAGUES {
        let (mut tally, games) = (Tally::default(), gomocup::read(folder, league)?);
        for game in games.into_iter().step_by(every).filter_map(|game| before_the_win(game, stones))
        {
            let (start, limit) = (Instant::now(), Limit::new().with_time(TIME));
            let within = Solver::new().solve_within(game.board(), stones as u32, limit);
            tally.add(game.board(), &within, start.elapsed())?;
        }
        tally.print(league.0);
    }
    Ok(())
}

fn long(folder: &Path, every: usize, by: Option<By>, list: bool) -> anyhow::Result<()> {
    let (mut tally, [.., league]) = (Tally::default(), LEAGUES);
    let games = gomocup::read(folder, league)?.into_iter().step_by(every);
    for game in games
        .zip((15..=27).step_by(2).cycle())
        .filter_map(|(game, stones)| before_the_win(game, stones))
    {
        let (start, query) =
            (Instant::now(), Query::new().weak().with_limit(Limit::new().with_time(TIME)));
        let within = match by {
            Some(by) => Solver::new().solve_by(game.board(), by, u32::MAX, query)?,
            None => Solver::new().solve_within(game.board(), u32::MAX, query),
        };
        let time = start.elapsed();
        tally.add(game.board(), &within, time)?;
        if list {
            let answer = within.win.map_or("unknown", |win| win.map_or("none", |_| "win"));
            let moves: Vec<_> = game.moves().map(|mv| mv.to_string()).collect();
            println!("{answer} {:.6} {}", time.as_secs_f64(), moves.join(" "));
        }
    }
    Tally::print_head();
    tally.print(league.0);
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
