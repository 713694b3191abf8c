//! Short wins against bounded minimax with no shortcuts, on seeded positions under every rule word.
//! `KINAROW_ROUNDS=50` tries fifty times as many.

mod support;

use fastrand::Rng;
use kinarow_core::custom::Playable;
use kinarow_core::{Board, Cell, Grid, Move, Outcome, Player, Rules, Winning};
use kinarow_solver::{Limit, Query, Solver};
use std::collections::HashMap;

/// Tries every move. It remembers answers, and knows nothing else.
struct Minimax {
    attacker: Player,
    known: HashMap<(u64, u32), bool>,
}

impl Minimax {
    fn wins(&mut self, board: &mut Grid, stones: u32) -> bool {
        if board.outcome().is_some() || stones == 0 {
            return board.outcome() == Some(Outcome::Win(self.attacker));
        }
        let (key, is_attack) = ((board.key(), stones), board.to_move() == self.attacker);
        if let Some(&known) = self.known.get(&key) {
            return known;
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
        let rules = rules(&mut rng).parse().unwrap();
        let Some(mut board) = position(rules, rng.u32(empty / 2..=empty) as usize, &mut rng) else {
            continue;
        };
        let mut minimax = Minimax { attacker: board.to_move(), known: HashMap::new() };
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
        wins += usize::from(least > Some(2));
    }
    wins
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
