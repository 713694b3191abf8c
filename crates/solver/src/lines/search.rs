//! Alpha-beta search on the table of spans, for games of lines that have gravity or are too large for
//! the m,n,k search.

use crate::general::MOST_CELLS_TO_SCAN;
use crate::prover::Prover;
use crate::score::{self, Score};
use crate::table::{Bounds, EntrySize};
use crate::worker::{Halted, Worker};
use kinarow_core::spans::{Point, Spans};
use kinarow_core::{LineGame, Player};
use smallvec::SmallVec;
use std::cmp::Reverse;

pub(super) struct Root<'a> {
    game: &'a LineGame,
    spans: Spans,
}

impl<'a> Root<'a> {
    pub(super) fn new(game: &'a LineGame) -> Self {
        Self { game, spans: game.to_spans() }
    }
}

impl Prover<Point> for Root<'_> {
    fn entry_size(&self) -> EntrySize {
        EntrySize { key: self.game.cell_count().min(MOST_CELLS_TO_SCAN).div_ceil(32), payload: 0 }
    }

    fn prove(&self, target: Score, worker: &mut Worker) -> Result<Option<Point>, Halted> {
        let game = self.game;
        let has_key = game.cell_count() <= MOST_CELLS_TO_SCAN;
        let key = has_key.then(|| vec![0; self.entry_size().key]);
        let effort = (game.cell_count() + game.lines().len()).div_ceil(8);
        let mut search = Search { game, spans: self.spans.clone(), key, effort, worker };
        for (&point, side) in game.moves().iter().zip(Player::ALL.into_iter().cycle()) {
            search.toggle(point, side);
        }
        let (mover, empty) = (game.to_move(), super::empty_count(game));
        match search.winning_point(mover) {
            Some(point) => Ok((target <= empty).then_some(point)),
            None => search.find_move(mover, empty, target),
        }
    }
}

struct Search<'a, 'w> {
    /// For its gravity. The stones are in `spans`.
    game: &'a LineGame,
    spans: Spans,
    /// Two bits a cell.
    key: Option<Vec<u64>>,
    effort: usize,
    worker: &'a mut Worker<'w>,
}

impl Search<'_, '_> {
    /// Whether `mover` scores at least `target`, with so many empty cells and no line filled.
    fn reaches(&mut self, mover: Player, empty: Score, target: Score) -> Result<bool, Halted> {
        if self.winning_point(mover).is_some() {
            return Ok(target <= empty);
        }
        // Only one side's win decides the question, and only if it comes in time.
        let horizon = score::horizon(empty, target).max(0) as usize;
        let (side, stones) = match target > 0 {
            true => (mover, if horizon < 3 { 0 } else { horizon.div_ceil(2) }),
            false => (mover.opponent(), horizon / 2),
        };
        if stones == 0 || self.spans.all().all(|span| self.spans.lack(span, side) > stones) {
            return Ok(target <= 0);
        }
        let (table, nodes) = (self.worker.table, self.worker.nodes());
        let known = self.key.as_ref().and_then(|key| table.get(key, &mut [])?.reaches(target));
        if let Some(known) = known {
            return Ok(known);
        }
        let reached = self.find_move(mover, empty, target)?.is_some();
        if let Some(key) = &self.key {
            table.put(key, &[], Bounds::from_test(target, reached), self.worker.nodes() - nodes);
        }
        Ok(reached)
    }

    /// A move that scores at least `target`, where none wins at once.
    fn find_move(
        &mut self,
        mover: Player,
        empty: Score,
        target: Score,
    ) -> Result<Option<Point>, Halted> {
        let mut moves = SmallVec::<[_; 32]>::new();
        if let Some(block) = self.winning_point(mover.opponent()) {
            moves.push((Reverse(0), block));
        } else {
            let points = (0..self.spans.point_count() as Point).filter(|&at| self.is_playable(at));
            moves.extend(points.map(|point| (Reverse(self.priority(point, mover)), point)));
            moves.sort_unstable();
        }
        for (_, point) in moves {
            self.worker.visit(self.effort)?;
            self.spans.place(point, mover);
            self.toggle(point, mover);
            let is_refuted = self.reaches(mover.opponent(), empty - 1, 1 - target)?;
            self.toggle(point, mover);
            self.spans.undo();
            if !is_refuted {
                return Ok(Some(point));
            }
        }
        Ok(None)
    }

    fn toggle(&mut self, point: Point, side: Player) {
        if let Some(key) = &mut self.key {
            key[point as usize / 32] ^= 1 << (point % 32 * 2 + side as u32);
        }
    }

    fn is_playable(&self, point: Point) -> bool {
        self.spans.stone(point).is_none()
            && self.game.below(point).is_none_or(|below| self.spans.stone(below).is_some())
    }

    fn winning_point(&self, side: Player) -> Option<Point> {
        let mut gaps = self.spans.lacking(side, 1).flat_map(|span| self.spans.gaps(span));
        gaps.find(|&point| self.is_playable(point))
    }

    /// The fuller the spans that a stone adds to or spoils, the sooner it is tried.
    fn priority(&self, point: Point, mover: Player) -> u64 {
        let worth = |span, side| 1u64 << 16 >> (2 * self.spans.lack(span, side)).min(17);
        let both = |&span| 2 * worth(span, mover) + worth(span, mover.opponent());
        self.spans.through(point).iter().map(both).sum()
    }
}
