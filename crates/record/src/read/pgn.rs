//! PlayOK's games: `[Tag "value"]` lines, then numbered moves wrapped anywhere, then a result.
//!
//! The tags `Black` and `Result` speak of the seat that opened, whichever colour the swap gave it.

use super::common::{self, missing_rules};
use super::context::Context;
use super::head::Head;
use super::piece::{Piece, Unread};
use super::{leftover, moves, rules, titles};
use crate::claim;
use crate::error::{ReadError, ReadErrorKind};
use crate::format::Format;
use crate::record::{Extras, Record};
use crate::text::{self, decode, is_space, quote, trim};
use crate::warning::Warning;
use kinarow_core::{Move, Outcome, Player, Rules};

/// PlayOK's number for gomoku.
const GOMOKU: &str = "61";

const TAGS: [&str; 6] = ["GameType", "Result", "Black", "White", "Event", "Date"];

/// The name and the value, with its escapes, of a line such as `[Black "one"]`.
pub(super) fn tag(line: &str) -> Option<(&str, &str)> {
    let (name, rest) = trim(line).strip_prefix('[')?.strip_suffix(']')?.split_once('"')?;
    let name = trim(name);
    name.starts_with(char::is_alphabetic).then_some((name, trim(rest).strip_suffix('"')?))
}

pub(super) fn shows(line: &str, head: &Head<'_>) -> bool {
    let is_typed = |line| tag(line).is_some_and(|(name, _)| name.eq_ignore_ascii_case("GameType"));
    tag(line).is_some()
        && (head.lines().any(is_typed)
            || head.contains("[GameType")
            || head.context.rules.is_some() && !head.contains("Player 1 Name"))
}

/// A game ends with its result, or else where the tags of the next begin.
pub(super) fn split(unread: Unread<'_>, context: &mut Context) -> Option<Piece> {
    let first = unread.lines().next()?;
    let opening = decode(first);
    let Some((first_name, _)) = tag(&opening) else {
        return Some(titles::skip(first, Format::Pgn, context));
    };
    let (mut length, mut has_moves) = (first.len(), false);
    for bytes in unread.lines().skip(1) {
        let line = decode(bytes);
        match tag(&line) {
            Some((name, _)) if has_moves || name == first_name => return Some(Piece::Game(length)),
            Some(_) => {}
            None if claim::split_score(trim(&line)).is_some() => {
                return Some(Piece::Game(length + bytes.len()));
            }
            None => has_moves |= !trim(&line).is_empty() && !trim(&line).starts_with('['),
        }
        length += bytes.len();
    }
    unread.end().map(Piece::Game)
}

pub(super) fn next_game(text: &[u8]) -> Option<usize> {
    memchr::memmem::find(text, b"\n[Event ")
}

pub(super) fn parse(text: &[u8], context: &Context) -> Result<Record, ReadError> {
    let text = text::decode(text);
    let is_tag = |line: &&str| tag(line).is_some() || trim(line).is_empty();
    let (tags, body) =
        text.split_at(text.split_inclusive('\n').take_while(is_tag).map(str::len).sum());
    let value = |wanted: &str| {
        let found =
            tags.lines().filter_map(tag).find(|(name, _)| name.eq_ignore_ascii_case(wanted));
        let known =
            found.map(|(_, value)| value).filter(|value| value.contains(|c| !"?.".contains(c)));
        known.unwrap_or_default().replace("\\\"", "\"").replace("\\\\", "\\")
    };
    let rules = rules(&value("GameType"), context)?;
    let unread = tags.lines().filter_map(tag).filter(|(name, _)| !text::is_among(name, &TAGS));
    let mut warnings = Vec::new();
    leftover::add(&mut warnings, unread.filter_map(|(name, _)| leftover::field(name)));
    let result = value("Result");
    let stated = claim::of_field(&result).unwrap_or_else(|| {
        warnings.push(Warning::Skipped(format!("result {result}")));
        None
    });
    let in_body = |error: ReadError| error.below(text::count_lines(tags.as_bytes()));
    let (body, score) = match claim::split_score(trim(body)) {
        Some(ending) => ending,
        None if stated.is_none() => (body, None),
        None => return Err(in_body(ReadError::cut_off("the game is cut off before its result"))),
    };
    if stated.zip(score).is_some_and(|(stated, score)| stated != score) {
        return Err(ReadError::ambiguous("the tag `Result` and the result after the moves differ"));
    }
    let (words, comment) = split_comments(body).map_err(in_body)?;
    let (moves, is_swapped) = moves_and_swap(&words).map_err(in_body)?;

    let colour = |seat: Player| if is_swapped { seat.opponent() } else { seat };
    let claim = stated
        .or(score)
        .map(|claim| claim.winner().map_or(claim, |seat| Outcome::Win(colour(seat))));
    let record =
        Record { claim, warnings, extras: Extras::comment(&comment), ..Record::new(rules, moves) };
    Ok(record
        .with_name(colour(Player::First), &value("Black"))
        .with_name(colour(Player::Second), &value("White"))
        .with_occasion(&value("Event"), &value("Date")))
}

fn rules(game_type: &str, context: &Context) -> Result<Rules, ReadError> {
    let mut fields = game_type.split(',').map(trim);
    match (fields.next(), fields.next().map(text::number)) {
        (Some(GOMOKU), None) => rules::choose(context.rules, Rules::STANDARD, None),
        (Some(GOMOKU), Some(Some(side))) => {
            let size = common::size(side.into(), side.into())?;
            rules::choose(context.rules, Rules::STANDARD, Some(size))
        }
        _ if context.rules.is_some() => context.whole_rules("a tagged game"),
        _ if game_type.is_empty() => Err(missing_rules("a game with no GameType")),
        _ => {
            let cause =
                format_args!("GameType {} is not gomoku's, such as `61,15`", quote(game_type));
            Err(ReadError::new(ReadErrorKind::MissingRules, cause))
        }
    }
}

/// The text outside braces, and that inside them.
fn split_comments(mut rest: &str) -> Result<(String, String), ReadError> {
    let (mut words, mut comments) = (String::new(), String::new());
    while let Some((before, opened)) = rest.split_once('{') {
        let unclosed = || ReadError::cut_off("a comment is cut off before its `}`");
        let (comment, after) = opened.split_once('}').ok_or_else(unclosed)?;
        words.extend([before, " "]);
        comments.extend([comment, "\n"]);
        rest = after;
    }
    Ok((words + rest, comments))
}

/// The moves, and whether the seat that opened ended up white.
///
/// ```text
/// after three stones the other seat chooses     black       white --
/// after five, the seat that opened does         -- black    -- white --
/// ```
fn moves_and_swap(text: &str) -> Result<(Vec<Move>, bool), ReadError> {
    let unnumbered = |word| match str::trim_start_matches(word, |c: char| c.is_ascii_digit()) {
        rest if rest.starts_with('.') => rest.trim_start_matches('.'),
        _ => word,
    };
    let mut words = text.split(is_space).map(unnumbered).filter(|word| !word.is_empty()).peekable();
    let (mut moves, mut is_swapped) = (Vec::new(), None);
    while let Some(word) = words.next() {
        let is = |name| word.eq_ignore_ascii_case(name);
        match (moves.len(), is_swapped) {
            (5, None)
                if word == "--"
                    && words.peek().is_none_or(|next| next.parse::<Move>().is_err()) => {}
            (3, None) if is("black") => is_swapped = Some(true),
            (5, None) if is("black") => is_swapped = Some(false),
            (stones @ (3 | 5), None) if is("white") => {
                is_swapped = Some(stones == 5);
                words.next_if_eq(&"--");
            }
            (stones, _) => {
                let wrong = |_| moves::not_a_move(stones + 1, word, "a cell such as h8");
                moves.push(word.parse().map_err(wrong)?);
            }
        }
    }
    Ok((moves, is_swapped == Some(true)))
}
