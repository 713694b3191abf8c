//! CSV and JSON Lines, in and out, and the choice among games.

use crate::common::{all_moves, fails, game, moves, names, read, stones};
use kinarow_core::{Outcome, Player, Rules, Verdict};
use kinarow_record::ReadErrorKind::{Ambiguous, CutOff, Syntax};
use kinarow_record::{Filter, Format, Seen, Warning, WriteError};

#[test]
fn one_table_in_many_hands() {
    for table in [
        "black,moves,result\nAnn,h8 i9,0-1\n",
        "Result;\"MOVES\"; Black \r\nwhite;h8,i9; Ann\r\n;;\r\n",
        "\tblack\tmoves\tresult\tnote\n0\tAnn\th8 i9\tsecond\n",
        "Club games\n\n#,black,moves,result\n1,\"Ann\",\"1. h8\n2. i9\",W+R\n",
        "sep=;\nblack;moves\nAnn;\"['h8', 'i9'] 0-1\"\nblack;moves\n",
    ] {
        let record = game("gomoku", table);
        assert_eq!((&*moves(&record), names(&record)), ("h8 i9", [Some("Ann"), None]), "{table}");
        assert_eq!(record.claim(), Some(Outcome::Win(Player::Second)), "{table}");
    }
    assert_eq!(all_moves("gomoku", "moves\nh8,i9\n\"a1,b2\""), ["h8 i9", "a1 b2"]);
    assert_eq!(stones(&game("", "Moves\nXO.\n...\n...")), "XO./.../...");
}

#[test]
fn a_row_may_name_its_rules() {
    let rules = |given, own| game(given, format!("rules;moves\n{own};a1")).rules().to_string();
    assert_eq!(rules("", "renju"), "renju,15x15");
    assert_eq!(rules("", "Standard2"), "15x15,k=5,exact");
    assert_eq!(rules("renju", "20x20,k=5"), "renju,20x20");
    assert_eq!(rules("19x19,k=5", "renju"), "19x19,k=5");
    assert_eq!(rules("connect4", ""), "7x6,k=4,gravity");
}

#[test]
fn a_bad_row_is_named_and_stops_nothing() {
    let table = "id,moves,black\n1,h8,i9,Ann\n2\n3,h8,\"Ann\n4,h9,Bob\n";
    assert_eq!(all_moves("gomoku", table), ["error", "error", "error", "h9"]);
    fails("gomoku", "id,moves,result\n\n1,h8 h1", CutOff, "line 3");
    fails("gomoku", "moves,moves\nh8,h9", Ambiguous, "twice");
    let odd = game("gomoku", "moves,result\nh8,0");
    assert_eq!((odd.claim(), odd.warnings()), (None, &[Warning::Skipped("result 0".into())][..]));
}

#[test]
fn json_lines_hold_moves_or_boards() {
    for line in [
        r#"["b2", "a1"]"#,
        r#"{"id": {"moves": 1}, "Moves": "b2 a1", "black": null}"#,
        r#"{"moves": [[1,1],[2,0]], "board": "......X../O.."}"#,
        r#"{"moves": ["b2", "a1"], "board": ".../.X./O.."}"#,
        "{\n  \"moves\": [\n    \"b2\",\n    \"a1\"\n  ]\n}",
    ] {
        assert_eq!(all_moves("tictactoe", format!("{line}\n{line}")), ["b2 a1"; 2], "{line}");
    }
    for board in [
        "[1,2,0,0,1,0,0,0,2]",
        "[[1,-1,0],[0,1,0],[0,0,-1]]",
        r#""XO.\n.X.\n..O""#,
        r#"["XO ", " X ", "  O"]"#,
        r#"["X","O","","","X","","","","O"]"#,
        r#"[["X","O"," "],[" ","X"," "],[" "," ","O"]]"#,
    ] {
        assert_eq!(stones(&game("", format!(r#"{{"board": {board}}}"#))), "XO./.X./..O", "{board}");
    }
    fails("tictactoe", r#"{"moves": ["b2""#, CutOff, "not JSON");
    fails("connect4", r#"{"moves": 4}"#, Syntax, "a number");
    fails("connect4", r#"{"moves": [3, 3, 4]}"#, Ambiguous, "actions");
    fails("connect4", r#"{"moves": [3, 3]}"#, Ambiguous, "actions");
    fails("tictactoe", r#"{"id": 4}"#, Syntax, "neither");
    fails("tictactoe", r#"{"moves": "a1", "board": "XO./.../..."}"#, Ambiguous, "setup");
    let deep = format!(r#"{{"moves": {}{}}}"#, "[".repeat(200_000), "]".repeat(200_000));
    fails("tictactoe", deep, Syntax, "move 1");
}

#[test]
fn a_row_has_every_fact_and_no_formula() {
    let record = game("", "(;RU[3x1,k=1]PB[=1+1]PW[a \"b\"; c]EV[@home]RE[W+];B[aa])");
    let entry = |format| record.write_entry(format, "-", 2).unwrap().text;
    let row = "'-,2,'=1+1,\"a \"\"b\"\"; c\",'@home,,\"3x1,k=1\",second,first,line,1,a1,,,,\n";
    assert_eq!(entry(Format::Csv), row);
    let object = r#"{"source":"-","game":2,"black":"=1+1","white":"a \"b\"; c","event":"@home","date":null,"rules":"3x1,k=1","claim":"second","result":"first","reason":"line","length":1,"moves":["a1"],"setup":null,"to_move":null}"#;
    assert_eq!(entry(Format::Jsonl).trim_end(), object);
    assert_eq!(entry(Format::Actions), "[0]\n");
    assert_eq!(record.write(Format::Rif), Err(WriteError::ReadOnly(Format::Rif)));
}

#[test]
fn a_filter_asks_the_stones_and_not_the_claim() {
    let table =
        "black,moves,result\nAnn,a1 b1 a2 b2 a3,1-0\nBob,a1 b1 a2 b2 a3,0-1\nANN,b2,1-0\n,b2 a1,";
    let games: Vec<_> = read("tictactoe", table).into_iter().map(Result::unwrap).collect();
    let chosen = |set: fn(&mut Filter)| {
        let mut filter = Filter::default();
        set(&mut filter);
        (0..games.len()).filter(|&index| filter.admits(&games[index]).unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(chosen(|filter| filter.results = vec![Verdict::First]), [0, 1]);
    assert_eq!(chosen(|filter| filter.player = Some("ann".into())), [0, 2]);
    assert_eq!(chosen(|filter| filter.disputed = true), [1, 2]);
    assert_eq!(chosen(|filter| (filter.min_length, filter.max_length) = (Some(2), Some(4))), [3]);
}

#[test]
fn games_repeat_up_to_the_rules_symmetries() {
    let news = |rules, file| {
        let mut seen = Seen::default();
        read(rules, file).iter().map(|game| seen.insert(game.as_ref().unwrap())).collect::<Vec<_>>()
    };
    assert_eq!(
        news("tictactoe", "a1 b1 c1\nc3 c2 c1\nc1 b1 a1\na1 b1\na1 b2 c1"),
        [true, false, false, true, true]
    );
    assert_eq!(news("connect4", "12\n76\n21"), [true, false, true]);
    assert_eq!(
        news("", "XO./.../...\n..X/..O/...\nXO./.../... X to move\nXO./.../... O to move"),
        [true, false, false, true]
    );
    let mut seen = Seen::default();
    for rules in [Rules::GOMOKU, Rules::RENJU] {
        assert!(seen.insert(&game(&rules.to_string(), "h8")));
    }
}
