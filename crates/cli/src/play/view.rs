//! How the game looks. The colours are stripped on the way out where they are not wanted.

use crate::{points, style, terminal};
use anstyle::{AnsiColor, Style};
use kinarow_core::{
    Board, Cell, Choice, Diagram, Frame, Game, GameTree, Move, Opening, Outcome, Player, Rules,
    Run, StandardOpening, Step, Stones, Summary, Winning,
};
use kinarow_record::{Loss, Warning};
use std::collections::BTreeSet;

const STONES: [Style; 2] =
    [AnsiColor::Red.on_default().bold(), AnsiColor::Cyan.on_default().bold()];
const WARNING: Style = AnsiColor::Yellow.on_default();
const EMPTY: Style = Style::new().dimmed();

/// An opening rule in a few lines.
pub(super) fn opening(opening: Opening) -> String {
    match opening {
        Opening::Swap2 => "\
Swap2: the opener places X, O and X. The other player takes black (X) or white (O), or places
O and X and lets the opener choose.
"
        .into(),
        Opening::Soosyrv8 => "\
Soosyrv-8: the opener places X, O and X around the centre, and the other player takes black (X)
or white (O). White places a stone and declares a number. After another choice of colour, black
offers that many fifth stones, and white picks one.
"
        .into(),
        Opening::Taraguchi10 => "\
Taraguchi-10: the first five stones go in ever wider central squares, and after each the other
player takes black (X) or white (O). After the fourth, black may instead offer ten fifth stones,
and white picks one.
"
        .into(),
        other => format!("The opening rule is {other}.\n"),
    }
}

/// What the engine did by the step that led to the cursor.
pub(super) fn engine_step(tree: &GameTree) -> String {
    let side = tree.cursor().player().map(stone).unwrap_or_default();
    match tree.cursor().step() {
        Some(Step::Move(Move::Place(cell))) => format!("{side} plays {cell}."),
        Some(Step::Offer(cell)) => format!("{side} offers {cell}."),
        Some(Step::Choice(Choice::Black)) => {
            format!("The engine takes black, so you are {}.", stone(Player::Second))
        }
        Some(Step::Choice(Choice::White)) => {
            format!("The engine takes white, so you are {}.", stone(Player::First))
        }
        Some(Step::Choice(Choice::Count(count))) => format!("The engine declares {count}."),
        Some(Step::Choice(choice)) => format!("The engine chooses to {choice}."),
        _ => format!("{side} passes."),
    }
}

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
pub(super) fn prompt(tree: &GameTree) -> String {
    let (board, seat) = (tree.board(), tree.seat_to_act());
    let (side, left) = (stone(board.to_move()), board.turn().stones_left());
    match (tree.choices(), tree.stones_to_place(), tree.offers_to_make()) {
        _ if tree.is_over() => "new, undo, review, save or quit> ".into(),
        ([Choice::Count(least), .., most], ..) => {
            format!("{seat}: declare {least} to {most} offers> ")
        }
        ([first, second], ..) => format!("{seat}: {first} or {second}> "),
        ([first, second, third], ..) => format!("{seat}: {first}, {second} or {third}> "),
        (_, stones @ 1.., _) => format!("{seat}: place {side}, {stones} to go> "),
        (.., offers @ 1..) => format!("{seat}: offer {side}, {offers} to go> "),
        _ if !tree.offers().is_empty() => {
            let offers: Vec<_> = tree.offers().iter().map(Cell::to_string).collect();
            format!("{seat}: pick one of {}> ", offers.join(" "))
        }
        _ if left > 1 => format!("{side} to move, {left} stones> "),
        _ => format!("{side} to move> "),
    }
}

/// The board, and under it the result or the forbidden points, and the `winning` cells if given.
pub(super) fn position(
    tree: &GameTree,
    engine: Option<Player>,
    winning: Option<&Winning>,
) -> String {
    let board = tree.board();
    let forbidden = Summary::of(board).map(|summary| summary.forbidden);
    let is_forbidden = |cell| forbidden.iter().flatten().any(|points| points.contains_key(&cell));
    let mark = |cell| match winning {
        Some(winning) if points::is_winning(winning, cell) => Some('!'),
        _ if tree.offers().contains(&cell) => Some('?'),
        _ => is_forbidden(cell).then_some('*'),
    };
    let mut text = if style::is_drawn(board.size()) {
        format!("\n{}\n\n", picture(tree.game(), mark))
    } else {
        "(The board is too large to draw.)\n".into()
    };
    text += &match forbidden {
        Ok(forbidden) => points::forbidden(board.to_move(), forbidden.as_ref()),
        Err(tangled) => format!("Forbidden points are not marked: {tangled}.\n"),
    };
    text.extend(winning.map(points::winning));
    let is_third_stone = board.rules().is_renju() && board.stone_count() == 3;
    let opening = is_third_stone.then(|| StandardOpening::of(tree.game())).flatten();
    text.extend(opening.map(|opening| format!("The opening is {opening}, {}.\n", opening.name())));
    if tree.is_over() {
        text += &format!("{}\n", result(tree, engine));
    }
    text
}

fn picture(game: &Game, mark: impl Fn(Cell) -> Option<char>) -> String {
    let board = game.board();
    let winning: BTreeSet<_> = board.winning_lines().flat_map(Run::cells).collect();
    let last_turn: BTreeSet<_> = game.last_turn().filter_map(Move::cell).collect();
    let draw = |cell| match board.stone(cell) {
        Some(player) if winning.contains(&cell) => {
            (paint(STONES[player].invert(), player.symbol()), Frame::Square)
        }
        Some(player) if last_turn.contains(&cell) => (stone(player), Frame::Round),
        Some(player) => (stone(player), Frame::None),
        None if board.is_blocked(cell) => ('#'.into(), Frame::None),
        None => {
            (mark(cell).map_or_else(|| paint(EMPTY, '.'), |mark| paint(WARNING, mark)), Frame::None)
        }
    };
    Diagram::new(board.size(), draw).to_string()
}

fn result(tree: &GameTree, engine: Option<Player>) -> String {
    let has_won =
        engine.is_some_and(|side| tree.board().outcome() == Some(Outcome::Win(side.opponent())));
    let praise = if has_won { " Well played!" } else { "" };
    format!("{}.{praise}", tree.sentence().brief(Player::ALL.map(stone)))
}

fn paint(style: Style, text: impl std::fmt::Display) -> String {
    format!("{style}{text}{style:#}")
}
