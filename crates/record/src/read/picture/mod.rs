//! Pictures: rows of `X`, `O` and empty cells, as people type them and as boards print.
//!
//! Whatever could be taken for two different boards is an error, unless the rules settle it.

mod cells;
mod hand;
mod hash;
mod layout;
mod line;
mod marks;
mod prose;
mod readings;
mod row;
mod split;

use super::context::{Context, Preface};
use super::head::{Head, MAX_TITLE_LINES};
use super::{leftover, moves};
use crate::claim;
use crate::error::ReadError;
use crate::record::Record;
use crate::text::{self, decode, quote, trim};
use crate::warning::Warning;
pub(super) use cells::Cells;
use kinarow_core::{Player, Size};
use layout::Layout;
use line::Line;
use marks::Letters;
pub(super) use marks::{Content, Hand};
use row::Row;
pub(super) use split::{next_blank_line, split};

/// One garbled line of a move list may look like a row, and a picture's title like a move.
pub(super) fn fits(head: &Head<'_>) -> bool {
    let hand = Hand { letters: Letters::of(head.whole, head.context.rules), ..Hand::default() };
    let lines: Vec<_> = hash::codes(head.whole, hand).take(MAX_TITLE_LINES).collect();
    // With no column labels, `4 # X` is a move and a comment.
    let has_labels = lines.iter().any(|line| trim(line).starts_with('a') && !resembles_moves(line));
    let resembles_moves = |line: &str| match line.split_once('#') {
        Some((code, _)) if !has_labels && Row::of(line, hand).cells.len() < 3 => {
            resembles_moves(code)
        }
        _ => resembles_moves(line),
    };
    let needed = lines.iter().filter(|line| resembles_moves(line)).count();
    // Among moves, a line that starts with `#` is a comment, whatever it draws.
    let is_game = |line: &str| trim(line) == "[]" || moves::is_plainly_moves(line, head.context);
    let has_moves = needed > 0 || lines.iter().any(|line| is_game(line));
    let is_comment = |line: &str| has_moves && trim(line).starts_with('#');
    let others = lines.iter().filter(|line| !resembles_moves(line) && !is_comment(line));
    hand.letters == Letters::Digits
        || others.filter(|line| shows_marks(line, hand)).count() >= needed.max(1)
}

fn shows_marks(line: &str, hand: Hand) -> bool {
    // In a move list, `--` is a pass.
    let is_passes = || line.split(text::is_space).all(|word| word.is_empty() || word == "--");
    match Line::of(line, hand) {
        // A number and a dot, as in `4453.`, is no labelled row.
        Line::Row(row) if row.label.is_some() && row.cells.len() == 1 && row.span == (0, 0) => {
            false
        }
        Line::Row(row) => row.fault.is_none() && !is_passes(),
        Line::Whole(text) => {
            let rows = prose::split_side(text, hand.letters).0.split('/');
            text.starts_with('[') || rows.take(2).all(|row| shows_marks(row, hand))
        }
        _ => false,
    }
}

fn resembles_moves(line: &str) -> bool {
    // With its result, `44 *` is two columns, and not an empty cell in row 44.
    let scored = claim::split_score(trim(line)).filter(|(moves, _)| !moves.is_empty());
    match trim(scored.map_or(line, |(moves, _)| moves)).as_bytes() {
        [letter, b'1'..=b'9', ..] if letter.is_ascii_alphabetic() => {
            !leftover::is_value_of_a_move(line)
        }
        [b'[', b'[', b'0'..=b'9', ..] => true,
        columns => columns.iter().all(u8::is_ascii_digit),
    }
}

/// Whether a line is surely part of a picture, and no ornament such as `-----` or `xoxo`.
pub(super) fn is_plainly_stones(line: &str) -> bool {
    let row = Row::of(&line.replace('/', ""), Hand::default());
    row.is_sound() && row.cells.len() > 2 && row.has_stones() && line.contains(['.', '|'])
}

fn hand(context: &Context) -> Hand {
    if let Preface::Hand(hand) = context.preface { hand } else { Hand::default() }
}

pub(super) fn parse(text: &[u8], context: &Context) -> Result<Record, ReadError> {
    parse_in(hand(context), text, None, context)
}

/// A picture that stands by itself, as in a table's field.
pub(super) fn read(
    text: &[u8],
    to_move: Option<Player>,
    context: &Context,
) -> Result<Record, ReadError> {
    parse_in(Hand::of(text, None), text, to_move, context)
}

fn parse_in(
    hand: Hand,
    text: &[u8],
    mut to_move: Option<Player>,
    context: &Context,
) -> Result<Record, ReadError> {
    let mut layout = Layout::default();
    let mut skipped = Vec::new();
    let width = hash::row_width(text, hand);
    // The first line since the last row that was neither a row nor a rule, and whether it was blank.
    let mut interruption = None;
    for (index, bytes) in text::lines(text).enumerate() {
        let line = decode(bytes);
        let (code, comment) = hash::split(&line, hand, width);
        if !comment.is_empty() && prose::side_to_move(comment, hand.letters).is_some() {
            leftover::add(&mut skipped, [Warning::Skipped(trim(comment).into())]);
        }
        let mut side = None;
        match Line::of(code, hand) {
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
            Line::Whole(line) => {
                let picture;
                (picture, side) = prose::split_side(line, hand.letters);
                rows_of_line(picture, hand, |row| layout.add(index, row))
                    .map_err(|e| e.below(index))?;
            }
            Line::Columns(columns) => layout.label_columns(index, columns),
            Line::Rule => {}
            Line::Blank if bytes.contains(&b'#') => {}
            Line::Blank => _ = interruption.get_or_insert((index, true)),
            Line::ToMove(player) => {
                (side, interruption) = (Some(player), Some((index, false)));
                if !prose::gives_only_the_side(code, hand.letters) {
                    leftover::add(&mut skipped, [Warning::OnlySide(trim(code).into())]);
                }
            }
            Line::Prose
                if code.to_ascii_lowercase().contains("to move")
                    && !leftover::is_a_programs(code) =>
            {
                let cause = format_args!("{}: expected `X to move` or `O to move`", quote(code));
                return Err(ReadError::syntax(cause).below(index));
            }
            Line::Prose => {
                interruption = Some((index, false));
                leftover::add(&mut skipped, leftover::line(code));
            }
        }
        if side.is_some_and(|side| to_move.replace(side) == Some(side.opponent())) {
            return Err(ReadError::ambiguous("both sides are said to be to move").below(index));
        }
    }
    let (cells, labels) = layout.finish(context.rules)?;
    let mut record = match hand.letters {
        Letters::RedYellow => cells.into_record_of_discs(to_move, context)?,
        _ => cells.into_record(to_move, context)?,
    };
    record.warnings.extend(labels.into_iter().chain(skipped));
    Ok(record)
}

/// Hands on each row of `XO./.X./..O` or of `[["X","O"," "],...]`.
fn rows_of_line(
    picture: &str,
    hand: Hand,
    mut add: impl FnMut(Row) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let Some(opened) = picture.strip_prefix('[') else {
        let is_spaced = picture.contains(' ') && picture.split(" / ").all(|row| !row.contains('/'));
        let mut add = |row| add(Row::of(row, hand));
        return match is_spaced {
            true => picture.split(" / ").try_for_each(&mut add),
            false => picture.split('/').try_for_each(&mut add),
        };
    };
    let cut_off = || ReadError::cut_off("the picture is cut off: a `]` is missing");
    let mut rest = opened.trim_end_matches(',').strip_suffix(']').ok_or_else(cut_off)?;
    while !trim(rest).is_empty() {
        let (row, after) = rest.split_once(']').ok_or_else(cut_off)?;
        let cells = trim(row).strip_prefix('[').ok_or_else(|| not_a_cell(row))?;
        let most = usize::from(Size::MAX_SIDE) + 1;
        add(Row::of_cells(
            cells
                .split(',')
                .take(most)
                .map(|cell| quoted_cell(cell, hand))
                .collect::<Result<_, _>>()?,
        ))?;
        rest = trim(after).strip_prefix(',').unwrap_or(after);
    }
    Ok(())
}

fn quoted_cell(text: &str, hand: Hand) -> Result<Content, ReadError> {
    let text = trim(text);
    let unquoted = ['"', '\''].iter().find_map(|&mark| text.strip_prefix(mark)?.strip_suffix(mark));
    let mut chars = trim(unquoted.ok_or_else(|| not_a_cell(text))?).chars();
    match (chars.next(), chars.next()) {
        (None, _) => Ok(Content::Empty),
        (Some(c), None) => hand.letters.mark(c).ok_or_else(|| not_a_cell(text)),
        _ => Err(not_a_cell(text)),
    }
}

fn not_a_cell(text: &str) -> ReadError {
    ReadError::syntax(format_args!(r#"{} is not a cell; expected "X", "O" or " ""#, quote(text)))
}
