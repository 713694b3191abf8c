//! The book that is shipped, against the search and against itself.

use super::format::{self, Entry};
use super::{Book, BookError};
use crate::score::{self, Score};
use crate::{Query, Solver};
use kinarow_core::{Board, Cell, Grid, Rules};

const FILE: &[u8] = include_bytes!("connect4.book");

fn book() -> Book {
    Book::from_bytes(FILE).unwrap()
}

/// The position of an entry. This undoes `pack`.
fn position(entry: Entry) -> Grid {
    let key = entry.key();
    let stones = (key.ilog2() - 6) / 2;
    let (mut heights, mut owners) = (key >> stones, key);
    let mut sides = [Vec::new(), Vec::new()];
    for col in (0..7).rev() {
        let height = heights.trailing_zeros();
        for row in 0..height {
            let is_movers = owners >> row & 1 == 1;
            sides[usize::from(is_movers != stones.is_multiple_of(2))].push((col, row as u16));
        }
        (heights, owners) = (heights >> (height + 1), owners >> height);
    }
    let mut board = Grid::new(Rules::CONNECT4);
    assert!(play_all(&mut board, &sides, stones as usize), "{key:x} cannot be reached");
    board
}

/// Finds an order in which the sides can have played their stones.
fn play_all(board: &mut Grid, sides: &[Vec<(u16, u16)>; 2], stones: usize) -> bool {
    let next = &sides[board.stone_count() % 2];
    board.stone_count() == stones
        || next.iter().any(|&(col, row)| {
            let Ok(token) = board.make(Cell::new(col, row)) else { return false };
            play_all(board, sides, stones) || board.undo(token).is_err()
        })
}

#[test]
fn it_is_small_and_is_written_as_it_was_read() {
    assert!(FILE.len() < 400_000);
    assert!(format::write(book().0.to_vec()) == FILE);
}

#[test]
fn a_sample_agrees_with_the_search() {
    let (book, mut rng) = (book(), fastrand::Rng::with_seed(1));
    let mut solver = Solver::new().with_book(None);
    // Positions with fewer stones take too long here. The next test ties them to these.
    let deep = book.0.iter().filter(|entry| entry.key().ilog2() >= 6 + 2 * 8);
    let samples = std::env::var("KINAROW_BOOK_SAMPLES").map_or(24, |count| count.parse().unwrap());
    for &entry in rng.choose_multiple(deep, samples) {
        let board = position(entry);
        let solution = solver.solve(&board, Query::new()).unwrap();
        let (empty, bounds) = (score::empty_count(&board), entry.bounds());
        let sign = |winner| if winner == board.to_move() { 1 } else { -1 };
        let score = solution.outcome.winner().map_or(0, sign)
            * (empty + 1 - solution.plies.unwrap() as Score);
        assert!((bounds.low.into()..=bounds.high.into()).contains(&score), "{bounds:?}\n{board}");
    }
}

#[test]
fn other_games_do_not_use_it() {
    let solver = Solver::new().with_book(Some(book()));
    for rules in ["connect4,6x6", "connect4,7x5", "connect4,misere", "connect4,wrap", "7x6,k=4"] {
        assert!(!solver.has_book_for(&Grid::new(rules.parse().unwrap())), "{rules}");
    }
    assert_eq!(Solver::new().has_book_for(&Grid::new(Rules::CONNECT4)), cfg!(feature = "book"));
}

#[test]
fn bytes_that_are_not_a_whole_book_are_refused() {
    let error = |bytes: &[u8]| Book::from_bytes(bytes).unwrap_err();
    let file = format::write(book().0[..200].to_vec());
    for length in 0..file.len() {
        assert_eq!(error(&file[..length]), BookError::CutShort(length));
        let mut changed = file.clone();
        changed[length] ^= 2;
        match (length, error(&changed)) {
            (..12, BookError::NotABook) | (12..16, BookError::Version(_)) => {}
            (16..20, BookError::CutShort(_)) | (16.., BookError::Damaged) => {}
            other => panic!("{other:?}"),
        }
    }
    assert_eq!(error(&[&file, &b"\n"[..]].concat()), BookError::Damaged);
    for (key, bounds) in [(0, [0, 0]), (0x7f, [1, 0]), (0x7f, [0, 43]), (1 << 47, [0, 42])] {
        assert_eq!(error(&format::write(vec![Entry::new(key, bounds)])), BookError::Damaged);
    }
}
