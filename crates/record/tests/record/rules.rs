//! Whose rules count, and that a guess is never written as a fact.

use crate::common::{fails, game, names, read};
use kinarow_record::ReadErrorKind::{MissingRules, Rules};
use kinarow_record::{Format, Loss, Warning};

fn psq(size: &str, trailer: &str) -> String {
    format!("Piskvorky {size}, 11:11, 0\n1,1,0\n{trailer}")
}

#[test]
fn words_that_name_no_game_change_the_files_rule() {
    let playok = "[GameType \"61,15\"]\n1. h8";
    for (given, file, rules) in [
        ("15x15", &*psq("15x15", "-1\n0,Standard"), "15x15,k=5,exact"),
        ("15x15", &psq("15x15", "-1\n0,Renju"), "renju,15x15"),
        ("15x15", &psq("15x15", ""), "15x15,k=5"),
        ("wrap", "(;SZ[4]RU[connect4,4x4])", "4x4,k=4,gravity,wrap"),
        ("9x9,misere", "(;RU[caro])", "9x9,k=5,exact,blockable,misere"),
        ("stones=1", "(;RU[connect6])", "19x19,k=6"),
        ("19x19", "(;B[j10];W[k10k9])", "19x19,k=6,stones=2"),
        ("15x15", playok, "15x15,k=5,exact"),
        ("15x15", "<game><move>h8</move></game>", "renju,15x15"),
        ("15x15", "a\nb\n7,7,0", "15x15,k=5"),
        ("wrap", "rules,moves\nconnect4,4", "7x6,k=4,gravity,wrap"),
        ("19x19", "rules,moves\nRIF,h8", "renju,19x19"),
        ("misere", r#"{"rules":"k=2","board":"X./.."}"#, "2x2,k=2,misere"),
        ("k=4", "(;RU[caro])", "15x15,k=4"),
        ("gomoku", "(;RU[connect4,9x9])", "9x9,k=5"),
    ] {
        assert_eq!(game(given, file).rules().to_string(), rules, "{given}: {file}");
    }
    fails("wrap", "(;RU[renju])", Rules, "`wrap`");
    fails("5x5", "(;RU[connect4,4x4])", Rules, "4x4");
    assert_eq!(game("15x15", "(;RU[Pente])").warnings(), [Warning::UnknownRule("Pente".into())]);
}

#[test]
fn a_rule_with_a_slip_is_an_error_that_names_the_word() {
    for (rule, word) in [
        ("3x3,k=3,misère", "`misère`"),
        ("tic-tac-toe", "`tic-tac-toe`"),
        ("standard misere", "`standard misere`"),
        ("renju,exact", "`exact`"),
    ] {
        for given in ["", "wrap"] {
            fails(given, format!("rules;moves\n{rule};a1"), Rules, word);
            fails(given, format!(r#"{{"rules":"{rule}","moves":"a1"}}"#), Rules, word);
        }
        game("tictactoe", format!("rules;moves\n{rule};a1"));
    }
    fails("", "(;RU[caro,misère])", Rules, "`misère`");
    fails("", "(;SZ[3]RU[tic-tac-toe])", MissingRules, "`tic-tac-toe`");
}

#[test]
fn a_board_too_small_for_gomoku_is_read_as_its_picture_would_be() {
    for file in ["(;SZ[3];B[aa])".into(), psq("3x3", "")] {
        assert_eq!(game("", &file).rules().to_string(), "3x3,k=3");
        assert_eq!(game("misere", &file).rules().to_string(), "3x3,k=3,misere");
    }
    fails("", "(;SZ[4])", MissingRules, "4x4");
    assert_eq!(game("4x4", "(;SZ[4])").rules().to_string(), "4x4,k=4");
}

#[test]
fn renjunets_rule_table_decides() {
    let tables = r#"<rules><rule id="1" category="2"/><rule id="7" category="1"/><rule id="9" category="3"/></rules>
        <tournaments><tournament id="1" year="2020" month="3" start="" rule="1"/></tournaments>"#;
    let games = r#"<game rule="1"/><game rule="7"/><game tournament="1"/><game rule="9"/>"#;
    let read = |file: &str| read("", file).into_iter().map(Result::unwrap).collect::<Vec<_>>();
    let renju =
        |file: &str| read(file).iter().map(|game| game.rules().is_renju()).collect::<Vec<_>>();
    let whole = format!("{tables}{games}");
    assert_eq!(renju(&whole), [false, true, false, true]);
    assert_eq!(renju(games), [true, false, true, true]);
    assert!(read(&whole)[0].rules().is_exact());
    assert_eq!(read(&whole)[2].date(), Some("2020-03"));
    assert_eq!(read(&whole)[3].warnings(), [Warning::RuleId("9".into())]);
}

#[test]
fn an_assumed_rule_stays_assumed_in_every_format() {
    for file in ["(;SZ[15];B[hh])".into(), psq("15x15", ""), psq("15x15", "-1\n0,Pente")] {
        for format in [Format::Sgf, Format::Psq, Format::Csv, Format::Jsonl] {
            let text = game("15x15", &file).write(format).unwrap().text;
            assert!(game("", &text).is_rule_assumed() || text.contains("Pente"), "{text}");
            assert!(!text.contains("RU[") && !text.contains("Freestyle"), "{text}");
        }
    }
    for (given, rule) in [("gomoku", "RU[15x15,k=5]"), ("exact", "RU[15x15,k=5,exact]")] {
        assert!(game(given, "(;RU[Pente])").write(Format::Sgf).unwrap().text.contains(rule));
    }
}

#[test]
fn the_colours_of_a_rec_file_stay_assumed() {
    let record = game("gomoku", "ann\nbob\n7,7,0");
    for format in [Format::Sgf, Format::Psq] {
        let written = record.write(format).unwrap();
        assert_eq!(
            (names(&game("", &written.text)), written.losses),
            ([None; 2], vec![Loss::Names])
        );
    }
    assert!(record.write(Format::Sgf).unwrap().text.contains("GN[ann vs bob]"));
    let row = game("", record.write(Format::Csv).unwrap().text);
    assert_eq!((names(&row), row.warnings()), (names(&record), &[Warning::NameOrder][..]));
}

#[test]
fn a_result_that_depends_on_the_assumed_rule_says_so() {
    let unruled = |moves: &str| {
        let text = game("gomoku", moves).write(Format::Sgf).unwrap().text;
        text.replace("RU[15x15,k=5]", "")
    };
    for (moves, words) in [
        ("h8 a1 i8 a3 j9 a5 j10 a7 j8", "j8, makes a double-three"),
        ("a8 a1 b8 a3 c8 a5 e8 c1 f8 c3 d8", "d8, makes an overline"),
        ("o1 a8 a1 b8 a3 c8 a5 e8 c1 f8 c3 d8", "d8, makes an overline"),
    ] {
        let record = game("", unruled(moves));
        assert!(matches!(record.warnings(), [warning] if warning.to_string().contains(words)));
        assert_eq!(game("gomoku", unruled(moves)).warnings(), []);
        assert_eq!(record.at(3).unwrap().warnings(), []);
    }
    for moves in ["a8 a1 b8 a3 c8 a5 e8 c1 d8", "o1 h8 a1 i8 a3 j9 a5 j10 a7 j8"] {
        assert_eq!(game("", unruled(moves)).warnings(), []);
    }
}
