//! Cuts SGF into tokens. It works on bytes, since a file may be wrong about its encoding.

use kinarow_core::Player;
use memchr::{memchr_iter, memchr2};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token<'a> {
    /// `(`
    Open,
    /// `)`
    Close,
    /// `;`
    Node,
    Name(Name<'a>),
    /// What lies between two brackets, still encoded and escaped.
    Value(&'a [u8]),
    /// A `[` that nothing closes.
    Unclosed,
    /// A byte that has no place in SGF.
    Stray,
}

/// A node such as `;B[hh]`.
pub(crate) type PlainMove = [u8; 6];

/// A property's name as it was written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Name<'a>(&'a [u8]);

impl Name<'_> {
    /// `B` or `W`.
    pub(crate) const fn of_move(player: Player) -> Self {
        Self(if matches!(player, Player::First) { b"B" } else { b"W" })
    }

    /// The name in capitals. Old files pad it with small letters: `AddBlack` is `AB`.
    pub(crate) fn letters(self) -> impl Iterator<Item = u8> {
        let is_padded = self.0.len() > 2 && self.0.iter().any(u8::is_ascii_uppercase);
        let kept = self.0.iter().filter(move |byte| !is_padded || !byte.is_ascii_lowercase());
        kept.map(u8::to_ascii_uppercase)
    }

    pub(crate) fn is(self, name: &str) -> bool {
        self.letters().eq(name.bytes())
    }

    /// The side, if it is `B` or `W`.
    pub(crate) fn mover(self) -> Option<Player> {
        Player::ALL.into_iter().find(|&player| self.key() == [*b"B ", *b"W "][player])
    }

    /// Whether it changes what is on the board.
    pub(crate) fn is_play(self) -> bool {
        self.mover().is_some()
            || matches!(&self.key(), b"AB" | b"AW" | b"AE")
            || self.is(super::BLOCKED)
    }

    /// Whether it is a move's name behind a number, as in `12B`.
    pub(crate) fn is_numbered_move(self) -> bool {
        matches!(self.0, [.., b'0'..=b'9', b'B' | b'W' | b'b' | b'w'])
    }

    /// The name in a form to match on: two capitals, or one and a space. A longer name gives `??`.
    #[inline]
    pub(crate) fn key(self) -> [u8; 2] {
        match *self.0 {
            [letter] => return [letter.to_ascii_uppercase(), b' '],
            [first, second] => return [first.to_ascii_uppercase(), second.to_ascii_uppercase()],
            _ => {}
        }
        let mut letters = self.letters();
        match (letters.next(), letters.next(), letters.next()) {
            (Some(first), second, None) => [first, second.unwrap_or(b' ')],
            _ => *b"??",
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Tokens<'a> {
    text: &'a [u8],
    start: usize,
    end: usize,
}

impl<'a> Tokens<'a> {
    pub(crate) fn new(text: &'a [u8]) -> Self {
        Self { text, start: 0, end: 0 }
    }

    /// Takes the nodes such as `;B[hh]` that come next, which are most of a file.
    #[inline]
    pub(crate) fn plain_moves(&mut self) -> &'a [PlainMove] {
        let nodes = self.text[self.end..].as_chunks().0;
        let is_plain = |node: &&PlainMove| {
            matches!(node, [b';', b'B' | b'W', b'[', b'a'..=b'z', b'a'..=b'z', b']'])
        };
        let count = nodes.iter().take_while(is_plain).count();
        self.end += count * size_of::<PlainMove>();
        &nodes[..count]
    }

    /// Where the last token starts.
    pub(crate) fn start(&self) -> usize {
        self.start
    }

    /// Where the last token ends.
    pub(crate) fn end(&self) -> usize {
        self.end
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            self.start = self.end;
            let rest = &self.text[self.start..];
            let (token, length) = match rest.first()? {
                b';' => (Token::Node, 1),
                b'[' => match value_length(&rest[1..]) {
                    Some(length) => (Token::Value(&rest[1..=length]), length + 2),
                    None => (Token::Unclosed, rest.len()),
                },
                b'A'..=b'Z' | b'a'..=b'z' => {
                    let name = leading_name(rest);
                    (Token::Name(Name(name)), name.len())
                }
                // Some renju editors have properties such as `5A`.
                b'0'..=b'9' => {
                    let digits =
                        rest.iter().take(3).take_while(|byte| byte.is_ascii_digit()).count();
                    match leading_name(&rest[digits..]).len() {
                        0 => (Token::Stray, 1),
                        letters => (Token::Name(Name(&rest[..digits + letters])), digits + letters),
                    }
                }
                b'(' => (Token::Open, 1),
                b')' => (Token::Close, 1),
                &byte if is_space(byte) => {
                    self.end += 1;
                    continue;
                }
                _ => (Token::Stray, 1),
            };
            self.end += length;
            return Some(token);
        }
    }
}

/// The offset of the `]` that closes the value at the start of `text`.
#[inline(always)]
fn value_length(text: &[u8]) -> Option<usize> {
    // Most values are short and plain, and over before a vector search has started.
    let plain =
        text.iter().take(16).take_while(|byte| matches!(byte, ..b'\\' | b'^'..0x80)).count();
    if text.get(plain) == Some(&b']') {
        return Some(plain);
    }
    memchr_iter(b']', text).find(|&at| closes(&text[..at], &text[at + 1..]))
}

/// Whether a `]` between these two texts closes its value.
///
/// In Shift-JIS, GBK and Big5 the second byte of a character can look like `\` or `]`. Where that
/// may be so, what follows the bracket decides.
#[inline]
fn closes(before: &[u8], after: &[u8]) -> bool {
    let backslashes = before.iter().rev().take_while(|&&byte| byte == b'\\').count();
    if may_end_in_half_a_character(&before[..before.len() - backslashes]) {
        lies_outside_values(after)
    } else {
        backslashes % 2 == 0
    }
}

#[inline]
fn may_end_in_half_a_character(text: &[u8]) -> bool {
    let foreign = text.iter().rev().take_while(|byte| !byte.is_ascii()).count();
    foreign > 0 && str::from_utf8(&text[text.len() - foreign..]).is_err()
}

/// Whether this text, up to its first bracket, is SGF's own punctuation and not more of a value.
fn lies_outside_values(text: &[u8]) -> bool {
    let Some(bracket) = memchr2(b'[', b']', text) else { return true };
    let gap = &text[..bracket];
    let is_syntax = || Tokens::new(gap).all(|token| token != Token::Stray);
    text[bracket] == b'[' && (is_syntax() || find_game(&text[..=bracket]).is_some())
}

/// What follows the `(;` with which `text` starts.
fn after_opening(text: &[u8]) -> Option<&[u8]> {
    Some(after_spaces(after_spaces(text.strip_prefix(b"(")?).strip_prefix(b";")?))
}

fn after_spaces(text: &[u8]) -> &[u8] {
    &text[text.iter().take_while(|&&byte| is_space(byte)).count()..]
}

/// The last two are a non-breaking space, in UTF-8 or Latin-1.
fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r' | 0xc2 | 0xa0)
}

fn leading_name(text: &[u8]) -> &[u8] {
    &text[..text.iter().take_while(|byte| byte.is_ascii_alphabetic()).count()]
}

/// The offset of the first `(;`, with or without spaces between the two.
pub(crate) fn find_game(text: &[u8]) -> Option<usize> {
    memchr_iter(b'(', text).find(|&at| after_opening(&text[at..]).is_some())
}

/// Whether `text` starts with `(;` and a property that only a game's first node has.
pub(crate) fn opens_root(text: &[u8]) -> bool {
    let Some(node) = after_opening(text) else { return false };
    let name = leading_name(node);
    matches!(&Name(name).key(), b"FF" | b"GM" | b"SZ" | b"CA" | b"AP")
        && after_spaces(&node[name.len()..]).starts_with(b"[")
}

/// If a value was cut off and ran on into the first property of the next game, where that starts.
#[inline]
pub(crate) fn swallowed_game(value: &[u8]) -> Option<usize> {
    // With no early exit, this test is vectorized.
    if !value.iter().fold(false, |found, &byte| found | (byte == b'[')) {
        return None;
    }
    let open = value.iter().rposition(|&byte| byte == b'(')?;
    (opens_root(&value[open..]) && !value[open..].contains(&b']')).then_some(open)
}

/// Whether some kept properties include a variation.
pub(crate) fn has_branches(properties: &str) -> bool {
    Tokens::new(properties.as_bytes()).any(|token| token == Token::Open)
}
