//! How the pictures of a file are written. Its first lines settle that for all of them.

use super::hash;
use super::line::Line;
use super::marks::{Hand, Letters};
use super::row::Row;
use crate::read::head;
use crate::read::rules::own_size;
use crate::text::{self, trim};
use kinarow_core::{RulesSpec, Size};

/// How many lines are looked at.
const SAMPLE: usize = 64;

impl Letters {
    /// The letters in which the most lines are rows, and then the most have stones.
    pub(super) fn of(text: &[u8], rules: Option<RulesSpec>) -> Self {
        let rows = |letters| {
            let hand = Hand { letters, ..Hand::default() };
            let parts = move |line: &str| {
                let parts = line.split('/').take(SAMPLE).map(|part| Row::of(part, hand));
                parts.filter(Row::is_sound).map(|row| row.has_stones()).collect::<Vec<_>>()
            };
            hash::codes(text, hand).take(SAMPLE).flat_map(move |line| parts(&line))
        };
        if rows(Self::XO).any(|has_stones| has_stones) {
            return Self::XO;
        } else if is_in_digits(text, own_size(rules)) {
            return Self::Digits;
        }
        let score = |&letters: &Self| {
            rows(letters)
                .fold((0, 0), |(all, some), has_stones| (all + 1, some + usize::from(has_stones)))
        };
        // Of equals, the last wins.
        [Self::RedYellow, Self::BlackWhite, Self::XO]
            .into_iter()
            .max_by_key(score)
            .unwrap_or_default()
    }
}

impl Hand {
    pub(super) fn of(text: &[u8], rules: Option<RulesSpec>) -> Self {
        let plain = Self { letters: Letters::of(text, rules), ..Self::default() };
        let own = own_size(rules);
        let lines = || hash::codes(text, plain).take(SAMPLE);

        // Where any empty cell has a mark, tabs are only spaces.
        let has_marked_empty = || {
            lines().any(|line| {
                let row = Row::of(&line, plain);
                row.is_sound() && (row.has_bars || row.has_empty_cells())
            })
        };
        let is_pasted = |line: &str| {
            let tabs = line.matches('\t').count();
            tabs > 0
                && Row::of(line, plain).is_sound()
                && (trim(line).contains("\t\t")
                    || own.is_some_and(|size| tabs + 1 == usize::from(size.width())))
        };
        let has_tabs = lines().any(|line| is_pasted(&line)) && !has_marked_empty();

        let flat = own.filter(|size| rules.is_some() && size.height() > 1).map(Size::area);
        Self { has_tabs, flat_cells: flat.filter(|&area| is_flat(text, area, plain)), ..plain }
    }
}

/// Whether the first rows are drawn in digits, and are neither labelled rows nor lists of columns.
fn is_in_digits(text: &[u8], own: Option<Size>) -> bool {
    let hand = Hand { letters: Letters::Digits, ..Hand::default() };
    let lines: Vec<_> = hash::codes(text, hand).take(SAMPLE).collect();
    let parts = lines.iter().flat_map(|line| line.split('/').take(SAMPLE));
    let rows = parts.map(|part| (part, Row::of(part, hand)));
    let rows: Vec<_> = rows.filter(|(_, row)| row.is_sound() && !row.is_dashes()).collect();
    let [(_, first), (_, second), ..] = &rows[..] else { return false };
    let width = first.cells.len();

    let is_labelled = |(part, _): &(&str, Row)| {
        let row = Row::of(part, Hand::default());
        row.is_sound() && row.label.is_some()
    };
    let has_digits = |(part, _): &(&str, Row)| part.contains(['0', '1', '2']);
    // A move number has a dot too, but only after its digits.
    let is_drawn = |(part, row): &(&str, Row)| {
        row.has_bars || part.starts_with('.') || part.contains(" .") || part.contains("..")
    };
    let fills_board = own.is_some_and(|size| {
        usize::from(size.width()) == width && rows.len() % usize::from(size.height()) == 0
    });
    width > 2
        && second.cells.len() == width
        && rows.iter().any(has_digits)
        && !rows.iter().all(is_labelled)
        && 2 * rows.len()
            > lines.iter().filter(|line| line.starts_with(|c: char| c.is_ascii_digit())).count()
        && (rows.iter().any(is_drawn)
            || fills_board && rows.iter().any(|(part, _)| part.contains('0')))
}

/// Whether the first rows all have so many cells. As many of them as each has cells, or any with
/// rule lines or labels, are one wide picture instead.
fn is_flat(text: &[u8], cells: usize, hand: Hand) -> bool {
    let mut count = 0;
    for line in text::squeezed_lines(text).take(SAMPLE) {
        match Line::of(&hash::code(head::start_of(line), hand), hand) {
            Line::Row(row)
                if row.label.is_none() && row.cells.len() == cells && !row.is_dashes() =>
            {
                count += 1
            }
            Line::Row(_) | Line::Rule | Line::Columns(_) => return false,
            _ if count > 0 => break,
            _ => {}
        }
    }
    count > 0 && count != cells
}
