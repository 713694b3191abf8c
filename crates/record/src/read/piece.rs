//! How a format cuts a file into games.

use crate::error::ReadError;
use crate::text::{self, decode, split_comment, trim};
use crate::warning::Warning;

/// What a file's unread text starts with, and how many bytes of it.
#[derive(Debug)]
pub(super) enum Piece {
    /// Text between games that has been understood, such as spaces or a table's header.
    Filler(usize),
    /// Other text between games. The next game gets its warnings, or else the last one.
    Leftover(usize, Vec<Warning>),
    /// Text between games that looks like one. A run of these is one error.
    Stray(usize, ReadError),
    Game(usize),
    /// A game that is already known to be unreadable.
    Broken(usize, ReadError),
}

/// The text from the place that a reader has reached, as far as it has been read. It is not empty.
#[derive(Clone, Copy, Debug)]
pub(super) struct Unread<'a> {
    pub(super) text: &'a [u8],
    /// Whether the file ends here. If it does, a piece must be found.
    pub(super) is_complete: bool,
}

impl<'a> Unread<'a> {
    /// The lines that have been read to their end. A run of blank ones comes as one.
    pub(super) fn lines(self) -> impl Iterator<Item = &'a [u8]> + Clone {
        text::squeezed_lines(self.text).filter(move |line| self.is_whole(line))
    }

    /// Whether this line has been read to its end.
    pub(super) fn is_whole(self, line: &[u8]) -> bool {
        self.is_complete || line.ends_with(b"\n")
    }

    /// The text after its first bytes. That may be empty.
    pub(super) fn after(self, length: usize) -> Self {
        Self { text: &self.text[length..], ..self }
    }

    /// The first line, as a game unless it is blank or a comment.
    pub(super) fn line_as_game(self) -> Option<Piece> {
        let line = self.lines().next()?;
        Some(if is_blank(line) { Piece::Filler(line.len()) } else { Piece::Game(line.len()) })
    }

    /// The length of the text, if the file ends with it.
    pub(super) fn end(self) -> Option<usize> {
        self.is_complete.then_some(self.text.len())
    }
}

/// Whether a line has nothing but spaces and a comment.
pub(super) fn is_blank(line: &[u8]) -> bool {
    trim(&decode(split_comment(line).0)).is_empty()
}

/// Where the first line ends.
pub(super) fn next_line(text: &[u8]) -> Option<usize> {
    memchr::memchr(b'\n', text)
}
