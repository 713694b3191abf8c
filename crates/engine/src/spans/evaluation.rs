//! What a position is worth and how much a move is wanted, both by the spans.

use super::state::{self, State};
use super::zugzwang;
use crate::score::{LIKELY_LOSS, MAX_ESTIMATE, Value};
use kinarow_core::spans::Point;
use std::cmp::Reverse;

/// The tables are by the stones that a span lacks. Their last place is for all that lack more.
const LAST: usize = 5;

pub(super) struct Weights {
    worth: [i32; LAST + 1],
    /// What each stone adds to that, so that long spans grow in worth too.
    per_stone: i32,
    /// How much a stone is wanted in a span of one's own, and in one of the other side's.
    priority: [[i32; LAST + 1]; 2],
    /// What it is worth to be the side to move: so much, and so many quarters of its spans' worth.
    tempo: (Value, i32),
}

impl Weights {
    pub(super) fn of(stones_per_turn: usize) -> &'static Self {
        const ONE_STONE: Weights = Weights {
            worth: [150, 60, 30, 8, 1, 0],
            per_stone: 1,
            priority: [[0, 0, 36, 24, 7, 2], [0, 60, 36, 16, 4, 1]],
            tempo: (0, 2),
        };
        const SEVERAL: Weights = Weights {
            worth: [60, 26, 26, 16, 6, 1],
            per_stone: 0,
            priority: [[0, 20, 20, 18, 12, 5], [0, 30, 30, 22, 9, 2]],
            tempo: (50, 3),
        };
        if stones_per_turn == 1 { &ONE_STONE } else { &SEVERAL }
    }

    /// Of a span with stones of one side alone.
    pub(super) fn worth(&self, lack: usize, length: usize) -> i32 {
        self.worth[lack.min(LAST)] + self.per_stone * (length - lack) as i32
    }

    /// What one more stone adds to such a span.
    pub(super) fn gain(&self, lack: usize) -> i32 {
        self.worth[(lack - 1).min(LAST)] - self.worth[lack.min(LAST)] + self.per_stone
    }
}

/// A move and how much it is wanted. The least is the most wanted.
pub(super) type Rated = (Reverse<i32>, Point);

/// Room in which to add up priorities. Between uses they are all 0.
#[derive(Default)]
pub(super) struct Tally {
    sums: Vec<i32>,
    points: Vec<Point>,
}

impl Tally {
    pub(super) fn new(state: &State) -> Self {
        Self { sums: vec![0; state.spans.point_count()], points: Vec::new() }
    }

    /// The `amount` is above 0.
    pub(super) fn add(&mut self, point: Point, amount: i32) {
        let sum = &mut self.sums[point as usize];
        if *sum == 0 {
            self.points.push(point);
        }
        *sum += amount;
    }

    /// The points with their sums, in no order.
    pub(super) fn take(&mut self) -> Vec<Rated> {
        let rated = |point| (Reverse(std::mem::take(&mut self.sums[point as usize])), point);
        self.points.drain(..).map(rated).collect()
    }
}

impl State {
    /// For the side to move.
    pub(super) fn estimate(&self) -> Value {
        let [own, other] = [self.mover(), self.opponent()].map(|side| self.now.worth[side]);
        let (tempo, quarters) = self.weights.tempo;
        let lead = match self.is_misere {
            true => other - own,
            false if self.has_gravity && self.stones_per_turn == 1 => {
                own - other + own / 8 + zugzwang::estimate(self)
            }
            false => own - other + tempo + own * quarters / 4,
        };
        lead.clamp(LIKELY_LOSS + 1, MAX_ESTIMATE - 1)
    }

    /// The moves that fill or spoil a span, or all moves if those are fewer than `least`. A move that
    /// loses on the spot is none. Unless it `minds_opponent`, spoiling counts for nothing.
    pub(super) fn rated_moves(
        &self,
        tally: &mut Tally,
        least: usize,
        minds_opponent: bool,
    ) -> Vec<Rated> {
        for &span in &self.touched {
            if let Some((owner, lack)) = state::owner(&self.spans, span)
                && (minds_opponent || owner == self.mover())
            {
                let amount =
                    self.weights.priority[usize::from(owner != self.mover())][lack.min(LAST)];
                self.spans.gaps(span).for_each(|point| tally.add(point, amount.max(1)));
            }
        }
        if tally.points.len() < least || self.has_gravity || self.is_misere {
            let points = 0..self.spans.point_count() as Point;
            points.filter(|&point| self.is_playable(point)).for_each(|point| tally.add(point, 1));
        }
        let mut moves = tally.take();
        moves.retain_mut(|(Reverse(priority), point)| {
            let is_move = self.is_playable(*point) && !(self.is_misere && self.ends_game(*point));
            // The more spans a point is in, the more a stone there may yet do.
            *priority += self.spans.through(*point).len() as i32;
            *priority *= if self.is_misere { -1 } else { 1 };
            is_move
        });
        moves
    }
}
