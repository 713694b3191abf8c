//! The flags that say how each source is read.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use kinarow_core::{Cell, ParseCellError, RulesSpec};
use kinarow_record::{Colour, ColumnsFrom, Format, Reader};
use std::io::Read;
use std::num::NonZeroUsize;

#[derive(clap::Args)]
pub(super) struct Reading {
    /// The rules, such as renju, connect4 or 7x5,k=4,misere; a preset or k replaces a file's rule, and other words change it
    #[arg(long, value_name = "R")]
    rules: Option<RulesSpec>,

    /// The format of the input; without it the content decides
    #[arg(long, value_name = "F", ignore_case = true, value_parser = format_parser())]
    pub(super) format: Option<Format>,

    /// Blocked cells, such as "g7 c3", for games that state none
    #[arg(long, value_name = "CELLS", value_parser = cells)]
    blocked: Vec<Cells>,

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
    pub(super) game: Option<NonZeroUsize>,

    /// Take each game as it stood after N moves
    #[arg(long, value_name = "N")]
    pub(super) at: Option<usize>,

    #[arg(skip)]
    pub(super) main_line_only: bool,
}

impl Reading {
    pub(super) fn reader<R: Read>(&self, input: R) -> Reader<R> {
        Reader::new(input)
            .with_rules(self.rules)
            .with_columns_from(self.columns_from)
            .with_skip_i(self.skip_i)
            .with_first(self.first)
            .with_blocked(self.blocked.concat())
            .with_main_line_only(self.main_line_only)
    }
}

/// The value of one flag.
pub(crate) type Cells = Vec<Cell>;

/// Cell names, with spaces or commas between them.
pub(crate) fn cells(names: &str) -> Result<Cells, ParseCellError> {
    names.replace(',', " ").split_whitespace().map(str::parse).collect()
}

fn format_parser() -> impl TypedValueParser<Value = Format> {
    let names = Format::READABLE.iter().map(|format| format.name()).chain(["tsv"]);
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Format>())
}

pub(super) fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    values: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(values.map(|(name, _)| name)).try_map(move |name| {
        let found = values.iter().find(|(known, _)| known.eq_ignore_ascii_case(&name));
        found.map(|&(_, value)| value).ok_or("it is not a possible value")
    })
}
