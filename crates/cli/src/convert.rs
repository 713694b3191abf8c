//! `kinarow convert`: the same games in another format.

mod folder;

use crate::input::{Game, Input, Output, Pace};
use crate::style::Style;
use crate::terminal;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use folder::Folder;
use kinarow_record::{Format, Loss};
use std::fmt::{self, Write as _};
use std::io::{self, Write as _};
use std::path::PathBuf;
use std::process::ExitCode;

/// Write games in another format, or draw one as SVG
///
/// The games go to standard output, or with --split to a file each. What the new format cannot
/// hold is named on standard error.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  kinarow convert --to sgf tournament/ > all.sgf
  kinarow convert --to csv --unique games.rif > games.csv
  kinarow convert --to psq --result draw --split draws/ games.rif
  kinarow convert --rules connect4 --moves 4455667 --to svg > game.svg")]
pub(crate) struct Args {
    #[command(flatten)]
    input: Input,

    /// The format to write
    #[arg(long, value_name = "F", ignore_case = true, value_parser = target_parser())]
    to: Target,

    /// Write a file for each game into this folder, and print the paths
    #[arg(long, value_name = "FOLDER")]
    split: Option<PathBuf>,

    /// Let --split replace files that exist
    #[arg(long, requires = "split")]
    overwrite: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Target {
    Text(Format),
    Svg,
}

fn target_parser() -> impl TypedValueParser<Value = Target> {
    let names = Format::WRITABLE.iter().map(|format| format.name()).chain(["svg"]);
    PossibleValuesParser::new(names).map(|name| name.parse().map_or(Target::Svg, Target::Text))
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(format) => format.fmt(f),
            Self::Svg => f.write_str("svg"),
        }
    }
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut job = args.input.start()?;
    let (header, separator) = match args.to {
        Target::Text(format) => (format.header(), format.separator()),
        Target::Svg if args.split.is_some() || job.is_single() => Default::default(),
        Target::Svg => anyhow::bail!(
            "an SVG shows exactly one game; choose one with --game, or give --split for a file each"
        ),
    };
    let folder = args.split.map(|path| Folder::create(path, args.to.to_string(), args.overwrite));
    let mut folder = folder.transpose()?;
    if folder.is_none() {
        write!(io::stdout(), "{header}")?;
    }
    let mut account = Account::default();
    job.print_each(
        Pace::Quick,
        |(): &mut (), game| convert(game, args.to),
        |output| {
            match &mut folder {
                _ if output.summary.is_none() => {}
                Some(folder) => save(output, &header, folder),
                None if account.written > 0 => output.results.insert_str(0, separator),
                None => {}
            }
            account.count(output.summary.as_deref());
        },
    )?;
    terminal::tell(&account.warnings(args.to));
    Ok(if account.has_errors { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

/// The summary is what was lost, or `None` for an error.
fn convert(game: &Game, target: Target) -> Output<Option<Vec<Loss>>> {
    let converted = game.record().and_then(|record| {
        let written = match target {
            Target::Text(format) => game.entry(&record, format)?,
            Target::Svg => record.to_svg().map_err(|error| error.to_string())?,
        };
        Ok(game.success(&record, written.text, Some(written.losses)))
    });
    converted.unwrap_or_else(|error| game.failure(&error, Style::Line, None))
}

/// Moves a game's text to its file, and leaves the file's path in its place.
fn save(output: &mut Output<Option<Vec<Loss>>>, header: &str, folder: &mut Folder) {
    let text = header.to_owned() + &std::mem::take(&mut output.results);
    match folder.add(&text) {
        Ok(path) => _ = writeln!(output.results, "{}", terminal::word(&path.to_string_lossy())),
        Err(error) => {
            _ = writeln!(output.messages, "error: {error}");
            output.summary = None;
        }
    }
}

/// Each loss is told once, with the number of games that it touched.
#[derive(Default)]
struct Account {
    written: usize,
    has_errors: bool,
    losses: Vec<(Loss, usize)>,
    /// Games whose rules were lost, once [`MAX_LISTED`](Self::MAX_LISTED) losses have been named.
    other_rules: usize,
}

impl Account {
    const MAX_LISTED: usize = 20;

    fn count(&mut self, losses: Option<&[Loss]>) {
        self.written += usize::from(losses.is_some());
        self.has_errors |= losses.is_none();
        for &loss in losses.unwrap_or_default() {
            if let Some((_, games)) = self.losses.iter_mut().find(|(known, _)| *known == loss) {
                *games += 1;
            } else if self.losses.len() >= Self::MAX_LISTED && matches!(loss, Loss::Rules(_)) {
                self.other_rules += 1;
            } else {
                self.losses.push((loss, 1));
            }
        }
    }

    fn warnings(&self, target: Target) -> String {
        let named = self.losses.iter().map(|(loss, games)| (loss.to_string(), *games));
        let others = (self.other_rules > 0).then(|| ("other rules".into(), self.other_rules));
        let mut text = String::new();
        for (what, games) in named.chain(others) {
            _ = write!(text, "warning: the {target} format cannot hold {what}");
            if self.written > 1 {
                _ = write!(text, ", in {games} of {} games", self.written);
            }
            text.push('\n');
        }
        text
    }
}
