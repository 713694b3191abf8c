//! Principal variation search, with late-move reductions from the policy.
//!
//! Depth is fractional: a move costs minus the logarithm of its probability, so forcing lines run deep
//! and unlikely moves are reduced. One that beats alpha is searched again at the cost of one ply.

use super::features::Danger;
use super::moves::{self, Candidate};
use super::point::{Point, PointSet};
use super::state::State;
use super::threat::Threat;
use super::weights::UNIT;
use crate::score::{self, LIKELY_LOSS, MAX_ESTIMATE, Value, WIN};
use crate::transposition::{Bound, Entry, TranspositionTable};
use kinarow_solver::{LimitReached, Meter};

/// No line is followed further than this.
pub(super) const MAX_PLY: i32 = 120;

/// The least depth that a move costs.
const MIN_COST: i32 = UNIT / 4;
/// The most that a move costs when it is the first, or has turned out well.
const FULL_PLY: i32 = UNIT;
/// A move that costs this much more depth than is left is not tried.
const PRUNING_MARGIN: i32 = 2 * UNIT;
/// The same, while every move tried so far loses.
const LOSING_PRUNING_MARGIN: i32 = 6 * UNIT;
/// Added to the logit of the killer: the move that last refuted something at the same ply.
const KILLER_BONUS: i32 = UNIT;
/// A calm position whose estimate passes beta by this much is not searched.
const REVERSE_FUTILITY_MARGIN: Value = 150;
const REVERSE_FUTILITY_PER_DEPTH: Value = 60;
/// The most that a last move with no threat is expected to add to the estimate.
const FUTILITY_MARGIN: Value = 100;

pub(super) struct Search<'a, 'b> {
    pub(super) state: State<'a>,
    pub(super) table: &'a TranspositionTable,
    pub(super) meter: &'a mut Meter<'b>,
    /// Move lists that no node is using.
    pub(super) spare_lists: Vec<Vec<Candidate>>,
    /// At each ply, the last move that refuted something.
    killers: [Option<Point>; MAX_PLY as usize],
    /// The best move so far at the root, and its value.
    pub(super) best: Option<(Point, Value)>,
    /// The moves that the root leaves out.
    pub(super) excluded: PointSet,
}

impl<'a, 'b> Search<'a, 'b> {
    pub(super) fn new(
        state: State<'a>,
        table: &'a TranspositionTable,
        meter: &'a mut Meter<'b>,
    ) -> Self {
        Self {
            state,
            table,
            meter,
            spare_lists: Vec::new(),
            killers: [None; _],
            best: None,
            excluded: PointSet::default(),
        }
    }

    /// Counts a node, and runs `visit` with the move on the board.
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

    /// The value of a position in which the side to move wins outright.
    pub(super) fn outright_win(&self, ply: i32) -> Option<Value> {
        let (state, mover) = (&self.state, self.state.mover());
        if state.can_make(mover, Threat::Five) {
            Some(WIN - ply - 1)
        } else if state.can_make(mover, Threat::Unstoppable) && !self.faces_four() {
            Some(WIN - ply - 3)
        } else {
            None
        }
    }

    pub(super) fn faces_four(&self) -> bool {
        self.state.can_make(self.state.opponent(), Threat::Five)
    }

    pub(super) fn estimate(&mut self) -> Value {
        ((self.state.evaluation().value * score::LOGIT as f32) as Value)
            .clamp(LIKELY_LOSS + 1, MAX_ESTIMATE - 1)
    }

    /// The value of the best move at the root, where no five can be made.
    pub(super) fn root(&mut self, depth: i32, hint: Option<Point>) -> Result<Value, LimitReached> {
        self.expand(&mut Vec::new(), hint, [-WIN, WIN], depth, 0)
    }

    /// The value for the side to move; outside the range from alpha to beta, a bound on it.
    fn node(
        &mut self,
        alpha: Value,
        beta: Value,
        depth: i32,
        ply: i32,
    ) -> Result<Value, LimitReached> {
        if let Some(value) = self.immediate_value(alpha, ply) {
            return Ok(value);
        }
        if self.faces_four() {
            return self.block(alpha, beta, depth, ply);
        }
        if depth <= 0 && self.state.danger() != Danger::Unstoppable {
            return self.leaf(beta, ply);
        }
        let entry = self.table.get(self.state.key(), ply);
        if let Some(value) = self.cut_off(entry, [alpha, beta], depth) {
            return Ok(value);
        }
        if entry.is_none()
            && let Some(win) = self.vcf(ply)?
        {
            return Ok(win);
        }
        let mut list = self.spare_lists.pop().unwrap_or_default();
        let hint = entry.and_then(Point::best_of);
        let result = self.expand(&mut list, hint, [alpha, beta], depth, ply);
        self.spare_lists.push(list);
        result
    }

    /// The value, if the mover wins outright, the line is at its longest, or no win can beat alpha.
    fn immediate_value(&mut self, alpha: Value, ply: i32) -> Option<Value> {
        let soonest_win = WIN - ply - 3;
        self.outright_win(ply)
            .or_else(|| (ply >= MAX_PLY).then(|| self.estimate()))
            .or((alpha >= soonest_win).then_some(soonest_win))
    }

    /// Past the horizon: the estimate, unless there is a VCF.
    fn leaf(&mut self, beta: Value, ply: i32) -> Result<Value, LimitReached> {
        let estimate = self.estimate();
        Ok(if estimate >= beta { estimate } else { self.vcf(ply)?.unwrap_or(estimate) })
    }

    /// A value that spares the search: a proof in the table or, off the main line, a bound in the
    /// table or reverse futility pruning.
    fn cut_off(
        &mut self,
        entry: Option<Entry>,
        [alpha, beta]: [Value; 2],
        depth: i32,
    ) -> Option<Value> {
        let is_main_line = beta - alpha > 1;
        let remembered = entry.filter(|entry| {
            entry.proves_win()
                || entry.proves_loss()
                || !is_main_line && entry.settles(depth, alpha, beta)
        });
        let mut reverse_futility = || {
            let is_calm = self.state.danger() == Danger::None && !score::is_win(-beta);
            let lead = || {
                // Its moves will most likely be rated too, which needs the accumulator.
                self.state.evaluate_fully();
                self.estimate()
                    - REVERSE_FUTILITY_MARGIN
                    - REVERSE_FUTILITY_PER_DEPTH * depth / UNIT
            };
            is_calm.then(lead).filter(|&lead| lead >= beta)
        };
        remembered
            .map(|entry| entry.value)
            .or_else(|| if is_main_line { None } else { reverse_futility() })
    }

    /// Answers a four, which costs no depth.
    fn block(
        &mut self,
        alpha: Value,
        beta: Value,
        depth: i32,
        ply: i32,
    ) -> Result<Value, LimitReached> {
        let mut best = -(WIN - ply - 2);
        for point in self.state.defences(Threat::Five).iter() {
            if best < beta && !self.state.is_foul(point) {
                let floor = alpha.max(best);
                best =
                    best.max(-self.after(point, |next| next.node(-beta, -floor, depth, ply + 1))?);
            }
        }
        Ok(best)
    }

    /// Searches the moves of a position, `hint` first and then by policy, and stores the result.
    fn expand(
        &mut self,
        list: &mut Vec<Candidate>,
        hint: Option<Point>,
        [alpha, beta]: [Value; 2],
        depth: i32,
        ply: i32,
    ) -> Result<Value, LimitReached> {
        let threatened = self.state.danger() == Danger::Unstoppable;
        let (total, mut is_complete) = self.list_moves(list, depth, ply);
        let mut hinted = hint.and_then(|point| moves::take(list, point));
        let (mut best, mut best_point) = (-(WIN - ply - 4), hint);
        let (mut is_first, estimate) = (true, if threatened { 0 } else { self.estimate() });
        while let Some(candidate) = hinted.take().or_else(|| moves::take_best(list)) {
            let (point, cost) = (candidate.point(), (total - candidate.logit()).max(MIN_COST));
            let (floor, is_lost) = (alpha.max(best), score::is_win(-best));
            if ply > 0 && !is_first && is_too_unlikely(cost, depth, is_lost) {
                is_complete = false;
                break;
            }
            let may_be_futile = !(is_lost || threatened) && cost >= depth;
            if may_be_futile && self.cannot_reach(floor, estimate, point)
                || self.state.is_foul(point)
            {
                continue;
            }
            self.table.prefetch(self.state.key_after(point));
            let depths = [depth - cost, depth - cost.min(FULL_PLY)];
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
        let value = if is_complete { best } else { best.max(LIKELY_LOSS) };
        let best = best_point.map(|point| point.0.into());
        let entry = Entry { best, value, depth, bound: Bound::of(value, alpha, beta) };
        if ply > 0 || self.excluded == PointSet::default() {
            self.table.put(self.state.key(), ply, entry);
        }
        Ok(value)
    }

    /// Whether a last move here is quiet, and so unlikely to lift the estimate above `floor`.
    fn cannot_reach(&self, floor: Value, estimate: Value, point: Point) -> bool {
        estimate + FUTILITY_MARGIN <= floor && !self.state.threatens(point)
    }

    /// Fills the list. Returns the log-sum-exp of its logits, and whether it has every move that might not lose.
    fn list_moves(&mut self, list: &mut Vec<Candidate>, depth: i32, ply: i32) -> (i32, bool) {
        let state = &mut self.state;
        // Past the horizon only plain defences are tried, since fours could put off a loss for long.
        let choices = if depth > 0 { state.choices() } else { state.defences(Threat::Unstoppable) };
        state.rate(choices, list);
        if ply == 0 {
            list.retain(|candidate| !self.excluded.has(candidate.point()));
        }
        let total = moves::log_sum_exp(list);
        if let Some(killer) = self.killers[ply as usize].and_then(|point| moves::take(list, point))
        {
            list.push(Candidate::new(killer.point(), killer.logit() + KILLER_BONUS));
        }
        (total, depth > 0 || state.fours(state.mover()).iter().next().is_none())
    }

    /// The value of the move just made, for its maker. Any but the first must earn a full search by
    /// beating `floor` in cheaper ones.
    fn value_of_move(
        &mut self,
        is_first: bool,
        [floor, beta]: [Value; 2],
        [reduced, full]: [i32; 2],
        ply: i32,
    ) -> Result<Value, LimitReached> {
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

/// Whether a move of this cost, and so each that follows it, is not worth trying.
fn is_too_unlikely(cost: i32, depth: i32, is_lost: bool) -> bool {
    cost > depth.max(0) + if is_lost { LOSING_PRUNING_MARGIN } else { PRUNING_MARGIN }
}
