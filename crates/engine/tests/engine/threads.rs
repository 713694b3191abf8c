//! Five in a row on several threads.

use crate::common::game;
use kinarow_core::{Board, Outcome, Player};
use kinarow_engine::{Engine, Limit, Score};
use kinarow_solver::Solver;
use std::collections::HashSet;

const WON: &str = "h8 a1 i8 a3 i9 a5";

#[test]
fn they_win_a_won_game_with_one_line() {
    let (mut board, mut engine) =
        (game("standard", WON).board().clone(), Engine::new().with_threads(3));
    while let Ok(analysis) = engine.search(&board, Limit::new().with_nodes(3000)) {
        assert_eq!(analysis.line[0], analysis.best);
        board.play_move(analysis.best).unwrap();
    }
    assert_eq!(board.outcome(), Some(Outcome::Win(Player::First)));
}

#[test]
fn they_win_won_games_and_the_solver_confirms_what_they_announce() {
    let mut confirmed = 0;
    for (rules, threads) in [("gomoku", 2), ("standard", 3), ("renju", 8)] {
        let mut board = game(rules, WON).board().clone();
        let mut engine = Engine::new().with_threads(threads);
        // A second line keeps the main search going where a VCT has settled the first.
        while let Ok(lines) = engine.analyse(&board, 2, Limit::new().with_nodes(5000), |_| ()) {
            for analysis in &lines {
                assert_eq!(analysis.line[0], analysis.best);
                let mut ahead = board.clone();
                ahead.play_move(analysis.best).unwrap();
                if let (Score::Loss { plies: plies @ ..=10 }, None) =
                    (analysis.score, ahead.outcome())
                {
                    let limit = Limit::new().with_nodes(100_000);
                    let win = Solver::new().solve_within(&ahead, plies - 1, limit).win;
                    assert_ne!(win, Ok(None), "{analysis:?}\n{board}");
                    confirmed += usize::from(win.is_ok());
                }
                analysis.line[1..].iter().for_each(|&mv| _ = ahead.play_move(mv).unwrap());
            }
            board.play_move(lines[0].best).unwrap();
        }
        assert_eq!(board.outcome(), Some(Outcome::Win(Player::First)));
    }
    assert!(confirmed >= 3, "{confirmed}");
}

#[test]
fn they_finish_each_depth_even_with_no_table() {
    let board = game("renju", "h8 i9 j9 g8 h10 h9").board().clone();
    for (threads, memory) in [(2, 1 << 22), (4, 0), (16, 1 << 12)] {
        let (mut engine, mut depths) =
            (Engine::new().with_threads(threads).with_memory(memory), Vec::new());
        let limit = Limit::new().with_depth(5);
        let lines = engine.analyse(&board, 3, limit, |lines| depths.push(lines[0].depth)).unwrap();
        assert_eq!(depths, [1, 2, 3, 4, 5]);
        assert_eq!(lines.iter().map(|line| line.best).collect::<HashSet<_>>().len(), 3);
    }
}
