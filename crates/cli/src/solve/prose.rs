//! A value for people.

use crate::style::{counted, spaced};
use kinarow_core::{Board, Outcome, Player};
use kinarow_solver::{By, Solution, Unknown, Within};
use std::fmt::Write;

pub(super) fn within(
    board: &impl Board,
    by: Option<By>,
    stones: Option<u32>,
    within: &Within,
) -> String {
    let mover = within.side.symbol();
    let by = by.map_or_else(String::new, |by| format!(" by continuous {by}"));
    let stones =
        stones.map_or_else(String::new, |n| format!(" within {}", counted(n.into(), "stone")));
    let state = match (board.outcome(), &within.win) {
        (Some(outcome), _) => format!("The game is over: {}", value(outcome, None)),
        (_, Ok(Some(win))) => {
            let value = value(Outcome::Win(within.side), Some(win.plies));
            let doubt = if win.is_least || !by.is_empty() { "" } else { " at most" };
            format!("{mover} to move: {value}{doubt}, by {}", spaced(&win.line))
        }
        (_, Ok(None)) => format!("{mover} to move: {mover} cannot force a win{by}{stones}"),
        (_, Err(unknown)) => format!("{mover} to move: unknown, as {}", cause(*unknown)),
    };
    let mut text =
        format!("{state} ({}, rules {}).\n", counted(within.nodes, "node"), within.rules);
    let (mut failed, mut unknown) = (0, Vec::new());
    for found in within.all_moves.iter().flatten() {
        match found.plies {
            Ok(Some(plies)) => {
                _ = writeln!(
                    text,
                    "  {:<4} {}",
                    found.mv,
                    value(Outcome::Win(within.side), Some(plies))
                );
            }
            Ok(None) => failed += 1,
            Err(cause) => unknown.push(cause),
        }
    }
    if failed > 0 {
        _ = writeln!(text, "  No such win after {}.", counted(failed, "move"));
    }
    if let Some(&first) = unknown.first() {
        let moves = counted(unknown.len() as u64, "move");
        _ = writeln!(text, "  Unknown after {moves}, as {}.", cause(first));
    }
    text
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
