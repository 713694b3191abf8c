//! Renju's 26 standard openings.

use super::line::Game;
use crate::board::Board;
use crate::geometry::{Cell, Symmetry};
use core::fmt;

/// Black's third stone, right and up from the centre, and the name. White's is at (0, 1).
#[rustfmt::skip]
const DIRECT: [((i32, i32), &str); 13] = [
    ((0, 2), "Kansei"), ((1, 2), "Keigetsu"), ((2, 2), "Sosei"),
    ((1, 1), "Kagetsu"), ((2, 1), "Zangetsu"),
    ((1, 0), "Ugetsu"), ((2, 0), "Kinsei"),
    ((0, -1), "Shogetsu"), ((1, -1), "Kyugetsu"), ((2, -1), "Shingetsu"),
    ((0, -2), "Zuisei"), ((1, -2), "Sangetsu"), ((2, -2), "Yusei"),
];

/// Likewise, with white's at (1, 1).
#[rustfmt::skip]
const INDIRECT: [((i32, i32), &str); 13] = [
    ((2, 2), "Chosei"), ((2, 1), "Kyogetsu"), ((2, 0), "Kosei"), ((2, -1), "Suigetsu"), ((2, -2), "Ryusei"),
    ((1, 0), "Ungetsu"), ((1, -1), "Hogetsu"), ((1, -2), "Rangetsu"),
    ((0, -1), "Gingetsu"), ((0, -2), "Myojo"),
    ((-1, -1), "Shagetsu"), ((-1, -2), "Meigetsu"),
    ((-2, -2), "Suisei"),
];

/// One of renju's 26 openings: black on the centre, white in the central 3×3 and black in the central 5×5,
/// up to symmetry. Prints as its number, from `D1` to `D13` for the direct ones and `I1` to `I13` for the others.
///
/// ```
/// use kinarow_core::{Game, Grid, Move, Rules, StandardOpening};
///
/// let moves: Vec<Move> = "h8 g7 i7".split(' ').map(str::parse).collect::<Result<_, _>>()?;
/// let opening = StandardOpening::of(&Game::from_moves(Grid::new(Rules::RENJU), moves)?).unwrap();
/// assert_eq!((opening.to_string().as_str(), opening.name()), ("I7", "Hogetsu"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StandardOpening {
    is_direct: bool,
    index: usize,
}

impl StandardOpening {
    /// The one that a game's first three moves make, on an empty square board with a centre.
    pub fn of(game: &Game<impl Board>) -> Option<Self> {
        let (board, size) = (game.board(), game.board().size());
        let played = game.moves().filter_map(|mv| mv.cell()).count();
        let fits = size.width() == size.height()
            && size.width() % 2 == 1
            && board.empty_count() + played == size.area()
            && board.rules().stones_per_turn() == 1;
        let mut moves = game.moves().map(|mv| mv.cell().filter(|_| fits));
        let stones = [moves.next()??, moves.next()??, moves.next()??];
        let centre = i32::from(size.width() / 2);
        let offset = |Cell { col, row }| (i32::from(col) - centre, i32::from(row) - centre);
        Symmetry::ALL.into_iter().find_map(|symmetry| {
            let [first, second, third] = stones.map(|cell| symmetry.apply(cell, size).map(offset));
            let is_direct = second? == (0, 1);
            let index = table(is_direct).iter().position(|&(own, _)| Some(own) == third)?;
            (first? == (0, 0) && (is_direct || second? == (1, 1)))
                .then_some(Self { is_direct, index })
        })
    }

    /// Whether white's stone is beside the centre, and not diagonally next to it.
    pub const fn is_direct(self) -> bool {
        self.is_direct
    }

    /// Its number among the 13 of its kind, from 1.
    pub const fn number(self) -> usize {
        self.index + 1
    }

    /// Its Japanese name, in Latin letters.
    pub fn name(self) -> &'static str {
        table(self.is_direct)[self.index].1
    }
}

fn table(is_direct: bool) -> &'static [((i32, i32), &'static str)] {
    if is_direct { &DIRECT } else { &INDIRECT }
}

impl fmt::Display for StandardOpening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::excerpt::pad(
            f,
            format_args!("{}{}", if self.is_direct { 'D' } else { 'I' }, self.number()),
        )
    }
}
