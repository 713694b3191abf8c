//! One row of marks, with its label and its bars.

use super::marks::{Content, Hand, Letters, is_bar};
use crate::text::{self, is_space, trim};
use kinarow_core::Size;

#[derive(Debug, Default)]
pub(super) struct Row {
    /// Its place in the picture's text, from 0.
    pub(super) line: usize,
    pub(super) label: Option<usize>,
    /// Whether the label is a letter, with `a` for 1.
    pub(super) is_lettered: bool,
    pub(super) cells: Vec<Content>,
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
    /// How many of the marks touch the one before.
    pub(super) touching: usize,
    /// A character that does not belong.
    pub(super) fault: Option<char>,
}

impl Row {
    pub(super) fn of_cells(cells: Vec<Content>) -> Self {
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
                row.touching += usize::from(!row.cells.is_empty() && place == row.span.1 + 1);
                row.span = (if row.cells.is_empty() { place } else { row.span.0 }, place);
                row.cells.push(mark);
                row.dashes += usize::from(c == '-');
                marks += 1;
                is_crowded |= marks > 1;
            } else if is_bar(c) {
                if marks == 0 && bars > 0 {
                    row.cells.push(Content::Empty);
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
        self.cells.iter().any(|cell| matches!(cell, Content::Stone(_)))
    }

    /// Whether it is nothing but dashes, so that it may be a rule line.
    pub(super) fn is_dashes(&self) -> bool {
        self.label.is_none() && self.dashes > 0 && self.dashes == self.cells.len()
    }

    pub(super) fn has_empty_cells(&self) -> bool {
        self.cells.contains(&Content::Empty)
    }

    /// Its cells, with one for each open end. All rows of a picture have the same.
    pub(super) fn width(&self) -> usize {
        self.cells.len() + self.open_ends.iter().filter(|&&is_open| is_open).count()
    }

    /// Whether all its marks touch, or none.
    pub(super) fn is_even(&self) -> bool {
        self.touching == 0 || self.is_unspaced()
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
