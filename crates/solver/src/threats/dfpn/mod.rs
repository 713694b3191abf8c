//! Victory by continuous threats (VCT), by depth-first proof-number search (df-pn).
//!
//! A *threat* is a stone after which the attacker would win by continuous fours, were the defender to
//! pass. The defender then tries only the relevance zone of those fours. Estimates decide which move is
//! searched next, and nothing else.

mod estimates;
mod hints;
mod line;
mod moves;
mod table;

use super::forced::Legality;
use super::fours::Failures;
use super::key::Placed;
use super::state::{PASS, State};
use crate::worker::{Halted, Worker};
use estimates::Cost;
use hints::{Context, Hints};
use kinarow_core::spans::Point;
use kinarow_core::{Player, Turn};
pub(crate) use line::Line;
use moves::Expansion;
use table::{Edge, INFINITE, Table, Value};

/// The moves that the attacker may make.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Attacks {
    /// The threats that a quick test finds. A failure proves nothing.
    PlainThreats,
    /// Every threat.
    AllThreats,
    /// Plain threats and, before the first, quiet moves too, which every defence may answer. A failure proves nothing.
    Promising,
}

/// A position on the path from the root.
#[derive(Clone, Copy)]
struct Ply {
    /// The move that led to it.
    point: Point,
    turn: Turn,
    context: Context,
    /// Whether the attacker may still make quiet moves, as it has made no others.
    is_quiet: bool,
}

/// What has been found out about wins within so many stones from the root.
#[derive(Default)]
pub(super) struct Findings {
    table: Table,
    stones: u32,
}

pub(super) struct Dfpn {
    pub(super) state: State,
    pub(super) attacker: Player,
    pub(super) attacks: Attacks,
    /// The root, and then a position for each move.
    path: Vec<Ply>,
    placed: Placed,
    root_empty_count: usize,
    findings: Findings,
    hints: Hints,
    /// For the complete test of a threat.
    failures: Failures,
    bytes: usize,
}

impl Dfpn {
    /// A search from an unfinished position, whose table takes so many bytes at most.
    pub(super) fn new(
        state: State,
        turn: Turn,
        attacker: Player,
        attacks: Attacks,
        bytes: usize,
    ) -> Self {
        Self {
            attacker,
            attacks,
            path: vec![Ply {
                point: PASS,
                turn,
                context: Context::default(),
                is_quiet: attacks == Attacks::Promising,
            }],
            placed: Placed::new(state.spans.point_count()),
            root_empty_count: state.empty_count,
            findings: Findings::default(),
            hints: Hints::default(),
            failures: Failures::new(&state, bytes / 4),
            bytes,
            state,
        }
    }

    /// Starts afresh, on a win within so many stones. It keeps its hints, and returns its findings.
    pub(super) fn restart(&mut self, stones: u32) -> Findings {
        std::mem::replace(&mut self.findings, Findings { table: Table::default(), stones })
    }

    pub(super) fn restore(&mut self, findings: Findings) {
        self.findings = findings;
    }

    /// Whether the attacker wins from the position in hand. After an interruption it can be asked again.
    pub(super) fn prove(&mut self, worker: &mut Worker) -> Result<bool, Halted> {
        loop {
            match self.search([INFINITE; 2], worker) {
                Err(Halted::Interrupted) if self.findings.table.is_full(self.bytes) => {
                    worker.check()?;
                    self.findings.table.sweep();
                }
                value => return Ok(value?.is_win()),
            }
        }
    }

    pub(super) fn turn(&self) -> Turn {
        self.ply().turn
    }

    fn ply(&self) -> Ply {
        self.path[self.path.len() - 1]
    }

    fn stones_left(&self) -> u32 {
        let placed = (self.root_empty_count - self.state.empty_count) as u32;
        self.findings.stones.saturating_sub(placed).min(self.state.empty_count as u32)
    }

    pub(super) fn play(&mut self, point: Point, is_quiet: bool) {
        let (mut ply, rules) = (Ply { point, ..self.ply() }, self.state.rules);
        let (mover, is_forced) = (ply.turn.player(), self.faces_counter());
        if point == PASS {
            return self.path.push(Ply { turn: ply.turn.after_pass(rules), ..ply });
        }
        self.state.place(point, mover);
        self.placed.toggle(point, mover);
        if mover == self.attacker && !is_forced {
            ply.context = ply.context.after_attack(point);
            ply.is_quiet &= is_quiet;
        } else if mover != self.attacker && !self.faces_counter() {
            ply.context = ply.context.after_defence(point);
        }
        self.path.push(Ply { turn: ply.turn.after_stone(rules), ..ply });
    }

    pub(super) fn undo(&mut self) {
        if let Some(Ply { point, .. }) = self.path.pop().filter(|ply| ply.point != PASS) {
            self.placed.toggle(point, self.turn().player());
            self.state.undo();
        }
    }

    /// Searches until the proof or the disproof number reaches its threshold.
    fn search(
        &mut self,
        [proof, disproof]: [u32; 2],
        worker: &mut Worker,
    ) -> Result<Value, Halted> {
        let (mover, start) = (self.turn().player(), worker.nodes());
        let id = match self.findings.table.find(self.placed.key(), mover) {
            Some(id) => id,
            None if self.findings.table.is_full(self.bytes) => return Err(Halted::Interrupted),
            None => match self.expand(worker)? {
                Expansion::Moves(edges) => {
                    self.findings.table.insert(self.placed.key(), mover, &edges)
                }
                Expansion::Fours(win) => {
                    win.line().take(1).for_each(|point| self.note_win(point));
                    return Ok(Value::win(win.plies()));
                }
                Expansion::Fails => return Ok(Value::NO_WIN),
            },
        };
        let is_attack = mover == self.attacker;
        let [own_limit, other_limit] =
            if is_attack { [proof, disproof] } else { [disproof, proof] };
        let value = loop {
            let edges = self.findings.table.edges(id);
            let choice = Choice::among(edges, is_attack);
            if choice.own >= own_limit || choice.other >= other_limit {
                break Ok(choice.value(edges, is_attack));
            }
            let (edge, effort) = (edges[choice.best], 2 + edges.len() / 16);
            // Going a little past the second best saves much switching between the two.
            let own = own_limit.min(choice.second.saturating_add(choice.second / 8 + 1));
            let other = other_limit
                .saturating_sub(choice.other)
                .saturating_add(numbers(edge.value, is_attack)[1]);
            let other = if other_limit == INFINITE { INFINITE } else { other };
            let limits = if is_attack { [own, other] } else { [other, own] };
            match worker.visit(effort).and_then(|()| self.search_move(edge, limits, worker)) {
                Ok(value) => {
                    self.findings.table.edges(id)[choice.best].value = value;
                    if is_attack && value.is_win() {
                        self.note_win(edge.point);
                    }
                }
                halted => break halted,
            }
        };
        self.findings.table.add_work(id, worker.nodes() - start);
        value
    }

    fn search_move(
        &mut self,
        Edge { point, quiet_rank, .. }: Edge,
        [proof, disproof]: [u32; 2],
        worker: &mut Worker,
    ) -> Result<Value, Halted> {
        let mover = self.turn().player();
        if point != PASS && self.state.legality(point, mover)? == Legality::Foul {
            return Ok(if mover == self.attacker { Value::NO_WIN } else { Value::win(1) });
        }
        self.play(point, quiet_rank.is_some());
        let cost = match quiet_rank {
            Some(rank) => Cost::of_quiet_move(rank),
            None if mover != self.attacker => Cost::NONE,
            None if self.state.spans.lacking(mover, 1).next().is_some() => Cost::FOUR,
            None => Cost::THREAT,
        };
        let value = self.search([cost.remove_from(proof), disproof], worker);
        self.undo();
        let Value { proof, disproof, plies } = value?;
        Ok(Value { proof: cost.add_to(proof), disproof, plies: plies + u16::from(point != PASS) })
    }

    fn faces_counter(&self) -> bool {
        self.state.spans.lacking(self.attacker.opponent(), 1).next().is_some()
    }

    /// Keeps the attacker's winning move as a hint, unless it was forced.
    fn note_win(&mut self, point: Point) {
        if !self.faces_counter() {
            self.hints.put(self.ply().context, point);
        }
    }
}

/// The mover's number, which is 0 once it gets its way, and the other side's.
fn numbers(value: Value, is_attack: bool) -> [u32; 2] {
    if is_attack { [value.proof, value.disproof] } else { [value.disproof, value.proof] }
}

/// The move to search next, and the numbers of its position.
struct Choice {
    best: usize,
    own: u32,
    /// The mover's number without the best move.
    second: u32,
    other: u32,
}

impl Choice {
    fn among(edges: &[Edge], is_attack: bool) -> Self {
        let (mut best, mut least, mut second, mut sum, mut most) =
            (0, INFINITE, INFINITE, 0u64, 0u64);
        for (index, edge) in edges.iter().enumerate() {
            let [own, other] = numbers(edge.value, is_attack);
            if own < least {
                (best, least, second) = (index, own, least);
            } else {
                second = second.min(own);
            }
            sum += u64::from(other);
            most = most.max(u64::from(other));
        }
        // Moves transpose into each other, so the plain sum would count the same work many times.
        let sum = most + ((sum - most) * if is_attack { 7 } else { 5 }).div_ceil(16);
        let other = if least == 0 { INFINITE } else { sum.min(u64::from(INFINITE - 1)) as u32 };
        Self { best, own: least, second, other }
    }

    fn value(&self, edges: &[Edge], is_attack: bool) -> Value {
        match (is_attack, self.own, self.other) {
            (true, 0, _) => edges[self.best].value,
            (true, proof, disproof) => Value::estimate(proof, disproof),
            (false, _, 0) => {
                Value::win(edges.iter().map(|edge| edge.value.plies).max().unwrap_or(0).into())
            }
            (false, disproof, proof) => Value::estimate(proof, disproof),
        }
    }
}
