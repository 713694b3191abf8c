//! Blocked cells. The differential tests and those of set-ups have them too.

use crate::support::{
    any_rules, boards, cell, picture, random_game, random_game_from, rules, seeded, starts,
};
use kinarow_core::{
    Beyond, Board, Cell, Direction, Grid, Move, PlayError, Player, SetupError, Size, Stones,
    Symmetry, Winning,
};
use proptest::prelude::{any, prop_assume, proptest};

#[test]
fn a_blocked_cell_is_refused_drawn_and_cleared_on_every_board() {
    for mut board in
        ["tictactoe", "connect4", "gomoku"].into_iter().flat_map(|text| boards(rules(text)))
    {
        let empty = board.clone();
        assert_eq!(
            board.block([cell("z99")]),
            Err(SetupError::NotVacant(PlayError::OffBoard(cell("z99"))))
        );
        board.block([cell("a1"), cell("a1")]).unwrap();
        assert_eq!(board.play(cell("a1")), Err(PlayError::Blocked(cell("a1"))));
        assert_eq!((board.stone_count(), board.empty_count()), (0, empty.empty_count() - 1));
        assert!(
            board.to_string().contains("1  #  .") && board.key() != empty.key() && board != empty
        );
        board.reset();
        assert_eq!(board, empty);
    }
}

#[test]
fn a_ring_with_a_blocked_cell_has_two_edges() {
    let mut board = Grid::new(rules("4x1,k=4,wrap"));
    board.load_stones(&picture("X#XX"), Some(Player::Second)).unwrap();
    let run = board.run(cell("a1"), Direction::Horizontal).unwrap();
    assert_eq!((run.length(), run.beyond()), (3, [Beyond::Edge; 2]));
}

#[test]
fn only_the_symmetries_of_the_blocked_cells_are_left() {
    let mut board = Grid::new(rules("tictactoe"));
    board.block([cell("a1")]).unwrap();
    assert!(board.symmetries().eq([Symmetry::Identity, Symmetry::Transpose]));
    board.play(cell("b1")).unwrap();
    assert_eq!(board.transformed(Symmetry::Mirror), None);
    assert_eq!(board.canonical().0, board.transformed(Symmetry::Transpose).unwrap());
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_frame_of_blocked_cells_is_an_edge(rules in any_rules(), seed in any::<u64>()) {
        prop_assume!(!rules.wraps() && rules.size().area() < 600);
        let framed = Size::new(rules.size().width() + 4, rules.size().height() + 4).unwrap();
        let inset = |cell: Cell| Cell::new(cell.col + 2, cell.row + 2);
        let is_frame = |cell: &Cell| !rules.size().contains(Cell::new(cell.col.wrapping_sub(2), cell.row.wrapping_sub(2)));
        let (mut plain, mut boards) = (Grid::new(rules), boards(rules.with_size(framed)));
        boards.iter_mut().for_each(|board| board.block(framed.cells().filter(is_frame)).unwrap());
        for (number, mv) in random_game(rules, seed).into_iter().enumerate() {
            let outcome = plain.play_move(mv);
            for board in &mut boards {
                assert_eq!(board.play_move(mv.cell().map(inset).map_or(mv, Move::Place)), outcome);
            }
            let board = &boards[number % boards.len()];
            assert!(board.legal_cells().eq(plain.legal_cells().map(inset)));
            assert!(Winning::of(board).first.into_iter().eq(Winning::of(&plain).first.into_iter().map(inset)));
            let fouls = plain.forbidden().into_iter().flatten().flatten().map(|(cell, foul)| (inset(cell), foul));
            assert!(board.forbidden().into_iter().flatten().flatten().eq(fouls));
        }
    }

    #[test]
    fn just_the_legal_cells_can_be_played(rules in any_rules(), seed in any::<u64>()) {
        prop_assume!(rules.size().area() < 300);
        for mut board in starts(rules, seed | 1) {
            let moves = random_game_from(&board, seed);
            moves[..moves.len() / 2].iter().for_each(|&mv| _ = board.play_move(mv).unwrap());
            let is_lowest = |cell: Cell| (0..cell.row).all(|row| !board.is_vacant(Cell { row, ..cell }));
            let legal: Vec<_> = board.legal_cells().collect();
            assert!((0..=legal.len()).map_while(|n| board.nth_legal(n)).eq(legal.iter().copied()));
            let mask = kinarow_core::Fouls::Included.mask(&board);
            assert_eq!(mask.iter().filter(|&&is_legal| is_legal).count(), legal.len() + usize::from(rules.allows_pass()));
            for cell in rules.size().cells() {
                let is_legal = board.is_vacant(cell) && (!rules.has_gravity() || is_lowest(cell));
                let (mut played, mut dropped) = (board.clone(), board.clone());
                assert_eq!((played.play(cell).is_ok(), legal.contains(&cell)), (is_legal, is_legal), "{cell}\n{board}");
                assert!(!(is_legal && rules.has_gravity()) || dropped.drop_in(cell.col).is_ok() && dropped == played);
            }
        }
    }
}
