//! The alpha-beta search.
//!
//! Depth is counted in surprise, not in moves: a move costs minus the logarithm of its probability,
//! so forcing lines run deep and odd moves get a glance. One that turns out well is searched again
//! at the price of a natural move.

use super::moves::{self, Candidate};
use super::point::Point;
use super::position::Position;
use super::table::{Bound, Entry, Table};
use super::threat::Threat;
use super::weights::{Danger, UNIT};
use crate::limit::{Budget, Spent};
use crate::score::{self, MAX_ESTIMATE, Value, WIN};

/// No line is followed further than this.
pub(super) const MAX_PLY: i32 = 120;
/// The value of a position that looks lost, though some defences were not tried.
pub(super) const DOOMED: Value = -MAX_ESTIMATE;

/// The least depth that a move costs.
const MIN_COST: i32 = UNIT / 4;
/// The most that a move costs when it is the first, or has turned out well.
const NATURAL_COST: i32 = UNIT;
/// A move that costs this much more depth than is left is not tried.
const OVERDRAFT: i32 = 2 * UNIT;
/// The same, while every move tried so far loses.
const DESPERATE_OVERDRAFT: i32 = 6 * UNIT;
/// Extra appeal for the move that last refuted something at the same ply.
const KILLER_BONUS: i32 = UNIT;
/// A calm position whose estimate passes beta by this much is not searched.
const SAFE_LEAD: Value = 150;
const SAFE_LEAD_PER_DEPTH: Value = 60;
/// The most that a last move with no threat is expected to add to the estimate.
const QUIET_GAIN: Value = 100;

pub(super) struct Search<'a, 'b> {
    pub(super) position: Position<'a>,
    pub(super) table: &'a mut Table,
    pub(super) budget: &'a mut Budget<'b>,
    /// Move lists that no node is using.
    pub(super) spare_lists: Vec<Vec<Candidate>>,
    /// At each ply, the last move that refuted something.
    killers: [Option<Point>; MAX_PLY as usize],
    /// The best move so far at the root, and its value.
    pub(super) best: Option<(Point, Value)>,
}

impl<'a, 'b> Search<'a, 'b> {
    pub(super) fn new(
        position: Position<'a>,
        table: &'a mut Table,
        budget: &'a mut Budget<'b>,
    ) -> Self {
        Self { position, table, budget, spare_lists: Vec::new(), killers: [None; _], best: None }
    }

    /// Counts a node, and runs `visit` with the move on the board.
    pub(super) fn after<T>(
        &mut self,
        point: Point,
        visit: impl FnOnce(&mut Self) -> Result<T, Spent>,
    ) -> Result<T, Spent> {
        self.budget.count_node()?;
        self.position.make(point);
        let result = visit(self);
        self.position.undo();
        result
    }

    /// The value of a position in which the side to move wins outright.
    pub(super) fn outright_win(&self, ply: i32) -> Option<Value> {
        let (position, mover) = (&self.position, self.position.mover());
        if position.can_make(mover, Threat::Five) {
            Some(WIN - ply - 1)
        } else if position.can_make(mover, Threat::Unstoppable) && !self.faces_four() {
            Some(WIN - ply - 3)
        } else {
            None
        }
    }

    pub(super) fn faces_four(&self) -> bool {
        self.position.can_make(self.position.waiter(), Threat::Five)
    }

    pub(super) fn estimate(&self) -> Value {
        (self.position.value() * score::LOGIT / UNIT).clamp(DOOMED + 1, MAX_ESTIMATE - 1)
    }

    /// The value for the side to move; outside the window, a bound on it.
    pub(super) fn node(
        &mut self,
        alpha: Value,
        beta: Value,
        depth: i32,
        ply: i32,
    ) -> Result<Value, Spent> {
        if let Some(win) = self.outright_win(ply) {
            return Ok(win);
        }
        if ply >= MAX_PLY {
            return Ok(self.estimate());
        }
        let soonest_win = WIN - ply - 3;
        if alpha >= soonest_win {
            return Ok(soonest_win);
        }
        if ply > 0 && self.faces_four() {
            return self.block(alpha, beta, depth, ply);
        }
        let danger = self.position.danger();
        if depth <= 0 && danger != Danger::Unstoppable {
            let estimate = self.estimate();
            return Ok(if estimate >= beta {
                estimate
            } else {
                self.win_by_fours(ply)?.unwrap_or(estimate)
            });
        }
        let entry = self.table.get(self.position.key(), ply);
        if let Some(entry) = entry.filter(|entry| entry.proves_win() || entry.proves_loss())
            && ply > 0
        {
            return Ok(entry.value);
        }
        if beta - alpha == 1 {
            if let Some(entry) = entry.filter(|entry| entry.settles(depth, alpha, beta)) {
                return Ok(entry.value);
            }
            let estimate = self.estimate();
            let margin = SAFE_LEAD + SAFE_LEAD_PER_DEPTH * depth / UNIT;
            if danger == Danger::None && estimate - margin >= beta && !score::is_win(-beta) {
                return Ok(estimate - margin);
            }
        }
        if ply > 0
            && entry.is_none()
            && let Some(win) = self.win_by_fours(ply)?
        {
            return Ok(win);
        }
        let mut list = self.spare_lists.pop().unwrap_or_default();
        let root_best = self.best.filter(|_| ply == 0).map(|(point, _)| point);
        let hint = root_best.or(entry.and_then(|entry| entry.best));
        let result = self.expand(&mut list, hint, [alpha, beta], depth, ply);
        self.spare_lists.push(list);
        result
    }

    /// Answers a four, which costs no depth.
    fn block(&mut self, alpha: Value, beta: Value, depth: i32, ply: i32) -> Result<Value, Spent> {
        let mut best = -(WIN - ply - 2);
        for point in self.position.defences(Threat::Five).iter() {
            if best < beta && !self.position.is_foul(point) {
                let floor = alpha.max(best);
                best =
                    best.max(-self.after(point, |next| next.node(-beta, -floor, depth, ply + 1))?);
            }
        }
        Ok(best)
    }

    /// Searches the moves of a position, `hint` first and then by appeal, and stores the result.
    fn expand(
        &mut self,
        list: &mut Vec<Candidate>,
        hint: Option<Point>,
        [alpha, beta]: [Value; 2],
        depth: i32,
        ply: i32,
    ) -> Result<Value, Spent> {
        let threatened = self.position.danger() == Danger::Unstoppable;
        let (total, mut is_complete) = self.list_moves(list, depth, ply);
        let mut hinted = hint.and_then(|point| moves::take(list, point));
        let (mut best, mut best_point) = (-(WIN - ply - 4), hint);
        let (mut is_first, estimate) = (true, self.estimate());
        while let Some(candidate) = hinted.take().or_else(|| moves::take_best(list)) {
            let (point, cost) = (candidate.point(), (total - candidate.appeal()).max(MIN_COST));
            let (floor, is_lost) = (alpha.max(best), score::is_win(-best));
            let overdraft = if is_lost { DESPERATE_OVERDRAFT } else { OVERDRAFT };
            if ply > 0 && !is_first && cost > depth.max(0) + overdraft {
                is_complete = false;
                break;
            }
            let is_futile =
                !(is_lost || threatened) && cost >= depth && estimate + QUIET_GAIN <= floor;
            if is_futile && !self.position.threatens(point) || self.position.is_foul(point) {
                continue;
            }
            let depths = [depth - cost, depth - cost.min(NATURAL_COST)];
            let value = self.after(point, |next| {
                next.value_of_move(is_first, [floor, beta], depths, ply + 1)
            })?;
            if ply == 0 && (is_first || value > best) {
                self.best = Some((point, value));
            }
            if value > floor {
                best_point = Some(point);
            }
            (best, is_first) = (best.max(value), false);
            if best >= beta {
                self.killers[ply as usize] = Some(point);
                break;
            }
        }
        // The board is full, or black has nothing but fouls and passes.
        if is_first && !threatened {
            return Ok(0);
        }
        let value = if is_complete { best } else { best.max(DOOMED) };
        let entry = Entry { best: best_point, value, depth, bound: Bound::of(value, alpha, beta) };
        self.table.put(self.position.key(), ply, entry);
        Ok(value)
    }

    /// Fills the list. Returns its total appeal, and whether it has every move that might not lose.
    fn list_moves(&self, list: &mut Vec<Candidate>, depth: i32, ply: i32) -> (i32, bool) {
        let position = &self.position;
        // Past the horizon only plain defences are tried, since fours could put off a loss for long.
        let choices =
            if depth > 0 { position.choices() } else { position.defences(Threat::Unstoppable) };
        position.rate(choices.iter(), list);
        let total = moves::total_appeal(list);
        if let Some(killer) = self.killers[ply as usize].and_then(|point| moves::take(list, point))
        {
            list.push(Candidate::new(killer.point(), killer.appeal() + KILLER_BONUS));
        }
        (total, depth > 0 || position.fours(position.mover()).iter().next().is_none())
    }

    /// The value of the move just made, for its maker. Any but the first must earn a full search by
    /// beating `floor` in cheaper ones.
    fn value_of_move(
        &mut self,
        is_first: bool,
        [floor, beta]: [Value; 2],
        [reduced, full]: [i32; 2],
        ply: i32,
    ) -> Result<Value, Spent> {
        if !is_first {
            let mut value = -self.node(-floor - 1, -floor, reduced, ply)?;
            if value > floor && full > reduced.max(0) {
                value = -self.node(-floor - 1, -floor, full, ply)?;
            }
            if value <= floor || value >= beta {
                return Ok(value);
            }
        }
        Ok(-self.node(-beta, -floor, full, ply)?)
    }
}
