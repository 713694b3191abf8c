//! A running program that speaks the Gomocup protocol.

use anyhow::Context;
use std::io::{BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{fmt, fs, iter, thread};

/// A longer line is cut short.
const MAX_REPLY: usize = 200;

/// How a program loses a game other than on the board.
#[derive(Debug)]
pub(crate) enum Fault {
    Time,
    Crash,
    Illegal(String),
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Time => f.write_str("out of time"),
            Self::Crash => f.write_str("crash"),
            Self::Illegal(reply) => write!(f, "illegal reply {reply:?}"),
        }
    }
}

pub(crate) struct Program {
    child: Child,
    input: ChildStdin,
    replies: Receiver<String>,
}

impl Program {
    pub(crate) fn start(path: &Path) -> anyhow::Result<Self> {
        let mut child = Command::new(path)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .with_context(|| format!("cannot run {}", path.display()))?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).context("no pipes")?;
        let (sender, replies) = mpsc::channel();
        thread::spawn(move || replies_in(output).try_for_each(|reply| sender.send(reply)));
        Ok(Self { child, input, replies })
    }

    /// Sends some lines, and waits for one reply, which it gives in upper case.
    pub(crate) fn ask(&mut self, lines: &str, deadline: Instant) -> Result<String, Fault> {
        self.input.write_all(format!("{lines}\n").as_bytes()).map_err(|_| Fault::Crash)?;
        let patience = deadline.saturating_duration_since(Instant::now());
        self.replies.recv_timeout(patience).map_err(|error| match error {
            RecvTimeoutError::Timeout => Fault::Time,
            RecvTimeoutError::Disconnected => Fault::Crash,
        })
    }

    /// The most memory that the program has held, in bytes. Only Linux tells.
    pub(crate) fn peak_memory(&self) -> Option<u64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id())).ok()?;
        let field = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
        Some(field.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        // Its output closes when it exits. Failures here mean that it is gone already.
        let _ = self.ask("END", Instant::now() + Duration::from_secs(1));
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The lines that are not chatter, in upper case. CR ends a line at once, as LF does.
fn replies_in(output: impl Read) -> impl Iterator<Item = String> {
    let mut bytes = BufReader::new(output).bytes().map_while(Result::ok).peekable();
    let lines = iter::from_fn(move || {
        bytes.peek()?;
        let mut rest = bytes.by_ref().take_while(|byte| !b"\r\n".contains(byte)).fuse();
        let line: Vec<_> = rest.by_ref().take(MAX_REPLY).collect();
        rest.for_each(drop);
        Some(String::from_utf8_lossy(&line).trim().to_ascii_uppercase())
    });
    lines.filter(|line| {
        !(line.is_empty() || line.starts_with("MESSAGE") || line.starts_with("DEBUG"))
    })
}
