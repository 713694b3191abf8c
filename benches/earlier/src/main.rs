//! Today's batches and boards against those of earlier commits, and against the memory's bandwidth.

mod batches;
mod bytes;
mod clock;
mod moves;

use batches::{Script, Work, now, then};
use clock::Timer;
use kinarow_batch::Path;
use kinarow_bench::Rounds;

const GAMES: usize = 4096;
const MILLION: usize = 1_000_000;
const ROUNDS: usize = 15;

/// The rules, the work, and the ratio that it must reach.
const BATCHES: [(&str, Work, Option<f64>); 20] = [
    ("tictactoe", Work::Step, Some(1.4)),
    ("connect4", Work::Step, Some(1.25)),
    ("gomoku", Work::Step, Some(1.25)),
    ("standard", Work::Step, Some(2.0)),
    ("caro", Work::Step, Some(2.0)),
    ("connect6", Work::Step, Some(4.0)),
    ("5x5,k=4,misere", Work::Step, Some(4.0)),
    ("7x6,k=4,gravity,wrap", Work::Step, Some(4.0)),
    ("renju", Work::Step, None),
    ("8x8,k=5", Work::Step, None),
    ("9x9,k=5", Work::Step, None),
    ("20x20,k=5", Work::Step, None),
    ("renju", Work::StepAndArrays, Some(5.0)),
    ("omok", Work::StepAndArrays, Some(5.0)),
    ("tictactoe", Work::StepAndArrays, None),
    ("connect4", Work::StepAndArrays, None),
    ("gomoku", Work::StepAndArrays, None),
    ("tictactoe", Work::PlayOut, Some(2.0)),
    ("connect4", Work::PlayOut, Some(2.0)),
    ("gomoku", Work::PlayOut, Some(2.0)),
];

const BLOCKED: [(&str, &[&str]); 4] = [
    ("connect4", &["d1", "b4"]),
    ("gomoku", &["h8", "c3", "m12", "d11"]),
    ("renju", &["h8", "c3", "m12", "d11"]),
    ("connect6", &["j10", "c3", "m12", "d11"]),
];

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (path, rest) = match &arguments[..] {
        [flag, name, rest @ ..] if flag == "--path" => {
            let is_named = |path: &&Path| format!("{path:?}").eq_ignore_ascii_case(name);
            (Some(*Path::ALL.iter().find(is_named).expect("there is no such path")), rest)
        }
        rest => (None, rest),
    };
    let table = Table { word: rest.first().cloned().unwrap_or_default() };

    table.start("A game of 4,096", "6957ea2");
    for (rules, work, target) in BATCHES {
        table.row(&format!("{work}: {rules}"), target, || {
            let script = Script::new(rules, &[], GAMES, work);
            [then::timer(script.clone(), path), now::timer(script, path)]
        });
    }
    table.start("With blocked cells", "With none");
    for (rules, blocked) in BLOCKED {
        table.row(&format!("step among {}: {rules}", blocked.join(" ")), Some(0.9), || {
            [&[], blocked]
                .map(|cells| now::timer(Script::new(rules, cells, GAMES, Work::Step), path))
        });
    }
    table.start("A game of 1,000,000", "Against");
    table.row("step of gomoku, against one of 4,096", Some(0.33), || {
        [
            now::timer(Script::new("gomoku", &[], GAMES, Work::Step), path),
            batches::step_of(MILLION, path),
        ]
    });
    table.row("step of gomoku, against a bare pass over its bytes", None, || {
        [bytes::in_place(MILLION, 60), batches::step_of(MILLION, path)]
    });
    table.start("A game of 4,096", "A bare pass over its bytes");
    for (rules, bare) in [
        ("tictactoe", (|| bytes::to_second_buffer(GAMES, 4)) as fn() -> Timer),
        ("connect4", || bytes::to_second_buffer(GAMES, 16)),
        ("gomoku", || bytes::in_place(GAMES, 60)),
    ] {
        table.row(&format!("step and its bytes: {rules}"), None, || {
            [bare(), now::timer(Script::new(rules, &[], GAMES, Work::Step), path)]
        });
    }
    table.start("A board from `pick`", "4a46eb5");
    for rules in ["renju", "connect6"] {
        table
            .row(&format!("move: {rules}"), Some(1.0), || [moves::first(rules), moves::now(rules)]);
    }
    table.start("A board from `pick`", "6957ea2");
    for rules in ["5x5,k=4", "connect4", "gomoku", "standard"] {
        table.row(&format!("move: {rules}"), None, || [moves::then(rules), moves::now(rules)]);
    }
}

/// Prints the rows that contain a word.
struct Table {
    word: String,
}

impl Table {
    fn start(&self, subject: &str, against: &str) {
        println!("\n| {subject} | ns | {against}, ns | Ratio | Quartiles | Target |");
        println!("| --- | ---: | ---: | ---: | ---: | ---: |");
    }

    /// Ours is the second of the timers.
    fn row(&self, name: &str, target: Option<f64>, timers: impl FnOnce() -> [Timer; 2]) {
        if !name.contains(&self.word) {
            return;
        }
        let rounds = Rounds::interleave(ROUNDS, &mut timers());
        let (ours, theirs, ratio) =
            (rounds.cost(1).median, rounds.cost(0).median, rounds.ratio(0, 1));
        let target = match target {
            Some(target) if ratio.median < target => format!("{target}×, **missed**"),
            Some(target) => format!("{target}×"),
            None => String::new(),
        };
        println!(
            "| {name} | {ours:.2} | {theirs:.2} | **{:.2}×** | {:.2}–{:.2} | {target} |",
            ratio.median, ratio.low, ratio.high
        );
    }
}
