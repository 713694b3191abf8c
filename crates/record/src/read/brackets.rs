//! Lists of numbers in brackets, as JSON, Python and NumPy write them, on one line or on several.

use super::context::Context;
use super::piece::{Piece, Unread, is_blank};
use crate::error::{ReadError, Remedy};
use crate::format::Format;
use crate::text::{self, is_space, quote, split_comment, strip_prefix_ignoring_case, trim};

/// A game is a line, and the lines after it while a bracket is open.
pub(super) fn split(unread: Unread<'_>, _: &mut Context) -> Option<Piece> {
    let first = unread.lines().next()?;
    if is_blank(first) {
        return Some(Piece::Filler(first.len()));
    }
    let opening = &first[..first.iter().take_while(|&&byte| byte == b'[').count()];
    let (mut length, mut open) = (0, 0);
    for line in unread.lines() {
        // A list that is cut off ends where a line starts as it did.
        if length > 0
            && !opening.is_empty()
            && line.starts_with(opening)
            && first.trim_ascii() != b"["
        {
            return Some(Piece::Game(length));
        }
        length += line.len();
        for byte in split_comment(line).0 {
            open +=
                isize::from(matches!(byte, b'[' | b'(')) - isize::from(matches!(byte, b']' | b')'));
        }
        if open <= 0 {
            return Some(Piece::Game(length));
        }
    }
    unread.end().map(Piece::Game)
}

pub(super) fn next_list(text: &[u8]) -> Option<usize> {
    memchr::memmem::find(text, b"\n[")
}

/// The text without its comments, and without the `array(` and `, dtype=int8)` around it.
pub(super) fn bare(text: &[u8]) -> String {
    let code: String =
        text::lines(text).map(|line| text::decode(split_comment(line).0) + " ").collect();
    let code = trim(&code).trim_matches('"').trim_end_matches(',');
    let call = ["array(", "np.array(", "tensor("]
        .iter()
        .find_map(|name| strip_prefix_ignoring_case(code, name));
    // Whatever follows the call stays, to be refused.
    let list =
        call.filter(|call| call.ends_with(')')).and_then(|call| call.get(..=call.rfind(']')?));
    list.or(call).unwrap_or(code).into()
}

/// What is between the brackets that are around all of a text.
pub(super) fn inside(list: &str) -> Result<&str, ReadError> {
    let Some(opened) = trim(list).strip_prefix('[') else {
        return Err(ReadError::syntax(format_args!("{} is not a list in brackets", quote(list))));
    };
    opened.strip_suffix(']').ok_or_else(cut_off)
}

pub(super) fn cut_off() -> ReadError {
    ReadError::cut_off("the list is cut off: a `]` is missing")
}

pub(super) fn numbers_may_be_anything() -> ReadError {
    let cause = "numbers in brackets may be actions from 0, columns from 1, or a whole board";
    ReadError::ambiguous(cause).cured_by(Remedy::Format(Format::Actions))
}

/// The items of a list with no brackets in it. `1.` and `1.0`, as floats are printed, come as `1`.
pub(super) fn items(list: &str) -> impl Iterator<Item = &str> + Clone {
    let words =
        list.split(|c| is_space(c) || matches!(c, ',' | ';')).filter(|word| !word.is_empty());
    words.map(|word| word.strip_suffix(".0").or(word.strip_suffix('.')).unwrap_or(word))
}
