//! Measures the engine among obstacles, on a board past its window, and in three dimensions.

mod matches;

use clap::Parser;
use kinarow_engine::Limit;
use std::time::Duration;

#[derive(Parser)]
#[command(about)]
struct Args {
    /// Games in each match. Each opening is played with both colours
    #[arg(long, default_value_t = 100)]
    games: u64,
    /// Milliseconds for a move
    #[arg(long, default_value_t = 20)]
    turn: u64,
}

fn main() {
    let Args { games, turn } = Args::parse();
    println!("| Match | Won | Drawn | Lost | Score |\n| --- | ---: | ---: | ---: | ---: |");
    for (name, play) in matches::ALL {
        let limit = Limit::new().with_time(Duration::from_millis(turn));
        println!("| {name} | {} |", matches::result(play, games, limit));
    }
}
