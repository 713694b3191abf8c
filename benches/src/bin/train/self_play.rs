//! The engine's games against itself.

use crate::samples::{self, Sample};
use kinarow_core::{Board, Cell, Grid, Outcome, Rules};
use kinarow_engine::tuning::search;
use kinarow_engine::{Engine, Model, Score};
use rayon::prelude::*;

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
    pub(crate) opening: Grid,
    /// Each with its maker's score.
    pub(crate) moves: Vec<(Cell, Score)>,
    pub(crate) is_drawn: bool,
}

/// The positions of a game for each seed.
pub(crate) fn games(model: &Model, seeds: &[u64], nodes: u64) -> Vec<Vec<Sample>> {
    seeds.par_iter().map(|&seed| samples::of_self_play(&play(model, seed, nodes))).collect()
}

fn play(model: &Model, seed: u64, nodes: u64) -> Played {
    let mut engine = Engine::new().with_model(model.clone()).with_memory(1 << 19).with_seed(seed);
    let opening = opening(&mut engine, &mut fastrand::Rng::with_seed(seed));
    let (mut board, mut moves) = (opening.clone(), Vec::new());
    while board.stone_count() < MOST_STONES
        && board.outcome().is_none()
        && let analysis = search(&mut engine, &board, nodes)
        && let Some(cell) = analysis.best.cell()
    {
        moves.push((cell, analysis.score));
        board.play(cell).expect("the engine plays legal moves");
    }
    Played { opening, moves, is_drawn: board.outcome().and_then(Outcome::winner).is_none() }
}

/// A few stones anywhere on the board that leave neither side far ahead.
fn opening(engine: &mut Engine, rng: &mut fastrand::Rng) -> Grid {
    let rules: Rules = RULES[rng.usize(..RULES.len())].parse().expect("these are rules");
    // It grows, so that even a network that sees no even position finds one.
    let mut most_lead = rng.i32(100..500);
    loop {
        let mut board = Grid::new(rules);
        let centre = [(); 2].map(|()| rng.u16(1..rules.size().width() - 1));
        let (reach, stones) = (rng.i16(2..5), rng.usize(2..9));
        while board.stone_count() < stones {
            let [col, row] = centre.map(|at| at.wrapping_add_signed(rng.i16(-reach..=reach)));
            _ = board.play(Cell::new(col, row));
        }
        match search(engine, &board, 300).score {
            Score::Estimate(lead) if lead.abs() < most_lead => return board,
            _ => most_lead += 10,
        }
    }
}
