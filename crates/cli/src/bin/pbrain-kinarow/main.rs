//! `pbrain-kinarow`: the engine behind the Gomocup protocol, for Piskvork, tournament managers and
//! Yixin-Board.

mod barred;
mod brain;
mod command;
mod listener;
mod opening;
mod placement;
mod settings;
mod yixin;

use brain::Brain;
use clap::Parser;
use kinarow_engine::{Model, ModelError};
use std::fs::File;
use std::io::{self, Write};
use std::process;

/// Play five in a row over the Gomocup protocol, on standard input and output
///
/// Load this program in Piskvork, a tournament manager or Yixin-Board. To play in the terminal, use `kinarow play`.
#[derive(Parser)]
#[command(
    name = "pbrain-kinarow",
    version,
    after_help = "Example:\n  printf 'START 15\\nINFO timeout_turn 200\\nTURN 7,7\\nEND\\n' | pbrain-kinarow"
)]
struct Args {
    /// Has no effect, since all output is UTF-8. Yixin-Board passes it on Windows
    #[arg(long)]
    force_utf8: bool,
    /// A file of weights to play with, in place of the built-in ones
    #[arg(long, value_name = "FILE", value_parser = model)]
    weights: Option<Model>,
}

fn model(path: &str) -> Result<Model, ModelError> {
    Model::read(File::open(path)?)
}

fn main() {
    let mut brain = Brain::new(Args::parse().weights.unwrap_or_default());
    for (command, is_hurried) in listener::commands() {
        let awaits_move = command.as_ref().is_ok_and(|command| brain.is_awaited_by_yixin(command));
        match command.and_then(|command| brain.obey(command, &is_hurried)) {
            Ok(Some(reply)) => say(&reply),
            Ok(None) => {}
            Err(error) if awaits_move => say(&format!("ERROR {error:#}\n{}", yixin::NO_MOVE)),
            Err(error) => say(&format!("ERROR {error:#}")),
        }
    }
}

/// Writes to the manager. If it is gone, there is nothing left to do.
fn say(lines: &str) {
    let mut out = io::stdout().lock();
    if writeln!(out, "{lines}").and_then(|()| out.flush()).is_err() {
        process::exit(1);
    }
}
