//! Blocked cells, boards past the window, and games of lines.

use kinarow_core::{Board, Cell, Game, Grid, LineGame, Outcome, Player, Rules, Setup, Stones};
use kinarow_engine::{Engine, Level, Limit, Score};

fn engine(level: Level, seed: u64) -> Engine {
    Engine::new().with_level(level).with_seed(seed).with_memory(1 << 20)
}

fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

/// Black is to move. Each side has rows of stones, given by their first cell and their length.
fn rows(rules: &str, sides: [&[(u16, u16, u16)]; 2]) -> Grid {
    let mut board = Grid::new(rules.parse().unwrap());
    let mut setup = Setup::new(board.size());
    for (player, rows) in Player::ALL.into_iter().zip(sides) {
        for &(first, row, length) in rows {
            for col in first..first + length {
                setup.stones.place(Cell::new(col % board.size().width(), row), player).unwrap();
            }
        }
    }
    setup.to_move = Some(Player::First);
    board.load(&setup).unwrap();
    board
}

/// Whether `side` wins within so many stones, against every defence.
fn wins_within(board: &Grid, side: Player, plies: u32) -> bool {
    let mut wins = board.legal_cells().map(|cell| {
        let mut next = board.clone();
        next.play(cell).unwrap();
        wins_within(&next, side, plies - 1)
    });
    match board.outcome() {
        Some(outcome) => outcome == Outcome::Win(side),
        None if plies == 0 => false,
        None if board.to_move() == side => wins.any(|wins| wins),
        None => wins.all(|wins| wins),
    }
}

#[test]
fn among_blocked_cells_lines_are_legal_and_short_forced_results_are_true() {
    let (mut rng, mut claims) = (fastrand::Rng::with_seed(1), 0);
    let five = ["gomoku,7x6", "caro,8x5", "omok,7x6"];
    let words = ["", ",exact", ",blockable", ",wrap", ",misere", ",gravity", ",gravity,wrap"];
    let stones = ["5x5,k=3", "6x4,k=4", "6x4,k=4,stones=2", "5x4,k=5,stones=3"];
    let others = stones.iter().flat_map(|rules| words.map(|word| format!("{rules}{word}")));
    for rules in five.map(String::from).into_iter().chain(others) {
        let rules: Rules = rules.parse().unwrap();
        // One engine for all the games, so that its table must tell their blocked cells apart.
        for mut engine in [Level::Medium, Level::Hard, Level::Full].map(|level| engine(level, 0)) {
            for _ in 0..4 {
                let mut board = Grid::new(rules);
                board.block(rules.size().cells().filter(|_| rng.u8(..10) == 0)).unwrap();
                while let Ok(found) = engine.search(&board, Limit::new().with_nodes(600)) {
                    Game::from_moves(board.clone(), found.line.iter().copied()).unwrap();
                    let claim = match found.score {
                        Score::Win { plies } => Some((board.to_move(), plies)),
                        Score::Loss { plies } => Some((board.to_move().opponent(), plies)),
                        _ => None,
                    };
                    if let Some((side, plies)) = claim
                        .filter(|&(_, plies)| (board.legal_count() as f64).powi(plies as i32) < 1e5)
                    {
                        assert!(wins_within(&board, side, plies), "{rules} {found:?}\n{board}");
                        claims += 1;
                    }
                    let random = board.nth_legal(rng.usize(..board.legal_count())).unwrap();
                    board.play_move(if rng.bool() { found.best } else { random.into() }).unwrap();
                }
            }
        }
    }
    assert!(claims > 500, "{claims}");
}

#[test]
fn a_first_stone_and_an_opening_keep_off_blocked_cells() {
    for rules in ["gomoku", "connect6", "gomoku,40x40"] {
        let mut board = Grid::new(rules.parse().unwrap());
        let size = board.size();
        let centre = Cell::new(size.width() / 2, size.height() / 2);
        board.block(size.cells().filter(|&at| at == centre || (at.col + at.row) % 3 == 0)).unwrap();
        let limit = Limit::new().with_nodes(2000);
        for &level in Level::ALL {
            let first = engine(level, 0).search(&board, limit).unwrap().best;
            assert!(board.is_vacant(first.cell().unwrap()), "{rules} {level}");
        }
        let opening = engine(Level::Full, 0).propose_opening(&board, 3, limit);
        assert_eq!(Game::from_moves(board, opening).unwrap().moves().len(), 3);
    }
}

#[test]
fn a_four_that_ends_in_a_blocked_cell_is_blocked_at_its_other_end() {
    let mut board = rows("gomoku", [&[(0, 0, 1)], &[(4, 7, 4)]]);
    board.block([cell("d8")]).unwrap();
    let found = engine(Level::Hard, 0).search(&board, Limit::new()).unwrap();
    assert!(found.best == cell("i8").into() && matches!(found.score, Score::Estimate(_)));
}

#[test]
fn wins_and_losses_far_from_the_rest_of_the_play_are_seen() {
    let crowd: &[_] = &[(48, 50, 3), (48, 52, 2), (52, 47, 2)];
    for rules in ["gomoku,100x100", "renju,300x200", "caro,100x100", "gomoku,100x100,wrap"] {
        for level in [Level::Easy, Level::Full] {
            let best = |board: &Grid, nodes| {
                engine(level, 0).search(board, Limit::new().with_nodes(nodes)).unwrap().best
            };
            let mut board = rows(rules, [&[(90, 3, 4)], crowd]);
            assert_eq!(board.play_move(best(&board, 0)), Ok(Some(Outcome::Win(Player::First))));
            for nodes in [0, 2000] {
                let own = [crowd, &[(89, 3, 1)]].concat();
                let board = rows(rules, [&own, &[(90, 3, 4)]]);
                let block = best(&board, nodes).cell().unwrap();
                assert!(block.row == 3 && (94..=95).contains(&block.col), "{rules} {block}");
            }
        }
    }
}

#[test]
fn an_open_three_far_from_the_other_stones_is_blocked() {
    for (rules, first) in [("gomoku,200x200", 150), ("gomoku,200x200,wrap", 199)] {
        let board = rows(rules, [&[(20, 20, 2), (100, 100, 1)], &[(first, 180, 3)]]);
        let found = engine(Level::Full, 0).search(&board, Limit::new().with_nodes(5000)).unwrap();
        assert_eq!(found.best.cell().unwrap().row, 180, "{rules}");
    }
}

#[test]
fn the_empty_area_changes_nothing() {
    let found = ["gomoku,80x80", "gomoku,1000x1000"].map(|rules| {
        let board = rows(rules, [&[(40, 40, 2)], &[(40, 41, 2)]]);
        engine(Level::Full, 0).search(&board, Limit::new().with_nodes(5000)).unwrap()
    });
    assert_eq!(found[0], found[1]);
}

#[test]
fn games_of_lines_are_won_against_random_play_at_every_level() {
    let cube = LineGame::new_box(&[4, 4, 4], 4).unwrap();
    let mut rng = fastrand::Rng::with_seed(1);
    for start in [cube.clone(), cube.with_gravity(), LineGame::new_box(&[5; 4], 5).unwrap()] {
        for (seed, &level) in (0..).zip(&Level::ALL[1..]) {
            let (mut game, side) = (start.clone(), Player::ALL[seed as usize % 2]);
            let mut engine = engine(level, seed);
            while let Ok(found) = engine.search_lines(&game, Limit::new().with_nodes(2000)) {
                let mut ahead = game.clone();
                found.line.iter().for_each(|&cell| _ = ahead.play(cell).unwrap());
                let random = rng.choice(game.legal_cells().collect::<Vec<_>>()).unwrap();
                game.play(if game.to_move() == side { found.best } else { random }).unwrap();
            }
            assert_eq!(game.outcome(), Some(Outcome::Win(side)), "{level}\n{game}");
        }
    }
}

#[test]
fn at_any_lines_it_takes_a_win_in_one_and_stops_a_loss_in_one() {
    let after = |game: &LineGame, cell| {
        let mut next = game.clone();
        next.play(cell).unwrap();
        next
    };
    let wins =
        |game: &LineGame, cell| after(game, cell).outcome().and_then(Outcome::winner).is_some();
    let is_lost = |game: &LineGame| game.legal_cells().any(|cell| wins(game, cell));
    let (mut rng, mut engine) = (fastrand::Rng::with_seed(2), engine(Level::Easy, 0));
    for round in 0..300 {
        let lines: Vec<_> = (0..rng.usize(..12))
            .map(|_| {
                let length = rng.usize(1..6).max(rng.usize(1..6));
                rng.choose_multiple(0..14, length)
            })
            .collect();
        let mut game = match round % 3 {
            0 => LineGame::new_box(&[3, 2, 3], 3).unwrap().with_gravity(),
            _ => LineGame::new(14, lines).unwrap(),
        };
        while let Ok(found) = engine.search_lines(&game, Limit::new().with_nodes(round % 2 * 99)) {
            if is_lost(&game) {
                assert!(wins(&game, found.best), "{game:?}");
            } else if is_lost(&after(&game, found.best)) {
                assert!(game.legal_cells().all(|cell| is_lost(&after(&game, cell))), "{game:?}");
            }
            game.play(rng.choice(game.legal_cells().collect::<Vec<_>>()).unwrap()).unwrap();
        }
    }
}
