//! Results, as lists and tables state them. `None` is a game with no result.

use crate::sgf;
use crate::text::{is_space, look_up};
use kinarow_core::{Outcome, Player};

const FIRST: Option<Outcome> = Some(Outcome::Win(Player::First));
const SECOND: Option<Outcome> = Some(Outcome::Win(Player::Second));
const DRAW: Option<Outcome> = Some(Outcome::Draw);

/// What may follow the moves.
const SCORES: [(&str, Option<Outcome>); 6] = [
    ("1-0", FIRST),
    ("0-1", SECOND),
    ("1/2-1/2", DRAW),
    ("½-½", DRAW),
    ("0.5-0.5", DRAW),
    ("*", None),
];

/// What may come before them.
const WORDS: [(&str, Option<Outcome>); 4] =
    [("black", FIRST), ("white", SECOND), ("draw", DRAW), ("unknown", None)];

/// What only a table's field may say.
const FIELDS: [(&str, Option<Outcome>); 7] = [
    ("first", FIRST),
    ("second", SECOND),
    ("x", FIRST),
    ("o", SECOND),
    ("ongoing", None),
    ("?", None),
    ("", None),
];

fn is_gap(c: char) -> bool {
    is_space(c) || matches!(c, ',' | ';' | '"')
}

/// The text before the score that is its last word, and that score.
#[inline]
pub(crate) fn split_score(text: &str) -> Option<(&str, Option<Outcome>)> {
    SCORES.iter().find_map(|&(score, claim)| {
        let before = text.strip_suffix(score)?;
        (before.is_empty() || before.ends_with(is_gap)).then_some((before, claim))
    })
}

/// The text after the result that is its first word, and that result.
#[inline]
pub(crate) fn split_word(text: &str) -> Option<(&str, Option<Outcome>)> {
    let (word, after) = text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
    look_up(&WORDS, word).filter(|_| after.starts_with(is_gap)).map(|claim| (after, claim))
}

/// The result in a field of its own, if it is understood.
pub(crate) fn of_field(text: &str) -> Option<Option<Outcome>> {
    let known = [&SCORES[..], &WORDS, &FIELDS].into_iter().find_map(|table| look_up(table, text));
    // A bare `0` is a draw in SGF, but in a table as likely a loss or the first player.
    known.or_else(|| {
        sgf::claim::parse(text.as_bytes()).filter(|_| text != "0").map(|ending| Some(ending.claim))
    })
}
