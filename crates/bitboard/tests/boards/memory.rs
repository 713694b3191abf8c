//! What the boards allocate.

use crate::support::{boards, random_game, rules};
use allocation_counter::measure;
use kinarow_bitboard::{Board, Planes, TicTacToeStones};
use std::hint::black_box;

#[test]
fn only_a_new_board_allocates() {
    for rules in ["tictactoe", "connect4", "gomoku", "renju", "connect6", "70x9,k=4,gravity,exact"]
        .map(rules)
    {
        let moves = random_game(rules, 1);
        for mut board in boards(rules) {
            let mut copy = board.clone();
            let used = measure(|| {
                for &mv in &moves {
                    let token = board.make(mv).unwrap();
                    board.undo(token).unwrap();
                    board.play_move(mv).unwrap();
                    black_box((
                        board.legal_cells().count(),
                        board.nth_legal(1),
                        board.winning_lines().count(),
                        board.key(),
                    ));
                }
                copy.clone_from(&board);
                board.reset();
            });
            assert_eq!(used.count_total, 0, "{} under {rules}", board.strategy());
        }
    }
}

#[test]
fn planes_take_at_most_a_byte_a_cell() {
    for rules in
        ["25x25", "65x65", "4096x9,k=5", "17x4096,k=5", "1024x1024", "4096x4096"].map(rules)
    {
        let used = measure(|| drop(black_box(Planes::try_new(rules))));
        assert!(
            (1..=rules.size().area() as u64).contains(&used.bytes_max),
            "{rules}: {}",
            used.bytes_max
        );
    }
    assert_eq!(size_of::<TicTacToeStones>(), 4);
}
