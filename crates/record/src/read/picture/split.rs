//! Finds where a picture ends.
//!
//! Blank lines part pictures, but people also type them between rows. Blocks of lines that may be
//! parts of one picture stay together, and end as that picture or as one error.

use super::hash;
use super::layout::MAX_ROWS;
use super::line::Line;
use super::marks::Hand;
use super::prose;
use crate::read::context::{Context, Preface};
use crate::read::leftover;
use crate::read::piece::{Piece, Unread};
use crate::read::rules::own_size;
use crate::text::{self, decode};
use kinarow_core::Size;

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
    /// Whether it has column labels, a rule line or words that are not harmless.
    has_trimmings: bool,
    has_side: bool,
}

pub(in crate::read) fn split(unread: Unread<'_>, context: &mut Context) -> Option<Piece> {
    if context.preface == Preface::None {
        context.preface = Preface::Hand(Hand::of(unread.text, context.rules));
    }
    let hand = super::hand(context);
    let first = lines(unread, hand).next()?;
    if Line::is_blank(&decode(first), hand) {
        return Some(Piece::Filler(first.len()));
    }
    let own = own_size(context.rules);
    let mut picture = Block::read(unread, hand, false)?;
    if picture.rows == 0 && !picture.has_trimmings {
        return Some(Piece::Filler(picture.length));
    }
    let is_row_by_row = picture.rows <= 1 && own.is_none_or(|size| size.height() > 1);
    while Some(picture.length) != unread.end() && picture.rows <= MAX_ROWS {
        // A closed picture can gain no row, so there is no need to read past the next one.
        let next = Block::read(unread.after(picture.length), hand, picture.is_closed())?;
        if !picture.goes_on_with(next, is_row_by_row, own) {
            break;
        }
        picture = Block {
            length: picture.length + next.length,
            rows: picture.rows + next.rows,
            width: picture.width.max(next.width),
            labels: [picture.labels[0].or(next.labels[0]), next.labels[1].or(picture.labels[1])],
            has_bottom: next.has_bottom || picture.is_closed(),
            has_side: picture.has_side || next.has_side,
            ..picture
        };
    }
    Some(Piece::Game(picture.length))
}

pub(in crate::read) fn next_blank_line(text: &[u8]) -> Option<usize> {
    let is_blank = |&end: &usize| matches!(text[end + 1..], [b'\n', ..] | [b'\r', b'\n', ..]);
    memchr::memchr_iter(b'\n', text).find(is_blank)
}

/// Among pasted cells, a line of tabs is a row, and so cannot come as one with the blank ones.
fn lines(unread: Unread<'_>, hand: Hand) -> impl Iterator<Item = &[u8]> + Clone {
    let mut rest = unread.text;
    let lines = std::iter::from_fn(move || {
        let line = if hand.has_tabs {
            text::lines(rest).next()
        } else {
            text::squeezed_lines(rest).next()
        };
        rest.split_off(..line?.len())
    });
    lines.filter(move |line| unread.is_whole(line))
}

impl Block {
    /// The block with which the text starts; `None` if its end is not in sight.
    fn read(unread: Unread<'_>, hand: Hand, only_first_row: bool) -> Option<Self> {
        let mut block = Self::default();
        let (mut after_blank, mut is_whole) = (false, false);
        for bytes in lines(unread, hand) {
            let code = hash::code(bytes, hand);
            match Line::of(&code, hand) {
                Line::Blank if !bytes.contains(&b'#') => after_blank = true,
                // A comment after a picture's end may be the top of the next.
                Line::Blank if after_blank => return Some(block),
                Line::Blank => {
                    block.has_trimmings |=
                        prose::side_to_move(&decode(bytes), hand.letters).is_some()
                }
                _ if after_blank => return Some(block),
                // Where each picture has its side to move above it, a second one starts the next.
                Line::ToMove(_)
                    if block.has_side
                        && block.rows > 0
                        && starts_with_row(unread.after(block.length + bytes.len()), hand)? =>
                {
                    return Some(block);
                }
                Line::ToMove(_) => {
                    (block.has_side, block.has_trimmings) = (true, true);
                    block.add_words();
                }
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
                    block.has_trimmings |=
                        matches!(line, Line::Columns(_)) || !leftover::is_harmless(&code);
                    block.add_words();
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

    fn add_words(&mut self) {
        *if self.rows == 0 { &mut self.has_top } else { &mut self.has_bottom } = true;
    }

    fn is_closed(self) -> bool {
        self.has_bottom && self.rows > 0
    }

    fn goes_on_with(self, next: Self, is_row_by_row: bool, own: Option<Size>) -> bool {
        if self.rows == 0 || next.rows == 0 {
            return self.rows == 0 || next.has_trimmings && !(self.has_side && next.has_side);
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

/// `None` if the first line is not in sight.
fn starts_with_row(unread: Unread<'_>, hand: Hand) -> Option<bool> {
    let Some(line) = lines(unread, hand).next() else { return unread.end().map(|_| false) };
    let code = hash::code(line, hand);
    Some(matches!(Line::of(&code, hand), Line::Row(_) | Line::Whole(_) | Line::Columns(_)))
}
