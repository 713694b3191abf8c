//! Draws a game: stones on the points of a grid, in a rack under gravity, or in squares when small.

use crate::MAX_GAME_BYTES;
use crate::error::WriteError;
use crate::record::Record;
use kinarow_core::{Board, Cell, Grid, Move, Player, Sentence, Size, Stones};
use std::fmt::{self, Write};

/// The distance between two cells.
const STEP: u32 = 40;
const RADIUS: u32 = 18;
/// The room for labels around the board.
const MARGIN: u32 = 36;
const CAPTION_LINE: u32 = 20;
/// The most that a stone and its number add to the text.
const STONE_BYTES: usize = 200;
const WIN_COLOUR: &str = "#16a34a";

struct Theme {
    board: &'static str,
    stones: [&'static str; 2],
    numbers: [&'static str; 2],
    sides: [&'static str; 2],
}

const WOOD: Theme = Theme {
    board: "#e6c286",
    stones: ["#1c1c1c", "#fafafa"],
    numbers: ["#fff", "#111"],
    sides: ["Black", "White"],
};

const RACK: Theme = Theme {
    board: "#2457b8",
    stones: ["#d42a2a", "#f7d038"],
    numbers: ["#fff", "#111"],
    sides: ["Red", "Yellow"],
};

pub(super) fn write(record: &Record, board: &Grid) -> Result<String, WriteError> {
    if (board.stone_count() + board.blocked_count()) * STONE_BYTES > MAX_GAME_BYTES {
        return Err(WriteError::TextTooLong);
    }
    let theme = if record.rules.has_gravity() { &RACK } else { &WOOD };
    let captions = captions(record, board, theme);
    // A narrow board is centred over its caption.
    let longest = captions.iter().map(|line| line.chars().count().min(80)).max().unwrap_or(0);
    let board_width = u32::from(board.size().width()) * STEP;
    let width = (board_width + 2 * MARGIN).max(longest as u32 * 8 + MARGIN);
    Ok(Drawing { record, board, theme, captions, width, left: (width - board_width) / 2 }
        .to_string())
}

fn captions(record: &Record, board: &Grid, theme: &Theme) -> Vec<String> {
    let named = |player| Some(format!("{}: {}", theme.sides[player], record.stated_name(player)?));
    let sentence = Sentence::new(board, record.moves.last().copied()).with_ending(record.ending());
    let result = format!("{} ({})", sentence.brief(theme.sides), record.rules);
    Player::ALL.into_iter().filter_map(named).chain([result]).collect()
}

struct Drawing<'a> {
    record: &'a Record,
    board: &'a Grid,
    theme: &'a Theme,
    captions: Vec<String>,
    width: u32,
    /// Where the board starts.
    left: u32,
}

impl fmt::Display for Drawing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (width, captions_top) = (self.width, self.bottom() + MARGIN);
        let height = captions_top + (self.captions.len() as u32 + 1) * CAPTION_LINE - 8;
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="13" text-anchor="middle">"#
        )?;
        writeln!(f, "<title>{}</title>", Escaped(&self.captions.join(", ")))?;
        let comments = self.record.comments();
        if !comments.is_empty() {
            writeln!(f, "<desc>{}</desc>", Escaped(&comments.join("\n")))?;
        }
        writeln!(f, r##"<rect width="{width}" height="{height}" fill="#fff"/>"##)?;
        self.empty_board(f)?;
        self.blocked_cells(f)?;
        self.labels(f)?;
        self.winning_lines(f)?;
        self.stones(f)?;
        self.numbers(f)?;
        for (line, caption) in (0..).zip(&self.captions) {
            let (x, y) = (width / 2, captions_top + 12 + line * CAPTION_LINE);
            writeln!(f, r#"<text x="{x}" y="{y}">{}</text>"#, Escaped(caption))?;
        }
        writeln!(f, "</svg>")
    }
}

impl Drawing<'_> {
    fn size(&self) -> Size {
        self.board.size()
    }

    fn bottom(&self) -> u32 {
        MARGIN / 2 + u32::from(self.size().height()) * STEP
    }

    fn centre(&self, cell: Cell) -> (u32, u32) {
        let from_edge = |coordinate: u16| u32::from(coordinate) * STEP + STEP / 2;
        (self.left + from_edge(cell.col), self.bottom() - from_edge(cell.row))
    }

    fn empty_board(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (left, top, size) = (self.left, MARGIN / 2, self.size());
        let (width, height) = (u32::from(size.width()) * STEP, u32::from(size.height()) * STEP);
        let area = format_args!(r#"x="{left}" y="{top}" width="{width}" height="{height}" rx="6""#);
        writeln!(f, r#"<rect {area} fill="{}"/>"#, self.theme.board)?;
        if self.record.rules.has_gravity() {
            // A pattern, so that the text does not grow with the area.
            return writeln!(
                f,
                r##"<defs><pattern id="holes" x="{left}" y="{top}" width="{STEP}" height="{STEP}" patternUnits="userSpaceOnUse"><circle cx="{0}" cy="{0}" r="{1}" fill="#fff"/></pattern></defs><rect {area} fill="url(#holes)"/>"##,
                STEP / 2,
                RADIUS - 1
            );
        }
        // Small games are played in the squares, and large ones on the points.
        let (inset, first) = if size.longer_side() <= 5 { (0, STEP) } else { (STEP / 2, STEP / 2) };
        write!(f, r##"<path stroke="#5b4423" fill="none" d=""##)?;
        for x in (first..width).step_by(STEP as usize) {
            write!(f, "M{} {}v{}", left + x, top + inset, height - 2 * inset)?;
        }
        for y in (first..height).step_by(STEP as usize) {
            write!(f, "M{} {}h{}", left + inset, top + y, width - 2 * inset)?;
        }
        writeln!(f, r#""/>"#)
    }

    /// A grey square hides the grid or the hole.
    fn blocked_cells(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.board.blocked().map(|cell| self.centre(cell)).try_for_each(|(x, y)| {
            let (x, y, side) = (x - RADIUS, y - RADIUS, 2 * RADIUS);
            writeln!(
                f,
                r##"<rect class="blocked" x="{x}" y="{y}" width="{side}" height="{side}" rx="3" fill="#6b7280"/>"##
            )
        })
    }

    fn labels(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, r##"<g fill="#555">"##)?;
        for cell in (0..self.size().width()).map(|col| Cell::new(col, 0)) {
            let (x, y, name) = (self.centre(cell).0, self.bottom() + 18, cell.to_string());
            writeln!(f, r#"<text x="{x}" y="{y}">{}</text>"#, name.trim_end_matches('1'))?;
        }
        for row in 0..self.size().height() {
            let (x, y) = (self.left - MARGIN / 2, self.centre(Cell::new(0, row)).1 + 5);
            writeln!(f, r#"<text x="{x}" y="{y}">{}</text>"#, row + 1)?;
        }
        writeln!(f, "</g>")
    }

    /// A stroke and a ring for each stone lie under the stones, so that they hide no number.
    fn winning_lines(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for line in self.board.winning_lines() {
            let cells: Vec<_> = line.cells().collect();
            // A line that crosses a seam is drawn in its pieces.
            for piece in cells.chunk_by(|&cell, &next| cell.step(line.direction(), 1) == Some(next))
            {
                let ((x1, y1), (x2, y2)) =
                    (self.centre(piece[0]), self.centre(piece[piece.len() - 1]));
                writeln!(
                    f,
                    r#"<line class="win" x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}" stroke="{WIN_COLOUR}" stroke-width="{RADIUS}"/>"#
                )?;
            }
            for (x, y) in line.cells().map(|cell| self.centre(cell)) {
                writeln!(
                    f,
                    r#"<circle cx="{x}" cy="{y}" r="{}" fill="{WIN_COLOUR}"/>"#,
                    RADIUS + 4
                )?;
            }
        }
        Ok(())
    }

    fn stones(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for player in Player::ALL {
            writeln!(f, r##"<g fill="{}" stroke="#222">"##, self.theme.stones[player])?;
            for (x, y) in self.board.stones(player).map(|cell| self.centre(cell)) {
                writeln!(f, r#"<circle cx="{x}" cy="{y}" r="{RADIUS}"/>"#)?;
            }
            writeln!(f, "</g>")?;
        }
        Ok(())
    }

    /// A pass takes a number too, so that they agree with those in error messages.
    fn numbers(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = self.record.moves.len().max(1).ilog10() + 1;
        writeln!(f, r#"<g font-size="{}" font-weight="bold">"#, (42 / digits).min(16))?;
        for (number, mv) in (1..).zip(&self.record.moves) {
            if let Move::Place(cell) = *mv
                && let Some(player) = self.board.stone(cell)
            {
                let ((x, y), colour) = (self.centre(cell), self.theme.numbers[player]);
                writeln!(f, r#"<text x="{x}" y="{y}" dy=".35em" fill="{colour}">{number}</text>"#)?;
            }
        }
        writeln!(f, "</g>")
    }
}

/// Text that stays text in XML. A character that XML cannot hold becomes U+FFFD.
struct Escaped<'a>(&'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '\t' | '\n' | '\r' => f.write_char(c),
            ..' ' | '\u{fffe}' | '\u{ffff}' => f.write_char(char::REPLACEMENT_CHARACTER),
            _ => f.write_char(c),
        })
    }
}
