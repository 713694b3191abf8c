//! The places where a picture has two readings. Each takes the one that gives the rules' own size,
//! or else a square, and is otherwise an error.

use super::marks::Content;
use super::row::Row;
use crate::error::ReadError;

/// A width and a height.
pub(super) type Shape = (usize, usize);

/// Long dashes are a rule line, and so are any among labelled rows.
///
/// ```text
/// X|O|X
/// -----
/// ```
pub(super) fn long_rules(rows: &mut Vec<Row>) {
    let Some(solid) = Solid::of(rows) else { return };
    rows.retain(|row| {
        let is_long = row.is_unspaced()
            && row.cells.len() > solid.width
            && (solid.is_spaced || solid.has_empty_cells && !solid.has_dashes);
        !(row.is_dashes() && (solid.has_labels || is_long))
    });
}

/// The second line of a Markdown table is no row, and nor is a heading with nothing in it.
///
/// ```text
/// |X|O| |      | | | |
/// |-|-|-|      |-|-|-|
/// | |X| |      |X|O| |
/// | | |O|      ...
/// ```
pub(super) fn markdown(rows: &mut Vec<Row>, has_column_labels: bool, own: Option<Shape>) {
    let at = usize::from(!has_column_labels);
    let Some(width) = rows.get(at).filter(|row| row.has_bars).map(|row| row.cells.len()) else {
        return;
    };
    let is_own = |height: usize| own == Some((width, height));
    let is_heading = |row: &Row| row.has_bars && !row.has_stones() && row.dashes == 0;
    if rows[at].is_dashes() && !is_own(rows.len()) && !(rows.len() > 4 && alternate(rows)) {
        let is_only = rows.iter().filter(|row| row.dashes > 0).count() == 1;
        let has_others = || rows.iter().any(|row| row.dashes == 0 && row.has_empty_cells());
        let is_plain = is_only && (has_others() || rows.len() - 1 == width);
        if is_own(rows.len() - 1) || is_plain || is_heading(&rows[0]) && is_own(rows.len() - 2) {
            rows.remove(at);
        }
    }
    if let [heading, first, second, ..] = &rows[..]
        && is_heading(heading)
        && [first.line, second.line] == [heading.line + 2, heading.line + 3]
        && is_own(rows.len() - 1)
    {
        rows.remove(0);
    }
}

/// Dashes between all the rows, or around them, are rule lines or rows of empty cells.
///
/// ```text
/// XO.      ---
/// ---      .X.
/// .X.      ---
/// ```
pub(super) fn short_rules(rows: &mut Vec<Row>, own: Option<Shape>) -> Result<(), ReadError> {
    let Some(Solid { width, has_dashes: false, .. }) = Solid::of(rows) else { return Ok(()) };
    let dashes: Vec<bool> = rows.iter().map(Row::is_dashes).collect();
    let count = dashes.iter().filter(|&&is_dashes| is_dashes).count();
    let frames = count == 2 && matches!(dashes[..], [true, .., true]);
    let fitting = rows.iter().find(|row| row.is_dashes() && row.cells.len() == width);
    let Some(line) = fitting.filter(|_| alternate(rows) || frames).map(|row| row.line) else {
        return Ok(());
    };
    let readings = [(false, (width, dashes.len())), (true, (width, dashes.len() - count))];
    let cause = "these dashes may be a rule line or a row; write empty cells as `.`";
    if choose(&readings, own).ok_or_else(|| ReadError::ambiguous(cause).below(line))? {
        rows.retain(|row| !row.is_dashes());
    }
    Ok(())
}

/// A `|` at the edge of every row is a frame, or parts off a label, or has an empty cell beside it.
///
/// ```text
/// |X|O|.|      3|X|O|.      |X|
/// |.|X|.|      2|.|X|.      |O|
/// ```
pub(super) fn edges(rows: &mut [Row], expected: Option<Shape>) -> Result<(), ReadError> {
    let Some(first) = rows.first() else { return Ok(()) };
    let mut frame = [0, 1].map(|end| rows.iter().all(|row| row.open_ends[end]));
    if frame != [false; 2] {
        let width = |frame: [bool; 2]| {
            first.cells.len() + (0..2).filter(|&end| first.open_ends[end] && !frame[end]).count()
        };
        let after_labels = [frame[0] && first.label.is_some(), false];
        let readings =
            [frame, [false; 2], after_labels].map(|frame| (frame, (width(frame), rows.len())));
        let is_flush = frame == [true; 2] && !first.is_indented;
        let cause = "a `|` at the edge may be a frame or have an empty cell beside it; \
            write empty cells as `.`";
        let chosen = choose(&readings, expected).or(is_flush.then_some(frame));
        frame = chosen.ok_or_else(|| ReadError::ambiguous(cause).below(first.line))?;
    }
    for row in rows {
        if row.open_ends[0] && !frame[0] {
            row.cells.insert(0, Content::Empty);
        }
        if row.open_ends[1] && !frame[1] {
            row.cells.push(Content::Empty);
        }
    }
    Ok(())
}

/// One row with as many cells as the rules' board is that board.
///
/// ```text
/// XO..X...O      XO./.X./..O
/// ```
pub(super) fn flat(rows: &mut Vec<Row>, own: Option<Shape>) {
    if let ([row], Some((width, height @ 2..))) = (&rows[..], own)
        && row.label.is_none()
        && row.cells.len() == width * height
    {
        let part = |cells: &[_]| Row { line: row.line, ..Row::of_cells(cells.to_vec()) };
        *rows = row.cells.chunks(width).map(part).collect();
    }
}

/// Where no empty cell has a mark, spaces may stand for some. So stones alone must line up, and
/// must not be only some rows or some columns of a preset's board.
///
/// ```text
/// X··      XOX
/// ·O·      OXO      XX·OO·XX·O
/// ··X      ···
/// ```
pub(super) fn spaces(rows: &[Row], preset: Option<Shape>) -> Result<(), ReadError> {
    let (width, height) = (rows[0].cells.len(), rows.len());
    if width == height || rows.iter().any(|row| row.has_bars || row.has_empty_cells()) {
        return Ok(());
    }
    if let Some(pair) = rows.windows(2).find(|pair| pair[0].span != pair[1].span) {
        let cause = "the rows do not line up; write empty cells as `.`";
        return Err(ReadError::ambiguous(cause).below(pair[1].line));
    }
    match preset {
        Some((cols, lines))
            if height < lines && (width == cols || height == 1)
                || width < cols && height == lines =>
        {
            let cause = format_args!(
                "these stones fill {width}x{height} of {cols}x{lines}; \
                write empty cells as `.`, or spell the size out in the rules"
            );
            Err(ReadError::ambiguous(cause).below(rows[0].line))
        }
        _ => Ok(()),
    }
}

/// Whether every other row is dashes.
fn alternate(rows: &[Row]) -> bool {
    rows.len() > 2 && rows.windows(2).all(|pair| pair[0].is_dashes() != pair[1].is_dashes())
}

/// What the rows that are not all dashes are like.
struct Solid {
    width: usize,
    has_dashes: bool,
    has_empty_cells: bool,
    has_labels: bool,
    is_spaced: bool,
}

impl Solid {
    /// `None` unless there are rows of both sorts.
    fn of(rows: &[Row]) -> Option<Self> {
        rows.iter().find(|row| row.is_dashes())?;
        let solid = || rows.iter().filter(|row| !row.is_dashes());
        Some(Self {
            width: solid().map(|row| row.cells.len()).max()?,
            has_dashes: solid().any(|row| row.dashes > 0),
            has_empty_cells: solid().any(|row| row.has_empty_cells()),
            has_labels: solid().next()?.label.is_some(),
            is_spaced: solid().any(|row| row.has_bars || !row.is_unspaced()),
        })
    }
}

/// The reading that gives the `expected` shape, or else a square.
fn choose<T: Copy>(readings: &[(T, Shape)], expected: Option<Shape>) -> Option<T> {
    let exact = readings.iter().find(|&&(_, shape)| Some(shape) == expected);
    let square = || readings.iter().find(|(_, (width, height))| width == height);
    exact.or_else(square).map(|&(reading, _)| reading)
}
