//! The faults that judges are known for, and one case for each sentence of the rules.

use crate::support::{cell, lines, played};
use kinarow_core::{Board, PlayError, Verdict};

/// Asserts the verdict after the moves, and the winning lines.
#[track_caller]
fn ends(rules: &str, moves: &str, verdict: &str, expected: &str) {
    for board in played(rules, moves) {
        let found = (Verdict::from(board.outcome()).to_string(), lines(&board));
        assert_eq!((&*found.0, &*found.1), (verdict, expected), "{}\n{board}", board.strategy());
    }
}

#[test]
fn the_anti_diagonal_is_not_off_by_one() {
    ends("3x3", "a3 a1 b2 b1 c1", "first", "a3 b2 c1");
    ends("3x3", "a2 a1 b1 b2 c3", "ongoing", "");
    ends("4x4", "a4 a1 b3 b1 c2 c1 d1", "first", "a4 b3 c2 d1");
}

#[test]
fn three_corners_do_not_win() {
    ends("3x3", "a3 c3 a1 b2 c1", "ongoing", "");
}

#[test]
fn the_centre_completes_both_diagonals_on_the_last_empty_cell() {
    ends("3x3", "a1 a2 a3 b1 c1 b3 c3 c2 b2", "first", "a1 b2 c3, a3 b2 c1");
}

#[test]
fn a_full_board_is_a_draw() {
    ends("3x3", "a1 b2 c3 b1 b3 a3 c1 c2 a2", "draw", "");
    ends("2x2,k=3", "a1 a2 b1 b2", "draw", "");
}

#[test]
fn runs_win_in_corners_and_along_the_last_column() {
    ends("gomoku", "o15 a1 o14 a2 o13 a3 o12 a4 o11", "first", "o11 o12 o13 o14 o15");
    ends("gomoku", "h8 o1 h9 n2 h10 m3 h11 l4 a1 k5", "second", "k5 l4 m3 n2 o1");
    ends("64x64,k=3", "bl64 a1 bk63 a2 bj62", "first", "bj62 bk63 bl64");
    ends("connect4", "g1 a1 g2 a2 g3 a3 g4", "first", "g1 g2 g3 g4");
}

#[test]
fn a_run_does_not_wrap_round_an_edge() {
    for side in [4, 5, 8, 15, 16, 31, 32, 63, 64, 65] {
        let last = side - 1;
        let wrapped = [
            [(last - 1, 1), (last, 1), (0, 2)],
            [(1, last - 1), (1, last), (2, 0)],
            [(0, last - 1), (1, last), (2, 0)],
            [(0, 1), (1, 0), (2, last)],
            [(last - 1, 0), (last, 1), (0, 2)],
        ];
        for run in wrapped {
            let [a, b, c] = run.map(|(col, row)| kinarow_bitboard::Cell::new(col, row));
            ends(&format!("{side}x{side},k=3"), &format!("{a} a1 {b} c3 {c}"), "ongoing", "");
        }
    }
}

#[test]
fn a_gap_or_an_opposing_stone_breaks_a_run() {
    ends("4x2,k=3", "a1 a2 b1 b2 d1", "ongoing", "");
    ends("4x2,k=3", "a1 c1 b1 b2 d1", "ongoing", "");
}

const THREE_AND_TWO: &str = "a1 a9 b1 c9 c1 e9 e1 g9 f1 i9 d1";

#[test]
fn three_and_two_join_into_six() {
    ends("gomoku", THREE_AND_TWO, "first", "a1 b1 c1 d1 e1 f1");
    ends("standard", THREE_AND_TWO, "ongoing", "");
    ends("renju", THREE_AND_TWO, "second", "");
    ends("renju", &format!("o15 {THREE_AND_TWO}"), "second", "a1 b1 c1 d1 e1 f1");
    ends("gomoku,misere", THREE_AND_TWO, "second", "a1 b1 c1 d1 e1 f1");
}

#[test]
fn an_overline_across_does_not_spoil_a_five_down() {
    let moves = "a1 a9 b1 c9 c1 e9 e1 g9 f1 i9 d2 a11 d3 c11 d4 e11 d5 g11 d1";
    ends("standard", moves, "first", "d1 d2 d3 d4 d5");
    ends("renju", moves, "first", "d1 d2 d3 d4 d5");
}

#[test]
fn only_stones_at_both_ends_block() {
    ends("6x2,k=3,blockable", "b1 a1 c1 e1 d1", "ongoing", "");
    ends("6x2,k=3,blockable", "a1 d1 b1 f2 c1", "first", "a1 b1 c1");
    ends("6x2,k=3,blockable", "b1 a1 c1 f1 e1 f2 d1", "first", "b1 c1 d1 e1");
    ends("6x2,k=3,blockable,exact", "b1 a1 c1 f1 e1 f2 d1", "ongoing", "");
}

#[test]
fn a_turn_of_two_stones_can_end_on_its_first() {
    ends("9x2,k=3,stones=2", "a1 a2 b2 b1 e1 c2", "second", "a2 b2 c2");
}

#[test]
fn a_lone_stone_is_one_line() {
    ends("1x1", "a1", "first", "a1");
    ends("3x3,k=1", "b2", "first", "b2");
}

#[test]
fn two_passes_in_a_row_draw() {
    ends("renju", "pass h8 pass", "ongoing", "");
    ends("renju", "h8 pass pass", "draw", "");
}

#[test]
fn nothing_is_played_after_the_end() {
    for mut board in played("3x3", "a1 a2 b1 b2 c1") {
        assert_eq!(board.play(cell("c2")), Err(PlayError::GameOver));
        assert_eq!(
            (board.legal_count(), board.legal_cells().count(), board.nth_legal(0)),
            (0, 0, None)
        );
    }
}
