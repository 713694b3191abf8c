//! Move lists.

use crate::common::{all_moves, fails, game, moves};
use kinarow_record::ReadErrorKind::{Ambiguous, CutOff, Illegal, MissingRules, Syntax};

#[test]
fn cell_names_may_be_apart_or_run_together() {
    for line in [
        "h8 i9 j10",
        "H8,I9,J10",
        "h8i9j10",
        "h8;\ti9 ;j10;",
        "1. h8 i9 2. j10",
        "1.h8 1...i9 2.j10",
        "1) h8 2) i9 3) j10",
        "\"h8\",\"i9\",\"j10\"",
        "  h8\u{a0}i9\u{3000}j10 # k11",
        "[[7,7],[6,8],[5,9]]",
        "[ [7, 7], [6, 8], [5, 9] ]",
        "(7,7) (6,8) (5,9)",
    ] {
        assert_eq!(moves(&game("gomoku", line)), "h8 i9 j10", "{line}");
    }
    assert_eq!(moves(&game("30x30,k=5", "aa1z30ad2")), "aa1 z30 ad2");
}

#[test]
fn passes_are_not_taken_for_a_picture_or_a_column() {
    assert_eq!(moves(&game("renju", "h8passi9--PASS")), "h8 pass i9 pass pass");
    assert_eq!(all_moves("renju", "--\n-- --\n-- h8"), ["pass", "pass pass", "pass h8"]);
}

#[test]
fn columns_are_apart_or_run_together_but_not_both() {
    for line in ["4453", "4 4 5 3", "4,4,5,3", "1. 4 4 2. 5 3", "d1 d2 e1 c1"] {
        assert_eq!(moves(&game("connect4", line)), "d1 d2 e1 c1", "{line}");
    }
    assert_eq!(moves(&game("connect4,12x6", "11 1 11")), "k1 a1 k2");
    fails("connect4", "32164625 1 1", Ambiguous, "`32164625`");
    fails("connect4", "4 11", Ambiguous, "move 2");
    fails("connect4", "4 d2", Syntax, "move 1");
    fails("connect4", "4453.", Syntax, "`4453.`");
    fails("connect4", "40", Illegal, "move 2 (column `0`) is off the board");
    fails("connect4", "48", Illegal, "move 2 (column `8`) is off the board");
    fails("connect4", "1111111", Illegal, "move 7 (1): column a is full");
    fails("gomoku", "4453", Syntax, "`4453` is not a move");
}

#[test]
fn a_slip_names_its_line_and_move() {
    fails("gomoku", "# title\n\nh8 i0", Syntax, "line 3: move 2: `i0`");
    fails("gomoku", "h8 i", Syntax, "move 2: `i`");
    fails("gomoku", "h8 9", Syntax, "move 2: `9`");
    fails("gomoku", "h8 h99999", Syntax, "move 2");
    fails("tictactoe", "[[0,0],[3,0]]", Illegal, "move 2 (`3,0`) is off the board");
    fails("tictactoe", "[[0,0],[1,1]", CutOff, "cut off");
    fails("tictactoe", "[[0,0],[1", CutOff, "cut off");
    fails("tictactoe", "[[0,0,1]]", Syntax, "move 1");
    fails("", "h8", MissingRules, "a move list");
    fails("k=5", "h8", MissingRules, "size");
}

#[test]
fn each_line_is_a_game_and_a_bad_one_stops_nothing() {
    let file = "a1 # one\n\n# a1 (;B[aa])\n??\n,,\n[]\nxx\nb2";
    assert_eq!(all_moves("tictactoe", file), ["a1", "error", "", "error", "b2"]);
    assert_eq!(all_moves("connect4", "...\n44\nd1"), ["error", "d1 d2", "d1"]);
    assert_eq!(game("tictactoe", "a1 # one").comments(), ["one"]);
}

#[test]
fn a_board_of_other_rules_is_refused() {
    use kinarow_core::{Cell, Grid, Rules};
    let record = kinarow_record::Record::new(Rules::RENJU, [Cell::new(7, 7)]);
    let refusal = record.replay(&mut Grid::new(Rules::GOMOKU));
    assert_eq!(refusal, Err(kinarow_record::ReplayError::WrongRules));
}
