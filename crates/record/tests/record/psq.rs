//! Piskvork's files.

use crate::common::{all_moves, fails, game, moves, names};
use kinarow_record::ReadErrorKind::{CutOff, Illegal, Limit, Rules, Syntax};
use kinarow_record::{Format, Loss, Warning};

fn psq(rest: &str) -> String {
    format!("Piskvorky 20x15, 11:11, 0\n1,1,0\n20,15,250\n{rest}")
}

#[test]
fn rows_count_from_the_top() {
    let record = game("", psq(""));
    assert_eq!((moves(&record), record.rules().to_string()), ("a15 t1".into(), "20x15,k=5".into()));
    assert_eq!(moves(&game("", psq("\n 2 ,\t3, -1 \n"))), "a15 t1 b13");
}

#[test]
fn a_trailer_may_lack_the_names_or_the_league() {
    for (trailer, first, rules) in [
        ("a.zip\nb.zip\n-1\n1,Renju\n", Some("a.zip"), "renju,20x15"),
        ("Piskvorky fan\n2048\n0", Some("Piskvorky fan"), "20x15,k=5"),
        ("bot, new\nb\n-1\n2,CARO", Some("bot, new"), "20x15,k=5,exact,blockable"),
        ("-1\n0,Standard2", None, "20x15,k=5,exact"),
        ("-1\n0,Fastgame", None, "20x15,k=5"),
        ("2\n", None, "20x15,k=5"),
    ] {
        let record = game("", psq(trailer));
        assert_eq!((names(&record)[0], &*record.rules().to_string()), (first, rules));
        assert_eq!((record.moves().len(), record.warnings()), (2, &[][..]));
    }
    assert_eq!(game("", psq("-1\n1,Pente")).warnings(), [Warning::UnknownRule("Pente".into())]);
}

#[test]
fn given_rules_win_but_the_size_is_the_files() {
    assert_eq!(game("standard", psq("-1\n1,Renju")).rules().to_string(), "20x15,k=5,exact");
    assert_eq!(game("misere", psq("")).rules().to_string(), "20x15,k=5,misere");
    fails("gomoku,15x15", psq(""), Rules, "20x15");
}

#[test]
fn a_damaged_move_is_never_the_start_of_the_trailer() {
    for damaged in ["3,x,0", "3;4;0", "3 4 0", "3,4,", "3,4,0,0", "34", "junk"] {
        for after in
            ["5,5,0\n", "5,5,0\n-1\n", "a\nb\n-1\n1,Renju\n", "a\nb\n-1\n", "-1\n1,Renju\n", "-1\n"]
        {
            fails("", psq(&format!("{damaged}\n{after}")), Syntax, "line 4: ");
        }
    }
    fails("", psq("3,x,0\n4,x,0\n-1\n"), Syntax, "move 3 is damaged");
    fails("", psq("a\nb\n-1\n1,Renju\n,,"), Syntax, "from `a` on, the lines are neither");
    fails("", psq("3,16,0\n"), Illegal, "line 4: move 3 (3,16) is off the board");
    fails("", psq("0,1,0\n"), Illegal, "move 3 (0,1)");
}

#[test]
fn a_file_that_is_cut_off_says_so() {
    for torn in ["7", "7,", "7,1", "7,8,", "a.zip\nb.z"] {
        fails("", psq(torn), CutOff, "line 4");
    }
    fails("", "Piskvorky 15", Syntax, "not a psq header");
    fails("", "Piskvorky 15y15, 11:11, 0\n1,1,0\n", Syntax, "not a psq header");
    fails("", "Piskvorky 99999999999x15, 11:11, 0\n", Limit, "4096");
}

#[test]
fn titles_are_passed_over_and_files_can_be_joined() {
    for title in ["Round 1", "Piskvorky tournament", "a1 vs b2", "-----", "Final (replay)"] {
        assert_eq!(moves(&game("", format!("{title}\n\n{}", psq("")))), "a15 t1");
    }
    let joined = [psq("a\nb\n-1\n"), psq("?,1,0\n"), psq("2,2,0")].concat();
    assert_eq!(all_moves("", joined), ["a15 t1", "error", "a15 t1 b14"]);
}

#[test]
fn names_may_be_in_a_legacy_encoding() {
    for (encoding, first, second) in [
        (encoding_rs::WINDOWS_1250, "Jiří Dvořák", "Tomáš Němec"),
        (encoding_rs::WINDOWS_1251, "Владимир", "Александр"),
        (encoding_rs::SHIFT_JIS, "なかむら茂", "やまぐち"),
    ] {
        let file = psq(&format!("{first}\n{second}\n-1\n"));
        assert_eq!(names(&game("", encoding.encode(&file).0)), [Some(first), Some(second)]);
    }
}

#[test]
fn times_and_trailer_are_written_back_or_reported() {
    let file = psq("a\nb\n3\n2,Freestyle15_1\n").replace('\n', "\r\n");
    let written = game("", &file).write(Format::Psq).unwrap();
    assert_eq!((&written.text, written.losses), (&file, vec![]));
    assert_eq!(game("", &file).write(Format::Sgf).unwrap().losses, [Loss::Times, Loss::Details]);
    assert!(game("renju", &file).write(Format::Psq).unwrap().text.ends_with("2,Renju\r\n"));
}

#[test]
fn a_move_needs_no_time() {
    assert_eq!(moves(&game("", psq("3,4\n5,5,0\n-1\n"))), "a15 t1 c12 e11");
    assert_eq!(moves(&game("", "Piskvorky 15x15, 0:0, 0\n8,8\n9,1")), "h8 i15");
}

#[test]
fn names_are_in_seat_order_and_a_header_is_kept() {
    let file = "Piskvorky 15x15, 11:0, 1\r\n8,8,5\r\nbot.exe\r\nhomo-Ann\r\n-1\r\n0,Renju\r\n";
    let record = game("", file);
    assert_eq!(names(&record), [Some("Ann"), Some("bot.exe")]);
    assert_eq!(record.write(kinarow_record::Format::Psq).unwrap().text, file);
}

#[test]
fn piskvork_finds_two_people_after_the_moves() {
    let text = game("renju", "h8").write(kinarow_record::Format::Psq).unwrap().text;
    assert_eq!(text, "Piskvorky 15x15, 0:0, 0\r\n8,8,0\r\nhomo-?\r\nhomo-?\r\n-1\r\n0,Renju\r\n");
    assert_eq!(names(&game("", text)), [None, None]);
}
