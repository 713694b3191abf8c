//! Several best moves, and stopping from outside.

use crate::common::{game, random_game};
use kinarow_core::{Board, Game, Move, Stones};
use kinarow_engine::{Analysis, Engine, Limit, Score};
use kinarow_solver::Solver;
use std::collections::HashSet;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

#[test]
fn the_best_moves_differ_come_in_order_and_have_legal_lines() {
    let mut rng = fastrand::Rng::with_seed(1);
    for rules in
        ["gomoku,9x9", "renju,9x9", "omok,9x9", "connect4", "connect6,9x9", "4x4,k=3,misere"]
    {
        for moves in [0, 1, 6, 11, 25, 40] {
            let board = random_game(rules.parse().unwrap(), moves, &mut rng).into_board();
            let image = |mv: Move| {
                let own = board
                    .symmetries()
                    .filter(|&way| board.transformed(way).as_ref() == Some(&board));
                own.map(|way| way.apply(mv.cell()?, board.size())).min()
            };
            let check = |lines: &[Analysis]| {
                let best: HashSet<_> = lines.iter().map(|line| image(line.best)).collect();
                let differing: HashSet<_> =
                    board.legal_cells().map(|at| image(at.into())).collect();
                assert_eq!(
                    (best.len(), lines.len()),
                    (4.min(differing.len()), best.len()),
                    "{rules}\n{board}"
                );
                for line in lines {
                    assert_eq!(line.line[0], line.best);
                    Game::from_moves(board.clone(), line.line.iter().copied()).unwrap();
                }
                let estimates = lines.iter().filter(|line| !line.is_proved).skip(1);
                assert!(estimates.is_sorted_by_key(|line| -line.score.expected()), "{lines:?}");
            };
            if board.outcome().is_none() && (moves > 0 || rules == "connect4") {
                check(
                    &Engine::new()
                        .analyse(&board, 4, Limit::new().with_nodes(5000), check)
                        .unwrap(),
                );
            }
        }
    }
}

#[test]
fn twins_come_once() {
    let board = game("renju", "h8 h9 h10 h7").into_board();
    let lines = Engine::new().analyse(&board, 10, Limit::new().with_depth(2), |_| ()).unwrap();
    let cells = lines.iter().map(|line| line.best.cell().unwrap());
    assert_eq!(
        cells.map(|cell| (cell.col.abs_diff(7), cell.row)).collect::<HashSet<_>>().len(),
        10
    );
}

#[test]
fn small_games_get_exact_values_for_every_move() {
    let board = game("tictactoe", "a1").into_board();
    let lines = Engine::new().analyse(&board, 99, Limit::new(), |_| ()).unwrap();
    assert_eq!(
        (lines.len(), lines[0].best.to_string(), lines[0].score),
        (5, "b2".into(), Score::Draw)
    );
    assert!(lines[1..].iter().all(|line| line.is_proved && line.score.expected() == 0.0));
}

#[test]
fn a_condition_stops_a_search_and_a_review_with_no_second_thread() {
    for rules in ["gomoku", "connect4", "connect6"] {
        let (asked, game) = (AtomicU32::new(0), game(rules, "d1 d2"));
        let enough = || asked.fetch_add(1, Relaxed) > 300;
        let limit = Limit::new().with_stop_when(&enough);
        assert!(Engine::new().search(game.board(), limit).unwrap().nodes > 0);
        assert!(Engine::new().review(&game, limit, |_| ()).is_err());
    }
}

#[test]
fn the_engine_keeps_every_short_win() {
    let (mut rng, mut solver, mut wins) = (fastrand::Rng::with_seed(2), Solver::new(), 0);
    for rules in
        ["10x10,k=4,exact", "caro,10x10", "connect6,11x11", "10x10,k=5,wrap,blockable"].repeat(8)
    {
        let mut board =
            random_game(rules.parse().unwrap(), rng.usize(10..30), &mut rng).into_board();
        let within = solver.solve_within(&board, 7, Limit::new().with_nodes(20_000));
        if let (None, Ok(Some(win))) = (board.outcome(), within.win) {
            let (side, stones) = (board.to_move(), board.stone_count() + win.plies as usize);
            while let Ok(analysis) = Engine::new().search(
                &board,
                Limit::new().with_nodes(if board.to_move() == side { 400_000 } else { 500 }),
            ) {
                board.play_move(analysis.best).unwrap();
            }
            assert!(
                board.outcome().unwrap().winner() == Some(side) && board.stone_count() <= stones
            );
            wins += 1;
        }
    }
    assert!(wins > 5, "{wins}");
}
