//! A perfect 3×3 player, by a search of every game. It plays itself to a draw.

use kinarow_bitboard::{Board, Cell, Outcome, PlayError, TicTacToe};

/// What best play brings the side to move: 1 for a win, 0 for a draw, -1 for a loss.
fn value(board: TicTacToe) -> i8 {
    match board.outcome() {
        Some(Outcome::Win(winner)) if winner == board.to_move() => 1,
        Some(Outcome::Win(_)) => -1,
        Some(Outcome::Draw) => 0,
        None => board.legal_cells().map(|cell| -value(after(board, cell))).fold(-1, i8::max),
    }
}

/// The cell that leaves the opponent worst off; `None` once the game is over.
fn best_cell(board: TicTacToe) -> Option<Cell> {
    board.legal_cells().min_by_key(|&cell| value(after(board, cell)))
}

/// The board is `Copy`, so a search needs no undo.
fn after(mut board: TicTacToe, cell: Cell) -> TicTacToe {
    board.play(cell).expect("the cell is legal");
    board
}

fn main() -> Result<(), PlayError> {
    let mut board = TicTacToe::default();
    while let Some(cell) = best_cell(board) {
        let player = board.to_move();
        board.play(cell)?;
        println!("{} plays {cell}\n{board}\n", player.symbol());
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use kinarow_bitboard::Player;

    use super::*;

    /// Whether any way of playing against `perfect` beats it.
    fn can_lose(board: TicTacToe, perfect: Player) -> bool {
        match best_cell(board) {
            None => board.outcome() == Some(Outcome::Win(perfect.opponent())),
            Some(cell) if board.to_move() == perfect => can_lose(after(board, cell), perfect),
            Some(_) => board.legal_cells().any(|cell| can_lose(after(board, cell), perfect)),
        }
    }

    #[test]
    fn it_never_loses() {
        for player in Player::ALL {
            assert!(!can_lose(TicTacToe::default(), player));
        }
    }

    #[test]
    fn only_the_centre_answers_a_corner() {
        let board = after(TicTacToe::default(), Cell::new(0, 0));
        assert_eq!(best_cell(board), Some(Cell::new(1, 1)));
        assert_eq!(value(after(board, Cell::new(2, 2))), 1);
    }
}
