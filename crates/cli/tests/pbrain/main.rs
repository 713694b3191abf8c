//! `pbrain-kinarow`, driven as a manager would.

mod gomocup;
mod yixin;

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

struct Brain {
    child: Child,
    output: Lines<BufReader<ChildStdout>>,
}

impl Brain {
    /// Starts it on a script whose lines are separated by `|`.
    fn start(script: &str) -> Self {
        let mut child = Command::new(env!("CARGO_BIN_EXE_pbrain-kinarow"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let output = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut brain = Self { child, output };
        brain.send(script);
        brain
    }

    fn send(&mut self, script: &str) {
        let input = format!("{script}|").replace('|', "\r\n");
        self.child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
    }

    /// The next line that is no message.
    fn reply(&mut self) -> String {
        self.output.by_ref().map(Result::unwrap).find(|line| !line.starts_with("MESSAGE ")).unwrap()
    }

    /// Closes its input, and gives all that it still writes.
    fn finish(mut self) -> Vec<String> {
        drop(self.child.stdin.take());
        let lines = self.output.map(Result::unwrap).collect();
        assert!(self.child.wait().unwrap().success());
        lines
    }
}

/// The replies to a script, less the messages.
fn replies(script: &str) -> Vec<String> {
    let lines = Brain::start(&format!("INFO timeout_turn 70|{script}")).finish();
    lines.into_iter().filter(|line| !line.starts_with("MESSAGE ")).collect()
}

/// The first word of each reply, with `move` for a point.
fn kinds(script: &str) -> String {
    let kind = |reply: &String| match reply.split(' ').next().unwrap() {
        word if word.starts_with(|c: char| c.is_ascii_digit()) => "move".to_owned(),
        word => word.to_owned(),
    };
    replies(script).iter().map(kind).collect::<Vec<_>>().join(" ")
}
