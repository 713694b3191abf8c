//! `kinarow solve`, run as a user would.

mod common;

use common::{kinarow, kinarow_with_input};
use serde_json::{Value, json};

fn solve(rules: &str, moves: &str, flags: &[&str]) -> Value {
    let run = kinarow(&[&["solve", "--json", "--rules", rules, "--moves", moves], flags].concat());
    assert_eq!((run.status, run.stderr.as_str()), (0, ""));
    run.json().remove(0)
}

#[test]
fn json_has_the_value_the_distance_and_the_move() {
    let expected = json!({
        "source": "--moves", "game": 1, "rules": "3x3,k=3",
        "result": "first", "plies": 1, "best": "c3", "nodes": 1,
    });
    assert_eq!(solve("tictactoe", "a1 a2 b2 a3", &[]), expected);
}

#[test]
fn connect_four_is_read_from_the_book_unless_that_is_turned_off() {
    let line = solve("connect4", "", &["--all-moves"]);
    assert_eq!((&line["best"], &line["plies"]), (&json!("d1"), &json!(41)));
    assert!(line["nodes"].as_u64().unwrap() < 100);
    assert_eq!(solve("connect4", "", &["--no-book", "--time", "0.02"])["result"], "unknown");
}

#[test]
fn weak_leaves_the_distance_out() {
    let line = solve("connect4,6x4", "", &["--weak", "--all-moves"]);
    assert_eq!((&line["result"], line.get("plies")), (&json!("second"), None));
    assert_eq!(line["all_moves"][0], json!({"move": "a1", "result": "second"}));
}

#[test]
fn all_moves_counts_the_move_itself() {
    let line = solve("tictactoe", "a1 a2 b2 a3 b1 c2", &["--all-moves"]);
    let expected = json!([
        {"move": "c1", "result": "first", "plies": 1},
        {"move": "b3", "result": "first", "plies": 1},
        {"move": "c3", "result": "first", "plies": 1},
    ]);
    assert_eq!(line["all_moves"], expected);
}

#[test]
fn a_finished_game_has_no_best_move() {
    let line = solve("tictactoe", "a1 a2 b2 a3 c3", &[]);
    assert_eq!(json!([line["result"], line["plies"], line["best"]]), json!(["first", 0, null]));
}

#[test]
fn running_out_of_time_is_unknown_and_no_error() {
    let line = solve("gomoku", "", &["--time", "0.05", "--all-moves", "--memory", "1"]);
    assert_eq!(line["result"], "unknown");
    assert!(["plies", "best", "all_moves"].iter().all(|&key| line.get(key) == Some(&Value::Null)));
}

#[test]
fn many_games_come_out_in_order_and_a_bad_one_spoils_no_other() {
    let games = "1\n3 3 2 2\n1 1 1 1 1\n1 2 1 2 1 2\n".repeat(10);
    for threads in ["1", "3", "100"] {
        let flags = ["solve", "--rules", "connect4,6x4", "--threads", threads, "--json", "-"];
        let run = kinarow_with_input(&flags, &games);
        assert_eq!(run.column("result"), ["second", "first", "error", "first"].repeat(10));
        assert!(run.json().iter().zip(1..).all(|(line, number)| line["game"] == number));
        assert_eq!(run.status, 1);
    }
}

#[test]
fn people_get_a_board_and_a_sentence_or_a_line_each_and_a_tally() {
    let one = kinarow(&["solve", "--rules", "tictactoe", "--moves", "a1 a2 b2 a3"]).stdout;
    let sentence = "X to move: X wins in 1 stone; best is c3 (1 node, rules 3x3,k=3).\n";
    assert!(one.starts_with("3  O  .  .") && one.ends_with(sentence), "{one}");

    let many = kinarow_with_input(&["solve", "--rules", "tictactoe"], "b2\nb2 b1\n").stdout;
    assert!(many.starts_with("-, game 1: O to move: a draw; best is a1"), "{many}");
    assert!(many.ends_with("2 games: 1 won by X, 0 won by O, 1 drawn, 0 unknown\n"), "{many}");
}

#[test]
fn wrong_flags_are_refused_by_name() {
    let wrong = [
        ("--time", "-1"),
        ("--time", "nan"),
        ("--time", "1e99"),
        ("--threads", "0"),
        ("--memory", "x"),
    ];
    for (flag, value) in wrong {
        let run = kinarow(&["solve", "--rules", "tictactoe", "--moves", "", flag, value]);
        assert_eq!(run.status, 2);
        assert!(run.stderr.contains(flag), "{}", run.stderr);
    }
}

#[test]
fn the_values_of_all_moves_read_back_as_the_position() {
    for (rules, moves) in [("tictactoe", "b2"), ("25x1,k=2", "m1"), ("connect4,4x4", "1234")] {
        let printed =
            common::kinarow(&["solve", "--rules", rules, "--moves", moves, "--all-moves"]).stdout;
        let board = |run: common::Run| run.stdout + &run.stderr;
        assert_eq!(
            board(common::kinarow_with_input(&["judge", "--rules", rules], &printed)),
            board(common::kinarow(&["judge", "--rules", rules, "--moves", moves]))
        );
    }
}

#[test]
fn millions_of_moves_are_refused_at_once() {
    let run = common::kinarow(&[
        "solve",
        "--rules",
        "4096x4096,k=1",
        "--moves",
        "",
        "--all-moves",
        "--json",
    ]);
    assert!(run.column("error")[0].contains("16777216 moves"), "{run:?}");
}
