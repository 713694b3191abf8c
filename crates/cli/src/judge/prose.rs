//! A verdict for people.

use crate::forbidden;
use crate::input::Game;
use crate::style::{self, counted};
use kinarow_core::{Arrangement, Board, Outcome, Player, Reason, Run, renju};
use kinarow_record::Record;
use std::fmt::Write;

/// The board and a few sentences. They read back as a picture.
pub(super) fn in_full(record: &Record, board: &impl Board) -> String {
    let mut text = String::new();
    if style::is_drawn(board.size()) {
        _ = writeln!(text, "{board}");
    }
    _ = writeln!(text, "{}", verdict(record, board));
    text += &forbidden::line(&forbidden::points(board).unwrap_or_default());
    if Player::ALL.iter().any(|&player| record.name(player).is_some()) {
        // A name from a file must not steer the terminal.
        let name = |player| record.name(player).unwrap_or("?").replace(char::is_control, " ");
        _ = writeln!(
            text,
            "Players: X is {}, and O is {}.",
            name(Player::First),
            name(Player::Second)
        );
    }
    text
}

pub(super) fn in_brief(game: &Game, record: &Record, board: &impl Board) -> String {
    format!("{game}: {}\n", verdict(record, board))
}

fn verdict(record: &Record, board: &impl Board) -> String {
    let stones = counted(board.stone_count() as u64, "stone");
    let mut text = format!("{} ({stones}, rules {}).", state(record, board), board.rules());
    if let Some(claim) = record.claim().filter(|&claim| Some(claim) != board.outcome()) {
        let claim =
            claim.winner().map_or("a draw".into(), |side| format!("a win for {}", side.symbol()));
        let stones = if board.outcome().is_some() { "contradict it" } else { "do not show it" };
        _ = write!(text, " The file claims {claim}, but the stones {stones}.");
    }
    text
}

fn state(record: &Record, board: &impl Board) -> String {
    let winner = match board.outcome() {
        Some(Outcome::Win(winner)) => winner,
        None => return format!("{} to move: the game is ongoing", board.to_move().symbol()),
        Some(Outcome::Draw) if board.reason() == Some(Reason::Passes) => {
            return "A draw: both sides passed".into();
        }
        Some(Outcome::Draw) => return "A draw: the board is full".into(),
    };
    let wins = format!("{}, the {winner} player, wins", winner.symbol());
    let lines = board.winning_lines().map(cells).collect::<Vec<_>>().join(" and ");
    if board.reason() == Some(Reason::Foul) {
        format!("{wins} by a foul: {}", foul(record, board))
    } else if board.rules().is_misere() {
        format!("{wins}: {} completed {lines}", winner.opponent().symbol())
    } else {
        format!("{wins} with {lines}")
    }
}

fn cells(line: Run) -> String {
    line.cells().map(|cell| cell.to_string()).collect::<Vec<_>>().join(" ")
}

/// A picture has no last move, and the only foul that it can show is an overline.
fn foul(record: &Record, board: &impl Board) -> String {
    let last = record.moves().last().and_then(|mv| mv.cell());
    let named = last.and_then(|cell| {
        let mut before = Arrangement::of(board);
        before.lift(cell);
        Some(format!("X's {} on {cell}", renju::foul(&before, cell)?))
    });
    named.unwrap_or_else(|| "X's overline".into())
}
