//! Boards without gravity, where the sides place one stone in turn and any k in a row wins.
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
use kinarow_core::{Board, Move, Rules, spans};
use lines::Line;
use node::{Goal, Sides, Stack};
use search::{Attack, Search};
use set::Set;

/// A prover for this position, if its board has at most 512 cells. Blocked cells are in no line.
pub(crate) fn prover(board: &impl Board) -> Option<Box<dyn Prover>> {
    Some(match board.size().area() {
        ..=64 => Box::new(Root::<1>::new(board)),
        65..=128 => Box::new(Root::<2>::new(board)),
        129..=256 => Box::new(Root::<4>::new(board)),
        257..=512 => Box::new(Root::<8>::new(board)),
        _ => return None,
    })
}

struct Root<const N: usize> {
    rules: Rules,
    /// The mover's and the opponent's.
    stones: [Set<N>; 2],
    lines: [Vec<Line<N>>; 2],
    /// For each symmetry but the identity, where each cell goes.
    symmetries: Vec<Vec<u16>>,
    empty_count: Score,
    any_move: Option<Move>,
}

impl<const N: usize> Root<N> {
    fn new(board: &impl Board) -> Self {
        let (rules, size) = (board.rules(), board.size());
        let players = [board.to_move(), board.to_move().opponent()];
        let stones: [Set<N>; 2] = players
            .map(|player| board.stones(player).filter_map(|cell| size.index(cell)).collect());
        let spans: Vec<Set<N>> = spans::on_board(rules, board)
            .map(|(_, points)| points.map(|point| point as usize).collect())
            .collect();
        let lines = [0, 1].map(|side| {
            let open = spans.iter().filter(|span| !span.meets(stones[1 - side]));
            open.map(|&span| Line::new(span, stones[side])).collect()
        });
        let symmetries = board.symmetries().skip(1).map(|symmetry| {
            let images = size.cells().filter_map(|cell| size.index(symmetry.apply(cell, size)?));
            images.map(|index| index as u16).collect()
        });
        Self {
            rules,
            stones,
            lines,
            symmetries: symmetries.collect(),
            empty_count: score::empty_count(board),
            any_move: board.nth_legal(0).map(Move::Place),
        }
    }
}

impl<const N: usize> Prover for Root<N> {
    fn entry_size(&self) -> EntrySize {
        EntrySize { key: 2 * N, payload: N }
    }

    fn prove(&self, target: Score, worker: &mut Worker) -> Result<Option<Move>, Halted> {
        let (attacker, defender) = if target > 0 { (0, 1) } else { (1, 0) };
        let moves_within = |plies: Score| (plies + 1 - attacker as Score) as u16 / 2;
        let moves = moves_within(score::horizon(self.empty_count, target));
        let is_all = moves == moves_within(self.empty_count);
        let (stack, root) = Stack::with_root(
            Sides { attacker: self.stones[attacker], defender: self.stones[defender] },
            Sides { attacker: &self.lines[attacker], defender: &self.lines[defender] },
            if is_all { Goal::EVENTUALLY } else { Goal(moves) },
        );
        let mut search = Search::new(worker, stack, &self.symmetries);
        let place = |index| self.rules.size().cell(index).map(Move::Place);
        if target <= 0 {
            return Ok(search
                .defend(&root)?
                .and_then(|hold| hold.cell.map_or(self.any_move, place)));
        }
        Ok(match search.attack(&root)? {
            Attack::Wins(cell) => cell.and_then(place),
            Attack::Fails(_) => None,
        })
    }
}
