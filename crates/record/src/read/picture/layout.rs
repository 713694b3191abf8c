//! Makes one rectangle of a picture's rows, or says why they are none.

use super::cells::{Cells, ragged};
use super::line::Columns;
use super::readings;
use super::row::Row;
use crate::error::ReadError;
use crate::read::common;
use crate::read::rules::own_size;
use crate::warning::Warning;
use kinarow_core::{Rules, RulesSpec, Size};

/// No picture has more rows, even if every other one turns out to be a rule line.
pub(super) const MAX_ROWS: usize = 2 * Size::MAX_SIDE as usize + 1;

/// Lines are counted from 0, within the picture.
#[derive(Default)]
pub(super) struct Layout {
    rows: Vec<Row>,
    /// The column labels, after their line.
    columns: Option<(usize, Columns)>,
    /// The first blank line between two rows.
    blank_line: Option<usize>,
}

impl Layout {
    pub(super) fn add(&mut self, line: usize, row: Row) -> Result<(), ReadError> {
        if let Some(c) = row.fault {
            let expected = "a row has two sorts of stone and `.`, with spaces or `|` between all cells or none";
            return Err(ReadError::syntax(format_args!("{c:?} is out of place: {expected}")));
        }
        if row.cells.len() > Size::MAX_SIDE.into() || self.rows.len() == MAX_ROWS {
            common::size(row.cells.len(), self.rows.len())?;
        }
        self.rows.push(Row { line, ..row });
        Ok(())
    }

    pub(super) fn label_columns(&mut self, line: usize, columns: Columns) {
        self.columns = Some((line, columns));
    }

    pub(super) fn note_blank_line(&mut self, line: usize) {
        self.blank_line.get_or_insert(line);
    }

    pub(super) fn height(&self) -> usize {
        self.rows.len()
    }

    /// The cells, and a warning if their labels cannot be followed.
    pub(super) fn finish(
        mut self,
        rules: Option<RulesSpec>,
    ) -> Result<(Cells, Option<Warning>), ReadError> {
        let own = own_size(rules).map(|size| (size.width().into(), size.height().into()));
        let rows = &mut self.rows;
        readings::long_rules(rows);
        let has_top_labels =
            self.columns.zip(rows.first()).is_some_and(|((line, _), row)| line < row.line);
        readings::markdown(rows, has_top_labels, own);
        readings::short_rules(rows, own)?;
        let labelled = self.columns.map(|(_, columns)| (columns.count, rows.len()));
        readings::edges(rows, labelled.or(own))?;
        if labelled.is_none() {
            readings::flat(rows, own);
        }

        let Some(first) = rows.first() else {
            return Err(ReadError::syntax("there is no row of marks here"));
        };
        let (width, height) = (first.cells.len(), rows.len());
        if let Some(row) = rows.iter().find(|row| row.cells.len() != width) {
            return Err(ragged(row.cells.len(), width).below(row.line));
        }
        let size = common::size(width, height)?;
        if let Some((line, Columns { count, .. })) = self.columns
            && count != width
        {
            let cause = format_args!("there are {count} column labels for rows of {width} cells");
            return Err(ReadError::syntax(cause).below(line));
        }
        if !self.has_sound_labels()? {
            let is_preset = rules.is_some_and(|rules| rules.complete(Some(size), Some(1)).is_ok());
            readings::spaces(&self.rows, own.filter(|_| is_preset))?;
            let is_expected = own == Some((width, height)) || width == height;
            if let Some(line) = self.blank_line.filter(|_| !is_expected) {
                let cause = "this blank line may part two pictures, or two rows of one; \
                    remove it, or spell the size out in the rules";
                return Err(ReadError::ambiguous(cause).below(line));
            }
        }
        let whole = rules.and_then(|rules| rules.complete(Some(size), Some(1)).ok());
        let is_followed = self.follow_labels(whole.is_some_and(Rules::has_gravity));
        let cells = Cells::of_rows(self.rows.iter().map(|row| &row.cells[..]))?;
        Ok((cells, (!is_followed).then_some(Warning::Labels)))
    }

    /// Puts the row that is numbered 1 at the bottom, unless the stones have fallen the other way.
    /// Says whether no cell now has a name that the labels give to another.
    fn follow_labels(&mut self, has_gravity: bool) -> bool {
        if self.rows[0].label == Some(1) && !self.rows[0].is_lettered && !has_gravity {
            self.rows.reverse();
        }
        let columns = self.columns.map(|(_, columns)| columns);
        let rows_agree = match self.rows.last().map(|row| (row.label, row.is_lettered)) {
            Some((_, true)) => false,
            Some((Some(1), _)) => self.rows[0].label == Some(self.rows.len()),
            // Two numbers make no cell's name.
            Some((Some(_), _)) => columns.is_none_or(|columns| !columns.has_letters),
            _ => true,
        };
        rows_agree && columns.is_none_or(|columns| !columns.are_foreign)
    }

    /// Whether the rows have labels. If they do, none may be missing.
    fn has_sound_labels(&self) -> Result<bool, ReadError> {
        let Some(labelled) = self.rows.iter().find(|row| row.label.is_some()) else {
            return Ok(false);
        };
        let labels = || self.rows.iter().map(|row| row.label);
        let counts_from = |least: usize| {
            let rising = (least..least + self.rows.len()).map(Some);
            labels().eq(rising.clone()) || labels().eq(rising.rev())
        };
        if counts_from(1) || (counts_from(0) && self.rows.len() > 1) {
            return Ok(true);
        }
        let cause = "the row labels do not count the rows: one is missing, or a mark is mistyped";
        Err(ReadError::syntax(cause).below(labelled.line))
    }
}
