//! Positions, with what the network should say of them.

use crate::self_play::{Played, WON};
use kinarow_benches::gomocup::OPENING;
use kinarow_core::{Board, Cell, Game, Grid, Move, Player};
use kinarow_engine::Model;
use kinarow_engine::tuning::{Inputs, LOGIT, Probe, Tables};

/// How much of a position's value comes from the next position's, and not from its own search.
const LOOKAHEAD: f32 = 0.7;

pub(crate) struct Sample {
    pub(crate) inputs: Inputs,
    /// The expected score of the side to move.
    pub(crate) value: Option<f32>,
    /// Which of the choices was made.
    pub(crate) choice: Option<usize>,
}

impl Sample {
    fn new(probe: &Probe, value: Option<f32>, chosen: Option<Cell>) -> Option<Self> {
        let inputs = probe.inputs()?;
        let choice = inputs.choices.iter().position(|&(cell, _)| Some(cell) == chosen);
        let (value, choice) =
            (value.filter(|_| inputs.is_calm), choice.filter(|_| inputs.choices.len() > 1));
        (value.is_some() || choice.is_some()).then_some(Self { inputs, value, choice })
    }
}

pub(crate) fn of_self_play(game: &Played) -> Vec<Sample> {
    let last_mover = Player::ALL[(game.moves.len() + 1) % 2];
    let mut value = game.outcome.winner().map_or(0.5, |winner| f32::from(winner == last_mover));
    let mut values = vec![None; game.moves.len()];
    for (slot, &(_, estimate)) in values.iter_mut().zip(&game.moves).rev() {
        let Some(estimate) = estimate else { break };
        let own = 1.0 / (1.0 + (-estimate as f32 / LOGIT as f32).exp());
        value = if estimate.abs() == WON { own } else { own + LOOKAHEAD * (value - own) };
        *slot = Some(value);
        value = 1.0 - value;
    }
    let tables = Tables::new(game.rules, &Model::default());
    let (mut probe, mut samples) = (Probe::new(&tables, &Grid::new(game.rules)), Vec::new());
    for (&(cell, estimate), value) in game.moves.iter().zip(values) {
        // A side that knows that it is lost plays for length alone.
        let chosen = estimate.filter(|&estimate| estimate != -WON).map(|_| cell);
        samples.extend(Sample::new(&probe, value, chosen));
        probe.play(cell);
    }
    samples
}

/// Their results say more of the programs than of the positions, so only their moves are used.
pub(crate) fn of_tournament(game: &Game) -> Vec<Sample> {
    let tables = Tables::new(game.board().rules(), &Model::default());
    let (mut probe, mut samples) = (Probe::new(&tables, &game.start()), Vec::new());
    for (number, cell) in game.moves().map_while(Move::cell).enumerate() {
        samples.extend(Sample::new(&probe, None, (number >= OPENING).then_some(cell)));
        probe.play(cell);
    }
    samples
}
