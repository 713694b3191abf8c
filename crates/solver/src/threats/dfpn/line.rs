//! Reading a proof: its main line, and the defences that matter.

use super::super::forced::{Legality, Worth};
use super::super::state::{PASS, Points};
use super::Dfpn;
use super::moves::{ELSEWHERE, Expansion};
use super::table::Edge;
use crate::worker::{Halted, Worker};
use kinarow_core::spans::Point;
use std::cmp::Reverse;

/// Of the defences that lose alike, the line shows one that at least gets in the way.
const NATURAL: Worth = Worth { own: [0; 6], other: [0, 4096, 256, 16, 1, 0] };

/// A win from the position in hand.
pub(crate) struct Line {
    /// The moves to the end against the longest defence.
    pub(crate) points: Vec<Point>,
    /// So many stones are enough against any defence.
    pub(crate) plies: u32,
}

impl Line {
    pub(crate) fn of(points: Vec<Point>) -> Self {
        Self { plies: points.iter().filter(|&&point| point != PASS).count() as u32, points }
    }
}

impl Dfpn {
    /// The win from the position in hand, if it finds one.
    pub(crate) fn line(&mut self, worker: &mut Worker) -> Result<Option<Line>, Halted> {
        let (depth, mut line) = (self.path.len(), Line::of(Vec::new()));
        let is_won = self.follow(&mut line, worker);
        while self.path.len() > depth {
            self.undo();
        }
        Ok(is_won?
            .then(|| Line { plies: line.plies.max(Line::of(line.points.clone()).plies), ..line }))
    }

    /// Plays the proof out. What the table has lost of it is proved again.
    fn follow(&mut self, line: &mut Line, worker: &mut Worker) -> Result<bool, Halted> {
        while self.prove(worker)? {
            let mover = self.turn().player();
            let Some(id) = self.findings.table.find(self.placed.key(), mover) else {
                let Expansion::Fours(win) = self.expand(worker)? else { break };
                line.points.extend(win.line());
                return Ok(true);
            };
            let edges = self.findings.table.edges(id).to_vec();
            let Edge { point, value, quiet_rank } = match mover == self.attacker {
                true => *edges.iter().find(|edge| edge.value.is_win()).expect("one is proved"),
                false => self.longest_defence(&edges)?,
            };
            line.plies = line.plies.max(value.plies.into());
            line.points.push(point);
            if point != PASS && self.state.legality(point, mover)? == Legality::Foul {
                return Ok(true);
            }
            self.play(point, quiet_rank.is_some());
            let is_ignored = edges.iter().all(|edge| edge.point != point);
            if is_ignored && let Some(fours) = self.carry_out(value.plies.into(), worker)? {
                line.points.extend(fours);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A defence that holds out longest. It is a foul only if the defender has no other move.
    fn longest_defence(&self, edges: &[Edge]) -> Result<Edge, Halted> {
        let (state, defender) = (&self.state, self.turn().player());
        let rate = |point: Point| {
            if point < ELSEWHERE { state.rate(point, defender, &NATURAL) } else { 0 }
        };
        let mut sorted = edges.to_vec();
        sorted.sort_by_cached_key(|edge| Reverse((edge.value.plies, rate(edge.point))));
        for &edge in sorted.iter().filter(|edge| edge.value.plies > 1) {
            if edge.point != ELSEWHERE {
                return Ok(edge);
            }
            let is_unlisted = |point: &Point| edges.iter().all(|edge| edge.point != *point);
            let mut others: Vec<_> = state.empty_points().filter(is_unlisted).collect();
            others.sort_by_cached_key(|&point| Reverse(rate(point)));
            if let Some(point) = state.first_legal(others, defender)? {
                return Ok(Edge { point, ..edge });
            }
        }
        let point = state.empty_points().next().filter(|_| !state.rules.allows_pass());
        Ok(Edge { point: point.unwrap_or(PASS), ..sorted[0] })
    }

    /// The fours by which a threat of so many `plies` wins, now that the defender has moved.
    fn carry_out(&mut self, plies: u32, worker: &mut Worker) -> Result<Option<Vec<Point>>, Halted> {
        if self.state.rules.stones_per_turn() > 1 {
            return Ok(None);
        }
        let win = match self.fours(plies.saturating_sub(1), false, None, worker)? {
            None => self.fours(plies.saturating_sub(1), true, None, worker)?,
            win => win,
        };
        Ok(win.map(|win| win.line().collect()))
    }

    /// The defender's legal moves that stop or delay the threat, or `None` if there is no threat.
    pub(crate) fn real_defences(&mut self, worker: &mut Worker) -> Result<Option<Points>, Halted> {
        let Some(threat) = self.threat(worker)? else { return Ok(None) };
        let mut defences = Points::new();
        for point in threat.zone.into_moves(&self.state) {
            if self.state.legality(point, self.turn().player())? != Legality::Foul {
                self.play(point, false);
                let fours = self.carry_out(threat.plies, worker);
                self.undo();
                defences.extend(fours?.is_none().then_some(point));
            }
        }
        Ok(Some(defences))
    }
}
