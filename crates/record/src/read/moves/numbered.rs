//! Finds the end of a game whose numbered moves may take several lines.
//!
//! ```text
//! 1. h8 i9      a line with the next number goes on with the game,
//! 2. j10 k11
//! 1-0           and so does a result;
//! 1. h8 h9      `1.` starts another
//! ```

use super::is_empty;
use super::notation::is_separator;
use crate::claim;
use crate::error::ReadError;
use crate::read::context::Context;
use crate::read::piece::{Piece, Unread};
use crate::text::{count_lines, decode, split_comment};

pub(super) fn starts_with_number(line: &[u8]) -> bool {
    let is_past_digits = |byte: &&u8| !byte.is_ascii_digit() && !b" \t\"\xc2\xa0".contains(byte);
    matches!(line.iter().find(is_past_digits), Some(b'.' | b')'))
}

/// The move numbers of a line.
#[derive(Clone, Copy)]
struct Numbers {
    first: usize,
    last: usize,
    /// Whether the first is as in `1... i9`, which repeats a number for the second player.
    is_repeat: bool,
    /// The number of moves after the last.
    tail: usize,
}

impl Numbers {
    fn of(line: &str) -> Option<Self> {
        let mut found: Option<Self> = None;
        for mut word in line.split(is_separator) {
            let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
            if rest.starts_with(['.', ')'])
                && let Ok(last) = word[..word.len() - rest.len()].parse()
            {
                let fresh = Self { first: last, last, is_repeat: rest.starts_with(".."), tail: 0 };
                found = Some(Self { last, tail: 0, ..found.unwrap_or(fresh) });
                word = rest.trim_start_matches(['.', ')']);
            }
            if let Some(numbers) = &mut found {
                numbers.tail += count_moves(word);
            }
        }
        found
    }
}

/// The moves in a word such as `4`, `pass` or `h8i9`.
fn count_moves(word: &str) -> usize {
    let numbers = word.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    numbers.count().max(word.len().min(1))
}

pub(super) fn split(unread: Unread<'_>, context: &mut Context) -> Option<Piece> {
    // A number with more moves after it than both sides make counts games, and not moves.
    let round = 2 * context.own_rules().map_or(1, |rules| usize::from(rules.stones_per_turn()));
    let (mut length, mut seen, mut fault) = (0, 0, None);
    let mut before: Option<Numbers> = None;
    let mut lines = unread.lines();
    loop {
        let Some(line) = lines.next() else {
            let may_answer = context.is_awaited && seen == unread.text.len();
            if unread.is_complete || may_answer {
                break;
            }
            return None;
        };
        seen += line.len();
        if is_empty(line) {
            continue;
        }
        let code = decode(split_comment(line).0);
        let code = code.trim_matches(is_separator);
        let score = claim::split_score(code);
        let moves = score.map_or(code, |(moves, _)| moves);
        let is_due = |numbers: Numbers| match before {
            Some(before) => {
                numbers.first - usize::from(!numbers.is_repeat && numbers.first > 0) == before.last
            }
            None => numbers.first <= 1,
        };
        match (Numbers::of(moves), before) {
            (Some(numbers), Some(_)) if numbers.first <= 1 && !is_due(numbers) => break,
            (Some(numbers), None)
                if numbers.tail > round || numbers.tail == 0 && numbers.first > 1 =>
            {
                return Some(Piece::Game(seen));
            }
            (Some(numbers), _) => {
                if !is_due(numbers) && fault.is_none() {
                    let lines_above = count_lines(&unread.text[..seen - line.len()]);
                    fault = Some(out_of_order(numbers, before).below(lines_above));
                }
                before = Some(numbers);
            }
            (None, None) => return Some(Piece::Game(seen)),
            (None, Some(numbers)) => {
                // A result, or the end of a round that was wrapped.
                let tail = numbers.tail + moves.split(is_separator).map(count_moves).sum::<usize>();
                let is_wrapped = numbers.tail == 0 || numbers.last > 1 && tail <= round;
                if !moves.is_empty() && !is_wrapped {
                    break;
                }
                before = Some(Numbers { tail, ..numbers });
            }
        }
        // Whoever writes a game over several lines is not waiting for an answer to each.
        context.is_awaited &= length == 0;
        length = seen;
        if score.is_some() {
            break;
        }
    }
    Some(fault.map_or(Piece::Game(length), |fault| Piece::Broken(length, fault)))
}

fn out_of_order(numbers: Numbers, before: Option<Numbers>) -> ReadError {
    let due = before.map_or(1, |before| before.last.saturating_add(1));
    ReadError::syntax(format_args!("the moves are numbered {} where {due} is due", numbers.first))
}
