//! The tuned numbers, and which of them apply where.
//!
//! Two linear models share a set of weights. The *value* of a position is the log-odds that the side
//! to move wins. The *appeal* of a move is, up to a constant, the log of the chance that a strong
//! player chooses it. A feature is the index of a weight.

use super::point::Point;
use super::shape::{Cross, Shape};
use super::threat::Threat;
use kinarow_core::{Player, Rules};

/// The weight that stands for a natural logarithm of 1.
pub(super) const UNIT: i32 = 1024;

const PAIRS: usize = Shape::ALL.len() * (Shape::ALL.len() + 1) / 2;
/// Distances are told apart up to this many rows or columns.
const FAR: usize = 5;
const DISTANCES: usize = (FAR + 1) * (FAR + 2) / 2;

// Where each group of features starts. All but the first have a half for each `Side`.
pub(super) const TEMPO: usize = 0;
const VALUE_PAIRS: usize = TEMPO + 1;
const PRESENCE: usize = VALUE_PAIRS + 2 * PAIRS;
const APPEAL_PAIRS: usize = PRESENCE + 2 * Threat::COUNT;
const URGENCY: usize = APPEAL_PAIRS + 2 * PAIRS;
const NEARNESS: usize = URGENCY + 2 * 3 * Threat::COUNT;
/// The number of weights in a set.
pub(super) const FEATURES: usize = NEARNESS + 2 * DISTANCES;

/// A weight for each feature.
pub(super) type WeightSet = [i16; FEATURES];

/// A set for each case that [`set_index`] tells apart.
pub(super) type Weights = [WeightSet; 3];

pub(super) static TUNED: Weights = include!("weights.in");

/// Which set serves: 0 between equals, 1 if only the side to move has fouls, 2 if only the other has.
pub(super) fn set_index(rules: Rules, mover: Player) -> usize {
    match (rules.restricts(mover), rules.restricts(mover.opponent())) {
        (true, false) => 1,
        (false, true) => 2,
        _ => 0,
    }
}

/// Whose shapes, threats or last stone a feature is about.
#[derive(Clone, Copy)]
pub(super) enum Side {
    Mover,
    Waiter,
}

impl Side {
    pub(super) fn both(mover: Player) -> [(Self, Player); 2] {
        [(Self::Mover, mover), (Self::Waiter, mover.opponent())]
    }
}

/// The worst that the waiting side could do if it were to move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Danger {
    None,
    FourThree,
    Unstoppable,
}

/// Value: each pair of shapes on an empty cell. Lone stones count for nothing, so that the size of
/// the board does not.
pub(super) fn value_pairs(side: Side, cross: Cross) -> impl Iterator<Item = usize> {
    let lone = unordered(Shape::WideOne as usize, Shape::WideOne as usize);
    let telling = pairs(cross).into_iter().filter(move |&pair| pair > lone);
    telling.map(move |pair| VALUE_PAIRS + side as usize * PAIRS + pair)
}

/// Value: the strongest threat that a side can make anywhere.
pub(super) fn presence(side: Side, threat: Threat) -> usize {
    PRESENCE + side as usize * Threat::COUNT + threat as usize
}

/// Appeal: each pair of shapes that the move makes, or takes from the other side.
pub(super) fn appeal_pairs(side: Side, cross: Cross) -> impl Iterator<Item = usize> {
    pairs(cross).into_iter().map(move |pair| APPEAL_PAIRS + side as usize * PAIRS + pair)
}

/// Appeal: the threat that the move makes or prevents, given the danger.
pub(super) fn urgency(side: Side, danger: Danger, threat: Threat) -> usize {
    URGENCY + (side as usize * 3 + danger as usize) * Threat::COUNT + threat as usize
}

/// Appeal: how the move lies to a side's last stone.
pub(super) fn nearness(side: Side, point: Point, last: Point) -> usize {
    let cols = point.col().abs_diff(last.col()).min(FAR);
    let rows = point.row().abs_diff(last.row()).min(FAR);
    NEARNESS + side as usize * DISTANCES + unordered(cols, rows)
}

fn pairs(cross: Cross) -> [usize; 6] {
    let [a, b, c, d] = cross.shapes().map(|shape| shape as usize);
    [(a, b), (a, c), (a, d), (b, c), (b, d), (c, d)].map(|(x, y)| unordered(x, y))
}

/// Numbers the unordered pairs, those of small members first.
fn unordered(a: usize, b: usize) -> usize {
    a.max(b) * (a.max(b) + 1) / 2 + a.min(b)
}
