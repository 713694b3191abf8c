//! The counts of results that end a job of many games.

use crate::style::counted;
use kinarow_core::Outcome;
use std::fmt;
use std::process::ExitCode;

pub(crate) struct Totals {
    wins: [u64; 2],
    drawn: u64,
    undecided: u64,
    errors: u64,
    /// What the command calls a game with no outcome.
    undecided_word: &'static str,
}

/// What came of one game.
#[derive(Clone, Copy)]
pub(crate) enum Entry {
    Handled(Option<Outcome>),
    Failed,
}

impl Totals {
    pub(crate) fn new(undecided_word: &'static str) -> Self {
        Self { wins: [0; 2], drawn: 0, undecided: 0, errors: 0, undecided_word }
    }

    pub(crate) fn count(&mut self, entry: Entry) {
        *match entry {
            Entry::Handled(Some(Outcome::Win(winner))) => &mut self.wins[winner],
            Entry::Handled(Some(Outcome::Draw)) => &mut self.drawn,
            Entry::Handled(None) => &mut self.undecided,
            Entry::Failed => &mut self.errors,
        } += 1;
    }

    fn games(&self) -> u64 {
        self.wins[0] + self.wins[1] + self.drawn + self.undecided + self.errors
    }

    pub(crate) fn exit_code(&self) -> ExitCode {
        if self.errors > 0 { ExitCode::FAILURE } else { ExitCode::SUCCESS }
    }
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { wins: [first, second], drawn, undecided, errors, undecided_word: word } = *self;
        let games = counted(self.games(), "game");
        write!(
            f,
            "{games}: {first} won by X, {second} won by O, {drawn} drawn, {undecided} {word}"
        )?;
        if errors > 0 { write!(f, ", {}", counted(errors, "error")) } else { Ok(()) }
    }
}
