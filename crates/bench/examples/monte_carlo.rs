//! A Monte Carlo bot for any rules: it plays the cell from which random games end best.
//!
//! It plays itself at Connect Four, or by the rules given as an argument, such as `6x6,k=4`.

use std::error::Error;

use fastrand::Rng;
use kinarow_bench::{Board, BoardVisitor, Cell, Outcome, pick};

const PLAYOUTS_PER_CELL: u32 = 200;

struct MonteCarlo {
    rng: Rng,
}

impl MonteCarlo {
    /// Wins less losses for the side to move, over random games that start with `first`.
    fn score<B: Board>(&mut self, board: &B, first: Cell) -> i32 {
        let mut trial = board.clone();
        let mut score = 0;
        for _ in 0..PLAYOUTS_PER_CELL {
            trial.clone_from(board); // reuses the memory
            score += match self.playout(&mut trial, first) {
                Outcome::Win(winner) if winner == board.to_move() => 1,
                Outcome::Win(_) => -1,
                Outcome::Draw => 0,
            };
        }
        score
    }

    /// Plays `cell`, and then random cells until the game ends.
    fn playout(&mut self, board: &mut impl Board, mut cell: Cell) -> Outcome {
        loop {
            if let Some(outcome) = board.play(cell).expect("the cell is legal") {
                return outcome;
            }
            let n = self.rng.usize(..board.legal_count());
            cell = board.nth_legal(n).expect("n is below the count");
        }
    }
}

// Through `dispatch` the playouts run on the board's own type, with no `match` at each move.
impl BoardVisitor for &mut MonteCarlo {
    /// The best cell; `None` once the game is over.
    type Output = Option<Cell>;

    fn visit<B: Board>(self, board: &mut B) -> Option<Cell> {
        board.legal_cells().max_by_key(|&cell| self.score(board, cell))
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let rules = std::env::args().nth(1).as_deref().unwrap_or("connect4").parse()?;
    let mut board = pick(rules);
    let mut bot = MonteCarlo { rng: Rng::with_seed(1) };
    while let Some(cell) = board.dispatch(&mut bot) {
        if let Some(outcome) = board.play(cell)? {
            println!("{board}\nResult: {outcome}");
        }
    }
    Ok(())
}

#[test]
fn it_takes_a_win_and_blocks_a_loss() -> Result<(), Box<dyn Error>> {
    for (rules, moves, best) in [
        ("tictactoe", "a1 b2 a2", "a3"),
        ("connect4", "a1 g1 a2 g2 a3", "a4"),
        ("4x4,k=3", "a1 d4 b1 d3", "c1"),
        ("9x9,k=4", "a1 i9 b1 i8 c1 i7", "d1"),
    ] {
        let mut board = pick(rules.parse()?);
        for name in moves.split(' ') {
            board.play(name.parse()?)?;
        }
        let mut bot = MonteCarlo { rng: Rng::with_seed(1) };
        assert_eq!(board.dispatch(&mut bot), Some(best.parse()?), "{rules}");
    }
    Ok(())
}
