//! What one line of a picture is, seen alone.

use crate::text::{self, is_space, strip_prefix_ignoring_case, trim};
use kinarow_core::{Player, Size};

pub(super) enum Line<'a> {
    Blank,
    /// Such as `-+-+-`.
    Rule,
    /// This many column labels.
    Columns(usize),
    ToMove(Player),
    /// A title above the picture, or a sentence below it.
    Prose,
    /// A picture on one line.
    Whole(&'a str),
    Row(Row),
}

#[derive(Debug, Default)]
pub(super) struct Row {
    pub(super) label: Option<usize>,
    pub(super) cells: Vec<Option<Player>>,
    /// Whether nothing stands before the first `|`, and after the last. Each is a frame or an empty
    /// cell, and is not among `cells`.
    pub(super) open_ends: [bool; 2],
    /// Whether the first `|` has room for a cell before it.
    pub(super) is_indented: bool,
    pub(super) has_bars: bool,
    /// How many of the cells are a `-`.
    pub(super) dashes: usize,
    /// The places of the first and the last mark on the line.
    pub(super) span: (usize, usize),
    /// A character that does not belong.
    pub(super) fault: Option<char>,
}

impl<'a> Line<'a> {
    pub(super) fn of(line: &'a str) -> Self {
        let text = trim(line);
        if text.is_empty() {
            return Self::Blank;
        }
        if is_array(text) || (text.contains('/') && !is_prose(split_side(text).0)) {
            return Self::Whole(text);
        }
        let row = Row::of(line);
        if is_rule(text) {
            Self::Rule
        } else if row.fault.is_none() && (row.has_bars || !row.cells.is_empty()) {
            Self::Row(row)
        } else if let Some(count) = column_labels(text) {
            Self::Columns(count)
        } else if let Some(player) = side_to_move(text) {
            Self::ToMove(player)
        } else if is_prose(text) {
            Self::Prose
        } else {
            Self::Row(Row { fault: row.fault.or(text.chars().next()), ..row })
        }
    }
}

impl Row {
    pub(super) fn of_cells(cells: Vec<Option<Player>>) -> Self {
        Self { cells, ..Self::default() }
    }

    pub(super) fn of(line: &str) -> Self {
        let (label, text) = split_label(line.trim_end_matches(is_space));
        let mut row =
            Self { label, cells: Vec::with_capacity(text.len().min(64)), ..Self::default() };
        // The marks since the last bar, and whether some stretch between bars had several.
        let (mut marks, mut is_crowded, mut bars) = (0, false, 0);
        for (place, c) in text.chars().enumerate() {
            if c == ' ' {
                continue;
            } else if let Some(mark) = mark(c) {
                row.span = (if row.cells.is_empty() { place } else { row.span.0 }, place);
                row.cells.push(mark);
                row.dashes += usize::from(c == '-');
                marks += 1;
                is_crowded |= marks > 1;
            } else if is_bar(c) {
                if marks == 0 && bars > 0 {
                    row.cells.push(None);
                } else if marks == 0 {
                    row.open_ends[0] = true;
                    row.is_indented = place > usize::from(label.is_some());
                }
                (marks, bars) = (0, bars + 1);
            } else if !is_space(c) && !matches!(c, '[' | ']' | '(' | ')') {
                row.fault = Some(c);
                break;
            }
            if row.cells.len() > Size::MAX_SIDE.into() {
                break;
            }
        }
        row.has_bars = bars > 0;
        row.open_ends[1] = row.has_bars && marks == 0;
        // Bars stand between all cells or only around them: `_X_|_O_` is not six cells.
        if is_crowded && bars > row.open_ends.iter().filter(|&&is_open| is_open).count() {
            row.fault = row.fault.or(Some('|'));
        }
        row
    }

    /// Whether it is nothing but dashes, so that it may be a rule line.
    pub(super) fn is_dashes(&self) -> bool {
        self.label.is_none() && self.dashes > 0 && self.dashes == self.cells.len()
    }

    /// Whether its marks touch.
    pub(super) fn is_unspaced(&self) -> bool {
        self.span.1 - self.span.0 + 1 == self.cells.len()
    }
}

/// The cell that a character stands for.
#[inline]
pub(super) fn mark(c: char) -> Option<Option<Player>> {
    match c {
        // `kinarow play` marks forbidden points with a star.
        '.' | '_' | '-' | '·' | '*' => Some(None),
        'X' | 'x' => Some(Some(Player::First)),
        'O' | 'o' => Some(Some(Player::Second)),
        _ => None,
    }
}

fn is_bar(c: char) -> bool {
    matches!(c, '|' | '│' | '║')
}

/// A row's number or letter, and the rest. A number may be repeated at the end.
fn split_label(line: &str) -> (Option<usize>, &str) {
    let text = line.trim_start_matches(is_space);
    let is_digit = |c: char| c.is_ascii_digit();
    let rest = text.trim_start_matches(is_digit);
    let digits = &text[..text.len() - rest.len()];
    if let Some(number) = text::number(digits) {
        let rest = rest.strip_prefix(':').unwrap_or(rest);
        return (Some(number.into()), rest.strip_suffix(digits).unwrap_or(rest));
    }
    let mut chars = text.chars();
    if let (Some(letter @ ('a'..='n' | 'A'..='N')), Some(gap)) = (chars.next(), chars.next())
        && (is_space(gap) || is_bar(gap))
    {
        return (Some(usize::from(letter.to_ascii_lowercase() as u8 - b'a') + 1), &text[1..]);
    }
    let marks = line.trim_end_matches(is_digit);
    match text::number(&line[marks.len()..]) {
        Some(number) if marks.ends_with(is_space) => (Some(number.into()), marks),
        _ => (None, line),
    }
}

fn is_array(text: &str) -> bool {
    let inner = text.strip_prefix('[').and_then(|rest| trim(rest).strip_prefix('['));
    inner.is_some_and(|inner| trim(inner).starts_with(['"', '\'']))
}

/// A line of plain dashes is left out: it may be a row of empty cells.
fn is_rule(text: &str) -> bool {
    let is_stroke = |c| matches!(c, '+' | '=' | '—' | '\u{2500}'..='\u{257f}') && !is_bar(c);
    let is_filler = |c| matches!(c, '-' | '_' | ':') || is_bar(c) || is_space(c);
    let long_dashes =
        || text.split(is_bar).filter(|part| part.contains("--") || part.contains("__"));
    text.chars().all(|c| is_stroke(c) || is_filler(c))
        && (text.contains(is_stroke) || long_dashes().count() > 1)
}

/// How many labels a line such as `a b c`, `1 2 3` or `abc` has.
fn column_labels(text: &str) -> Option<usize> {
    let words = || text.split(|c| is_space(c) || is_bar(c)).filter(|word| !word.is_empty());
    let mut first = words();
    match (first.next()?, first.next()) {
        ("a", Some("b")) | ("A", Some("B")) | ("0", Some("1")) | ("1", Some("2")) => {
            let is_label = |word: &str| word.bytes().all(|byte| byte.is_ascii_alphanumeric());
            words().try_fold(0, |count, word| is_label(word).then_some(count + 1))
        }
        (word, None) => {
            let orders = ["abcdefghijklmnopqrstuvwxyz", "abcdefghjklmnopqrstuvwxyz", "0123456789"];
            let starts = |order| strip_prefix_ignoring_case(order, word).is_some();
            (orders.into_iter().any(starts) || starts("123456789")).then_some(word.len())
        }
        _ => None,
    }
}

/// The side in a sentence that starts like `X to move`.
fn side_to_move(text: &str) -> Option<Player> {
    let mut words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let mut next_among = |choices: &[&str]| {
        let word = words.next()?;
        choices.iter().position(|choice| choice.eq_ignore_ascii_case(word))
    };
    let side = next_among(&["x", "o", "black", "white"])?;
    next_among(&["to"]).and(next_among(&["move", "play"])).map(|_| Player::ALL[side % 2])
}

/// A picture on one line, and the `X to move` that may end it.
pub(super) fn split_side(text: &str) -> (&str, Option<Player>) {
    let sentence = text.trim_end_matches('.');
    let start = sentence.len().saturating_sub("X to move".len());
    match sentence.split_at_checked(start) {
        Some((picture, side)) if picture.ends_with(is_space) && side.ends_with(['e', 'E']) => {
            side_to_move(side).map_or((text, None), |side| (trim(picture), Some(side)))
        }
        _ => (text, None),
    }
}

/// Whether a line is words, and not a row with a slip in it.
fn is_prose(text: &str) -> bool {
    let marks = text.chars().filter(|&c| mark(c).is_some() || is_bar(c)).count();
    let is_letter = |c: char| c.is_alphabetic() && mark(c).is_none();
    let has_word = || text.split(|c: char| !c.is_alphabetic()).any(|word| word.len() >= 3);
    let letters = text.chars().filter(|&c| is_letter(c)).count();
    letters >= 3 && letters > marks && has_word()
}
