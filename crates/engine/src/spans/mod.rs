//! The search on a table of spans, for every game but five in a row.
//!
//! A *threat* is a span that one turn could fill. A side whose threats take all of the other side's
//! stones to block keeps it from doing anything else, and one whose threats take more wins. `state` keeps
//! the table, `threats` reads it, and `evaluation` judges positions and moves, under gravity with
//! `zugzwang`. On those stand the main `search`, the `threat_search` at its leaves, and the `root`.

mod evaluation;
mod root;
mod search;
mod state;
mod threat_search;
mod threats;
mod zugzwang;

use crate::analysis::Analysis;
use crate::score::{self, Value};
use crate::tactics::{Safety, Tactics};
use crate::view::View;
use kinarow_core::spans::Point;
use kinarow_core::{Board, Cell, LineGame, Move, Rules};
pub(crate) use root::{Naming, search};
pub(crate) use state::State;

/// The side of the window for these rules; `None` if no span would fit the widest.
pub(crate) fn window_side(rules: Rules) -> Option<u16> {
    const WIDEST: u16 = 64;
    (rules.k() <= WIDEST).then(|| (4 * rules.k()).clamp(32, WIDEST))
}

/// The points of a [`View`], as moves on its board.
pub(crate) struct Cells<'a, B> {
    pub(crate) view: &'a View,
    pub(crate) tactics: &'a Tactics<'a, B>,
}

impl<B> Cells<'_, B> {
    fn cell(&self, point: Point) -> Cell {
        self.view.rules.size().cell(point as usize).expect("each point is a cell")
    }
}

impl<B: Board> Naming for Cells<'_, B> {
    type Move = Move;

    fn name(&self, point: Point) -> Move {
        self.view.on_board(self.cell(point)).into()
    }

    fn allows(&self, point: Point) -> bool {
        let rules = self.view.rules;
        let can_lose = rules.is_misere() || rules.restricts(self.view.turn.player());
        !can_lose || self.tactics.safety(self.view.on_board(self.cell(point))) >= Safety::Unsafe
    }

    fn analysis(&self, line: &[Point], value: Value) -> Analysis {
        self.view.analysis(line.iter().map(|&point| self.cell(point)), value)
    }
}

impl Naming for LineGame {
    type Move = u32;

    fn name(&self, point: Point) -> u32 {
        point
    }

    fn allows(&self, _: Point) -> bool {
        true
    }

    fn analysis(&self, line: &[Point], value: Value) -> Analysis<u32> {
        Analysis::along(line.to_vec(), score::from_value(value))
    }
}
