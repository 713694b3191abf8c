//! Finds where a picture ends.
//!
//! Blank lines part pictures, but people also type them between rows. Blocks of lines that may be
//! parts of one picture stay together, and end as that picture or as one error.

use super::layout::{MAX_ROWS, own_size};
use super::line::Line;
use crate::read::piece::{Piece, Unread};
use crate::text::{notation, split_comment};
use kinarow_core::{RulesSpec, Size};

/// Lines with no blank one among them, and the blank ones after.
#[derive(Clone, Copy, Default)]
struct Block {
    length: usize,
    rows: usize,
    width: usize,
    /// The labels of the first and the last row.
    labels: [Option<usize>; 2],
    /// Whether a title or column labels stand above the rows.
    has_top: bool,
    /// Whether column labels or a sentence stand below them, or it is a picture on one line.
    has_bottom: bool,
    /// Whether it has column labels, a rule line or a side to move.
    has_trimmings: bool,
}

pub(in crate::read) fn split(unread: Unread<'_>, rules: Option<RulesSpec>) -> Option<Piece> {
    let first = unread.lines().next()?;
    if matches!(Line::of(&notation(split_comment(first).0)), Line::Blank) {
        return Some(Piece::Filler(first.len()));
    }
    let own = own_size(rules);
    let mut picture = Block::read(unread, false)?;
    if picture.rows == 0 && !picture.has_trimmings {
        return Some(Piece::Filler(picture.length));
    }
    let is_row_by_row = picture.rows <= 1 && own.is_none_or(|size| size.height() > 1);
    while Some(picture.length) != unread.end() && picture.rows <= MAX_ROWS {
        let rest = Unread { text: &unread.text[picture.length..], ..unread };
        // A closed picture can gain no row, so there is no need to read past the next one.
        let next = Block::read(rest, picture.is_closed())?;
        if !picture.goes_on_with(next, is_row_by_row, own) {
            break;
        }
        picture = Block {
            length: picture.length + next.length,
            rows: picture.rows + next.rows,
            width: picture.width.max(next.width),
            labels: [picture.labels[0].or(next.labels[0]), next.labels[1].or(picture.labels[1])],
            has_bottom: next.has_bottom || picture.is_closed(),
            ..picture
        };
    }
    Some(Piece::Game(picture.length))
}

pub(in crate::read) fn next_blank_line(text: &[u8]) -> Option<usize> {
    let is_blank = |&end: &usize| matches!(text[end + 1..], [b'\n', ..] | [b'\r', b'\n', ..]);
    memchr::memchr_iter(b'\n', text).find(is_blank)
}

impl Block {
    /// The block with which the text starts; `None` if its end is not in sight.
    fn read(unread: Unread<'_>, only_first_row: bool) -> Option<Self> {
        let mut block = Self::default();
        let (mut after_blank, mut is_whole) = (false, false);
        for bytes in unread.lines() {
            match Line::of(&notation(split_comment(bytes).0)) {
                Line::Blank => after_blank |= !bytes.contains(&b'#'),
                _ if after_blank => return Some(block),
                Line::ToMove(_) => (block.has_bottom, block.has_trimmings) = (true, true),
                _ if is_whole => return Some(block),
                Line::Whole(_) if block.rows > 0 => return Some(block),
                Line::Whole(_) => {
                    (block.rows, block.has_top, block.has_bottom, is_whole) = (1, true, true, true);
                }
                Line::Row(row) => {
                    block.labels = [block.labels[0].or(row.label), row.label];
                    let open_ends = row.open_ends.iter().filter(|&&is_open| is_open).count();
                    block.width = block.width.max(row.cells.len() + open_ends % 2);
                    block.rows += 1;
                }
                Line::Rule => block.has_trimmings = true,
                line @ (Line::Columns(_) | Line::Prose) => {
                    block.has_trimmings |= matches!(line, Line::Columns(_));
                    *if block.rows == 0 { &mut block.has_top } else { &mut block.has_bottom } =
                        true;
                }
            }
            block.length += bytes.len();
            if only_first_row && block.rows > 0 {
                return Some(block);
            } else if block.rows > MAX_ROWS {
                let rest = next_blank_line(&unread.text[block.length - 1..]);
                block.length = rest.map(|rest| block.length + rest).or(unread.end())?;
                return Some(block);
            }
        }
        unread.is_complete.then_some(block)
    }

    fn is_closed(self) -> bool {
        self.has_bottom && self.rows > 0
    }

    fn goes_on_with(self, next: Self, is_row_by_row: bool, own: Option<Size>) -> bool {
        if self.rows == 0 || next.rows == 0 {
            return self.rows == 0 || next.has_trimmings;
        }
        if self.is_closed() || next.has_top {
            return false;
        }
        if let ([Some(first), Some(last)], Some(following)) = (self.labels, next.labels[0]) {
            let (falls, rises) = (following + 1 == last, following == last + 1);
            return (falls && first >= last) || (rises && first <= last);
        }
        let own_height = own.filter(|size| usize::from(size.width()) == self.width);
        let full_height = own_height.map_or(self.width, |size| size.height().into());
        let is_own = own_height.is_some() && self.rows == full_height;
        let fits = self.width == next.width && self.rows + next.rows <= full_height;
        (is_row_by_row && (self.rows == 1 || next.rows == 1)) || fits || (next.rows == 1 && !is_own)
    }
}
