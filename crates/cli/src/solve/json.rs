//! A value for programs.

use super::analysis::Analysis;
use crate::input::Game;
use kinarow_core::{Board, Move, Rules};
use kinarow_solver::MoveValue;
use serde::Serialize;

/// An outer `None` leaves a key out, as it was not asked for; an inner one is `null`.
#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    game: &'a Game,
    rules: Rules,
    result: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    plies: Option<Option<u32>>,
    best: Option<Move>,
    nodes: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    all_moves: Option<Option<Vec<MoveLine>>>,
}

#[derive(Serialize)]
struct MoveLine {
    #[serde(rename = "move")]
    mv: Move,
    result: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    plies: Option<u32>,
}

pub(super) fn line(game: &Game, analysis: &Analysis, weak: bool) -> String {
    let solution = analysis.solution.ok();
    let all_moves = analysis.moves.as_ref().map(|moves| {
        let line = |value: MoveValue| MoveLine {
            mv: value.mv,
            result: value.outcome.to_string(),
            plies: value.plies,
        };
        moves.iter().map(|value| value.ok().map(line)).collect()
    });
    let line = Line {
        game,
        rules: analysis.board.rules(),
        result: solution.map_or("unknown".into(), |solution| solution.outcome.to_string()),
        plies: (!weak).then(|| solution?.plies),
        best: solution.and_then(|solution| solution.best),
        nodes: analysis.nodes(),
        all_moves,
    };
    serde_json::to_string(&line).expect("the keys are strings") + "\n"
}
