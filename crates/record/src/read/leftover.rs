//! Text that is left over once a form has taken what it understands.
//!
//! All of it comes here, and gets a [`Warning`] unless it is on one of these lists. So a note that
//! we have never seen, in any language, is named instead of lost.

use crate::text::{is_among, trim, words};
use crate::warning::Warning;
use kinarow_core::Move;

/// A heading has one of these nouns, and otherwise only [`HEADING_WORDS`] and numbers.
const HEADING_NOUNS: [&str; 12] = [
    "game", "games", "puzzle", "puzzles", "problem", "exercise", "example", "position", "board",
    "diagram", "round", "moves",
];
const HEADING_WORDS: [&str; 7] = ["my", "the", "best", "final", "no", "of", "move"];

/// How the sentences start that kinarow prints under a board, and Excel's line above a table.
const PROGRAMS_LINES: [&str; 9] = [
    "X, the first player, wins",
    "O, the second player, wins",
    "A draw: ",
    "The game is over",
    "Winning cells of ",
    "Forbidden to ",
    "Players: X is ",
    "Not every move was solved",
    "sep=",
];

/// Columns, keys and tags that only place a game, or that its moves settle.
const HARMLESS_FIELDS: [&str; 20] = [
    "",
    "#",
    "id",
    "game_id",
    "match_id",
    "source",
    "game",
    "reason",
    "length",
    "step",
    "Site",
    "Round",
    "Time",
    "TimeControl",
    "BlackElo",
    "WhiteElo",
    "publisher",
    "btime",
    "wtime",
    "opening",
];

/// No game gets more warnings than this for its leftovers.
const MAX_NAMED: usize = 32;

/// Adds as many of some new warnings as there is room for.
pub(super) fn add(warnings: &mut Vec<Warning>, new: impl IntoIterator<Item = Warning>) {
    warnings.extend(new.into_iter().take(MAX_NAMED.saturating_sub(warnings.len())));
}

/// The warning for a line, unless it is harmless.
pub(super) fn line(text: &str) -> Option<Warning> {
    (!is_harmless(text)).then(|| Warning::Skipped(trim(text).into()))
}

pub(super) fn is_harmless(text: &str) -> bool {
    let is_ornament = |c: char| !c.is_alphanumeric() && !"●○◯⚫⚪🔴🟡❌⭕".contains(c);
    text.chars().all(is_ornament) || is_heading(text) || is_a_programs(text)
}

/// The warning for a field that is not read, unless it is harmless.
pub(super) fn field(name: &str) -> Option<Warning> {
    let name = trim(name);
    (!is_among(name, &HARMLESS_FIELDS)).then(|| Warning::UnreadField(name.into()))
}

fn is_heading(text: &str) -> bool {
    words(text).any(|word| is_among(word, &HEADING_NOUNS)) && words(text).all(is_heading_word)
}

pub(super) fn is_heading_word(word: &str) -> bool {
    is_among(word, &HEADING_NOUNS)
        || is_among(word, &HEADING_WORDS)
        || word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a program printed this line, with nothing in it that the game does not show.
pub(super) fn is_a_programs(text: &str) -> bool {
    PROGRAMS_LINES.iter().any(|start| trim(text).starts_with(start)) || is_value_of_a_move(text)
}

/// Such as `a1  X wins`, which `kinarow solve` prints under a picture.
pub(super) fn is_value_of_a_move(text: &str) -> bool {
    let Some((mv, value)) = trim(text).split_once(' ') else { return false };
    let starts = ["X wins", "O wins", "a draw", "no win", "unknown"];
    starts.iter().any(|start| value.trim_start().starts_with(start)) && mv.parse::<Move>().is_ok()
}
