//! Plays a match between two Gomocup programs.

mod program;
mod referee;
mod tally;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use kinarow_core::{Board, Cell, Player, Rules, Size};
use kinarow_record::{Format, Record, replace_file};
use rayon::prelude::*;
use referee::{Played, Referee};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;
use tally::Tally;

/// Play two Gomocup programs against each other, each opening with both colours
#[derive(Parser)]
#[command(
    after_help = "Example:\n  match --rules renju --openings renju15.txt ./pbrain-a ./pbrain-b"
)]
struct Args {
    /// The program whose score is given
    first: PathBuf,
    /// Its opponent
    second: PathBuf,
    /// One opening a line: dx,dy offsets from the centre, black first
    #[arg(long)]
    openings: PathBuf,
    /// gomoku, standard, renju, caro or gomoku,blockable, with any size
    #[arg(long, default_value = "gomoku")]
    rules: Rules,
    /// The number of games; once the openings are used up, they are turned and flipped [default: two an opening]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// Milliseconds a move
    #[arg(long, default_value_t = 1000)]
    turn: u32,
    /// Milliseconds by which a move may be late before it loses
    #[arg(long, default_value_t = 1000)]
    grace: u32,
    /// Games at a time
    #[arg(long, default_value_t = 1)]
    jobs: usize,
    /// The folder to save the games in, as SGF
    #[arg(long, default_value = "target/match")]
    save: PathBuf,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let [turn, grace] = [args.turn, args.grace].map(|ms| Duration::from_millis(ms.into()));
    let referee = Referee::new(args.rules, turn, grace)?;
    let openings = read_openings(&args.openings, args.rules.size())?;
    let games = args.games.map_or(2 * openings.len(), |games| games as usize);
    fs::create_dir_all(&args.save)
        .with_context(|| format!("cannot create {}", args.save.display()))?;
    rayon::ThreadPoolBuilder::new().num_threads(args.jobs).build_global()?;

    let turned = args.rules.symmetries().cycle().flat_map(|symmetry| {
        let turn = move |&cell| symmetry.apply(cell, args.rules.size());
        openings.iter().map(move |opening| opening.iter().filter_map(turn).collect::<Vec<_>>())
    });
    let schedule: Vec<_> = turned
        .flat_map(|opening| Player::ALL.map(|colour| (opening.clone(), colour)))
        .take(games)
        .collect();
    let results = (1..).zip(schedule).par_bridge().map(|(number, (opening, colour))| {
        let mut paths = [args.first.as_path(), args.second.as_path()];
        paths.rotate_left(colour as usize);
        let played = referee.play(paths, &opening).with_context(|| format!("game {number}"))?;
        save(&played, paths, &args.save.join(format!("{number:03}.sgf")))?;
        println!("game {number}: {}", summary(&played, colour));
        Ok((played, colour))
    });
    let mut tally = Tally::default();
    for (played, colour) in results.collect::<Result<Vec<_>>>()? {
        tally.add(&played, colour);
    }
    println!("{tally}");
    Ok(())
}

fn read_openings(path: &Path, size: Size) -> Result<Vec<Vec<Cell>>> {
    let text =
        fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    let cell = |pair: &[i16]| {
        let &[dx, dy] = pair else { return None };
        let col = (size.width() / 2).checked_add_signed(dx)?;
        size.cell_from_top(col, (size.height() / 2).checked_add_signed(dy)?)
    };
    let opening = |line: &str| {
        let numbers: Option<Vec<_>> =
            line.split(',').map(|field| field.trim().parse().ok()).collect();
        numbers?.chunks(2).map(cell).collect::<Option<Vec<_>>>()
    };
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    let fault =
        |number| format!("{}, line {number}: expected dx,dy pairs that fit {size}", path.display());
    let openings: Vec<_> = lines
        .map(|(number, line)| opening(line).with_context(|| fault(number)))
        .collect::<Result<_>>()?;
    ensure!(!openings.is_empty(), "{} holds no opening", path.display());
    Ok(openings)
}

/// The game from the side of the first program, which had this colour.
fn summary(played: &Played, colour: Player) -> String {
    let result = match played.outcome.winner() {
        Some(winner) if winner == colour => "won",
        Some(_) => "lost",
        None => "drawn",
    };
    let board = played.game.board();
    let cause = (played.fault.as_ref().map(ToString::to_string))
        .or(board.reason().map(|reason| reason.to_string()))
        .unwrap_or_else(|| "cut off".into());
    format!(
        "{result} as {} after {} stones ({cause})",
        ["black", "white"][colour],
        board.stone_count()
    )
}

fn save(played: &Played, programs: [&Path; 2], path: &Path) -> Result<()> {
    let mut record = Record::from_game(&played.game).with_claim(played.outcome);
    for player in Player::ALL {
        record = record.with_name(player, &programs[player].to_string_lossy());
    }
    replace_file(path, record.write(Format::Sgf)?.text)
        .with_context(|| format!("cannot write {}", path.display()))
}
