//! How the pictures of a file are written. Its first lines settle that for all of them.

use super::line::{Line, Row};
use crate::read::head;
use crate::read::rules::own_size;
use crate::text::{self, trim};
use kinarow_core::{Player, RulesSpec, Size};

/// How many lines are looked at.
const SAMPLE: usize = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(in crate::read) struct Hand {
    pub(super) letters: Letters,
    /// Cells pasted from a spreadsheet, where a tab parts two cells as a `|` does.
    ///
    /// ```text
    /// X→→O      X.O
    /// →→        ...
    /// O→X→      OX.
    /// ```
    pub(super) has_tabs: bool,
    /// Each line with this many cells is a whole board, one row after the other.
    ///
    /// ```text
    /// XO..X...O      XO./.X./..O
    /// ```
    pub(super) flat_cells: Option<usize>,
}

/// The letters that stand for stones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Letters {
    #[default]
    XO,
    BlackWhite,
    /// Red is read as the first player, until it is known who began.
    RedYellow,
}

impl Letters {
    /// The cell that a character stands for.
    #[inline]
    pub(super) fn mark(self, c: char) -> Option<Option<Player>> {
        // Most cells are empty, and this spares them the rest.
        if c == '.' {
            return Some(None);
        }
        let [first, second] = match self {
            Self::XO => ['x', 'o'],
            Self::BlackWhite => ['b', 'w'],
            Self::RedYellow => ['r', 'y'],
        };
        match c.to_ascii_lowercase() {
            // `kinarow play` marks forbidden points with a star.
            '_' | '-' | '·' | '*' => Some(None),
            c if c == first || c == second => Some(Some(Player::ALL[usize::from(c == second)])),
            _ => None,
        }
    }

    /// The letters in which the most lines are rows, and then the most have stones.
    pub(super) fn of(text: &[u8]) -> Self {
        let rows = |letters| {
            let hand = Hand { letters, ..Hand::default() };
            let parts = move |line: &str| {
                let parts = line.split('/').take(SAMPLE).map(|part| Row::of(part, hand));
                parts.filter(Row::is_sound).map(|row| row.has_stones()).collect::<Vec<_>>()
            };
            head::codes(text).take(SAMPLE).flat_map(move |line| parts(&line))
        };
        if rows(Self::XO).any(|has_stones| has_stones) {
            return Self::XO;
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
        let plain = Self { letters: Letters::of(text), ..Self::default() };
        let own = own_size(rules);
        let lines = || head::codes(text).take(SAMPLE);

        // Where any empty cell has a mark, tabs are only spaces.
        let has_marked_empty = || {
            lines().any(|line| {
                let row = Row::of(&line, plain);
                row.is_sound() && (row.has_bars || row.cells.contains(&None))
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

/// Whether the first rows all have so many cells. As many of them as each has cells, or any with
/// rule lines or labels, are one wide picture instead.
fn is_flat(text: &[u8], cells: usize, hand: Hand) -> bool {
    let mut count = 0;
    for line in text::squeezed_lines(text).take(SAMPLE) {
        match Line::of(&head::code(line).unwrap_or_default(), hand) {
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
