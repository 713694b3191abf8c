//! Tic-tac-toe by table. The table is computed on first use, for either side to move.

use crate::score::Score;
use kinarow_core::{Board, Cell, Grid, Rules, spans};
use std::sync::LazyLock;

const CELLS: usize = 9;
/// A position's index has a base-3 digit for each cell: 1 for the mover's stone, 2 for the other's.
const PLACE_VALUES: [usize; CELLS] = [1, 3, 9, 27, 81, 243, 729, 2187, 6561];

#[derive(Clone, Copy)]
struct Entry {
    score: i8,
    best: u8,
}

static TABLE: LazyLock<Vec<Entry>> = LazyLock::new(compute);

pub(crate) fn serves(board: &impl Board) -> bool {
    board.rules() == Rules::TICTACTOE && board.blocked_count() == 0
}

/// The score and a best move of an unfinished position.
pub(crate) fn look_up(board: &impl Board) -> (Score, Cell) {
    let rows = [0, 1, 2].map(|row| board.row_bits(Cell::new(0, row)));
    let stones = |player| rows.iter().rev().fold(0, |all, row| all << 3 | row[player] as usize);
    let entry = TABLE[index(stones(board.to_move()), stones(board.to_move().opponent()))];
    (entry.score.into(), Cell::new((entry.best % 3).into(), (entry.best / 3).into()))
}

fn index(own: usize, other: usize) -> usize {
    const DIGITS: [u16; 1 << CELLS] = {
        let (mut digits, mut set) = ([0; 1 << CELLS], 1usize);
        while set < digits.len() {
            let lowest = PLACE_VALUES[set.trailing_zeros() as usize] as u16;
            digits[set] = digits[set & (set - 1)] + lowest;
            set += 1;
        }
        digits
    };
    usize::from(DIGITS[own] + 2 * DIGITS[other])
}

/// Works back from the full boards, so that every move leads to an entry that is done.
fn compute() -> Vec<Entry> {
    let lines: Vec<usize> = spans::on_board(Rules::TICTACTOE, &Grid::new(Rules::TICTACTOE))
        .map(|(_, points)| points.map(|point| 1 << point).sum())
        .collect();
    let mut table = vec![Entry { score: 0, best: 0 }; 3 * PLACE_VALUES[CELLS - 1]];
    for taken in (0..1usize << CELLS).rev() {
        let empty = (CELLS as u32 - taken.count_ones()) as i8;
        for own in (0..=taken).filter(|own| own & !taken == 0) {
            let other = taken ^ own;
            let moves = (0..CELLS as u8).filter(|cell| taken >> cell & 1 == 0).map(|best| {
                let after = own | 1 << best;
                let wins = lines.iter().any(|line| line & !after == 0);
                Entry { score: if wins { empty } else { -table[index(other, after)].score }, best }
            });
            if let Some(entry) = moves.min_by_key(|entry| -entry.score) {
                table[index(own, other)] = entry;
            }
        }
    }
    table
}
