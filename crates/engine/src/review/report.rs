//! What a review says of each move.

use super::{Appraisal, WON};
use kinarow_core::{Mark, Move, Note, Player};
use std::fmt;

/// An estimate that falls by this many thousandths makes a move a mistake.
const MISTAKE: u16 = 200;
/// Below this an estimate is at its floor, and the game is as good as lost.
const HOPE: u16 = 11;
/// A better line is given up to so many moves.
const LINE: usize = 15;

/// The result of [`Engine::review`](crate::Engine::review). With the `serde` feature it serializes as
/// the list of its moves.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(transparent))]
#[non_exhaustive]
pub struct Review {
    /// Every move of the game, in order.
    pub moves: Vec<ReviewedMove>,
}

impl Review {
    /// A note on each move that has a label, for a record to keep.
    pub fn notes(&self) -> impl Iterator<Item = Note> {
        self.moves.iter().filter_map(|reviewed| {
            let mark = match reviewed.label? {
                Label::Blunder => Mark::VeryBad,
                Label::MissedWin | Label::Mistake => Mark::Bad,
            };
            let (comment, variation) = (reviewed.to_string(), reviewed.line.clone());
            Some(Note { number: reviewed.number, comment, mark: Some(mark), variation })
        })
    }
}

/// One move of a review. It prints as a remark for people, and with the `serde` feature serializes
/// as the keys of `kinarow review --json`.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct ReviewedMove {
    /// Its place in the game, from 1.
    pub number: usize,
    /// Who made it.
    pub player: Player,
    /// The move.
    #[cfg_attr(feature = "serde", serde(rename = "move"))]
    pub mv: Move,
    /// The best move that was found. It may be the same.
    pub best: Move,
    /// The mover's [expected score](crate::Score::expected) with the best move.
    pub before: f64,
    /// The same after this one. It is never more.
    pub after: f64,
    /// Whether both are exact.
    #[cfg_attr(feature = "serde", serde(rename = "proved"))]
    pub is_proved: bool,
    /// What is wrong with the move, if anything.
    pub label: Option<Label>,
    /// The best move, and up to 14 that are expected to follow it.
    pub line: Vec<Move>,
}

impl ReviewedMove {
    pub(super) fn new(number: usize, mv: Move, mut position: Appraisal, next: &Appraisal) -> Self {
        let (after, is_proved) =
            (next.expected_by(position.mover), position.is_proved && next.is_proved);
        let before = position.expected.max(after);
        let label = match (before, after) {
            _ if position.line[0] == mv => None,
            (HOPE.., 0) => Some(Label::Blunder),
            // A win may well be left, which is only too long to find.
            _ if before - after < MISTAKE => None,
            (WON, _) => Some(Label::MissedWin),
            _ => Some(Label::Mistake),
        };
        position.line.truncate(LINE);
        let [before, after] = [before, after].map(|value| f64::from(value) / f64::from(WON));
        let Appraisal { mover: player, line, .. } = position;
        Self { number, player, mv, best: line[0], before, after, is_proved, label, line }
    }

    /// What one side could expect after the move.
    pub fn expected_by(&self, player: Player) -> f64 {
        if player == self.player { self.after } else { 1.0 - self.after }
    }
}

/// Prints as `Blunder: drawn to lost (proved). Better is a1.` or `52% (estimated).`
impl fmt::Display for ReviewedMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [before, after] = [self.before, self.after].map(|expected| match expected {
            1.0 => "won".into(),
            0.0 => "lost".into(),
            0.5 if self.is_proved => "drawn".into(),
            _ => format!("{:.0}%", 100.0 * expected),
        });
        let basis = if self.is_proved { "proved" } else { "estimated" };
        let label = match self.label {
            Some(Label::Blunder) => "Blunder",
            Some(Label::MissedWin) => "Missed win",
            Some(Label::Mistake) => "Mistake",
            None => return write!(f, "{after} ({basis})."),
        };
        write!(f, "{label}: from {before} to {after} ({basis}). Better is {}.", self.best)
    }
}

/// What is wrong with a move. Prints as `blunder`, `missed-win` or `mistake`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Label {
    /// A game that was not lost is now lost.
    Blunder,
    /// A won game is now neither won nor lost.
    MissedWin,
    /// The expected score fell by 0.2 or more.
    Mistake,
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["blunder", "missed-win", "mistake"][*self as usize])
    }
}
