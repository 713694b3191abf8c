//! Alpha-beta, a stone at a time, with leaves only between turns. Late moves are
//! reduced.

use super::state::{Points, State, takes_one_stone};
use crate::point::Point;
use crate::score::{LIKELY_LOSS, MAX_ESTIMATE, Value, WIN};
use crate::transposition::{Bound, Entry, TranspositionTable};
use kinarow_solver::{LimitReached, Meter};
use std::cmp::Reverse;

/// The depth that an iteration adds, and that the first move costs.
const ONE_PLY: i32 = 4;
/// The most stones that a position tries, even if all lose.
const WIDTH: usize = 14;
const ROOT_WIDTH: usize = 40;
/// A leaf looks for a win in so many turns of threats, with so many stones in all.
const LEAF_TURNS: i32 = 6;
const LEAF_NODES: u32 = 120;
/// What it is worth to be the side to move, and what each stone costs that must block.
const TEMPO: Value = 60;
const PINNED: Value = 30;
const MAX_PLY: i32 = 100;

pub(super) struct Search<'a, 'b> {
    pub(super) state: State,
    pub(super) table: &'a TranspositionTable,
    pub(super) meter: &'a mut Meter<'b>,
    /// The stones that the look for a win by threats may still try.
    pub(super) threat_nodes: u32,
    /// The best move so far at the root, and its value.
    pub(super) best: Option<(Point, Value)>,
}

impl<'a, 'b> Search<'a, 'b> {
    pub(super) fn new(
        state: State,
        table: &'a TranspositionTable,
        meter: &'a mut Meter<'b>,
    ) -> Self {
        Self { state, table, meter, threat_nodes: 0, best: None }
    }

    /// Counts a node, and runs `visit` with the stone on the board.
    pub(super) fn after<T>(
        &mut self,
        point: Point,
        visit: impl FnOnce(&mut Self) -> Result<T, LimitReached>,
    ) -> Result<T, LimitReached> {
        self.meter.count_node()?;
        self.state.make(point);
        let result = visit(self);
        self.state.undo();
        result
    }

    /// The value of the best of these moves.
    pub(super) fn root(&mut self, moves: &[Point], depth: u32) -> Result<Value, LimitReached> {
        let wins = |point: &&Point| {
            self.state.lacking(self.state.mover(), 1).any(|gaps| gaps.contains(point))
        };
        if let Some(&point) = moves.iter().find(wins) {
            self.best = Some((point, WIN - 1));
            return Ok(WIN - 1);
        }
        let (value, _) = self.best_of(
            &moves[..moves.len().min(ROOT_WIDTH)],
            [-WIN, WIN],
            depth as i32 * ONE_PLY,
            0,
        )?;
        let threats = self.state.threats(self.state.opponent());
        let has_no_choice = self.state.blocks(&threats).is_empty() && !threats.is_empty();
        Ok(if has_no_choice { value } else { value.max(LIKELY_LOSS) })
    }

    fn node(
        &mut self,
        [alpha, beta]: [Value; 2],
        depth: i32,
        ply: i32,
    ) -> Result<Value, LimitReached> {
        let (state, left) = (&self.state, self.state.stones_left());
        if let Some(gaps) = state.win() {
            return Ok(WIN - ply - gaps.len() as i32);
        }
        let threats = state.threats(state.opponent());
        let mut moves = Points::from_slice(&state.blocks(&threats));
        if moves.is_empty() && !threats.is_empty() {
            return Ok(-(WIN - ply - left as i32 - 2));
        }
        let entry = self.table.get(state.key(), ply);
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
                self.threat_nodes = LEAF_NODES;
                if let Some(win) = self.win_by_threats(LEAF_TURNS, ply)? {
                    return Ok(win);
                }
            }
            if is_leaf {
                return Ok(estimate);
            }
        }
        if threats.is_empty() {
            let mut rated_moves = self.state.rated_moves();
            rated_moves.sort_unstable_by_key(|&(point, priority)| (Reverse(priority), point));
            moves.extend(rated_moves.iter().take(WIDTH).map(|&(point, _)| point));
        }
        if let Some(place) =
            moves.iter().position(|&point| Some(point) == entry.and_then(|entry| entry.best))
        {
            moves[..=place].rotate_right(1);
        }
        let (value, best) = match is_forced {
            // Blocks cost no depth, and all of them are tried.
            true => self.best_of(&moves, [alpha, beta], depth + ONE_PLY, ply)?,
            false => self.best_of(&moves, [alpha, beta], depth, ply)?,
        };
        let value = if is_forced { value } else { value.max(LIKELY_LOSS) };
        self.table.put(
            self.state.key(),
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
    ) -> Result<(Value, Option<Point>), LimitReached> {
        let mut best = (if moves.is_empty() { 0 } else { -WIN }, None);
        for (rank, &point) in (0..).zip(moves) {
            let is_wanted =
                ply == 0 && rank < 12 || rank < 3 + depth.max(0) || best.0 <= LIKELY_LOSS;
            if best.0 >= beta || !is_wanted {
                break;
            }
            let (floor, full) = (alpha.max(best.0), depth - ONE_PLY);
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
    ) -> Result<Value, LimitReached> {
        match self.state.stones_left() {
            1 => self.node([alpha, beta], depth, ply),
            _ => Ok(-self.node([-beta, -alpha], depth, ply)?),
        }
    }

    /// For the side to move, at the start of its turn.
    fn estimate(&self) -> Value {
        let [own, other] =
            [self.state.mover(), self.state.opponent()].map(|side| self.state.worth[side]);
        (own - other + TEMPO).clamp(LIKELY_LOSS + 1, MAX_ESTIMATE - 1)
    }
}
