//! From a record to a game that can be played on, and back.

use crate::error::{CutError, ReplayError, WriteError};
use crate::record::{Extras, Record};
use crate::sgf::Nodes;
use kinarow_core::swap2::{Swap2, Swap2Error};
use kinarow_core::{Arrangement, Board, Game, Move, Note, Setup};

/// The setting that holds the opening's name, and then the choices made in it.
const OPENING: &str = "opening";
const SWAP2: &str = "swap2";

impl Record {
    /// The start and the moves of a game, without those that have been taken back.
    pub fn from_game(game: &Game<impl Board>) -> Self {
        let start = game.start();
        let mut setup = Setup::from(Arrangement::of(&start));
        setup.to_move = Some(start.to_move());
        Self::from_setup(start.rules(), setup, game.moves())
    }

    /// The game, played on a board that has the record's [`rules`](Self::rules).
    pub fn to_game<B: Board>(&self, mut board: B) -> Result<Game<B>, ReplayError> {
        self.set_up(&mut board)?;
        Ok(Game::from_moves(board, self.moves.iter().copied())?)
    }

    /// The same record, with the choices made so far in its opening. Only SGF keeps them.
    #[must_use]
    pub fn with_swap2(self, opening: Option<Swap2>) -> Self {
        let words = |opening: Swap2| {
            opening.made().fold(SWAP2.to_string(), |words, choice| format!("{words} {choice}"))
        };
        self.with_setting(OPENING, opening.map(words).as_deref())
    }

    /// The opening of the record's game, if it was saved [`with_swap2`](Self::with_swap2).
    pub fn swap2(&self, game: &Game<impl Board>) -> Result<Option<Swap2>, Swap2Error> {
        let Some(made) = self.setting(OPENING).and_then(|words| words.strip_prefix(SWAP2)) else {
            return Ok(None);
        };
        let made = made.split_whitespace().map(str::parse).collect::<Result<Vec<_>, _>>()?;
        Swap2::resume(game, made).map(Some)
    }

    /// The record with comments, marks and variations added to those that it has. Only SGF keeps
    /// them, so the record is now as if it had been written as that and read again.
    ///
    /// # Errors
    ///
    /// If the game cannot be written as SGF.
    pub fn with_notes(self, notes: impl IntoIterator<Item = Note>) -> Result<Self, WriteError> {
        let mut nodes = Nodes::of(&self)?;
        nodes.annotate(notes);
        Ok(Self { extras: Extras::Sgf(nodes.into_tree()), ..self })
    }

    /// The record as it stood after so many moves. It is [`with_moves`](Self::with_moves) of those.
    pub fn at(self, moves: usize) -> Result<Self, CutError> {
        let kept =
            self.moves.get(..moves).ok_or(CutError::PastTheEnd { moves: self.moves.len() })?;
        let kept = kept.to_vec();
        Ok(self.with_moves(kept)?)
    }

    /// The record with other moves from the same start. All else stays, except the claim, which
    /// was about the old ones. In a game from SGF, the moves that are left become a variation.
    ///
    /// ```
    /// use kinarow_core::Grid;
    /// use kinarow_record::{Format, Reader};
    ///
    /// let record = Reader::new("(;B[hh]C[centre];W[aa])".as_bytes()).next().unwrap()?;
    /// let mut game = record.to_game(Grid::new(record.rules()))?;
    /// game.undo();
    /// game.play("i8".parse::<kinarow_core::Cell>()?)?;
    /// let sgf = record.with_moves(game.moves())?.write(Format::Sgf)?.text;
    /// assert!(sgf.ends_with(";B[hh]C[centre]\n(;W[ih])\n(;W[aa]))\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game is from SGF, and cannot be written as that again.
    pub fn with_moves(
        mut self,
        moves: impl IntoIterator<Item = impl Into<Move>>,
    ) -> Result<Self, WriteError> {
        let moves: Vec<Move> = moves.into_iter().map(Into::into).collect();
        if moves == self.moves {
            return Ok(self);
        }
        match &mut self.extras {
            Extras::Sgf(_) => {
                let mut nodes = Nodes::of(&self)?;
                nodes.make_main_line(&moves);
                self.extras = Extras::Sgf(nodes.into_tree());
            }
            Extras::Psq(details) => {
                let shared = moves.iter().zip(&self.moves).take_while(|(new, old)| new == old);
                details.times.truncate(shared.count());
            }
            Extras::None | Extras::Comment(_) => {}
        }
        (self.moves, self.claim) = (moves, None);
        self.weigh_assumed_rule();
        Ok(self)
    }
}
