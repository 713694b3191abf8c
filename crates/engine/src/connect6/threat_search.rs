//! Wins by turns that each take both of the other side's stones to block. Every defence is tried.

use super::search::Search;
use super::state::{Gaps, Points, Threats, takes_one_stone};
use crate::point::{Point, PointSet};
use crate::score::{Value, WIN};
use crate::stage;
use crate::transposition::{Bound, Entry, FAILED_ATTACK};
use kinarow_solver::LimitReached;
use std::cmp::Reverse;

/// The value of the attacker's win, if one was found.
type Proof = Result<Option<Value>, LimitReached>;

/// The most turns that the root looks ahead.
const MAX_TURNS: i32 = 14;
/// How many places are tried for a stone that the threats do not need.
const SPARE_STONES: usize = 3;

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
        let proof = self.table.get(self.state.key(), 0).filter(|entry| entry.proves_win())?;
        Some((proof.best?, proof.value))
    }

    /// Looks for a win within so many turns of threats, while its nodes last.
    pub(super) fn win_by_threats(&mut self, turns: i32, ply: i32) -> Proof {
        if let Some(gaps) = self.state.win() {
            return Ok(Some(WIN - ply - gaps.len() as i32));
        }
        let key = self.state.key();
        if let Some(entry) = self.table.get(key, ply).filter(|entry| entry.proves_win()) {
            return Ok(Some(entry.value));
        }
        let has_failed =
            || self.table.get(key ^ FAILED_ATTACK, ply).is_some_and(|entry| entry.depth >= turns);
        if turns == 0 || self.threat_nodes == 0 || has_failed() {
            return Ok(None);
        }
        let proof = self.attack(&mut PointSet::default(), turns, ply)?;
        if proof.is_none() && self.threat_nodes > 0 {
            let entry = Entry { best: None, value: 0, depth: turns, bound: Bound::Upper };
            self.table.put(key ^ FAILED_ATTACK, ply, entry);
        }
        Ok(proof)
    }

    /// Tries the attacker's next stone. Those `tried` have been the turn's first already.
    fn attack(&mut self, tried: &mut PointSet, turns: i32, ply: i32) -> Proof {
        let is_last = self.state.stones_left() == 1;
        for point in self.attacks(tried) {
            if self.threat_nodes == 0 {
                break;
            }
            self.threat_nodes -= 1;
            let proof = self.after(point, |next| match is_last {
                true => next.defend(turns - 1, ply + 1),
                false => next.attack(tried, turns, ply + 1),
            })?;
            if let Some(value) = proof {
                let entry = Entry { best: Some(point), value, depth: 0, bound: Bound::Lower };
                self.table.put(self.state.key(), ply, entry);
                return Ok(proof);
            }
            tried.set(point, !is_last);
        }
        Ok(None)
    }

    /// The stones that may make this a forcing turn, those that fill the most spans first.
    fn attacks(&self, tried: &PointSet) -> Points {
        let (state, left) = (&self.state, self.state.stones_left());
        let (dangers, own) = (state.threats(state.opponent()), state.threats(state.mover()));
        let is_forcing = !takes_one_stone(own.iter());
        let near: Vec<_> =
            state.lacking(state.mover(), if is_forcing { 4 } else { 2 + left }).collect();
        let mut rated: Vec<(Point, i32)> = Vec::new();
        for (gaps, &point) in
            near.iter().flat_map(|gaps| gaps.iter().map(move |point| (gaps, point)))
        {
            let worth = [0, 0, 1, 3, 1][gaps.len()];
            match rated.iter_mut().find(|(known, _)| *known == point) {
                Some((_, sum)) => *sum += worth,
                None => rated.push((point, worth)),
            }
        }
        rated.sort_by_key(|&(_, worth)| Reverse(worth));
        let mut points = match dangers.is_empty() {
            true => {
                rated.iter().map(|&(point, _)| point).filter(|&point| !tried.has(point)).collect()
            }
            false => Points::from_slice(&state.blocks(&dangers)),
        };
        if left == 1 {
            points.retain(|&mut point| {
                let without =
                    |gaps: &Gaps| gaps.iter().copied().filter(|&gap| gap != point).collect();
                let is_threat = |gaps: &&Gaps| gaps.len() <= 2 + usize::from(gaps.contains(&point));
                let threats: Threats = near.iter().filter(is_threat).map(without).collect();
                !takes_one_stone(threats.iter())
            });
            points.truncate(if is_forcing { SPARE_STONES } else { usize::MAX });
        }
        points
    }

    /// The slowest win, if there is one against every way to block.
    fn defend(&mut self, turns: i32, ply: i32) -> Proof {
        let (threats, left) = (self.state.threats(self.state.opponent()), self.state.stones_left());
        if self.state.win().is_some() || threats.is_empty() {
            return Ok(None);
        }
        let mut slowest = WIN - ply - left as i32 - 2;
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
