//! Rings and omok, against readings of the rules that share no code with them.

use crate::support::{boards, lines, played, random_game, rules};
use kinarow_core::{Board, Cell, Outcome, Player, Reason, Rules, Stones};
use std::collections::BTreeSet;

/// The cells of each run through `cell` that ends the game.
fn plain_lines(board: &impl Board, cell: Cell) -> BTreeSet<BTreeSet<Cell>> {
    let (rules, owner) = (board.rules(), board.stone(cell));
    let [width, height] = [board.size().width(), board.size().height()].map(i32::from);
    let at = |cols: i32, rows: i32| {
        let row = i32::from(cell.row) + rows;
        let row = if rules.has_gravity() { row } else { row.rem_euclid(height) };
        Cell::new((i32::from(cell.col) + cols).rem_euclid(width) as u16, row as u16)
    };
    let line = |(cols, rows): (i32, i32)| {
        let mut cells = BTreeSet::from([cell]);
        let blocked_ends = [-1, 1].map(|sign| {
            let mut onwards = (1..).map(|steps| at(sign * steps * cols, sign * steps * rows));
            let end =
                onwards.find(|&next| board.stone(next) != owner || !cells.insert(next)).unwrap();
            board.stone(end) == owner.map(Player::opponent)
        });
        let k = usize::from(rules.k());
        let wins = cells.len() == k && !(rules.is_blockable() && blocked_ends == [true; 2])
            || cells.len() > k && !rules.is_exact();
        wins.then_some(cells)
    };
    [(1, 0), (0, 1), (1, 1), (1, -1)].into_iter().filter_map(line).collect()
}

#[test]
fn wrapped_games_end_as_the_plain_reading_says() {
    let mut rng = fastrand::Rng::with_seed(1);
    for seed in 0..1500 {
        let mut text = format!("{}x{},k={},wrap", rng.u8(1..12), rng.u8(1..8), rng.u8(1..7));
        text.extend([",exact", ",blockable", ",gravity"].into_iter().filter(|_| rng.u8(..3) == 0));
        let mut board = boards(rules(&text)).swap_remove(0);
        for cell in random_game(board.rules(), seed).into_iter().filter_map(|mv| mv.cell()) {
            board.play(cell).unwrap();
            let found: Vec<BTreeSet<_>> =
                board.winning_lines().map(|line| line.cells().collect()).collect();
            let expected = plain_lines(&board, cell);
            assert!(
                found.len() == expected.len() && found.iter().all(|line| expected.contains(line)),
                "{text}\n{board}"
            );
        }
        let mut loaded = board.clone();
        loaded.load_stones(&board, None).unwrap();
        assert_eq!((&loaded, lines(&loaded)), (&board, lines(&board)), "{text}");
    }
}

#[test]
fn a_line_across_a_seam_comes_in_the_order_of_the_run() {
    for (rules, moves, line) in [
        ("5x5,k=3,wrap", "e1 c3 a1 c4 b1", "e1 a1 b1"),
        ("5x5,k=3,wrap", "a1 c3 e5 c4 d4", "d4 e5 a1"),
        ("3x2,k=4,wrap,stones=4", "c2 a1 b2 c1 a2", "a1 b2 c1 a2"),
        ("3x3,wrap", "b3 a1 c1 b2 a2", "a2 b3 c1"),
    ] {
        played(rules, moves).iter().for_each(|board| assert_eq!(lines(board), line));
    }
}

#[test]
fn a_ring_can_be_longer_than_a_runs_length() {
    let rules = rules("257x256,k=5,exact,wrap");
    let mut stones = kinarow_core::Arrangement::new(rules.size());
    rules.size().cells().for_each(|cell| stones.place(cell, Player::First).unwrap());
    let ring = rules.run(&stones, Cell::new(9, 3), kinarow_core::Direction::Rising).unwrap();
    assert_eq!((ring.length(), ring.cells().count()), (u16::MAX, 257 * 256));
    assert_eq!(kinarow_core::judge(rules, &stones), kinarow_core::Verdict::Draw);
}

#[test]
fn omok_forbids_only_double_threes_and_to_both_sides() {
    for board in played("omok", "a1 h8 a3 i8 a5 g9 a7 g10 a9 g8") {
        assert_eq!(
            (board.outcome(), board.reason()),
            (Some(Outcome::Win(Player::First)), Some(Reason::Foul))
        );
    }
    let overline = "a1 o1 b1 o3 c1 o5 e1 o7 f1 o9 d1";
    let double_four = "a1 o1 b1 o3 c1 o5 d2 o7 d3 o9 d4 o11 d1";
    for mut board in [overline, double_four].into_iter().flat_map(|moves| played("omok", moves)) {
        assert!(
            board.outcome().is_none()
                && board.pass().is_err()
                && board.stone(Cell::new(3, 0)).is_some()
        );
    }
    assert_eq!(Rules::OMOK.to_string(), "omok,15x15");
    assert!("omok,wrap".parse::<Rules>().is_err() && "renju,wrap".parse::<Rules>().is_err());
    assert_eq!(rules("5x5,wrap,k=4,misere").to_string(), "5x5,k=4,misere,wrap");
}
