//! Trains the engine's network from nothing, on tournament games and on its own play.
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
use samples::Sample;
use std::collections::VecDeque;
use std::path::PathBuf;

/// The generations of self-play that are fitted together. The games of older ones are too weak.
const WINDOW: usize = 5;
/// Passes over the positions: of the first generation, of those between, and of the last.
const EPOCHS: [usize; 3] = [4, 1, 5];
/// One game of self-play in so many is left out of the fitting, to test on.
const HELD_OUT: usize = 64;

/// Train the five-in-a-row network of kinarow-engine
///
/// The first generation learns only the moves of the tournaments. Each later one plays against
/// itself, and learns from that too. The same arguments give the same file on any number of threads.
#[derive(Parser)]
#[command(after_help = "Example:\n  train gomocup crates/engine/src/five/weights.bin")]
struct Args {
    /// A folder with psq games in the subfolders freestyle, standard and renju
    tournaments: PathBuf,
    /// The file to write, after each generation
    output: PathBuf,
    /// The generations of self-play
    #[arg(long, default_value_t = 10)]
    generations: usize,
    /// Generation N plays N times so many games
    #[arg(long, default_value_t = 2000)]
    games: usize,
    /// Generation N searches N + 4 times so many nodes for a move
    #[arg(long, default_value_t = 100)]
    nodes: u64,
    /// The seed of the first weights, the openings and the order of the positions
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

/// The positions of some games.
#[derive(Default)]
struct Positions {
    fitted: Vec<Sample>,
    held_out: Vec<Sample>,
}

impl Positions {
    fn add(&mut self, samples: Vec<Sample>, is_held_out: bool) {
        if is_held_out { &mut self.held_out } else { &mut self.fitted }.extend(samples);
    }
}

fn main() -> anyhow::Result<()> {
    let (args, mut tournaments) = (Args::parse(), Positions::default());
    for league in LEAGUES {
        for (index, game) in gomocup::read(&args.tournaments, league)?.iter().enumerate() {
            tournaments.add(samples::of_tournament(game), gomocup::is_held_out(index));
        }
    }
    let mut rng = fastrand::Rng::with_seed(args.seed);
    let (mut weights, mut window) = (fit::random_weights(&mut rng), VecDeque::new());
    for generation in 0..=args.generations {
        let seeds: Vec<_> = (0..generation * args.games).map(|_| rng.u64(..)).collect();
        let nodes = (generation as u64 + 4) * args.nodes;
        let mut latest = Positions::default();
        for (index, game) in
            self_play::games(&weights.to_model(), &seeds, nodes).into_iter().enumerate()
        {
            latest.add(game, index % HELD_OUT == 0);
        }
        window.truncate(WINDOW - 1);
        window.push_front(latest);

        let all = window.iter().chain([&tournaments]);
        let mut fitted: Vec<_> = all.flat_map(|positions| &positions.fitted).collect();
        let stage = if generation == args.generations { 2 } else { generation.min(1) };
        fit::fit(&mut weights, &mut fitted, EPOCHS[stage], &mut rng);
        println!(
            "generation {generation}: {} games, {} positions fitted",
            seeds.len(),
            fitted.len()
        );
        for (name, positions) in [("self-play", &window[0]), ("tournaments", &tournaments)] {
            if !positions.held_out.is_empty() {
                println!("  held out of {name}: {}", fit::test(&weights, &positions.held_out));
            }
        }
        kinarow_record::replace_file(&args.output, weights.to_model().as_bytes())
            .with_context(|| format!("cannot write {}", args.output.display()))?;
    }
    Ok(())
}
