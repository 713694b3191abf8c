use crate::board::Board;
use crate::geometry::Cell;
use crate::rules::{EndedBy, Ending, Foul, Outcome, Reason, renju};
use crate::stones::{Move, Player};
use core::fmt::{self, Display};

/// How a game stands, in words for people and with no full stop. The wording may change.
///
/// ```
/// use kinarow_core::{Cell, Game, Grid};
///
/// let game = Game::from_moves(Grid::new("2x1,k=1".parse()?), [Cell::new(1, 0)])?;
/// assert_eq!(game.sentence().to_string(), "X, the first player, wins with b1");
/// assert_eq!(game.sentence().brief(["Red", "Yellow"]).to_string(), "Red wins");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Sentence<'a, B> {
    board: &'a B,
    last: Option<Cell>,
    ending: Option<Ending>,
}

impl<'a, B: Board> Sentence<'a, B> {
    /// The sentence for a position, and the move that led to it if that is known.
    pub fn new(board: &'a B, last: Option<Move>) -> Self {
        Self { board, last: last.and_then(Move::cell), ending: None }
    }

    /// The sentence for a game that was given this result. It is told only if the stones show none.
    #[must_use]
    pub fn with_ending(self, ending: Option<Ending>) -> Self {
        Self { ending: ending.filter(|_| self.board.outcome().is_none()), ..self }
    }

    /// A shorter form, to stand beside a drawing that shows the lines, with these names for the
    /// sides.
    pub fn brief(self, sides: [impl Display; 2]) -> impl Display {
        fmt::from_fn(move |f| {
            let winner = match self.board.outcome() {
                None if let Some(ending) = self.ending => return tell(f, ending, &sides),
                None => return write!(f, "{} to move", sides[self.board.to_move()]),
                Some(Outcome::Draw) => return self.draw(f),
                Some(Outcome::Win(winner)) => winner,
            };
            write!(f, "{} wins", sides[winner])?;
            match (self.foul(), self.last) {
                (Some(foul), Some(cell)) => write!(f, ": {cell} is forbidden ({foul})"),
                (Some(foul), None) => write!(f, " by a foul ({foul})"),
                _ if self.board.rules().is_misere() => {
                    write!(f, ": {} completed a line", sides[winner.opponent()])
                }
                _ => Ok(()),
            }
        })
    }

    /// The foul that ended the game. With no last move, it is an overline wherever that is one.
    fn foul(&self) -> Option<Foul> {
        let winner = self.board.outcome()?.winner()?;
        let at = |cell| {
            self.board.rules().foul(self.board, winner.opponent(), cell, renju::MAX_STEPS).ok()?
        };
        let is_foul = self.board.reason() == Some(Reason::Foul);
        let mut possible = [Foul::Overline, Foul::DoubleThree].into_iter();
        let unseen = possible.find(|&foul| self.board.rules().forbids(winner.opponent(), foul));
        is_foul.then(|| self.last.map_or(unseen, at))?
    }

    fn draw(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.board.reason() {
            Some(Reason::Passes) => "A draw: both sides passed",
            _ => "A draw: the board is full",
        })
    }

    fn win(&self, f: &mut fmt::Formatter<'_>, winner: Player) -> fmt::Result {
        write!(f, "{}, the {winner} player, wins", winner.symbol())?;
        let loser = winner.opponent().symbol();
        if let Some(foul) = self.foul() {
            write!(f, " by a foul: {loser}'s {foul}")?;
            return self.last.map_or(Ok(()), |cell| write!(f, " on {cell}"));
        } else if self.board.rules().is_misere() {
            write!(f, ": {loser} completed")?;
        } else {
            f.write_str(" with")?;
        }
        self.board.winning_lines().enumerate().try_for_each(|(index, line)| {
            f.write_str(if index > 0 { " and" } else { "" })?;
            line.cells().try_for_each(|cell| write!(f, " {cell}"))
        })
    }
}

impl<B: Board> Display for Sentence<'_, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.board.outcome() {
            None if let Some(ending) = self.ending => {
                tell(f, ending, &["X, the first player,", "O, the second player,"])
            }
            None => write!(f, "{} to move: the game is ongoing", self.board.to_move().symbol()),
            Some(Outcome::Draw) => self.draw(f),
            Some(Outcome::Win(winner)) => self.win(f, winner),
        }
    }
}

fn tell(f: &mut fmt::Formatter<'_>, ending: Ending, sides: &[impl Display; 2]) -> fmt::Result {
    match ending.claim {
        Outcome::Win(winner) => write!(f, "{} wins", sides[winner])?,
        Outcome::Draw => f.write_str("A draw")?,
    }
    match ending.ended_by {
        Some(EndedBy::Time) => f.write_str(" on time"),
        Some(way) => write!(f, " by {way}"),
        None => f.write_str(" by the stated result"),
    }
}

#[cfg(feature = "alloc")]
impl crate::game::GameTree {
    /// How the game stands at the cursor, in words.
    pub fn sentence(&self) -> Sentence<'_, crate::board::Grid> {
        self.game()
            .sentence()
            .with_ending(self.last().ending().filter(|_| self.cursor() == self.last()))
    }
}

#[cfg(feature = "alloc")]
impl<B: Board> crate::game::Game<B> {
    /// The foul that ended the game, if one did.
    pub fn foul(&self) -> Option<Foul> {
        self.sentence().foul()
    }

    /// How the game stands, in words.
    pub fn sentence(&self) -> Sentence<'_, B> {
        Sentence::new(self.board(), self.moves().next_back())
    }
}
