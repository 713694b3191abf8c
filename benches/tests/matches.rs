//! The match runner, with shell scripts for programs.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;
use tempfile::TempDir;

/// Each plays along a row of its own, so whoever moves first wins. The slow one leaves gaps.
const SCRIPT: &str = r#"#!/bin/sh
x=0
while read -r word rest; do
  case $word in
    START) printf "$greeting" ;;
    DONE|TURN) printf "$move" $x; x=$((x + step)) ;;
    INFO) case $rest in max_memory*) sleep $setup ;; esac ;;
    PLAY) echo "$rest" ;;
    END) exit ;;
  esac
done
"#;

/// Written once, as a file cannot be run while another thread's child has it open for writing.
static PROGRAMS: LazyLock<&Path> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    for (name, greeting, reply, step) in [
        ("plain", r"OK\n", r"%d,0\n", 1),
        ("slow", r"OK\n", r"%d,14\n", 2),
        ("lower", r"message hello\nok\n", r"debug hm\n%d,0\n", 1),
        ("cr", r"OK\r", r"MESSAGE hm\r%d,0\r", 1),
        ("suggest", r"OK\r\n", r"suggest %d,0\r\n", 1),
        ("stuck", r"OK\n", r"%d,0\n", 0),
        ("silent", r"OK\n", r"MESSAGE %d\n", 0),
        ("big", r"OK\n", r"%d,0\n", 1),
    ] {
        let setup = if name == "big" { 3 } else { 0 };
        let terms = format!("greeting='{greeting}' move='{reply}' step={step} setup={setup} x=0");
        fs::write(folder.join(name), SCRIPT.replacen("x=0", &terms, 1)).unwrap();
        fs::set_permissions(folder.join(name), PermissionsExt::from_mode(0o755)).unwrap();
    }
    folder
});

/// A folder to hold matches in.
struct Hall(TempDir);

impl Hall {
    fn new(openings: &str) -> Self {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("list"), openings).unwrap();
        Self(folder)
    }

    /// Whether the match succeeded, and all that it printed.
    fn run(&self, programs: [&str; 2], flags: &str) -> (bool, String) {
        let programs = programs.map(|name| PROGRAMS.join(name));
        let output = Command::new(env!("CARGO_BIN_EXE_match"))
            .current_dir(&self.0)
            .args(programs)
            .args(["--save", "."])
            .args(flags.split(' '))
            .output()
            .unwrap();
        (
            output.status.success(),
            String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
        )
    }

    fn file(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

/// So many openings of two stones, no two alike, away from the scripts' rows.
fn openings(count: usize) -> String {
    let all = (1..7).flat_map(|x| (0..=x).map(move |y| format!("0,0, {x},{y}\n")));
    all.take(count).collect()
}

#[test]
fn any_case_any_line_end_and_suggestions_are_understood() {
    for program in ["plain", "lower", "cr", "suggest"] {
        let (ok, text) = Hall::new(&openings(1)).run([program, "slow"], "--openings list");
        assert!(ok && text.contains("2 won, 0 drawn, 0 lost: 100.0% (95% interval 17% "), "{text}");
    }
}

#[test]
fn the_time_to_set_up_memory_is_on_no_clock() {
    let (ok, text) = Hall::new(&openings(1)).run(["big", "slow"], "--openings list --turn 1000");
    assert!(ok && text.contains("2 won, 0 drawn, 0 lost"), "{text}");
}

#[test]
fn forfeits_give_no_score_and_the_saved_game_says_why() {
    for (program, grace, why) in [
        ("/usr/bin/false", 9000, "crash"),
        ("stuck", 9000, "illegal reply"),
        ("silent", 0, "out of time"),
    ] {
        let hall = Hall::new(&openings(12));
        let (ok, text) =
            hall.run([program, "slow"], &format!("--openings list --turn 50 --grace {grace}"));
        assert!(!ok && text.contains("no score") && !text.contains('%'), "{text}");
        assert!(hall.file("run-1/0001.sgf").contains(&format!("forfeit: {why}")));
    }
}

#[test]
fn a_rare_forfeit_stands_apart_from_the_score() {
    // The last opening takes a point that the first program plays.
    let (ok, text) = Hall::new(&(openings(20) + "-7,-7")).run(["plain", "slow"], "--openings list");
    assert!(ok && text.contains("40 won, 0 drawn, 0 lost"), "{text}");
    assert!(text.contains("a repeat: 1\nfirst program: 2 forfeits"), "{text}");
}

#[test]
fn repeats_are_named_and_count_once() {
    // The second is the first, turned.
    let hall = Hall::new("0,0, 1,0\n0,0, 0,1\n");
    let (_, text) = hall.run(["plain", "slow"], "--openings list");
    assert!(
        text.contains("line 2: left out, as it repeats line 1") && text.contains(" 2 won"),
        "{text}"
    );
}

#[test]
fn the_sequential_test_stops_a_clear_match() {
    for (programs, answer) in [(["plain", "slow"], "passed"), (["slow", "plain"], "failed")] {
        let (ok, text) = Hall::new(&openings(27)).run(programs, "--openings list --sprt 45,55");
        assert!(ok && text.contains(&format!("{answer} after 9 pairs")), "{text}");
        assert!(!text.contains("game 19"), "{text}");
    }
}

#[test]
fn connect6_is_played_from_generated_openings_and_each_run_has_its_folder() {
    let (hall, player) = (Hall::new(""), env!("CARGO_BIN_EXE_any-rules"));
    for flags in ["--games 4", "--openings run-1/openings --seed 1"] {
        let flags = format!("--rules connect6,9x9 --turn 1 --grace 30000 {flags}");
        let (ok, text) = hall.run([player, player], &flags);
        assert!(
            ok && text.contains("game 4") && text.matches(" 0 forfeits").count() == 2,
            "{text}"
        );
    }
    assert_eq!(hall.file("run-1/openings").lines().count(), 2);
    assert_eq!(hall.file("run-1/openings"), hall.file("run-2/openings"));
}
