//! What the search has learned about moves so far, as additions to the policy's logits.

use super::features::Danger;
use super::moves::{self, Candidate};
use super::point::{POINTS, Point};
use super::search::MAX_PLY;
use super::state::State;
use super::weights::UNIT;

/// For the killer: the move that last refuted something at the same ply.
const KILLER_BONUS: i32 = UNIT * 2 / 3;
/// For the counter-move: the one that last refuted the other side's latest move.
const COUNTER_BONUS: i32 = UNIT * 6 / 5;
/// The most that a move gains by refuting often, or loses by failing to.
const MOST_CREDIT: i32 = 2 * UNIT;

pub(super) struct History {
    killers: [Option<Point>; MAX_PLY as usize],
    /// By the side to move, and the point of the other side's move.
    counters: [[Option<Point>; POINTS]; 2],
    /// By the side to move, and the point.
    credits: [[i16; POINTS]; 2],
}

impl History {
    pub(super) fn new() -> Box<Self> {
        Box::new(Self { killers: [None; _], counters: [[None; _]; 2], credits: [[0; _]; 2] })
    }

    /// Adds to the logits, and returns their log-sum-exp. That leaves out the two bonuses, so that they
    /// make no other move dearer.
    pub(super) fn adjust(&self, list: &mut Vec<Candidate>, state: &State, ply: i32) -> i32 {
        let credits = &self.credits[state.mover()];
        list.iter_mut().for_each(|mv| *mv = mv.raised(credits[mv.point().index()].into()));
        let total = moves::log_sum_exp(list);
        let last = state.last(state.opponent());
        let counter = last.and_then(|last| self.counters[state.mover()][last.index()]);
        for (point, bonus) in [(counter, COUNTER_BONUS), (self.killers[ply as usize], KILLER_BONUS)]
        {
            if let Some(candidate) = point.and_then(|point| moves::take(list, point)) {
                list.push(candidate.raised(bonus));
            }
        }
        total
    }

    /// Notes that the last of the moves `tried` has refuted the other side's move, and the others have not.
    pub(super) fn note_refutation(&mut self, tried: &[Point], state: &State, depth: i32, ply: i32) {
        let Some((&point, failed)) = tried.split_last() else { return };
        self.killers[ply as usize] = Some(point);
        if let Some(last) = state.last(state.opponent()) {
            self.counters[state.mover()][last.index()] = Some(point);
        }
        // A forced defence says little of the point elsewhere.
        if state.danger() == Danger::Unstoppable {
            return;
        }
        let gain = (UNIT / 20 + depth.max(0) / 16).min(UNIT);
        for (point, gain) in failed.iter().map(|&point| (point, -gain)).chain([(point, gain)]) {
            let credit = &mut self.credits[state.mover()][point.index()];
            *credit += (gain - i32::from(*credit) * gain.abs() / MOST_CREDIT) as i16;
        }
    }
}
