//! Finds where an SGF game ends, and checks its syntax on the way.

use super::context::Context;
use super::head::Head;
use super::piece::{Piece, Unread};
use super::titles;
use crate::MAX_DEPTH;
use crate::error::{ReadError, ReadErrorKind};
use crate::format::Format;
use crate::sgf::{Token, Tokens, find_game, opens_root, swallowed_game};
use crate::text::{self, quote};

/// What follows a game has a say in where its values and the game itself end.
const SIGHT_BYTES: usize = 4096;

pub(super) fn shows(line: &str, head: &Head<'_>) -> bool {
    find_game(line.as_bytes()).is_some()
        || text::trim(line).ends_with('(') && find_game(head.text).is_some()
}

pub(super) fn split(unread: Unread<'_>, context: &mut Context) -> Option<Piece> {
    match unread.text {
        [b'(', b';', ..] => return game(unread),
        [b'\n', b'(', b';', ..] => return Some(Piece::Filler(1)),
        _ => {}
    }
    let length = match find_game(unread.text) {
        Some(0) => return game(unread),
        Some(start) => start,
        None => unread.end()?,
    };
    // Titles and signatures are passed over, but not the remains of a game.
    let filler = &unread.text[..length];
    let remains = memchr::memchr_iter(b';', filler).find(|&at| starts_property(&filler[at + 1..]));
    Some(match remains {
        Some(at) => {
            let error = ReadError::syntax("a node outside any game: a `(` is missing");
            Piece::Broken(length, error.at(filler, at))
        }
        None if filler.trim_ascii_end().ends_with(b"(") && length == unread.text.len() => {
            Piece::Broken(length, cut_off(filler.trim_ascii_end()))
        }
        None => titles::skip(filler, Format::Sgf, context),
    })
}

/// Where the next game starts, if it starts with a property that only a first node has.
pub(super) fn next_root(text: &[u8]) -> Option<usize> {
    memchr::memchr_iter(b'(', text).find(|&at| opens_root(&text[at..]))
}

fn starts_property(text: &[u8]) -> bool {
    let text = text.trim_ascii_start();
    let letters = text.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
    letters > 0 && text.get(letters) == Some(&b'[')
}

/// The game with which the text starts. After a fault it is still followed to its end.
fn game(unread: Unread<'_>) -> Option<Piece> {
    let text = unread.text;
    let mut tokens = Tokens::new(text);
    let mut fault = None;
    let mut depth = 0;
    let mut last = Token::Close;
    let mut last_start = 0;
    let end = loop {
        let Some(token) = tokens.next().filter(|&token| token != Token::Unclosed) else {
            break Err(unread.end()?);
        };
        match token {
            Token::Open if depth > 0 && opens_root(&text[tokens.start()..]) => {
                break Err(tokens.start());
            }
            Token::Value(value) if let Some(open) = swallowed_game(value) => {
                break Err(tokens.start() + 1 + open);
            }
            Token::Open => depth += 1,
            Token::Close => depth -= 1,
            _ => {}
        }
        // The game's own parentheses are not a level of nesting.
        if fault.is_none() && (!may_follow(last, token) || depth > MAX_DEPTH + 1) {
            let at = if matches!(last, Token::Name(_)) { last_start } else { tokens.start() };
            fault = Some(misplaced(text, at, depth));
        }
        if depth == 0 {
            let rest = &text[tokens.end()..];
            if rest.len() < SIGHT_BYTES && !unread.is_complete {
                return None;
            }
            if !starts_move(rest) {
                break Ok(tokens.end());
            }
            depth = 1;
        }
        (last, last_start) = (token, tokens.start());
        if matches!(last, Token::Value(_)) {
            tokens.plain_moves();
        }
    };
    Some(match (end, fault) {
        (Ok(length), None) => Piece::Game(length),
        (Ok(length) | Err(length), Some(fault)) => Piece::Broken(length, fault),
        (Err(length), None) => Piece::Broken(length, cut_off(text[..length].trim_ascii_end())),
    })
}

#[inline]
fn may_follow(last: Token<'_>, token: Token<'_>) -> bool {
    match (last, token) {
        (_, Token::Stray) => false,
        (Token::Name(_), _) => matches!(token, Token::Value(_)),
        (Token::Open, _) => token == Token::Node,
        (Token::Close, _) => matches!(token, Token::Open | Token::Close),
        (Token::Node, Token::Value(_)) => false,
        // Passing it over as an unknown property would lose a move.
        (Token::Node, Token::Name(name)) => !name.is_numbered_move(),
        _ => true,
    }
}

/// Whether this text goes on with a move, so that the `)` before it was a slip and not a game's end.
fn starts_move(text: &[u8]) -> bool {
    let mut tokens = Tokens::new(text);
    tokens.next() == Some(Token::Node)
        && matches!(tokens.next(), Some(Token::Name(name)) if matches!(&name.key(), b"B " | b"W "))
}

fn misplaced(text: &[u8], at: usize, depth: usize) -> ReadError {
    let error = if depth > MAX_DEPTH + 1 {
        let cause = "variations are nested past the limit of 100,000 levels";
        ReadError::new(ReadErrorKind::Limit, cause)
    } else {
        let near = text::lines(&text[at..text.len().min(at + 16)]).next().unwrap_or_default();
        ReadError::syntax(format_args!("this is not SGF: {}", quote(&text::decode(near))))
    };
    error.at(text, at)
}

fn cut_off(game: &[u8]) -> ReadError {
    let cause = "the game is cut off before its closing `)`";
    ReadError::new(ReadErrorKind::CutOff, cause).at(game, game.len())
}
