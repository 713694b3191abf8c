//! The course of a game, in block characters.

use kinarow_core::Player;
use kinarow_engine::ReviewedMove;

/// From the top down. X's expected score fills them from the bottom.
const ROWS: [&str; 4] = ["X wins", "", "", "O wins"];
const BLOCKS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const MOVES_PER_LINE: usize = 70;

/// A column for each move, with a `^` under those that mattered.
pub(super) fn draw(moves: &[ReviewedMove]) -> String {
    let mut text = String::new();
    let mut line = |label: &str, body: String| {
        text += format!("{label:>6} {body}").trim_end();
        text.push('\n');
    };
    for part in moves.chunks(MOVES_PER_LINE) {
        for (below, label) in ROWS.iter().rev().enumerate().rev() {
            line(label, ['|'].into_iter().chain(part.iter().map(|mv| block(mv, below))).collect());
        }
        let mark =
            |mv: &ReviewedMove| if mv.label.is_some() || mv.is_turning_point { '^' } else { '-' };
        line("", ['+'].into_iter().chain(part.iter().map(mark)).collect());
        let numbers = part.iter().step_by(10).map(|mv| format!("{:<10}", mv.number));
        line("move", format!(" {}", numbers.collect::<String>()));
    }
    text
}

/// The part of a move's column that has so many rows `below` it.
fn block(mv: &ReviewedMove, below: usize) -> char {
    let steps = BLOCKS.len() - 1;
    let height = (mv.expected_by(Player::First) * (steps * ROWS.len()) as f64).round() as usize;
    BLOCKS[height.saturating_sub(below * steps).min(steps)]
}
