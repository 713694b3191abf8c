//! What one line of a picture is, seen alone.

use super::marks::{Hand, is_bar};
use super::prose::{is_prose, side_to_move, split_side};
use super::row::Row;
use crate::read::leftover;
use crate::text::{is_space, strip_prefix_ignoring_case, trim};
use kinarow_core::Player;

pub(super) enum Line<'a> {
    Blank,
    /// Such as `-+-+-`.
    Rule,
    Columns(Columns),
    ToMove(Player),
    /// A title above the picture, or a sentence below it.
    Prose,
    /// A picture on one line.
    Whole(&'a str),
    Row(Row),
}

/// A line of column labels.
#[derive(Clone, Copy, Debug)]
pub(super) struct Columns {
    pub(super) count: usize,
    pub(super) has_letters: bool,
    /// Whether they are letters, but not ours: in Go, `j` follows `h`.
    pub(super) are_foreign: bool,
}

impl<'a> Line<'a> {
    pub(super) fn is_blank(line: &str, hand: Hand) -> bool {
        line.chars().all(is_space) && !(hand.has_tabs && line.contains('\t'))
    }

    pub(super) fn of(line: &'a str, hand: Hand) -> Self {
        let (text, letters) = (trim(line), hand.letters);
        if Self::is_blank(line, hand) {
            return Self::Blank;
        }
        let picture = split_side(text, letters).0;
        let has_rows = memchr::memchr(b'/', text.as_bytes()).is_some() && !text.starts_with("//");
        if is_array(text) || has_rows && !is_prose(picture, letters) {
            return Self::Whole(text);
        }
        let row = Row::of(line, hand);
        if is_rule(text) {
            Self::Rule
        } else if row.is_sound() {
            let is_flat = row.label.is_none() && hand.flat_cells == Some(row.cells.len());
            if is_flat { Self::Whole(text) } else { Self::Row(row) }
        } else if let Some(columns) = Columns::of(text) {
            Self::Columns(columns)
        } else if picture != text
            && Row::of(picture, hand).has_stones()
            && Row::of(picture, hand).is_sound()
        {
            Self::Whole(text)
        } else if let Some(player) = side_to_move(text, letters).filter(|_| !has_marks(text, hand))
        {
            Self::ToMove(player)
        } else if is_prose(text, letters) && !has_marks(text, hand) {
            Self::Prose
        } else {
            Self::Row(Row { fault: row.fault.or(text.chars().next()), ..row })
        }
    }
}

/// Whether a sentence has a picture in it, as `Board: XO./.X./..O` does. That must not be lost.
fn has_marks(text: &str, hand: Hand) -> bool {
    let is_row = |part: &str| {
        let row = Row::of(part, hand);
        row.is_sound() && row.cells.len() >= 3
    };
    let has_rows = |word: &str| word.contains('/') && word.split('/').all(is_row);
    !leftover::is_a_programs(text) && text.split(is_space).any(has_rows)
}

fn is_array(text: &str) -> bool {
    let inner = text.strip_prefix('[').and_then(|rest| trim(rest).strip_prefix('['));
    inner.is_some_and(|inner| trim(inner).starts_with(['"', '\'']))
}

/// A line of plain dashes is left out: it may be a row of empty cells.
fn is_rule(text: &str) -> bool {
    let is_stroke = |c| matches!(c, '+' | '=' | '—' | '\u{2500}'..='\u{257f}') && !is_bar(c);
    let is_filler = |c| matches!(c, '-' | '_' | ':') || is_bar(c) || is_space(c);
    let long_dashes =
        || text.split(is_bar).filter(|part| part.contains("--") || part.contains("__"));
    let is_aligned = || text.contains(":-") || text.contains("-:");
    text.chars().all(|c| is_stroke(c) || is_filler(c))
        && (text.contains(is_stroke) || is_aligned() || long_dashes().count() > 1)
}

impl Columns {
    fn of(text: &str) -> Option<Self> {
        let count = column_labels(text)?;
        let letters = text.bytes().filter(u8::is_ascii_alphabetic);
        let are_foreign =
            letters.clone().zip(b'a'..=b'z').any(|(own, due)| own.to_ascii_lowercase() != due);
        Some(Self { count, has_letters: letters.take(1).count() > 0, are_foreign })
    }
}

/// How many labels a line such as `a b c`, `1 2 3` or `abc` has.
fn column_labels(text: &str) -> Option<usize> {
    let words = || text.split(|c| is_space(c) || is_bar(c)).filter(|word| !word.is_empty());
    let mut first = words();
    match (first.next()?, first.next()) {
        ("a", Some("b")) | ("A", Some("B")) | ("0", Some("1")) | ("1", Some("2")) => {
            let is_label = |word: &str| word.bytes().all(|byte| byte.is_ascii_alphanumeric());
            words().try_fold(0, |count, word| is_label(word).then_some(count + 1))
        }
        (word, None) => {
            let orders = ["abcdefghijklmnopqrstuvwxyz", "abcdefghjklmnopqrstuvwxyz", "0123456789"];
            let starts = |order| strip_prefix_ignoring_case(order, word).is_some();
            (orders.into_iter().any(starts) || starts("123456789")).then_some(word.len())
        }
        _ => None,
    }
}
