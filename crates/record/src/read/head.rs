//! The start of a file, from which its form is told.

use super::context::Context;
use crate::text::{self, decode, split_comment, trim};
use std::borrow::Cow;

/// How many lines may come before the one that gives the form away, not counting blank ones and
/// comments.
pub(super) const MAX_TITLE_LINES: usize = 20;

/// How much of a line is looked at.
const MAX_LINE_BYTES: usize = 64 << 10;

pub(super) struct Head<'a> {
    /// All that has been read.
    pub(super) whole: &'a [u8],
    /// The same, from the first of the `lines` on.
    pub(super) text: &'a [u8],
    pub(super) context: &'a Context,
    lines: Vec<Cow<'a, str>>,
}

impl<'a> Head<'a> {
    pub(super) fn new(whole: &'a [u8], context: &'a Context) -> Self {
        let blanks = text::squeezed_lines(whole).take_while(|line| code(line).is_none());
        let text = &whole[blanks.map(<[u8]>::len).sum()..];
        Self { whole, text, context, lines: codes(text).take(MAX_TITLE_LINES).collect() }
    }

    /// The first lines that say something, without their comments.
    pub(super) fn lines(&self) -> impl Iterator<Item = &str> + Clone {
        self.lines.iter().map(|line| &**line)
    }

    pub(super) fn first_line(&self) -> &str {
        self.lines().next().map_or("", trim)
    }

    pub(super) fn contains(&self, word: &str) -> bool {
        memchr::memmem::find(self.text, word.as_bytes()).is_some()
    }
}

/// The lines that say something, without their comments.
pub(super) fn codes(text: &[u8]) -> impl Iterator<Item = Cow<'_, str>> + Clone {
    text::squeezed_lines(text).filter_map(code)
}

/// As much of a line as is looked at.
pub(super) fn start_of(line: &[u8]) -> &[u8] {
    &line[..line.len().min(MAX_LINE_BYTES)]
}

pub(super) fn code(line: &[u8]) -> Option<Cow<'_, str>> {
    let line = start_of(line);
    // A table's first column may be named `#`.
    let is_header = matches!(line, [b'#', b',' | b';', ..]);
    Some(decode(if is_header { line } else { split_comment(line).0 }))
        .filter(|code| !trim(code).is_empty())
}
