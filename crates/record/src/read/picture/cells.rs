//! From a rectangle of cells to a record, for every form of board.

use super::marks::Content;
use crate::error::{ReadError, ReadErrorKind, Remedy};
use crate::read::common;
use crate::read::context::{Colour, Context};
use crate::read::rules::{of_bare_board, own_size};
use crate::record::Record;
use crate::warning::Warning;
use kinarow_core::{Arrangement, Board, Cell, Grid, Move, Player, Rules, Setup, Size, Stones};

pub(in crate::read) struct Cells(Arrangement);

impl Cells {
    /// The top row comes first.
    pub(in crate::read) fn of_rows<'a>(
        rows: impl ExactSizeIterator<Item = &'a [Content]> + Clone,
    ) -> Result<Self, ReadError> {
        let width = rows.clone().next().map_or(0, <[_]>::len);
        if let Some(row) = rows.clone().find(|row| row.len() != width) {
            return Err(ragged(row.len(), width));
        }
        let mut stones = Arrangement::new(common::size(width, rows.len())?);
        for (row, marks) in (0..stones.size().height()).rev().zip(rows) {
            for (col, content) in
                (0..).zip(marks).filter(|(_, content)| **content != Content::Empty)
            {
                let placed = content.put(&mut stones, Cell { col, row });
                placed.map_err(|cause| ReadError::new(ReadErrorKind::Illegal, cause))?;
            }
        }
        Ok(Self(stones))
    }

    pub(in crate::read) fn into_record(
        self,
        to_move: Option<Player>,
        context: &Context,
    ) -> Result<Record, ReadError> {
        let picture = self.0.size();
        let mut setup = Setup::from(self.0);
        context.block(&mut setup.stones)?;
        setup.to_move = to_move;
        let mut record = Record::from_setup(rules(context, picture)?, setup, [Move::Pass; 0]);
        let preset = own_size(context.rules).filter(|&preset| preset != picture);
        record.warnings.extend(preset.map(|preset| Warning::Resized { preset, picture }));
        Ok(record)
    }

    /// As [`into_record`](Self::into_record), where the first player so far stands for red. Unless
    /// the caller says who began, it is the one colour with which the discs are a position.
    pub(super) fn into_record_of_discs(
        mut self,
        to_move: Option<Player>,
        context: &Context,
    ) -> Result<Record, ReadError> {
        context.block(&mut self.0)?;
        let (swapped, rules) = (self.swapped(), rules(context, self.0.size())?);
        let is_position = |cells: &Self, to_move: Option<Player>| {
            let mut board = Grid::new(rules);
            board.load_stones(&cells.0, None).is_ok()
                && to_move.is_none_or(|side| side == board.to_move())
        };
        let swapped_side = to_move.map(Player::opponent);
        let first =
            match (context.first, is_position(&self, to_move), is_position(&swapped, swapped_side))
            {
                (Some(first), ..) => first,
                (None, true, false) => Colour::Red,
                (None, false, true) => Colour::Yellow,
                // The board is empty, or is no position whoever began.
                (None, red_fits, _) if to_move.is_none() && (!red_fits || swapped.0 == self.0) => {
                    Colour::Red
                }
                _ => {
                    let cause = "the discs do not show whether red or yellow began";
                    return Err(ReadError::ambiguous(cause).cured_by(Remedy::First));
                }
            };
        match first {
            Colour::Red => self.into_record(to_move, context),
            Colour::Yellow => swapped.into_record(swapped_side, context),
        }
    }

    fn swapped(&self) -> Self {
        let mut stones = Arrangement::new(self.0.size());
        self.0.blocked().for_each(|cell| _ = stones.block(cell));
        for player in Player::ALL {
            self.0.stones(player).for_each(|cell| _ = stones.place(cell, player.opponent()));
        }
        Self(stones)
    }
}

pub(super) fn ragged(cells: usize, width: usize) -> ReadError {
    ReadError::syntax(format_args!("a row has {cells} cells, and the first {width}"))
}

fn rules(context: &Context, size: Size) -> Result<Rules, ReadError> {
    of_bare_board(context.rules, size, "picture")
}
