//! Whole games.

use kinarow_core::{Board, Grid, Outcome, Player, Rules};
use kinarow_engine::{Engine, Level, Limit};

fn grid(rules: &str) -> Grid {
    Grid::new(rules.parse().unwrap())
}

/// Plays the engine's move, having checked that its whole line is legal.
fn engine_move(engine: &mut Engine, board: &mut Grid, nodes: u64) {
    let analysis = engine.search(board, Limit::new().with_nodes(nodes)).unwrap();
    assert_eq!(analysis.line[0], analysis.best);
    let mut ahead = board.clone();
    for &mv in &analysis.line {
        assert!(ahead.play_move(mv).is_ok(), "{analysis:?}\n{board}");
    }
    board.play_move(analysis.best).unwrap();
}

/// How many games the engine wins against random moves, with colours alternating.
fn wins_against_random(rules: &str, games: usize, nodes: u64) -> usize {
    let (mut rng, mut engine) = (fastrand::Rng::with_seed(1), Engine::new().with_memory(1 << 20));
    let sides = Player::ALL.into_iter().cycle().take(games);
    let mut wins = |side| {
        let mut board = grid(rules);
        while board.outcome().is_none() {
            if board.to_move() == side {
                engine_move(&mut engine, &mut board, nodes);
            } else {
                board.play(board.nth_legal(rng.usize(..board.legal_count())).unwrap()).unwrap();
            }
        }
        board.outcome() == Some(Outcome::Win(side))
    };
    sides.filter(|&side| wins(side)).count()
}

#[test]
fn never_loses_tictactoe_to_any_replies() {
    fn explore(engine: &mut Engine, mut board: Grid, side: Player) {
        if board.outcome().is_none() && board.to_move() == side {
            engine_move(engine, &mut board, 1);
        }
        assert_ne!(board.outcome(), Some(Outcome::Win(side.opponent())), "\n{board}");
        for cell in board.legal_cells() {
            let mut next = board.clone();
            next.play(cell).unwrap();
            explore(engine, next, side);
        }
    }
    for side in Player::ALL {
        explore(&mut Engine::new(), Grid::new(Rules::TICTACTOE), side);
    }
}

#[test]
fn beats_random_play_under_every_preset() {
    for rules in ["gomoku", "standard", "caro", "renju", "connect4", "connect6"] {
        assert_eq!(wins_against_random(rules, 100, 300), 100, "{rules}");
    }
}

#[test]
fn beats_random_play_under_odd_rules() {
    let odd = [
        "9x9,k=4,misere",
        "connect4,misere",
        "12x12,k=5,stones=3",
        "renju,40x40",
        "200x200,k=6",
        "connect4,100x9",
    ];
    for rules in odd {
        assert!(wins_against_random(rules, 6, 300) >= 5, "{rules}");
    }
}

#[test]
fn every_level_finishes_games_on_awkward_boards() {
    let awkward = [
        "1x1",
        "1x9,k=5",
        "32x1,k=5",
        "2x2,k=9",
        "9x9,k=1",
        "9x9,k=1,misere",
        "renju,5x5",
        "caro,9x8",
        "4x4,k=3,gravity,stones=9",
    ];
    for rules in awkward {
        for &level in Level::ALL {
            let (mut board, mut engine) =
                (grid(rules), Engine::new().with_level(level).with_memory(0));
            while board.outcome().is_none() {
                engine_move(&mut engine, &mut board, 100);
            }
            assert!(engine.search(&board, Limit::new()).is_err());
        }
    }
}

#[test]
fn each_level_beats_the_one_below() {
    for pair in [Level::Beginner, Level::Easy, Level::Medium, Level::Hard].windows(2) {
        let mut lead = 0;
        for (seed, stronger) in (0..16).zip(Player::ALL.into_iter().cycle()) {
            let mut board = Grid::new(Rules::GOMOKU);
            let mut engines =
                [0, 1].map(|rank| Engine::new().with_level(pair[rank]).with_seed(seed));
            while board.outcome().is_none() {
                engine_move(
                    &mut engines[usize::from(board.to_move() == stronger)],
                    &mut board,
                    2000,
                );
            }
            let winner = board.outcome().and_then(Outcome::winner);
            lead += winner.map_or(0, |winner| if winner == stronger { 1 } else { -1 });
        }
        assert!(lead > 0, "{pair:?}: {lead}");
    }
}

#[test]
fn a_seed_and_a_node_limit_repeat_a_game() {
    for rules in ["renju", "connect4", "connect6"] {
        let game = || {
            let (mut board, mut engine) = (grid(rules), Engine::new().with_seed(3));
            let moves = std::iter::from_fn(|| {
                let analysis = engine.search(&board, Limit::new().with_nodes(2000)).ok()?;
                board.play_move(analysis.best).unwrap();
                Some(analysis)
            });
            moves.take(30).collect::<Vec<_>>()
        };
        assert_eq!(game(), game(), "{rules}");
    }
}

#[test]
fn openings_are_varied_and_even_and_the_better_colour_is_chosen() {
    use kinarow_core::{Choice, Game};
    let (mut engine, empty, limit) =
        (Engine::new(), Grid::new(Rules::STANDARD), Limit::new().with_nodes(60_000));
    let openings: std::collections::HashSet<_> =
        (0..4).map(|_| engine.propose_opening(&empty, 3, limit)).collect();
    assert_eq!(openings.len(), 4);
    for cells in openings {
        let game = Game::from_moves(empty.clone(), cells).unwrap();
        let score = engine.search(game.board(), Limit::new().with_nodes(5_000)).unwrap().score;
        assert!(
            game.moves().len() == 3 && matches!(score, kinarow_engine::Score::Estimate(-150..150)),
            "{score}"
        );
    }
    for (moves, choice) in [("h8 a1 i9", Choice::Black), ("a1 h8 o1 i9 a15", Choice::White)] {
        let game = Game::from_moves(
            empty.clone(),
            moves.split(' ').map(|mv| mv.parse::<kinarow_core::Cell>().unwrap()),
        );
        assert_eq!(engine.choose_colour(game.unwrap().board(), limit), Ok(choice));
    }
}

#[test]
fn under_omok_and_wrap_it_beats_random_play_and_never_fouls() {
    for (seed, rules) in
        (0..).zip(["omok", "omok,9x9", "gomoku,wrap", "connect4,wrap", "connect6,wrap"].repeat(2))
    {
        let (mut board, mut rng) =
            (Grid::new(rules.parse().unwrap()), fastrand::Rng::with_seed(seed));
        let (side, mut engine) =
            (kinarow_core::Player::ALL[seed as usize % 2], Engine::new().with_seed(seed));
        while board.outcome().is_none() {
            let mv = match board.to_move() == side {
                true => engine.search(&board, Limit::new().with_nodes(300)).unwrap().best,
                false => board.nth_legal(rng.usize(..board.legal_count())).unwrap().into(),
            };
            board.play_move(mv).unwrap();
        }
        assert_eq!(board.outcome(), Some(Outcome::Win(side)), "{rules}\n{board}");
    }
}

#[test]
fn it_blocks_across_a_seam() {
    let moves =
        "n8 m8 o8 c3 a8 c5 b8".split(' ').map(|mv| mv.parse::<kinarow_core::Cell>().unwrap());
    let game =
        kinarow_core::Game::from_moves(Grid::new("gomoku,wrap".parse().unwrap()), moves).unwrap();
    let analysis = Engine::new()
        .with_level(Level::Easy)
        .search(game.board(), Limit::new().with_nodes(1))
        .unwrap();
    assert_eq!(analysis.best.to_string(), "c8");
}

#[test]
fn every_level_below_the_full_one_varies_with_the_seed() {
    for rules in ["connect4", "gomoku"] {
        for level in [Level::Beginner, Level::Easy, Level::Medium, Level::Hard] {
            let game = |seed| {
                let (mut board, mut engine) =
                    (grid(rules), Engine::new().with_level(level).with_seed(seed));
                let mut steps = [0, 0, 5, 1, 1, 6].into_iter();
                while let (None, Some(step)) = (board.outcome(), steps.next()) {
                    let legal = board.legal_count();
                    board.play(board.nth_legal((legal / 2 + step) % legal).unwrap()).unwrap();
                    if board.outcome().is_none() {
                        engine_move(&mut engine, &mut board, 3000);
                    }
                }
                board
            };
            let games: std::collections::HashSet<_> = (0..20).map(game).collect();
            assert!(games.len() >= 10, "{rules}, {level}: {}", games.len());
        }
    }
}

#[test]
fn a_win_that_is_announced_at_two_stones_a_turn_is_one() {
    let (mut rng, mut wins) = (fastrand::Rng::with_seed(4), 0);
    for rules in ["connect6,9x9", "8x8,k=5,stones=2", "9x8,k=6,stones=2,wrap"].repeat(8) {
        let (mut board, mut engine) = (grid(rules), Engine::new().with_seed(rng.u64(..)));
        (0..7).for_each(|_| {
            _ = board.play(board.nth_legal(rng.usize(..board.legal_count())).unwrap())
        });
        while let Ok(analysis) = engine.search(&board, Limit::new().with_nodes(1500)) {
            if let (kinarow_engine::Score::Win { plies: plies @ ..=10 }, false) =
                (analysis.score, analysis.is_proved)
            {
                let limit = Limit::new().with_nodes(300_000);
                let win = kinarow_solver::Solver::new().solve_within(&board, plies, limit).win;
                assert_ne!(win, Ok(None), "{analysis:?}\n{board}");
                wins += usize::from(win.is_ok());
            }
            board.play_move(analysis.best).unwrap();
        }
    }
    assert!(wins > 5, "{wins}");
}
