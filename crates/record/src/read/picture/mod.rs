//! Pictures: rows of `X`, `O` and empty cells, as people type them and as boards print.
//!
//! Whatever could be taken for two different boards is an error, unless the rules settle it.

mod layout;
mod line;
mod split;

use super::common::missing_rules;
use crate::error::{ReadError, ReadErrorKind};
use crate::record::Record;
use crate::text::{self, notation, quote, split_comment, trim};
use kinarow_core::{Cell, Move, Player, Rules, RulesSpec, Setup, Size};
use layout::{Layout, own_size};
use line::{Line, Row};
pub(super) use split::{next_blank_line, split};

/// Whether this line, without its comment, shows that a file holds pictures.
pub(super) fn shows_marks(line: &str) -> bool {
    // In a move list, `--` is a pass.
    let is_passes = || line.split(text::is_space).all(|word| word.is_empty() || word == "--");
    match Line::of(line) {
        // A number and a dot, as in `4453.`, is no labelled row.
        Line::Row(row) if row.label.is_some() && row.cells.len() == 1 && row.span == (0, 0) => {
            false
        }
        Line::Row(row) => row.fault.is_none() && !is_passes(),
        Line::Whole(text) => text.starts_with('[') || text.split('/').take(2).all(shows_marks),
        _ => false,
    }
}

pub(super) fn parse(text: &[u8], given: Option<RulesSpec>) -> Result<Record, ReadError> {
    let mut layout = Layout::default();
    let mut to_move = None;
    // The first line since the last row that was neither a row nor a rule, and whether it was blank.
    let mut interruption = None;
    for (index, bytes) in text::lines(text).enumerate() {
        let code = notation(split_comment(bytes).0);
        match Line::of(&code) {
            Line::Row(row) => {
                layout.add(index, row).map_err(|error| error.below(index))?;
                match interruption.take() {
                    Some((at, false)) if layout.height() > 1 => {
                        return Err(ReadError::syntax("this line is not a row of marks").below(at));
                    }
                    Some((at, true)) if layout.height() > 1 => layout.note_blank_line(at),
                    _ => {}
                }
            }
            Line::Whole(picture) => {
                let (picture, side) = line::split_side(picture);
                to_move = side;
                rows_of_line(picture, |row| layout.add(index, row)).map_err(|e| e.below(index))?;
            }
            Line::Columns(count) => layout.label_columns(index, count),
            Line::Rule => {}
            Line::Blank if bytes.contains(&b'#') => {}
            Line::Blank => _ = interruption.get_or_insert((index, true)),
            Line::ToMove(player) => (to_move, interruption) = (Some(player), Some((index, false))),
            Line::Prose if code.to_ascii_lowercase().contains("to move") => {
                let cause = format_args!("{}: expected `X to move` or `O to move`", quote(&code));
                return Err(ReadError::syntax(cause).below(index));
            }
            Line::Prose => interruption = Some((index, false)),
        }
    }
    let (size, rows) = layout.finish(own_size(given))?;
    let mut setup = Setup::new(size);
    setup.to_move = to_move;
    for (row, marks) in (0..size.height()).rev().zip(rows) {
        for (col, player) in (0..).zip(marks).filter_map(|(col, mark)| Some((col, mark?))) {
            let placed = setup.stones.place(Cell { col, row }, player);
            placed.map_err(|cause| ReadError::new(ReadErrorKind::Illegal, cause))?;
        }
    }
    let no_moves: [Move; 0] = [];
    Ok(Record::from_setup(rules(given, size)?, setup, no_moves))
}

fn rules(given: Option<RulesSpec>, size: Size) -> Result<Rules, ReadError> {
    let is_tictactoe = size == Rules::TICTACTOE.size();
    match given {
        Some(given) => {
            given.complete(Some(size), is_tictactoe.then_some(3)).map_err(ReadError::rules)
        }
        None if is_tictactoe => Ok(Rules::TICTACTOE),
        None => Err(missing_rules(format_args!("a {size} picture"))),
    }
}

/// Hands on each row of `XO./.X./..O` or of `[["X","O"," "],...]`.
fn rows_of_line(
    picture: &str,
    mut add: impl FnMut(Row) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let Some(opened) = picture.strip_prefix('[') else {
        let slash = if picture.split(" / ").all(|row| !row.contains('/')) { " / " } else { "/" };
        return picture.split(slash).try_for_each(|row| add(Row::of(row)));
    };
    let cut_off =
        || ReadError::new(ReadErrorKind::CutOff, "the picture is cut off: a `]` is missing");
    let mut rest = opened.trim_end_matches(',').strip_suffix(']').ok_or_else(cut_off)?;
    while !trim(rest).is_empty() {
        let (row, after) = rest.split_once(']').ok_or_else(cut_off)?;
        let cells = trim(row).strip_prefix('[').ok_or_else(|| not_a_cell(row))?;
        let most = usize::from(Size::MAX_SIDE) + 1;
        add(Row::of_cells(
            cells.split(',').take(most).map(quoted_cell).collect::<Result<_, _>>()?,
        ))?;
        rest = trim(after).strip_prefix(',').unwrap_or(after);
    }
    Ok(())
}

fn quoted_cell(text: &str) -> Result<Option<Player>, ReadError> {
    let text = trim(text);
    let unquoted = ['"', '\''].iter().find_map(|&mark| text.strip_prefix(mark)?.strip_suffix(mark));
    let mut chars = trim(unquoted.ok_or_else(|| not_a_cell(text))?).chars();
    match (chars.next(), chars.next()) {
        (None, _) => Ok(None),
        (Some(c), None) => line::mark(c).ok_or_else(|| not_a_cell(text)),
        _ => Err(not_a_cell(text)),
    }
}

fn not_a_cell(text: &str) -> ReadError {
    ReadError::syntax(format_args!(r#"{} is not a cell; expected "X", "O" or " ""#, quote(text)))
}
