//! Piskvork's files: a header, a move a line, and a short trailer.

use super::common::{self, off_board};
use super::context::Context;
use super::head::Head;
use super::piece::{Piece, Unread};
use super::{rules, titles};
use crate::error::{ReadError, ReadErrorKind};
use crate::format::Format;
use crate::league;
use crate::psq::{Details, Seats, UNKNOWN_NAME, after_keyword, is_header, resembles_move};
use crate::record::{Extras, Record};
use crate::text::{self, decode, quote, trim};
use kinarow_core::{Cell, Move, Size};
use smallvec::SmallVec;
use std::hint::select_unpredictable;

pub(super) fn shows(line: &str, _: &Head<'_>) -> bool {
    is_header(line)
}

pub(super) fn is_damaged(head: &Head<'_>) -> bool {
    after_keyword(head.first_line()).is_some()
}

/// A game runs to the next header, so that files can be joined.
pub(super) fn split(unread: Unread<'_>, context: &mut Context) -> Option<Piece> {
    if plain_header(unread.text).is_some() {
        return next_header(unread.text).or(unread.end()).map(Piece::Game);
    }
    let first = unread.lines().next()?;
    let line = decode(first);
    let opens_game = is_header(&line) || move_numbers(first).is_some();
    // A title that starts like a header is a damaged header if moves follow it.
    let is_damaged = after_keyword(&line).is_some()
        && unread.lines().nth(1).is_none_or(|second| move_numbers(second).is_some());
    if opens_game || is_damaged {
        next_header(unread.text).or(unread.end()).map(Piece::Game)
    } else {
        Some(titles::skip(first, Format::Psq, context))
    }
}

/// Where the next header starts, after the first line.
pub(super) fn next_header(text: &[u8]) -> Option<usize> {
    const HEADER_BYTES: usize = 256;
    // A move has no `k`, so searching for one skips them all.
    let mut from = memchr::memchr(b'\n', text)?;
    loop {
        let k = from + memchr::memchr2(b'k', b'K', &text[from..])?;
        let start = memchr::memrchr(b'\n', &text[..k])? + 1;
        if plain_header(&text[start..]).is_some() {
            return Some(start);
        }
        from = memchr::memchr(b'\n', &text[k..]).map_or(text.len(), |length| k + length);
        if is_header(&decode(&text[start..from.min(start + HEADER_BYTES)])) {
            return Some(start);
        }
    }
}

pub(super) fn parse(text: &[u8], context: &Context) -> Result<Record, ReadError> {
    let given = context.rules;
    let header = text::lines(text).next().unwrap_or_default();
    let size = plain_header(header).map_or_else(|| header_size(&decode(header)), Ok)?;
    let mut rest = &text[header.len()..];
    let expected = (rest.len() / 6).min(1024);
    let (mut moves, mut times) = (Vec::with_capacity(expected), Vec::new());
    let keeps_details = !context.main_line_only;
    times.reserve(if keeps_details { expected } else { 0 });
    loop {
        let (numbers, length) = match plain_move(rest) {
            Some(found) => found,
            None => {
                let Some(line) = text::lines(rest).next() else { break };
                if !line[0].is_ascii_graphic() && trim(&decode(line)).is_empty() {
                    rest = &rest[line.len()..];
                    continue;
                }
                let Some(numbers @ [_, y, _]) = move_numbers(line) else { break };
                // Among moves with times, a last `8,1` may be what is left of `8,12,100`.
                let is_bare =
                    !line.ends_with(b"\n") && memchr::memchr_iter(b',', line).count() == 1;
                if is_bare
                    && (1..=i32::from(size.height()) / 10).contains(&y)
                    && has_time(text, rest)
                {
                    break;
                }
                (numbers, line.len())
            }
        };
        let [x, y, time] = numbers;
        let cell = cell(x, y, size).ok_or_else(|| {
            off_board(moves.len() + 1, format_args!("{x},{y}"), size)
                .at(text, text.len() - rest.len())
        })?;
        moves.push(Move::Place(cell));
        if keeps_details {
            times.push(time);
        }
        rest = &rest[length..];
    }
    let trailer = decode(rest);
    let trailer = Trailer::parse(&trailer, moves.len())
        .map_err(|error| error.at(text, text.len() - rest.len()))?;

    let league = trailer.league.map(|(_, name)| name);
    let mut record = match league.and_then(league::rules) {
        Some(own) => Record::empty(rules::choose(given, own, Some(size))?),
        None => rules::assume(given, league, Some(size), size)?,
    };
    record.moves = moves;
    if !keeps_details && trailer.names == ["", ""] {
        return Ok(record);
    }
    let seats = Seats::of_header(&decode(header));
    for ((name, prefix), player) in trailer.names.iter().zip(seats.prefixes()).zip(seats.players())
    {
        let name = name.strip_prefix(prefix).unwrap_or(name);
        if name != UNKNOWN_NAME {
            record.set_name(player, name);
        }
    }
    if keeps_details {
        let league = trailer.league.map(|(number, name)| (number, name.into()));
        record.extras = Extras::Psq(Details { seats, times, status: trailer.status, league });
    }
    Ok(record)
}

/// The size in a header as programs write it. This is only a quick way to [`header_size`].
fn plain_header(text: &[u8]) -> Option<Size> {
    let digit = |byte: u8| byte.is_ascii_digit().then(|| u16::from(byte - b'0'));
    let &[a, b, b'x', c, d, b','] = text.strip_prefix(b"Piskvorky ")?.first_chunk()? else {
        return None;
    };
    Size::new(digit(a)? * 10 + digit(b)?, digit(c)? * 10 + digit(d)?).ok()
}

fn header_size(line: &str) -> Result<Size, ReadError> {
    let sides = after_keyword(line).and_then(|rest| {
        let (width, height) = rest.split([',', ';']).next()?.split_once(['x', 'X', '×'])?;
        let height = trim(height).split(text::is_space).next()?;
        Some((text::number(trim(width))?, text::number(height)?))
    });
    let (width, height) = sides.ok_or_else(|| {
        let expected = "expected one such as `Piskvorky 15x15, 11:11, 0`";
        ReadError::syntax(format_args!("{} is not a psq header; {expected}", quote(line)))
    })?;
    common::size(width.into(), height.into())
}

/// A move's line as programs write it, and its length. This is only a quick way to
/// [`move_numbers`].
#[inline]
fn plain_move(text: &[u8]) -> Option<([i32; 3], usize)> {
    let line: &[u8; 16] = text.first_chunk()?;
    let digit = |at: usize| i32::from(line[at].wrapping_sub(b'0'));
    // Whether a coordinate has one digit or two is a coin toss, so nothing branches on it.
    let coordinate = |at: usize| {
        let has_two = digit(at + 1) < 10;
        let comma = at + 1 + usize::from(has_two);
        let number = select_unpredictable(has_two, digit(at) * 10 + digit(at + 1), digit(at));
        (digit(at) < 10 && line[comma] == b',').then_some((number, comma + 1))
    };
    let (x, at) = coordinate(0)?;
    let (y, start) = coordinate(at)?;
    let (mut time, mut at) = (0, start);
    while at < start + 8 && digit(at) < 10 {
        (time, at) = (time * 10 + digit(at), at + 1);
    }
    let end = at + usize::from(line[at] == b'\r');
    (at > start && line[end] == b'\n').then_some(([x, y, time], end + 1))
}

/// `x,y,milliseconds`, of which the last may be missing.
pub(super) fn move_numbers(line: &[u8]) -> Option<[i32; 3]> {
    let line = decode(line.contains(&b',').then_some(line)?);
    let mut fields = line.split([',']).map(integer);
    let numbers = [fields.next()??, fields.next()??, fields.next().unwrap_or(Some(0))?];
    fields.next().is_none().then_some(numbers)
}

/// Whether the line before `rest` has three fields, as a move with its time or a header does.
fn has_time(text: &[u8], rest: &[u8]) -> bool {
    let before = text[..text.len() - rest.len()].trim_ascii_end();
    before
        .rsplit(|&byte| byte == b'\n')
        .next()
        .is_some_and(|line| line.split(|&byte| byte == b',').count() == 3)
}

/// A huge number saturates.
fn integer(field: &str) -> Option<i32> {
    let number: i64 = trim(field).parse().ok()?;
    Some(number.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
}

#[inline]
fn cell(x: i32, y: i32, size: Size) -> Option<Cell> {
    let from_zero = |number: i32| u16::try_from(number).ok()?.checked_sub(1);
    size.cell_from_top(from_zero(x)?, from_zero(y)?)
}

#[derive(Default)]
struct Trailer<'a> {
    /// By seat; empty if there are none.
    names: [&'a str; 2],
    status: Option<i32>,
    league: Option<(i32, &'a str)>,
}

impl<'a> Trailer<'a> {
    /// Reads all that follows the last sound move: two names, a status code and a league, of which
    /// the names and the league may be missing. Anything else is taken for a damaged move.
    fn parse(text: &'a str, moves: usize) -> Result<Self, ReadError> {
        let lines = text.split(['\n']).map(trim).enumerate().filter(|(_, line)| !line.is_empty());
        let (numbers, lines): (SmallVec<[usize; 5]>, SmallVec<[&str; 5]>) = lines.take(5).unzip();
        let (names, status, league) = match lines[..] {
            [] => return Ok(Self::default()),
            [status] => (None, status, None),
            [status, league] => (None, status, Some(league)),
            [first, second, status] => (Some([first, second]), status, None),
            [first, second, status, league] => (Some([first, second]), status, Some(league)),
            _ => (None, "", None),
        };
        let league = league.map(|line| {
            let (number, name) = line.split_once([',']).filter(|_| !resembles_move(line))?;
            Some((integer(number)?, trim(name)))
        });
        // Without its line end, a lone `7` is more likely the start of `7,8,0` than a status code.
        let is_torn = lines.len() == 1 && !text.contains('\n');
        let status = integer(status).filter(|&code| code <= 0 || !is_torn);
        let has_damaged_name = names.iter().flatten().any(|name| resembles_move(name));
        if status.is_none() || league == Some(None) || has_damaged_name {
            return Err(fault(&lines, &numbers, moves + 1, is_torn));
        }
        let names = names.unwrap_or_default();
        Ok(Self { names, status, league: league.flatten() })
    }
}

/// Says what is wrong with lines that are no trailer. `numbers` are their places, from 0.
fn fault(lines: &[&str], numbers: &[usize], next_move: usize, is_torn: bool) -> ReadError {
    let first = quote(lines[0]);
    let is_numeric = |line: &str| line.bytes().all(|byte| byte.is_ascii_digit() || byte == b',');
    let is_among_moves = resembles_move(lines[0])
        || lines.iter().any(|line| move_numbers(line.as_bytes()).is_some());
    let (kind, cause) = if is_torn && is_numeric(lines[0]) {
        (ReadErrorKind::CutOff, format!("the file is cut off in move {next_move}: {first}"))
    } else if is_among_moves {
        let cause = format!("move {next_move} is damaged: {first} is not x,y,milliseconds");
        (ReadErrorKind::Syntax, cause)
    } else if lines.len() <= 3 && lines.iter().all(|line| integer(line).is_none()) {
        let cause = format!("{first} is a damaged move, or starts a trailer that is cut off");
        (ReadErrorKind::CutOff, cause)
    } else {
        let expected = "a trailer: two names, a status code and a league";
        (
            ReadErrorKind::Syntax,
            format!("from {first} on, the lines are neither moves nor {expected}"),
        )
    };
    ReadError::new(kind, cause).below(numbers[0])
}
