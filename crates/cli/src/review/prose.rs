//! A review for people.

use super::chart;
use crate::input::Game;
use crate::style::{Style, counted, spaced};
use crate::terminal;
use kinarow_core::Player;
use kinarow_engine::Review;
use kinarow_record::Record;
use std::fmt::Write;

pub(super) fn titled(game: &Game, record: &Record, review: &Review, style: Style) -> String {
    let mut title = format!("{game}: {}", counted(review.moves.len() as u64, "move"));
    _ = write!(title, ", rules {}", record.rules());
    for player in Player::ALL {
        let name = record.name(player).map(terminal::word);
        title.extend(name.map(|name| format!(", {} is {name}", player.symbol())));
    }
    format!("{title}.\n{}{}", body(review), if style == Style::Line { "\n" } else { "" })
}

/// The chart, the moves that mattered, and how much of it is proved.
pub(crate) fn body(review: &Review) -> String {
    if review.moves.is_empty() {
        return "There are no moves to review. A position can be given to solve.\n".into();
    }
    let mut text = format!("\n{}\n", chart::draw(&review.moves));
    for reviewed in review.moves_that_mattered() {
        let (number, side) = (reviewed.number, reviewed.player.symbol());
        _ = writeln!(text, "{number:>4}. {side} {:<4} {reviewed}", reviewed.mv);
        if reviewed.line.len() > 1 {
            _ = writeln!(text, "{:13}Line: {}", "", spaced(&reviewed.line));
        }
    }
    if let Some(turn) = review.moves.iter().find(|reviewed| reviewed.is_turning_point) {
        let (number, side) = (turn.number, turn.player.symbol());
        _ = writeln!(text, "The point of no return for {side} was move {number}, {}.", turn.mv);
    } else if review.moves_that_mattered().next().is_none() {
        text += "No move stands out as bad.\n";
    }
    let proved = review.moves.iter().filter(|mv| mv.is_proved).count();
    _ = match review.moves.len() {
        all if proved == all => writeln!(text, "Every value is proved."),
        all => writeln!(
            text,
            "The values are proved for {proved} of {all} moves, and estimated for the rest."
        ),
    };
    text
}
