//! The book that is shipped, against the search and against itself.

use super::format::{self, Entry};
use super::{Book, BookError};
use crate::limit::Limit;
use crate::meter::Meter;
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

/// What the book itself says of a position, by the way that a solve takes.
fn bounds(solver: &mut Solver, board: &Grid) -> Option<(Score, Score)> {
    let known = solver.drive(board, &mut Meter::start(Limit::new()), |d| d.prover.known_bounds());
    known.map(|bounds| (bounds.low.into(), bounds.high.into()))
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
fn every_position_agrees_with_those_that_follow_it() {
    let (book, mut settled) = (book(), 0);
    let mut solver = Solver::new().with_book(Some(book.clone()));
    for &entry in book.0.iter().filter(|entry| entry.key().ilog2() <= 6 + 2 * 7) {
        let board = position(entry);
        let (low, high) = bounds(&mut solver, &board).unwrap();
        assert_eq!((low, high), (entry.bounds().low.into(), entry.bounds().high.into()));
        let (empty, mut best) = (score::empty_count(&board), (Score::MIN, Score::MIN));
        for cell in board.legal_cells() {
            let mut next = board.clone();
            next.play(cell).unwrap();
            let (least, most) = match next.outcome() {
                Some(_) => (-empty, -empty),
                None => bounds(&mut solver, &next).unwrap_or((-empty, empty)),
            };
            best = (best.0.max(-most), best.1.max(-least));
        }
        assert!(best.0 <= high && low <= best.1, "{low}..={high} against {best:?}\n{board}");
        settled += usize::from(best.0 == best.1);
    }
    assert!(settled > 5000, "{settled}");
}

#[test]
fn the_first_moves_have_their_published_values() {
    let mut solver = Solver::new().with_book(Some(book()));
    let query = Query::new().all_moves().with_limit(Limit::new().with_nodes(100));
    let solution = solver.solve(&Grid::new(Rules::CONNECT4), query).unwrap();
    let values = solution.all_moves.iter().map(|value| value.unwrap());
    let values: Vec<_> = values.map(|v| format!("{} {}", v.outcome, v.plies.unwrap())).collect();
    let left = ["second 40", "second 42", "draw 42"];
    assert!(values.iter().eq(left.iter().chain(&["first 41"]).chain(left.iter().rev())));
    assert_eq!(solution.best.unwrap().to_string(), "d1");
}

#[test]
fn a_best_move_from_the_book_keeps_the_value() {
    let (mut rng, mut solver) =
        (fastrand::Rng::with_seed(2), Solver::new().with_book(Some(book())));
    for stones in (0..6).cycle().take(60) {
        let mut board = Grid::new(Rules::CONNECT4);
        (0..stones).for_each(|_| _ = board.drop_in(rng.u16(..7)).unwrap());
        for query in [Query::new(), Query::new().weak()] {
            let query = query.all_moves().with_limit(Limit::new().with_nodes(3_000_000));
            let found = solver.solve(&board, query).unwrap();
            let mut values = found.all_moves.iter().flatten();
            let best = values.find(|value| Some(value.mv) == found.best).unwrap();
            assert_eq!((best.outcome, best.plies), (found.outcome, found.plies), "{board}");
        }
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
