//! A value for people.

use crate::style::{counted, spaced};
use kinarow_core::{Board, Outcome, Player};
use kinarow_solver::{Solution, Unknown, Within};
use std::fmt::Write;

pub(super) fn within(board: &impl Board, stones: u32, within: &Within) -> String {
    let (mover, stones) = (within.side.symbol(), counted(stones.into(), "stone"));
    let state = match (board.outcome(), &within.win) {
        (Some(outcome), _) => format!("The game is over: {}", value(outcome, None)),
        (_, Ok(Some(win))) => {
            let value = value(Outcome::Win(within.side), Some(win.plies));
            format!("{mover} to move: {value}, by {}", spaced(&win.line))
        }
        (_, Ok(None)) => format!("{mover} to move: {mover} cannot force a win within {stones}"),
        (_, Err(unknown)) => format!("{mover} to move: unknown, as {}", cause(*unknown)),
    };
    format!("{state} ({}, rules {}).\n", counted(within.nodes, "node"), within.rules)
}

pub(super) fn solution(board: &impl Board, answer: &Result<Solution, Unknown>) -> String {
    let mover = board.to_move().symbol();
    let (state, nodes) = match *answer {
        Ok(Solution { outcome, best: None, nodes, .. }) => {
            (format!("The game is over: {}", value(outcome, None)), nodes)
        }
        Ok(Solution { outcome, plies, best: Some(best), nodes, .. }) => {
            (format!("{mover} to move: {}; best is {best}", value(outcome, plies)), nodes)
        }
        Err(unknown) => (format!("{mover} to move: unknown, as {}", cause(unknown)), unknown.nodes),
    };
    let mut text = format!("{state} ({}, rules {}).\n", counted(nodes, "node"), board.rules());
    for found in answer.iter().flat_map(|solution| &solution.all_moves) {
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
