//! Plays a match between two Gomocup programs.

mod folder;
mod openings;
mod program;
mod referee;
mod sprt;
mod standing;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use folder::Folder;
use kinarow_core::{Game, Rules};
use openings::Openings;
use rayon::prelude::*;
use referee::{Entrant, Referee};
use sprt::Sprt;
use standing::Standing;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

/// Play two Gomocup programs against each other, each opening with both colours
#[derive(Parser)]
#[command(
    after_help = "Example:\n  match --rules renju --games 200 --turn 100 ./pbrain-a ./pbrain-b"
)]
struct Args {
    /// The program whose score is given
    first: PathBuf,
    /// Its opponent
    second: PathBuf,
    /// gomoku, standard, renju, caro or gomoku,blockable, with any size; for any-rules, any
    #[arg(long, default_value = "gomoku")]
    rules: Rules,
    /// The most games, rounded up to whole pairs [default: 100, two an opening of --openings, or 10000 with --sprt]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..1_000_000_000))]
    games: Option<u32>,
    /// Openings to play before any are generated, one a line: dx,dy offsets from the centre, black first
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// The seed of the generated openings
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Stop once it is clear which of two percentages is the first program's score, such as 50,55
    #[arg(long, value_name = "LOW,HIGH")]
    sprt: Option<Sprt>,
    /// Milliseconds a stone
    #[arg(long, default_value_t = 1000)]
    turn: u32,
    /// Milliseconds by which a move may be late before it forfeits
    #[arg(long, default_value_t = 1000)]
    grace: u32,
    /// Milliseconds to wait before each request, on nobody's clock. Rapfi drops a command that comes right after its move
    #[arg(long, default_value_t = 10)]
    pause: u32,
    /// The threads of the first program; the second has one
    #[arg(long, default_value_t = 1)]
    threads: u32,
    /// Games at a time
    #[arg(long, default_value_t = 1)]
    jobs: usize,
    /// Where each run makes a new folder for its openings and games
    #[arg(long, default_value = "target/match")]
    save: PathBuf,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let [turn, grace, pause] =
        [args.turn, args.grace, args.pause].map(|ms| Duration::from_millis(ms.into()));
    let referee = Referee::new(args.rules, turn, grace, pause);
    let mut openings = Openings::new(args.rules, args.seed);
    let listed = args.openings.as_ref().map(|path| openings.read(path)).transpose()?;
    let pairs = match (args.games, args.sprt) {
        (Some(games), _) => games.div_ceil(2),
        (None, Some(_)) => 5000,
        (None, None) => listed.map_or(50, |count| count as u32),
    };
    let folder = Folder::create(&args.save)
        .with_context(|| format!("cannot make a folder in {}", args.save.display()))?;
    rayon::ThreadPoolBuilder::new().num_threads(args.jobs).build_global()?;

    let shared = Mutex::new(Standing::new(args.sprt));
    let standing = || shared.lock().expect("no game panicked");
    let goes_on = |standing: &Standing| !standing.is_decided() && !standing.is_spoilt(2 * pairs);
    let schedule = (0..pairs).take_while(|_| goes_on(&standing())).map(|pair| {
        let opening = openings.draw()?;
        folder.save_opening(&opening).map(|()| (pair, opening))
    });
    let play = |number, entrants, opening: &Game| {
        let played = referee.play(entrants, opening)?;
        folder.save_game(number, &played, entrants).map(|()| (number, played))
    };
    let first = Entrant { path: &args.first, threads: args.threads };
    let second = Entrant { path: &args.second, threads: 1 };
    let ran = schedule.par_bridge().try_for_each(|drawn| {
        let (pair, opening) = drawn?;
        let as_black = play(2 * pair + 1, [first, second], &opening)?;
        let as_white = play(2 * pair + 2, [second, first], &opening)?;
        standing().add(&[as_black, as_white]);
        anyhow::Ok(())
    });
    let standing = standing();
    println!("{standing}saved in {}", folder.path.display());
    ran?;
    ensure!(!standing.is_spoilt(standing.games), "too many games were forfeited");
    Ok(())
}
