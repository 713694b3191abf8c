//! Several best moves, stopping from outside, and reviews.

use kinarow_core::{Board, Game, Grid, Move, Rules};
use kinarow_engine::{Analysis, Engine, Label, Limit, Score};
use kinarow_solver::{Query, Solver};
use std::collections::HashSet;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

fn game(rules: &str, moves: &str) -> Game {
    let moves = moves.split_whitespace().map(|name| name.parse::<Move>().unwrap());
    Game::from_moves(Grid::new(rules.parse().unwrap()), moves).unwrap()
}

fn random_game(rules: Rules, moves: usize, rng: &mut fastrand::Rng) -> Game {
    let mut game = Game::new(Grid::new(rules));
    while game.board().outcome().is_none() && game.moves().len() < moves {
        game.play(game.board().nth_legal(rng.usize(..game.board().legal_count())).unwrap())
            .unwrap();
    }
    game
}

#[test]
fn the_best_moves_differ_come_in_order_and_have_legal_lines() {
    let mut rng = fastrand::Rng::with_seed(1);
    for rules in
        ["gomoku,9x9", "renju,9x9", "omok,9x9", "connect4", "connect6,9x9", "4x4,k=3,misere"]
    {
        for moves in [0, 1, 6, 11, 25, 40] {
            let board = random_game(rules.parse().unwrap(), moves, &mut rng).into_board();
            let check = |lines: &[Analysis]| {
                let best: HashSet<_> = lines.iter().map(|line| line.best).collect();
                assert_eq!(
                    (best.len(), lines.len()),
                    (4.min(board.legal_count()), best.len()),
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
fn small_games_get_exact_values_for_every_move() {
    let board = game("tictactoe", "a1").into_board();
    let lines = Engine::new().analyse(&board, 99, Limit::new(), |_| ()).unwrap();
    assert_eq!(
        (lines.len(), lines[0].best.to_string(), lines[0].score),
        (8, "b2".into(), Score::Draw)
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
        let within = solver.solve_within(&board, 7, Query::new().with_nodes(20_000));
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

#[test]
fn a_review_of_a_small_game_agrees_with_the_solver() {
    let (mut rng, mut solver) = (fastrand::Rng::with_seed(3), Solver::new());
    for rules in ["tictactoe", "3x3,k=3,misere", "4x3,k=3,stones=2", "connect4,4x4", "3x3,k=3,wrap"]
        .repeat(6)
    {
        let game = random_game(rules.parse().unwrap(), rng.usize(2..17), &mut rng);
        let review = Engine::new().review(&game, Limit::new().with_nodes(1 << 20), |_| ()).unwrap();
        let mut board = game.start();
        for reviewed in review.moves {
            let (mover, mut best) = (board.to_move(), board.clone());
            let mut value = |board: &Grid| {
                let winner = solver.solve(board, Query::new()).unwrap().outcome.winner();
                winner.map_or(0.5, |winner| f64::from(winner == mover))
            };
            best.play_move(reviewed.best).unwrap();
            let before = value(&board);
            board.play_move(reviewed.mv).unwrap();
            let after = value(&board);
            let label = (after < before).then_some(if after == 0.0 {
                Label::Blunder
            } else {
                Label::MissedWin
            });
            assert_eq!((reviewed.before, reviewed.after, reviewed.label), (before, after, label));
            assert!(reviewed.is_proved && value(&best) == before, "{rules}\n{board}");
        }
    }
}

#[test]
fn a_review_on_a_large_board_proves_only_the_end_and_finds_the_blunder() {
    let game = game("standard", "h8 h9 i8 i9 j8 a1 k8 l8 g8");
    let mut done = Vec::new();
    let review =
        Engine::new().review(&game, Limit::new().with_nodes(20_000), |moves| done.push(moves));
    let moves = review.unwrap().moves;
    assert_eq!(done, Vec::from_iter(1..=9));
    assert_eq!((moves[5].label, moves[5].is_proved), (Some(Label::Blunder), false));
    assert!(!moves[0].is_proved && moves[6..].iter().all(|mv| mv.is_proved && mv.label.is_none()));
    assert!(moves.iter().all(|mv| mv.after <= mv.before));
}
