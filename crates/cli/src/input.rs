//! The games that a command is given: flags, files, folders and standard input.

mod choice;
mod feed;
mod flags;
mod game;
mod job;
mod notes;
mod printer;
mod sources;

pub(crate) use flags::{Cells, cells};
pub(crate) use game::{Game, Output, explain};
pub(crate) use job::Job;
pub(crate) use printer::Pace;

use choice::Choice;
use clap::error::ErrorKind;
use flags::Reading;
use indicatif::ProgressBar;
use sources::{Source, Sources};
use std::io::{self, IsTerminal};
use std::path::PathBuf;

/// The flags of every command that reads games.
#[derive(clap::Args)]
pub(crate) struct Input {
    #[command(flatten)]
    reading: Reading,

    /// A game as a list of moves, such as "h8 i9"; "" is the empty board
    #[arg(long, allow_hyphen_values = true)]
    moves: Option<String>,

    /// Files, folders (their files of games, by extension) or - for standard input
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    #[command(flatten)]
    choice: Choice,
}

impl Input {
    /// The same games, without the comments and variations that take long to read.
    pub(crate) fn main_lines(mut self) -> Self {
        self.reading.main_line_only = true;
        self
    }

    /// Starts to read the games, in order: that of `--moves`, then those of each path. With neither, those that are
    /// piped in.
    pub(crate) fn start(mut self) -> anyhow::Result<Job> {
        if self.moves.is_none() && self.paths.is_empty() {
            if io::stdin().is_terminal() {
                let message = "no game was given: name a file or a folder, or use --moves\n";
                return Err(clap::Error::raw(ErrorKind::MissingRequiredArgument, message).into());
            }
            self.paths.push("-".into());
        }
        let (sources, progress) = (Sources::find(self.moves, &self.paths), ProgressBar::hidden());
        if io::stderr().is_terminal()
            && let Some(total) = sources.list.iter().map(Source::length).sum()
        {
            progress.set_length(total);
        }
        let (note, is_chosen) = (sources.note(), self.choice.into_test());
        let batches = feed::start(sources.list, self.reading, is_chosen, progress.clone())?;
        Ok(Job::new(batches, progress, note))
    }
}
