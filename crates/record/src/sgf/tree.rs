use super::token::{Name, Token, Tokens};
use crate::text;
use encoding_rs::Encoding;
use std::borrow::Cow;

/// A game's SGF as it was read, so that comments, variations and unknown properties can be written
/// again. Its syntax has been checked. Text is decoded only when someone asks for it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Tree {
    bytes: Vec<u8>,
    encoding: &'static Encoding,
    pub(crate) dialect: Dialect,
}

/// How moves are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Dialect {
    /// `B[hh]`
    Standard,
    /// `B[j10];W[k10k9]`
    LittleGolem,
}

impl Tree {
    /// `declared` is the value of `CA`.
    pub(crate) fn new(bytes: &[u8], declared: Option<&[u8]>, dialect: Dialect) -> Self {
        let declared = declared.and_then(Encoding::for_label).map(Encoding::output_encoding);
        let encoding = text::encoding_of(bytes, declared);
        let mut bytes = bytes.to_vec();
        if memchr::memchr(b'\r', &bytes).is_some() {
            bytes.retain(|&byte| byte != b'\r');
        }
        Self { bytes, encoding, dialect }
    }

    pub(crate) fn tokens(&self) -> Tokens<'_> {
        Tokens::new(&self.bytes)
    }

    /// Each value on the main line of `bytes`, with its offset and its property's name.
    #[inline]
    pub(crate) fn main_line_of(bytes: &[u8]) -> impl Iterator<Item = (usize, Name<'_>, &[u8])> {
        let mut tokens = Tokens::new(bytes);
        let mut name = Name::default();
        // The main line takes the first branch each time, so it ends where the first branch does.
        std::iter::from_fn(
            #[inline(always)]
            move || {
                if let Some((next, value)) = tokens.next_plain_move() {
                    name = next;
                    return Some((tokens.start(), name, value));
                }
                loop {
                    match tokens.next().filter(|&token| token != Token::Close)? {
                        Token::Name(next) => name = next,
                        Token::Value(value) => return Some((tokens.start(), name, value)),
                        _ => {}
                    }
                }
            },
        )
    }

    pub(crate) fn main_line(&self) -> impl Iterator<Item = (Name<'_>, &[u8])> {
        Self::main_line_of(&self.bytes).map(|(_, name, value)| (name, value))
    }

    pub(crate) fn comments(&self) -> Vec<String> {
        let comments = self.main_line().filter(|(name, _)| matches!(&name.key(), b"C " | b"GC"));
        comments.map(|(_, value)| self.text(value)).filter(|text| !text.is_empty()).collect()
    }

    pub(crate) fn has_variations(&self) -> bool {
        self.tokens().skip_while(|&token| token != Token::Close).any(|token| token == Token::Open)
    }

    /// A value in Unicode, with its escapes still in it.
    pub(crate) fn decode<'a>(&self, value: &'a [u8]) -> Cow<'a, str> {
        self.encoding.decode_without_bom_handling(value).0
    }

    /// What a value says.
    pub(crate) fn text(&self, value: &[u8]) -> String {
        let decoded = self.decode(value);
        if !decoded.contains(['\\', '\r']) {
            return decoded.into_owned();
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
        text
    }
}
