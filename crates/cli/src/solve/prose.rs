//! A value for people.

use super::analysis::Analysis;
use crate::input::Game;
use crate::style::{self, counted};
use kinarow_core::{Board, Outcome, Player, Stones};
use std::fmt::Write;

pub(super) fn in_full(analysis: &Analysis) -> String {
    let board = &analysis.board;
    let picture = if style::is_drawn(board.size()) { format!("{board}\n") } else { String::new() };
    format!("{picture}{}", value_and_moves(analysis))
}

pub(super) fn in_brief(game: &Game, analysis: &Analysis) -> String {
    format!("{game}: {}", value_and_moves(analysis))
}

fn value_and_moves(analysis: &Analysis) -> String {
    let mover = analysis.board.to_move().symbol();
    let state = match analysis.solution.map(|found| (found.outcome, found.plies, found.best)) {
        Ok((outcome, _, None)) => format!("The game is over: {}", value(outcome, None)),
        Ok((outcome, plies, Some(best))) => {
            format!("{mover} to move: {}; best is {best}", value(outcome, plies))
        }
        Err(_) => format!("{mover} to move: unknown, as the time ran out"),
    };
    let (nodes, rules) = (counted(analysis.nodes(), "node"), analysis.board.rules());
    let mut text = format!("{state} ({nodes}, rules {rules}).\n");
    for found in analysis.moves.iter().flatten() {
        _ = match found {
            Ok(found) => writeln!(text, "  {:<4} {}", found.mv, value(found.outcome, found.plies)),
            Err(_) => writeln!(text, "  The time ran out before every move was solved."),
        };
    }
    text
}

fn value(outcome: Outcome, plies: Option<u32>) -> String {
    match (outcome.winner().map(Player::symbol), plies) {
        (None, _) => "a draw".into(),
        (Some(winner), None) => format!("{winner} wins"),
        (Some(winner), Some(plies)) => {
            format!("{winner} wins in {}", counted(plies.into(), "stone"))
        }
    }
}
