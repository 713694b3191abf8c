//! `kinarow judge`: who has won each game.

mod prose;

use crate::input::{Game, Input, Pace};
use crate::style::Style;
use crate::totals::{Entry, Totals};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use kinarow_bench::{AnyBoard, BoardVisitor, Strategy, pick};
use kinarow_core::{Board, Summary, Winning};
use kinarow_record::{Format, Record, ReplayError};
use std::io::{self, Write};
use std::process::ExitCode;

/// Say who has won each game
///
/// One game prints as a board and a sentence, many as a line each and a tally. The result is what
/// the stones show, whatever the file claims.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  kinarow judge --rules tictactoe --moves \"a1 a2 b2 a3 c3\"
  kinarow judge --json tournament/ game.sgf
  kinarow judge --csv --disputed games.rif > disputed.csv")]
pub(crate) struct Args {
    #[command(flatten)]
    input: Input,

    /// The board that judges; auto picks the fastest for the rules
    // The full path keeps clap from taking the flag for an optional one.
    #[arg(long, value_name = "S", default_value = "auto", ignore_case = true, value_parser = strategy_parser())]
    strategy: std::option::Option<Strategy>,

    /// Also give the cells where each side would win at once
    #[arg(long, conflicts_with = "csv")]
    threats: bool,

    /// Print one JSON object a line, one for each game
    #[arg(long)]
    json: bool,

    /// Print a table with a row for each game, as `convert --to csv` does
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

fn strategy_parser() -> impl TypedValueParser<Value = Option<Strategy>> {
    let general = Strategy::ALL.iter().rev().filter(|&&strategy| strategy != Strategy::Fixed);
    let names = std::iter::once("auto").chain(general.map(|strategy| strategy.name()));
    PossibleValuesParser::new(names).map(|name| name.parse().ok())
}

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut job = args.input.main_lines().start()?;
    let style = Style::of(args.json, || !args.csv && job.is_single());
    if args.csv {
        write!(io::stdout(), "{}", Format::Csv.header())?;
    }
    let mut totals = Totals::new("ongoing");
    job.print_each(
        Pace::Quick,
        |board, game| {
            let judged = judge(game, args.strategy, board);
            let output = judged.and_then(|(record, board)| {
                let results = match args.csv {
                    true => game.entry(&record, Format::Csv)?.text,
                    false => report(game, &record, board, style, args.threats)?,
                };
                Ok(game.success(&record, results, Entry::Handled(board.outcome())))
            });
            output.unwrap_or_else(|error| game.failure(&error, style, Entry::Failed))
        },
        |output| totals.count(output.summary),
    )?;
    if style == Style::Line && !args.csv {
        writeln!(io::stdout(), "{totals}")?;
    }
    Ok(totals.exit_code())
}

/// Plays the game on the `spare` board, which is replaced if its rules are others.
fn judge<'a>(
    game: &Game,
    strategy: Option<Strategy>,
    spare: &'a mut Option<AnyBoard>,
) -> Result<(Record, &'a AnyBoard), String> {
    let record = game.record()?;
    let rules = record.rules();
    let board = match (spare.take().filter(|board| board.rules() == rules), strategy) {
        (Some(board), _) => board,
        (None, None) => pick(rules),
        (None, Some(strategy)) => {
            AnyBoard::new(rules, strategy).map_err(|refusal| format!("{rules}: {refusal}"))?
        }
    };
    let board = spare.insert(board);
    board.dispatch(Replay(&record)).map_err(|error| error.to_string())?;
    Ok((record, board))
}

struct Replay<'a>(&'a Record);

impl BoardVisitor for Replay<'_> {
    type Output = Result<(), ReplayError>;

    fn visit<B: Board>(self, board: &mut B) -> Self::Output {
        self.0.replay(board)
    }
}

#[derive(serde::Serialize)]
struct Keys {
    #[serde(flatten)]
    summary: Summary,
    #[serde(skip_serializing_if = "Option::is_none")]
    winning: Option<Winning>,
}

fn report(
    game: &Game,
    record: &Record,
    board: &AnyBoard,
    style: Style,
    threats: bool,
) -> Result<String, String> {
    let summary = || Summary::of(board).map_err(|error| error.to_string());
    let winning = threats.then(|| Winning::of(board));
    Ok(match style {
        Style::Json => game.json(Keys { summary: summary()?, winning }),
        Style::Board => prose::in_full(record, board, &summary()?, winning.as_ref()),
        Style::Line => prose::in_brief(game, record, board, winning.as_ref()),
    })
}
