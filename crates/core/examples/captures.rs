//! Rules of your own: five in a row with pair captures.
//!
//! A stone that closes in exactly two opposing stones, as in `XOOX`, takes them off the board.
//! Five or more in a row win, and so do five captured pairs.

use std::error::Error;

use kinarow_core::{Arrangement, Cell, Direction, Outcome, PlayError, Player, Rules, Run, Stones};

const RULES: Rules = Rules::GOMOKU;
const PAIRS_TO_WIN: u8 = 5;

struct Captures {
    stones: Arrangement,
    to_move: Player,
    pairs: [u8; 2],
    outcome: Option<Outcome>,
}

impl Captures {
    fn new() -> Self {
        let stones = Arrangement::new(RULES.size());
        Self { stones, to_move: Player::First, pairs: [0; 2], outcome: None }
    }

    fn play(&mut self, cell: Cell) -> Result<(), PlayError> {
        if self.outcome.is_some() {
            return Err(PlayError::GameOver);
        }
        let player = self.to_move;
        self.stones.place(cell, player)?;
        for direction in Direction::ALL {
            for steps in [-1, 1] {
                if let Some(pair) = self.trapped_pair(cell, direction, steps) {
                    for stone in pair.cells() {
                        self.stones.lift(stone);
                    }
                    self.pairs[player] += 1;
                }
            }
        }
        if self.pairs[player] >= PAIRS_TO_WIN || self.stones.has_run(player, RULES.k()) {
            self.outcome = Some(Outcome::Win(player));
        } else if self.stones.empty_cells().next().is_none() {
            self.outcome = Some(Outcome::Draw);
        }
        self.to_move = player.opponent();
        Ok(())
    }

    /// The opposing pair next to `cell`, if the mover's stones sit at both of its ends.
    fn trapped_pair(&self, cell: Cell, direction: Direction, steps: i32) -> Option<Run> {
        let run = self.stones.run(cell.step(direction, steps)?, direction)?;
        (run.player() != self.to_move && run.length() == 2 && run.is_blocked()).then_some(run)
    }
}

fn replay(moves: &str) -> Result<Captures, Box<dyn Error>> {
    let mut game = Captures::new();
    for name in moves.split_whitespace() {
        game.play(name.parse()?)?;
    }
    Ok(game)
}

fn main() -> Result<(), Box<dyn Error>> {
    let game = replay("g8 h8 h9 i8 j8")?;
    println!("{}", game.stones);
    println!("Pairs captured: X {}, O {}", game.pairs[Player::First], game.pairs[Player::Second]);
    Ok(())
}

#[test]
fn only_a_pair_that_the_move_closes_in_is_captured() -> Result<(), Box<dyn Error>> {
    let game = replay("a1 b1 o15 c1 d1")?;
    assert_eq!(game.pairs, [1, 0]);
    assert_eq!(game.stones.stones(Player::Second).count(), 0);

    assert_eq!(replay("a1 b1 o15 c1 o13 d1 e1")?.pairs, [0, 0], "three stones");
    assert_eq!(replay("a1 b1 d1 c1")?.pairs, [0, 0], "moving in between is safe");
    assert_eq!(replay("o15 a1 o13 b1 c1")?.pairs, [0, 0], "the edge does not capture");
    Ok(())
}

#[test]
fn five_in_a_row_or_five_pairs_win() -> Result<(), Box<dyn Error>> {
    let win = Some(Outcome::Win(Player::First));
    assert_eq!(replay("a1 a9 b1 b9 c1 c9 d1 d9 e1")?.outcome, win);

    let mut game = replay("a1 b1 a3 c1 d1 b3 a5 c3 d3 b5 a7 c5 d5 b7 a9 c7 d7 b9 o15 c9")?;
    assert_eq!((game.pairs, game.outcome), ([4, 0], None));
    game.play("d9".parse()?)?;
    assert_eq!(game.outcome, win);
    Ok(())
}
