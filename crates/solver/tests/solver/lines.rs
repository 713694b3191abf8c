//! Games of lines against minimax with no pruning, on seeded random lines and positions.

use fastrand::Rng;
use kinarow_core::{LineGame, Outcome, Player};
use kinarow_solver::{Limit, Query, Solver};
use std::collections::HashMap;

/// The outcome with best play, and the stones until then. A draw ends on a full board.
type Value = (Outcome, u32);

/// The value of each move. `key` has two bits for each of the root's `empty` cells.
fn minimax(
    game: &mut LineGame,
    empty: &[u32],
    key: u64,
    known: &mut HashMap<u64, Value>,
) -> Vec<(u32, Value)> {
    let (mover, mut values) = (game.to_move(), Vec::new());
    for (index, &cell) in empty.iter().enumerate() {
        let Ok(outcome) = game.play(cell) else { continue };
        let key = key | 1 << (2 * index + mover as usize);
        let value = outcome.map(|outcome| (outcome, 0)).or(known.get(&key).copied());
        let value =
            value.unwrap_or_else(|| best(&minimax(game, empty, key, known), mover.opponent()));
        known.insert(key, value);
        game.undo();
        values.push((cell, (value.0, value.1 + 1)));
    }
    values
}

fn best(moves: &[(u32, Value)], mover: Player) -> Value {
    let worth = |&(outcome, plies): &Value| match outcome.winner() {
        None => 0,
        Some(winner) => (100 - i64::from(plies)) * if winner == mover { 1 } else { -1 },
    };
    moves.iter().map(|&(_, value)| value).max_by_key(worth).unwrap()
}

/// Random play that leaves so many cells. `None` at a dead end.
fn position(start: &LineGame, empty: usize, rng: &mut Rng) -> Option<LineGame> {
    let mut game = start.clone();
    while game.moves().len() + empty < game.cell_count() {
        let mut cells: Vec<_> = game.legal_cells().collect();
        rng.shuffle(&mut cells);
        cells.into_iter().find(|&cell| game.play(cell) == Ok(None) || game.undo().is_none())?;
    }
    Some(game)
}

/// One solver meets all the games, so its table must not mix them up.
fn check(seed: u64, count: usize, empty: usize, start: impl Fn(&mut Rng) -> LineGame) {
    let (mut rng, mut solver, mut deep) = (Rng::with_seed(seed), Solver::new(), 0);
    for _ in 0..count {
        let start = start(&mut rng);
        for mut game in (0..2).filter_map(|_| position(&start, empty, &mut rng)) {
            let cells = 0..game.cell_count() as u32;
            let empty: Vec<_> = cells.filter(|&cell| game.stone(cell).is_none()).collect();
            let moves = minimax(&mut game, &empty, 0, &mut HashMap::new());
            let value = best(&moves, game.to_move());
            let value_of = |best| moves.iter().find(|(mv, _)| Some(*mv) == best).unwrap().1;
            let context = format!("{:?} {:?}", game.lines().collect::<Vec<_>>(), game.moves());

            let weak = solver.solve_lines(&game, Query::new().weak()).unwrap();
            assert_eq!((weak.outcome, value_of(weak.best).0), (value.0, value.0), "{context}");

            let strong = solver.solve_lines(&game, Query::new().all_moves()).unwrap();
            assert_eq!((strong.outcome, strong.plies.unwrap()), value, "{context}");
            assert_eq!(value_of(strong.best), value, "{context}");
            let all = strong.all_moves.into_iter().map(Result::unwrap);
            let all: Vec<_> = all.map(|v| (v.mv, (v.outcome, v.plies.unwrap()))).collect();
            assert_eq!(all, moves, "{context}");
            deep += usize::from(value.1 > 3);
        }
    }
    assert!(deep >= count / 8, "only {deep} positions were deep");
}

/// Lines of mixed lengths, on the last few of so many cells.
fn random_lines(cells: usize, rng: &mut Rng) -> LineGame {
    let mut used: Vec<_> = (cells.saturating_sub(12) as u32..cells as u32).collect();
    let lines = (0..rng.usize(..16)).map(|_| {
        rng.shuffle(&mut used);
        let length = rng.choice([1, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 4, 4, 4, 4, 4, 5, 6]);
        used[..length.unwrap().min(used.len())].to_vec()
    });
    LineGame::new(cells, lines).unwrap()
}

#[test]
fn lines_of_any_length() {
    check(1, 300, 8, |rng| random_lines(rng.usize(1..=10), rng));
}

#[test]
fn games_around_the_limits_of_each_search() {
    check(2, 12, 7, |rng| random_lines(rng.choice([64, 65, 512, 513]).unwrap(), rng));
    // Random play would take the cells of the lines, so the rest is filled first.
    check(3, 40, 8, |rng| {
        let cells = rng.choice([513, 600, 4097]).unwrap();
        let mut game = random_lines(cells, rng);
        (0..cells as u32 - 12).for_each(|cell| _ = game.play(cell));
        game
    });
}

#[test]
fn boxes_with_and_without_gravity() {
    let shapes: [&[usize]; 8] =
        [&[3, 3], &[3, 4], &[3, 1, 3], &[2, 2, 3], &[3, 2, 2], &[2, 2, 2], &[4, 2, 2], &[2, 3, 3]];
    let start = |rng: &mut Rng| {
        LineGame::new_box(rng.choice(shapes).unwrap(), rng.choice([2, 3, 3, 3]).unwrap()).unwrap()
    };
    check(4, 40, 9, start);
    check(5, 80, 12, |rng| start(rng).with_gravity());
}

#[test]
fn known_values_and_a_limit() {
    let (mut solver, first) = (Solver::new(), Outcome::Win(Player::First));
    let cube = LineGame::new_box(&[3, 3, 3], 3).unwrap();
    assert_eq!(solver.solve_lines(&cube, Query::new()).unwrap().outcome, first);
    assert_eq!(solver.solve_lines(&cube.with_gravity(), Query::new()).unwrap().outcome, first);
    let flat = LineGame::new_box(&[4, 6], 4).unwrap().with_gravity();
    assert_eq!(solver.solve_lines(&flat, Query::new()).unwrap().plies, Some(24));
    let large = LineGame::new_box(&[20, 20, 20], 6).unwrap();
    assert!(solver.solve_lines(&large, Limit::new().with_nodes(100)).is_err());
}

/// Plays each side's best move, so the win must hold up to the end.
#[test]
fn threats_win_in_a_cube_that_is_too_large_for_the_full_search() {
    let (mut cube, mut solver) = (LineGame::new_box(&[4, 4, 4], 4).unwrap(), Solver::new());
    [0, 1, 48, 7].into_iter().for_each(|cell| _ = cube.play(cell).unwrap());
    while cube.outcome().is_none() {
        let query = Query::new().weak().with_limit(Limit::new().with_nodes(2_000_000));
        let solution = solver.solve_lines(&cube, query).unwrap();
        assert_eq!(solution.outcome, Outcome::Win(Player::First), "{:?}", cube.moves());
        cube.play(solution.best.unwrap()).unwrap();
    }
    assert_eq!(cube.outcome(), Some(Outcome::Win(Player::First)));
}
