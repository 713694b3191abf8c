//! Short wins against bounded minimax with no shortcuts, on seeded positions under every rule word.
//! `KINAROW_ROUNDS=50` tries fifty times as many.

use crate::positions::{position, rounds};
use fastrand::Rng;
use kinarow_core::custom::Playable;
use kinarow_core::{Arrangement, Board, Grid, Move, Outcome, Player, Rules, Setup, Winning};
use kinarow_solver::{By, Limit, Query, Solver};
use std::collections::HashMap;

/// Tries every move. It remembers answers, and knows nothing else.
struct Minimax {
    attacker: Player,
    /// What the attacker must have after each of its moves.
    by: Option<By>,
    known: HashMap<(u64, u32), bool>,
}

impl Minimax {
    fn new(attacker: Player, by: Option<By>) -> Self {
        Self { attacker, by, known: HashMap::new() }
    }

    fn wins(&mut self, board: &mut Grid, stones: u32) -> bool {
        if board.outcome().is_some() || stones == 0 {
            return board.outcome() == Some(Outcome::Win(self.attacker));
        }
        let (key, is_attack) = ((board.key(), stones), board.to_move() == self.attacker);
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        if !is_attack && !self.keeps_to_its_kind(board, stones) {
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

    fn keeps_to_its_kind(&self, board: &Grid, stones: u32) -> bool {
        let threatens_fours = || {
            let (mut again, mut setup) = (board.clone(), Setup::from(Arrangement::of(board)));
            setup.to_move = Some(self.attacker);
            again.load(&setup).unwrap();
            Self::new(self.attacker, Some(By::Fours)).wins(&mut again, stones - 1)
        };
        self.by.is_none_or(|by| {
            has_four(board, self.attacker) || by == By::Threats && threatens_fours()
        })
    }
}

fn has_four(board: &Grid, side: Player) -> bool {
    let Winning { first, second, .. } = Winning::of(board);
    ![first, second][side].is_empty()
}

/// Returns how many of the positions had a win that takes a defender's move.
fn check(
    seed: u64,
    count: usize,
    [empty, most]: [u32; 2],
    rules: impl Fn(&mut Rng) -> String,
) -> usize {
    let (mut rng, mut solver, mut wins) = (Rng::with_seed(seed), Solver::new(), 0);
    for _ in 0..count * rounds() {
        let rules: Rules = rules(&mut rng).parse().unwrap();
        let Some(mut board) = position(rules, rng.u32(empty / 2..=empty) as usize, &mut rng) else {
            continue;
        };
        let mut minimax = Minimax::new(board.to_move(), None);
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

/// A win by fours is just what minimax finds among fours. A win by threats is real, and none is missed.
fn check_continuous(solver: &mut Solver, board: &mut Grid, minimax: &mut Minimax, most: u32) {
    let context = format!("{}, {:?}\n{board}", board.rules(), board.turn());
    let Ok(by_fours) = solver.solve_by(board, By::Fours, most, Query::new().all_moves()) else {
        let rules = board.rules();
        return assert!(rules.has_gravity() || rules.is_misere() || rules.stones_per_turn() > 1);
    };
    let mut fours = Minimax::new(board.to_move(), Some(By::Fours));
    let least = (1..=most).find(|&stones| fours.wins(board, stones));
    assert_eq!(by_fours.win.unwrap().map(|win| win.plies), least, "{context}");
    for found in by_fours.all_moves.unwrap() {
        let mut next = board.after(found.mv);
        let least = (1..=most).find(|&stones| fours.wins(&mut next, stones - 1));
        assert_eq!(found.plies, Ok(least), "{}: {context}", found.mv);
    }
    match solver.solve_by(board, By::Threats, most, Query::new()).unwrap().win.unwrap() {
        Some(win) => assert!(minimax.wins(board, win.plies), "{context}"),
        None => assert!(
            !Minimax::new(board.to_move(), Some(By::Threats)).wins(board, most),
            "{context}"
        ),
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

#[test]
fn a_second_pass_draws_even_against_an_open_four() {
    let mut board = Grid::new(Rules::RENJU);
    for name in "h8 a1 i8 a3 j8 a5 k8 a7 pass".split(' ') {
        board.play_move(name.parse().unwrap()).unwrap();
    }
    let answer = Solver::new().solve(&board, Limit::new().with_nodes(20_000));
    assert!(answer.ok().is_none_or(|solution| solution.outcome == Outcome::Draw));
}
