//! The games that a command is given: flags, files, folders and standard input.

mod choice;
mod game;
mod games;
mod job;
mod notes;
mod queue;
mod sources;

pub(crate) use game::{Game, explain};
pub(crate) use job::{Job, Output, Pace};

use choice::Choice;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use indicatif::ProgressBar;
use kinarow_core::RulesSpec;
use kinarow_record::{Colour, ColumnsFrom, Format};
use queue::Queue;
use sources::{Source, Sources};
use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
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

/// The flags that apply to each source.
#[derive(Clone, Copy, clap::Args)]
struct Reading {
    /// The rules, such as renju, connect4 or 7x5,k=4,misere; a preset or k replaces a file's rule, and other words change it
    #[arg(long, value_name = "R")]
    rules: Option<RulesSpec>,

    /// The format of the input; without it the content decides
    #[arg(long, value_name = "F", ignore_case = true, value_parser = format_parser())]
    format: Option<Format>,

    /// The number of the leftmost column, in lists of columns [default: 1]
    #[arg(long, value_name = "N", value_parser = one_of([("0", ColumnsFrom::Zero), ("1", ColumnsFrom::One)]))]
    columns_from: Option<ColumnsFrom>,

    /// Cell names are lettered as in Go, where j follows h
    #[arg(long)]
    skip_i: bool,

    /// Who began, in pictures of R and Y whose discs do not show it
    #[arg(long, value_name = "COLOUR", ignore_case = true, value_parser = one_of([("red", Colour::Red), ("yellow", Colour::Yellow)]))]
    first: Option<Colour>,

    /// Take only the Nth game of each source, counted from 1
    #[arg(long, value_name = "N")]
    game: Option<NonZeroUsize>,

    /// Take each game as it stood after N moves
    #[arg(long, value_name = "N")]
    at: Option<usize>,
}

fn format_parser() -> impl TypedValueParser<Value = Format> {
    let names = Format::READABLE.iter().map(|format| format.name()).chain(["tsv"]);
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Format>())
}

fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    values: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(values.map(|(name, _)| name)).try_map(move |name| {
        let found = values.iter().find(|(known, _)| known.eq_ignore_ascii_case(&name));
        found.map(|&(_, value)| value).ok_or("it is not a possible value")
    })
}

impl Input {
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
        let (note, bytes_read) = (sources.note(), progress.clone());
        let games = sources
            .list
            .into_iter()
            .flat_map(move |source| games::of(source, self.reading, &bytes_read))
            .filter(self.choice.into_test());
        Ok(Job { queue: Queue::start(games)?, progress, note })
    }
}
