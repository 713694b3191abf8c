//! `pbrain-kinarow`: the engine behind the Gomocup protocol, for Piskvork and tournament managers.

mod brain;
mod command;
mod placement;
mod settings;

use brain::Brain;
use clap::Parser;
use command::{Command, Reader};
use std::io::{self, BufRead, Read, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, SyncSender};
use std::thread;
use std::time::Duration;

/// Play five in a row over the Gomocup protocol, on standard input and output
///
/// Load this program in Piskvork or a tournament manager. To play in the terminal, use `kinarow play`.
#[derive(Parser)]
#[command(
    name = "pbrain-kinarow",
    version,
    after_help = "Example:\n  printf 'START 15\\nINFO timeout_turn 200\\nTURN 7,7\\nEND\\n' | pbrain-kinarow"
)]
struct Args {}

/// The rest of a longer line is dropped.
const MAX_LINE: u64 = 4096;
/// How long a search may go on after `END`. A script that sends all its commands at once still gets
/// a considered move, and a manager, which waits a second, still sees a clean exit.
const LAST_THOUGHTS: Duration = Duration::from_millis(300);

static STOP: AtomicBool = AtomicBool::new(false);

fn main() -> ExitCode {
    Args::parse();
    let (sender, commands) = mpsc::sync_channel(1024);
    thread::spawn(move || listen(&sender));
    let mut brain = Brain::new(&STOP);
    for command in commands.iter().take_while(|command| !matches!(command, Ok(Command::End))) {
        let reply = command.and_then(|command| brain.obey(command));
        let Some(reply) = reply.unwrap_or_else(|error| Some(format!("ERROR {error:#}"))) else {
            continue;
        };
        let mut out = io::stdout().lock();
        if writeln!(out, "{reply}").and_then(|()| out.flush()).is_err() {
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

/// Reads commands on a thread of its own, so that `END` is heard during a search.
fn listen(commands: &SyncSender<anyhow::Result<Command>>) -> io::Result<()> {
    let (mut input, mut reader, mut line) = (io::stdin().lock(), Reader::default(), Vec::new());
    while input.by_ref().take(MAX_LINE).read_until(b'\n', &mut line)? > 0 {
        if !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        }
        let command = reader.read(&String::from_utf8_lossy(&line));
        line.clear();
        let is_end = matches!(command, Some(Ok(Command::End)));
        if command.is_some_and(|command| commands.send(command).is_err()) || is_end {
            thread::sleep(LAST_THOUGHTS);
            STOP.store(true, Ordering::Relaxed);
            break;
        }
    }
    Ok(())
}
