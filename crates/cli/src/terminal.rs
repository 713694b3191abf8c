//! Keeps text from files, names and paths from steering the terminal.

use std::borrow::Cow;
use std::fmt::Write as _;
use std::io::{self, Write as _};

/// Control characters, and those that turn the direction of writing round.
fn steers(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Writes `\u001b` and so on for each character at a place that is not `allowed`. In a JSON string
/// that means the same.
fn escaped(text: &str, allowed: impl Fn(&str) -> bool) -> Cow<'_, str> {
    let is_unsafe = |&(at, c): &(usize, char)| steers(c) && !allowed(&text[at..]);
    if !text.char_indices().any(|place| is_unsafe(&place)) {
        return text.into();
    }
    let mut safe = String::new();
    for place @ (_, c) in text.char_indices() {
        _ = if is_unsafe(&place) {
            write!(safe, "\\u{:04x}", u32::from(c))
        } else {
            safe.write_char(c)
        };
    }
    safe.into()
}

/// A name or a path, made safe to show within a line.
pub(crate) fn word(text: &str) -> Cow<'_, str> {
    escaped(text, |_| false)
}

/// Some lines, made safe to show.
pub(crate) fn lines(text: &str) -> Cow<'_, str> {
    escaped(text, |rest| rest.starts_with(['\n', '\t']) || rest.starts_with("\r\n"))
}

/// Writes to standard error. A message that cannot be shown is no reason to fail.
pub(crate) fn tell(message: &str) {
    _ = io::stderr().write_all(lines(message).as_bytes());
}

#[test]
fn only_line_ends_and_tabs_get_through() {
    let text = "é\x1b[2J\u{9b}\u{202e}\r\t\r\n";
    assert_eq!(lines(text), "é\\u001b[2J\\u009b\\u202e\\u000d\t\r\n");
    assert_eq!(word("a\nb"), "a\\u000ab");
}
