//! Five in a row on several threads.

use kinarow_core::{Board, Grid, Outcome, Player};
use kinarow_engine::{Engine, Limit, Score};
use kinarow_solver::Solver;
use std::collections::HashSet;

fn board(rules: &str, moves: &str) -> Grid {
    let mut board = Grid::new(rules.parse().unwrap());
    moves.split(' ').for_each(|name| _ = board.play(name.parse().unwrap()).unwrap());
    board
}

#[test]
fn they_win_won_games_and_the_solver_confirms_what_they_announce() {
    let mut confirmed = 0;
    for (rules, threads) in [("gomoku", 2), ("standard", 3), ("renju", 8)] {
        let mut board = board(rules, "h8 a1 i8 a3 i9 a5");
        let mut engine = Engine::new().with_threads(threads);
        // A second line keeps the main search going where a VCT has settled the first.
        while let Ok(lines) = engine.analyse(&board, 2, Limit::new().with_nodes(5000), |_| ()) {
            for analysis in &lines {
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
    let board = board("renju", "h8 i9 j9 g8 h10 h9");
    for (threads, memory) in [(2, 1 << 22), (4, 0), (16, 1 << 12)] {
        let (mut engine, mut depths) =
            (Engine::new().with_threads(threads).with_memory(memory), Vec::new());
        let limit = Limit::new().with_depth(5);
        let lines = engine.analyse(&board, 3, limit, |lines| depths.push(lines[0].depth)).unwrap();
        assert_eq!(depths, [1, 2, 3, 4, 5]);
        assert_eq!(lines.iter().map(|line| line.best).collect::<HashSet<_>>().len(), 3);
    }
}
