//! Limits, threads, and boards at the extremes.

use kinarow_core::{Board, Grid, Outcome, Player};
use kinarow_solver::{Limit, Query, Solver};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// One game that is out of reach for each search, and the largest board.
const HOPELESS: [&str; 5] = ["connect4,10x10", "gomoku", "renju", "connect6", "4096x4096,k=5"];

fn board(rules: &str, moves: &str) -> Grid {
    let mut board = Grid::new(rules.parse().unwrap());
    for name in moves.split_whitespace() {
        board.play_move(name.parse().unwrap()).unwrap();
    }
    board
}

#[test]
fn a_time_limit_gives_unknown() {
    let limit = Limit::new().with_time(Duration::from_millis(20));
    for rules in HOPELESS {
        assert!(Solver::new().solve(&board(rules, ""), limit).is_err(), "{rules}");
    }
}

#[test]
fn a_node_limit_stops_at_the_same_point_in_every_run() {
    for rules in &HOPELESS[..4] {
        let run = || Solver::new().solve(&board(rules, ""), Limit::new().with_nodes(3000));
        assert!((3000..4100).contains(&run().unwrap_err().nodes), "{rules}");
        assert_eq!(run(), run());
    }
}

#[test]
fn the_stop_signal_ends_every_thread_and_progress_counts_every_node() {
    let (stop, nodes) = (AtomicBool::new(false), Arc::new(AtomicU64::new(0)));
    let limit = Limit::new().with_stop(&stop);
    let unknown = std::thread::scope(|scope| {
        scope.spawn(|| {
            while nodes.load(Relaxed) < 100_000 {
                std::thread::sleep(Duration::from_millis(1));
            }
            stop.store(true, Relaxed);
        });
        Solver::new()
            .with_threads(3)
            .with_progress(nodes.clone())
            .solve(&board("connect4,10x10", ""), limit)
            .unwrap_err()
    });
    assert_eq!(unknown.nodes, nodes.load(Relaxed));
}

/// An interrupted search must leave nothing false in the table, and threads must not disturb each other.
#[test]
fn interruptions_threads_and_little_memory_change_no_value() {
    for rules in
        ["connect4,6x5", "connect4,8x4,k=3", "7x4,k=4", "4x4,k=3,misere,gravity", "4x4,k=4,exact"]
    {
        let board = board(rules, "");
        let expected = Solver::new().solve(&board, Query::new()).unwrap();
        let mut solver = Solver::new().with_threads(3).with_memory(200_000);
        let solution =
            (0..).find_map(|n| solver.solve(&board, Limit::new().with_nodes(50 << n)).ok());
        let value = solution.map(|solution| (solution.outcome, solution.plies));
        assert_eq!(value, Some((expected.outcome, expected.plies)), "{rules}");
    }
}

#[test]
fn a_solved_position_is_remembered() {
    let (mut solver, board) = (Solver::new(), board("connect4,5x5", ""));
    let [first, again] = [(); 2].map(|()| solver.solve(&board, Query::new()).unwrap());
    assert_eq!((first.outcome, first.plies), (again.outcome, again.plies));
    assert!(again.nodes * 10 < first.nodes);
}

#[test]
fn a_finished_game_has_its_outcome_and_no_moves() {
    let board = board("tictactoe", "a1 a2 b2 a3 c3");
    let solution = Solver::new().solve(&board, Query::new()).unwrap();
    assert_eq!(solution.outcome, Outcome::Win(Player::First));
    assert_eq!((solution.plies, solution.best), (Some(0), None));
    assert_eq!(Solver::new().solve(&board, Query::new().all_moves()).unwrap().all_moves, []);
}

#[test]
fn short_wins_are_found_on_large_boards() {
    for rules in ["gomoku", "gomoku,20x20", "gomoku,30x30", "standard", "renju"] {
        let board = board(rules, "h8 a1 i8 a15 j8 o1");
        let solution = Solver::new().solve(&board, Query::new()).unwrap();
        assert_eq!((solution.outcome, solution.plies), (Outcome::Win(Player::First), Some(3)));
        assert!(["g8", "k8"].contains(&solution.best.unwrap().to_string().as_str()), "{rules}");
    }
}

#[test]
fn a_board_on_which_every_span_is_a_four_takes_no_longer_than_its_size() {
    for stones in [3, 99] {
        let win = Solver::new().solve_within(&board("200x200,k=2", ""), stones, Query::new()).win;
        assert_eq!(win.unwrap().map(|win| win.plies), Some(3));
    }
}

#[test]
fn long_games_and_runs_that_do_not_fit_are_draws() {
    for (rules, cells) in
        [("1x200,k=2,gravity", 200), ("300x300,k=301", 90_000), ("20x20,k=21", 400)]
    {
        let solution = Solver::new().solve(&board(rules, ""), Query::new()).unwrap();
        assert_eq!((solution.outcome, solution.plies), (Outcome::Draw, Some(cells)), "{rules}");
    }
}

#[test]
fn the_moves_solved_before_a_limit_are_kept() {
    // With k = 1 every move wins with no search, and the limit must hold all the same.
    let (board, checks) = (board("9x9,k=1", ""), AtomicU64::new(0));
    let enough = || checks.fetch_add(1, Relaxed) > 20;
    let query = Query::new().all_moves().with_limit(Limit::new().with_stop_when(&enough));
    let mut values = Solver::new().solve(&board, query).unwrap().all_moves;
    assert!(values.pop().unwrap().is_err() && !values.is_empty());
    assert!(values.iter().all(|value| value.unwrap().plies == Some(1)));
}

#[test]
fn a_long_win_does_not_need_the_callers_stack() {
    let board = board("1x601,k=600,gravity,stones=600", "a1");
    let solve = move || Solver::new().solve(&board, Query::new()).unwrap().plies;
    let thread = std::thread::Builder::new().stack_size(128 << 10).spawn(solve).unwrap();
    assert_eq!(thread.join().unwrap(), Some(600));
}

#[test]
fn the_threat_search_can_be_stopped_while_it_is_set_up() {
    let checks = AtomicU64::new(0);
    let is_stopped = || checks.fetch_add(1, Relaxed) > 0;
    let limit = Limit::new().with_stop_when(&is_stopped);
    let within = Solver::new().solve_within(&board("200x200,k=20", "a1"), 9, limit);
    assert_eq!((within.win.is_err(), within.nodes), (true, 0));
}
