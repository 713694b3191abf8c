//! Text as people save it: encodings, spaces and lines.

use encoding_rs::{Encoding, UTF_8};
use kinarow_core::Cell;
use std::borrow::Cow;

/// Any kind of space. Joining files leaves byte-order marks and DOS's end-of-file mark in the middle.
pub(crate) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

#[inline]
pub(crate) fn trim(text: &str) -> &str {
    // Most text needs no decoding to see that no rarer space is left.
    match text.trim_ascii() {
        rest if matches!(rest.as_bytes(), [] | [b'!'..=b'~'] | [b'!'..=b'~', .., b'!'..=b'~']) => {
            rest
        }
        rest => rest.trim_matches(is_space),
    }
}

/// Text that came with no word on its encoding.
#[inline]
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    // The detector would say UTF-8 too, but takes longer than all the rest of reading.
    str::from_utf8(bytes)
        .map_or_else(|_| detect(bytes).decode_without_bom_handling(bytes).0, Cow::Borrowed)
}

/// The encoding that a file has `stated`, or else chardetng's. Valid UTF-8 is that whatever it
/// states, as the file may have come to us as a string.
pub(crate) fn encoding_of(
    bytes: &[u8],
    stated: impl FnOnce() -> Option<&'static Encoding>,
) -> &'static Encoding {
    if str::from_utf8(bytes).is_ok() { UTF_8 } else { stated().unwrap_or_else(|| detect(bytes)) }
}

#[cold]
fn detect(bytes: &[u8]) -> &'static Encoding {
    let mut detector = chardetng::EncodingDetector::new();
    detector.feed(bytes, true);
    detector.guess(None, true)
}

/// The number of line ends.
pub(crate) fn count_lines(bytes: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', bytes).count()
}

/// The lines, each with its line end.
pub(crate) fn lines(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    std::iter::from_fn(move || {
        let length = memchr::memchr(b'\n', bytes).map_or(bytes.len(), |end| end + 1);
        bytes.split_off(..length).filter(|line| !line.is_empty())
    })
}

/// As [`lines`], but a run of blank ones comes as one, so that millions of them cost little.
pub(crate) fn squeezed_lines(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    std::iter::from_fn(move || {
        let spaces = &bytes[..bytes.len() - bytes.trim_ascii_start().len()];
        let blank_end = spaces.iter().rposition(|&byte| byte == b'\n').map(|end| end + 1);
        let length = blank_end.or_else(|| lines(bytes).next().map(<[u8]>::len))?;
        bytes.split_off(..length)
    })
}

/// A line's text before its `#`, and the comment after it. A link's `/#/` starts none, and Markdown's
/// fence has neither.
#[inline]
pub(crate) fn split_comment(line: &[u8]) -> (&[u8], &[u8]) {
    if line.starts_with(b"```") {
        return (&[], &[]);
    }
    let is_in_link = |at: usize| line[..at].ends_with(b"/") && line[at + 1..].starts_with(b"/");
    let hash = memchr::memchr_iter(b'#', line).find(|&at| !is_in_link(at));
    hash.map_or((line, &[]), |hash| (&line[..hash], &line[hash + 1..]))
}

pub(crate) fn strip_prefix_ignoring_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// What a word stands for, in either letter case.
pub(crate) fn look_up<T: Copy>(table: &[(&str, T)], word: &str) -> Option<T> {
    table.iter().find(|(known, _)| known.eq_ignore_ascii_case(word)).map(|&(_, value)| value)
}

pub(crate) fn is_among(word: &str, list: &[&str]) -> bool {
    list.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// The runs of letters and digits.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Digits and nothing else. A huge number saturates, so that its error is about the range.
pub(crate) fn number(text: &str) -> Option<u16> {
    let is_number = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| text.parse().unwrap_or(u16::MAX))
}

/// The cell whose name starts this text, and what follows it.
#[inline]
pub(crate) fn leading_cell(text: &str) -> Option<(Cell, &str)> {
    // The names on a usual board, such as `h8` and `j10`, are read in one look.
    let byte = |at: usize| text.as_bytes().get(at).copied().unwrap_or(b' ');
    if let (col @ b'a'..=b'z', first @ b'1'..=b'9') = (byte(0), byte(1)) {
        let has_two = byte(2).is_ascii_digit();
        let row = if has_two { (first - b'0') * 10 + (byte(2) - b'0') } else { first - b'0' };
        let length = 2 + usize::from(has_two);
        if !byte(length).is_ascii_digit() {
            return Some((Cell::new((col - b'a').into(), (row - 1).into()), &text[length..]));
        }
    }
    // No board is wide enough for four letters, so `pass` is never a column.
    let letters = text.bytes().take(3).take_while(u8::is_ascii_alphabetic).count();
    let digits = text.bytes().skip(letters).take_while(u8::is_ascii_digit).count();
    let (name, rest) = text.split_at(letters + digits);
    Some((name.parse().ok()?, rest))
}

/// The start of some offending text, in backticks and safe to print.
pub(crate) fn quote(text: &str) -> String {
    let mut chars =
        trim(text).chars().map(|c| if c.is_control() && c != '\t' { '\u{fffd}' } else { c });
    let start: String = chars.by_ref().take(40).collect();
    format!("`{start}{}`", if chars.next().is_some() { "..." } else { "" })
}

#[test]
fn the_quick_way_to_a_cell_agrees_with_its_name() {
    for cell in (0..30).flat_map(|col| (0..120).map(move |row| Cell::new(col, row))) {
        for rest in ["", " 1", "a1", "é"] {
            assert_eq!(leading_cell(&format!("{cell}{rest}")), Some((cell, rest)));
        }
    }
}
