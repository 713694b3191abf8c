//! Alpha-beta, a stone at a time, with leaves only between turns. A stone costs more depth the less
//! promising it is.

use super::spans::{Points, Spans, takes_one_stone};
use crate::limit::{Budget, Spent};
use crate::memo::{Bound, Entry, Memo};
use crate::point::Point;
use crate::score::{DOOMED, MAX_ESTIMATE, Value, WIN};
use std::cmp::Reverse;

/// The depth that a round adds, and that the most promising stone costs.
const ROUND: i32 = 4;
/// The most stones that a position tries, even if all lose.
const WIDTH: usize = 14;
const ROOT_WIDTH: usize = 40;
/// A leaf looks for a win in so many turns of threats, with so many stones in all.
const LEAF_TURNS: i32 = 6;
const LEAF_FUEL: u32 = 120;
/// What it is worth to be the side to move, and what each stone costs that must block.
const TEMPO: Value = 60;
const PINNED: Value = 30;
const MAX_PLY: i32 = 100;

pub(super) struct Search<'a, 'b> {
    pub(super) spans: Spans,
    pub(super) memo: &'a Memo,
    pub(super) budget: &'a mut Budget<'b>,
    /// The stones that the look for a win by threats may still try.
    pub(super) fuel: u32,
    /// The best move so far at the root, and its value.
    pub(super) best: Option<(Point, Value)>,
}

impl<'a, 'b> Search<'a, 'b> {
    pub(super) fn new(spans: Spans, memo: &'a Memo, budget: &'a mut Budget<'b>) -> Self {
        Self { spans, memo, budget, fuel: 0, best: None }
    }

    /// Counts a node, and runs `visit` with the stone on the board.
    pub(super) fn after<T>(
        &mut self,
        point: Point,
        visit: impl FnOnce(&mut Self) -> Result<T, Spent>,
    ) -> Result<T, Spent> {
        self.budget.count_node()?;
        self.spans.make(point);
        let result = visit(self);
        self.spans.undo();
        result
    }

    /// The value of the best of these moves.
    pub(super) fn root(&mut self, moves: &[Point], round: u32) -> Result<Value, Spent> {
        let wins = |point: &&Point| {
            self.spans.lacking(self.spans.mover(), 1).any(|gaps| gaps.contains(point))
        };
        if let Some(&point) = moves.iter().find(wins) {
            self.best = Some((point, WIN - 1));
            return Ok(WIN - 1);
        }
        let (value, _) = self.best_of(
            &moves[..moves.len().min(ROOT_WIDTH)],
            [-WIN, WIN],
            round as i32 * ROUND,
            0,
        )?;
        let threats = self.spans.threats(self.spans.waiter());
        let has_no_choice = self.spans.blocks(&threats).is_empty() && !threats.is_empty();
        Ok(if has_no_choice { value } else { value.max(DOOMED) })
    }

    fn node(&mut self, [alpha, beta]: [Value; 2], depth: i32, ply: i32) -> Result<Value, Spent> {
        let (spans, left) = (&self.spans, self.spans.stones_left());
        if let Some(gaps) = spans.win() {
            return Ok(WIN - ply - gaps.len() as i32);
        }
        let threats = spans.threats(spans.waiter());
        let mut moves = Points::from_slice(&spans.blocks(&threats));
        if moves.is_empty() && !threats.is_empty() {
            return Ok(-(WIN - ply - left as i32 - 2));
        }
        let entry = self.memo.get(spans.key(), ply);
        if let Some(entry) =
            entry.filter(|entry| entry.proves_win() || entry.settles(depth, alpha, beta))
        {
            return Ok(entry.value);
        }
        let is_forced = !threats.is_empty() && (left == 1 || !takes_one_stone(threats.iter()));
        if left == 2 && !is_forced {
            let estimate = self.estimate() - if threats.is_empty() { 0 } else { PINNED };
            let is_leaf = depth <= 0 || ply >= MAX_PLY;
            if entry.is_none() && !(is_leaf && estimate >= beta) {
                self.fuel = LEAF_FUEL;
                if let Some(win) = self.win_by_threats(LEAF_TURNS, ply)? {
                    return Ok(win);
                }
            }
            if is_leaf {
                return Ok(estimate);
            }
        }
        if threats.is_empty() {
            let mut promising = self.spans.promising();
            promising.sort_unstable_by_key(|&(point, promise)| (Reverse(promise), point));
            moves.extend(promising.iter().take(WIDTH).map(|&(point, _)| point));
        }
        if let Some(place) =
            moves.iter().position(|&point| Some(point) == entry.and_then(|entry| entry.best))
        {
            moves[..=place].rotate_right(1);
        }
        let (value, best) = match is_forced {
            // Blocks cost no depth, and all of them are tried.
            true => self.best_of(&moves, [alpha, beta], depth + ROUND, ply)?,
            false => self.best_of(&moves, [alpha, beta], depth, ply)?,
        };
        let value = if is_forced { value } else { value.max(DOOMED) };
        self.memo.put(
            self.spans.key(),
            ply,
            Entry { best, value, depth, bound: Bound::of(value, alpha, beta) },
        );
        Ok(value)
    }

    /// Tries the moves in order, as far as the depth allows or while they all lose.
    fn best_of(
        &mut self,
        moves: &[Point],
        [alpha, beta]: [Value; 2],
        depth: i32,
        ply: i32,
    ) -> Result<(Value, Option<Point>), Spent> {
        let mut best = (if moves.is_empty() { 0 } else { -WIN }, None);
        for (rank, &point) in (0..).zip(moves) {
            let is_wanted = ply == 0 && rank < 12 || rank < 3 + depth.max(0) || best.0 <= DOOMED;
            if best.0 >= beta || !is_wanted {
                break;
            }
            let (floor, full) = (alpha.max(best.0), depth - ROUND);
            let value = self.after(point, |next| {
                if rank > 0 {
                    let value =
                        next.value_of_stone([floor, floor + 1], full - rank.min(8), ply + 1)?;
                    if value <= floor {
                        return Ok(value);
                    }
                }
                next.value_of_stone([floor, beta], full, ply + 1)
            })?;
            if value > best.0 {
                best = (value, Some(point));
                self.best = if ply == 0 { Some((point, value)) } else { self.best };
            }
        }
        Ok(best)
    }

    /// The value of the stone just placed, for its owner.
    fn value_of_stone(
        &mut self,
        [alpha, beta]: [Value; 2],
        depth: i32,
        ply: i32,
    ) -> Result<Value, Spent> {
        match self.spans.stones_left() {
            1 => self.node([alpha, beta], depth, ply),
            _ => Ok(-self.node([-beta, -alpha], depth, ply)?),
        }
    }

    /// For the side to move, at the start of its turn.
    fn estimate(&self) -> Value {
        let [own, other] =
            [self.spans.mover(), self.spans.waiter()].map(|side| self.spans.worth[side]);
        (own - other + TEMPO).clamp(DOOMED + 1, MAX_ESTIMATE - 1)
    }
}
