//! Principal variation search, with late-move reductions from the policy.
//!
//! Depth is fractional: a move costs minus the logarithm of its probability, so forcing lines run deep
//! and unlikely moves are reduced. One that beats alpha is searched again at no more than a fixed cost.

use super::features::Danger;
use super::history::History;
use super::moves::{self, Candidate};
use super::point::{Point, PointSet};
use super::state::State;
use super::team::{PutOff, Team};
use super::threat::Threat;
use super::weights::UNIT;
use crate::score::{self, LIKELY_LOSS, MAX_ESTIMATE, Value, WIN};
use crate::transposition::{Bound, Entry, TranspositionTable};
use kinarow_solver::Meter;
use smallvec::SmallVec;

/// No line is followed further than this.
pub(super) const MAX_PLY: i32 = 120;

/// The least depth that a move costs.
const MIN_COST: i32 = UNIT * 5 / 16;
/// The most that a move costs when it is the first, or has turned out well.
const FULL_PLY: i32 = UNIT * 11 / 16;
/// What a move costs for each unit of that logarithm, in eighths: in general, and against an open three.
const COST_EIGHTHS: [i32; 2] = [9, 11];
/// A move that was reduced by more than this is searched again half way first.
const LONG_REDUCTION: i32 = 2 * UNIT;
/// From this depth on, a position that the table has no move for loses a unit of it.
const DEPTH_TO_REDUCE: i32 = 3 * UNIT;
/// A move that costs this much more depth than is left is not tried.
const PRUNING_MARGIN: i32 = 2 * UNIT;
/// The same, while every move tried so far loses.
const LOSING_PRUNING_MARGIN: i32 = 6 * UNIT;
/// A calm position whose estimate passes beta by this much is not searched.
const REVERSE_FUTILITY_MARGIN: Value = 90;
const REVERSE_FUTILITY_PER_DEPTH: Value = 65;
/// The most that a last move with no threat is expected to add to the estimate.
const FUTILITY_MARGIN: Value = 20;
/// How far the first window of an iteration reaches to each side of the last value. It doubles after each failure.
const ASPIRATION: Value = 20;
/// A value further from 0, or a wider window, opens the window's side fully.
const ASPIRATION_LIMITS: [Value; 2] = [1500, 600];

/// Why a search ends without a value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Halt {
    Limit,
    /// Another thread has finished a move that led here.
    Overtaken,
}

pub(super) struct Search<'a, 'b> {
    pub(super) state: State<'a>,
    pub(super) table: &'a TranspositionTable,
    team: Option<Team<'a>>,
    pub(super) meter: &'a mut Meter<'b>,
    /// Move lists that no node is using.
    pub(super) spare_lists: Vec<Vec<Candidate>>,
    history: Box<History>,
    /// The best move so far at the root, and its value.
    pub(super) best: Option<(Point, Value)>,
    /// The moves that the root leaves out.
    pub(super) excluded: PointSet,
}

impl<'a, 'b> Search<'a, 'b> {
    pub(super) fn new(
        state: State<'a>,
        table: &'a TranspositionTable,
        team: Option<Team<'a>>,
        meter: &'a mut Meter<'b>,
    ) -> Self {
        Self {
            state,
            table,
            team,
            meter,
            spare_lists: Vec::new(),
            history: History::new(),
            best: None,
            excluded: PointSet::default(),
        }
    }

    /// Counts a node, and runs `visit` with the move on the board.
    pub(super) fn after<T>(
        &mut self,
        point: Point,
        visit: impl FnOnce(&mut Self) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        self.meter.count_node().map_err(|_| Halt::Limit)?;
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

    /// The value of the best move at the root, where no five can be made. It starts with an aspiration
    /// window around the `expected` value.
    pub(super) fn root(
        &mut self,
        depth: i32,
        mut hint: Option<Point>,
        expected: Option<Value>,
    ) -> Result<Value, Halt> {
        let mut width = ASPIRATION;
        let [mut alpha, mut beta] = (expected.filter(|value| value.abs() < MAX_ESTIMATE))
            .map_or([-WIN, WIN], |value| [value - width, value + width]);
        loop {
            let value = self.expand(&mut Vec::new(), hint, [alpha, beta], depth, 0)?;
            width *= 2;
            let is_far = value.abs() > ASPIRATION_LIMITS[0] || width > ASPIRATION_LIMITS[1];
            if value <= alpha {
                (self.best, alpha) = (None, if is_far { -WIN } else { value - width });
            } else if value >= beta {
                hint = self.best.map(|(point, _)| point);
                beta = if is_far { WIN } else { value + width };
            } else {
                return Ok(value);
            }
        }
    }

    /// The value for the side to move; outside the range from alpha to beta, a bound on it.
    fn node(&mut self, alpha: Value, beta: Value, depth: i32, ply: i32) -> Result<Value, Halt> {
        if let Some(value) = self.immediate_value(alpha, ply) {
            return Ok(value);
        }
        if self.faces_four() {
            return self.block(alpha, beta, depth, ply);
        }
        let entry = self.table.get(self.state.key(), ply);
        if let Some(entry) = entry
            && (entry.proves_win() || entry.proves_loss() || entry.settles(depth, alpha, beta))
        {
            return Ok(entry.value);
        }
        if depth <= 0 && self.state.danger() != Danger::Unstoppable {
            return self.leaf(beta, ply);
        }
        if let Some(lead) = self.safe_lead(beta, depth) {
            return Ok(lead);
        }
        if entry.is_none()
            && let Some(win) = self.vcf(ply)?
        {
            return Ok(win);
        }
        let mut list = self.spare_lists.pop().unwrap_or_default();
        let hint = entry.and_then(Point::best_of);
        let depth = if hint.is_none() && depth >= DEPTH_TO_REDUCE { depth - UNIT } else { depth };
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
    fn leaf(&mut self, beta: Value, ply: i32) -> Result<Value, Halt> {
        let estimate = self.estimate();
        Ok(if estimate >= beta { estimate } else { self.vcf(ply)?.unwrap_or(estimate) })
    }

    /// Reverse futility pruning: what is left of the estimate of a calm position after its margin, if
    /// that reaches beta.
    fn safe_lead(&mut self, beta: Value, depth: i32) -> Option<Value> {
        if self.state.danger() != Danger::None || score::is_win(-beta) {
            return None;
        }
        // Its moves will most likely be rated too, which needs the accumulator.
        self.state.evaluate_fully();
        let margin = REVERSE_FUTILITY_MARGIN + REVERSE_FUTILITY_PER_DEPTH * depth / UNIT;
        Some(self.estimate() - margin).filter(|&lead| lead >= beta)
    }

    /// Answers a four, which costs no depth.
    fn block(&mut self, alpha: Value, beta: Value, depth: i32, ply: i32) -> Result<Value, Halt> {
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
    ) -> Result<Value, Halt> {
        let threatened = self.state.danger() == Danger::Unstoppable;
        let (total, mut is_complete) = self.list_moves(list, depth, ply);
        let mut hinted = hint.and_then(|point| moves::take(list, point));
        let (mut best, mut best_point) = (-(WIN - ply - 4), hint);
        let hope = if threatened { WIN } else { self.estimate() + FUTILITY_MARGIN };
        let mut tried = SmallVec::<[Point; 32]>::new();
        let (team, mut put_off) = (self.team.filter(|team| team.shares(depth)), PutOff::new());
        while let Some(candidate) = hinted.take().or_else(|| match team {
            // The first move sets the window for the others, so every thread needs its value.
            Some(team) if !tried.is_empty() => self.take_unclaimed(team, list, &mut put_off, ply),
            _ => moves::take_best(list),
        }) {
            let (point, is_first) = (candidate.point(), tried.is_empty());
            let eighths = COST_EIGHTHS[usize::from(threatened && !is_first)];
            let cost = ((total - candidate.logit()) * eighths / 8).max(MIN_COST);
            let (floor, is_lost) = (alpha.max(best), score::is_win(-best));
            if ply > 0 && !is_first && is_too_unlikely(cost, depth, is_lost) {
                is_complete = false;
                list.clear();
                continue;
            }
            // Futility pruning: a last move that is quiet will hardly lift the estimate so far.
            if !is_lost && cost >= depth && hope <= floor && !self.state.threatens(point) {
                best = best.max(hope);
                continue;
            }
            if self.state.is_foul(point) {
                continue;
            }
            self.table.prefetch(self.state.key_after(point));
            let depths = [depth - cost, depth - cost.min(FULL_PLY)];
            let window = [floor, beta];
            let search = |next: &mut Self| next.value_of_move(is_first, window, depths, ply + 1);
            let value = match team {
                Some(team) => self.shared_value(team, point, window, (depth, ply), search)?,
                None => self.after(point, search)?,
            };
            if ply == 0 && (is_first || value > floor) {
                self.best = Some((point, value));
            }
            if value > floor {
                best_point = Some(point);
            }
            best = best.max(value);
            tried.push(point);
            if best >= beta {
                self.history.note_refutation(&tried, &self.state, depth, ply);
                break;
            }
        }
        // The board is full, or black has nothing but fouls and passes.
        if tried.is_empty() && !threatened {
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

    /// Fills the list. Returns the log-sum-exp of its logits, and whether it has every move that might not lose.
    fn list_moves(&mut self, list: &mut Vec<Candidate>, depth: i32, ply: i32) -> (i32, bool) {
        let state = &mut self.state;
        // Past the horizon only plain defences are tried, since fours could put off a loss for long.
        let choices = if depth > 0 { state.choices() } else { state.defences(Threat::Unstoppable) };
        state.rate(choices, list);
        if ply == 0 {
            list.retain(|candidate| !self.excluded.has(candidate.point()));
        }
        let total = self.history.adjust(list, state, ply);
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
    ) -> Result<Value, Halt> {
        if !is_first {
            let mut value = -self.node(-floor - 1, -floor, reduced, ply)?;
            let reduction = full - reduced.max(0);
            if value > floor && reduction > LONG_REDUCTION {
                value = -self.node(-floor - 1, -floor, full - reduction / 2, ply)?;
            }
            if value > floor && reduction > 0 {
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
