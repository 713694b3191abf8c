//! Reads the manager's lines on a thread of its own, so that some are heard during a search.

use crate::command::{Command, Reader};
use std::io::{self, BufRead, BufReader, Read};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, SyncSender};
use std::time::{Duration, Instant};
use std::{process, thread};

/// The rest of a longer line is dropped.
const MAX_LINE: u64 = 4096;
/// An `END` that follows a request within this time was not waiting for the answer: it is a script's.
const AT_ONCE: Duration = Duration::from_millis(25);
/// How long a script's searches may go on after its `END`, so that it still gets a considered move.
const LAST_THOUGHTS: Duration = Duration::from_millis(300);

/// The searches of so many commands, from the first, must end now.
static HURRIED: AtomicU64 = AtomicU64::new(0);

/// The commands up to `END`, each with a test of whether its search must end now.
pub(crate) fn commands() -> impl Iterator<Item = (anyhow::Result<Command>, impl Fn() -> bool)> {
    let (sender, commands) = mpsc::sync_channel(1024);
    thread::spawn(move || listen(&sender));
    let commands = commands.into_iter().take_while(|command| !matches!(command, Ok(Command::End)));
    commands.zip((0..).map(|index| move || index < HURRIED.load(Ordering::Relaxed)))
}

fn listen(commands: &SyncSender<anyhow::Result<Command>>) -> io::Result<()> {
    let (mut input, mut reader, mut line) =
        (BufReader::new(io::stdin()), Reader::default(), Vec::new());
    // The time spent waiting for input since the last command that has a reply.
    let (mut silence, mut count) = (Duration::ZERO, 0);
    loop {
        let wait = input.buffer().is_empty().then(Instant::now);
        line.clear();
        if input.by_ref().take(MAX_LINE).read_until(b'\n', &mut line)? == 0 {
            return Ok(());
        } else if !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        }
        silence += wait.map_or(Duration::ZERO, |start| start.elapsed());
        let Some(command) = reader.read(&String::from_utf8_lossy(&line)) else { continue };
        match &command {
            // Nothing may be written after a manager's `END`.
            Ok(Command::End) if silence > AT_ONCE => process::exit(0),
            Ok(Command::End) => _ = thread::spawn(|| hurry_after(LAST_THOUGHTS)),
            Ok(command) if command.is_move_now() => _ = HURRIED.fetch_max(count, Ordering::Relaxed),
            Ok(command) if !command.has_reply() => {}
            _ => silence = Duration::ZERO,
        }
        let is_end = matches!(command, Ok(Command::End));
        if commands.send(command).is_err() || is_end {
            return Ok(());
        }
        count += 1;
    }
}

fn hurry_after(time: Duration) {
    thread::sleep(time);
    HURRIED.store(u64::MAX, Ordering::Relaxed);
}
