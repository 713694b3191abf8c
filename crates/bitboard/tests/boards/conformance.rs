//! What the `Board` trait promises, under random rules.

use crate::support::{any_rules, boards, cell, lines, played, random_game, seeded};
use kinarow_bitboard::{AnyBoard, Strategy};
use kinarow_core::{Board, Cell, Move, PlayError, Player, Rules, Stones, Symmetry};
use proptest::prelude::{any, proptest};
use std::hash::{BuildHasher, RandomState};

/// Every board, at a random point of one random game, which half the time is its end.
fn positions(rules: Rules, seed: u64) -> (Vec<AnyBoard>, Vec<Move>) {
    let mut moves = random_game(rules, seed);
    moves.truncate(fastrand::Rng::with_seed(seed).usize(..2 * moves.len()));
    let mut boards = boards(rules);
    for board in &mut boards {
        assert!(moves.iter().all(|&mv| board.play_move(mv).is_ok()));
    }
    (boards, moves)
}

fn refusal(board: &AnyBoard, cell: Cell) -> Option<PlayError> {
    let below = cell.row.checked_sub(1).map(|row| Cell { row, ..cell });
    [
        (board.outcome().is_some(), PlayError::GameOver),
        (!board.size().contains(cell), PlayError::OffBoard(cell)),
        (board.stone(cell).is_some(), PlayError::Taken(cell)),
        (
            board.rules().has_gravity() && below.is_some_and(|below| board.stone(below).is_none()),
            PlayError::Floating(cell),
        ),
    ]
    .into_iter()
    .find_map(|(applies, error)| applies.then_some(error))
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn exactly_the_listed_cells_can_be_played(rules in any_rules(), seed in any::<u64>()) {
        for mut board in positions(rules, seed).0 {
            let (before, size) = (board.clone(), rules.size());
            let mut expected: Vec<Cell> = size.cells().filter(|&cell| refusal(&board, cell).is_none()).collect();
            if rules.has_gravity() {
                expected.sort();
            }
            assert_eq!(board.legal_cells().collect::<Vec<_>>(), expected);
            assert_eq!(board.legal_count(), expected.len());
            let stride = size.area() / 200 + 1;
            for n in (0..expected.len()).step_by(stride).chain([expected.len(), usize::MAX]) {
                assert_eq!(board.nth_legal(n), expected.get(n).copied());
            }
            let outside = [(size.width(), 0), (0, size.height()), (u16::MAX, u16::MAX)].map(|(col, row)| Cell { col, row });
            for cell in size.cells().step_by(stride).chain(outside) {
                match board.make(cell) {
                    Ok(token) => board.undo(token).unwrap(),
                    Err(error) => assert_eq!(Some(error), refusal(&board, cell)),
                }
                assert_eq!(board, before);
            }
        }
    }

    #[test]
    fn a_drop_is_a_play_on_the_landing_cell(rules in any_rules(), seed in any::<u64>()) {
        for board in positions(rules, seed).0 {
            for col in (0..=rules.size().width()).take(20).chain([u16::MAX]) {
                let (mut dropped, mut placed) = (board.clone(), board.clone());
                let expected = match board.landing(col) {
                    _ if board.outcome().is_some() => Err(PlayError::GameOver),
                    Some(cell) => placed.play(cell),
                    None if !rules.has_gravity() => Err(PlayError::NoGravity),
                    None if col < rules.size().width() => Err(PlayError::ColumnFull(col)),
                    None => Err(PlayError::NoSuchColumn(col)),
                };
                assert_eq!(dropped.drop_in(col), expected);
                assert_eq!((lines(&dropped), dropped), (lines(&placed), placed));
            }
        }
    }

    #[test]
    fn playing_and_mirroring_commute(rules in any_rules(), seed in any::<u64>()) {
        let (positions, moves) = positions(rules, seed);
        let canonical_key = positions[0].canonical().0.key();
        for board in positions.into_iter().filter(|board| board.strategy() != Strategy::Scan) {
            let (canonical, way) = board.canonical();
            assert_eq!(canonical.key(), canonical_key);
            assert_eq!(board.transformed(way).as_ref(), Some(&canonical));
            for symmetry in Symmetry::ALL {
                let Some(image) = board.transformed(symmetry) else {
                    assert!(rules.symmetries().all(|own| own != symmetry));
                    continue;
                };
                let mut replayed = AnyBoard::new(rules, board.strategy()).unwrap();
                for mv in &moves {
                    let mv = mv.cell().map_or(Move::Pass, |cell| symmetry.apply(cell, rules.size()).unwrap().into());
                    replayed.play_move(mv).unwrap();
                }
                assert_eq!((lines(&image), &image), (lines(&replayed), &replayed));
                assert_eq!(image.canonical().0, canonical);
                assert_eq!(image.transformed(symmetry.inverse()).as_ref(), Some(&board));
            }
        }
    }

    #[test]
    fn copies_are_equal_and_a_reset_board_is_new(rules in any_rules(), other in any_rules(), seed in any::<u64>()) {
        let hasher = RandomState::new();
        for mut board in positions(rules, seed).0 {
            for mut copy in boards(rules).into_iter().chain(boards(other)) {
                copy.clone_from(&board);
                assert_eq!((&copy, hasher.hash_one(&copy)), (&board, hasher.hash_one(&board)));
            }
            board.reset();
            assert_eq!(Ok(&board), AnyBoard::new(rules, board.strategy()).as_ref());
        }
    }

    #[test]
    fn a_strategy_serves_what_it_says(rules in any_rules()) {
        for &strategy in Strategy::ALL {
            assert_eq!(AnyBoard::new(rules, strategy).map(|board| board.strategy()).ok(), strategy.serves(rules).then_some(strategy));
        }
    }
}

#[test]
fn the_order_of_the_moves_does_not_show() {
    for (a, b) in played("3x3", "a1 a2 b1 b2 c1").into_iter().zip(played("3x3", "c1 b2 b1 a2 a1")) {
        assert_eq!((a.key(), a), (b.key(), b));
    }
}

#[test]
fn a_pending_pass_shows_and_is_taken_back() {
    for (mut board, other) in
        played("renju", "h8 a1 h9 pass").into_iter().zip(played("renju", "h8 pass h9 a1"))
    {
        assert!(board != other && board.key() != other.key());
        let before = board.clone();
        for mv in [Move::Pass, cell("b1").into()] {
            let token = board.make(mv).unwrap();
            board.undo(token).unwrap();
            assert_eq!(board, before);
        }
    }
    assert_eq!(played("gomoku", "")[0].pass(), Err(PlayError::NoPassing));
}

#[test]
fn a_stale_token_is_refused() {
    for mut board in played("connect4", "") {
        let [first, second, third] = ["a1", "b1", "c1"].map(|name| board.make(cell(name)).unwrap());
        let before = board.clone();
        assert!(board.undo(first).is_err() && board.undo(second).is_err());
        assert_eq!(board, before);
        assert!(board.undo(third).is_ok() && board.undo(third).is_err());
        let foreign = played("gomoku", "a1")[0].make(cell("o15")).unwrap();
        assert!(board.undo(foreign).is_err());
    }
}

#[test]
fn a_plane_is_written_by_dense_index() {
    for board in played("3x2,k=3", "b1 a1 c2") {
        let mut plane = [9u8; 7];
        assert_eq!(board.write_plane(Player::First, &mut plane[..5]), None);
        board.write_plane(Player::First, &mut plane).unwrap();
        assert_eq!(plane, [0, 1, 0, 0, 0, 1, 9]);
    }
}

#[test]
fn the_largest_board_works_to_its_corner() {
    for strategy in [Strategy::Planes, Strategy::Grid] {
        let mut board =
            AnyBoard::new("4096x4096,k=4096,stones=4096".parse().unwrap(), strategy).unwrap();
        board.play(Cell::new(0, 1)).unwrap();
        let outcomes = (0..4096).filter_map(|at| board.play(Cell::new(at, at)).unwrap());
        assert_eq!(outcomes.count(), 1);
        assert_eq!(board.winning_lines().map(|run| run.length()).collect::<Vec<_>>(), [4096]);
    }
}

#[test]
fn a_token_that_would_leave_a_winning_line_is_refused() {
    let token = played("5x5,k=3", "a1 a5 b1 c5 d3 e5")[0].make(cell("e2")).unwrap();
    for mut board in played("5x5,k=3", "a1 a5 b1 c5 e2 e5 c1") {
        assert!(board.undo(token).is_err());
    }
}
