//! Reviews. `KINAROW_ROUNDS=50` tries fifty times as many random games.

use crate::common::{game, random_game};
use kinarow_core::{Board, Game, Grid, Move, Outcome, Player, Stones};
use kinarow_engine::{Engine, Label, Limit, ReviewedMove};
use kinarow_solver::{Query, Solver};
use std::collections::HashMap;

fn review(game: &Game, nodes: u64) -> Vec<ReviewedMove> {
    let mut engine = Engine::new().with_memory(1 << 20);
    engine.review(game, Limit::new().with_nodes(nodes), |_| ()).unwrap().moves
}

fn points(outcome: Outcome, side: Player) -> f64 {
    outcome.winner().map_or(0.5, |winner| f64::from(winner == side))
}

fn turning_points(moves: &[ReviewedMove]) -> Vec<usize> {
    moves.iter().filter(|mv| mv.is_turning_point).map(|mv| mv.number).collect()
}

/// Tries every move until one wins. It remembers outcomes, and knows nothing else.
fn minimax(board: &mut Grid, known: &mut HashMap<u64, Outcome>) -> Outcome {
    if let Some(outcome) = board.outcome().or_else(|| known.get(&board.key()).copied()) {
        return outcome;
    }
    let mover = board.to_move();
    let mut best = Outcome::Win(mover.opponent());
    for mv in board.legal_cells().map(Move::Place).chain([Move::Pass]).collect::<Vec<_>>() {
        if best != Outcome::Win(mover)
            && let Ok(token) = board.make(mv)
        {
            let outcome = minimax(board, known);
            best = if points(outcome, mover) > points(best, mover) { outcome } else { best };
            board.undo(token).unwrap();
        }
    }
    *known.entry(board.key()).or_insert(best)
}

/// A game in which a side mostly plays a quick search's move, and else a random one. It starts from
/// a random position with so many empty cells, if it gets that far.
fn plausible_game(rules: &str, empty: usize, rng: &mut fastrand::Rng) -> Game {
    let mut board = Grid::new(rules.parse().unwrap());
    while board.legal_count() > 0 && board.size().area() - board.stone_count() > empty {
        let goes_on = |&cell: &_| board.clone().play(cell) == Ok(None);
        let Some(cell) = rng.choice(board.legal_cells().filter(goes_on).collect::<Vec<_>>()) else {
            break;
        };
        board.play(cell).unwrap();
    }
    let (mut game, mut engine) = (Game::new(board), Engine::new().with_memory(1 << 16));
    while let Ok(analysis) = engine.search(game.board(), Limit::new().with_nodes(rng.u64(..60))) {
        let any = game.board().nth_legal(rng.usize(..game.board().legal_count())).unwrap();
        game.play(if rng.u8(..4) == 0 { any.into() } else { analysis.best }).unwrap();
    }
    (0..rng.u8(..3)).for_each(|_| _ = game.undo());
    game
}

/// Holds each 0, each 1 and each proof of a review against the truth, and counts the unproved ones.
fn check(game: &Game, nodes: u64, mut truth: impl FnMut(&mut Grid) -> Outcome) -> usize {
    let (moves, mut board, mut unproved) = (review(game, nodes), game.start(), 0);
    for (index, reviewed) in moves.iter().enumerate() {
        let context = format!("{}, {nodes} nodes: {reviewed:?}\n{board}", board.rules());
        let before = points(truth(&mut board), reviewed.player);
        Game::from_moves(board.clone(), reviewed.line.iter().copied()).expect(&context);
        board.play_move(reviewed.mv).unwrap();
        let after = points(truth(&mut board), reviewed.player);
        for (told, exact) in [(reviewed.before, before), (reviewed.after, after)] {
            if reviewed.is_proved || told == 0.0 || told == 1.0 {
                assert_eq!(told, exact, "{context}");
                unproved += usize::from(!reviewed.is_proved);
            }
        }
        assert!(reviewed.after <= reviewed.before, "{context}");
        if let Some(next) = moves.get(index + 1) {
            assert_eq!(reviewed.expected_by(next.player), next.before, "{context}");
        }
    }
    let turns = turning_points(&moves);
    assert!(turns.len() <= 1);
    if let Some(winner) = game.board().outcome().and_then(Outcome::winner) {
        let could_hold =
            moves.iter().any(|mv| mv.player != winner && mv.before > 0.0 && mv.best != mv.mv);
        assert_eq!(turns.len(), usize::from(could_hold), "{moves:#?}");
        assert!(turns.iter().all(|&number| moves[number - 1].player != winner));
    }
    unproved
}

fn rounds() -> usize {
    std::env::var("KINAROW_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap())
}

#[test]
fn every_zero_and_one_agrees_with_minimax_at_small_limits() {
    let (mut rng, mut unproved) = (fastrand::Rng::with_seed(5), 0);
    let games = [
        ("4x3,k=3", 12),
        ("4x3,k=3,misere", 10),
        ("connect4,4x4,k=3", 16),
        ("connect4,5x4", 16),
        ("4x4,k=4,stones=2", 10),
        ("4x4,k=3,exact,wrap", 10),
        ("6x6,k=5,stones=2", 10),
        ("gomoku,7x7", 10),
        ("caro,7x7", 10),
        ("renju,7x7", 9),
        ("omok,7x7", 9),
    ];
    for (rules, empty) in games.repeat(4 * rounds()) {
        let (game, mut known) = (plausible_game(rules, empty, &mut rng), HashMap::new());
        for nodes in [0, 10, 50, 300, 3000] {
            unproved += check(&game, nodes, |board| minimax(board, &mut known));
        }
    }
    assert!(unproved > 50, "{unproved}");
}

#[test]
fn every_zero_and_one_agrees_with_the_solver_in_longer_games() {
    let (mut rng, mut unproved) = (fastrand::Rng::with_seed(6), 0);
    for (rules, empty) in [("connect4", 30), ("connect4,6x5", 28), ("5x5,k=4", 25), ("6x6,k=5", 26)]
    {
        let mut solver = Solver::new();
        for nodes in [20, 200, 2000, 20_000].repeat(2 * rounds()) {
            let truth =
                |board: &mut Grid| solver.solve(board, Query::new().weak()).unwrap().outcome;
            unproved += check(&plausible_game(rules, empty, &mut rng), nodes, truth);
        }
    }
    assert!(unproved > 10, "{unproved}");
}

#[test]
fn a_move_that_loses_does_not_make_the_position_before_it_lost() {
    // X wins after the first four moves, and loses after the fifth.
    let game = game("connect4", "d1 a1 g1 e1 d2");
    for mut engine in [Engine::new().with_book(None), Engine::new()] {
        let moves = engine.review(&game, Limit::new().with_nodes(1_000_000), |_| ()).unwrap().moves;
        assert!(moves[..4].iter().all(|mv| mv.expected_by(Player::First) > 0.0), "{moves:#?}");
        assert_eq!((moves[4].after, moves[4].label), (0.0, Some(Label::Blunder)), "{moves:#?}");
        assert_eq!(turning_points(&moves), [5]);
    }
}

#[test]
fn a_drawn_game_and_one_lost_from_the_start_have_no_turning_point() {
    for (rules, moves) in [("tictactoe", "b2 b1 b3 a1 c1 a3 a2 c2 c3"), ("3x3,k=2", "b2 a1 b1")] {
        assert_eq!(turning_points(&review(&game(rules, moves), 100_000)), [0; 0], "{rules}");
    }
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
fn a_review_on_a_large_board_proves_only_the_end_and_finds_the_turning_point() {
    let game = game("standard", "h8 h9 i8 i9 j8 a1 k8 l8 g8");
    let mut done = Vec::new();
    let review =
        Engine::new().review(&game, Limit::new().with_nodes(20_000), |moves| done.push(moves));
    let moves = review.unwrap().moves;
    assert_eq!(done, Vec::from_iter(1..=9));
    assert_eq!((moves[5].after, moves[5].is_proved), (0.0, false));
    assert_eq!(turning_points(&moves).len(), 1);
    assert!(!moves[0].is_proved && moves[6..].iter().all(|mv| mv.is_proved && mv.label.is_none()));
    assert!(moves.iter().all(|mv| mv.after <= mv.before));
}
