use super::loss::Loss;
use crate::record::Record;
use kinarow_core::{Board, Cell, Grid, Player, Rules, Stones};
use std::fmt::Write;

/// Past this many cells, a drawing with labels and spaces would be near the limit on a game's text.
const MAX_DRAWN_CELLS: usize = 1 << 23;

pub(super) fn write(record: &Record, board: &Grid, losses: &mut Vec<Loss>) -> String {
    let mut text = if board.size().area() > MAX_DRAWN_CELLS {
        bare(board, '\n') + "\n"
    } else {
        format!("{board}\n")
    };

    // A finished game has no side to move, unless its picture needs one in order to be read back.
    let mut read_back = Grid::new(record.rules);
    let mut reads_back =
        |to_move| read_back.load_stones(board, to_move).is_ok() && read_back == *board;
    let needs_side = board.outcome().is_none() || !reads_back(None);
    if needs_side {
        _ = writeln!(text, "{} to move", board.to_move().symbol());
    }
    let lost = [
        (Loss::Rules(record.rules), record.rules != Rules::TICTACTOE),
        (Loss::MoveOrder, record.moves.len() > 1),
        (Loss::State, needs_side && !reads_back(Some(board.to_move()))),
    ];
    losses.extend(lost.into_iter().filter_map(|(loss, is_lost)| is_lost.then_some(loss)));
    text
}

/// One character a cell, and this one between the rows.
pub(super) fn bare(stones: &impl Stones, between: char) -> String {
    let mut text = String::new();
    for row in (0..stones.size().height()).rev() {
        let no_stone = |cell| if stones.is_blocked(cell) { '#' } else { '.' };
        let cells = (0..stones.size().width()).map(|col| Cell { col, row });
        text.extend(
            cells.map(|cell| stones.stone(cell).map_or_else(|| no_stone(cell), Player::symbol)),
        );
        text.extend((row > 0).then_some(between));
    }
    text
}
