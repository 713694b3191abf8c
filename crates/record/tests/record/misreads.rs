//! Text that could pass for another game is read rightly, or named.

use crate::common::{all_moves, fails, game, names, read, stones, to_move};
use kinarow_core::Player::{First, Second};
use kinarow_record::ReadErrorKind::{Ambiguous, Syntax};
use kinarow_record::Warning;

#[test]
fn the_reading_with_the_rules_own_size_wins() {
    for (picture, expected) in [
        ("XO.XO.X..", "XO./XO./X.."),
        ("XO. XO. X..", "XO./XO./X.."),
        ("|X|O| |\n|-|-|-|\n| |X| |\n| | |O|", "XO./.X./..O"),
        ("|X|O|-|\n|-|-|-|\n|-|X|-|\n|-|-|O|", "XO./.X./..O"),
        ("|X|O| |\n|:-|:-:|-:|\n| |X| |\n| | |O|", "XO./.X./..O"),
        ("| | | |\n|-|-|-|\n|X|O| |\n| |X| |\n| | |O|", "XO./.X./..O"),
        ("|a|b|c|\n|-|-|-|\n|X|O| |\n| |X| |\n| | |O|", "XO./.X./..O"),
        ("|X|.|.|\n-|-|-\n|.|O|.|\n-|-|-\n|.|.|.|", "X../.O./..."),
        ("|X|O|-|\n|-|-|-|\n|-|-|-|", "XO./.../..."),
        ("X\t\tO\nO\t\tX\nX\t\tO", "X.O/O.X/X.O"),
        ("\t\t\r\n\tX\t\r\n\t\t\r\n", ".../.X./..."),
        ("X\tO\tX\n\t\t\nO\t\t", "XOX/.../O.."),
        ("\tX\tO\n\tO\tX\n\tX\tO\n", ".XO/.OX/.XO"),
        ("\ta\tb\tc\n3\tX\t\tO\n2\t\t\t\n1\t\tX\t", "X.O/.../.X."),
        ("\tX\tO\tX\n\tX\tO\tO\n\tO\tX\tX", "XOX/XOO/OXX"),
    ] {
        let record = game("tictactoe", picture);
        assert_eq!((&*stones(&record), record.warnings()), (expected, &[][..]), "{picture}");
    }
    let boards = read("tictactoe", "X........\nXO.......\n\nXO..X....\nO to move\n");
    let boards: Vec<_> = boards.iter().map(|game| stones(game.as_ref().unwrap())).collect();
    assert_eq!(boards, ["X../.../...", "XO./.../...", "XO./.X./..."]);
}

#[test]
fn a_picture_that_changes_a_presets_size_says_so() {
    for (picture, size) in [
        ("X...\n....", "4x2"),
        ("1 X O . X O . X . .\n  a b c d e f g h i", "9x1"),
        (&"X........\n".repeat(9), "9x9"),
        (&["X........"; 9].join("\n---------\n"), "9x9"),
        (&["X........"; 9].join("\n-+-+-\n"), "9x9"),
        ("[[0,0,0,0],[0,1,0,0]]", "4x2"),
    ] {
        let record = game("tictactoe", picture);
        assert_eq!(record.rules().size().to_string(), size);
        assert!(matches!(record.warnings(), [Warning::Resized { .. }]), "{picture}");
    }
    assert_eq!(game("k=3", "X...\n....").warnings(), []);
}

#[test]
fn spaces_that_may_be_empty_cells_are_an_error() {
    fails("tictactoe", "XOX\nOXO\n   ", Ambiguous, "3x2 of 3x3");
    fails("tictactoe", "X O\nO X\nX O", Ambiguous, "2x3 of 3x3");
    fails("connect4", "XX OO XX O", Ambiguous, "7x1 of 7x6");
    assert_eq!(stones(&game("gomoku", "XOX\nOXO")), "XOX/OXO");
    assert_eq!(stones(&game("3x2,k=3", "XOX\nOXO")), "XOX/OXO");
}

#[test]
fn the_side_to_move_is_read_wherever_it_stands() {
    for side in [
        "Turn: O",
        "O to move",
        "Next: o",
        "It is O's turn.",
        "To move: White",
        "Puzzle 3: O to play",
        "O to win in 1",
        "Current player: 2",
        "Second player to move",
        "X just moved",
        "Last move: X",
        "Your turn, O",
        "// O to move",
    ] {
        for picture in ["XX.\nOO.\n...", "XX./OO./...", "XX.OO...."] {
            for gap in ["\n", "\n\n"] {
                for file in [[side, picture].join(gap), [picture, side].join(gap)] {
                    let record = game("tictactoe", &file);
                    assert_eq!((to_move(&record), record.warnings()), (Second, &[][..]), "{file}");
                }
            }
        }
    }
    for gap in ["\n", "\n\n"] {
        let file = ["O to move", "XO./.../...", "X to move", "X../.../..."].join(gap);
        let sides: Vec<_> =
            read("", file).iter().map(|game| to_move(game.as_ref().unwrap())).collect();
        assert_eq!(sides, [Second, First]);
    }
    fails("", "O to move\nXO./.../...\nX to move", Ambiguous, "line 3");
}

#[test]
fn words_that_may_matter_are_named() {
    for words in [
        "Then follows b2 a1",
        "Turn: 2",
        "Move: 2",
        "Players: O first",
        "O started the game",
        "Current player: 1",
        "Aux blancs de jouer",
        "轮到白方",
        "b2 then c3",
        "O, the second player, is on",
    ] {
        for gap in ["\n", "\n\n"] {
            let record = game("", ["XO.\n...\n...", words].join(gap));
            assert_eq!(record.warnings(), [Warning::Skipped(words.into())]);
        }
    }
    for words in
        ["My best game", "X, the first player, wins with a1 b2 c3.", "  a1   X wins in 3 stones"]
    {
        assert_eq!(game("", format!("XO.\n...\n...\n{words}")).warnings(), []);
    }
    fails("", "XO.\n...\n...\nand then the board XO./X../...", Syntax, "line 4");
}

#[test]
fn a_game_outside_the_files_format_is_named() {
    for stray in ["h8 i9\nh8 h9", "1. h8 i9", "XO./.X./...", r#"{"moves":["h8"]}"#] {
        for known in ["(;B[aa])", "Piskvorky 15x15, 11:11, 0\n1,1,0", "id,moves\n1,a15"] {
            let games = read("gomoku", format!("{stray}\n{known}"));
            assert!(games.len() > 1 && games.iter().any(Result::is_err), "{stray}\n{known}");
        }
        assert_eq!(all_moves("gomoku", format!("(;B[aa])\n{stray}")), ["a15", "error"]);
    }
    assert_eq!(all_moves("gomoku", "h8 i9\nh8 h9\n1,2,3"), ["h8 i9", "h8 h9", "error"]);
    assert_eq!(all_moves("", "Moves\nWC2019\n2019\nR1\n-----\n(;B[aa])\nxoxo"), ["a15"]);
}

#[test]
fn numbered_lines_are_one_game() {
    assert_eq!(all_moves("connect4", "1. 4 4\n2. 5 5\n3. 6 6\n4. 7"), ["d1 d2 e1 e2 f1 f2 g1"]);
    for (file, expected) in [
        ("1. h8 i9\n\n2. j10 # good\n1. a1\nb2", &["h8 i9 j10", "a1", "b2"][..]),
        ("1.h8\n1...i9\n2.j10\n1-0\n1.a1", &["h8 i9 j10", "a1"]),
        ("1. h8\n2. i9\n3. j10", &["h8 i9 j10"]),
        ("1. h8 i9 2. j10\nk11 3. a1 a2 4.\na3", &["h8 i9 j10 k11 a1 a2 a3"]),
        ("1. h8 i9 2. j10\nk11 1-0\nb2", &["h8 i9 j10 k11", "b2"]),
        ("1. h8 i9\n2. j10 k11 a1", &["h8 i9 j10 k11 a1"]),
        ("1. h8 i9\n3. j10 k11\n4. a1\n1. b2", &["error", "b2"]),
        ("1. h8 i9 j10\n2. h8 h9 h10", &["h8 i9 j10", "h8 h9 h10"]),
    ] {
        assert_eq!(all_moves("gomoku", file), expected, "{file}");
    }
    fails(
        "gomoku",
        "1. h8 i9\n\n3. j10",
        Syntax,
        "line 3: the moves are numbered 3 where 2 is due",
    );
}

#[test]
fn in_a_stated_encoding_a_name_that_is_cut_spoils_no_other() {
    let utf8 = b"(;CA[UTF-8]PB[Ren\xc3\xa9]PW[Li \xe6\x9d];B[aa])";
    assert_eq!(names(&game("", utf8)), [Some("René"), Some("Li \u{fffd}")]);
    let shift_jis = b"(;CA[Shift_JIS]PB[\x93\x63\x92\x86]PW[\x93\x63\x92];B[aa])";
    assert_eq!(names(&game("", shift_jis))[0], Some("田中"));
}

#[test]
fn columns_with_no_result_yet_are_no_picture() {
    assert_eq!(all_moves("connect4", "445 1-0\n44 *\n4 *"), ["d1 d2 e1", "d1 d2", "d1"]);
}

#[test]
fn what_is_passed_over_is_named() {
    for (file, words) in [
        ("XX.\nOO.\n... # O to move", "`# O to move`"),
        ("# O to move\n\nXX.\nOO.\n...", "`# O to move`"),
        ("XX.\nOO.\n...\nO to move after b2 c1", "only the side to move"),
        ("Rules: renju\n(;B[hh])", "`Rules: renju`"),
        ("(;B[hh])\n\nRules: renju\n", "`Rules: renju`"),
        ("Game 1\nRules: renju\n(;B[hh])", "`Rules: renju`"),
        ("rules,moves,note\nrenju,h8,\n,,White resigned\n", "`White resigned`"),
        ("Rules: renju\nPiskvorky 15x15, 11:11, 0\n8,8,0", "`Rules: renju`"),
        ("(;RE[Black on time])", "`RE[Black on time]`"),
        ("a\nb\n7,7,0\nWhite resigns\n", "`White resigns`"),
        ("[GameType \"61,15\"]\n[FEN \"h8\"]\n1. a1", "`FEN`"),
        (r#"<game id="1" alt="" size="19"><move>h8</move></game>"#, "`size`"),
        ("rules,size,moves\ngomoku,19,h8", "`size`"),
        (r#"{"board":"XX./OO./...","xIsNext":false}"#, "`xIsNext`"),
        (r#"{"board":"XX./OO./...","current_player":1}"#, "`turn 1`"),
        (r#"{"board":"XO./.../...","turn":2}"#, "`turn 2`"),
        (r#"{"rules":"renju","moves":"h8 i9","to_move":"second"}"#, "`to_move second`"),
        (r#"{"rules":"renju","moves":"h8","board":"?"}"#, "`board ?`"),
        (r#"<game bresult="2"><move>h8</move></game>"#, "`bresult 2`"),
    ] {
        assert!(game("", file).warnings()[0].to_string().contains(words), "{file}");
    }
    let xml = "<game><move>h8</move></game>\n";
    assert_eq!(all_moves("", format!("{xml}a1 a2\n{xml}b1 b2")), ["h8", "error", "h8", "error"]);
    let tags = "[Result \"1-0\"]\n[GameType \"61,15\"]\n";
    assert_eq!(all_moves("", format!("{tags}1. h8 1-0\n1. a1 1-0")), ["h8", "error"]);
    fails("", format!("{tags}1. h8 0-1"), Ambiguous, "differ");
    fails("gomoku", b"\x03\x70\x71\x61", kinarow_record::ReadErrorKind::Binary, ".pos");
}

#[test]
fn a_field_may_give_the_side_to_move_under_many_names() {
    for field in [
        r#""toMove":"second""#,
        r#""turn":2"#,
        r#""turn":"O""#,
        r#""mark":2"#,
        r#""turn":2.0"#,
        r#""whoseTurn":"player2""#,
        r#""currentPlayer":-1"#,
    ] {
        let record = game("", format!(r#"{{"id":1,"board":[1,1,0,2,2,0,0,0,0],{field}}}"#));
        assert_eq!((to_move(&record), record.warnings()), (Second, &[][..]), "{field}");
    }
    assert_eq!(to_move(&game("", r#"{"board":[1,1,1,2,2,0,0,0,0],"mark":1}"#)), Second);
    fails("", r#"{"board":[1,0,0,0,0,0,0,0,0],"mark":1,"to_move":"O"}"#, Ambiguous, "both sides");
    assert!(read("", "array([[1,1,0],[2,2,0],[0,0,0]]) O to move")[0].is_err());
}

#[test]
fn a_pictures_labels_are_followed_or_named() {
    for picture in ["  a b c\n1 X X .\n2 O O .\n3 . . .", "1 X X .\n2 O O .\n3 . . ."] {
        let record = game("", picture);
        assert_eq!((&*stones(&record), record.warnings()), (".../OO./XX.", &[][..]));
    }
    for (rules, picture, expected) in [
        ("", "  1 2 3\nA X . .\nB . . .\nC . . .", "X../.../..."),
        ("", "  a b c\n0 X . .\n1 . . .\n2 . . .", "X../.../..."),
        ("k=2,gravity", "  a b\n1 . .\n2 X .", "../X."),
        ("k=5", "1 X . . . . . . . .\n  A B C D E F G H J", "X........"),
    ] {
        let record = game(rules, picture);
        assert_eq!((&*stones(&record), record.warnings()), (expected, &[Warning::Labels][..]));
    }
}

#[test]
fn a_table_gains_no_game_from_a_total_and_loses_none_to_a_quote() {
    for extra in ["Total,,", "\"Grand total\",2,1", "Gesamt,,2", "Round 2,,", "Total", "Summe,2,"] {
        let table = format!("id,moves,result\n1,44,\n{extra}\n2,45,\n{extra}\n");
        assert_eq!(all_moves("connect4", table), ["d1 d2", "d1 e1"], "{extra}");
    }
    assert_eq!(
        all_moves("connect4", "black,moves,result\nTotal,4,\nAnn,,0-1\nTotal,,"),
        ["d1", ""]
    );
    for table in [
        "id,black,moves\n1,\"Ann,h8\n2,Bob,h9\n3,\"Cy,h10\n",
        "id,moves,note\n1,h8,\"a\n2,h9,b\n3,h10,\"c",
    ] {
        assert_eq!(all_moves("gomoku", table), ["error", "h9", "error"], "{table}");
    }
    let inches = "id,moves,note\n1,h8,\"a\n2,h9,b\n3,h10,5\"\n";
    assert_eq!(all_moves("gomoku", inches), ["error", "h9", "h10"]);
    assert_eq!(all_moves("gomoku", "id,moves,note\n1,h8,\"a, b\nc, d, e\"\n"), ["h8"]);
    assert_eq!(all_moves("gomoku", "```csv\nid,moves\n1,h8\n```\n"), ["h8"]);
    assert_eq!(all_moves("gomoku", "black,white,moves\nA,B,h8\nTotal,1 game,\n"), ["h8"]);
}
