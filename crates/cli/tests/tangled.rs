//! A lattice of threes, in which each depends on the next: every command keeps its limits.

mod common;

use common::kinarow_with_input;
use kinarow_core::renju::Tangled;
use kinarow_core::{Board, Game, Grid, Move, PlayError};
use kinarow_engine::{Engine, Level, Limit};
use kinarow_solver::{Query, Solver};

fn lattice(width: usize, height: usize) -> String {
    let tile = [".XX", "O.X", "..X", "X..", "...", "XX."];
    let row = |row: usize| tile[row % 6].chars().cycle().take(width).collect::<String>() + "\n";
    (0..height).map(row).collect::<String>() + "X to move\n"
}

fn board(width: usize, height: usize) -> Grid {
    let picture = lattice(width, height);
    let mut reader =
        kinarow_record::Reader::new(picture.as_bytes()).with_rules(Some("renju".parse().unwrap()));
    let record = reader.next().unwrap().unwrap();
    record.to_game(Grid::new(record.rules())).unwrap().into_board()
}

fn tangled(board: &Grid) -> Tangled {
    board.forbidden().unwrap().find_map(Result::err).unwrap()
}

#[test]
fn the_judge_names_the_point_and_the_limit() {
    let run = kinarow_with_input(&["judge", "--json", "--rules", "renju"], &lattice(60, 48));
    assert!(run.column("error")[0].contains("limit of 10000 steps"), "{run:?}");
}

#[test]
fn a_board_refuses_the_move_and_stays_as_it_was() {
    let before = board(60, 48);
    let (mut board, point) = (before.clone(), tangled(&before));
    assert_eq!(board.play(point.cell), Err(PlayError::Tangled(point)));
    assert_eq!(board, before);
}

#[test]
fn the_solver_does_not_take_the_move_for_illegal() {
    // Black can win at once, so the solver meets a tangled point only when it is asked about each.
    let (board, mut solver) = (board(60, 48), Solver::new());
    let unknown = solver.solve(&board, Query::new().all_moves()).unwrap().all_moves.pop();
    assert_eq!(unknown.unwrap().unwrap_err().tangled, Some(tangled(&board)));
}

#[test]
fn the_engine_plays_around_it() {
    for (board, level) in [(board(32, 32), Level::Full), (board(60, 48), Level::Easy)] {
        let mut board = Game::new(board);
        for _ in 0..2 {
            let analysis =
                Engine::new().with_level(level).search(board.board(), Limit::new().with_nodes(200));
            board.play(analysis.unwrap().best).unwrap();
            board.undo();
            board.play(Move::Pass).unwrap();
        }
    }
}
