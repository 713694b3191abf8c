//! Games without gravity, where the sides place one stone in turn and any full span wins.
//!
//! There an extra stone never hurts its owner, and a position is no more than the *lines* that each
//! side can still complete, each given by its empty cells. Every question becomes "can the attacker
//! win within so many moves?", with one side or the other as the attacker.

mod lines;
mod node;
mod pairing;
mod search;
mod set;

use crate::prover::Prover;
use crate::score::{self, Score};
use crate::table::EntrySize;
use crate::worker::{Halted, Worker};
use kinarow_core::spans::{self, Point};
use kinarow_core::{Board, Move};
use lines::Line;
use node::{Goal, Sides, Stack};
use search::{Attack, Search};
use set::Set;

pub(crate) const MAX_CELLS: usize = 512;

/// A prover for this position, if its board is small enough. Blocked cells are in no line.
pub(crate) fn prover(board: &impl Board) -> Option<Box<dyn Prover>> {
    let size = Some(board.size()).filter(|size| size.area() <= MAX_CELLS)?;
    let own =
        |side| board.stones(side).filter_map(|cell| Some(size.index(cell)? as Point)).collect();
    let symmetries = board.symmetries().skip(1).map(|symmetry| {
        let images = size.cells().filter_map(|cell| size.index(symmetry.apply(cell, size)?));
        images.map(|index| index as u16).collect()
    });
    let outline = Outline {
        moves: size.cells().map(Move::Place).collect(),
        stones: [board.to_move(), board.to_move().opponent()].map(own),
        symmetries: symmetries.collect(),
        empty_count: score::empty_count(board),
        any_move: board.nth_legal(0).map(Move::Place),
    };
    Some(outline.prover(spans::on_board(board.rules(), board).map(|(_, points)| points)))
}

/// A position of up to [`MAX_CELLS`], apart from its spans.
pub(crate) struct Outline<M> {
    /// The move that takes each cell.
    pub(crate) moves: Vec<M>,
    /// The mover's and the opponent's.
    pub(crate) stones: [Vec<Point>; 2],
    /// For each symmetry but the identity, where each cell goes.
    pub(crate) symmetries: Vec<Vec<u16>>,
    pub(crate) empty_count: Score,
    pub(crate) any_move: Option<M>,
}

impl<M: Copy + Sync + 'static> Outline<M> {
    pub(crate) fn prover(
        self,
        spans: impl Iterator<Item = impl Iterator<Item = Point>>,
    ) -> Box<dyn Prover<M>> {
        match self.moves.len() {
            ..=64 => Box::new(Root::<M, 1>::new(self, spans)),
            65..=128 => Box::new(Root::<M, 2>::new(self, spans)),
            129..=256 => Box::new(Root::<M, 4>::new(self, spans)),
            _ => Box::new(Root::<M, 8>::new(self, spans)),
        }
    }
}

struct Root<M, const N: usize> {
    outline: Outline<M>,
    /// The mover's and the opponent's.
    stones: [Set<N>; 2],
    lines: [Vec<Line<N>>; 2],
}

impl<M, const N: usize> Root<M, N> {
    fn new(outline: Outline<M>, spans: impl Iterator<Item = impl Iterator<Item = Point>>) -> Self {
        let stones: [Set<N>; 2] =
            outline.stones.each_ref().map(|own| own.iter().map(|&point| point as usize).collect());
        let spans: Vec<Set<N>> =
            spans.map(|points| points.map(|point| point as usize).collect()).collect();
        let lines = [0, 1].map(|side| {
            let open = spans.iter().filter(|span| !span.meets(stones[1 - side]));
            open.map(|&span| Line::new(span, stones[side])).collect()
        });
        Self { outline, stones, lines }
    }
}

impl<M: Copy + Sync, const N: usize> Prover<M> for Root<M, N> {
    fn entry_size(&self) -> EntrySize {
        EntrySize { key: 2 * N, payload: N }
    }

    fn prove(&self, target: Score, worker: &mut Worker) -> Result<Option<M>, Halted> {
        let Outline { moves: cells, symmetries, empty_count, any_move, .. } = &self.outline;
        let (attacker, defender) = if target > 0 { (0, 1) } else { (1, 0) };
        let moves_within = |plies: Score| (plies + 1 - attacker as Score) as u16 / 2;
        let moves = moves_within(score::horizon(*empty_count, target));
        let is_all = moves == moves_within(*empty_count);
        let (stack, root) = Stack::with_root(
            Sides { attacker: self.stones[attacker], defender: self.stones[defender] },
            Sides { attacker: &self.lines[attacker], defender: &self.lines[defender] },
            if is_all { Goal::EVENTUALLY } else { Goal(moves) },
        );
        let mut search = Search::new(worker, stack, symmetries);
        let place = |index: usize| cells.get(index).copied();
        if target <= 0 {
            return Ok(search.defend(&root)?.and_then(|hold| hold.cell.map_or(*any_move, place)));
        }
        Ok(match search.attack(&root)? {
            Attack::Wins(cell) => cell.and_then(place),
            Attack::Fails(_) => None,
        })
    }
}
