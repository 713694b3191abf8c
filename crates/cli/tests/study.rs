//! `judge --threats`, `solve --within` and `review`.

mod common;

use common::{kinarow, kinarow_with_input};
use serde_json::json;

#[test]
fn threats_are_the_cells_that_win_at_once() {
    for (rules, moves, first, second) in [
        ("tictactoe", "a1 a2 b1 b2", vec!["c1"], vec!["c2"]),
        ("tictactoe,misere", "a1 a2 b1 b2", vec![], vec![]),
        ("tictactoe", "a1 a2 b1 b2 c1", vec![], vec![]),
        ("connect4", "1 1 2 2 3 3", vec!["d1"], vec![]),
        ("renju", "a8 a1 b8 b1 c8 c1 e8 e1 f8 f1", vec![], vec!["d1"]),
        ("5x5,k=4,wrap", "a1 c3 b1 c4 e1", vec!["c1", "d1"], vec![]),
    ] {
        let run = kinarow(&["judge", "--threats", "--json", "--rules", rules, "--moves", moves]);
        assert_eq!(run.json()[0]["winning"], json!({"first": first, "second": second}), "{rules}");
    }
}

#[test]
fn a_drawing_with_threats_reads_back() {
    let drawn = kinarow(&["judge", "--threats", "--rules", "tictactoe", "--moves", "a1 a2 b1 b2"]);
    assert!(drawn.stdout.contains("1  X  X  *") && drawn.stdout.contains("of O: c2."), "{drawn:?}");
    let read = kinarow_with_input(&["judge", "--json", "--rules", "tictactoe"], &drawn.stdout);
    assert_eq!((read.json()[0]["moves"].as_u64(), read.stderr.as_str()), (Some(4), ""));
}

#[test]
fn within_gives_a_win_its_absence_or_unknown() {
    let ask = |flags: &[&str]| {
        let game = ["solve", "--json", "--rules", "renju", "--moves", "h8 a1 i8 a3 j8 a5"];
        kinarow(&[&game, flags].concat()).json().remove(0)
    };
    let win = ask(&["--within", "9"]);
    assert_eq!((&win["result"], &win["plies"]), (&json!("first"), &json!(3)));
    assert_eq!(win["line"].as_array().unwrap().len(), 3);
    assert_eq!(ask(&["--within", "2"])["result"], "none");
    assert_eq!(ask(&["--within", "0"])["result"], "none");
    assert_eq!(ask(&["--within", "60", "--at", "2", "--time", "0.01"])["result"], "unknown");
    assert_eq!(ask(&[])["plies"], 3);

    assert_eq!(ask(&["--by", "fours"])["plies"], 3);
    assert_eq!(ask(&["--by", "fours", "--within", "2"])["result"], "none");
    assert_eq!(ask(&["--by", "threats", "--at", "2"])["result"], "none");
    let all = ask(&["--within", "3", "--all-moves"]);
    let all = all["all_moves"].as_array().unwrap();
    let wins: Vec<_> = all.iter().filter(|found| found["result"] != "none").collect();
    let win = |name| json!({"move": name, "result": "first", "plies": 3});
    assert_eq!((all.len(), wins), (220, vec![&win("g8"), &win("k8")]));
    let refused = kinarow(&["solve", "--by", "fours", "--rules", "connect4", "--moves", "4"]);
    assert!(refused.stderr.contains("no gravity"), "{}", refused.stderr);
}

#[test]
fn a_win_is_written_as_a_tree_that_reads_back() {
    let sgf = |rules, moves, flags: &[&str]| {
        kinarow(&[&["solve", "--to", "sgf", "--rules", rules, "--moves", moves], flags].concat())
    };
    let result =
        |text: &str| kinarow_with_input(&["judge", "--json"], text).json()[0]["result"].clone();
    let threes = "h8 a1 i8 a3 j9 a15 j10 o1";
    for (rules, moves, flags) in [
        ("renju", "h8 a1 i8 a3 j9 a15 j10 o1 i11 o3", &["--by", "threats"][..]),
        ("gomoku", threes, &["--within", "9"]),
        ("gomoku", threes, &[]),
        ("connect4", "4 4 5 5", &[]),
        ("tictactoe", "b2 b1 a1", &[]),
    ] {
        let run = sgf(rules, moves, flags);
        assert!(run.stdout.contains("C[X wins within") && run.stderr.is_empty(), "{run:?}");
        assert_eq!(result(&run.stdout), "first", "{run:?}");
    }
    let none = sgf("gomoku", threes, &["--by", "fours"]);
    assert!(none.stderr.contains("cannot force a win by continuous fours"), "{none:?}");
    assert_eq!(result(&none.stdout), "ongoing");
}

#[test]
fn a_review_labels_each_move_and_goes_on_past_a_bad_game() {
    let input = "b2 b1 b3 a1 a2 c1\na1 a1\nb2\n";
    let run = kinarow_with_input(&["review", "--json", "--rules", "tictactoe"], input);
    let lines = run.json();
    let labels: Vec<_> = lines[..6].iter().map(|line| line["label"].as_str()).collect();
    assert_eq!(labels, [None, Some("blunder"), Some("missed-win"), None, Some("blunder"), None]);
    assert_eq!((&lines[4]["best"], &lines[4]["before"]), (&json!("c1"), &json!(0.5)));
    assert!(lines[..6].iter().all(|line| line["proved"] == true));
    let turns: Vec<_> = lines[..6].iter().map(|line| line["turning_point"] == true).collect();
    assert_eq!(turns, [false, false, false, false, true, false]);
    assert!(lines[6]["error"].is_string());
    assert_eq!((&lines[7]["game"], &lines[7]["number"], run.status), (&json!(3), &json!(1), 1));
}

#[test]
fn a_review_for_people_has_a_chart_and_the_better_moves() {
    let run = kinarow(&["review", "--rules", "tictactoe", "--moves", "b2 b1 b3 a1 a2 c1"]);
    for part in [
        "O wins |████",
        "+-^^-^-",
        "5. X a2   Blunder: from drawn to lost (proved). It makes a line that lacks one stone. Better is c1, which makes",
        "The point of no return for X was move 5, a2.",
    ] {
        assert!(run.stdout.contains(part), "{}", run.stdout);
    }
}

#[test]
fn a_reviewed_sgf_keeps_all_that_it_had_and_gains_nothing_the_second_time() {
    let sgf = "(;GM[4]RU[tictactoe]PB[Ann]XY[own];B[bb];W[bc]C[hm \\] so]TE[1](;B[ba];W[ac];B[ab];W[cc])(;B[ac]C[this]))";
    let review = |text| kinarow_with_input(&["review", "--to", "sgf"], text).stdout;
    let once = review(sgf);
    for part in [
        "PB[Ann]",
        "XY[own]",
        "C[hm \\] so\nBlunder",
        "TE[1]",
        "C[this]",
        "BM[1]",
        "BM[2]",
        "(;B[cc]",
    ] {
        assert!(once.contains(part), "no {part} in {once}");
    }
    assert_eq!(once.matches("BM[").count(), 2, "{once}");
    assert_eq!(
        kinarow_with_input(&["convert", "--to", "moves"], &once).stdout,
        "b2 b1 b3 a1 a2 c1\n"
    );
    assert_eq!(review(&once), once);
}
