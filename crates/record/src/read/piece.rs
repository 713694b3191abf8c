//! How a format cuts a file into games.

use crate::error::ReadError;

/// What a file's unread text starts with, and how many bytes of it.
#[derive(Debug)]
pub(super) enum Piece {
    /// Text between games.
    Filler(usize),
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
        crate::text::squeezed_lines(self.text)
            .filter(move |line| self.is_complete || line.ends_with(b"\n"))
    }

    /// The length of the text, if the file ends with it.
    pub(super) fn end(self) -> Option<usize> {
        self.is_complete.then_some(self.text.len())
    }
}
