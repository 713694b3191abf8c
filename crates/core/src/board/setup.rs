use crate::geometry::Size;
use crate::stones::{Arrangement, Player};

/// A position being edited. Anything goes until [`Board::load`](crate::Board::load) validates it.
///
/// ```
/// use kinarow_core::{Board, Grid, Player, Rules, Setup, SetupError};
///
/// let mut board = Grid::new(Rules::TICTACTOE);
/// let mut setup = Setup::new(Rules::TICTACTOE.size());
/// setup.stones.place("b2".parse()?, Player::Second)?;
/// assert_eq!(board.load(&setup), Err(SetupError::Counts { first: 0, second: 1 }));
///
/// setup.to_move = Some(Player::First);
/// board.load(&setup)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Setup {
    /// The stones.
    pub stones: Arrangement,
    /// The side to move. If it is stated, as in a puzzle, any stone counts are accepted. With
    /// several stones a turn, that side may then also have moved last.
    ///
    /// Otherwise the counts decide. Under renju, where passes allow any counts, the side after the
    /// one that completed a run is to move; with no run, black, unless black has more stones.
    pub to_move: Option<Player>,
}

impl Setup {
    /// No stones, and no side stated.
    pub fn new(size: Size) -> Self {
        Arrangement::new(size).into()
    }
}

/// These stones, with no side stated.
impl From<Arrangement> for Setup {
    fn from(stones: Arrangement) -> Self {
        Self { stones, to_move: None }
    }
}
