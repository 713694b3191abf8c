//! Finds the games and the lists of RenjuNet's XML. It works on bytes and looks only at the names of
//! tags, so that damage or a legacy encoding in one game never reaches the next.

use super::{Directory, entries};
use crate::error::ReadError;
use crate::format::Format;
use crate::read::context::{Context, Preface};
use crate::read::piece::{Piece, Unread};
use crate::read::titles;
use memchr::{memchr, memmem};
use std::sync::Arc;

/// The offset and the name of each tag, with the `/` of an end tag. It stops at one that is cut off.
fn tags(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let mut from = 0;
    std::iter::from_fn(move || {
        let at = from + memchr(b'<', &text[from..])?;
        let rest = &text[at + 1..];
        let length = match rest {
            [b'!', b'-', b'-', ..] => memmem::find(rest, b"-->")?,
            [b'!', b'[', ..] => memmem::find(rest, b"]]>")?,
            [b'/', name @ ..] => 1 + name.iter().position(|byte| !byte.is_ascii_alphabetic())?,
            _ => rest.iter().position(|byte| !byte.is_ascii_alphabetic())?,
        };
        from = at + 1 + length;
        Some((at, &rest[..length]))
    })
}

fn is_read(name: &[u8]) -> bool {
    matches!(name, b"game" | b"players" | b"tournaments" | b"rules")
}

pub(in crate::read) fn next_game(text: &[u8]) -> Option<usize> {
    memmem::find(text, b"<game ")
}

/// What follows an element is not part of any, and may be a game of another form.
fn between_tags(text: &[u8], context: &Context) -> Piece {
    if text.trim_ascii().is_empty() || memchr(b'>', text).is_some() {
        return Piece::Filler(text.len());
    }
    titles::skip(text, Format::Rif, context)
}

pub(in crate::read) fn split(unread: Unread<'_>, context: &mut Context) -> Option<Piece> {
    let text = unread.text;
    let mut tags = tags(text);
    let name = match tags.next() {
        Some((0, name)) => name,
        Some((at, _)) => return Some(between_tags(&text[..at], context)),
        None if unread.is_complete && memchr(b'<', text).is_some() => {
            let error = ReadError::cut_off("the file is cut off in a tag or a comment");
            return Some(Piece::Broken(text.len(), error));
        }
        None => return unread.end().map(|_| between_tags(text, context)),
    };
    if !is_read(name) && name != b"move" {
        return Some(Piece::Filler(1 + name.len()));
    }
    // An element runs to its end tag, or else to the next that is read.
    let is_end = |next: &[u8]| next.strip_prefix(b"/") == Some(name);
    let length = match tags.find(|(_, next)| is_end(next) || is_read(next)) {
        Some((at, next)) if is_read(next) => at,
        Some((at, _)) => memchr(b'>', &text[at..]).map(|end| at + end + 1).or(unread.end())?,
        None => unread.end()?,
    };
    Some(match name {
        b"game" => Piece::Game(length),
        b"move" => Piece::Broken(length, ReadError::syntax("these moves are outside any `<game>`")),
        _ => {
            let mut directory = match &context.preface {
                Preface::Directory(directory) => Directory::clone(directory),
                _ => Directory::default(),
            };
            let slot = match name {
                b"players" => &mut directory.players,
                b"rules" => &mut directory.rules,
                _ => &mut directory.tournaments,
            };
            *slot = Arc::new(entries(&text[..length]));
            context.preface = Preface::Directory(Arc::new(directory));
            Piece::Filler(length)
        }
    })
}
