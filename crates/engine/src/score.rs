//! Scores, as the searches compute them and as users see them.

use std::fmt;

/// How the side to move stands. Prints as `+120`, `win in 5`, `loss in 4` or `draw`.
///
/// A win or a loss that is not [proved](crate::Analysis::is_proved) is forced against all replies
/// near the stones. Neither kind need be the shortest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Score {
    /// A judgement: above 0 is good. The scale may change between releases, so compare what is
    /// [`expected`](Self::expected).
    Estimate(i32),
    /// The side to move wins.
    Win {
        /// The stones still to be placed, by both sides.
        plies: u32,
    },
    /// The side to move loses.
    Loss {
        /// The stones still to be placed, by both sides.
        plies: u32,
    },
    /// The game is a draw: with best play, or because the chosen move is the pass that ends it.
    Draw,
}

impl Score {
    /// The points that the side to move can expect: 1 for a win, 0.5 for a draw and 0 for a loss.
    /// An estimate gives 0.01 to 0.99, in steps of 0.001.
    pub fn expected(self) -> f64 {
        match self {
            Self::Estimate(lead) => {
                let chance = 1.0 / (1.0 + (-f64::from(lead) / TOURNAMENT_LOGIT).exp());
                (chance.clamp(0.01, 0.99) * 1000.0).round() / 1000.0
            }
            Self::Win { .. } => 1.0,
            Self::Loss { .. } => 0.0,
            Self::Draw => 0.5,
        }
    }

    /// Above 0 if the side to move stands better, and further from it the surer that is.
    pub(crate) fn value(self) -> Value {
        match self {
            Self::Estimate(lead) => lead,
            Self::Win { plies } => WIN - plies.min(MAX_ESTIMATE as u32) as Value,
            Self::Loss { plies } => -Self::Win { plies }.value(),
            Self::Draw => 0,
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Estimate(value) => write!(f, "{value:+}"),
            Self::Win { plies } => write!(f, "win in {plies}"),
            Self::Loss { plies } => write!(f, "loss in {plies}"),
            Self::Draw => f.write_str("draw"),
        }
    }
}

/// A score as a number that can be negated and compared: an estimate, or ±([`WIN`] less the plies
/// from the root to the end).
pub(crate) type Value = i32;

pub(crate) const WIN: Value = 30_000;
pub(crate) const MAX_ESTIMATE: Value = 10_000;
/// The value of a position that looks lost, though some defences were not tried.
pub(crate) const LIKELY_LOSS: Value = -MAX_ESTIMATE;
/// The estimate for odds of e to 1.
pub(crate) const LOGIT: Value = 256;
/// The estimate at which a side in a tournament game had those odds. `benches/src/bin/study.rs`
/// fits it.
const TOURNAMENT_LOGIT: f64 = 254.0;

pub(crate) fn is_win(value: Value) -> bool {
    value > MAX_ESTIMATE
}

pub(crate) fn is_decided(value: Value) -> bool {
    is_win(value.abs())
}

/// An estimate in place of a win or a loss.
pub(crate) fn unproven(value: Value) -> Value {
    value.clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
}

/// The same result, `plies` further off.
pub(crate) fn delayed(value: Value, plies: i32) -> Value {
    if is_decided(value) { value - value.signum() * plies } else { value }
}

pub(crate) fn from_value(value: Value) -> Score {
    let plies = WIN.abs_diff(value.abs());
    match value {
        _ if is_win(value) => Score::Win { plies },
        _ if is_win(-value) => Score::Loss { plies },
        _ => Score::Estimate(value),
    }
}
