//! How the game looks. The colours are stripped on the way out where they are not wanted.

use crate::{forbidden, style};
use anstyle::{AnsiColor, Style};
use kinarow_bench::AnyBoard;
use kinarow_core::{
    Board, Cell, Diagram, Frame, Game, Move, Player, Reason, Rules, Run, Stones, renju,
};
use kinarow_record::Loss;
use std::collections::BTreeSet;

const STONES: [Style; 2] =
    [AnsiColor::Red.on_default().bold(), AnsiColor::Cyan.on_default().bold()];
const WARNING: Style = AnsiColor::Yellow.on_default();
const EMPTY: Style = Style::new().dimmed();

pub(super) fn stone(player: Player) -> String {
    paint(STONES[player], player.symbol())
}

/// An error as a sentence. It may start with a cell's name, so it keeps its case.
pub(super) fn complaint(error: &anyhow::Error) -> String {
    paint(WARNING, format_args!("Sorry: {error:#}."))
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

/// The board, and under it the result or the forbidden points.
pub(super) fn position(game: &Game<AnyBoard>, engine: Option<Player>) -> String {
    let board = game.board();
    let points = forbidden::points(board).unwrap_or_default();
    let mut text = if style::is_drawn(board.size()) {
        format!("\n{}\n\n", picture(game, |cell| points.contains_key(&cell)))
    } else {
        "(The board is too large to draw.)\n".into()
    };
    text += &forbidden::line(&points);
    if board.outcome().is_some() {
        text += &format!("{}\n", result(game, engine));
    }
    text
}

fn picture(game: &Game<AnyBoard>, is_forbidden: impl Fn(Cell) -> bool) -> String {
    let board = game.board();
    let winning: BTreeSet<_> = board.winning_lines().flat_map(Run::cells).collect();
    let latest = || game.moves().rev().map_while(Move::cell);
    let last_mover = latest().next().and_then(|cell| board.stone(cell));
    let last_turn: BTreeSet<_> =
        latest().take_while(|&cell| board.stone(cell) == last_mover).collect();
    let draw = |cell| match board.stone(cell) {
        Some(player) if winning.contains(&cell) => {
            (paint(STONES[player].invert(), player.symbol()), Frame::Square)
        }
        Some(player) if last_turn.contains(&cell) => (stone(player), Frame::Round),
        Some(player) => (stone(player), Frame::None),
        None if is_forbidden(cell) => (paint(WARNING, '*'), Frame::None),
        None => (paint(EMPTY, '.'), Frame::None),
    };
    Diagram::new(board.size(), draw).to_string()
}

fn result(game: &Game<AnyBoard>, engine: Option<Player>) -> String {
    let board = game.board();
    let Some(winner) = board.outcome().and_then(|outcome| outcome.winner()) else {
        let why = if board.reason() == Some(Reason::Passes) {
            "both sides passed"
        } else {
            "the board is full"
        };
        return format!("A draw: {why}.");
    };
    let last = game.moves().next_back().and_then(Move::cell);
    let foul = last
        .and_then(|cell| Some(format!(": {cell} is forbidden ({})", renju::foul(board, cell)?)));
    let why = match board.reason() {
        Some(Reason::Foul) => foul.unwrap_or_default(),
        _ if board.rules().is_misere() => {
            format!(": {} completed a line", stone(winner.opponent()))
        }
        _ => String::new(),
    };
    let praise = if engine == Some(winner.opponent()) { " Well played!" } else { "" };
    format!("{} wins{why}.{praise}", stone(winner))
}

fn paint(style: Style, text: impl std::fmt::Display) -> String {
    format!("{style}{text}{style:#}")
}
