//! Writes a record in any format, and says what the format could not hold.

mod actions;
mod loss;
mod moves;
mod picture;
mod psq;
mod sgf;
mod svg;
mod table;

use crate::MAX_GAME_BYTES;
use crate::error::WriteError;
use crate::format::Format;
use crate::record::Record;
pub use loss::Loss;
pub(crate) use table::csv_header;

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
        let mut written = self.write_entry(format, "", 1)?;
        written.text.insert_str(0, &format.header());
        Ok(written)
    }

    /// The game as one of many in a file, which starts with the format's
    /// [`header`](Format::header) and has its [`separator`](Format::separator) between them. A
    /// table's row also says that this is the `game`th of its `source`.
    ///
    /// ```
    /// use kinarow_core::{Cell, Rules};
    /// use kinarow_record::{Format, Record};
    ///
    /// let record = Record::new(Rules::RENJU, [Cell::new(7, 7)]);
    /// let table = Format::Csv.header() + &record.write_entry(Format::Csv, "club.sgf", 3)?.text;
    /// assert!(table.ends_with("\nclub.sgf,3,,,,,\"renju,15x15\",,ongoing,,1,h8,,,,\n"));
    /// # Ok::<(), kinarow_record::WriteError>(())
    /// ```
    pub fn write_entry(
        &self,
        format: Format,
        source: &str,
        game: usize,
    ) -> Result<Written, WriteError> {
        let board = self.final_position()?;
        let mut losses = Vec::new();
        let text = match format {
            Format::Moves => moves::write(self, &mut losses)?,
            Format::Board => picture::write(self, &board, &mut losses),
            Format::Psq => psq::write(self, &mut losses)?,
            Format::Sgf => sgf::write(self)?,
            Format::Csv => table::csv(table::row(self, &board, source, game), &mut losses),
            Format::Jsonl => table::json(table::row(self, &board, source, game), self),
            Format::Actions => actions::write(self, &mut losses)?,
            _ => return Err(WriteError::ReadOnly(format)),
        };
        if text.len() > MAX_GAME_BYTES {
            return Err(WriteError::TextTooLong);
        }
        if matches!(format, Format::Moves | Format::Board | Format::Actions)
            && self.names != [None, None]
        {
            losses.push(Loss::Names);
        }
        for loss in loss::of_extras(self, Some(format)) {
            if !losses.contains(&loss) {
                losses.push(loss);
            }
        }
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
}
