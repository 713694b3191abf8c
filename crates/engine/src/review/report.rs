//! What a review says of each move.

use super::position::{Evaluation, WON};
use kinarow_core::{Board, Explanation, Mark, Move, Note, Player};
use std::fmt;

/// What a move must cost for each label, in thousandths of a point.
const MISTAKE: u16 = 200;
const BLUNDER: u16 = 300;
/// A side that lets a win go and falls below this has done more than miss it.
const PLAYABLE: u16 = 300;
/// A side that ends an unfinished game with no more than this counts as its loser.
const HOPELESS: f64 = 0.05;

/// The result of [`Engine::review`](crate::Engine::review). With the `serde` feature it serializes as
/// the list of its moves.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
#[non_exhaustive]
pub struct Review {
    /// Every move of the game, in order.
    pub moves: Vec<ReviewedMove>,
}

impl Review {
    pub(super) fn new(mut moves: Vec<ReviewedMove>) -> Self {
        if let Some(index) = turning_point(&moves) {
            moves[index].is_turning_point = true;
        }
        Self { moves }
    }

    /// The moves that have a label, and the turning point.
    pub fn moves_that_mattered(&self) -> impl Iterator<Item = &ReviewedMove> {
        self.moves.iter().filter(|reviewed| reviewed.label.is_some() || reviewed.is_turning_point)
    }

    /// A note on each move that mattered, for a record to keep.
    pub fn notes(&self) -> impl Iterator<Item = Note> {
        self.moves_that_mattered().map(|reviewed| {
            let mark = reviewed.label.map(|label| match label {
                Label::Blunder => Mark::VeryBad,
                Label::MissedWin | Label::Mistake => Mark::Bad,
            });
            let (comment, variation) = (reviewed.to_string(), reviewed.line.clone());
            Note { number: reviewed.number, comment, mark, variation }
        })
    }
}

/// The loser's move that cost the most for good: from the score before it, counted up to a draw, to
/// the best that the loser ever had again. Of equals it is the last.
fn turning_point(moves: &[ReviewedMove]) -> Option<usize> {
    let last = moves.last()?;
    let loser = Player::ALL.into_iter().find(|&side| last.expected_by(side) <= HOPELESS)?;
    let (mut best_later, mut found, mut most) = (0.0f64, None, 0.0);
    for (index, reviewed) in moves.iter().enumerate().rev() {
        best_later = best_later.max(reviewed.expected_by(loser));
        let cost = reviewed.before.min(0.5) - best_later;
        if reviewed.player == loser && reviewed.best != reviewed.mv && cost > most {
            (found, most) = (Some(index), cost);
        }
    }
    found
}

/// The label for a move from `position` to `next` that is not the best one.
pub(super) fn label(position: &Evaluation, next: &Evaluation) -> Option<Label> {
    let (before, after) = (position.value.score, next.value_for(position.mover).score);
    match before.saturating_sub(after) {
        // Even after a forced win: one may well be left, which is only too long to find.
        ..MISTAKE => None,
        _ if before == WON && after >= PLAYABLE => Some(Label::MissedWin),
        BLUNDER.. => Some(Label::Blunder),
        _ => Some(Label::Mistake),
    }
}

/// One move of a review. It prints as a remark for people, and with the `serde` feature serializes
/// as the keys of `kinarow review --json`.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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
    /// Whether this is the point of no return: the loser's move that cost the most of what was never
    /// won back. A game has one at most, and none if it was drawn or lost from the start.
    #[cfg_attr(feature = "serde", serde(rename = "turning_point"))]
    pub is_turning_point: bool,
    /// The best move, and up to 14 that are expected to follow it.
    pub line: Vec<Move>,
    /// What the move does, as the text of its [`Explanation`].
    #[cfg_attr(feature = "serde", serde(default))]
    pub explanation: String,
    /// The same for the best move.
    #[cfg_attr(feature = "serde", serde(default))]
    pub best_explanation: String,
}

impl ReviewedMove {
    pub(super) fn new(
        board: &impl Board,
        number: usize,
        mv: Move,
        position: Evaluation,
        next: &Evaluation,
    ) -> Self {
        let (player, best) = (position.mover, position.line[0]);
        let (before, after) = (position.value, next.value_for(player));
        let points = |score: u16| f64::from(score) / f64::from(WON);
        let explain = |mv| Explanation::of(board, mv).unwrap_or_default().text;
        Self {
            number,
            player,
            mv,
            best,
            before: points(before.score.max(after.score)),
            after: points(after.score),
            is_proved: before.is_proved && after.is_proved,
            label: label(&position, next).filter(|_| best != mv),
            is_turning_point: false,
            line: position.line,
            explanation: explain(mv),
            best_explanation: explain(best),
        }
    }

    /// What one side could expect after the move.
    pub fn expected_by(&self, player: Player) -> f64 {
        // Rounding keeps the two sides' figures equal where their thousandths are.
        let rest = ((1.0 - self.after) * f64::from(WON)).round() / f64::from(WON);
        if player == self.player { self.after } else { rest }
    }
}

/// Prints as `Blunder: from drawn to lost (proved). Better is a1, which blocks a four.` or
/// `52% (estimated). It makes an open three.`
impl fmt::Display for ReviewedMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [before, after] = [self.before, self.after].map(|expected| match expected {
            1.0 => "won".into(),
            0.0 => "lost".into(),
            0.5 if self.is_proved => "drawn".into(),
            _ => format!("{:.0}%", 100.0 * expected),
        });
        let basis = if self.is_proved { "proved" } else { "estimated" };
        let unless_empty = |lead: &str, text: &str, end: &str| {
            if text.is_empty() { String::new() } else { format!("{lead} {text}{end}") }
        };
        let does = unless_empty(" It", &self.explanation, ".");
        let label = match self.label {
            Some(Label::Blunder) => "Blunder",
            Some(Label::MissedWin) => "Missed win",
            Some(Label::Mistake) => "Mistake",
            None if self.is_turning_point => "Turning point",
            None => return write!(f, "{after} ({basis}).{does}"),
        };
        let (best, which) = (self.best, unless_empty(", which", &self.best_explanation, ""));
        write!(f, "{label}: from {before} to {after} ({basis}).{does} Better is {best}{which}.")?;
        if self.is_turning_point && self.label.is_some() {
            f.write_str(" This is the turning point.")?;
        }
        Ok(())
    }
}

/// What is wrong with a move. Prints as `blunder`, `missed-win` or `mistake`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum Label {
    /// The expected score fell by 0.3 or more, as it does from a draw to a loss.
    Blunder,
    /// A forced win was let go, for an expected score from 0.3 to 0.8.
    MissedWin,
    /// The expected score fell by 0.2 or more, but by less than 0.3.
    Mistake,
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["blunder", "missed-win", "mistake"][*self as usize])
    }
}
