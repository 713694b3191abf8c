//! A verdict for people.

use crate::input::Game;
use crate::style::{self, counted};
use crate::{points, terminal};
use kinarow_core::{Board, Diagram, EndedBy, Frame, Player, Sentence, Summary, Winning};
use kinarow_record::{Record, Warning};
use std::fmt::Write;

/// The board and a few sentences. They read back as a picture.
pub(super) fn in_full(
    record: &Record,
    board: &impl Board,
    summary: &Summary,
    winning: Option<&Winning>,
) -> String {
    let mut text = String::new();
    match winning.filter(|_| board.outcome().is_none()) {
        _ if !style::is_drawn(board.size()) => {}
        None => _ = writeln!(text, "{board}"),
        Some(winning) => {
            let empty = |cell| if points::is_winning(winning, cell) { '*' } else { '.' };
            let draw =
                |cell| (board.stone(cell).map_or_else(|| empty(cell), Player::symbol), Frame::None);
            _ = writeln!(text, "{}", Diagram::new(board.size(), draw));
        }
    }
    _ = writeln!(text, "{}", verdict(record, board));
    text += &points::forbidden(board.to_move(), summary.forbidden.as_ref());
    text.extend(winning.map(points::winning));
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

pub(super) fn in_brief(
    game: &Game,
    record: &Record,
    board: &impl Board,
    winning: Option<&Winning>,
) -> String {
    let winning =
        winning.map(|winning| format!(" {}", points::winning(winning).replace('\n', " ")));
    format!("{game}: {}{}\n", verdict(record, board), winning.unwrap_or_default().trim_end())
}

fn verdict(record: &Record, board: &impl Board) -> String {
    let stones = counted(board.stone_count() as u64, "stone");
    let state = Sentence::new(board, record.moves().last().copied());
    let mut text = format!("{state} ({stones}, rules {}).", board.rules());
    if record.warnings().iter().any(|warning| matches!(warning, Warning::DependsOnRule { .. })) {
        text += " This result depends on the rule, which was assumed.";
    }
    if let Some(claim) = record.claim().filter(|&claim| Some(claim) != board.outcome()) {
        let claim =
            claim.winner().map_or("a draw".into(), |side| format!("a win for {}", side.symbol()));
        let how = match record.ended_by() {
            Some(EndedBy::Time) => " on time".into(),
            way => way.map(|way| format!(" by {way}")).unwrap_or_default(),
        };
        let stones = if board.outcome().is_some() { "contradict it" } else { "do not show it" };
        _ = write!(text, " The file claims {claim}{how}, but the stones {stones}.");
    }
    text
}
