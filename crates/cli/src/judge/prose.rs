//! A verdict for people.

use crate::input::Game;
use crate::style;
use crate::{points, terminal};
use kinarow_core::{Board, Diagram, EndedBy, Frame, Player, Sentence, Summary, Winning};
use kinarow_record::{Record, Warning};
use std::fmt::Write;

/// The board and a few sentences. They read back as a picture.
pub(super) fn in_full(
    record: &Record,
    board: &impl Board,
    rules: &str,
    winning: Option<&Winning>,
) -> Result<String, String> {
    let summary = Summary::of(board).map_err(|error| error.to_string())?;
    let mut text = String::new();
    match winning.filter(|_| board.outcome().is_none()) {
        _ if !style::is_drawn(board.size()) => {}
        None => _ = writeln!(text, "{board}"),
        Some(winning) => {
            let empty = |cell| match board.is_blocked(cell) {
                true => '#',
                false if points::is_winning(winning, cell) => '*',
                false => '.',
            };
            let draw =
                |cell| (board.stone(cell).map_or_else(|| empty(cell), Player::symbol), Frame::None);
            _ = writeln!(text, "{}", Diagram::new(board.size(), draw));
        }
    }
    add_verdict(&mut text, record, board, rules);
    text.push('\n');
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
    Ok(text)
}

pub(super) fn in_brief(
    game: &Game,
    record: &Record,
    board: &impl Board,
    rules: &str,
    winning: Option<&Winning>,
) -> String {
    let mut line = String::with_capacity(200);
    _ = write!(line, "{game}: ");
    add_verdict(&mut line, record, board, rules);
    if let Some(winning) = winning {
        line.extend([" ", points::winning(winning).replace('\n', " ").trim_end()]);
    }
    line + "\n"
}

fn add_verdict(text: &mut String, record: &Record, board: &impl Board, rules: &str) {
    let (state, stones) =
        (Sentence::new(board, record.moves().last().copied()), board.stone_count());
    _ = write!(text, "{state} ({stones}");
    text.extend([if stones == 1 { " stone, rules " } else { " stones, rules " }, rules, ")."]);
    if record.warnings().iter().any(|warning| matches!(warning, Warning::DependsOnRule { .. })) {
        *text += " This result depends on the rule, which was assumed.";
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
}
