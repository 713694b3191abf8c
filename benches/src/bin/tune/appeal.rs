//! Fits the appeal of moves: a softmax over each position's choices.

use crate::games::{Game, OPENING, Trials};
use crate::learner::Learner;
use kinarow_core::{Cell, Grid, Outcome, Player};
use kinarow_engine::tuning::{self, FEATURES};

const RATES: [f32; 3] = [0.1, 0.1, 0.03];
/// A loser's last moves only put off the end.
const HOPELESS: usize = 14;

/// A position's choices with their features, and which was played.
struct Decision {
    set: usize,
    choices: Vec<(Cell, Vec<usize>)>,
    played: usize,
}

impl Decision {
    fn probabilities(&self, learner: &Learner) -> Vec<f32> {
        let appeal =
            |features: &[usize]| features.iter().map(|&f| learner.weight(self.set, f)).sum::<f32>();
        let odds: Vec<_> =
            self.choices.iter().map(|(_, features)| appeal(features).exp()).collect();
        let total: f32 = odds.iter().sum();
        odds.into_iter().map(|odds| odds / total).collect()
    }
}

pub(crate) fn fit(learner: &mut Learner, games: &[Game]) {
    let trials = Trials::new(&learner.weights());
    for rate in RATES {
        for decision in games.iter().flat_map(|game| decisions(&trials, game)) {
            let mut gradients = [0.0; FEATURES];
            for (index, probability) in decision.probabilities(learner).into_iter().enumerate() {
                let error = probability - f32::from(index == decision.played);
                decision.choices[index].1.iter().for_each(|&feature| gradients[feature] += error);
            }
            for (feature, gradient) in gradients.into_iter().enumerate().filter(|&(_, g)| g != 0.0)
            {
                learner.step(decision.set, feature, gradient, rate);
            }
        }
    }
}

/// Says how well the moves of these games are predicted.
pub(crate) fn test(learner: &Learner, games: &[Game]) -> String {
    let trials = Trials::new(&learner.weights());
    let (mut count, mut first, mut surprise) = (0.0, 0.0, 0.0);
    for decision in games.iter().flat_map(|game| decisions(&trials, game)) {
        let probabilities = decision.probabilities(learner);
        let played = probabilities[decision.played];
        count += 1.0;
        first += f32::from(probabilities.iter().all(|&other| other <= played));
        surprise -= played.ln();
    }
    format!(
        "{:.1}% of {count} moves ranked first, mean surprise {:.3}",
        100.0 * first / count,
        surprise / count
    )
}

fn decisions(trials: &Trials, game: &Game) -> impl Iterator<Item = Decision> {
    let mut probe = trials.of(game.rules).probe(&Grid::new(game.rules));
    game.cells.iter().enumerate().filter_map(move |(ply, &cell)| {
        let mover = Player::ALL[ply % 2];
        let is_hopeless =
            game.outcome == Outcome::Win(mover.opponent()) && ply + HOPELESS > game.cells.len();
        let choices = if ply < OPENING || is_hopeless { Vec::new() } else { probe.choices() };
        probe.play(cell);
        let played = choices.iter().position(|&(choice, _)| choice == cell)?;
        Some(Decision { set: tuning::set_index(game.rules, mover), choices, played })
    })
}
