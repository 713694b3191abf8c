//! Sweeps every strategy over the board sizes, prints the results as Markdown, and draws the plot.

mod growth;
mod plot;
mod tables;

use clap::Parser;
use kinarow_bench::{Job, Measurement, Workload};
use kinarow_core::{Rules, Size};
use std::path::PathBuf;

/// Both sides of each tier's end and of each word size, and the sizes that people play on.
const SIDES: [u16; 19] =
    [3, 4, 5, 6, 8, 9, 15, 16, 19, 31, 32, 64, 65, 128, 256, 512, 1024, 2048, 4096];
const RUN_LENGTHS: [u16; 4] = [3, 4, 5, 8];
const MOVES: usize = 200_000;

/// Time every strategy on sides from 3 to 4096
#[derive(Parser)]
struct Args {
    /// Write the plot to this SVG file
    #[arg(long)]
    plot: Option<PathBuf>,
    /// Leave out the sides past this one
    #[arg(long, default_value_t = Size::MAX_SIDE)]
    up_to: u16,
}

/// The measurements of the three jobs. Play has every k, and the others one k for each side.
#[derive(Default)]
struct Sweep {
    play: Vec<Measurement>,
    construction: Vec<Measurement>,
    whole: Vec<Measurement>,
}

/// Whether this is the k that stands for its side: five, where that fits.
fn is_main_series(rules: Rules) -> bool {
    rules.k() == rules.size().width().min(5)
}

fn main() -> anyhow::Result<()> {
    let args = Args::parse();
    let mut sweep = Sweep::default();
    for side in SIDES.into_iter().filter(|&side| side <= args.up_to) {
        eprintln!("side {side}");
        for k in RUN_LENGTHS.into_iter().filter(|&k| k <= side) {
            let rules = Rules::new(Size::new(side, side)?, k)?;
            let workload = Workload::of_moves(rules, MOVES, 1);
            sweep.play.push(Measurement::take(Job::Play, &workload));
            if is_main_series(rules) {
                sweep.construction.push(Measurement::take(Job::Construction, &workload));
                sweep.whole.push(Measurement::take(Job::WholePosition, &workload));
            }
        }
    }
    println!("## Play, ns a move\n\n{}", tables::costs(&sweep.play, true));
    println!("{}\n", tables::summary(&sweep.play));
    println!("## Whole position, ns\n\n{}", tables::costs(&sweep.whole, false));
    println!("## Construction, ns\n\n{}", tables::costs(&sweep.construction, false));
    println!(
        "## Memory, bytes\n\n{}",
        growth::memory(sweep.construction.iter().map(Measurement::rules))
    );
    print!("## Counters\n\n{}", growth::counters()?);
    sweep.play.retain(|measurement| is_main_series(measurement.rules()));
    match args.plot {
        Some(path) => plot::draw(
            &path,
            &[
                ("A move", &sweep.play),
                ("A whole position", &sweep.whole),
                ("Construction", &sweep.construction),
            ],
        ),
        None => Ok(()),
    }
}
