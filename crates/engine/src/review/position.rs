//! What a review knows of one position, and how that passes between neighbouring positions.

use crate::analysis::Analysis;
use kinarow_core::{Move, Outcome, Player};

/// Expected scores are kept in thousandths.
pub(super) const WON: u16 = 1000;
/// The lowest estimate. Only a forced loss is below it.
pub(super) const FLOOR: u16 = 10;
/// A line is kept up to so many moves.
const MAX_LINE: usize = 15;

/// One side's expected score. It is 0 or [`WON`] only for a forced win that was found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Expected {
    pub(super) score: u16,
    pub(super) is_proved: bool,
}

impl Expected {
    /// Whether it is more than an estimate.
    fn is_certain(self) -> bool {
        self.is_proved || self.score == WON || self.score == 0
    }

    /// The same for the other side, unless `is_same_side`.
    fn seen_by(self, is_same_side: bool) -> Self {
        Self { score: if is_same_side { self.score } else { WON - self.score }, ..self }
    }
}

pub(super) struct Evaluation {
    pub(super) mover: Player,
    /// The mover's, with best play.
    pub(super) value: Expected,
    /// It starts with the best move that was found, unless the game is over.
    pub(super) line: Vec<Move>,
    /// What that move was found to get. An earlier position may show that `value` is another.
    line_value: Expected,
}

impl Evaluation {
    fn new(mover: Player, value: Expected, mut line: Vec<Move>) -> Self {
        line.truncate(MAX_LINE);
        Self { mover, value, line, line_value: value }
    }

    pub(super) fn of(mover: Player, analysis: Analysis) -> Self {
        let score = (analysis.score.expected() * f64::from(WON)).round() as u16;
        Self::new(mover, Expected { score, is_proved: analysis.is_proved }, analysis.line)
    }

    /// A move that no search has judged. All that is known is that it is not known to lose.
    pub(super) fn of_guess(mover: Player, mv: Move) -> Self {
        Self::new(mover, Expected { score: FLOOR, is_proved: false }, vec![mv])
    }

    /// The position before `next`, as far as the move that was `played` shows. Unless that wins,
    /// another may be better.
    pub(super) fn of_move(mover: Player, played: Move, next: &Self) -> Self {
        let Expected { score, is_proved } = next.value_for(mover);
        let line = [played].into_iter().chain(next.line.iter().copied()).collect();
        Self::new(mover, Expected { score, is_proved: is_proved && score == WON }, line)
    }

    pub(super) fn at_end(mover: Player, outcome: Outcome) -> Self {
        let score = outcome.winner().map_or(WON / 2, |winner| WON * u16::from(winner == mover));
        Self::new(mover, Expected { score, is_proved: true }, Vec::new())
    }

    pub(super) fn value_for(&self, player: Player) -> Expected {
        self.value.seen_by(player == self.mover)
    }

    /// Whether the value is certain, but the line is not known to get it.
    pub(super) fn lacks_best_move(&self) -> bool {
        self.value.is_certain() && self.value != self.line_value
    }

    /// Takes the line of another search of the same position, if that is known to get the value.
    pub(super) fn adopt_line(&mut self, other: Self) {
        if other.value.is_certain() && other.value.score == self.value.score {
            (self.line, self.line_value) = (other.line, other.value);
        }
    }

    /// Bounds the position after the move that was `played`: no move gains anything, every move
    /// keeps a loss, and the best one keeps what it was found to get.
    pub(super) fn bound_next(&self, played: Move, next: &mut Self) {
        if next.value.is_proved {
            return;
        }
        let after = match next.value_for(self.mover) {
            _ if self.value.score == 0 => self.value,
            _ if self.line[0] == played && self.line_value.is_certain() => self.line_value,
            after => Expected { score: after.score.min(self.value.score), ..after },
        };
        next.value = after.seen_by(self.mover == next.mover);
    }
}
