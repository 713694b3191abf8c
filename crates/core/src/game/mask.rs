//! The legal actions of a position, as a boolean for each.

use super::spread;
use crate::board::Board;
use crate::geometry::{Cell, Size};
use crate::stones::vacant_bits;
use alloc::vec;
use alloc::vec::Vec;

/// Whether a mask has the points that lose by a foul.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Fouls {
    /// They are left out, unless nothing else is left.
    #[default]
    LeftOut,
    /// They are legal moves like any other. This spares the test, which takes most of the time.
    Included,
}

impl Fouls {
    /// Whether each [action](crate::Rules::action_count) is legal. In a finished game none is.
    pub fn mask(self, board: &impl Board) -> Vec<bool> {
        let mut mask = vec![false; board.rules().action_count() as usize];
        self.write_mask(board, &mut mask);
        mask
    }

    /// As [`mask`](Self::mask), into a slice.
    ///
    /// # Panics
    ///
    /// If the slice has not just one boolean for each action.
    #[inline]
    pub fn write_mask(self, board: &impl Board, mask: &mut [bool]) {
        let (rules, size) = (board.rules(), board.size());
        assert!(
            mask.len() == rules.action_count() as usize,
            "a mask has a boolean for each action"
        );
        if board.outcome().is_some() {
            return mask.fill(false);
        }
        match Size::new(size.width(), 1) {
            _ if rules.has_gravity() && board.blocked_count() > 0 => {
                (0..)
                    .zip(&mut *mask)
                    .for_each(|(col, is_legal)| *is_legal = board.landing(col).is_some());
            }
            Ok(top_row) if rules.has_gravity() => {
                let row = size.height() - 1;
                spread::rows(top_row, mask, |start| [vacant_bits(board, Cell { row, ..start })]);
            }
            _ => spread::rows(size, mask, |start| [vacant_bits(board, start)]),
        }
        if let (true, Some(pass)) = (rules.allows_pass(), mask.last_mut()) {
            *pass = true;
        }
        if self == Self::LeftOut && rules.restricts(board.to_move()) {
            leave_out_fouls(board, mask);
        }
    }
}

fn leave_out_fouls(board: &impl Board, mask: &mut [bool]) {
    let mut set = |cell: Cell, is_legal| {
        board.rules().action(cell.into()).inspect(|&action| mask[action as usize] = is_legal);
    };
    let mut count = 0;
    for point in board.forbidden().into_iter().flatten() {
        set(point.map_or_else(|tangled| tangled.cell, |(cell, _)| cell), false);
        count += 1;
    }
    if count == board.legal_count() && !board.rules().allows_pass() {
        board.legal_cells().for_each(|cell| set(cell, true));
    }
}
