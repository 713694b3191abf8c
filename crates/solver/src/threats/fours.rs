//! Victory by continuous fours (VCF): each attacking stone threatens to win with the next.
//!
//! A *detour* is a four that does not build on the one before. With no detours the search is quick and
//! finds most wins, which suits the test for a threat. With any number it is complete.

use super::forced::{Legality, Pairs};
use super::key::{Key, Placed};
use super::state::{PASS, Points, State};
use super::zone::Zone;
use crate::worker::{Halted, Worker};
use kinarow_core::Player;
use kinarow_core::spans::{Point, Span};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::cmp::Reverse;

const BYTES_PER_ENTRY: usize = 192;
/// A larger table would take longer to rehash than a time limit can wait.
const MOST_ENTRIES: usize = 1 << 20;
/// A number of detours that is never used up.
pub(super) const ANY: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Win {
    /// The moves to the end against the longest defence, the last one first.
    reversed: Vec<Point>,
    /// Where one more stone of the defender's might stop it or delay it.
    pub(super) zone: Zone,
}

impl Win {
    pub(super) fn line(&self) -> impl Iterator<Item = Point> {
        self.reversed.iter().rev().copied()
    }

    pub(super) fn plies(&self) -> u32 {
        self.line().filter(|&point| point != PASS).count() as u32
    }
}

pub(super) enum Verdict {
    Wins(Box<Win>),
    /// There is no win at all if the failure is complete, and otherwise none with so few detours.
    Fails {
        is_complete: bool,
    },
}

const NO_WIN: Verdict = Verdict::Fails { is_complete: true };

/// The positions, below one root, in which the attacker is to move and has no win with so many detours.
/// The stones allowed must never rise.
pub(super) struct Failures {
    placed: Placed,
    detours: FxHashMap<Key, u32>,
    room: usize,
}

impl Failures {
    pub(super) fn new(state: &State, bytes: usize) -> Self {
        Self {
            placed: Placed::new(state.spans.point_count()),
            detours: FxHashMap::default(),
            room: (bytes / BYTES_PER_ENTRY).min(MOST_ENTRIES),
        }
    }

    /// Makes it ready for another root.
    pub(super) fn clear(&mut self) {
        self.detours.clear();
        self.detours.shrink_to(64);
    }

    fn get(&self) -> Option<u32> {
        self.detours.get(self.placed.key()).copied()
    }

    fn put(&mut self, detours: u32) {
        if self.detours.len() >= self.room {
            self.detours.clear();
        }
        self.detours.insert(self.placed.key().into(), detours);
    }
}

/// A stone that makes a four. The likelier ones sort first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Four {
    is_detour: bool,
    promise: Reverse<u16>,
    point: Point,
}

/// It leaves the state as it found it, even after an error.
pub(super) struct Fours<'a, 'w> {
    state: &'a mut State,
    attacker: Player,
    worker: &'a mut Worker<'w>,
    pub(super) failures: Option<&'a mut Failures>,
    /// Gathers the points where one more stone of the attacker's might turn a failure into a win.
    pub(super) trace: Option<&'a mut Zone>,
}

impl<'a, 'w> Fours<'a, 'w> {
    pub(super) fn new(state: &'a mut State, attacker: Player, worker: &'a mut Worker<'w>) -> Self {
        Self { state, attacker, worker, failures: None, trace: None }
    }

    /// The quickest win within so many stones, if the attacker were to move.
    pub(super) fn quickest(
        &mut self,
        stones: u32,
        detours: u32,
    ) -> Result<Option<Box<Win>>, Halted> {
        if let Some(trace) = &mut self.trace {
            self.state.add_gaps(trace, self.attacker, 3);
        }
        let (mut best, mut stones) = (None, stones);
        while let Verdict::Wins(win) = self.attack(stones, detours, None)? {
            (stones, self.trace) = (win.plies() - 1, None);
            best = Some(win);
        }
        Ok(best)
    }

    /// The attacker is to move, and its `last` four was on that point.
    pub(super) fn attack(
        &mut self,
        stones: u32,
        detours: u32,
        last: Option<Point>,
    ) -> Result<Verdict, Halted> {
        self.worker.visit(8)?;
        if let Some(point) = self.state.winning_point(self.attacker).filter(|_| stones > 0) {
            let mut win = Box::new(Win { reversed: vec![point], zone: Zone::default() });
            self.state.add_spoilers(&mut win.zone, self.attacker, 1);
            return Ok(Verdict::Wins(win));
        } else if stones < 2 {
            return Ok(NO_WIN);
        }
        let mut fours = SmallVec::new();
        self.list_fours(&mut fours, stones, last);
        self.worker.add_effort(fours.len());
        if !fours.is_empty()
            && let Some(known) = self.failures.as_deref().and_then(Failures::get)
            && known >= detours
        {
            return Ok(Verdict::Fails { is_complete: known == ANY });
        }
        let (mut is_complete, nodes) = (true, self.worker.nodes());
        for &Four { point, is_detour, .. } in &fours {
            let Some(detours) = detours.checked_sub(u32::from(is_detour && detours != ANY)) else {
                is_complete = false;
                continue;
            };
            let legality = self.state.legality(point, self.attacker)?;
            if legality == Legality::Foul {
                self.trace.iter_mut().for_each(|trace| trace.is_wide = true);
                continue;
            }
            match self
                .after(point, self.attacker, |it| it.defend(stones - 1, detours, Some(point)))?
            {
                Verdict::Fails { is_complete: own } => is_complete &= own,
                Verdict::Wins(mut win) => {
                    win.zone.is_wide |= legality == Legality::Delicate;
                    return Ok(Verdict::Wins(win));
                }
            }
        }
        if let Some(failures) = self.failures.as_mut().filter(|_| self.worker.nodes() > nodes) {
            failures.put(if is_complete { ANY } else { detours });
        }
        Ok(Verdict::Fails { is_complete })
    }

    /// The defender is to move. Unless it faces a four, the attack is over.
    pub(super) fn defend(
        &mut self,
        stones: u32,
        detours: u32,
        last: Option<Point>,
    ) -> Result<Verdict, Halted> {
        let (defender, threats) = (self.attacker.opponent(), self.state.threats(self.attacker, 1));
        if stones == 0 || threats.is_empty() || self.state.winning_point(defender).is_some() {
            return Ok(NO_WIN);
        }
        let (mut longest, mut has_foul) = (None::<Box<Win>>, false);
        for point in self.state.answers(&threats, defender, 1) {
            let legality = self.state.legality(point, defender)?;
            if legality == Legality::Foul {
                has_foul = true;
                continue;
            }
            if let Some(trace) = &mut self.trace {
                trace.add(point);
                trace.is_wide |= legality == Legality::Delicate;
            }
            let mut win =
                match self.after(point, defender, |it| it.attack(stones - 1, detours, last))? {
                    Verdict::Wins(win) => win,
                    failure => return Ok(failure),
                };
            if let Some(other) = longest {
                win.zone.merge(&other.zone);
                if other.plies() >= win.plies() {
                    win.reversed = other.reversed;
                }
            }
            longest = Some(win);
        }
        let mut win = match longest {
            Some(win) => win,
            None => self.unanswered(&threats)?,
        };
        if win.plies() > stones {
            return Ok(NO_WIN);
        }
        win.zone.is_wide |= has_foul;
        self.state.add_spoilers(&mut win.zone, self.attacker, 1);
        // One more stone in such a span would give the defender a win of its own here.
        self.state.add_gaps(&mut win.zone, defender, 2);
        Ok(Verdict::Wins(win))
    }

    /// The end of a game in which no legal stone stops these threats. All lose alike, so one stands for all.
    #[inline(never)]
    fn unanswered(&mut self, threats: &[Span]) -> Result<Box<Win>, Halted> {
        let (state, defender) = (&mut *self.state, self.attacker.opponent());
        let gaps: Points = state.spans.gaps(threats[0]).collect();
        let reply =
            state.first_legal(gaps.iter().copied().chain(state.empty_points()), defender)?;
        let reversed = match reply {
            Some(reply) => {
                state.place(reply, defender);
                let last = state.winning_point(self.attacker);
                state.undo();
                vec![last.expect("the reply leaves a threat"), reply]
            }
            None if state.rules.allows_pass() => vec![gaps[0], PASS],
            // A side that cannot pass has to make a foul.
            None => vec![gaps[0]],
        };
        let mut zone = Zone::default();
        zone.is_wide = reply.is_none();
        Ok(Box::new(Win { reversed, zone }))
    }

    /// The verdict of `search` once this stone is placed.
    #[inline]
    fn after(
        &mut self,
        point: Point,
        player: Player,
        search: impl FnOnce(&mut Self) -> Result<Verdict, Halted>,
    ) -> Result<Verdict, Halted> {
        self.state.place(point, player);
        self.failures.iter_mut().for_each(|failures| failures.placed.toggle(point, player));
        let mut verdict = search(self);
        self.failures.iter_mut().for_each(|failures| failures.placed.toggle(point, player));
        self.state.undo();
        if let Ok(Verdict::Wins(win)) = &mut verdict {
            win.reversed.push(point);
            win.zone.add(point);
        }
        verdict
    }

    /// The stones that may make a four, the likeliest first. Against a counter-four, only the blocks.
    #[inline(never)]
    fn list_fours(&mut self, fours: &mut SmallVec<[Four; 8]>, stones: u32, last: Option<Point>) {
        let (state, attacker) = (&*self.state, self.attacker);
        let (spans, defender) = (&state.spans, attacker.opponent());
        if let Some(trace) = &mut self.trace {
            let built_on = last.iter().flat_map(|&last| spans.through(last));
            for &span in built_on.filter(|&&span| spans.lack(span, attacker) <= 3) {
                trace.add_all(spans.gaps(span));
            }
            state.add_spoilers(trace, defender, 1);
        }
        let counters = state.threats(defender, 1);
        if !counters.is_empty() {
            let blocks = state.answers(&counters, attacker, 1).into_iter();
            return fours.extend(blocks.map(|point| Four {
                is_detour: false,
                promise: Reverse(0),
                point,
            }));
        }
        let mut pairs = Pairs::new();
        state.list_fours(&mut pairs, attacker, |_| true);
        pairs.sort_unstable_by_key(|&[point, block]| u64::from(point) << 32 | u64::from(block));
        // With fewer stones than this, the next four has to win outright.
        let enough = if state.rules.restricts(defender) { 4 } else { 5 };
        for same in pairs.chunk_by(|a, b| a[0] == b[0]) {
            let [point, block] = same[0];
            if block != same[same.len() - 1][1] || state.may_be_foul(block, defender) {
                fours.push(Four { is_detour: false, promise: Reverse(u16::MAX), point });
            } else if stones >= enough {
                let (mut threes, mut builds_on_last) = (0u8, last.is_none());
                for &span in
                    spans.through(point).iter().filter(|&&span| spans.lack(span, attacker) <= 3)
                {
                    let points = spans.points(span);
                    threes = threes.saturating_add(u8::from(!points.contains(&block)));
                    builds_on_last |= last.is_some_and(|last| points.contains(&last));
                }
                // A four that leads to no other is put off like a detour, unless it is being traced.
                let is_barren = threes == 0 && self.trace.is_none();
                fours.push(Four {
                    is_detour: !builds_on_last || is_barren,
                    promise: Reverse(threes.into()),
                    point,
                });
            }
        }
        fours.sort_unstable();
    }
}
