//! `kinarow judge`: who has won each game.

mod json;
mod prose;

use crate::input::{Input, Pace};
use crate::style::Style;
use crate::totals::{Entry, Totals};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use kinarow_bench::{AnyBoard, BoardVisitor, Strategy, pick};
use kinarow_core::{Board, Winning};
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
        |spare, game| {
            let record = game.record();
            let output = record.as_ref().map_err(String::clone).and_then(|record| {
                let Referee { board, rules } = judge(record, args.strategy, spare)?;
                let winning = args.threats.then(|| Winning::of(board));
                let results = match style {
                    _ if args.csv => game.entry(record, Format::Csv)?.text,
                    Style::Json => json::line(game, board, rules, winning)?,
                    Style::Board => prose::in_full(record, board, rules, winning.as_ref())?,
                    Style::Line => prose::in_brief(game, record, board, rules, winning.as_ref()),
                };
                Ok(game.success(record, results, Entry::Handled(board.outcome())))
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

/// A board, which serves one game after another.
struct Referee {
    board: AnyBoard,
    /// The text of its rules.
    rules: String,
}

/// Plays the game with the `spare` referee, which is replaced if its rules are others.
fn judge<'a>(
    record: &Record,
    strategy: Option<Strategy>,
    spare: &'a mut Option<Referee>,
) -> Result<&'a Referee, String> {
    let rules = record.rules();
    if spare.as_ref().is_none_or(|referee| referee.board.rules() != rules) {
        let board =
            strategy.map_or_else(|| Ok(pick(rules)), |strategy| AnyBoard::new(rules, strategy));
        let board = board.map_err(|refusal| format!("{rules}: {refusal}"))?;
        *spare = Some(Referee { board, rules: rules.to_string() });
    }
    let referee = spare.as_mut().expect("it has just been made");
    // A fixed board has no room for blocked cells, and an `AnyBoard` then changes to one that has.
    let replayed = match record.blocked().next() {
        Some(_) => record.replay(&mut referee.board),
        None => referee.board.dispatch(Replay(record)),
    };
    replayed.map_err(|error| error.to_string())?;
    Ok(referee)
}

struct Replay<'a>(&'a Record);

impl BoardVisitor for Replay<'_> {
    type Output = Result<(), ReplayError>;

    fn visit<B: Board>(self, board: &mut B) -> Self::Output {
        self.0.replay(board)
    }
}
