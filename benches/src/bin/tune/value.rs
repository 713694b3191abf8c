//! Fits the value of positions: a logistic regression on the chance that the side to move wins.

use crate::games::{Game, OPENING, Trials};
use crate::learner::Learner;
use kinarow_core::{Board, Grid, Move, Outcome, Player, Rules};
use kinarow_engine::Score;
use kinarow_engine::tuning::{self, FEATURES, LOGIT, Probe, Weights};

const RATES: [f32; 8] = [0.05, 0.05, 0.05, 0.05, 0.03, 0.02, 0.01, 0.005];
/// How much of a position's target comes from the next position's, and not from its own search.
const LAMBDA: f32 = 0.7;
/// Later positions are mostly of long draws, which would crowd out the rest.
const MAX_STONES: usize = 90;

pub(crate) struct Sample {
    set: usize,
    /// Each feature that is present, and how many times.
    features: Vec<(u16, u16)>,
    target: f32,
}

impl Sample {
    fn new(probe: &Probe, rules: Rules, mover: Player, target: f32) -> Option<Self> {
        let mut counts = [0; FEATURES];
        probe.value_features()?.into_iter().for_each(|feature| counts[feature] += 1);
        let features = (0..).zip(counts).filter(|&(_, count)| count > 0).collect();
        Some(Self { set: tuning::set_index(rules, mover), features, target })
    }
}

/// Returns the mean cross-entropy of the last pass.
pub(crate) fn fit(learner: &mut Learner, samples: &mut [Sample], rng: &mut fastrand::Rng) -> f32 {
    learner.restart();
    let mut loss = 0.0;
    for rate in RATES {
        rng.shuffle(samples);
        loss = 0.0;
        for Sample { set, features, target } in &*samples {
            let terms =
                features.iter().map(|&(feature, count)| (usize::from(feature), f32::from(count)));
            let chance =
                logistic(terms.clone().map(|(f, count)| count * learner.weight(*set, f)).sum());
            terms.for_each(|(feature, count)| {
                learner.step(*set, feature, (chance - target) * count, rate)
            });
            loss -= target * chance.max(1e-6).ln() + (1.0 - target) * (1.0 - chance).max(1e-6).ln();
        }
    }
    loss / samples.len() as f32
}

/// The positions of recorded games, each with its game's result.
pub(crate) fn from_results(games: &[Game]) -> Vec<Sample> {
    let (trials, mut samples) = (Trials::new(&[[0; FEATURES]; _]), Vec::new());
    for game in games {
        let mut probe = trials.of(game.rules).probe(&Grid::new(game.rules));
        for (ply, &cell) in game.cells.iter().enumerate().take(MAX_STONES) {
            let mover = Player::ALL[ply % 2];
            let target = match game.outcome {
                Outcome::Win(winner) => f32::from(winner == mover),
                Outcome::Draw => 0.5,
            };
            samples.extend(Sample::new(&probe, game.rules, mover, target));
            probe.play(cell);
        }
    }
    samples
}

/// The positions of games that the engine plays out from early in recorded ones, each with a blend
/// of the scores that followed.
pub(crate) fn from_self_play(
    weights: &Weights,
    games: &[Game],
    count: usize,
    nodes: u64,
    rng: &mut fastrand::Rng,
) -> Vec<Sample> {
    let (trials, mut samples) = (Trials::new(weights), Vec::new());
    for _ in 0..count {
        let game = &games[rng.usize(..games.len())];
        let Some(board) = fresh_start(&trials, game, rng) else { continue };
        let trial = trials.of(game.rules);
        let moves = trial.play_out(board.clone(), nodes, MAX_STONES);

        let mut targets: Vec<_> = moves.iter().map(|analysis| chance(analysis.score)).collect();
        for ply in (1..targets.len()).rev() {
            targets[ply - 1] += LAMBDA * (1.0 - targets[ply] - targets[ply - 1]);
        }
        let (mut probe, mut mover) = (trial.probe(&board), board.to_move());
        for (analysis, target) in moves.iter().zip(targets) {
            let Move::Place(cell) = analysis.best else { break };
            // The search sees a near end for itself, and does not ask the value.
            if !matches!(analysis.score, Score::Win { plies: ..=7 }) {
                samples.extend(Sample::new(&probe, game.rules, mover, target));
            }
            probe.play(cell);
            mover = mover.opponent();
        }
    }
    samples
}

/// The beginning of a recorded game, and then a random move by each side.
fn fresh_start(trials: &Trials, game: &Game, rng: &mut fastrand::Rng) -> Option<Grid> {
    let mut board = Grid::new(game.rules);
    for &cell in game.cells.iter().take(rng.usize(2..4 * OPENING)) {
        board.play(cell).ok()?;
    }
    for _ in Player::ALL {
        let (cell, _) = rng.choice(trials.of(game.rules).probe(&board).choices())?;
        board.play(cell).ok()?;
    }
    Some(board)
}

fn chance(score: Score) -> f32 {
    match score {
        Score::Estimate(value) => logistic(value as f32 / LOGIT as f32),
        Score::Win { .. } => 1.0,
        Score::Loss { .. } => 0.0,
        _ => 0.5,
    }
}

fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}
