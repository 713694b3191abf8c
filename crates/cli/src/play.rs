//! `kinarow play`: a game in the terminal.

mod file;
mod opponent;
mod request;
mod session;
mod view;

use crate::input::{Cells, cells};
use crate::seconds;
use anyhow::Context;
use clap::error::ErrorKind;
use file::Files;
use kinarow_core::{Board, Grid, Opening, Rules, RulesSpec};
use kinarow_engine::Level;
use request::Request;
use session::{Response, Session};
use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

/// Play against the engine, or against another person
#[derive(clap::Args)]
#[command(after_help = "Example:\n  kinarow play --rules connect4 --level easy")]
pub(crate) struct Args {
    /// The game: tictactoe, gomoku, standard, caro, renju, omok, connect4, connect6, or words such as 7x5,k=4,wrap [default: gomoku]
    #[arg(long, value_name = "R")]
    rules: Option<RulesSpec>,
    /// Blocked cells, such as "g7 c3", for a new game or a file that states none
    #[arg(long, value_name = "CELLS", value_parser = cells)]
    blocked: Vec<Cells>,
    /// The engine's strength: beginner, easy, medium, hard or full, or 1 to 5 [default: a resumed game's, or full]
    #[arg(long, value_name = "L")]
    level: Option<Level>,
    /// Decide the colours by an opening rule: swap2, soosyrv-8 or taraguchi-10
    #[arg(long, value_name = "RULE")]
    opening: Option<Opening>,
    /// Let the engine begin: it plays X, or places the opening
    #[arg(long)]
    second: bool,
    /// Two people take turns, and the engine only gives hints
    #[arg(long, conflicts_with_all = ["second", "level"])]
    two_players: bool,
    /// The engine's time for a move
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = seconds::parse, allow_negative_numbers = true)]
    time: Duration,
    /// Seeds the engine's random choices [default: a new one each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Go on with a saved game
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
}

/// The rest of a longer line is dropped.
const MAX_LINE: u64 = 4096;

pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut session = start(&args)?;
    let mut out = anstream::stdout().lock();
    session.respond(Response::Restart, &mut out)?;
    loop {
        write!(out, "{}", session.prompt())?;
        out.flush()?;
        let line = read_line().context("cannot read standard input")?;
        // At a terminal, the Enter key has already ended the prompt's line.
        if line.is_none() || !io::stdin().is_terminal() {
            writeln!(out)?;
        }
        let Some(line) = line else { break };
        let result = match Request::parse(&line, session.tree()) {
            Ok(Request::Quit) => break,
            request => request.and_then(|request| session.carry_out(request)),
        };
        match result {
            Ok(response) => session.respond(response, &mut out)?,
            Err(error) => writeln!(out, "{}", view::complaint(&error))?,
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn start(args: &Args) -> anyhow::Result<Session> {
    let blocked = args.blocked.concat();
    let mut start = Grid::new(Rules::GOMOKU);
    if args.resume.is_none() {
        start = Grid::new(rules(args.rules)?);
        start.block(blocked.iter().copied()).map_err(|cause| invalid("--blocked", cause))?;
    }
    let mut session = Session::new(start, Files::new(args.rules, blocked), args.seed, args.time);
    if !args.two_players {
        session.add_opponent(args.level);
    }
    args.resume.as_ref().map(|path| session.resume(path)).transpose()?;
    args.opening.map(|opening| session.open_with(opening)).transpose()?;
    if args.second {
        session.let_opponent_open();
    }
    Ok(session)
}

fn rules(spec: Option<RulesSpec>) -> Result<Rules, clap::Error> {
    spec.map_or(Ok(Rules::GOMOKU), |spec| spec.complete(None, None))
        .map_err(|cause| invalid("--rules", cause))
}

fn invalid(flag: &str, cause: impl std::fmt::Display) -> clap::Error {
    clap::Error::raw(ErrorKind::ValueValidation, format!("invalid value for '{flag}': {cause}\n"))
}

/// `None` at the end of the input.
fn read_line() -> io::Result<Option<String>> {
    let (mut input, mut line) = (io::stdin().lock(), Vec::new());
    if input.by_ref().take(MAX_LINE).read_until(b'\n', &mut line)? as u64 == MAX_LINE
        && !line.ends_with(b"\n")
    {
        input.skip_until(b'\n')?;
    }
    Ok((!line.is_empty()).then(|| String::from_utf8_lossy(&line).into_owned()))
}
