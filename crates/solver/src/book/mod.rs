//! The opening book for Connect Four: those results of the search that cost the most to prove.

pub(crate) mod format;

use crate::score::Score;
use crate::table::Bounds;
pub use format::BookError;
use format::Entry;
use kinarow_core::{Board, Rules};
use std::fmt;
use std::sync::Arc;

/// An opening book for Connect Four on 7×6. It changes no value, only the time to find it. Clones
/// share their memory.
///
/// With the feature `book`, which is on by default, every [`Solver`](crate::Solver) has the book
/// built in. A program without it can load the same file when it needs it.
///
/// ```
/// use kinarow_core::{Grid, Rules};
/// use kinarow_solver::{Book, Solver};
///
/// let book = Book::from_bytes(&std::fs::read("src/book/connect4.book")?)?;
/// assert!(Solver::new().with_book(Some(book)).has_book_for(&Grid::new(Rules::CONNECT4)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Book(Arc<[Entry]>);

impl Book {
    /// No position in a book has fewer empty cells, so the search below that never looks.
    pub(crate) const LEAST_EMPTY: Score = 28;

    /// Reads a book's file. The scores in a file that is whole are taken on trust.
    ///
    /// # Errors
    ///
    /// [`BookError`], if the bytes are not a book, are cut short or damaged, or have a later format.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BookError> {
        format::read(bytes).map(|entries| Self(entries.into()))
    }

    /// What it knows of the position with this key in the transposition table.
    pub(crate) fn get(&self, table_key: u64) -> Option<Bounds> {
        let index = self.0.binary_search_by_key(&format::pack(table_key), |entry| entry.key());
        index.ok().map(|index| self.0[index].bounds())
    }

    /// It is unpacked on first use.
    #[cfg(feature = "book")]
    fn built_in() -> Option<&'static Self> {
        static BOOK: std::sync::LazyLock<Book> = std::sync::LazyLock::new(|| {
            Book::from_bytes(include_bytes!("connect4.book")).expect("a test reads this file")
        });
        Some(&BOOK)
    }

    #[cfg(not(feature = "book"))]
    fn built_in() -> Option<&'static Self> {
        None
    }
}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Book").field("positions", &self.0.len()).finish()
    }
}

/// The book that a solver uses.
#[derive(Debug)]
pub(crate) enum BookChoice {
    Default,
    Given(Option<Book>),
}

impl BookChoice {
    pub(crate) fn for_game(&self, board: &impl Board) -> Option<&Book> {
        match self {
            _ if board.rules() != Rules::CONNECT4 || board.blocked_count() > 0 => None,
            Self::Default => Book::built_in(),
            Self::Given(book) => book.as_ref(),
        }
    }
}

#[cfg(test)]
mod tests;
