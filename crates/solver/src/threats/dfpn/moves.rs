//! The moves of a position.

use super::super::fours::{ANY, Fours, Win};
use super::super::state::{PASS, Points};
use super::super::zone::Zone;
use super::estimates::{self, Attacker};
use super::table::{Edge, Value};
use super::{Attacks, Dfpn};
use crate::score;
use crate::worker::{Halted, Worker};
use kinarow_core::spans::{LISTED, Point};
use std::cmp::Reverse;

/// Stands, among a defender's moves, for all that ignore the threat.
pub(super) const ELSEWHERE: Point = PASS - 1;
/// How far the quick test for fours looks: for the attacker's, and for the defender's.
const STONES_OF_PLAIN_THREAT: u32 = 31;
const STONES_OF_COUNTER_ATTACK: u32 = 9;
/// How many quiet moves are tried, and the stones that one needs: a three, a four and a five follow it.
const QUIET_MOVES: u8 = 12;
const STONES_OF_QUIET_MOVE: u32 = 7;

pub(super) enum Expansion {
    Moves(Vec<Edge>),
    /// The attacker is to move, and wins by fours.
    Fours(Box<Win>),
    Fails,
}

/// What the defender is up against.
pub(super) struct Threat {
    /// The points where a stone might stop it or delay it.
    pub(super) zone: Zone,
    /// The stones to the end after a stone anywhere else, that one included.
    pub(super) plies: u32,
}

impl Dfpn {
    #[inline(never)]
    pub(super) fn expand(&mut self, worker: &mut Worker) -> Result<Expansion, Halted> {
        worker.visit(16)?;
        let expansion = match self.stones_left() {
            0 => Expansion::Fails,
            _ if self.turn().player() == self.attacker => self.attacks(worker)?,
            _ => self.defences(worker)?,
        };
        if let Expansion::Moves(edges) = &expansion {
            worker.add_effort(edges.len());
        }
        Ok(expansion)
    }

    /// The attacker's quickest win by fours within so many stones, were it to move.
    pub(super) fn fours(
        &mut self,
        stones: u32,
        is_complete: bool,
        trace: Option<&mut Zone>,
        worker: &mut Worker,
    ) -> Result<Option<Box<Win>>, Halted> {
        let mut fours = Fours::new(&mut self.state, self.attacker, worker);
        fours.trace = trace;
        if !is_complete {
            return fours.quickest(stones.min(STONES_OF_PLAIN_THREAT), 0);
        }
        self.failures.clear();
        fours.failures = Some(&mut self.failures);
        fours.quickest(stones, ANY)
    }

    /// A quick look for a win by fours of the defender's, were it to move.
    fn counter_attack(&mut self, worker: &mut Worker) -> Result<Option<Box<Win>>, Halted> {
        Fours::new(&mut self.state, self.attacker.opponent(), worker)
            .quickest(STONES_OF_COUNTER_ATTACK, 0)
    }

    fn attacks(&mut self, worker: &mut Worker) -> Result<Expansion, Halted> {
        let (attacker, turn, stones) = (self.attacker, self.turn(), self.stones_left());
        let per_turn = usize::from(self.state.rules.stones_per_turn());
        // What the search for fours lacked shows where a stone may be a threat.
        let (is_complete, mut threats) = (self.attacks == Attacks::AllThreats, Zone::default());
        let (reach, least) = if per_turn == 1 { (stones, 4) } else { (1, 2) };
        if let Some(win) = self.fours(reach, is_complete, Some(&mut threats), worker)? {
            return Ok(Expansion::Fours(win));
        } else if stones < least {
            return Ok(Expansion::Fails);
        }
        let counters = self.state.threats(attacker.opponent(), per_turn);
        if !counters.is_empty() {
            let blocks = self.state.answers(&counters, attacker, turn.stones_left().into());
            let edges = blocks.iter().map(|&point| Edge::new(point, estimates::BLOCK));
            return Ok(Expansion::Moves(edges.collect()));
        }
        threats.is_wide &= is_complete;
        let mut counter = None;
        if per_turn > 1 {
            let share = score::movers_share(stones as i32, turn, self.state.rules) as usize;
            threats = Zone::default();
            self.state.add_gaps(
                &mut threats,
                attacker,
                share.min(per_turn + usize::from(turn.stones_left())),
            );
        } else {
            counter = self.counter_attack(worker)?.filter(|counter| !counter.zone.is_wide);
        }
        let mut quiet = Points::new();
        if self.ply().is_quiet && stones >= STONES_OF_QUIET_MOVE {
            let mut useful = Zone::default();
            self.state.add_gaps(&mut useful, attacker, LISTED);
            quiet
                .extend(self.state.distinct_empty_points().filter(|&point| useful.contains(point)));
        }
        let mut moves = [threats.into_moves(&self.state), quiet];
        if let Some(counter) = counter {
            moves.iter_mut().for_each(|moves| moves.retain(|point| counter.zone.contains(*point)));
        }
        Ok(Expansion::Moves(self.rate_attacks(moves)))
    }

    fn rate_attacks(&self, [threats, mut quiet]: [Points; 2]) -> Vec<Edge> {
        let context = self.ply().context;
        let attacker = Attacker::new(&self.state, self.attacker, context.last);
        let mut edges: Vec<_> =
            threats.iter().map(|&point| Edge::new(point, attacker.threat(point))).collect();
        let hint = self.hints.get(context);
        if let Some(index) = edges.iter().position(|edge| Some(edge.point) == hint) {
            edges.iter_mut().for_each(|edge| edge.value.proof += estimates::NOT_THE_HINT);
            edges[index].value = estimates::HINT;
        }
        quiet.sort_by_cached_key(|&point| Reverse(attacker.rate_quiet_move(point)));
        for (&point, rank) in quiet.iter().zip(0..QUIET_MOVES) {
            edges.push(Edge { point, value: estimates::quiet_move(rank), quiet_rank: Some(rank) });
        }
        edges
    }

    /// The threat that the defender, who is to move and has no win at once, must meet.
    pub(super) fn threat(&mut self, worker: &mut Worker) -> Result<Option<Threat>, Halted> {
        let (attacker, stones, mut zone) = (self.attacker, self.stones_left(), Zone::default());
        let left = u32::from(self.turn().stones_left());
        let per_turn = u32::from(self.state.rules.stones_per_turn());
        let threats =
            self.state.threats(attacker, per_turn.min(stones.saturating_sub(left)) as usize);
        if let Some(lack) = threats.iter().map(|&span| self.state.spans.lack(span, attacker)).max()
        {
            zone.add_all(self.state.answers(&threats, attacker.opponent(), left as usize));
            return Ok(Some(Threat { zone, plies: left + lack as u32 }));
        } else if per_turn > 1 || stones < 4 {
            return Ok(None);
        } else if let Some(answers) = self.state.fork_answers(attacker) {
            zone.add_all(answers);
            return Ok(Some(Threat { zone, plies: 4 }));
        }
        let win = self.fours(stones - 1, self.attacks == Attacks::AllThreats, None, worker)?;
        Ok(win.map(|win| Threat { plies: 1 + win.plies(), zone: win.zone }))
    }

    fn defences(&mut self, worker: &mut Worker) -> Result<Expansion, Halted> {
        let defender = self.attacker.opponent();
        // A second pass draws, whatever the threats.
        if self.state.winning_point(defender).is_some() || self.turn().is_pass_pending() {
            return Ok(Expansion::Fails);
        }
        let threat = self.threat(worker)?;
        let is_free = self.state.rules.stones_per_turn() == 1
            && threat.as_ref().is_none_or(|threat| threat.plies > 2);
        if threat.is_none() && !self.ply().is_quiet
            || is_free && self.counter_attack(worker)?.is_some()
        {
            return Ok(Expansion::Fails);
        }
        let state = &self.state;
        let all = || state.distinct_empty_points().chain(state.rules.allows_pass().then_some(PASS));
        let Some(Threat { zone, plies }) = threat else {
            let edges =
                all().map(|point| Edge::new(point, estimates::answer(state, point, defender)));
            return Ok(Expansion::Moves(edges.collect()));
        };
        let near = zone.points().iter().filter(|&&point| state.is_empty(point));
        let mut edges: Vec<_> = near
            .map(|&point| Edge::new(point, estimates::defence(state, point, defender)))
            .collect();
        if zone.is_wide {
            let far = all().filter(|&point| !zone.contains(point));
            edges.extend(far.map(|point| Edge::new(point, estimates::FAR_DEFENCE)));
        } else {
            edges.push(Edge::new(ELSEWHERE, Value::win(plies)));
        }
        Ok(Expansion::Moves(edges))
    }
}
