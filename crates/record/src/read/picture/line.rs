//! What one line of a picture is, seen alone.

use super::marks::{Hand, Letters, is_bar};
use super::prose::{is_prose, side_to_move, split_side};
use crate::read::leftover;
use crate::text::{self, is_space, strip_prefix_ignoring_case, trim};
use kinarow_core::{Player, Size};

pub(super) enum Line<'a> {
    Blank,
    /// Such as `-+-+-`.
    Rule,
    Columns(Columns),
    ToMove(Player),
    /// A title above the picture, or a sentence below it.
    Prose,
    /// A picture on one line.
    Whole(&'a str),
    Row(Row),
}

/// A line of column labels.
#[derive(Clone, Copy, Debug)]
pub(super) struct Columns {
    pub(super) count: usize,
    pub(super) has_letters: bool,
    /// Whether they are letters, but not ours: in Go, `j` follows `h`.
    pub(super) are_foreign: bool,
}

#[derive(Debug, Default)]
pub(super) struct Row {
    /// Its place in the picture's text, from 0.
    pub(super) line: usize,
    pub(super) label: Option<usize>,
    /// Whether the label is a letter, with `a` for 1.
    pub(super) is_lettered: bool,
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
    pub(super) fn is_blank(line: &str, hand: Hand) -> bool {
        line.chars().all(is_space) && !(hand.has_tabs && line.contains('\t'))
    }

    pub(super) fn of(line: &'a str, hand: Hand) -> Self {
        let (text, letters) = (trim(line), hand.letters);
        if Self::is_blank(line, hand) {
            return Self::Blank;
        }
        let picture = split_side(text, letters).0;
        let has_rows = memchr::memchr(b'/', text.as_bytes()).is_some() && !text.starts_with("//");
        if is_array(text) || has_rows && !is_prose(picture, letters) {
            return Self::Whole(text);
        }
        let row = Row::of(line, hand);
        if is_rule(text) {
            Self::Rule
        } else if row.is_sound() {
            let is_flat = row.label.is_none() && hand.flat_cells == Some(row.cells.len());
            if is_flat { Self::Whole(text) } else { Self::Row(row) }
        } else if let Some(columns) = Columns::of(text) {
            Self::Columns(columns)
        } else if picture != text
            && Row::of(picture, hand).has_stones()
            && Row::of(picture, hand).is_sound()
        {
            Self::Whole(text)
        } else if let Some(player) = side_to_move(text, letters).filter(|_| !has_marks(text, hand))
        {
            Self::ToMove(player)
        } else if is_prose(text, letters) && !has_marks(text, hand) {
            Self::Prose
        } else {
            Self::Row(Row { fault: row.fault.or(text.chars().next()), ..row })
        }
    }
}

/// Whether a sentence has a picture in it, as `Board: XO./.X./..O` does. That must not be lost.
fn has_marks(text: &str, hand: Hand) -> bool {
    let is_row = |part: &str| {
        let row = Row::of(part, hand);
        row.is_sound() && row.cells.len() >= 3
    };
    let has_rows = |word: &str| word.contains('/') && word.split('/').all(is_row);
    !leftover::is_a_programs(text) && text.split(is_space).any(has_rows)
}

impl Row {
    pub(super) fn of_cells(cells: Vec<Option<Player>>) -> Self {
        Self { cells, ..Self::default() }
    }

    pub(super) fn of(line: &str, hand: Hand) -> Self {
        if hand.has_tabs && line.contains('\t') {
            return Self::of(&line.replace('\t', "|"), hand);
        }
        if hand.letters == Letters::Digits && line.contains("-1") && trim(line).contains([' ', '|'])
        {
            return Self::of(&line.replace("-1", " 2"), hand);
        }
        let (label, text) = split_label(line.trim_end_matches(is_space), hand.letters);
        let mut row =
            Self { label, cells: Vec::with_capacity(text.len().min(64)), ..Self::default() };
        row.is_lettered = label.is_some()
            && hand.letters != Letters::BlackWhite
            && trim(line).starts_with(is_row_letter);
        // The marks since the last bar, and whether some stretch between bars had several.
        let (mut marks, mut is_crowded, mut bars) = (0, false, 0);
        for (place, c) in text.chars().enumerate() {
            if c == ' ' {
                continue;
            } else if let Some(mark) = hand.letters.mark(c) {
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

    pub(super) fn is_sound(&self) -> bool {
        self.fault.is_none() && (self.has_bars || !self.cells.is_empty())
    }

    pub(super) fn has_stones(&self) -> bool {
        self.cells.iter().any(Option::is_some)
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

fn is_row_letter(c: char) -> bool {
    matches!(c, 'a'..='n' | 'A'..='N')
}

/// A row's number or letter, and the rest. A number may be repeated at the end. Where `b` is a
/// stone, no letter is a label.
fn split_label(line: &str, letters: Letters) -> (Option<usize>, &str) {
    let text = line.trim_start_matches(is_space);
    let is_digit = |c: char| c.is_ascii_digit() && letters != Letters::Digits;
    let rest = text.trim_start_matches(is_digit);
    let digits = &text[..text.len() - rest.len()];
    if let Some(number) = text::number(digits) {
        let rest = rest.strip_prefix(':').unwrap_or(rest);
        return (Some(number.into()), rest.strip_suffix(digits).unwrap_or(rest));
    }
    let mut chars = text.chars();
    if let (Some(letter), Some(gap)) = (chars.next(), chars.next())
        && is_row_letter(letter)
        && (is_space(gap) || is_bar(gap))
        && letters != Letters::BlackWhite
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
    let is_aligned = || text.contains(":-") || text.contains("-:");
    text.chars().all(|c| is_stroke(c) || is_filler(c))
        && (text.contains(is_stroke) || is_aligned() || long_dashes().count() > 1)
}

impl Columns {
    fn of(text: &str) -> Option<Self> {
        let count = column_labels(text)?;
        let letters = text.bytes().filter(u8::is_ascii_alphabetic);
        let are_foreign =
            letters.clone().zip(b'a'..=b'z').any(|(own, due)| own.to_ascii_lowercase() != due);
        Some(Self { count, has_letters: letters.take(1).count() > 0, are_foreign })
    }
}

/// If a line would be a row or a picture with each `#` for a cell, its number of cells.
pub(super) fn cells_with_blocked(line: &str, hand: Hand) -> Option<usize> {
    let (code, _) = line.split_once('#')?;
    let picture = if line.contains("#/") { split_side(trim(line), hand.letters).0 } else { line };
    let cells = picture.replace('#', ".").replace('/', "");
    let row = Row::of(&cells, hand);
    let is_numbered = row.label.is_some() && matches!(Line::of(code, hand), Line::Whole(_));
    (row.is_sound() && !is_numbered).then_some(row.cells.len())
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
