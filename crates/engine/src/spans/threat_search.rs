//! Wins by turns that each take all of the other side's stones to block. Every defence is tried.

use super::search::{MAX_PLY, Search};
use super::state::Support;
use super::threats::{Gaps, Points, Threats};
use crate::cover::can_block;
use crate::score::{Value, WIN};
use crate::skill::Sight;
use crate::stage;
use crate::transposition::{Bound, Entry, FAILED_ATTACK};
use kinarow_core::spans::Point;
use kinarow_solver::LimitReached;

/// The value of the attacker's win, if one was found.
type Proof = Result<Option<Value>, LimitReached>;

/// The most turns that the root looks ahead.
const MAX_TURNS: i32 = 14;
/// How many places are tried for a stone that the threats do not need.
const SPARE_STONES: usize = 3;
/// At two stones a turn, how much an attacker wants a stone in a span, by the stones that it lacks.
const ATTACK: [i32; 5] = [0, 1, 4, 12, 4];

impl Search<'_, '_> {
    /// Spends a fifth of the limit on threats alone.
    pub(super) fn look_for_forced_win(&mut self) -> Option<(Point, Value)> {
        stage::begin(self.meter, 5);
        let depth = self.meter.limit().depth.and_then(|depth| depth.try_into().ok());
        for turns in 1..=MAX_TURNS.min(depth.unwrap_or(MAX_TURNS)) {
            self.threat_nodes = u32::MAX;
            if self.win_by_threats(turns, 0) != Ok(None) {
                break;
            }
        }
        self.meter.end_stage();
        let proof = self.table.get(self.key(), 0).filter(|entry| entry.proves_win())?;
        Some((proof.best?, proof.value))
    }

    /// Looks for a win within so many turns of threats, while its nodes last.
    pub(super) fn win_by_threats(&mut self, turns: i32, ply: i32) -> Proof {
        let state = &self.state;
        if let Some(gaps) = state.win() {
            return Ok(Some(WIN - ply - gaps.len() as i32));
        }
        let most_stones = if state.has_gravity { 1 } else { 2 };
        let has_threats = self.sight == Sight::Threats && state.stones_per_turn <= most_stones;
        if !has_threats || turns == 0 || self.threat_nodes == 0 || ply >= MAX_PLY {
            return Ok(None);
        }
        let mut near = 1..=2 * state.stones_per_turn;
        if near.all(|lack| state.spans.lacking(state.mover(), lack).next().is_none()) {
            return Ok(None);
        }
        let key = self.key();
        if let Some(entry) = self.table.get(key, ply).filter(|entry| entry.proves_win()) {
            return Ok(Some(entry.value));
        }
        let has_failed =
            self.table.get(key ^ FAILED_ATTACK, ply).is_some_and(|entry| entry.depth >= turns);
        if has_failed {
            return Ok(None);
        }
        let attacks = self.attacks(&[]);
        let proof = self.attack(&attacks, turns, ply)?;
        if proof.is_none() && self.threat_nodes > 0 {
            let entry = Entry { best: None, value: 0, depth: turns, bound: Bound::Upper };
            self.table.put(key ^ FAILED_ATTACK, ply, entry);
        }
        Ok(proof)
    }

    /// Tries each of these as the attacker's next stone.
    fn attack(&mut self, attacks: &[Point], turns: i32, ply: i32) -> Proof {
        let is_last = self.state.now.left == 1;
        for (index, &point) in attacks.iter().enumerate() {
            if self.threat_nodes == 0 {
                break;
            }
            self.threat_nodes -= 1;
            let proof = self.after(point, |next| match is_last {
                true => next.defend(turns - 1, ply + 1),
                false => {
                    let attacks = next.attacks(&attacks[..index]);
                    next.attack(&attacks, turns, ply + 1)
                }
            })?;
            if let Some(value) = proof {
                let entry = Entry { best: Some(point), value, depth: 0, bound: Bound::Lower };
                self.table.put(self.key(), ply, entry);
                return Ok(proof);
            }
        }
        Ok(None)
    }

    /// The stones that may make this a forcing turn, the likeliest first. Those `tried` have been the
    /// turn's first already.
    fn attacks(&mut self, tried: &[Point]) -> Points {
        match self.state.stones_per_turn {
            1 => self.single_attacks(),
            _ => self.double_attacks(tried),
        }
    }

    fn single_attacks(&mut self) -> Points {
        let (state, mover) = (&self.state, self.state.mover());
        let dangers = state.dangers();
        if !dangers.is_empty() {
            return state.blocks(&dangers);
        }
        for gaps in state.lacking(mover, 2) {
            match (&gaps[..], state.supports[gaps[0] as usize]) {
                (&[_], Support::Point(below)) => self.tally.add(below, 8),
                _ => gaps.iter().for_each(|&gap| self.tally.add(gap, 4)),
            }
        }
        let mut rated = self.tally.take();
        // A lone threat that builds nothing new leads nowhere, unless its block lets another fall due.
        rated.retain_mut(|(worth, point)| {
            let spans = state.spans.through(*point).iter();
            worth.0 += spans.filter(|&&span| state.spans.lack(span, mover) == 3).count() as i32;
            state.is_playable(*point) && (worth.0 > 4 || state.has_gravity)
        });
        rated.sort_unstable();
        rated.iter().map(|&(_, point)| point).collect()
    }

    fn double_attacks(&mut self, tried: &[Point]) -> Points {
        let (state, left) = (&self.state, self.state.now.left);
        let (dangers, own) =
            (state.dangers(), state.lacking(state.mover(), 2).collect::<Threats>());
        let is_forcing = !can_block(&own, &[], 1);
        let near: Vec<_> =
            state.lacking(state.mover(), if is_forcing { 4 } else { 2 + left }).collect();
        let mut points = state.blocks(&dangers);
        if dangers.is_empty() {
            for gaps in &near {
                gaps.iter().for_each(|&gap| self.tally.add(gap, ATTACK[gaps.len()]));
            }
            let mut rated = self.tally.take();
            // Two threats need two spans. A stone in just one comes second, after one in more.
            let least = match left {
                _ if is_forcing => 0,
                1 if own.is_empty() => 2 * ATTACK[3],
                1 => ATTACK[3],
                _ => 2 * ATTACK[4],
            };
            rated.retain(|&(worth, _)| worth.0 >= least);
            rated.sort_unstable();
            points.extend(rated.iter().map(|&(_, point)| point).filter(|at| !tried.contains(at)));
        }
        if left == 1 && is_forcing {
            points.truncate(SPARE_STONES);
        } else if left == 1 {
            points.retain(|&mut point| {
                let without =
                    |gaps: &Gaps| gaps.iter().copied().filter(|&gap| gap != point).collect();
                let is_threat = |gaps: &&Gaps| gaps.len() <= 2 + usize::from(gaps.contains(&point));
                let threats: Threats = near.iter().filter(is_threat).map(without).collect();
                !can_block(&threats, &[], 1)
            });
        }
        points
    }

    /// The slowest win, if there is one against every way to block.
    fn defend(&mut self, turns: i32, ply: i32) -> Proof {
        let (threats, left) = (self.state.dangers(), self.state.now.left);
        if threats.is_empty() || self.state.win().is_some() {
            return Ok(None);
        }
        let mut slowest = WIN - self.end_of_next_turn(ply);
        for block in self.state.blocks(&threats) {
            let proof = self.after(block, |next| match left {
                1 => next.win_by_threats(turns, ply + 1),
                _ => next.defend(turns, ply + 1),
            })?;
            let Some(value) = proof else { return Ok(None) };
            slowest = slowest.min(value);
        }
        Ok(Some(slowest))
    }
}
