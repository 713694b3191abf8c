//! The bytes of a library: a header, and then its nodes in preorder.
//!
//! ```text
//! point   16 × the row from 0 at the top + the column from 1; 0 is a pass, or first an empty root
//! flags
//! 2 more  if the flags say so
//! comment if the flags say so: up to a NUL, and padded to an even length
//! label   the same
//! ```

const MAGIC: &[u8] = b"\xffRenLib\xff";
const HEADER_BYTES: usize = 20;

/// The first byte of a file from before the header, where every game opens on h8.
pub(in crate::read) const CENTRE: u8 = 0x78;

/// How much of such a file is looked at, in order to tell it from text.
pub(in crate::read) const SIGHT_BYTES: usize = 4096;

const HAS_SIBLING: u8 = 0x80;
const HAS_NO_CHILD: u8 = 0x40;
const HAS_OLD_COMMENT: u8 = 0x20;
const IS_MARKED: u8 = 0x10;
const HAS_COMMENT: u8 = 0x08;
const IS_NO_MOVE: u8 = 0x02;
const HAS_MORE_FLAGS: u8 = 0x01;

/// In the second of the two further bytes.
const HAS_LABEL: u8 = 0x01;

#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    pub(super) point: u8,
    flags: u8,
    /// In the old form, the last byte may have its top bit set in place of a NUL.
    comment: &'a [u8],
    pub(super) label: &'a [u8],
}

impl Node<'_> {
    pub(super) fn has_sibling(self) -> bool {
        self.flags & HAS_SIBLING != 0
    }

    pub(super) fn has_child(self) -> bool {
        self.flags & HAS_NO_CHILD == 0
    }

    pub(super) fn is_marked(self) -> bool {
        self.flags & IS_MARKED != 0
    }

    /// Whether it is only there to put a label on its point.
    pub(super) fn is_only_a_label(self) -> bool {
        self.flags & IS_NO_MOVE != 0 && !self.has_child()
    }

    pub(super) fn comment(self) -> impl Iterator<Item = u8> {
        let mask = if self.flags & HAS_OLD_COMMENT == 0 { 0xff } else { 0x7f };
        self.comment.iter().map(move |byte| byte & mask)
    }

    /// The column and the row, from 0 at the top left, if it has a point.
    pub(super) fn coordinates(self) -> Option<(u16, u16)> {
        Some((u16::from(self.point % 16).checked_sub(1)?, (self.point / 16).into()))
    }
}

/// The nodes that are whole, in the file's order.
#[derive(Clone)]
pub(super) struct Nodes<'a> {
    pub(super) rest: &'a [u8],
}

impl<'a> Nodes<'a> {
    pub(super) fn of(file: &'a [u8]) -> Self {
        let start = if file.starts_with(MAGIC) { HEADER_BYTES } else { 0 };
        Self { rest: file.get(start..).unwrap_or_default() }
    }
}

impl<'a> Iterator for Nodes<'a> {
    type Item = Node<'a>;

    fn next(&mut self) -> Option<Node<'a>> {
        let (&[point, flags], mut rest) = self.rest.split_first_chunk()?;
        let more = if flags & HAS_MORE_FLAGS == 0 { 0 } else { rest.split_off(..2)?[1] };
        let mut text = |is_last: fn(&u8) -> bool| {
            let length = rest.iter().position(is_last)? + 1;
            let text = rest.split_off(..length.next_multiple_of(2).min(rest.len()))?;
            Some(text[..length].strip_suffix(&[0]).unwrap_or(&text[..length]))
        };
        let comment = match (flags & HAS_OLD_COMMENT, flags & HAS_COMMENT) {
            (0, 0) => &[],
            (0, _) => text(|&byte| byte == 0)?,
            _ => text(|&byte| byte == 0 || !byte.is_ascii())?,
        };
        let label = if more & HAS_LABEL == 0 { &[] } else { text(|&byte| byte == 0)? };
        self.rest = rest;
        Some(Node { point, flags, comment, label })
    }
}

/// Whether a file that starts so is a library. One with no header starts with the letter `x`, and may
/// look like UTF-16; but text has points that are none, and no line that ends.
pub(in crate::read) fn is_library(start: &[u8]) -> bool {
    let start = &start[..start.len().min(SIGHT_BYTES)];
    let is_old = |node: Node<'_>| {
        node.flags & HAS_MORE_FLAGS == 0
            && (node.point == 0 || node.coordinates().is_some_and(|(_, row)| row < 15))
    };
    start.starts_with(MAGIC)
        || start.first() == Some(&CENTRE)
            && (start.contains(&0) || start == [CENTRE, HAS_NO_CHILD])
            && Nodes::of(start).all(is_old)
            && Nodes::of(start).any(|node| !node.has_child())
}
