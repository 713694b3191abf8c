//! A verdict for programs.

use crate::forbidden;
use crate::input::Game;
use kinarow_core::renju::Foul;
use kinarow_core::{Board, Cell, Reason, Rules, Verdict};
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Serialize)]
struct Judged<'a> {
    #[serde(flatten)]
    game: &'a Game,
    rules: Rules,
    moves: usize,
    result: Verdict,
    reason: Option<Reason>,
    lines: Vec<Vec<Cell>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    forbidden: Option<BTreeMap<Cell, Foul>>,
}

pub(super) fn line(game: &Game, board: &impl Board) -> String {
    let judged = Judged {
        game,
        rules: board.rules(),
        moves: board.stone_count(),
        result: board.outcome().into(),
        reason: board.reason(),
        lines: board.winning_lines().map(|line| line.cells().collect()).collect(),
        forbidden: forbidden::points(board),
    };
    serde_json::to_string(&judged).expect("the keys are strings") + "\n"
}
