//! Games without gravity, where the sides place one stone in turn and any full span wins.
//!
//! There an extra stone never hurts its owner, and a position is no more than the *lines* that each
//! side can still complete, each given by its empty cells. Every question becomes "can the attacker
//! win within so many moves?", with one side or the other as the attacker.

mod defences;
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
use lines::{FULL_WEIGHT, Line};
use node::{Goal, Sides, Stack};
use search::{Attack, Search};
use set::Set;
use smallvec::SmallVec;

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
    let mut spans = spans::on_board(board.rules(), board).map(|(_, points)| points.collect());
    Some(with_spans(outline, &mut spans))
}

/// It is not generic, so that the searches are compiled here, and not again in each dependent crate.
fn with_spans(
    outline: Outline<Move>,
    spans: &mut dyn Iterator<Item = SmallVec<[Point; 8]>>,
) -> Box<dyn Prover> {
    outline.prover(spans.map(SmallVec::into_iter))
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
            ..=64 => Box::new(Root::<M, 1, 2>::new(self, spans)),
            65..=128 => Box::new(Root::<M, 2, 4>::new(self, spans)),
            129..=256 => Box::new(Root::<M, 4, 8>::new(self, spans)),
            _ => Box::new(Root::<M, 8, 16>::new(self, spans)),
        }
    }
}

/// Sets of cells have `N` words, and sets of lines `L`.
struct Root<M, const N: usize, const L: usize> {
    outline: Outline<M>,
    /// The mover's and the opponent's.
    stones: [Set<N>; 2],
    lines: [Vec<Line<N>>; 2],
    /// Whether to try first to stop each side by blocks alone.
    tries_blocks: [bool; 2],
}

impl<M, const N: usize, const L: usize> Root<M, N, L> {
    fn new(outline: Outline<M>, spans: impl Iterator<Item = impl Iterator<Item = Point>>) -> Self {
        let stones: [Set<N>; 2] =
            outline.stones.each_ref().map(|own| own.iter().map(|&point| point as usize).collect());
        let mut spans: Vec<Set<N>> =
            spans.map(|points| points.map(|point| point as usize).collect()).collect();
        // The spans along each row, column and diagonal become neighbours.
        spans.sort_by_key(|span| {
            let mut cells = span.cells();
            let (first, second) = (cells.next()?, cells.next()?);
            Some((second - first, first % (second - first), first))
        });
        let lines = [0, 1].map(|side| {
            let open = spans.iter().filter(|span| !span.meets(stones[1 - side]));
            open.map(|&span| Line::new(span, stones[side])).collect()
        });
        let tries_blocks = lines.each_ref().map(|lines: &Vec<_>| may_be_blocked(lines));
        Self { outline, stones, lines, tries_blocks }
    }
}

impl<M: Copy + Sync, const N: usize, const L: usize> Prover<M> for Root<M, N, L> {
    fn entry_size(&self) -> EntrySize {
        EntrySize { key: 2 * N, payload: N }
    }

    fn prove(&self, target: Score, worker: &mut Worker) -> Result<Option<M>, Halted> {
        let Outline { moves: cells, symmetries, empty_count, any_move, .. } = &self.outline;
        let (attacker, defender) = if target > 0 { (0, 1) } else { (1, 0) };
        let moves_within = |plies: Score| (plies + 1 - attacker as Score) as u16 / 2;
        let moves = moves_within(score::horizon(*empty_count, target));
        let is_all = moves == moves_within(*empty_count);
        let goal = if is_all { Goal::EVENTUALLY } else { Goal(moves) };
        let place = |index: usize| cells.get(index).copied();
        let mut ask = |defenders_lines: &[Line<N>]| -> Result<_, Halted> {
            let (stack, root) = Stack::with_root(
                Sides { attacker: self.stones[attacker], defender: self.stones[defender] },
                Sides { attacker: &self.lines[attacker], defender: defenders_lines },
                goal,
            );
            let mut search = Search::<N, L>::new(worker, stack, symmetries);
            if target <= 0 {
                let hold = search.defend(&root)?;
                return Ok(hold.and_then(|hold| hold.cell.map_or(*any_move, place)));
            }
            Ok(match search.attack(&root)? {
                Attack::Wins(cell) => cell.and_then(place),
                Attack::Fails(_) => None,
            })
        };
        // A defence that only blocks, as in a Maker-Breaker game, is far quicker to find.
        if is_all && self.tries_blocks[attacker] {
            let found = ask(&[])?;
            if found.is_some() == (target <= 0) {
                return Ok(found);
            }
        }
        ask(&self.lines[defender])
    }
}

/// Whether blocks alone have a chance against the lines. With k = 4, trying them first doubles the
/// time of 8×4, as counter-threats matter too much.
fn may_be_blocked<const N: usize>(lines: &[Line<N>]) -> bool {
    let potential: u64 = lines.iter().map(|line| u64::from(line.weight())).sum();
    lines.iter().any(|line| line.span.len() >= 5) && potential <= 4 * u64::from(FULL_WEIGHT)
}

#[cfg(test)]
mod tests;
