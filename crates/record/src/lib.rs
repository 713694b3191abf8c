//! Reads and writes k-in-a-row games and positions: move lists, pictures, Piskvork's psq, SGF and
//! tables. It also reads the files of PlayOK, RenjuNet and some data sets, and draws games as SVG.
//!
//! ```
//! use kinarow_core::{Board, Grid, Outcome, Player};
//! use kinarow_record::{Format, Reader};
//!
//! let file = "(;GM[4]RU[tictactoe]PB[bot];B[aa];W[ab];B[bb];W[ac];B[cc])";
//! for record in Reader::new(file.as_bytes()) {
//!     let record = record?;
//!     let mut board = Grid::new(record.rules());
//!     record.replay(&mut board)?;
//!     assert_eq!(board.outcome(), Some(Outcome::Win(Player::First)));
//!
//!     let written = record.write(Format::Moves)?;
//!     assert_eq!(written.text, "a3 a2 b2 a1 c1\n");
//!     assert_eq!(written.losses.len(), 2); // The rules and the name.
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | read a file of any format, encoding and size | [`Reader`] |
//! | parse its games on several threads | [`Reader::next_unparsed`] |
//! | judge a game on a board of your choice | [`Record::replay`] |
//! | study a game, with its variations and comments | [`Record::tree`] and [`Record::with_tree`] |
//! | play on, and keep the names and comments | [`Record::to_game`] and [`Record::with_moves`] |
//! | save a game | [`Record::from_game`], [`Record::write`] and [`replace_file`] |
//! | write many games as a table | [`Format::header`] and [`Record::write_entry`] |
//! | choose among games | [`Filter`] and [`Seen`] |
//! | draw a game | [`Record::to_svg`] |

mod assumed;
mod claim;
mod error;
mod file;
mod format;
mod gomocup;
mod league;
mod psq;
mod read;
mod record;
mod select;
mod sgf;
mod spreadsheet;
mod stored;
mod text;
mod tree;
mod warning;
mod write;

pub use error::{EditError, ReadError, ReadErrorKind, Remedy, ReplayError, WriteError};
pub use file::{replace_file, replace_file_with};
pub use format::{Format, ParseFormatError};
pub use gomocup::GomocupRule;
pub use read::{Colour, ColumnsFrom, Reader, Unparsed};
pub use record::Record;
pub use select::{Filter, Seen};
pub use warning::Warning;
pub use write::{Loss, Written};

/// The most text that one game may have: 64 MiB. A file of many games has no limit.
pub const MAX_GAME_BYTES: usize = 64 << 20;

/// The extensions of the files that are read from a folder. A `.csv`, `.jsonl` or `.pgn` file may hold
/// anything, and must be named.
pub const FOLDER_EXTENSIONS: [&str; 8] =
    ["psq", "sgf", "moves", "board", "rif", "rec", "renju", "lib"];

/// How deep SGF variations, or the XML elements of a game, may nest.
const MAX_DEPTH: usize = 100_000;
