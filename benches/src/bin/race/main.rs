//! Races the judges against other libraries, and prints the ratios as a Markdown table.

mod heat;
mod lockstep;
mod moves;
mod playouts;
mod renju;
mod whole;

use clap::Parser;
use heat::Heat;
use std::path::PathBuf;

/// Race the judges against other libraries
#[derive(Parser)]
struct Args {
    /// A folder of Gomocup renju games (.psq), for the race over forbidden points
    #[arg(long)]
    renju_games: Option<PathBuf>,
    /// Run only the heats whose name holds this text
    filter: Option<String>,
}

fn main() -> anyhow::Result<()> {
    let args = Args::parse();
    let mut heats = [moves::heats(), whole::heats(), playouts::heats(), lockstep::heats()]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>();
    match &args.renju_games {
        Some(folder) => heats.push(renju::heat(folder)?),
        None => eprintln!("no --renju-games: the race over forbidden points is left out"),
    }
    heats.retain(|heat| heat.name.contains(args.filter.as_deref().unwrap_or_default()));
    println!("{}", Heat::HEADER);
    for heat in heats {
        println!("{}", heat.run());
    }
    Ok(())
}
