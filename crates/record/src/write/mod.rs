//! Writes a record in any format, and says what the format could not hold.

mod loss;
mod moves;
mod picture;
mod psq;
pub(crate) mod sgf;
mod svg;

use crate::MAX_GAME_BYTES;
use crate::error::{ReplayError, WriteError};
use crate::format::Format;
use crate::record::Record;
use kinarow_core::Grid;
pub use loss::Loss;

/// A game as text, and what the text lacks.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Written {
    /// The game, with a line end after it. Games of one [`Format`] can be joined into one file;
    /// pictures then need a blank line between them.
    pub text: String,
    /// What the record has and the text does not.
    pub losses: Vec<Loss>,
}

impl Record {
    /// The game in a format. It fails if the game is illegal, or if the text would show other stones.
    ///
    /// ```
    /// use kinarow_core::{Cell, Rules};
    /// use kinarow_record::{Format, Loss, Record};
    ///
    /// let written = Record::new(Rules::CONNECT4, [Cell::new(3, 0)]).write(Format::Psq)?;
    /// assert_eq!(written.text, "Piskvorky 7x6, 0:0, 0\r\n4,6,0\r\nhomo-?\r\nhomo-?\r\n-1\r\n");
    /// assert_eq!(written.losses, [Loss::Rules(Rules::CONNECT4)]);
    /// # Ok::<(), kinarow_record::WriteError>(())
    /// ```
    pub fn write(&self, format: Format) -> Result<Written, WriteError> {
        let board = self.final_position()?;
        let mut losses = Vec::new();
        let text = match format {
            Format::Moves => moves::write(self, &mut losses)?,
            Format::Board => picture::write(self, &board, &mut losses),
            Format::Psq => psq::write(self, &mut losses)?,
            Format::Sgf => sgf::write(self)?,
        };
        if text.len() > MAX_GAME_BYTES {
            return Err(WriteError::TextTooLong);
        }
        if matches!(format, Format::Moves | Format::Board) && self.names != [None, None] {
            losses.push(Loss::Names);
        }
        losses.extend(loss::of_extras(self, Some(format)));
        Ok(Written { text, losses })
    }

    /// A drawing of the final position, with numbered stones, the winning lines, the names and the
    /// result. The comments are its description. It fails if the game is illegal.
    ///
    /// ```
    /// use kinarow_core::{Cell, Rules};
    /// use kinarow_record::Record;
    ///
    /// let drawing = Record::new(Rules::TICTACTOE, [Cell::new(1, 1)]).to_svg()?;
    /// assert!(drawing.text.starts_with("<svg "));
    /// # Ok::<(), kinarow_record::WriteError>(())
    /// ```
    pub fn to_svg(&self) -> Result<Written, WriteError> {
        let text = svg::write(self, &self.final_position()?)?;
        Ok(Written { text, losses: loss::of_extras(self, None) })
    }

    fn final_position(&self) -> Result<Grid, ReplayError> {
        let mut board = Grid::new(self.rules);
        self.replay(&mut board).map(|()| board)
    }
}
