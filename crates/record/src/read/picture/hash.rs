//! A `#` is a blocked cell where that gives its row the width of the others, and elsewhere starts a comment.

use super::marks::{Content, Hand};
use super::prose::split_side;
use super::row::Row;
use crate::read::head;
use crate::text::{self, decode, is_space, split_comment, trim};
use std::borrow::Cow;
use std::collections::BTreeMap;

/// The part of a line that can be read with a blocked cell in it.
struct Drawn<'a> {
    code: &'a str,
    /// `None` for a picture on one line, whose own rows have shown its width.
    row: Option<Row>,
}

impl<'a> Drawn<'a> {
    fn of(line: &'a str, hand: Hand) -> Option<Self> {
        let before_comment = line.rfind('#').map(|at| &line[..at])?;
        let has_comment = before_comment.ends_with(is_space) && before_comment.contains('#');
        Self::of_code(line, hand)
            .or_else(|| Self::of_code(has_comment.then_some(before_comment)?, hand))
    }

    fn of_code(code: &'a str, hand: Hand) -> Option<Self> {
        let row_of = |text| Some(Row::of(text, hand)).filter(|row| row.is_sound() && row.is_even());
        let picture = split_side(trim(code), hand.letters).0;
        let is_whole = if picture.starts_with("[[") || picture.starts_with("[ ") {
            picture.ends_with([']', ',']) && (picture.contains("\"#\"") || picture.contains("'#'"))
        } else if picture.contains('/') {
            let mut widths = picture.split('/').map(|row| row_of(row).map(|row| row.cells.len()));
            let first = widths.next().flatten();
            first.is_some() && widths.all(|width| width == first)
        } else {
            row_of(picture).is_some_and(|row| Some(row.cells.len()) == hand.flat_cells)
        };
        // `### 1` is a heading.
        let row = || row_of(code).filter(|row| row.label.is_none() || !picture.starts_with('#'));
        Some(Self { code, row: if is_whole { None } else { Some(row()?) } })
    }

    /// Whether, seen alone, it is likelier a comment or a banner, as in `# X`, `[] # ...` or `#####`.
    fn is_doubtful(&self) -> bool {
        let is_bare = |row: &Row| {
            let blocked = row.cells.iter().filter(|&&cell| cell == Content::Blocked).count();
            row.cells.len() < 3 || blocked + row.dashes == row.cells.len()
        };
        let code = trim(self.code);
        code.starts_with("[]") || code.starts_with('#') && self.row.as_ref().is_some_and(is_bare)
    }
}

/// A line without its comment, as far as that can be told with no other line.
pub(super) fn code(line: &[u8], hand: Hand) -> Cow<'_, str> {
    let plain = split_comment(line).0;
    if plain.len() < line.len()
        && let Some(drawn) = Drawn::of(&decode(line), hand).filter(|drawn| !drawn.is_doubtful())
    {
        return drawn.code.to_owned().into();
    }
    decode(plain)
}

/// The [`code`] of each line that has any.
pub(super) fn codes(text: &[u8], hand: Hand) -> impl Iterator<Item = Cow<'_, str>> + Clone {
    let codes = text::squeezed_lines(text).map(move |line| code(head::start_of(line), hand));
    codes.filter(|code| !trim(code).is_empty())
}

/// The width of a picture's rows, if it has a `#`: that of a row with none, or else the commonest.
pub(super) fn row_width(picture: &[u8], hand: Hand) -> Option<usize> {
    memchr::memchr(b'#', picture)?;
    let mut votes = BTreeMap::new();
    for line in text::lines(picture).map(decode) {
        let plain = Row::of(line.split('#').next().unwrap_or_default(), hand);
        let plain = (plain.is_sound() && !plain.is_dashes()).then(|| plain.width());
        if plain.is_some() && !line.contains('#') {
            return plain;
        }
        let drawn = Drawn::of(&line, hand).and_then(|drawn| drawn.row).map(|row| row.width());
        for width in plain.into_iter().chain(drawn) {
            *votes.entry(width).or_insert(0) += 1;
        }
    }
    // Of equals, the widest wins.
    votes.into_iter().max_by_key(|&(_, count)| count).map(|(width, _)| width)
}

/// A line's code and its comment, in a picture with this [`row_width`].
pub(super) fn split(line: &str, hand: Hand, width: Option<usize>) -> (&str, &str) {
    let fits = |drawn: &Drawn<'_>| drawn.row.as_ref().is_none_or(|row| Some(row.width()) == width);
    let length = match Drawn::of(line, hand).filter(fits) {
        Some(drawn) => drawn.code.len(),
        None => split_comment(line.as_bytes()).0.len(),
    };
    line.split_at(length)
}
