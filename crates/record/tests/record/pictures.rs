//! Pictures.

use crate::common::{fails, game, read, stones, to_move};
use kinarow_core::Player;
use kinarow_record::ReadErrorKind::{Ambiguous, CutOff, Limit, MissingRules, Rules, Syntax};

fn all_stones(rules: &str, file: &str) -> Vec<String> {
    read(rules, file).iter().map(|game| game.as_ref().map_or("error".into(), stones)).collect()
}

#[test]
fn one_position_in_many_hands() {
    for picture in [
        "XO.\n.X.\n..O",
        "xo_\n_x_\n__o",
        "XO-\n-X-\n--O",
        "X O .\n   . X .\n   . . O",
        "X\tO\t.\n.\tX\t.\n.\u{a0}.\u{a0}O",
        "X|O| \n-+-+-\n |X| \n-+-+-\n | |O",
        "X|O|\n-----\n |X|\n-----\n | |O",
        " X | O |   \n---|---|---\n   | X |   \n---|---|---\n   |   | O ",
        "+---+---+---+\n| X | O |   |\n|   | X |   |\n|   |   | O |\n+---+---+---+",
        "┌─┬─┬─┐\n│X│O│ │\n│ │X│ │\n│ │ │O│\n└─┴─┴─┘",
        "---------\n| X O _ |\n| _ X _ |\n| _ _ O |\n---------",
        "XO.\n---\n.X.\n---\n..O",
        "  a b c\n3 X O . 3\n2 . X . 2\n1 . . O 1\n  a b c",
        "  1 2 3\nA X O .\nB . X .\nC . . O",
        "  0 1 2\n0 X O .\n1 . X .\n2 . . O",
        "3 | X | O | .\n2 | . | X | .\n1 | . | . | O",
        "3 [X](O) *\n2  .  X  .\n1  .  .  O\n   a  b  c",
        "XO.\n\n.X.\n\n..O",
        "XO.\n.X.\n\n..O",
        "XO.\n\n.X.\n..O",
        "X|O| \n\n-+-+-\n\n |X| \n\n-+-+-\n\n | |O",
        "3 X O .\n\n2 . X .\n\n1 . . O\n\n  a b c",
        "My first game\nXO. # top\n# middle\n.X.\n..O\n\nX to move",
        "XO./.X./..O",
        "XO. / .X. / ..O  X to move",
        r#"[["X","O"," "],[" ","X"," "],[" "," ","O"]]"#,
        "[['x', 'o', ''], ['', 'x', '.'], ['', '', 'o']]",
    ] {
        for rules in ["", "tictactoe", "3x3"] {
            assert_eq!(stones(&game(rules, picture)), "XO./.X./..O", "{picture}");
        }
    }
}

#[test]
fn empty_rows_and_edges_are_not_taken_for_rules_or_frames() {
    for (picture, expected) in [
        ("---\n-X-\n---", ".../.X./..."),
        ("---\n---\n---", ".../.../..."),
        ("XOX\n---\nO--", "XOX/.../O.."),
        ("XO.\n---\n..X", "XO./.../..X"),
        ("- - -\n- - -\nX O X", ".../.../XOX"),
        ("   | X |\n---+---+---\n   | O |\n---+---+---\n   |   |", ".X./.O./..."),
        ("|X|\n|O|\n||", ".X./.O./..."),
        ("X| |\nO| |\n | |", "X../O../..."),
    ] {
        assert_eq!(stones(&game("", picture)), expected, "{picture}");
    }
}

#[test]
fn the_picture_gives_the_size() {
    assert_eq!(game("gomoku", "X...\n..O.").rules().to_string(), "4x2,k=5");
    assert_eq!(game("misere", "XO./.../...").rules().to_string(), "3x3,k=3,misere");
    assert_eq!(stones(&game("k=3", "XX.OO")), "XX.OO");
    assert_eq!(stones(&game("k=2", "X\n.\nO")), "X/./O");
    fails("", "X...\n..O.", MissingRules, "a 4x2 picture");
    fails("4x4", "XO./.../...", Rules, "3x3");
    fails("k=5", ".".repeat(4097), Limit, "4096");
    fails("k=5", ".\n".repeat(4097), Limit, "4096");
    fails("k=5", ".\n".repeat(100_000), Limit, "4096");
}

#[test]
fn the_side_to_move_may_be_stated() {
    assert_eq!(to_move(&game("", "XO./.../...")), Player::First);
    for picture in
        ["XO./.../...\nO to move", "XO./.../... o to move.", "XO.\n...\n...\nWhite to play"]
    {
        assert_eq!(to_move(&game("", picture)), Player::Second, "{picture}");
    }
    fails("", "XO.\n...\n...\nnobody to move", Syntax, "line 4");
}

#[test]
fn a_slip_is_never_another_board() {
    for rules in ["", "tictactoe", "k=3"] {
        fails(rules, "XO.\n.X\n..O", Syntax, "line 2: a row has 2 cells");
        fails(rules, "XO.\n\n.X\n\n..O", Syntax, "line 3");
        fails(rules, "XO.\n--\n..O", Syntax, "line 2");
        fails(rules, "XO.\n.X.\n..Q", Syntax, "line 3: 'Q'");
        fails(rules, "XQ.\n.X.\n..O", Syntax, "line 1: 'Q'");
        fails(rules, "XO.\nwhat was here\n..O", Syntax, "line 2");
        fails(rules, "X O .\n0 X .\n. . O", Syntax, "line 2");
        fails(rules, "3 X O .\n2 . X .", Syntax, "labels");
        fails(rules, "X O\n. X\n. .\na b c", Syntax, "3 column labels");
        fails(rules, "...\n_X_|_O_|___", Syntax, "'|'");
        fails(rules, "XO./.X/..O", Syntax, "2 cells");
        fails(rules, "X  \n O \n  X", Ambiguous, "line up");
        fails(rules, "XO.\n\n.X.\n\n..O\n\n...", Ambiguous, "line 2");
        fails(rules, "XO..\n\n.X..\n..O.", Ambiguous, "blank line");
        fails(rules, r#"[["X","O"],["X""#, CutOff, "cut off");
    }
}

#[test]
fn a_file_holds_many_pictures() {
    let file =
        "X..\n...\n...\n\n\nXO.\n...\n..?\n\nXO./X../...\nO to move\n.X./.../...\n\n...\n.X.\n...";
    let expected = ["X../.../...", "error", "XO./X../...", ".X./.../...", ".../.X./..."];
    assert_eq!(all_stones("", file), expected);
    assert_eq!(all_stones("3x1,k=2", "X..\n\nXO."), ["X..", "XO."]);
    assert_eq!(all_stones("4x2,k=2", "X...\n....\n\n....\nX..."), ["X.../....", "..../X..."]);
    assert_eq!(all_stones("k=3", "1 X . .\n  a b c\n\n1 X O .\n  a b c"), ["X..", "XO."]);
}
