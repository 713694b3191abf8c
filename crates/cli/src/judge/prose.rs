//! A verdict for people.

use crate::forbidden;
use crate::input::Game;
use crate::style::{self, counted};
use crate::terminal;
use kinarow_core::{Board, Player, Sentence, Summary};
use kinarow_record::Record;
use std::fmt::Write;

/// The board and a few sentences. They read back as a picture.
pub(super) fn in_full(record: &Record, board: &impl Board, summary: &Summary) -> String {
    let mut text = String::new();
    if style::is_drawn(board.size()) {
        _ = writeln!(text, "{board}");
    }
    _ = writeln!(text, "{}", verdict(record, board));
    text += &forbidden::line(board.to_move(), summary.forbidden.as_ref());
    if Player::ALL.iter().any(|&player| record.name(player).is_some()) {
        let name = |player| terminal::word(record.name(player).unwrap_or("?"));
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
    let state = Sentence::new(board, record.moves().last().copied());
    let mut text = format!("{state} ({stones}, rules {}).", board.rules());
    if let Some(claim) = record.claim().filter(|&claim| Some(claim) != board.outcome()) {
        let claim =
            claim.winner().map_or("a draw".into(), |side| format!("a win for {}", side.symbol()));
        let stones = if board.outcome().is_some() { "contradict it" } else { "do not show it" };
        _ = write!(text, " The file claims {claim}, but the stones {stones}.");
    }
    text
}
