//! The games that a command is given: flags, files, folders and standard input.

mod batch;
mod games;
mod sources;

pub(crate) use batch::Output;
pub(crate) use games::{Game, Games, explain};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use kinarow_core::RulesSpec;
use kinarow_record::Format;
use sources::Sources;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

/// The flags of every command that reads games.
#[derive(clap::Args)]
pub(crate) struct Input {
    /// The rules, such as renju, connect4 or 7x5,k=4,misere; they win over what a file says
    #[arg(long, value_name = "R")]
    rules: Option<RulesSpec>,

    /// The format of the input; without it the content decides
    #[arg(long, value_name = "F", ignore_case = true, value_parser = format_parser())]
    format: Option<Format>,

    /// A game as a list of moves, such as "h8 i9"; "" is the empty board
    #[arg(long, allow_hyphen_values = true)]
    moves: Option<String>,

    /// Files, folders (their .psq, .sgf, .moves and .board files) or - for standard input
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
}

fn format_parser() -> impl TypedValueParser<Value = Format> {
    let names = Format::ALL.iter().map(|format| format.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Format>())
}

impl Input {
    /// The games in order: that of `--moves`, then those of each path. With neither, those that are
    /// piped in.
    pub(crate) fn games(mut self) -> Result<Games, clap::Error> {
        if self.moves.is_none() && self.paths.is_empty() {
            if io::stdin().is_terminal() {
                let message = "no game was given: name a file or a folder, or use --moves\n";
                return Err(clap::Error::raw(ErrorKind::MissingRequiredArgument, message));
            }
            self.paths.push("-".into());
        }
        Ok(Games::new(Sources::find(self.moves, &self.paths), self.rules, self.format))
    }
}
