//! The files of PlayOK, RenjuNet and Piskvork's `.rec`, and those that are not read.

use crate::common::{all_moves, fails, game, moves, names, read};
use kinarow_core::{Outcome, Player, Rules};
use kinarow_record::ReadErrorKind::{CutOff, Illegal, Limit, MissingRules, Syntax};
use kinarow_record::{Format, Warning};

fn tagged(moves: &str) -> String {
    let tags = "[Event \"Cup\"]\n[Date \"2024.05.06\"]\n[Black \"opener\"]\n[White \"other\"]\n";
    format!("{tags}[Result \"1-0\"]\n[GameType \"61,15\"]\n\n{moves}\n\n")
}

#[test]
fn on_playok_names_and_the_claim_follow_the_swap() {
    for (text, opener) in [
        ("1. a1 b1 2. c1 black 3. d1 e1 4. f1 1-0", Player::Second),
        ("1. a1 b1 2. c1 white 3. -- d1 4. e1 f1 1-0", Player::First),
        ("1. a1 b1 2. c1 d1 3. e1 -- 4. black f1 1-0", Player::First),
        ("1. a1 b1 2. c1 d1 3. e1 -- 4. white -- 5. f1 1-0", Player::Second),
        ("1.a1 b1 {a remark} 2.c1 d1 3.e1 f1 1-0", Player::First),
    ] {
        for text in [text.into(), text.replace(' ', "\n")] {
            let record = game("", tagged(&text));
            assert_eq!((record.rules(), &*moves(&record)), (Rules::STANDARD, "a1 b1 c1 d1 e1 f1"));
            assert_eq!(record.name(opener), Some("opener"), "{text}");
            assert_eq!(record.claim(), Some(Outcome::Win(opener)), "{text}");
        }
    }
}

#[test]
fn playok_games_may_be_short_or_damaged() {
    let games = [
        "1-0",
        "1. a1 b1 2. c1 white 1-0",
        "1. a1 b1 2. c1 d1 3. e1 -- 1-0",
        "1. a1 b",
        "1. h8 1-0",
    ];
    let expected = ["", "a1 b1 c1", "a1 b1 c1 d1 e1", "error", "h8"];
    assert_eq!(all_moves("", games.map(tagged).concat()), expected);
    fails("", tagged("1. a1 b1"), CutOff, "line 8");
    fails("", tagged("1. a1 black 1-0"), Syntax, "move 2: `black`");
    fails("", tagged("1-0").replace("61,15", "20"), MissingRules, "`20`");
    assert_eq!(game("", tagged("1-0").replace(",15", ",19")).rules().size().width(), 19);
}

#[test]
fn the_event_and_the_date_go_into_sgf() {
    let back = game("", game("", tagged("1-0")).write(Format::Sgf).unwrap().text);
    assert_eq!((back.event(), back.date()), (Some("Cup"), Some("2024-05-06")));
}

const DATABASE: &str = r#"<?xml version="1.0"?>
<!-- <game><move>a1</move></game> -->
<database>
<rules><rule id="1" name="RIF"><info>h8 first</info></rule></rules>
<players><player id="7" name="Ann" surname="L&#233;e &amp; Co" /></players>
<tournaments><tournament id="3" name="Open" start="2001-08-05" /></tournaments>
<games>
<game id="1" tournament="3" rule="1" black="7" white="9" bresult="0">
<move>h8 h9
 i9</move><info>lost on time & <b>sad</b></info></game>
<game rule='8' bresult='0.5'><move/></game><game rule="1" />
</games>
</database>
"#;

#[test]
fn renjunet_ids_are_looked_up_in_its_tables() {
    let games: Vec<_> = read("", DATABASE).into_iter().map(Result::unwrap).collect();
    let [first, second, third] = &games[..] else { panic!("{games:?}") };
    assert_eq!((first.rules(), &*moves(first)), (Rules::RENJU, "h8 h9 i9"));
    assert_eq!(names(first), [Some("Ann Lée & Co"), Some("9")]);
    assert_eq!((first.event(), first.date()), (Some("Open"), Some("2001-08-05")));
    assert_eq!((first.claim(), first.warnings()), (Some(Outcome::Win(Player::Second)), &[][..]));
    assert_eq!(first.comments(), ["lost on time &  sad"]);
    assert_eq!(second.warnings(), [Warning::RuleId("8".into())]);
    assert_eq!((second.claim(), third.moves()), (Some(Outcome::Draw), &[][..]));
}

#[test]
fn a_renjunet_game_that_is_cut_off_does_not_swallow_the_next() {
    let whole = r#"<game id="1" rule="1"><move>h8 h10</move></game>"#;
    for length in "<game ".len()..whole.len() - "me>".len() {
        assert_eq!(all_moves("", format!("{}\n{whole}", &whole[..length])), ["error", "h8 h10"]);
    }
    assert_eq!(all_moves("", format!("<move>a1</move></game>{whole}")), ["error", "h8 h10"]);
    let latin = b"<game black=\"Ren\xe9e\"><move>h8</move></game>";
    assert_eq!(names(&game("", latin))[0], Some("Renée"));
}

#[test]
fn xml_entities_are_not_expanded_and_nesting_is_limited() {
    let doctype = r#"<?xml version="1.0"?><!DOCTYPE d [<!ENTITY a "h8"><!ENTITY b "&a;&a;">]>"#;
    let named = game("", format!(r#"{doctype}<game black="&b;"><move>h8</move></game>"#));
    assert_eq!(names(&named)[0], Some("&b;"));
    fails("", format!("{doctype}<game><move>&b;</move></game>"), Syntax, "`&b`");
    fails("", format!("<game>{}</game>", "<a>".repeat(100_000 + 1)), Limit, "100,000");
}

#[test]
fn a_rec_file_counts_from_zero() {
    for status in ["", "-1\n", "Black wins\n"] {
        let record = game("", format!("ann\n2048\n0,0,5\n19,19,70\n{status}"));
        assert_eq!((&*record.rules().to_string(), &*moves(&record)), ("20x20,k=5", "a20 t1"));
        assert_eq!(names(&record), [Some("ann"), Some("2048")]);
        assert!(record.is_rule_assumed());
    }
    assert_eq!(moves(&game("renju", "a\nb\n7,7,0")), "h8");
    fails("", "a\nb\n0,0,5\n20,0,5\n", Illegal, "line 4: move 2 (20,0)");
    for damaged in ["1,?,5\n2,2,5\n", "1,1\n", "1"] {
        fails("", format!("a\nb\n0,0,5\n{damaged}"), Syntax, "line 4: move 2");
    }
}

#[test]
fn a_rule_is_assumed_only_where_none_is_stated_or_given() {
    let psq = "Piskvorky 15x15, 11:11, 0\n8,8,0\n";
    assert!(game("", psq).is_rule_assumed() && game("", "(;B[aa])").is_rule_assumed());
    assert!(!game("gomoku", psq).is_rule_assumed() && !game("", "(;RU[0])").is_rule_assumed());
    assert!(!game("", format!("{psq}-1\n0,Freestyle")).is_rule_assumed());
}

#[test]
fn a_file_in_no_known_form_gets_one_error() {
    for rules in ["", "gomoku", "connect4"] {
        fails(rules, "Dear club,\nwe meet on Friday.\nRegards", Syntax, "no known form");
        fails(rules, "<?xml version=\"1.0\"?>\n<svg/>", Syntax, "no known form");
        fails(rules, "id,name\n1,ann\n2,bob", Syntax, "no known form");
        fails(rules, "2001=[ann,bob,+,88897A,1]\n2001=[ann,bob,-,8879,1]", Syntax, ".bdt");
        fails(rules, "[Game \"Pente\"]\n[Player 1 Name \"ann\"]\n\n1. K10 L9", Syntax, "pente.org");
        fails(rules, "[\n {\"moves\": []}\n]", Syntax, "one object a line");
    }
    fails("", "15\n15\n2\n7 7\n7 8\n", Syntax, "Yixin");
    fails("", "4453\n4455\n", MissingRules, "which game");
}

#[test]
fn the_games_of_chinas_contest() {
    let whole = "{[C5][甲][乙][后手胜][2020.01.01 10:00 北京][cup];B(H,8)MARK[1];\nW(I,9)}";
    for file in [whole.into(), encoding_rs::GBK.encode(whole).0.into_owned()] {
        let record = game("", file);
        assert_eq!((record.rules(), &*moves(&record)), (Rules::RENJU, "h8 i9"));
        assert_eq!((names(&record), record.warnings()), ([Some("甲"), Some("乙")], &[][..]));
        assert_eq!(record.claim(), Some(Outcome::Win(Player::Second)));
        assert_eq!((record.event(), record.date()), (Some("cup"), Some("2020.01.01")));
    }
    let damaged =
        ["{[C5][a][b][][][];B(H,8)", "{[C5][][][][][];W(H,8)}", "{[C6][][][][][];B(J,J)}"];
    for damaged in damaged {
        assert_eq!(
            all_moves("", format!("{whole}{damaged}\n{whole}")),
            ["h8 i9", "error", "h8 i9"]
        );
    }
}
