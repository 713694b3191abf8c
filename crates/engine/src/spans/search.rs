//! Principal variation search, a stone at a time. Late moves are reduced, and forced ones cost little.

use super::evaluation::Tally;
use super::state::State;
use super::threats::{Points, Threats};
use crate::cover::can_block;
use crate::score::{LIKELY_LOSS, Value, WIN};
use crate::skill::Sight;
use crate::transposition::{Bound, Entry, TranspositionTable};
use kinarow_core::spans::Point;
use kinarow_solver::{LimitReached, Meter};

/// The depth that an iteration adds, and that the first move costs.
pub(super) const ONE_PLY: i32 = 4;
/// The most stones that a position tries, even if all lose.
const WIDTH: usize = 14;
/// A leaf looks for a win in so many turns of threats, with so many stones in all.
const LEAF_TURNS: i32 = 6;
const LEAF_NODES: u32 = 120;
/// What it costs to spend one of a turn's stones on a block.
const PINNED: Value = 30;
/// Forks are answered this far past the horizon.
const FORK_DEPTH: i32 = -2 * ONE_PLY;
pub(super) const MAX_PLY: i32 = 100;
/// With more spans in play, rating the moves takes long enough to look at the clock each time.
const MANY_SPANS: usize = 4096;

pub(super) struct Search<'a, 'b> {
    pub(super) state: State,
    pub(super) table: &'a TranspositionTable,
    pub(super) meter: &'a mut Meter<'b>,
    pub(super) sight: Sight,
    pub(super) tally: Tally,
    /// The stones that the look for a win by threats may still try.
    pub(super) threat_nodes: u32,
    /// At each ply, the last move that refuted something. One stone of several seldom does so twice.
    killers: [Option<Point>; MAX_PLY as usize],
    /// The best move so far at the root, and its value.
    pub(super) best: Option<(Point, Value)>,
}

/// The moves of a position.
pub(super) struct Choices {
    pub(super) moves: Points,
    /// Whether all others lose.
    pub(super) is_complete: bool,
    /// Whether they answer threats, so that each must be tried.
    pub(super) is_forced: bool,
}

impl<'a, 'b> Search<'a, 'b> {
    pub(super) fn new(
        state: State,
        sight: Sight,
        table: &'a TranspositionTable,
        meter: &'a mut Meter<'b>,
    ) -> Self {
        let tally = Tally::new(&state);
        Self { state, table, meter, sight, tally, threat_nodes: 0, killers: [None; _], best: None }
    }

    /// Searches that see differently share the table, but not its entries.
    pub(super) fn key(&self) -> u64 {
        self.state.key().rotate_left(1 + self.sight as u32)
    }

    /// Counts a node, and runs `visit` with the stone on the board.
    pub(super) fn after<T>(
        &mut self,
        point: Point,
        visit: impl FnOnce(&mut Self) -> Result<T, LimitReached>,
    ) -> Result<T, LimitReached> {
        self.meter.count_node()?;
        self.state.make(point);
        self.table.prefetch(self.key());
        let result = visit(self);
        self.state.undo();
        result
    }

    /// The value for the side to move; outside the range from alpha to beta, a bound on it.
    fn node(&mut self, range: [Value; 2], depth: i32, ply: i32) -> Result<Value, LimitReached> {
        let (state, [alpha, beta]) = (&self.state, range);
        if let Some(gaps) = state.win() {
            return Ok(WIN - ply - gaps.len() as i32);
        } else if state.now.empty == 0 {
            return Ok(0);
        } else if ply >= MAX_PLY || depth <= 0 && self.sight != Sight::Threats {
            return Ok(state.estimate());
        }
        let dangers = state.dangers();
        let blocks = state.blocks(&dangers);
        if blocks.is_empty() && !dangers.is_empty() {
            return Ok(-(WIN - self.end_of_next_turn(ply)));
        }
        let entry = self.table.get(self.key(), ply);
        if let Some(entry) = entry.filter(|entry| {
            entry.proves_win() || entry.proves_loss() || entry.settles(depth, alpha, beta)
        }) {
            return Ok(entry.value);
        }
        let is_pinned = !dangers.is_empty() && !can_block(&dangers, &[], state.now.left - 1);
        let sees_forks = self.sight == Sight::Threats && dangers.is_empty() && depth > FORK_DEPTH;
        let defences = sees_forks.then(|| state.fork_defences()).flatten();
        // At two stones a turn, a position is judged only between turns.
        if !is_pinned && (state.now.left == state.stones_per_turn || state.stones_per_turn > 2) {
            let is_leaf = depth <= 0 && defences.is_none();
            let pinned = if dangers.is_empty() { 0 } else { PINNED };
            let estimate = is_leaf.then(|| state.estimate() - pinned);
            if entry.is_none() && estimate.is_none_or(|estimate| estimate < beta) {
                self.threat_nodes = LEAF_NODES;
                if let Some(win) = self.win_by_threats(LEAF_TURNS, ply)? {
                    return Ok(win);
                }
            }
            if let Some(estimate) = estimate {
                return Ok(estimate);
            }
        }
        let refund = match defences {
            _ if is_pinned && self.sight == Sight::Threats && self.state.stones_per_turn <= 2 => {
                ONE_PLY
            }
            Some(_) if depth > 0 => ONE_PLY / 2,
            _ => 0,
        };
        let mut choices = self.choices((dangers, blocks), defences, depth)?;
        let hint = entry.and_then(|entry| entry.best);
        for first in [self.killers[ply as usize], hint].into_iter().flatten() {
            if let Some(place) = choices.moves.iter().position(|&point| point == first) {
                choices.moves[..=place].rotate_right(1);
            }
        }
        let (value, best) = self.best_of(&choices, range, depth + refund, ply)?;
        let entry = Entry { best, value, depth, bound: Bound::of(value, alpha, beta) };
        self.table.put(self.key(), ply, entry);
        Ok(value)
    }

    /// The latest ply at which the waiting side's next turn ends.
    pub(super) fn end_of_next_turn(&self, ply: i32) -> i32 {
        ply + (self.state.now.left + self.state.stones_per_turn) as i32
    }

    /// The blocks of the other side's threats, the answers to its fork, or else the likeliest moves.
    fn choices(
        &mut self,
        (dangers, blocks): (Threats, Points),
        defences: Option<Points>,
        depth: i32,
    ) -> Result<Choices, LimitReached> {
        if !dangers.is_empty() {
            return Ok(Choices { moves: blocks, is_complete: true, is_forced: true });
        } else if let Some(mut moves) = defences {
            let plain = moves.len();
            self.state.add_threatening_moves(&mut moves);
            // Past the horizon only plain defences are tried, since threats could put off a loss for long.
            let is_complete = depth > 0 || moves.len() == plain;
            moves.truncate(if depth > 0 { usize::MAX } else { plain });
            return Ok(Choices { moves, is_complete, is_forced: true });
        } else if self.state.touched.len() > MANY_SPANS {
            self.meter.check()?;
        }
        let mut rated = self.state.rated_moves(&mut self.tally, WIDTH + 1, true);
        let is_complete = rated.len() <= WIDTH;
        if !is_complete {
            rated.select_nth_unstable(WIDTH);
            rated.truncate(WIDTH);
        }
        rated.sort_unstable();
        let moves = rated.iter().map(|&(_, point)| point).collect();
        Ok(Choices { moves, is_complete, is_forced: false })
    }

    /// Tries the moves in order, as far as the depth allows or while they all lose.
    pub(super) fn best_of(
        &mut self,
        choices: &Choices,
        [alpha, beta]: [Value; 2],
        depth: i32,
        ply: i32,
    ) -> Result<(Value, Option<Point>), LimitReached> {
        // With no move, the mover must make a run under misère, or else cannot stop a fork.
        let plies_left = if choices.is_forced { 4 } else { 1 };
        let (mut best, mut best_point) = (-(WIN - ply - plies_left), None);
        let (is_selective, mover) = (self.sight == Sight::Threats, self.state.mover());
        for (rank, &point) in (0..).zip(&choices.moves) {
            let is_wanted = choices.is_forced && ply > 0
                || rank < 3 + depth.max(0)
                || (ply == 0 || !is_selective) && rank < 12
                || best <= LIKELY_LOSS;
            if !is_wanted {
                break;
            }
            let (floor, full) = (alpha.max(best_point.map_or(-WIN, |_| best)), depth - ONE_PLY);
            let reduction = if is_selective { rank.min(2 * ONE_PLY) } else { 0 };
            let value = self.after(point, |next| {
                let mut value_within = |[low, high]: [Value; 2], depth| match next.state.mover() {
                    side if side == mover => next.node([low, high], depth, ply + 1),
                    _ => next.node([-high, -low], depth, ply + 1).map(|value| -value),
                };
                if rank > 0 {
                    let value = value_within([floor, floor + 1], full - reduction)?;
                    if value <= floor {
                        return Ok(value);
                    }
                }
                value_within([floor, beta], full)
            })?;
            if value > best || best_point.is_none() {
                (best, best_point) = (value, Some(point));
                self.best = if ply == 0 { Some((point, value)) } else { self.best };
            }
            if best >= beta {
                self.killers[ply as usize] =
                    Some(point).filter(|_| self.state.stones_per_turn == 1);
                break;
            }
        }
        Ok((if choices.is_complete { best } else { best.max(LIKELY_LOSS) }, best_point))
    }
}
