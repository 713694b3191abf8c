//! The solver against minimax with no pruning, on seeded random positions under random rules.

use crate::support;
use fastrand::Rng;
use kinarow_core::{
    Arrangement, Board, Cell, Grid, Move, Outcome, Player, Rules, Setup, Stones, Turn,
};
use kinarow_solver::{Query, Solver};
use std::collections::HashMap;

/// The outcome with best play, and the stones until then. A draw counts as a full board.
type Value = (Outcome, u32);

/// Tries every move of every position below one root. It remembers values, and knows nothing else.
struct Minimax {
    board: Grid,
    /// The root's empty cells. A key has two bits for each.
    cells: Vec<Cell>,
    values: HashMap<(u64, Turn), Value>,
}

impl Minimax {
    fn new(board: &Grid) -> Self {
        Self { board: board.clone(), cells: board.empty_cells().collect(), values: HashMap::new() }
    }

    fn value(&mut self, stones: u64) -> Value {
        let (turn, mover) = (self.board.turn(), self.board.to_move());
        if let Some(&value) = self.values.get(&(stones, turn)) {
            return value;
        }
        let values = self.moves(stones).into_iter().map(|(_, value)| value);
        let best = values.max_by_key(|&(outcome, plies)| match outcome.winner() {
            None => (0, 0),
            Some(winner) if winner == mover => (1, -i64::from(plies)),
            Some(_) => (-1, i64::from(plies)),
        });
        *self.values.entry((stones, turn)).or_insert(best.expect("the game goes on"))
    }

    fn moves(&mut self, stones: u64) -> Vec<(Move, Value)> {
        let (mover, empty) = (self.board.to_move() as usize, self.board.empty_count() as u32);
        let indices = 0..=self.cells.len();
        let value_of = |index| {
            let (mv, bit) = match self.cells.get(index) {
                Some(&cell) => (Move::Place(cell), 1u64 << (2 * index + mover)),
                None => (Move::Pass, 0),
            };
            let token = self.board.make(mv).ok()?;
            let value = match self.board.outcome() {
                Some(outcome) => (outcome, 0),
                None => self.value(stones | bit),
            };
            self.board.undo(token).unwrap();
            Some(match value {
                (Outcome::Draw, _) => (mv, (Outcome::Draw, empty)),
                (win, plies) => (mv, (win, plies + u32::from(mv != Move::Pass))),
            })
        };
        indices.filter_map(value_of).collect()
    }
}

/// Plays at random, without ending the game, until `empty` cells are left. `None` at a dead end.
/// One time in three it then hands the move to a random side, as a puzzle may.
fn position(rules: Rules, empty: usize, rng: &mut Rng) -> Option<Grid> {
    let mut board = support::start(rules, rng);
    while board.empty_count() > empty {
        let mut cells: Vec<Cell> = board.legal_cells().collect();
        rng.shuffle(&mut cells);
        let is_quiet = |&&cell: &&Cell| board.clone().play(cell) == Ok(None);
        // Take the cells where the other side could win first, or few positions would be deep.
        let block = cells.iter().filter(is_quiet).find(|&&cell| is_threat(&board, cell));
        let &cell = block.or_else(|| cells.iter().find(is_quiet))?;
        board.play(cell).unwrap();
    }
    if rng.u8(..3) == 0 {
        let mut setup = Setup::new(rules.size());
        setup.stones = Arrangement::of(&board);
        setup.to_move = rng.choice(Player::ALL);
        board.load(&setup).ok()?;
    }
    board.outcome().is_none().then_some(board)
}

fn is_threat(board: &Grid, cell: Cell) -> bool {
    let other = Some(board.to_move().opponent());
    kinarow_core::Direction::ALL.into_iter().any(|direction| {
        let run = |sign: i32| {
            let stone = |n: i32| board.stone(cell.step(direction, sign * n)?);
            (1..).take_while(|&n| stone(n) == other).count()
        };
        run(1) + run(-1) + 1 >= board.rules().k().into()
    })
}

/// Checks `count` rule sets, with a few positions each that share one solver and so one table.
fn check(seed: u64, count: usize, empty: usize, rules: impl Fn(&mut Rng) -> String) {
    let (mut rng, mut solver, mut checked) = (Rng::with_seed(seed), Solver::new(), 0);
    for round in 0..count {
        let rules = rules(&mut rng).parse().unwrap();
        if round % 16 == 0 {
            solver = Solver::new().with_memory(rng.choice([0, 1000, 1 << 20]).unwrap());
        }
        for board in (0..3).filter_map(|_| position(rules, empty, &mut rng)) {
            let mut minimax = Minimax::new(&board);
            let (value, mut moves) = (minimax.value(0), minimax.moves(0));
            moves.sort_by_key(|&(mv, _)| mv);
            let context = format!("{rules}, {:?}\n{board}", board.turn());
            let value_of = |best| moves.iter().find(|(mv, _)| Some(*mv) == best).unwrap().1;

            let weak = solver.solve(&board, Query::new().weak()).unwrap();
            assert_eq!((weak.outcome, weak.plies), (value.0, None), "{context}");
            assert_eq!(value_of(weak.best).0, value.0, "{context}");

            let strong = solver.solve(&board, Query::new()).unwrap();
            assert_eq!((strong.outcome, strong.plies.unwrap()), value, "{context}");
            assert_eq!(value_of(strong.best), value, "{context}");

            let all = solver.solve(&board, Query::new().all_moves()).unwrap().all_moves;
            let all = all.into_iter().map(Result::unwrap);
            let mut all: Vec<_> = all.map(|v| (v.mv, (v.outcome, v.plies.unwrap()))).collect();
            all.sort_by_key(|&(mv, _)| mv);
            assert_eq!(all, moves, "{context}");
            checked += 1;
        }
    }
    assert!(checked >= count, "only {checked} positions came about");
}

#[test]
fn every_mix_of_rules() {
    check(1, 250, 8, |rng| {
        let mut rules = format!("{}x{},k={}", rng.u8(1..=6), rng.u8(1..=5), rng.u8(1..=4));
        for word in [",exact", ",blockable", ",gravity", ",misere", ",stones=2", ",wrap"] {
            rules += if rng.u8(..3) == 0 { word } else { "" };
        }
        rules + if rng.u8(..10) == 0 { ",stones=3" } else { "" }
    });
}

#[test]
fn renju_with_its_fouls_and_passes() {
    check(2, 20, 6, |rng| format!("renju,{}x{}", rng.u8(5..=8), rng.u8(4..=7)));
}

#[test]
fn omok_with_no_passes() {
    check(8, 20, 7, |rng| format!("omok,{}x{}", rng.u8(5..=8), rng.u8(4..=7)));
}

#[test]
fn tori() {
    check(9, 120, 9, |rng| format!("{}x{},k={},wrap", rng.u8(1..=7), rng.u8(1..=5), rng.u8(2..=6)));
}

#[test]
fn gravity_boards() {
    check(3, 100, 13, |rng| {
        format!("{}x{},k={},gravity", rng.u8(3..=8), rng.u8(2..=7), [3, 4, 4, 4, 5][rng.usize(..5)])
    });
}

#[test]
fn gravity_boards_around_the_word_sizes() {
    let sizes =
        ["8x7", "8x8", "4x15", "4x16", "9x6", "16x7", "17x7", "32x1", "64x1", "2x63", "1x127"];
    check(4, 80, 9, |rng| format!("{},k={},gravity", rng.choice(sizes).unwrap(), rng.u8(4..=6)));
}

#[test]
fn mnk_boards() {
    check(5, 50, 9, |rng| format!("{}x{},k={}", rng.u8(3..=7), rng.u8(3..=6), rng.u8(3..=5)));
}

#[test]
fn mnk_boards_around_the_word_sizes() {
    let sizes = ["8x8", "13x5", "16x8", "43x3", "16x16", "129x2", "64x8", "171x3"];
    check(6, 16, 7, |rng| format!("{},k={}", rng.choice(sizes).unwrap(), rng.u8(6..=7)));
}

#[test]
fn tictactoe_at_every_depth() {
    (1..=9).for_each(|empty| check(7, 8, empty, |_| "tictactoe".into()));
}
