//! `kinarow judge`.

mod common;

use common::{Run, kinarow, kinarow_with_input};
use serde_json::json;

fn judge(rules: &str, moves: &str, flags: &[&str]) -> Run {
    kinarow(&[&["judge", "--rules", rules, "--moves", moves], flags].concat())
}

#[test]
fn one_game_is_a_board_and_a_sentence() {
    let run = judge("tictactoe", "a1 a2 b2 a3 c3", &[]);
    let expected = "\
3  O  . [X]
2  O [X] .
1 [X] .  .
   a  b  c
X, the first player, wins with a1 b2 c3 (5 stones, rules 3x3,k=3).
";
    assert_eq!((run.status, &*run.stdout, &*run.stderr), (0, expected, ""));
}

#[test]
fn the_bundled_sample_is_a_win() {
    let run = kinarow(&["judge", concat!(env!("CARGO_MANIFEST_DIR"), "/samples/gomoku.psq")]);
    assert!(run.stdout.contains("X, the first player, wins with i8 j9 k10 l11 m12"), "{run:?}");
}

#[test]
fn every_ending_has_its_words() {
    for (rules, moves, words) in [
        ("tictactoe", "", "X to move: the game is ongoing (0 stones"),
        ("2x1,k=2", "a1 b1", "A draw: the board is full"),
        ("renju", "-- --", "A draw: both sides passed"),
        ("3x3,k=2,misere", "a1 c3 a2", "O, the second player, wins: X completed a1 a2"),
        ("renju", "h8 a1 i8 a3 j9 a5 j10 a7 j8", "wins by a foul: X's double-three on j8"),
        ("renju", "h8 a1 i8 a3 j9 a5 j10 a7", "Forbidden to X: j8 (double-three)."),
    ] {
        let run = judge(rules, moves, &[]);
        assert!(run.stdout.contains(words), "{run:?}");
    }
}

#[test]
fn what_is_drawn_reads_back() {
    for (rules, moves) in [
        ("connect4", "4455667"),
        ("renju", "h8 a1 i8 a3 j9 a5 j10 a7"),
        ("renju", "h8 pass"),
        ("30x12,k=2", "ad12 a1 ac11"),
        ("1x1", ""),
    ] {
        let drawn = judge(rules, moves, &[]).stdout;
        let mut back = kinarow_with_input(&["judge", "--json", "--rules", rules], &drawn).json();
        back[0]["source"] = json!("--moves");
        assert_eq!(back, judge(rules, moves, &["--json"]).json(), "{drawn}");
    }
}

#[test]
fn json_has_the_documented_keys() {
    let both_diagonals = judge("tictactoe", "a1 a2 a3 b3 c3 c2 c1 b1 b2", &["--json"]);
    let expected = json!({
        "source": "--moves", "game": 1, "rules": "3x3,k=3", "moves": 9, "result": "first",
        "reason": "line", "lines": [["a1", "b2", "c3"], ["a3", "b2", "c1"]],
    });
    assert_eq!(both_diagonals.json(), [expected]);

    let forbidden = |moves| judge("renju", moves, &["--json"]).json()[0].get("forbidden").cloned();
    assert_eq!(forbidden("h8 a1 i8 a3 j9 a5 j10 a7"), Some(json!({"j8": "double-three"})));
    assert_eq!(forbidden(""), Some(json!({})));
    assert_eq!(forbidden("h8"), None);
    assert_eq!(judge("renju", "h8 pass", &["--json"]).json()[0]["moves"], 1);
}

#[test]
fn an_illegal_move_is_named_and_the_other_games_are_judged() {
    let games = "a1 a2 b1 b2 c1\na1 a1\nb2\n";
    let run = kinarow_with_input(&["judge", "--rules", "tictactoe", "-"], games);
    assert_eq!(run.status, 1);
    assert_eq!(run.stderr, "error: -, game 2: move 2 (a1): a1 is already taken\n");
    assert!(run.stdout.ends_with("3 games: 1 won by X, 0 won by O, 0 drawn, 1 ongoing, 1 error\n"));

    let run = kinarow_with_input(&["judge", "--rules", "tictactoe", "--json"], games);
    assert_eq!(
        (run.status, run.column("result")),
        (1, ["first", "error", "ongoing"].map(String::from).into())
    );
    let error = json!({"source": "-", "game": 2, "error": "move 2 (a1): a1 is already taken"});
    assert_eq!(run.json()[1], error);
}

#[test]
fn a_claim_that_the_stones_contradict_is_pointed_out() {
    let game = |claim| format!("(;RU[3x3,k=2]RE[{claim}];B[aa];W[cc];B[ab])");
    let says = |claim| kinarow_with_input(&["judge"], &game(claim)).stdout;
    assert!(says("W+1").contains("The file claims a win for O, but the stones contradict it."));
    assert!(!says("B+1").contains("claims"));
    assert_eq!(kinarow_with_input(&["judge", "--json"], &game("W+1")).column("result"), ["first"]);
}

#[test]
fn exactly_the_reachable_pictures_of_tictactoe_are_accepted() {
    let picture = |code: usize| {
        let mark = |place| ['.', 'X', 'O'][code / 3usize.pow(place) % 3];
        [0, 3, 6].map(|row| (row..row + 3).map(mark).collect::<String>()).join("/") + "\n"
    };
    let pictures: String = (0..19_683).map(picture).collect();
    let results = kinarow_with_input(&["judge", "--json"], &pictures).column("result");
    assert_eq!(results.len(), 19_683);
    assert_eq!(results.iter().filter(|&result| result != "error").count(), 5_478);
}

#[test]
fn impossible_pictures_are_errors() {
    for (rules, picture, words) in [
        ("tictactoe", "XXX/OOO/...", "both sides have won"),
        ("k=5", "XXXXXXXXXX/OOOO.OOOO./O.........", "no single stone"),
        ("connect4", "X../...", "floating"),
    ] {
        let run = kinarow_with_input(&["judge", "--format", "board", "--rules", rules], picture);
        assert!(run.status == 1 && run.stdout.is_empty() && run.stderr.contains(words), "{run:?}");
    }
}

#[test]
fn a_strategy_can_be_forced_if_it_serves_the_rules() {
    for strategy in ["auto", "scan", "grid", "masks", "lines", "planes"] {
        let run = judge("connect4", "4455667", &["--json", "--strategy", strategy]);
        assert_eq!(run.column("result"), ["first"]);
    }
    let run = judge("100x100,k=5", "a1", &["--strategy", "masks"]);
    assert!(run.status == 1 && run.stderr.contains("`masks` serves only"), "{run:?}");
}

#[test]
fn wrong_flags_end_with_status_2() {
    for (flag, value) in [
        ("--rules", "renju,exact"),
        ("--rules", "5000x5000"),
        ("--format", "svg"),
        ("--strategy", "best"),
    ] {
        let run = kinarow(&["judge", "--moves", "", flag, value]);
        assert!(run.status == 2 && run.stderr.contains(value), "{run:?}");
    }
}

#[test]
fn blocked_cells_break_a_line_under_every_strategy() {
    for strategy in ["auto", "scan", "grid", "masks", "lines", "planes"] {
        let flags = ["--json", "--strategy", strategy, "--blocked", "g1, a6"];
        let run = judge("connect4", "4455667", &flags);
        assert_eq!(run.column("result"), ["ongoing"]);
        assert_eq!(run.json()[0]["blocked"].as_array().unwrap().len(), 2);
    }
    let drawn = judge("tictactoe", "a1 a2 b1", &["--blocked", "c1", "--threats"]).stdout;
    assert!(drawn.contains("1  X  X  #"), "{drawn}");
    let run = kinarow_with_input(&["judge", "--json"], "#XO\n#X.\n#..\n\nXO.\n...\n...\n");
    assert_eq!(run.json().iter().filter(|game| game.get("blocked").is_some()).count(), 1);
    assert_eq!(judge("gomoku", "", &["--blocked", "h"]).status, 2);
}
