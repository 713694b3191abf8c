//! Whether the attacker wins within a few stones, by any moves at all.
//!
//! Threats narrow the moves down. Where there are none, the attacker first makes a null move, and then
//! tries only the relevance zone of the defence against that. A defender who answers with threats of its
//! own uses the attacker's stones up, and that keeps the zone small.

use super::forced::{Legality, Worth};
use super::fours::Fours;
use super::state::{Points, State};
use super::zone::Zone;
use crate::score;
use crate::worker::{Halted, Worker};
use kinarow_core::spans::{LISTED, Point};
use kinarow_core::{Move, Player, Turn};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::cmp::Reverse;

/// The search recurses once for each stone.
pub(crate) const MAX_STONES: u32 = 64;
/// Positions go into the table from this many stones before the horizon.
const LEAST_STONES_TO_STORE: u32 = 7;
/// With so many stones of the attacker's to come, the defender looks whether fours are threatened.
const SHARE_TO_TEST_FOURS: usize = 4;
/// With no more, it tries its killer move before it lists any other.
const SHARE_TO_TRUST_KILLER: usize = 3;
const ATTACK: Worth = Worth { own: [0, 4096, 64, 24, 3, 0], other: [0, 4096, 24, 6, 0, 0] };
const DEFENCE: Worth = Worth { own: [0, 4096, 256, 40, 3, 0], other: [0, 4096, 64, 24, 3, 0] };
const KILLER: u32 = 100;
const BYTES_PER_ENTRY: usize = 192;
/// A larger table would take longer to rehash than a time limit can wait.
const MOST_ENTRIES: usize = 1 << 20;
/// Within so many stones the defender places too few for a foul on a point that was idle.
const TOO_FEW_FOR_A_FOUL: u32 = 8;

/// The stones placed since the root, sorted, with their owners.
type Key = (SmallVec<[u32; 10]>, Turn);

pub(crate) struct FullWidth {
    state: State,
    root_turn: Turn,
    /// The stones that the question in hand allows.
    horizon: u32,
    attacker: Player,
    path: Vec<u32>,
    /// The attacker does not win within the first number of stones, and wins within the second.
    table: FxHashMap<Key, [u32; 2]>,
    room: usize,
    /// For each number of stones left, the move that last succeeded.
    killers: Vec<Option<Point>>,
    /// Below a null move, what the defence has relied on.
    trace: Option<Zone>,
    /// Some points that were idle for the defender at the root.
    idle: Vec<Point>,
}

type Found = Result<Option<Move>, Halted>;

impl FullWidth {
    /// A search from an unfinished position, whose transposition table takes so many bytes at most.
    pub(crate) fn new(state: State, turn: Turn, attacker: Player, bytes: usize) -> Self {
        let idle = state.empty_points().filter(|&point| state.is_idle(point, attacker.opponent()));
        Self {
            idle: idle.take(4 * MAX_STONES as usize).collect(),
            state,
            root_turn: turn,
            horizon: 0,
            attacker,
            path: Vec::new(),
            table: FxHashMap::default(),
            room: (bytes / BYTES_PER_ENTRY).min(MOST_ENTRIES),
            killers: vec![None; MAX_STONES as usize + 1],
            trace: None,
        }
    }

    /// A move by which the side to move gets its way: the attacker's win within so many stones, at
    /// least one, or none. After an interruption it can be asked again.
    pub(crate) fn find(&mut self, stones: u32, worker: &mut Worker) -> Found {
        (self.horizon, self.trace) = (stones, None);
        self.find_move(self.root_turn, stones, worker)
    }

    fn attacker_wins(
        &mut self,
        turn: Turn,
        stones: u32,
        worker: &mut Worker,
    ) -> Result<bool, Halted> {
        if stones == 0 || self.state.empty_count == 0 {
            return Ok(false);
        } else if self.is_hopeless(turn, stones) {
            self.trace_spans(self.share(turn, stones));
            return Ok(false);
        }
        let is_attack = turn.player() == self.attacker;
        let key = (is_attack && stones >= LEAST_STONES_TO_STORE).then(|| self.key(turn));
        match key.as_ref().and_then(|key| self.table.get(key)) {
            // A defence that is being traced must be seen whole.
            Some(&[not_within, _]) if stones <= not_within && self.narrow_trace().is_none() => {
                return Ok(false);
            }
            Some(&[_, within]) if stones >= within => return Ok(true),
            _ => {}
        }
        let wins = self.find_move(turn, stones, worker)?.is_some() == is_attack;
        if let Some(key) = key {
            if self.table.len() >= self.room {
                self.table.clear();
            }
            self.table.entry(key).or_insert([0, u32::MAX])[usize::from(wins)] = stones;
        }
        Ok(wins)
    }

    fn key(&self, turn: Turn) -> Key {
        let mut stones = SmallVec::from_slice(&self.path);
        stones.sort_unstable();
        (stones, turn)
    }

    /// The attacker's stones among so many, if nobody passes.
    #[inline]
    fn share(&self, turn: Turn, stones: u32) -> usize {
        let movers = match self.state.rules.stones_per_turn() {
            1 => stones.div_ceil(2) as usize,
            _ => score::movers_share(stones as i32, turn, self.state.rules) as usize,
        };
        if turn.player() == self.attacker { movers } else { stones as usize - movers }
    }

    /// Whether it is plain to see that the attacker has too few stones left.
    fn is_hopeless(&self, turn: Turn, stones: u32) -> bool {
        let (state, attacker) = (&self.state, self.attacker);
        let is_short = match self.share(turn, stones) {
            2 if state.rules.stones_per_turn() == 1 => state.is_calm(attacker),
            share @ ..=LISTED => {
                (1..=share).all(|missing| state.spans.lacking(attacker, missing).next().is_none())
            }
            share => state.spans.all().all(|span| state.spans.lack(span, attacker) > share),
        };
        // A defender with fouls could be made to lose by one, or to pass and give stones away.
        let defender = attacker.opponent();
        let mut idle = self.idle.iter().filter(|&&point| state.is_idle(point, defender));
        let mut has_safe_moves =
            || stones <= TOO_FEW_FOR_A_FOUL && idle.nth(self.horizon as usize).is_some();
        is_short && (!state.rules.restricts(defender) || has_safe_moves())
    }

    fn find_move(&mut self, turn: Turn, stones: u32, worker: &mut Worker) -> Found {
        worker.visit(4)?;
        let (mover, rules) = (turn.player(), self.state.rules);
        if let Some(point) = self.state.winning_point(mover) {
            self.trace_threats(mover, 1);
            return Ok(Some(self.state.cell(point).into()));
        }
        if mover != self.attacker && turn.is_pass_pending() {
            // A second pass draws, whatever the threats.
            return Ok(Some(Move::Pass));
        }
        // Against the attacker, only a threat that it has the stones for counts.
        let (is_attack, next_turn) = (mover == self.attacker, usize::from(rules.stones_per_turn()));
        let reach = if is_attack { next_turn } else { next_turn.min(self.share(turn, stones)) };
        let threats = self.state.threats(mover.opponent(), reach);
        if !threats.is_empty() {
            if is_attack {
                self.trace_threats(mover.opponent(), reach);
                self.trace_spans(turn.stones_left().into());
            }
            let answers = self.state.answers(&threats, mover, turn.stones_left().into());
            self.try_points(answers, turn, stones, worker)
        } else if is_attack {
            self.attack(turn, stones, worker)
        } else {
            self.defend(turn, stones, worker)
        }
    }

    fn attack(&mut self, turn: Turn, stones: u32, worker: &mut Worker) -> Found {
        let (rules, defender) = (self.state.rules, self.attacker.opponent());
        if rules.stones_per_turn() == 1
            && let Some(answers) = self.state.fork_answers(defender)
        {
            self.trace_threats(defender, 2);
            self.trace_spans(2);
            return self.try_points(answers, turn, stones, worker);
        }
        self.trace_spans(self.share(turn, stones));
        let outer = self.trace.replace(Zone::default());
        let null_wins = self.attacker_wins(turn.after_stone(rules), stones - 1, worker)?;
        let mut zone = std::mem::replace(&mut self.trace, outer).unwrap_or_default();
        zone.is_wide |= null_wins;
        self.trace.iter_mut().for_each(|outer| outer.merge(&zone));
        self.try_points(zone.into_moves(&self.state), turn, stones, worker)
    }

    fn defend(&mut self, turn: Turn, stones: u32, worker: &mut Worker) -> Found {
        let (rules, share, defender) = (self.state.rules, self.share(turn, stones), turn.player());
        if rules.stones_per_turn() == 1 && share >= 2 {
            if let Some(answers) = self.state.fork_answers(self.attacker) {
                return self.try_points(answers, turn, stones, worker);
            }
            let mut fours = Fours::new(&mut self.state, self.attacker, worker);
            if share >= SHARE_TO_TEST_FOURS
                && let Some(win) = fours.quickest(stones - 1, 0)?.filter(|win| !win.zone.is_wide)
            {
                return self.try_points(win.zone.into_moves(&self.state), turn, stones, worker);
            }
        }
        let killer = self.killers[stones as usize]
            .filter(|&point| self.state.is_empty(point) && share <= SHARE_TO_TRUST_KILLER);
        if let found @ Some(_) =
            self.try_points(killer.into_iter().collect(), turn, stones, worker)?
        {
            return Ok(found);
        }
        let mut tried = Zone::default();
        tried.add_all(killer);
        self.state.add_gaps(&mut tried, self.attacker, share.clamp(1, 3));
        self.state.add_gaps(&mut tried, defender, 3);
        let likely = Points::from_slice(&tried.points()[usize::from(killer.is_some())..]);
        if let found @ Some(_) = self.try_points(likely, turn, stones, worker)? {
            return Ok(found);
        }
        let others = self.state.empty_points().filter(|&point| !tried.contains(point));
        if let found @ Some(_) = self.try_points(others.collect(), turn, stones, worker)? {
            return Ok(found);
        }
        self.trace.iter_mut().for_each(|trace| trace.is_wide |= rules.allows_pass());
        let holds =
            rules.allows_pass() && !self.attacker_wins(turn.after_pass(rules), stones, worker)?;
        Ok(holds.then_some(Move::Pass))
    }

    /// The first of these points, the likeliest first, on which the side to move gets its way.
    fn try_points(
        &mut self,
        mut points: Points,
        turn: Turn,
        stones: u32,
        worker: &mut Worker,
    ) -> Found {
        let (mover, killer) = (turn.player(), self.killers[stones as usize]);
        if points.len() > 1 {
            worker.add_effort(points.len() / 4);
            let worth = if mover == self.attacker { &ATTACK } else { &DEFENCE };
            let rate = |point| {
                self.state.rate(point, mover, worth)
                    + if Some(point) == killer { KILLER } else { 0 }
            };
            let mut rated: SmallVec<[_; 32]> =
                points.iter().map(|&point| (Reverse(rate(point)), point)).collect();
            rated.sort_unstable();
            points = rated.into_iter().map(|(_, point)| point).collect();
        }
        for point in points {
            if self.succeeds(point, turn, stones, worker)? {
                self.killers[stones as usize] = Some(point);
                return Ok(Some(self.state.cell(point).into()));
            }
        }
        Ok(None)
    }

    fn succeeds(
        &mut self,
        point: Point,
        turn: Turn,
        stones: u32,
        worker: &mut Worker,
    ) -> Result<bool, Halted> {
        worker.visit(2)?;
        let (mover, is_attack) = (turn.player(), turn.player() == self.attacker);
        let legality = self.state.legality(point, mover)?;
        let extent = self.trace.as_ref().map(Zone::extent);
        let mut succeeds = false;
        if legality != Legality::Foul {
            self.state.place(point, mover);
            self.path.push(2 * point + mover as u32);
            let wins = self.attacker_wins(turn.after_stone(self.state.rules), stones - 1, worker);
            self.path.pop();
            self.state.undo();
            succeeds = wins? == is_attack;
        }
        match self.trace.as_mut().zip(extent) {
            Some((trace, _)) if is_attack => trace.is_wide |= legality == Legality::Foul,
            Some((trace, _)) if succeeds => {
                trace.add(point);
                trace.is_wide |= legality == Legality::Delicate;
            }
            Some((trace, extent)) => trace.shrink_to(extent),
            None => {}
        }
        Ok(succeeds)
    }

    fn narrow_trace(&self) -> Option<&Zone> {
        self.trace.as_ref().filter(|trace| !trace.is_wide)
    }

    /// Notes that the defence relies on the attacker's having no more spans that so many stones fill.
    fn trace_spans(&mut self, stones: usize) {
        if let Some(trace) = self.trace.as_mut().filter(|trace| !trace.is_wide) {
            trace.is_wide = stones + 1 >= self.state.rules.k().into();
            if !trace.is_wide {
                self.state.add_gaps(trace, self.attacker, stones + 1);
            }
        }
    }

    /// Notes the threats that `player` has with so many stones, if that is the defender.
    fn trace_threats(&mut self, player: Player, stones: usize) {
        if let Some(trace) = self.trace.as_mut().filter(|_| player != self.attacker) {
            self.state.add_spoilers(trace, player, stones.min(LISTED));
        }
    }
}
