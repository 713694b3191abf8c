//! Makes the engine's weights from nothing but game records and its own play.
//!
//! The appeal of moves is fitted to the choices in tournament games. The value of positions is first
//! fitted to those games' results, and then refined by temporal-difference learning in self-play.

mod appeal;
mod games;
mod learner;
mod value;

use anyhow::Context;
use clap::Parser;
use kinarow_engine::tuning::Weights;
use learner::Learner;
use std::path::PathBuf;

/// Tune the five-in-a-row weights of kinarow-engine
#[derive(Parser)]
#[command(after_help = "Example:\n  tune gomocup crates/engine/src/five/weights.in")]
struct Args {
    /// A folder with psq games in the subfolders freestyle, standard and renju
    games: PathBuf,
    /// The file to write
    output: PathBuf,
    /// Rounds of self-play, each followed by a new fit
    #[arg(long, default_value_t = 4)]
    rounds: usize,
    /// Self-play games in a round
    #[arg(long, default_value_t = 5000)]
    round_games: usize,
    /// Nodes for each self-play move
    #[arg(long, default_value_t = 600)]
    nodes: u64,
}

fn main() -> anyhow::Result<()> {
    let args = Args::parse();
    let mut rng = fastrand::Rng::with_seed(0);
    let mut games = games::read(&args.games)?;
    rng.shuffle(&mut games);
    let (held_out, training) = games.split_at(games.len() / 20);

    let mut learner = Learner::new();
    appeal::fit(&mut learner, training);
    println!("held-out games: {}", appeal::test(&learner, held_out));
    value::fit(&mut learner, &mut value::from_results(training), &mut rng);

    let mut samples = Vec::new();
    for round in 1..=args.rounds {
        // Older games were judged by worse weights, so they fade out.
        samples.truncate(samples.len() / 2);
        let weights = learner.weights();
        samples.extend(value::from_self_play(
            &weights,
            &games,
            args.round_games,
            args.nodes,
            &mut rng,
        ));
        let loss = value::fit(&mut learner, &mut samples, &mut rng);
        println!("self-play round {round}: {} positions, loss {loss:.4}", samples.len());
    }
    kinarow_record::replace_file(&args.output, source(&learner.weights()))
        .with_context(|| format!("cannot write {}", args.output.display()))
}

/// The weights as a Rust expression.
fn source(weights: &Weights) -> String {
    let mut text =
        String::from("// Written by benches/src/bin/tune. The layout is in weights.rs.\n[\n");
    for set in weights {
        text += "    [\n";
        for row in set.chunks(16) {
            let numbers: Vec<_> = row.iter().map(i16::to_string).collect();
            text += &format!("        {},\n", numbers.join(", "));
        }
        text += "    ],\n";
    }
    text + "]\n"
}
