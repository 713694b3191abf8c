//! Tables out, filters, a file for each game, and what is said about the forms that are read.

mod common;

use common::{Run, command, kinarow};
use std::fs;
use std::io::{BufRead, BufReader, Write};

const GAMES: &str = "black,rules,moves,result
=1+1,tictactoe,a1 b1 a2 b2 a3,1-0
Bob,tictactoe,c1 b1 c2 b2 c3,0-1
Bob,tictactoe,a1 b1 b2,
";

fn run(args: &str, input: &str) -> Run {
    common::kinarow_with_input(&args.split(' ').collect::<Vec<_>>(), input)
}

#[test]
fn tables_read_back_unchanged() {
    let table = run("judge --csv", GAMES);
    assert_eq!((table.status, table.stdout.lines().count(), &*table.stderr), (0, 4, ""));
    assert!(table.stdout.contains(",'=1+1,"), "{table:?}");
    for format in ["csv", "jsonl"] {
        let converted = run(&format!("convert --to {format}"), GAMES);
        assert_eq!(run("judge --csv", &converted.stdout).stdout, table.stdout);
    }
    let actions = run("convert --to actions", GAMES).stdout;
    let judged = run("judge --json --rules tictactoe --format actions", &actions);
    assert_eq!(judged.stdout, run("judge --json", GAMES).stdout);
}

#[test]
fn filters_serve_every_command_and_keep_the_games_numbers() {
    for (flags, expected) in [
        ("--result first,draw", &[1, 2][..]),
        ("--player bob --max-length 4", &[3]),
        ("--disputed", &[2]),
        ("--unique", &[1, 3]),
        ("--unique --at 2", &[1]),
        ("--min-length 4 --result first --at 4", &[1, 2]),
        ("--player nobody", &[]),
    ] {
        for command in ["judge --json", "solve --json", "convert --to jsonl"] {
            let chosen = run(&format!("{command} {flags}"), GAMES);
            let numbers: Vec<_> =
                chosen.json().iter().map(|line| line["game"].as_u64().unwrap()).collect();
            assert_eq!((chosen.status, &numbers[..]), (0, expected), "{command} {flags}");
        }
    }
    let illegal = run("judge --json --rules gomoku --result first", "h8 h8\nh8\n?");
    assert_eq!((illegal.status, illegal.column("result")), (1, vec!["error".into(); 2]));
}

#[test]
fn a_file_for_each_game_overwrites_nothing_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let (path, second) = (folder.path().to_str().unwrap(), folder.path().join("0000002.psq"));
    let split = |more: &[&str]| {
        common::kinarow_with_input(
            &[&["convert", "--to", "psq", "--split", path], more].concat(),
            GAMES,
        )
    };
    fs::write(&second, "mine").unwrap();
    let refused = split(&[]);
    assert!(refused.status == 1 && refused.stderr.contains("--overwrite"), "{refused:?}");
    assert_eq!(
        (refused.stdout.lines().count(), &*fs::read_to_string(&second).unwrap()),
        (2, "mine")
    );
    assert_eq!(split(&["--overwrite"]).status, 0);
    let back = kinarow(&["judge", "--json", "--rules", "tictactoe", path]);
    assert_eq!(back.column("result"), ["first", "first", "ongoing"]);
}

#[test]
fn what_holds_for_many_games_is_said_once() {
    let unruled = run("judge", "(;B[aa])(;B[bb])(;RU[renju])");
    let note = "note: no rule is stated for 2 games; taken as gomoku, unless you give --rules\n";
    assert_eq!(unruled.stderr, note);
    let games =
        [1, 8, 8, 5, 7].map(|rule| format!("<game rule=\"{rule}\"><move>h8</move></game>\n"));
    let other_rules = run("judge", &games.concat());
    assert_eq!((other_rules.status, other_rules.stderr.lines().count()), (0, 2), "{other_rules:?}");
}

#[test]
fn an_ambiguous_file_names_the_flag_that_decides() {
    let discs = format!("{}RY.....", "......./".repeat(5));
    for (input, flags) in [
        ("[3, 3, 4]\n[0, 1, 5]", "--format actions"),
        ("330 2\n331 -2", "--columns-from 0"),
        ("4 11", "--format scored"),
        (&discs, "--first yellow"),
    ] {
        let refused = run("judge --rules connect4", input);
        assert!(
            refused.stderr.lines().count() == 1 && refused.stderr.contains(flags),
            "{refused:?}"
        );
        assert_eq!(run(&format!("judge --rules connect4 {flags}"), input).status, 0, "{flags}");
    }
}

#[test]
fn a_folder_gives_the_extensions_that_can_only_be_games() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["a.RIF", "b.rec", "c.csv", "d.jsonl", "e.pgn"] {
        fs::write(folder.path().join(name), "(;RU[renju])").unwrap();
    }
    let run = kinarow(&["judge", "--json", folder.path().to_str().unwrap()]);
    assert_eq!((run.json().len(), &*run.stderr), (2, "note: passed over 3 other files\n"));
}

#[test]
fn a_numbered_line_is_answered_as_it_comes_unless_games_take_several() {
    let args = "judge --json --rules gomoku --format moves";
    let mut child = command(&args.split(' ').collect::<Vec<_>>()).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for _ in 0..2 {
        child.stdin.as_mut().unwrap().write_all(b"1. h8 i9\n").unwrap();
        assert!(answers.next().unwrap().unwrap().contains(r#""moves":2"#));
    }
    assert!(child.wait().unwrap().success());
    let long = run(args, &"1. h8 i9\n2. j10 k11\n".repeat(20_000));
    assert_eq!((long.status, long.json().len()), (0, 20_000));
}
