//! The first proof and disproof numbers of a move. They only order the search.
//!
//! The numbers are tuned for the least work on positions from tournaments of five in a row.

use super::super::forced::Worth;
use super::super::state::{PASS, State};
use super::super::zone::Zone;
use super::table::{INFINITE, Value};
use kinarow_core::Player;
use kinarow_core::spans::Point;

const ATTACK: Worth = Worth { own: [0, 2000, 60, 72, 25, 0], other: [0, 2000, 63, 8, 4, 0] };
const QUIET_MOVE: Worth = Worth { own: [0, 0, 60, 72, 25, 0], other: [0, 0, 63, 8, 4, 0] };
const DEFENCE: Worth = Worth { own: [0, 0, 80, 50, 9, 0], other: [0, 0, 260, 30, 8, 0] };
/// What an attack gains by sharing an open span with the one before.
const FOLLOWING_UP: u32 = 85;
/// What every attack gains by each span that lacks two or three stones.
const MATERIAL: u32 = 3;

pub(super) const BLOCK: Value = Value::estimate(80, 64);
pub(super) const HINT: Value = Value::estimate(32, 128);
/// What the proof number of a move rises by if another has the hint.
pub(super) const NOT_THE_HINT: u32 = 110;

/// Rates the attacks in one position.
pub(super) struct Attacker<'a> {
    state: &'a State,
    player: Player,
    /// The points that make a three or a four.
    direct: Zone,
    following_up: Zone,
    material: u32,
    /// The spans in which the defender can make a four, each of which multiplies its defences.
    counters: u32,
}

impl<'a> Attacker<'a> {
    pub(super) fn new(state: &'a State, player: Player, last: Option<Point>) -> Self {
        let (spans, mut direct, mut following_up) =
            (&state.spans, Zone::default(), Zone::default());
        state.add_gaps(&mut direct, player, 3);
        let through_last = last.iter().flat_map(|&last| spans.through(last));
        for &span in through_last.filter(|&&span| spans.lack(span, player) <= 4) {
            following_up.add_all(spans.gaps(span));
        }
        let count = |side, lack| spans.lacking(side, lack).take(1000).count() as u32;
        let material = MATERIAL * (count(player, 2) + count(player, 3));
        Self {
            state,
            player,
            direct,
            following_up,
            material,
            counters: count(player.opponent(), 2),
        }
    }

    /// A move that may well be a threat.
    pub(super) fn threat(&self, point: Point) -> Value {
        let rating = self.state.rate(point, self.player, &ATTACK).min(1 << 14)
            + FOLLOWING_UP * u32::from(self.following_up.contains(point))
            + self.material;
        let doubt = u64::from(45_000 / (57 + rating)).pow(3) / 1000;
        let proof = (25 + doubt as u32) * (3 + 2 * self.counters) / 3;
        let proof = if self.direct.contains(point) { proof } else { 4 * proof };
        Value::estimate(proof, 24 + rating * rating / 1500)
    }

    pub(super) fn rate_quiet_move(&self, point: Point) -> u32 {
        self.state.rate(point, self.player, &QUIET_MOVE)
    }
}

pub(super) fn quiet_move(rank: u8) -> Value {
    Value::estimate(Cost::of_quiet_move(rank).add_to(2000), 8)
}

/// A move within the zone of a threat.
pub(super) fn defence(state: &State, point: Point, player: Player) -> Value {
    let rating = state.rate(point, player, &DEFENCE).min(1 << 14);
    let disproof = 1 + 150_000 / (160 + rating);
    match state.spans.through(point).iter().any(|&span| state.spans.lack(span, player) == 2) {
        true => Value::estimate(33, 1 + disproof * 2 / 3),
        false => Value::estimate(87 + rating / 32, disproof),
    }
}

/// A move that is tried only because a foul might change.
pub(super) const FAR_DEFENCE: Value = Value::estimate(8, 1500);

/// An answer to a quiet move.
pub(super) fn answer(state: &State, point: Point, player: Player) -> Value {
    let rating = if point == PASS { 0 } else { state.rate(point, player, &DEFENCE).min(1 << 12) };
    Value::estimate(8 + rating * rating / 2200, 1 + 250_000 / (160 + rating))
}

/// What a move does to the proof number of the position after it.
#[derive(Clone, Copy)]
pub(super) struct Cost {
    factor: u32,
    term: u32,
}

impl Cost {
    pub(super) const NONE: Self = Self { factor: 1, term: 0 };
    pub(super) const THREAT: Self = Self { factor: 1, term: 6 };
    /// Without it the search would run through all the fours, which leave the defender so little choice.
    pub(super) const FOUR: Self = Self { factor: 1, term: 48 };

    /// The number takes long to fall after a quiet move. Without a wide gap from one rank to the next, all
    /// of them would be searched side by side.
    pub(super) fn of_quiet_move(rank: u8) -> Self {
        Self { factor: 1 + u32::from(rank), term: 2000 }
    }

    pub(super) fn add_to(self, proof: u32) -> u32 {
        match proof {
            0 | INFINITE => proof,
            _ => proof.saturating_mul(self.factor).saturating_add(self.term).min(INFINITE - 1),
        }
    }

    /// The least number that reaches this threshold with the cost added.
    pub(super) fn remove_from(self, threshold: u32) -> u32 {
        match threshold {
            INFINITE => INFINITE,
            _ => threshold.saturating_sub(self.term).div_ceil(self.factor).max(1),
        }
    }
}
