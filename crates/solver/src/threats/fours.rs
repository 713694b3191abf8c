//! Victory by continuous fours (VCF): each attacking stone threatens to win with the next.
//!
//! A depth-first search finds a long, narrow win at once, but can lose itself among fours that have
//! nothing to do with each other. So it takes turns with a limited discrepancy search, which allows only
//! so many *detours*: fours that do not build on the one before. The two share their failures.

use super::forced::Legality;
use super::key::{Key, Placed};
use super::state::{Points, State};
use crate::meter::{LimitReached, Meter};
use crate::table::TranspositionTable;
use crate::worker::{Halted, Worker};
use kinarow_core::spans::Point;
use kinarow_core::{Board, Move, Player};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::cmp::Reverse;
use std::sync::atomic::AtomicU64;

/// The search recurses once for each stone.
const MAX_STONES: u32 = 1024;
/// The nodes of each search's first turn. They double with every round.
const FIRST_NODES: u64 = 1000;
const BYTES_PER_ENTRY: usize = 192;
/// A larger table would take longer to rehash than a time limit can wait.
const MOST_ENTRIES: usize = 1 << 20;
/// A number of detours that is never used up.
const ANY: u32 = u32::MAX;

enum Verdict {
    /// The moves to the end against the longest defence, the last one first.
    Wins(Vec<Move>),
    /// There is no win at all if the failure is complete, and otherwise none with so few detours.
    Fails { is_complete: bool },
}

const NO_WIN: Verdict = Verdict::Fails { is_complete: true };

/// A stone that makes a four.
struct Four {
    point: Point,
    is_detour: bool,
}

pub(crate) struct Fours<'a> {
    state: State,
    attacker: Player,
    is_attackers_turn: bool,
    placed: Placed,
    /// The detours with which the attacker, to move, has no win. The stones allowed never rise.
    failures: FxHashMap<Key, u32>,
    room: usize,
    /// Whether a line has been cut short by the stones allowed.
    has_met_horizon: bool,
    progress: Option<&'a AtomicU64>,
}

impl<'a> Fours<'a> {
    /// A search from an unfinished position, whose transposition table takes so many bytes at most.
    pub(crate) fn new(
        board: &impl Board,
        attacker: Player,
        bytes: usize,
        meter: &Meter,
        progress: Option<&'a AtomicU64>,
    ) -> Result<Self, LimitReached> {
        Ok(Self {
            state: State::of(board, meter)?,
            attacker,
            is_attackers_turn: board.to_move() == attacker,
            placed: Placed::new(board.size().area()),
            failures: FxHashMap::default(),
            room: (bytes / BYTES_PER_ENTRY).min(MOST_ENTRIES),
            has_met_horizon: false,
            progress,
        })
    }

    /// Whether the attacker has just moved, and has made neither a four nor an open three.
    pub(crate) fn is_quiet(&self) -> bool {
        !self.is_attackers_turn && self.state.is_calm(self.attacker)
    }

    /// The moves of a win within so many stones. It then spends up to `nodes_to_shorten` on a quicker one.
    pub(crate) fn solve(
        mut self,
        stones: u32,
        nodes_to_shorten: u64,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Move>>, Halted> {
        let Some(mut line) = self.find(stones.min(MAX_STONES), meter)? else {
            let is_proved = stones <= MAX_STONES || !self.has_met_horizon;
            return if is_proved { Ok(None) } else { Err(Halted::TooDeep) };
        };
        let mut spare = meter.fork(nodes_to_shorten.min(meter.nodes_left()));
        while let Ok(Some(quicker)) = self.find(stone_count(&line) - 1, &mut spare) {
            line = quicker;
        }
        meter.add_nodes(spare.nodes());
        line.reverse();
        Ok(Some(line))
    }

    fn find(&mut self, stones: u32, meter: &mut Meter) -> Result<Option<Vec<Move>>, Halted> {
        let (mut detours, mut nodes, mut is_depth_first) = (0, FIRST_NODES, false);
        loop {
            meter.check()?;
            let turn = meter.fork(nodes.min(meter.nodes_left()));
            let mut worker = Worker::new(TranspositionTable::NONE, None, turn, self.progress);
            let allowed = if is_depth_first { ANY } else { detours };
            let verdict = match self.is_attackers_turn {
                true => self.attack(stones, allowed, None, &mut worker),
                false => self.defend(stones, allowed, None, &mut worker),
            };
            meter.add_nodes(worker.finish());
            match verdict {
                Ok(Verdict::Wins(line)) => return Ok(Some(line)),
                Ok(Verdict::Fails { is_complete: true }) => return Ok(None),
                Ok(Verdict::Fails { is_complete: false }) => detours += 1,
                Err(Halted::Interrupted) => {
                    nodes = nodes.saturating_mul(1 + u64::from(is_depth_first));
                    is_depth_first = !is_depth_first;
                }
                Err(cause) => return Err(cause),
            }
        }
    }

    /// The attacker is to move, and its `last` four was on that point.
    fn attack(
        &mut self,
        stones: u32,
        detours: u32,
        last: Option<Point>,
        worker: &mut Worker,
    ) -> Result<Verdict, Halted> {
        worker.visit(16)?;
        if let Some(point) = self.state.winning_point(self.attacker).filter(|_| stones > 0) {
            return Ok(Verdict::Wins(vec![self.state.cell(point).into()]));
        } else if stones < 2 {
            self.has_met_horizon = true;
            return Ok(NO_WIN);
        } else if let Some(&known) = self.failures.get(self.placed.key())
            && known >= detours
        {
            return Ok(Verdict::Fails { is_complete: known == ANY });
        }
        let (mut is_complete, nodes) = (true, worker.nodes());
        for Four { point, is_detour } in self.fours(last) {
            let cost = u32::from(is_detour && detours != ANY);
            let Some(detours) = detours.checked_sub(cost) else {
                is_complete = false;
                continue;
            };
            if self.is_foul(point, self.attacker)? {
                continue;
            }
            match self.after(point, self.attacker, |search| {
                search.defend(stones - 1, detours, Some(point), worker)
            })? {
                Verdict::Fails { is_complete: own } => is_complete &= own,
                win => return Ok(win),
            }
        }
        if worker.nodes() > nodes && self.room > 0 {
            if self.failures.len() >= self.room {
                self.failures.clear();
            }
            self.failures.insert(self.placed.key().into(), if is_complete { ANY } else { detours });
        }
        Ok(Verdict::Fails { is_complete })
    }

    /// The defender is to move. Unless it faces a four, the attack is over.
    fn defend(
        &mut self,
        stones: u32,
        detours: u32,
        last: Option<Point>,
        worker: &mut Worker,
    ) -> Result<Verdict, Halted> {
        let (defender, threats) = (self.attacker.opponent(), self.state.threats(self.attacker, 1));
        if stones == 0 || threats.is_empty() || self.state.winning_point(defender).is_some() {
            return Ok(NO_WIN);
        }
        let mut replies = Points::new();
        for point in self.state.answers(&threats, defender, 1) {
            replies.extend((!self.is_foul(point, defender)?).then_some(point));
        }
        if replies.is_empty() {
            // Every other stone loses alike, so one stands for all.
            let gaps: Points = self.state.spans.gaps(threats[0]).collect();
            let Some(point) = self.first_legal(&gaps, defender)? else {
                let mut line = vec![self.state.cell(gaps[0]).into()];
                // A side that cannot pass has to make that foul.
                line.extend(self.state.rules.allows_pass().then_some(Move::Pass));
                return Ok(Verdict::Wins(line));
            };
            replies.push(point);
        }
        let mut longest = Vec::new();
        for point in replies {
            match self
                .after(point, defender, |search| search.attack(stones - 1, detours, last, worker))?
            {
                Verdict::Wins(line) if stone_count(&line) > stone_count(&longest) => longest = line,
                Verdict::Wins(_) => {}
                failure => return Ok(failure),
            }
        }
        Ok(Verdict::Wins(longest))
    }

    /// The verdict of `search` once this stone is placed. It takes the stone back even after an error.
    fn after(
        &mut self,
        point: Point,
        player: Player,
        search: impl FnOnce(&mut Self) -> Result<Verdict, Halted>,
    ) -> Result<Verdict, Halted> {
        self.state.place(point, player);
        self.placed.toggle(point, player);
        let mut verdict = search(self);
        self.placed.toggle(point, player);
        self.state.undo();
        if let Ok(Verdict::Wins(line)) = &mut verdict {
            line.push(self.state.cell(point).into());
        }
        verdict
    }

    /// The stones that may make a four, the likeliest first. Against a counter-four, only the blocks.
    #[inline(never)]
    fn fours(&self, last: Option<Point>) -> SmallVec<[Four; 8]> {
        let (spans, attacker) = (&self.state.spans, self.attacker);
        let counters = self.state.threats(attacker.opponent(), 1);
        if !counters.is_empty() {
            let blocks = self.state.answers(&counters, attacker, 1).into_iter();
            return blocks.map(|point| Four { point, is_detour: false }).collect();
        }
        let is_promising = |&&span: &&u32| spans.lack(span, attacker) <= 3;
        let built_on = last.iter().flat_map(|&last| spans.through(last)).filter(is_promising);
        let near: Points = built_on.flat_map(|&span| spans.gaps(span)).collect();
        let mut pairs = self.state.forcing(attacker);
        pairs.sort_unstable();
        let rate = |pairs: &[(Point, Point, u32)]| {
            let point = pairs[0].0;
            let is_fork = pairs[0].1 != pairs[pairs.len() - 1].1;
            let is_detour = !is_fork && last.is_some() && !near.contains(&point);
            let gain = spans.through(point).iter().filter(is_promising).count();
            (!is_fork, is_detour, Reverse(gain), point)
        };
        let mut rated: SmallVec<[_; 32]> = pairs.chunk_by(|a, b| a.0 == b.0).map(rate).collect();
        rated.sort_unstable();
        rated.into_iter().map(|(_, is_detour, _, point)| Four { point, is_detour }).collect()
    }

    /// A point that is no foul: one of the `preferred`, or else any.
    fn first_legal(&self, preferred: &[Point], player: Player) -> Result<Option<Point>, Halted> {
        for point in preferred.iter().copied().chain(self.state.empty_points()) {
            if !self.is_foul(point, player)? {
                return Ok(Some(point));
            }
        }
        Ok(None)
    }

    fn is_foul(&self, point: Point, player: Player) -> Result<bool, Halted> {
        Ok(self.state.legality(point, player).map_err(Halted::Tangled)? == Legality::Foul)
    }
}

pub(crate) fn stone_count(line: &[Move]) -> u32 {
    line.iter().filter(|&&mv| mv != Move::Pass).count() as u32
}
