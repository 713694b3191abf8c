//! The first proof and disproof numbers of a move. They only order the search.
//!
//! The numbers are tuned for the least work on positions from tournaments of five in a row.

use super::super::forced::Worth;
use super::super::state::{PASS, State};
use super::super::zone::Zone;
use super::table::Value;
use kinarow_core::Player;
use kinarow_core::spans::Point;

const ATTACK: Worth = Worth { own: [0, 2000, 60, 72, 25, 0], other: [0, 2000, 63, 8, 4, 0] };
const DEFENCE: Worth = Worth { own: [0, 0, 80, 50, 9, 0], other: [0, 0, 260, 30, 8, 0] };
/// What an attack gains by sharing an open span with the one before.
const FOLLOWING_UP: u32 = 85;
/// What every attack gains by each span that lacks two or three stones.
const MATERIAL: u32 = 3;

pub(super) const BLOCK: Value = Value::estimate(80, 64);
pub(super) const HINT: Value = Value::estimate(32, 128);
/// What the proof number of a move rises by if another has the hint.
pub(super) const NOT_THE_HINT: u32 = 110;
/// What a proof number rises by with each attack on the way, and with each four. Else the search would
/// run through all the fours, which leave the defender so little choice.
pub(super) const COST_OF_ATTACK: u32 = 6;
pub(super) const COST_OF_FOUR: u32 = 48;

const QUIET_FACTOR: u32 = 6;
const QUIET_BASE: u32 = 100;
const QUIET_RANK: u32 = 100;
const QUIET_DISPROOF: u32 = 8;
const ANSWER_BASE: u32 = 8;
const ANSWER_SLOPE: u32 = 30;
const ANSWER_DISPROOF: u32 = 250;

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
        let doubt = u64::from(45_000 / (57 + rating)).pow(3) / 1_000_000;
        let proof = (25 + doubt as u32) * (3 + 2 * self.counters) / 3;
        let proof = if self.direct.contains(point) { proof } else { 4 * proof };
        Value::estimate(proof, 24 + rating * rating / 1500)
    }

    /// A move that is none, and has so many likelier ones of its kind before it.
    pub(super) fn quiet(threat: Value, rank: u32) -> Value {
        Value::estimate(
            QUIET_BASE + threat.proof * QUIET_FACTOR + rank * rank * QUIET_RANK,
            QUIET_DISPROOF,
        )
    }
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
    Value::estimate(
        ANSWER_BASE + rating * rating / 256 * ANSWER_SLOPE / 256,
        1 + ANSWER_DISPROOF * 1000 / (160 + rating),
    )
}
