//! The spellings of lists and boards that data sets and programs use.

use crate::common::{all_moves, fails, game, moves, read, stones, to_move};
use kinarow_core::{Outcome, Player, RulesSpec};
use kinarow_record::ReadErrorKind::{Ambiguous, CutOff, Illegal, MissingRules, Syntax};
use kinarow_record::{Colour, ColumnsFrom, Format, Reader, Record, Remedy};

fn reader<'a>(rules: &str, file: &'a str) -> Reader<&'a [u8]> {
    Reader::new(file.as_bytes()).with_rules(rules.parse::<RulesSpec>().unwrap())
}

fn each(reader: Reader<&[u8]>, show: fn(&Record) -> String) -> Vec<String> {
    reader.map(|game| game.map_or("error".into(), |game| show(&game))).collect()
}

#[track_caller]
fn remedy(rules: &str, file: &str) -> Option<Remedy> {
    let [Err(error)] = &read(rules, file)[..] else { panic!("{file} is not one error") };
    error.remedy()
}

#[test]
fn a_result_beside_the_moves_is_a_claim() {
    let [first, second] = Player::ALL.map(|player| Some(Outcome::Win(player)));
    for (line, claim) in [
        ("h8 i9 1-0", first),
        ("1. h8 i9 0-1 # resigned", second),
        ("h8,i9,1/2-1/2", Some(Outcome::Draw)),
        ("h8 i9 *", None),
        ("White h8i9", second),
        ("black\th8_i9 1-0", first),
        ("unknown h8 i9", None),
    ] {
        let record = game("gomoku", line);
        assert_eq!((&*moves(&record), record.claim()), ("h8 i9", claim), "{line}");
    }
    assert_eq!(game("connect4", "4453 1-0").claim(), first);
    fails("gomoku", "black h8 0-1", Ambiguous, "differ");
    fails("gomoku", "h8 1-0 i9", Syntax, "move 2");
}

#[test]
fn other_spellings() {
    assert_eq!(all_moves("gomoku", "h8_i9\n['h8', 'i9']"), ["h8 i9"; 2]);
    let links = "https://example.org/en/?a=b&pos=445&c=d\nexample.org/?pos=";
    assert_eq!(all_moves("connect4", links), ["d1 d2 e1", ""]);
    let lettered = reader("gomoku", "h8 j9 p1\ni9").with_skip_i(true);
    assert_eq!(each(lettered, moves), ["h8 i9 o1", "error"]);
    let from_zero =
        reader("connect4,10x6", "090\n0 9 0\n[0, 9, 0]").with_columns_from(ColumnsFrom::Zero);
    assert_eq!(each(from_zero, moves), ["a1 j1 a2"; 3]);
    assert_eq!(remedy("connect4", "330"), Some(Remedy::ColumnsFrom));
}

#[test]
fn a_file_is_scored_only_if_a_line_shows_it() {
    assert_eq!(all_moves("connect4", "445 -2\n6 2\n7\n"), ["d1 d2 e1", "f1", "error"]);
    assert_eq!(all_moves("connect4", "6 2\n445 2\n"), ["f1 b1", "error"]);
    assert_eq!(all_moves("connect4,12x6", "11 2"), ["k1 b1"]);
    assert_eq!(each(reader("connect4", "6 2").with_format(Format::Scored), moves), ["f1"]);
    assert_eq!(game("connect4", "445 -2").comments(), ["score -2"]);
    let wide = reader("connect4,10x6", "909 -3").with_columns_from(ColumnsFrom::Zero);
    assert_eq!(each(wide, moves), ["j1 a1 j2"]);
    assert_eq!(remedy("connect4", "445 -2\n330 1"), Some(Remedy::ColumnsFrom));
    assert_eq!(remedy("connect4", "445566 7"), Some(Remedy::Format(Format::Scored)));
    assert_eq!(all_moves("connect4", "445566 7\n4455"), ["error", "d1 d2 e1 e2"]);
    assert_eq!(all_moves("connect4", "6 2\n445 7\n44 -1"), ["f1", "d1 d2 e1", "d1 d2"]);
    assert_eq!(all_moves("connect4", "44 7\n45 2\n46 3"), ["d1 d2", "d1 e1", "d1 f1"]);
    assert_eq!(all_moves("connect4", "4 7\n4 2\n4 3"), ["d1 g1", "d1 b1", "d1 c1"]);
    assert_eq!(remedy("connect4", "4 11"), Some(Remedy::Format(Format::Scored)));
}

#[test]
fn actions_count_from_the_top_left_and_must_be_named() {
    let actions = |rules, file| each(reader(rules, file).with_format(Format::Actions), moves);
    assert_eq!(
        actions("tictactoe", "[0, 5]\n0 5\n[0\n 5]\n[]\n[9]\n[-1]"),
        ["a3 c2", "a3 c2", "a3 c2", "", "error", "error"]
    );
    assert_eq!(actions("renju", "112,225"), ["h8 pass"]);
    assert_eq!(actions("connect4", "[3, 3\n[3, 3, 0]"), ["error", "d1 d2 a1"]);
    for rules in ["connect4", "gomoku"] {
        assert_eq!(remedy(rules, "[3, 3, 4]\n[1, 2, 3]"), Some(Remedy::Format(Format::Actions)));
    }
}

#[test]
fn boards_of_numbers() {
    for board in [
        "[[1,2,0],[0,1,0],[0,0,2]]",
        "[[ 1 -1  0]\n [ 0  1  0]\n [ 0  0 -1]]",
        "[[ 1. -1. -0.]\n [ 0.  1.  0.]\n [ 0.  0. -1.]]",
        "array([[1, 2, 0],\n       [0, 1, 0],\n       [0, 0, 2]], dtype=int8)",
        "[\n  [1, 2, 0],\n  [0, 1, 0],\n  [0, 0, 2]\n]",
        "[[1, 2, 0],\n[0, 1, 0],\n[0, 0, 2]]",
        "[1, 2, 0, 0, 1, 0, 0, 0, 2]",
        "[1 2 0 0 1\n 0 0 0 2]",
    ] {
        let twice = format!("{board}\n{board}\n");
        assert_eq!(each(reader("tictactoe", &twice), stones), ["XO./.X./..O"; 2], "{board}");
    }
    assert_eq!(moves(&game("tictactoe", "[[0,0],[1,1],[2,2]]")), "a3 b2 c1");
    fails("", "[[1,2,0],[0,1],[0,0,2]]", Syntax, "2 cells");
    fails("", "[[1,2,0],[0,3,0],[0,0,2]]", Syntax, "`3`");
    fails("", "[[1,2,0],[0,1,0],[0,0,-1]]", Ambiguous, "both");
    fails("", "[[1,2,0],[0,1,0],[0,0", CutOff, "cut off");
    fails("", "[0,0,0,0,0,1]", MissingRules, "6 cells");
    fails("tictactoe", "[0,0,0,0,0,1]", Ambiguous, "6 cells");
    fails("gomoku", "[[0,0],[15,1]]", Illegal, "move 2");
}

#[test]
fn uci_rows() {
    let file = "TL,TM,TR,ML,MM,MR,BL,BM,BR,class\nx,x,x,o,o,b,b,b,b,positive\nx,x,q,o,o,b,b,b,b,positive\n'x';'b';'b';'b';'b';'b';'b';'b';'b';'negative'";
    assert_eq!(each(reader("tictactoe", file), stones), ["XXX/OO./...", "error", "X../.../..."]);
    let claims: Vec<_> = read("", file).into_iter().flatten().map(|game| game.claim()).collect();
    assert_eq!(claims, [Some(Outcome::Win(Player::First)), None]);
}

#[test]
fn pictures_in_black_and_white() {
    for picture in [
        "bw.\n.b.\n..w",
        "B W .\n. B .\n. . W",
        "3 b w .\n2 . b .\n1 . . w\n  a b c",
        "bw./.b./..w",
    ] {
        assert_eq!(stones(&game("", picture)), "XO./.X./..O", "{picture}");
    }
    assert_eq!(stones(&game("", ". . .\nb . .\n. . .")), ".../X../...");
    assert_eq!(stones(&game("", "a . . .\nb . . .\nc . . .")), ".../.../...");
    assert_eq!(to_move(&game("", "Player to move: W\nbw.\n...\n...")), Player::Second);
    fails("", "bw.\n.X.\n...", Syntax, "out of place");
}

#[test]
fn red_or_yellow_began_as_the_discs_show() {
    const RULES: &str = "4x2,k=3,gravity";
    for (picture, expected) in [
        ("..../RY.R", "..../XO.X"),
        ("..../RY.Y", "..../OX.X"),
        ("..../RY..\nYellow to move", "..../OX.."),
        ("YY../RRRY", "XX../OOOX"),
        ("..../....", "..../...."),
    ] {
        assert_eq!(stones(&game(RULES, picture)), expected, "{picture}");
    }
    assert_eq!(remedy(RULES, "..../RY.."), Some(Remedy::First));
    assert_eq!(each(reader(RULES, "..../RY..").with_first(Colour::Yellow), stones), ["..../OX.."]);
}

#[test]
fn no_game_is_read_from_1_in_a_file_that_counts_from_0() {
    for file in [
        "3342\n3344550\n334455",
        "3 3 4\n0 1",
        "id,moves\n1,3342\n2,30",
        "{\"moves\":\"33\"}\n{\"moves\":\"30\"}",
        "example.org/?pos=33\nexample.org/?pos=30",
    ] {
        assert_eq!(remedy("connect4", file), Some(Remedy::ColumnsFrom), "{file}");
    }
    assert_eq!(remedy("", "rules,moves\nconnect4,33\nconnect4,30"), Some(Remedy::ColumnsFrom));
    assert_eq!(all_moves("connect4", "7\n40\n4"), ["g1", "error", "d1"]);
    assert_eq!(all_moves("connect4", "d1\n40"), ["d1", "error"]);
}

#[test]
fn pictures_in_digits() {
    for picture in [
        "1 2 .\n. 1 .\n. . 2",
        "12.\n.1.\n..2",
        "12./.1./..2",
        "1 2 0\n0 1 0\n0 0 2",
        " 1 -1  0\n 0  1  0\n 0  0 -1",
        "+---+---+---+\n| 1 | 2 | 0 |\n+---+---+---+\n| 0 | 1 | 0 |\n+---+---+---+\n| 0 | 0 | 2 |\n+---+---+---+",
    ] {
        let record = game("tictactoe", picture);
        assert_eq!((&*stones(&record), record.warnings()), ("XO./.X./..O", &[][..]), "{picture}");
    }
    assert_eq!(stones(&game("", ". . .\n. . .\n1 . .")), ".../.../X..");
    assert_eq!(stones(&game("k=2", "2 . . .\n1 . . .")), ".../...");
    assert_eq!(to_move(&game("", "1 . .\n. . .\n. . .\nCurrent player: 1")), Player::First);
    assert_eq!(all_moves("connect4", "1 2 1\n2 1 2"), ["a1 b1 a2", "b1 a1 b2"]);
    assert_eq!(all_moves("connect4", "1. 1 2\n2. 2 1"), ["a1 b1 b2 a2"]);
}

#[test]
fn a_link_of_gomoku_calculator_is_gomoku_unless_told() {
    let link = "https://example.org/#/h8i9j10 # a remark";
    assert!(game("", link).is_rule_assumed());
    for rules in ["", "renju", "15x15"] {
        let record = game(rules, link);
        assert_eq!((&*moves(&record), record.rules().k()), ("h8 i9 j10", 5));
    }
}
