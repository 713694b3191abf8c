//! The characters that a file's pictures are drawn with.

use kinarow_core::{Arrangement, Cell, PlayError, Player};

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::read) enum Content {
    Empty,
    Stone(Player),
    Blocked,
}

impl Content {
    pub(in crate::read) fn put(
        self,
        stones: &mut Arrangement,
        cell: Cell,
    ) -> Result<(), PlayError> {
        match self {
            Self::Empty => _ = stones.lift(cell),
            Self::Stone(player) => stones.place(cell, player)?,
            Self::Blocked => stones.block(cell)?,
        }
        Ok(())
    }
}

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
    /// `1` and `2`, with `0` or `.` for an empty cell. No row then has a number as its label.
    Digits,
}

impl Letters {
    /// The cell that a character stands for.
    #[inline]
    pub(super) fn mark(self, c: char) -> Option<Content> {
        // Most cells are empty, and this spares them the rest.
        if c == '.' {
            return Some(Content::Empty);
        }
        let [first, second] = match self {
            Self::XO => ['x', 'o'],
            Self::BlackWhite => ['b', 'w'],
            Self::RedYellow => ['r', 'y'],
            Self::Digits if c == '0' => return Some(Content::Empty),
            Self::Digits => ['1', '2'],
        };
        match c.to_ascii_lowercase() {
            // `kinarow play` marks forbidden points with a star.
            '_' | '-' | '·' | '*' => Some(Content::Empty),
            '#' => Some(Content::Blocked),
            c if c == first || c == second => {
                Some(Content::Stone(Player::ALL[usize::from(c == second)]))
            }
            _ => None,
        }
    }
}

pub(super) fn is_bar(c: char) -> bool {
    matches!(c, '|' | '│' | '║')
}
