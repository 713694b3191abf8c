//! Short wins against bounded minimax with no shortcuts, on seeded positions under every rule word.
//! `KINAROW_ROUNDS=50` tries fifty times as many.

mod support;

use fastrand::Rng;
use kinarow_core::custom::Playable;
use kinarow_core::{Board, Cell, Grid, Move, Outcome, Player, Rules, Winning};
use kinarow_solver::{By, Limit, Query, Solver};
use std::collections::HashMap;

/// Tries every move. It remembers answers, and knows nothing else.
struct Minimax {
    attacker: Player,
    /// Whether the attacker must have a win in one after each of its moves.
    needs_fours: bool,
    known: HashMap<(u64, u32), bool>,
}

impl Minimax {
    fn new(attacker: Player, needs_fours: bool) -> Self {
        Self { attacker, needs_fours, known: HashMap::new() }
    }

    fn wins(&mut self, board: &mut Grid, stones: u32) -> bool {
        if board.outcome().is_some() || stones == 0 {
            return board.outcome() == Some(Outcome::Win(self.attacker));
        }
        let (key, is_attack) = ((board.key(), stones), board.to_move() == self.attacker);
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        if self.needs_fours && !is_attack && !has_four(board, self.attacker) {
            return false;
        }
        let moves: Vec<_> = board.legal_cells().map(Move::Place).chain([Move::Pass]).collect();
        let gets_its_way = moves.into_iter().any(|mv| {
            let Ok(token) = board.make(mv) else { return false };
            let wins = self.wins(board, stones - u32::from(mv != Move::Pass));
            board.undo(token).unwrap();
            wins == is_attack
        });
        *self.known.entry(key).or_insert(gets_its_way == is_attack)
    }
}

fn has_four(board: &Grid, side: Player) -> bool {
    let Winning { first, second, .. } = Winning::of(board);
    ![first, second][side].is_empty()
}

/// Random play that leaves so many cells, and seldom a win in one. `None` at a dead end.
fn position(rules: Rules, empty: usize, rng: &mut Rng) -> Option<Grid> {
    let mut board = support::start(rules, rng);
    while board.empty_count() > empty {
        let mut cells: Vec<Cell> = board.legal_cells().collect();
        rng.shuffle(&mut cells);
        let quiet = cells.iter().map(|&cell| board.after(cell.into()));
        let quiet = quiet.filter(|next| next.outcome().is_none()).take(12);
        board = quiet.min_by_key(|next| {
            let winning = Winning::of(next);
            winning.first.len() + winning.second.len()
        })?;
    }
    Some(board)
}

/// Returns how many of the positions had a win that takes a defender's move.
fn check(
    seed: u64,
    count: usize,
    [empty, most]: [u32; 2],
    rules: impl Fn(&mut Rng) -> String,
) -> usize {
    let (mut rng, mut solver, mut wins) = (Rng::with_seed(seed), Solver::new(), 0);
    let rounds = std::env::var("KINAROW_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    for _ in 0..count * rounds {
        let rules: Rules = rules(&mut rng).parse().unwrap();
        let Some(mut board) = position(rules, rng.u32(empty / 2..=empty) as usize, &mut rng) else {
            continue;
        };
        let mut minimax = Minimax::new(board.to_move(), false);
        let least = (1..=most).find(|&stones| minimax.wins(&mut board, stones));
        let context = format!("{rules}, {:?}\n{board}", board.turn());
        for (is_weak, query) in [(false, Query::new()), (true, Query::new().weak())] {
            let win = solver.solve_within(&board, most, query).win.unwrap();
            assert_eq!(win.is_some(), least.is_some(), "{context}");
            let Some(win) = win else { continue };
            let (mut end, mut left) = (board.clone(), win.plies);
            for &mv in &win.line {
                assert!(minimax.wins(&mut end, left), "{:?}: {context}", win.line);
                end.play_move(mv).unwrap();
                left -= u32::from(mv != Move::Pass);
            }
            assert_eq!(end.outcome(), Some(Outcome::Win(board.to_move())), "{context}");
            if !is_weak {
                assert_eq!((Some(win.plies), left), (least, 0), "{context}");
            }
        }
        let all = solver.solve_within(&board, most, Query::new().all_moves()).all_moves.unwrap();
        assert_eq!(all.len(), board.legal_count() + usize::from(rules.allows_pass()));
        for found in all {
            let (mut next, own) = (board.after(found.mv), u32::from(found.mv != Move::Pass));
            let least = (own..=most).find(|&stones| minimax.wins(&mut next, stones - own));
            assert_eq!(found.plies, Ok(least), "{}: {context}", found.mv);
        }
        check_continuous(&mut solver, &mut board, &mut minimax, most);
        wins += usize::from(least > Some(2));
    }
    wins
}

/// A win by fours is just what minimax finds among fours. A win by threats is real, and includes those.
fn check_continuous(solver: &mut Solver, board: &mut Grid, minimax: &mut Minimax, most: u32) {
    let context = format!("{}, {:?}\n{board}", board.rules(), board.turn());
    let Ok(by_fours) = solver.solve_by(board, By::Fours, most, Query::new().all_moves()) else {
        let rules = board.rules();
        return assert!(rules.has_gravity() || rules.is_misere() || rules.stones_per_turn() > 1);
    };
    let mut fours = Minimax::new(board.to_move(), true);
    let least = (1..=most).find(|&stones| fours.wins(board, stones));
    assert_eq!(by_fours.win.unwrap().map(|win| win.plies), least, "{context}");
    for found in by_fours.all_moves.unwrap() {
        let mut next = board.after(found.mv);
        let least = (1..=most).find(|&stones| fours.wins(&mut next, stones - 1));
        assert_eq!(found.plies, Ok(least), "{}: {context}", found.mv);
    }
    match solver.solve_by(board, By::Threats, most, Query::new()).unwrap().win.unwrap() {
        Some(win) => assert!(minimax.wins(board, win.plies), "{context}"),
        None => assert_eq!(least, None, "{context}"),
    }
}

fn with_words(mut rules: String, words: &[&str], rng: &mut Rng) -> String {
    rules.extend(words.iter().copied().filter(|_| rng.u8(..3) == 0));
    rules
}

#[test]
fn every_mix_of_rules() {
    let words = [",exact", ",blockable", ",gravity", ",misere", ",stones=2", ",wrap"];
    let wins = check(1, 400, [11, 7], |rng| {
        with_words(format!("{}x{},k={}", rng.u8(1..=6), rng.u8(2..=5), rng.u8(1..=4)), &words, rng)
    });
    assert!(wins > 30, "{wins}");
}

#[test]
fn roomy_boards_where_a_defence_may_be_far_off() {
    let words = [",exact", ",blockable", ",stones=2", ",wrap"];
    let wins = check(2, 120, [20, 5], |rng| {
        with_words(format!("{}x{},k={}", rng.u8(5..=8), rng.u8(4..=6), rng.u8(4..=5)), &words, rng)
    });
    assert!(wins > 15, "{wins}");
}

#[test]
fn long_wins_with_counter_threats() {
    let words = [",exact", ",blockable", ",stones=2", ",stones=3"];
    let wins = check(3, 100, [11, 9], |rng| {
        with_words(format!("{}x{},k={}", rng.u8(5..=8), rng.u8(4..=7), rng.u8(4..=5)), &words, rng)
    });
    assert!(wins > 5, "{wins}");
}

#[test]
fn fouls_and_passes() {
    let rules = |rng: &mut Rng| {
        format!("{},{}x{}", ["renju", "omok"][rng.usize(..2)], rng.u8(7..=10), rng.u8(7..=9))
    };
    let wins = check(4, 60, [18, 5], rules) + check(5, 30, [11, 7], rules);
    assert!(wins > 5, "{wins}");
}

#[test]
fn a_plain_solve_finds_a_short_win_or_loss_on_a_large_board() {
    for rules in [Rules::RENJU, Rules::STANDARD, Rules::OMOK, Rules::GOMOKU] {
        let mut board = Grid::new(rules);
        for name in "h8 a1 i8 a3 j8 g8 k9 a5 k10 o1".split(' ') {
            board.play(name.parse().unwrap()).unwrap();
        }
        for plies in (1..=5).rev() {
            let solution = Solver::new().solve(&board, Limit::new().with_nodes(1_000_000)).unwrap();
            let value = (solution.outcome, solution.plies);
            assert_eq!(value, (Outcome::Win(Player::First), Some(plies)), "{rules}\n{board}");
            board.play_move(solution.best.unwrap()).unwrap();
        }
    }
}

/// Plays the attacker's next move, and tries every legal defence: each that leaves no win in one must
/// lose to more fours. Returns the stones of the longest.
fn verify_fours(solver: &mut Solver, board: &Grid, stones: u32) -> Option<u32> {
    let attacker = board.to_move();
    let win =
        solver.solve_by(board, By::Fours, stones, Query::new().weak()).unwrap().win.unwrap()?;
    let end = win.line.iter().fold(board.clone(), |board, &mv| board.after(mv));
    assert_eq!(end.outcome(), Some(Outcome::Win(attacker)), "{:?}\n{board}", win.line);
    let four = board.after(win.line[0]);
    assert!(four.outcome().is_some() || has_four(&four, attacker), "{four}");
    for defended in four.legal_moves().map(|mv| four.after(mv)) {
        let is_lost = match defended.outcome() {
            Some(outcome) => outcome == Outcome::Win(attacker),
            None if has_four(&defended, attacker) => true,
            None => verify_fours(solver, &defended, win.plies - 2).is_some(),
        };
        assert!(is_lost, "{}\n{defended}", board.rules());
    }
    Some(win.plies)
}

#[test]
fn long_wins_by_fours_hold_against_every_defence() {
    let (mut rng, mut solver, mut lengths) = (Rng::with_seed(6), Solver::new(), Vec::new());
    for rules in ["gomoku", "standard", "renju", "omok", "caro", "gomoku,wrap"].repeat(8) {
        let rules = format!("{rules},11x11").parse().unwrap();
        let Some(mut board) = position(rules, 95, &mut rng) else { continue };
        // Go on until a win appears, since the first one tends to be long.
        while board.outcome().is_none() {
            if let Some(plies) = verify_fours(&mut solver, &board, u32::MAX) {
                lengths.push(plies);
                break;
            }
            board.play(board.nth_legal(rng.usize(..board.legal_count())).unwrap()).unwrap();
        }
    }
    assert!(lengths.iter().filter(|&&plies| plies >= 7).count() >= 5, "{lengths:?}");
}

#[test]
fn a_second_pass_draws_even_against_an_open_four() {
    let mut board = Grid::new(Rules::RENJU);
    for name in "h8 a1 i8 a3 j8 a5 k8 a7 pass".split(' ') {
        board.play_move(name.parse().unwrap()).unwrap();
    }
    let answer = Solver::new().solve(&board, Limit::new().with_nodes(20_000));
    assert!(answer.ok().is_none_or(|solution| solution.outcome == Outcome::Draw));
}
