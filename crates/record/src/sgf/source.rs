use super::point;
use super::token::{Name, Token, Tokens};
use crate::text::{self, leading_cell, trim};
use encoding_rs::Encoding;
use kinarow_core::{Move, Size};
use smallvec::{SmallVec, smallvec};
use std::borrow::Cow;
use std::iter::Peekable;

/// The text of one game, whose syntax has been checked.
pub(crate) struct Source<'a> {
    bytes: &'a [u8],
    encoding: &'static Encoding,
    pub(crate) dialect: Dialect,
}

/// How moves are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    /// `B[hh]`
    Standard,
    /// `B[j10];W[k10k9]`
    LittleGolem,
}

/// One value, with its property's name.
#[derive(Clone, Copy)]
pub(crate) struct Property<'a> {
    pub(crate) name: Name<'a>,
    pub(crate) value: &'a [u8],
}

impl<'a> Property<'a> {
    /// Those up to the next node or bracket.
    pub(crate) fn take_all(tokens: &mut Peekable<Tokens<'a>>) -> Vec<Self> {
        let (mut properties, mut name) = (Vec::new(), Name::default());
        while let Some(token) =
            tokens.next_if(|token| !matches!(token, Token::Open | Token::Close | Token::Node))
        {
            match token {
                Token::Name(next) => name = next,
                Token::Value(value) => properties.push(Self { name, value }),
                _ => {}
            }
        }
        properties
    }
}

impl<'a> Source<'a> {
    /// `declared` is the value of `CA`.
    pub(crate) fn new(bytes: &'a [u8], declared: Option<&[u8]>, dialect: Dialect) -> Self {
        let declared = || declared.and_then(Encoding::for_label).map(Encoding::output_encoding);
        Self { bytes, encoding: text::encoding_of(bytes, declared), dialect }
    }

    pub(crate) fn tokens(&self) -> Tokens<'a> {
        Tokens::new(self.bytes)
    }

    /// A value in Unicode, with its escapes still in it.
    pub(crate) fn decode<'b>(&self, value: &'b [u8]) -> Cow<'b, str> {
        self.encoding.decode_without_bom_handling(value).0
    }

    /// What a value says.
    pub(crate) fn text<'b>(&self, value: &'b [u8]) -> Cow<'b, str> {
        let decoded = self.decode(value);
        if !decoded.bytes().any(|byte| matches!(byte, b'\\' | b'\r')) {
            return decoded;
        }
        let mut text = String::new();
        let mut chars = decoded.chars().filter(|&c| c != '\r');
        while let Some(c) = chars.next() {
            match (c == '\\').then(|| chars.next()).flatten() {
                // An escaped line end only wraps the file.
                Some('\n') => {}
                escaped => text.push(escaped.unwrap_or(c)),
            }
        }
        text.into()
    }

    /// The moves in a value of `B` or `W`, if that is all it holds.
    pub(crate) fn moves(&self, value: &[u8], size: Size) -> Option<SmallVec<[Move; 2]>> {
        if self.dialect == Dialect::Standard || value.trim_ascii().is_empty() {
            return Some(smallvec![point::parse_move(value.trim_ascii(), size)?]);
        }
        let (mut moves, mut rest) = (SmallVec::new(), trim(str::from_utf8(value).ok()?));
        while !rest.is_empty() {
            let (cell, after) = leading_cell(rest)?;
            moves.push(cell.into());
            rest = trim(after);
        }
        Some(moves)
    }

    /// Appends properties as they were written, but in Unicode.
    pub(crate) fn copy(&self, properties: &[Property<'_>], text: &mut String) {
        for values in properties.chunk_by(|a, b| a.name == b.name) {
            text.extend(values[0].name.letters().map(char::from));
            for property in values {
                push_value(text, &self.decode(property.value).replace('\r', ""));
            }
        }
    }
}

/// Appends a value whose backslashes are escapes already, so that nothing in it can end it early.
pub(crate) fn push_value(text: &mut String, value: &str) {
    let game_start = super::token::swallowed_game(value.as_bytes());
    text.push('[');
    let mut is_escaped = false;
    for (at, c) in value.char_indices() {
        if !is_escaped && (c == ']' || (c == '[' && game_start.is_some_and(|open| at > open))) {
            text.push('\\');
        }
        text.push(c);
        is_escaped = c == '\\' && !is_escaped;
    }
    *text += if is_escaped { r"\]" } else { "]" };
}
