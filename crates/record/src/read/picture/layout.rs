//! Makes one rectangle of a picture's rows, or says why they are none.

use super::line::Row;
use crate::error::{ReadError, ReadErrorKind};
use crate::read::common;
use kinarow_core::{Player, Rules, RulesSpec, Size};

/// No picture has more rows, even if every other one turns out to be a rule line.
pub(super) const MAX_ROWS: usize = 2 * Size::MAX_SIDE as usize + 1;

/// The size that the rules have by themselves. It settles what a picture leaves open.
pub(super) fn own_size(rules: Option<RulesSpec>) -> Option<Size> {
    let rules = rules.map_or(Ok(Rules::TICTACTOE), |rules| rules.complete(None, Some(1)));
    rules.ok().map(Rules::size)
}

/// Lines are counted from 0, within the picture.
#[derive(Default)]
pub(super) struct Layout {
    /// Each row, after its line.
    rows: Vec<(usize, Row)>,
    /// The line of the column labels, and how many there are.
    columns: Option<(usize, usize)>,
    /// The first blank line between two rows.
    blank_line: Option<usize>,
}

impl Layout {
    pub(super) fn add(&mut self, line: usize, row: Row) -> Result<(), ReadError> {
        if let Some(c) = row.fault {
            let expected = "a row has X, O and `.`, with spaces or `|` between all cells or none";
            return Err(ReadError::syntax(format_args!("{c:?} is out of place: {expected}")));
        }
        if row.cells.len() > Size::MAX_SIDE.into() || self.rows.len() == MAX_ROWS {
            common::size(row.cells.len(), self.rows.len())?;
        }
        self.rows.push((line, row));
        Ok(())
    }

    pub(super) fn label_columns(&mut self, line: usize, count: usize) {
        self.columns = Some((line, count));
    }

    pub(super) fn note_blank_line(&mut self, line: usize) {
        self.blank_line.get_or_insert(line);
    }

    pub(super) fn height(&self) -> usize {
        self.rows.len()
    }

    /// The size, and the cells of each row from the top.
    pub(super) fn finish(
        mut self,
        own: Option<Size>,
    ) -> Result<(Size, impl Iterator<Item = Vec<Option<Player>>>), ReadError> {
        let own = own.map(|size| (usize::from(size.width()), usize::from(size.height())));
        self.drop_rule_lines(own)?;
        self.settle_open_ends(own)?;
        let Some((_, first)) = self.rows.first() else {
            return Err(ReadError::syntax("there is no row of marks here"));
        };
        let (width, height) = (first.cells.len(), self.rows.len());
        if let Some((line, row)) = self.rows.iter().find(|(_, row)| row.cells.len() != width) {
            let cause = format_args!("a row has {} cells, and the first {width}", row.cells.len());
            return Err(ReadError::syntax(cause).below(*line));
        }
        let size = common::size(width, height)?;
        if let Some((line, count)) = self.columns.filter(|&(_, count)| count != width) {
            let cause = format_args!("there are {count} column labels for rows of {width} cells");
            return Err(ReadError::syntax(cause).below(line));
        }
        if !self.has_sound_labels()? {
            self.check_alignment()?;
            let is_expected = own == Some((width, height)) || width == height;
            if let Some(line) = self.blank_line.filter(|_| !is_expected) {
                let cause = "this blank line may part two pictures, or two rows of one; \
                    remove it, or spell the size out in the rules";
                return Err(ambiguous(cause, line));
            }
        }
        Ok((size, self.rows.into_iter().map(|(_, row)| row.cells)))
    }

    /// A line of dashes is a rule line or a row of empty cells, as the other rows suggest.
    fn drop_rule_lines(&mut self, own: Option<(usize, usize)>) -> Result<(), ReadError> {
        let solid = || self.rows.iter().map(|(_, row)| row).filter(|row| !row.is_dashes());
        let Some(first) = solid().next().filter(|_| solid().count() < self.rows.len()) else {
            return Ok(());
        };
        let uses_dashes = solid().any(|row| row.dashes > 0);
        let uses_others = solid().any(|row| row.cells.contains(&None)) && !uses_dashes;
        let is_spaced = solid().any(|row| row.has_bars || !row.is_unspaced());
        let has_labels = first.label.is_some();
        let width = solid().map(|row| row.cells.len()).max().unwrap_or_default();
        self.rows.retain(|(_, row)| {
            let is_long =
                row.is_unspaced() && row.cells.len() > width && (is_spaced || uses_others);
            !(row.is_dashes() && (has_labels || is_long))
        });

        let dashes: Vec<bool> = self.rows.iter().map(|(_, row)| row.is_dashes()).collect();
        let count = dashes.iter().filter(|&&is_dashes| is_dashes).count();
        let alternates = dashes.len() > 2 && dashes.windows(2).all(|pair| pair[0] != pair[1]);
        let frames = count == 2 && matches!(dashes[..], [true, .., true]);
        let fits = |(_, row): &&(usize, Row)| row.is_dashes() && row.cells.len() == width;
        let Some(&(line, _)) = self.rows.iter().find(fits) else { return Ok(()) };
        if uses_dashes || !(alternates || frames) {
            return Ok(());
        }
        let readings = [(false, (width, dashes.len())), (true, (width, dashes.len() - count))];
        let cause = "these dashes may be a rule line or a row; write empty cells as `.`";
        if choose(&readings, own).ok_or_else(|| ambiguous(cause, line))? {
            self.rows.retain(|(_, row)| !row.is_dashes());
        }
        Ok(())
    }

    /// Nothing before a row's first `|`, or after its last, is an empty cell, unless it is a frame.
    fn settle_open_ends(&mut self, own: Option<(usize, usize)>) -> Result<(), ReadError> {
        let Some((line, first)) = self.rows.first() else { return Ok(()) };
        let may_frame = [0, 1].map(|end| self.rows.iter().all(|(_, row)| row.open_ends[end]));
        let frame = if may_frame == [false; 2] {
            may_frame
        } else {
            let width = |frame: [bool; 2]| {
                first.cells.len()
                    + (0..2).filter(|&end| first.open_ends[end] && !frame[end]).count()
            };
            let after_labels = [may_frame[0] && first.label.is_some(), false];
            let readings = [may_frame, [false; 2], after_labels]
                .map(|frame| (frame, (width(frame), self.rows.len())));
            let labelled = self.columns.map(|(_, count)| (count, self.rows.len()));
            let is_flush = may_frame == [true; 2] && !first.is_indented;
            let cause = "a `|` at the edge may be a frame or have an empty cell beside it; \
                write empty cells as `.`";
            let frame = choose(&readings, labelled.or(own)).or(is_flush.then_some(may_frame));
            frame.ok_or_else(|| ambiguous(cause, *line))?
        };
        for (_, row) in &mut self.rows {
            if row.open_ends[0] && !frame[0] {
                row.cells.insert(0, None);
            }
            if row.open_ends[1] && !frame[1] {
                row.cells.push(None);
            }
        }
        Ok(())
    }

    /// Whether the rows have labels. If they do, none may be missing.
    fn has_sound_labels(&self) -> Result<bool, ReadError> {
        let Some((line, _)) = self.rows.iter().find(|(_, row)| row.label.is_some()) else {
            return Ok(false);
        };
        let labels = || self.rows.iter().map(|(_, row)| row.label);
        let counts_from = |least: usize| {
            let rising = (least..least + self.rows.len()).map(Some);
            labels().eq(rising.clone()) || labels().eq(rising.rev())
        };
        if counts_from(1) || (counts_from(0) && self.rows.len() > 1) {
            return Ok(true);
        }
        let cause = "the row labels do not count the rows: one is missing, or a mark is mistyped";
        Err(ReadError::syntax(cause).below(*line))
    }

    /// Stones that do not line up, with no mark for an empty cell, have spaces for empty cells.
    fn check_alignment(&self) -> Result<(), ReadError> {
        let is_bare = |(_, row): &(usize, Row)| !row.has_bars && !row.cells.contains(&None);
        let crooked = self.rows.windows(2).find(|pair| pair[0].1.span != pair[1].1.span);
        let is_square =
            self.rows.first().is_some_and(|(_, row)| row.cells.len() == self.rows.len());
        match crooked {
            Some(pair) if !is_square && self.rows.iter().all(is_bare) => {
                Err(ambiguous("the rows do not line up; write empty cells as `.`", pair[1].0))
            }
            _ => Ok(()),
        }
    }
}

/// The reading that gives the `expected` width and height, or else a square.
fn choose<T: Copy>(
    readings: &[(T, (usize, usize))],
    expected: Option<(usize, usize)>,
) -> Option<T> {
    let exact = readings.iter().find(|&&(_, size)| Some(size) == expected);
    let square = || readings.iter().find(|(_, (width, height))| width == height);
    exact.or_else(square).map(|&(reading, _)| reading)
}

fn ambiguous(cause: &str, line: usize) -> ReadError {
    ReadError::new(ReadErrorKind::Ambiguous, cause).below(line)
}
