//! Positions, with what the network should say of them.

use crate::gradient::expected;
use crate::self_play::Played;
use kinarow_benches::gomocup::OPENING;
use kinarow_core::{Board, Cell, Game, Move};
use kinarow_engine::tuning::{Inputs, LOGIT, Probe, Tables};
use kinarow_engine::{Model, Score};

/// How much of a position's value comes from the next position's, and not from its own search.
const LOOKAHEAD: f32 = 0.75;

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
    // Every game ends in a draw or in the win of its last mover.
    let mut later = if game.is_drawn { 0.5 } else { 1.0 };
    let values = game.moves.iter().rev().map(|&(_, score)| {
        let value = match score {
            Score::Estimate(lead) => {
                let own = expected(lead as f32 / LOGIT as f32);
                own + LOOKAHEAD * (later - own)
            }
            forced => forced.expected() as f32,
        };
        later = 1.0 - value;
        value
    });
    let values: Vec<_> = values.collect();
    let tables = Tables::new(game.opening.rules(), &Model::default());
    let (mut probe, mut samples) = (Probe::new(&tables, &game.opening), Vec::new());
    for (&(cell, score), &value) in game.moves.iter().zip(values.iter().rev()) {
        // A side that knows that it is lost plays for length alone.
        let chosen = (!matches!(score, Score::Loss { .. })).then_some(cell);
        samples.extend(Sample::new(&probe, Some(value), chosen));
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
