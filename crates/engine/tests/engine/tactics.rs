//! Single positions.

use kinarow_core::{Board, Cell, Grid, Move, Outcome, Player, Setup};
use kinarow_engine::{Analysis, Engine, Level, Limit, Score};
use kinarow_solver::{Query, Solver};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

fn position(rules: &str, [first, second]: [&str; 2], to_move: Player) -> Grid {
    let mut board = Grid::new(rules.parse().unwrap());
    let mut setup = Setup::new(board.rules().size());
    for (player, names) in [(Player::First, first), (Player::Second, second)] {
        for name in names.split_whitespace() {
            setup.stones.place(name.parse().unwrap(), player).unwrap();
        }
    }
    setup.to_move = Some(to_move);
    board.load(&setup).unwrap();
    board
}

fn search(board: &Grid, nodes: u64) -> Analysis {
    Engine::new().with_memory(1 << 20).search(board, Limit::new().with_nodes(nodes)).unwrap()
}

fn after(board: &Grid, mv: impl Into<Move>) -> Grid {
    let mut next = board.clone();
    next.play_move(mv.into()).unwrap();
    next
}

fn wins(board: &Grid, cell: Cell) -> bool {
    after(board, cell).outcome() == Some(Outcome::Win(board.to_move()))
}

/// Whether `player` has lost, or loses to the next stone.
fn is_lost(board: &Grid, player: Player) -> bool {
    board.outcome() == Some(Outcome::Win(player.opponent()))
        || board.to_move() != player && board.legal_cells().any(|cell| wins(board, cell))
}

/// The positions of random games in which nobody ends the game while there is another move.
fn crowded_positions(rules: &str, games: usize) -> Vec<Grid> {
    let (mut rng, mut positions) = (fastrand::Rng::with_seed(2), Vec::new());
    for game in 0..games {
        let mut board = Grid::new(rules.parse().unwrap());
        let cells = board.rules().size().cells();
        board.block(cells.filter(|_| game % 2 == 1 && rng.u8(..12) == 0)).unwrap();
        loop {
            positions.push(board.clone());
            let quiet: Vec<_> = board
                .legal_cells()
                .filter(|&cell| after(&board, cell).outcome().is_none())
                .collect();
            let Some(cell) = rng.choice(quiet) else { break };
            board.play(cell).unwrap();
        }
    }
    positions
}

#[test]
fn takes_a_win_in_one_and_stops_a_loss_in_one_at_any_limit() {
    let five =
        ["gomoku,10x10", "standard,10x10", "caro,10x10", "gomoku,9x9,blockable", "renju,10x10"];
    let others =
        ["connect4", "connect6,10x10", "9x9,k=4,exact,blockable", "9x9,k=3,misere", "renju,33x3"];
    for rules in five.into_iter().chain(others) {
        for (board, nodes) in
            crowded_positions(rules, 6).iter().zip([0, 1, 200].into_iter().cycle())
        {
            let (mover, best) = (board.to_move(), search(board, nodes).best);
            if board.legal_cells().any(|cell| wins(board, cell)) {
                assert_eq!(
                    after(board, best).outcome(),
                    Some(Outcome::Win(mover)),
                    "{rules} {best}\n{board}"
                );
            } else if is_lost(&after(board, best), mover) {
                let escape = board.legal_cells().find(|&cell| !is_lost(&after(board, cell), mover));
                assert_eq!(escape, None, "{rules} {best}\n{board}");
            }
        }
    }
}

#[test]
fn a_win_that_it_announces_is_won_in_time() {
    let mut announced = 0;
    for rules in ["gomoku,12x12", "standard,12x12", "caro,12x12", "renju,12x12"] {
        for start in
            crowded_positions(rules, 12).into_iter().filter(|board| board.stone_count() % 9 == 0)
        {
            let mut engine = Engine::new().with_memory(1 << 20);
            let mut search =
                |board: &Grid| engine.search(board, Limit::new().with_nodes(5000)).unwrap();
            let Score::Win { plies } = search(&start).score else { continue };
            let mut board = start.clone();
            for _ in 0..plies {
                if board.outcome().is_none() {
                    board.play_move(search(&board).best).unwrap();
                }
            }
            assert_eq!(
                board.outcome(),
                Some(Outcome::Win(start.to_move())),
                "{rules} in {plies}\n{start}"
            );
            announced += usize::from(plies > 5);
        }
    }
    assert!(announced > 10, "only {announced} long wins were tried");
}

#[test]
fn wins_by_threes_with_no_four_to_start_from() {
    let board = position("gomoku", ["h8 i8 g9 g10", "a1 a15 o1 o15"], Player::First);
    assert!(matches!(search(&board, 5000).score, Score::Win { .. }));
}

#[test]
fn black_avoids_the_double_three_that_wins_at_gomoku() {
    let board = position("renju", ["h8 i8 g9 g10", "a1 a15 o1 o15"], Player::First);
    assert_eq!(after(&board, search(&board, 5000).best).outcome(), None);
}

#[test]
fn white_makes_a_four_that_black_may_not_block() {
    let board = position("renju", ["h8 i8 g9 g10 b3", "c4 d5 e6"], Player::Second);
    let analysis = search(&board, 1000);
    assert_eq!((analysis.best.to_string(), analysis.score), ("f7".into(), Score::Win { plies: 3 }));
}

#[test]
fn caro_blocks_two_winning_cells_with_one_stone() {
    let board = position("caro", ["e8 f8 g8 h8", "c8 a1 a15"], Player::Second);
    assert_eq!(search(&board, 0).best.to_string(), "i8");
}

#[test]
fn answers_a_pass_with_a_pass_when_losing() {
    let mut board = position("renju", ["a1 a15 o1", "e8 f8 g8 h8"], Player::Second);
    board.pass().unwrap();
    let analysis = search(&board, 1000);
    assert_eq!((analysis.best, analysis.score), (Move::Pass, Score::Draw));
}

#[test]
fn plays_perfectly_where_the_solver_finishes() {
    let mut solver = Solver::new();
    for rules in ["4x4,k=3", "connect4,5x4", "3x3,misere"] {
        for board in crowded_positions(rules, 2) {
            let mut outcome = |board: &Grid| solver.solve(board, Query::new()).unwrap().outcome;
            let analysis = search(&board, 10_000_000);
            assert_eq!(outcome(&after(&board, analysis.best)), outcome(&board), "{rules}\n{board}");
            assert!(!matches!(analysis.score, Score::Estimate(_)), "{rules}\n{board}");
        }
    }
}

#[test]
fn each_kind_of_limit_ends_a_search() {
    for rules in ["gomoku", "connect4", "connect6", "4096x4096,k=4096"] {
        let board = position(rules, ["d1", "a1"], Player::First);
        let run = |limit| Engine::new().with_book(None).search(&board, limit).unwrap();
        if board.rules().k() < 10 {
            assert_eq!(run(Limit::new().with_depth(2)).depth, 2, "{rules}");
            assert!((1000..10_000).contains(&run(Limit::new().with_nodes(3000)).nodes), "{rules}");
        }
        after(&board, run(Limit::new().with_time(Duration::from_millis(5))).best);
        let stop = AtomicBool::new(false);
        std::thread::scope(|scope| {
            let search =
                scope.spawn(|| Engine::new().search(&board, Limit::new().with_stop(&stop)));
            std::thread::sleep(Duration::from_millis(20));
            stop.store(true, Ordering::Relaxed);
            after(&board, search.join().unwrap().unwrap().best);
        });
    }
}

/// Lets the engine place all the stones of its turn, with no search at all.
fn after_turn(mut board: Grid) -> Grid {
    let mover = board.to_move();
    while board.outcome().is_none() && board.to_move() == mover {
        board = after(&board, search(&board, 0).best);
    }
    board
}

#[test]
fn a_win_in_this_turn_comes_before_any_block() {
    for (rules, stones) in [
        ("connect6", ["f10 g10 h10 i10 j10", "c3 d3 e3 f3"]),
        ("connect6,gravity", ["b1 c1 d1 e1 f1", "k1 k2 k3 k4"]),
        ("19x19,k=7,stones=3", ["f10 g10 h10 i10 j10 k10", "c3 e5 g7 i9"]),
    ] {
        let end = after_turn(position(rules, stones, Player::Second));
        assert_eq!(end.outcome(), Some(Outcome::Win(Player::Second)), "{rules}\n{end}");
    }
}

#[test]
fn stops_a_loss_in_one_turn_of_two_stones() {
    for threats in ["f10 g10 h10 i10", "f10 g10 j10 k10", "a1 b1 c1 d1 s19 s18 s16 s15"] {
        let blocked = after_turn(position("connect6", [threats, "c5 p3"], Player::Second));
        for first in blocked.legal_cells() {
            let next = after(&blocked, first);
            let mut in_line =
                next.legal_cells().filter(|c| c.row == first.row || c.col == first.col);
            assert!(!in_line.any(|second| wins(&next, second)), "{threats}\n{blocked}");
        }
    }
}

#[test]
fn black_is_not_expected_to_foul_when_it_can_pass() {
    let mut board = Grid::new("renju,6x8".parse().unwrap());
    let game = "f5 f1 c2 b8 e7 e4 d5 d4 c4 pass b7 b2 a6 c7 a1 a7 e5 b1 f6 d8 f4 d7 e8 a2 d2 f8 c5 \
                f7 b4 e3 e2 a3 b6 f3 d3 a4 a8 a5 c1 d1 c8 d6 e1 e6 f2 b3 c6";
    for mv in game.split_whitespace() {
        board.play_move(mv.parse().unwrap()).unwrap();
    }
    let analysis = Engine::new().with_level(Level::Medium).search(&board, Limit::new()).unwrap();
    assert!(matches!(analysis.score, Score::Estimate(_)), "{analysis:?}");
}

#[test]
fn a_short_win_that_the_solver_sees_is_taken_on_a_large_board_too() {
    let moves =
        "e3 a2 a9 i3 g2 f9 h7".split(' ').map(|name| name.parse::<kinarow_core::Cell>().unwrap());
    let game =
        kinarow_core::Game::from_moves(Grid::new("9x9,k=4".parse().unwrap()), moves).unwrap();
    let analysis = Engine::new().search(game.board(), Limit::new().with_nodes(200_000)).unwrap();
    assert!(matches!(analysis.score, Score::Win { .. }), "{analysis:?}");
}
