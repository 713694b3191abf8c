//! The engine's games against itself, kept as lines such as `first renju,15x15 h8 i9 j8:-35 ...`:
//! the result, the rules, a random opening, and then each move with its maker's estimate.

use anyhow::Context;
use kinarow_core::{Board, Cell, Grid, Outcome, Player, Rules};
use kinarow_engine::{Engine, Limit, Score};
use rayon::prelude::*;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

/// Stands for a win in place of an estimate.
pub(crate) const WON: i32 = 20_000;
/// A game that lasts so long counts as drawn.
const MOST_STONES: usize = 110;
/// Renju has two heads to train, so it comes more often.
const RULES: [&str; 10] = [
    "gomoku",
    "gomoku",
    "gomoku",
    "gomoku,20x20",
    "standard",
    "standard",
    "renju",
    "renju",
    "renju",
    "renju",
];

pub(crate) struct Played {
    pub(crate) outcome: Outcome,
    pub(crate) rules: Rules,
    pub(crate) moves: Vec<(Cell, Option<i32>)>,
}

/// Adds so many games to the archive, and returns all that it has.
pub(crate) fn extend(archive: &Path, games: u64, nodes: u64) -> anyhow::Result<Vec<Played>> {
    let file = File::options().append(true).create(true).open(archive)?;
    let first_seed = file.metadata()?.len();
    (first_seed..first_seed + games)
        .into_par_iter()
        .try_for_each(|seed| (&file).write_all(play(seed, nodes).as_bytes()))?;
    let text = fs::read_to_string(archive)?;
    let games = text
        .lines()
        .zip(1..)
        .map(|(line, number)| parse(line).with_context(|| format!("line {number} is no game")));
    games.collect()
}

fn parse(line: &str) -> Option<Played> {
    let mut words = line.split(' ');
    let outcome = match words.next()? {
        "draw" => Outcome::Draw,
        side => Outcome::Win(Player::ALL.into_iter().find(|player| player.to_string() == side)?),
    };
    let rules = words.next()?.parse().ok()?;
    let moves = words.map(|word| match word.split_once(':') {
        Some((cell, estimate)) => Some((cell.parse().ok()?, Some(estimate.parse().ok()?))),
        None => Some((word.parse().ok()?, None)),
    });
    Some(Played { outcome, rules, moves: moves.collect::<Option<_>>()? })
}

fn play(seed: u64, nodes: u64) -> String {
    let mut engine = Engine::new().with_memory(2 << 20).with_seed(seed);
    let (mut board, mut line) = opening(&mut engine, &mut fastrand::Rng::with_seed(seed));
    while board.stone_count() < MOST_STONES
        && let Ok(analysis) = engine.search(&board, Limit::new().with_nodes(nodes))
        && let Some(cell) = analysis.best.cell()
    {
        let estimate = match analysis.score {
            Score::Estimate(estimate) => estimate,
            Score::Win { .. } => WON,
            Score::Loss { .. } => -WON,
            _ => 0,
        };
        line += &format!(" {cell}:{estimate}");
        board.play(cell).expect("the engine plays legal moves");
    }
    format!("{} {line}\n", board.outcome().unwrap_or(Outcome::Draw))
}

/// A few stones anywhere on the board that leave neither side far ahead, and their text.
fn opening(engine: &mut Engine, rng: &mut fastrand::Rng) -> (Grid, String) {
    loop {
        let rules: Rules = RULES[rng.usize(..RULES.len())].parse().expect("these are rules");
        let (mut board, mut line) = (Grid::new(rules), rules.to_string());
        let centre = [(); 2].map(|()| rng.u16(1..rules.size().width() - 1));
        let (reach, stones) = (rng.i16(2..5), rng.usize(2..9));
        while board.stone_count() < stones && board.outcome().is_none() {
            let [col, row] = centre.map(|at| at.wrapping_add_signed(rng.i16(-reach..=reach)));
            if board.play(Cell::new(col, row)).is_ok() {
                line += &format!(" {}", Cell::new(col, row));
            }
        }
        let score = engine.search(&board, Limit::new().with_nodes(1000)).map(|found| found.score);
        if matches!(score, Ok(Score::Estimate(lead)) if lead.abs() < rng.i32(150..600)) {
            return (board, line);
        }
    }
}
