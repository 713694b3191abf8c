//! How the game looks. The colours are stripped on the way out where they are not wanted.

use super::table::Table;
use crate::{points, style, terminal};
use anstyle::{AnsiColor, Style};
use kinarow_bench::AnyBoard;
use kinarow_core::{
    Board, Cell, Diagram, Frame, Game, Move, Outcome, Player, Rules, Run, Stones, Summary, Winning,
};
use kinarow_record::{Loss, Warning};
use std::collections::BTreeSet;

const STONES: [Style; 2] =
    [AnsiColor::Red.on_default().bold(), AnsiColor::Cyan.on_default().bold()];
const WARNING: Style = AnsiColor::Yellow.on_default();
const EMPTY: Style = Style::new().dimmed();

pub(super) const SWAP2: &str = "\
Swap2: the opener places X, O and X. The other player takes black (X) or white (O), or places
O and X and lets the opener choose.
";

pub(super) fn stone(player: Player) -> String {
    paint(STONES[player], player.symbol())
}

/// An error as a sentence. It may start with a cell's name, so it keeps its case.
pub(super) fn complaint(error: &anyhow::Error) -> String {
    paint(WARNING, terminal::word(&format!("Sorry: {error:#}.")))
}

/// A line that tells what the reader of a file had to assume.
pub(super) fn warning(warning: &Warning) -> String {
    paint(WARNING, terminal::word(&format!("Warning: {warning}."))) + "\n"
}

/// A line to follow the news that a game was saved.
pub(super) fn loss(loss: Loss) -> String {
    let advice = match loss {
        Loss::Rules(rules) => format!(" To resume it another time, give --rules {rules}."),
        _ => String::new(),
    };
    format!("\nThis format leaves out {loss}.{advice}")
}

pub(super) fn aim(rules: Rules) -> String {
    let exactly = if rules.is_exact() { "exactly " } else { "" };
    let result = if rules.is_misere() { "loses" } else { "wins" };
    format!("Rules {rules}: {exactly}{} in a row {result}.", rules.k())
}

/// What a person is asked for.
pub(super) fn prompt(table: &Table) -> String {
    let (board, seat) = (table.board(), table.seat_to_act());
    let (side, left) = (stone(board.to_move()), board.turn().stones_left());
    match (table.choices().len(), table.stones_to_place()) {
        _ if board.outcome().is_some() => "new, undo, review, save or quit> ".into(),
        (3, _) => format!("{seat}: black, white or place> "),
        (2, _) => format!("{seat}: black or white> "),
        (_, stones @ 1..) => format!("{seat}: place {side}, {stones} to go> "),
        _ if left > 1 => format!("{side} to move, {left} stones> "),
        _ => format!("{side} to move> "),
    }
}

/// The board, and under it the result or the forbidden points, and the `winning` cells if given.
pub(super) fn position(
    game: &Game<AnyBoard>,
    engine: Option<Player>,
    winning: Option<&Winning>,
) -> String {
    let board = game.board();
    let forbidden = Summary::of(board).map(|summary| summary.forbidden);
    let is_forbidden = |cell| forbidden.iter().flatten().any(|points| points.contains_key(&cell));
    let mark = |cell| match winning {
        Some(winning) if points::is_winning(winning, cell) => Some('!'),
        _ => is_forbidden(cell).then_some('*'),
    };
    let mut text = if style::is_drawn(board.size()) {
        format!("\n{}\n\n", picture(game, mark))
    } else {
        "(The board is too large to draw.)\n".into()
    };
    text += &match forbidden {
        Ok(forbidden) => points::forbidden(board.to_move(), forbidden.as_ref()),
        Err(tangled) => format!("Forbidden points are not marked: {tangled}.\n"),
    };
    text.extend(winning.map(points::winning));
    if board.outcome().is_some() {
        text += &format!("{}\n", result(game, engine));
    }
    text
}

fn picture(game: &Game<AnyBoard>, mark: impl Fn(Cell) -> Option<char>) -> String {
    let board = game.board();
    let winning: BTreeSet<_> = board.winning_lines().flat_map(Run::cells).collect();
    let last_turn: BTreeSet<_> = game.last_turn().filter_map(Move::cell).collect();
    let draw = |cell| match board.stone(cell) {
        Some(player) if winning.contains(&cell) => {
            (paint(STONES[player].invert(), player.symbol()), Frame::Square)
        }
        Some(player) if last_turn.contains(&cell) => (stone(player), Frame::Round),
        Some(player) => (stone(player), Frame::None),
        None => {
            (mark(cell).map_or_else(|| paint(EMPTY, '.'), |mark| paint(WARNING, mark)), Frame::None)
        }
    };
    Diagram::new(board.size(), draw).to_string()
}

fn result(game: &Game<AnyBoard>, engine: Option<Player>) -> String {
    let has_won =
        engine.is_some_and(|side| game.board().outcome() == Some(Outcome::Win(side.opponent())));
    let praise = if has_won { " Well played!" } else { "" };
    format!("{}.{praise}", game.sentence().brief(Player::ALL.map(stone)))
}

fn paint(style: Style, text: impl std::fmt::Display) -> String {
    format!("{style}{text}{style:#}")
}
