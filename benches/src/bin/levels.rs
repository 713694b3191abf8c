//! Plays each level of the engine against the one below, from the empty board.

use clap::Parser;
use kinarow_core::{Board, Game, Grid, Move, Outcome, Player, Rules};
use kinarow_engine::{Engine, Level, Limit};
use rayon::prelude::*;
use std::collections::HashSet;

#[derive(Parser)]
#[command(about)]
struct Args {
    /// Such as gomoku or connect4
    rules: Rules,
    /// Games for each pair of levels, with the colours taken in turn
    #[arg(long, default_value_t = 100)]
    games: u64,
    /// The most nodes for a move, which binds only the full level
    #[arg(long, default_value_t = 200_000)]
    nodes: u64,
    /// The stronger levels of the pairs [default: all]
    #[arg(long, value_delimiter = ',')]
    levels: Vec<Level>,
}

fn main() {
    let args = Args::parse();
    println!("| Level | Against | Different games | Won | Drawn | Lost | Score |");
    println!("| --- | --- | ---: | ---: | ---: | ---: | ---: |");
    for &[weak, strong] in Level::ALL.array_windows() {
        if !args.levels.is_empty() && !args.levels.contains(&strong) {
            continue;
        }
        let games: HashSet<_> =
            (0..args.games).into_par_iter().map(|seed| play(&args, [weak, strong], seed)).collect();
        let [lost, drawn, won] =
            [0, 1, 2].map(|points| games.iter().filter(|game| game.1 == points).count());
        let score = (100 * won + 50 * drawn) as f64 / games.len() as f64;
        println!(
            "| {strong} | {weak} | {} | {won} | {drawn} | {lost} | {score:.0}% |",
            games.len()
        );
    }
}

/// The moves, and the stronger level's half points.
fn play(args: &Args, levels: [Level; 2], seed: u64) -> (Vec<Move>, u8) {
    let (mut game, strong) = (Game::new(Grid::new(args.rules)), Player::ALL[seed as usize % 2]);
    let mut engines =
        [0, 1].map(|rank| Engine::new().with_level(levels[rank]).with_seed(2 * seed + rank as u64));
    while let Ok(analysis) = engines[usize::from(game.board().to_move() == strong)]
        .search(game.board(), Limit::new().with_nodes(args.nodes))
    {
        game.play(analysis.best).expect("the engine plays legal moves");
    }
    let winner = game.board().outcome().and_then(Outcome::winner);
    (game.moves().collect(), winner.map_or(1, |winner| 2 * u8::from(winner == strong)))
}
