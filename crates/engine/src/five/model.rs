//! The tables that the search looks things up in, generated from the rules and the weights.

use super::line::REACH;
use super::shape::{Cross, Shape, ShapeTable};
use super::threat::{self, Threat};
use super::weights::{self, Side, WeightSet, Weights};
use kinarow_core::{Player, Rules};
use std::sync::{Mutex, PoisonError};

/// All that is known of a cell from one side's [`Cross`] on it.
#[derive(Clone, Copy, Default)]
pub(super) struct Prospect {
    /// What it adds to the value of the position, by side to move.
    pub(super) value: [i16; 2],
    /// What it adds to the appeal of a move there, by side to move.
    pub(super) appeal: [i16; 2],
    pub(super) threat: Threat,
    pub(super) may_be_foul: bool,
}

const CROSSES: usize = 1 << u16::BITS;

pub(super) struct Model {
    pub(super) shapes: ShapeTable,
    /// How far along a line a stone changes shapes.
    pub(super) reach: i32,
    /// By side to move.
    pub(super) weights: [WeightSet; 2],
    prospects: [Box<[Prospect; CROSSES]>; 2],
}

impl Model {
    /// The model with the tuned weights. It is built once for each rule, whatever the size.
    pub(super) fn tuned(rules: Rules) -> &'static Self {
        static MODELS: Mutex<Vec<(Rules, &Model)>> = Mutex::new(Vec::new());
        let rules = rules.with_size(Rules::GOMOKU.size());
        let mut models = MODELS.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&(_, model)) = models.iter().find(|&&(own, _)| own == rules) {
            return model;
        }
        let model = Box::leak(Box::new(Self::new(rules, &weights::TUNED)));
        models.push((rules, model));
        model
    }

    pub(super) fn new(rules: Rules, weights: &Weights) -> Self {
        let weights = Player::ALL.map(|mover| weights[weights::set_index(rules, mover)]);
        let prospects = Player::ALL.map(|owner| {
            let mut table: Vec<Prospect> = Vec::with_capacity(CROSSES);
            for cross in (0..=u16::MAX).map(Cross) {
                // The order of the directions means nothing, and this order comes first.
                let mut shapes = cross.shapes();
                shapes.sort_unstable();
                let twin = shapes.iter().fold(0, |bits, &shape: &Shape| bits << 4 | shape as usize);
                let known = table.get(twin).copied();
                table.push(known.unwrap_or_else(|| prospect(rules, cross, owner, &weights)));
            }
            table.try_into().unwrap_or_else(|_| unreachable!("each cross has a prospect"))
        });
        let ends_matter = Player::ALL.iter().any(|&player| !rules.counts_every_run(player));
        let reach = if ends_matter { REACH } else { REACH - 1 };
        Self { shapes: ShapeTable::new(rules), reach, weights, prospects }
    }

    pub(super) fn prospect(&self, owner: Player, cross: Cross) -> &Prospect {
        &self.prospects[owner][usize::from(cross.0)]
    }
}

fn prospect(rules: Rules, cross: Cross, owner: Player, weights: &[WeightSet; 2]) -> Prospect {
    let side = |mover| if mover == owner { Side::Mover } else { Side::Waiter };
    let may_be_foul = threat::may_be_foul(rules, owner, cross);
    Prospect {
        value: Player::ALL
            .map(|mover| sum(&weights[mover], weights::value_pairs(side(mover), cross))),
        appeal: Player::ALL
            .map(|mover| sum(&weights[mover], weights::appeal_pairs(side(mover), cross))),
        threat: Threat::of(cross, may_be_foul),
        may_be_foul,
    }
}

fn sum(weights: &WeightSet, features: impl Iterator<Item = usize>) -> i16 {
    features.fold(0, |sum, feature| sum.saturating_add(weights[feature]))
}
