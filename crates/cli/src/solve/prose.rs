//! A value for people.

use crate::input::Game;
use crate::style::{self, counted};
use kinarow_core::{Board, Outcome, Player};
use kinarow_solver::{Report, Unknown};
use std::fmt::Write;

pub(super) fn in_full(board: &impl Board, report: &Report) -> String {
    let picture = if style::is_drawn(board.size()) { format!("{board}\n") } else { String::new() };
    format!("{picture}{}", value_and_moves(board, report))
}

pub(super) fn in_brief(game: &Game, board: &impl Board, report: &Report) -> String {
    format!("{game}: {}", value_and_moves(board, report))
}

fn value_and_moves(board: &impl Board, report: &Report) -> String {
    let mover = board.to_move().symbol();
    let state = match report.solution.map(|found| (found.outcome, found.plies, found.best)) {
        Ok((outcome, _, None)) => format!("The game is over: {}", value(outcome, None)),
        Ok((outcome, plies, Some(best))) => {
            format!("{mover} to move: {}; best is {best}", value(outcome, plies))
        }
        Err(unknown) => format!("{mover} to move: unknown, as {}", cause(unknown)),
    };
    let mut text =
        format!("{state} ({}, rules {}).\n", counted(report.nodes(), "node"), report.rules);
    for found in report.moves.iter().flatten() {
        _ = match found {
            Ok(found) => writeln!(text, "  {:<4} {}", found.mv, value(found.outcome, found.plies)),
            Err(unknown) => writeln!(text, "  Not every move was solved, as {}.", cause(*unknown)),
        };
    }
    text
}

fn cause(unknown: Unknown) -> String {
    unknown.tangled.map_or("the time ran out".into(), |point| point.to_string())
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
