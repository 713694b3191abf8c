//! Trains the engine's network on its own play and on tournament games.
//!
//! The value of a position is fitted to what the search made of the positions that followed it, and
//! the policy to the choices of the search and of the tournaments' programs.

mod fit;
mod gradient;
mod samples;
mod self_play;

use anyhow::Context;
use clap::Parser;
use kinarow_benches::gomocup::{self, LEAGUES};
use kinarow_engine::Model;
use kinarow_engine::tuning::Weights;
use std::path::PathBuf;

/// Train the five-in-a-row network of kinarow-engine
///
/// The games are played with the weights that this program was built with, so each run builds on
/// the one before.
#[derive(Parser)]
#[command(after_help = "Example:\n  train gomocup crates/engine/src/five/weights.bin")]
struct Args {
    /// A folder with psq games in the subfolders freestyle, standard and renju
    tournaments: PathBuf,
    /// The file to write
    output: PathBuf,
    /// The file that keeps the games of self-play from run to run
    #[arg(long, default_value = "target/self-play.txt")]
    archive: PathBuf,
    /// Games of self-play to add
    #[arg(long, default_value_t = 10_000)]
    games: u64,
    /// Nodes for each move of self-play
    #[arg(long, default_value_t = 4000)]
    nodes: u64,
    /// Passes over all positions
    #[arg(long, default_value_t = 12)]
    epochs: usize,
    /// Start from random weights, and not from the engine's
    #[arg(long)]
    afresh: bool,
}

fn main() -> anyhow::Result<()> {
    let args = Args::parse();
    let played = self_play::extend(&args.archive, args.games, args.nodes)
        .with_context(|| format!("cannot use {}", args.archive.display()))?;
    let [mut training, mut held_out] = [Vec::new(), Vec::new()];
    let mut file = |index, samples: Vec<_>| match gomocup::is_held_out(index) {
        true => held_out.extend(samples),
        false => training.extend(samples),
    };
    for (index, game) in played.iter().enumerate() {
        // There are many of these, so few need to be held out.
        file(if index % 32 == 0 { 0 } else { 1 }, samples::of_self_play(game));
    }
    for league in LEAGUES {
        for (index, game) in gomocup::read(&args.tournaments, league)?.iter().enumerate() {
            file(index, samples::of_tournament(game));
        }
    }
    println!("{} games of self-play; {} positions to fit", played.len(), training.len());

    let mut rng = fastrand::Rng::with_seed(0);
    let mut weights =
        if args.afresh { fit::random_weights(&mut rng) } else { Weights::of(&Model::default()) };
    fit::fit(&mut weights, &mut training, &held_out, args.epochs, &mut rng);
    kinarow_record::replace_file(&args.output, weights.to_model().as_bytes())
        .with_context(|| format!("cannot write {}", args.output.display()))
}
