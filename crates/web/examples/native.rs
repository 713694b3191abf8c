//! The native engine, for the package to be compared with.
//!
//! For each line `RULES LEVEL SEED NODES MOVE...` it prints `BEST NODES SECONDS`.

use kinarow_core::Board;
use kinarow_engine::{Engine, Limit};
use std::error::Error;
use std::time::Instant;

/// Small tables, so that touching their pages for the first time is not what is measured.
const MEMORY: usize = 2 << 20;

fn main() -> Result<(), Box<dyn Error>> {
    for line in std::io::stdin().lines() {
        let line = line?;
        let [rules, level, seed, nodes, moves @ ..] = &Vec::from_iter(line.split_whitespace())[..]
        else {
            return Err("expected RULES LEVEL SEED NODES MOVE...".into());
        };
        let mut board = kinarow_bench::pick(rules.parse()?);
        for mv in moves {
            board.play_move(mv.parse()?)?;
        }
        let mut engine =
            Engine::new().with_memory(MEMORY).with_level(level.parse()?).with_seed(seed.parse()?);
        // Nor is building the tables of patterns, which the first search does.
        engine.search(&board, Limit::new().with_nodes(1))?;
        let start = Instant::now();
        let found = engine.search(&board, Limit::new().with_nodes(nodes.parse()?))?;
        println!("{} {} {}", found.best, found.nodes, start.elapsed().as_secs_f64());
    }
    Ok(())
}
