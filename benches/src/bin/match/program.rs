//! A running program that speaks the Gomocup protocol.

use anyhow::Context;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{fmt, fs, thread};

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
            Self::Time => f.write_str("time"),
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
        thread::spawn(move || {
            let lines = BufReader::new(output).split(b'\n').map_while(Result::ok);
            lines
                .map(|line| String::from_utf8_lossy(&line).trim().to_owned())
                .filter(|line| {
                    !(line.is_empty() || line.starts_with("MESSAGE") || line.starts_with("DEBUG"))
                })
                .try_for_each(|reply| sender.send(reply))
        });
        Ok(Self { child, input, replies })
    }

    /// Sends some lines, and waits for one reply.
    pub(crate) fn ask(
        &mut self,
        lines: &str,
        patience: Duration,
    ) -> Result<(String, Duration), Fault> {
        let start = Instant::now();
        self.input.write_all(format!("{lines}\n").as_bytes()).map_err(|_| Fault::Crash)?;
        match self.replies.recv_timeout(patience) {
            Ok(reply) => Ok((reply, start.elapsed())),
            Err(RecvTimeoutError::Timeout) => Err(Fault::Time),
            Err(RecvTimeoutError::Disconnected) => Err(Fault::Crash),
        }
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
        let _ = self.ask("END", Duration::from_secs(1));
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
