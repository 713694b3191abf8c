use super::forced::Legality;
use super::state::{Points, State};
use crate::meter::{LimitReached, Meter};
use crate::score;
use crate::worker::{Halted, Worker};
use kinarow_core::spans::{LISTED, Point};
use kinarow_core::{Board, Move, Player, Turn};
use smallvec::SmallVec;
use std::cmp::Reverse;
use std::collections::HashMap;

/// Positions go into the table from this many stones before the horizon.
const LEAST_STONES_TO_STORE: u32 = 5;
const BYTES_PER_ENTRY: usize = 128;
/// Within so many stones the defender places too few for a foul on a point that was idle.
const TOO_FEW_FOR_A_FOUL: u32 = 8;

/// Further from the horizon than this, the stones left do not affect which threats are tried.
const STONES_NEAR_HORIZON: u32 = 16;

/// Which of the attacker's moves are tried.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Attacks {
    All,
    /// Only those that threaten to win within two more. It sees much further, but a failure proves
    /// nothing.
    Forcing,
}

/// The stones placed since the root, sorted, with their owners.
type Key = (SmallVec<[u32; 10]>, Turn);

/// What a defence relied on.
#[derive(Default)]
struct RelevanceZone {
    /// The defender's stones, and the spans with which it threatened.
    points: Vec<Point>,
    /// Whether it rests on more than those: a foul, a pass, or an entry of the table.
    is_wide: bool,
}

pub(crate) struct Search {
    state: State,
    root_turn: Turn,
    /// The stones that the question in hand allows.
    horizon: u32,
    attacker: Player,
    attacks: Attacks,
    path: Vec<u32>,
    /// The most stones that the path has had.
    deepest: u32,
    /// The attacker does not win within the first number of stones, and wins within the second.
    table: HashMap<Key, [u32; 2]>,
    room: usize,
    /// For each number of stones left, the move that last succeeded.
    killers: Vec<Option<Point>>,
    zone: Option<RelevanceZone>,
    /// Some points that were idle for the defender at the root.
    idle: Vec<Point>,
}

type Found = Result<Option<Move>, Halted>;

impl Search {
    /// A search from an unfinished position, whose transposition table takes so many bytes at most.
    pub(crate) fn new(
        board: &impl Board,
        attacker: Player,
        attacks: Attacks,
        bytes: usize,
        meter: &Meter,
    ) -> Result<Self, LimitReached> {
        let state = State::of(board, meter)?;
        let idle = state
            .empty_points()
            .filter(|&point| state.is_idle(point, attacker.opponent()))
            .take(4 * super::MAX_STONES as usize)
            .collect();
        Ok(Self {
            state,
            root_turn: board.turn(),
            horizon: 0,
            attacker,
            attacks,
            path: Vec::new(),
            deepest: 0,
            table: HashMap::new(),
            room: bytes / BYTES_PER_ENTRY,
            killers: vec![None; super::MAX_STONES as usize + 1],
            zone: None,
            idle,
        })
    }

    /// A move by which the side to move gets its way: the attacker's win within so many stones, at
    /// least one, or none. After an error the search must not be asked again.
    pub(crate) fn find(&mut self, stones: u32, worker: &mut Worker) -> Found {
        self.horizon = stones;
        self.find_move(self.root_turn, stones, worker)
    }

    /// Whether the threats ran out so long before the horizon that more stones would change nothing.
    pub(crate) fn is_exhausted(&self) -> bool {
        self.attacks == Attacks::Forcing
            && self.state.rules.stones_per_turn() == 1
            && self.deepest + STONES_NEAR_HORIZON < self.horizon
    }

    fn attacker_wins(
        &mut self,
        turn: Turn,
        stones: u32,
        worker: &mut Worker,
    ) -> Result<bool, Halted> {
        if stones == 0 || self.state.empty_count == 0 || self.is_hopeless(turn, stones) {
            return Ok(false);
        }
        let is_attack = turn.player() == self.attacker;
        // A defence that is being traced must be seen whole.
        let key = (is_attack && stones >= LEAST_STONES_TO_STORE && self.zone.is_none())
            .then(|| self.key(turn));
        match key.as_ref().and_then(|key| self.table.get(key)) {
            Some(&[not_within, _]) if stones <= not_within => return Ok(false),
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
    fn share(&self, turn: Turn, stones: u32) -> usize {
        let movers = score::movers_share(stones as i32, turn, self.state.rules) as usize;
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
        is_short
            && (self.attacks == Attacks::Forcing
                || !state.rules.restricts(defender)
                || has_safe_moves())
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
        let next_turn = usize::from(rules.stones_per_turn());
        let reach = if mover == self.attacker {
            next_turn
        } else {
            next_turn.min(self.share(turn, stones))
        };
        let threats = self.state.threats(mover.opponent(), reach);
        if !threats.is_empty() {
            self.trace_threats(mover.opponent(), reach);
            let answers = self.state.answers(&threats, mover, turn.stones_left().into());
            self.try_points(answers, turn, stones, worker)
        } else if mover == self.attacker {
            self.attack(turn, stones, worker)
        } else {
            self.defend(turn, stones, worker)
        }
    }

    fn attack(&mut self, turn: Turn, stones: u32, worker: &mut Worker) -> Found {
        let share = self.share(turn, stones);
        let reach = if self.attacks == Attacks::All {
            share
        } else {
            share.min(2 + usize::from(self.state.rules.stones_per_turn()))
        };
        let useful = self.gaps_within(self.attacker, reach, worker)?;
        if let found @ Some(_) = self.try_points(useful.clone(), turn, stones, worker)? {
            return Ok(found);
        } else if self.attacks == Attacks::Forcing {
            return Ok(None);
        }
        // Any other stone can only get in the defender's way. So if passing fails, so does each
        // stone that the defence against that does not rely on.
        let outer = self.zone.replace(RelevanceZone::default());
        let pass_wins =
            self.attacker_wins(turn.after_stone(self.state.rules), stones - 1, worker)?;
        let RelevanceZone { mut points, is_wide } =
            std::mem::replace(&mut self.zone, outer).unwrap_or_default();
        if let Some(outer) = &mut self.zone {
            outer.points.extend(&points);
            outer.is_wide |= is_wide;
        }
        if pass_wins || is_wide {
            points = self.state.empty_points().collect();
        }
        points.sort_unstable();
        points.dedup();
        points.retain(|point| self.state.is_empty(*point) && useful.binary_search(point).is_err());
        self.try_points(points.into(), turn, stones, worker)
    }

    fn defend(&mut self, turn: Turn, stones: u32, worker: &mut Worker) -> Found {
        let (rules, share) = (self.state.rules, self.share(turn, stones));
        let alternates = rules.stones_per_turn() == 1;
        if let Some(answers) =
            (alternates && share >= 2).then(|| self.state.fork_answers(self.attacker)).flatten()
        {
            return self.try_points(answers, turn, stones, worker);
        }
        if self.attacks == Attacks::Forcing
            && !self.path.is_empty()
            && alternates
            && self.state.is_calm(self.attacker)
        {
            return Ok(Some(Move::Pass));
        }
        let mut likely = self.gaps_within(self.attacker, share.clamp(1, 3), worker)?;
        likely.extend(
            self.state.spans.lacking(turn.player(), 2).flat_map(|span| self.state.spans.gaps(span)),
        );
        likely.sort_unstable();
        likely.dedup();
        if let found @ Some(_) = self.try_points(likely.clone(), turn, stones, worker)? {
            return Ok(found);
        }
        let others = self.state.empty_points().filter(|point| likely.binary_search(point).is_err());
        if let found @ Some(_) = self.try_points(others.collect(), turn, stones, worker)? {
            return Ok(found);
        }
        self.zone.iter_mut().for_each(|zone| zone.is_wide |= rules.allows_pass());
        let holds =
            rules.allows_pass() && !self.attacker_wins(turn.after_pass(rules), stones, worker)?;
        Ok(holds.then_some(Move::Pass))
    }

    /// The empty points of the spans in which `player` lacks so many stones at most, sorted.
    fn gaps_within(
        &self,
        player: Player,
        stones: usize,
        worker: &mut Worker,
    ) -> Result<Points, Halted> {
        let mut points = Points::new();
        self.state
            .for_each_within(player, stones, |span| points.extend(self.state.spans.gaps(span)));
        worker.visit(points.len() / 8)?;
        points.sort_unstable();
        points.dedup();
        Ok(points)
    }

    /// The first of these points, in the order of their priority, on which the side to move gets its way.
    fn try_points(
        &mut self,
        mut points: Points,
        turn: Turn,
        stones: u32,
        worker: &mut Worker,
    ) -> Found {
        let (mover, killer) = (turn.player(), self.killers[stones as usize]);
        if points.len() > 1 {
            let priority = |point| {
                if Some(point) == killer { u32::MAX } else { self.state.priority(point, mover) }
            };
            let mut rated: SmallVec<[_; 32]> =
                points.iter().map(|&point| (Reverse(priority(point)), point)).collect();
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
        worker.visit(1)?;
        let (mover, is_attack) = (turn.player(), turn.player() == self.attacker);
        let legality = self.state.legality(point, mover).map_err(Halted::Tangled)?;
        if let Some(zone) = &mut self.zone {
            zone.is_wide |= legality == if is_attack { Legality::Foul } else { Legality::Delicate };
            zone.points.extend((!is_attack).then_some(point));
        }
        if legality == Legality::Foul {
            return Ok(false);
        }
        self.state.place(point, mover);
        self.path.push(2 * point + mover as u32);
        self.deepest = self.deepest.max(self.path.len() as u32);
        let wins = self.attacker_wins(turn.after_stone(self.state.rules), stones - 1, worker)?;
        self.path.pop();
        self.state.undo();
        Ok(wins == is_attack)
    }

    /// Notes the threats that `player` has with so many stones, if that is the defender.
    fn trace_threats(&mut self, player: Player, stones: usize) {
        if let Some(zone) = self.zone.as_mut().filter(|_| player != self.attacker) {
            for span in self.state.threats(player, stones) {
                zone.points.extend(self.state.spoilers(span));
            }
        }
    }
}
