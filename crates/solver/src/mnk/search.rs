//! The search. A successful defence comes with a *zone*: cells such that it still succeeds if the
//! attacker is given every empty cell outside them. So once one attack is beaten, only the attacks
//! inside its zone are left to try.

use super::defences::Defences;
use super::lines::{self, FULL_WEIGHT, Survey, Weights};
use super::node::{Node, Side, Stack};
use super::pairing::Pairing;
use super::set::Set;
use crate::abdada::Claim;
use crate::table::Bounds;
use crate::worker::{Halted, Worker};
use kinarow_core::Symmetry;
use smallvec::SmallVec;

/// Positions with more stones are too seldom symmetric to be worth the test.
const MOST_STONES_FOR_SYMMETRY: usize = 8;
/// Lines that weigh more than this have a pairing too seldom to look for one.
const MOST_POTENTIAL_TO_PAIR: u32 = 5 * FULL_WEIGHT / 2;

/// The result with the attacker to move.
pub(super) enum Attack<const N: usize> {
    /// The winning cell, which only the root is sure to know.
    Wins(Option<usize>),
    /// The zone of the defence.
    Fails(Set<N>),
}

/// A successful defence, with the defender to move.
pub(super) struct Hold<const N: usize> {
    /// `None` if any move will do.
    pub(super) cell: Option<usize>,
    zone: Set<N>,
}

impl<const N: usize> Hold<N> {
    fn at(cell: usize, zone: Set<N>) -> Self {
        Self { cell: Some(cell), zone: zone | Set::of(cell) }
    }
}

pub(super) struct Search<'a, 'w, const N: usize, const L: usize> {
    worker: &'a mut Worker<'w>,
    stack: Stack<N>,
    symmetries: &'a [Vec<u16>],
    pairing: Pairing<N, L>,
    /// The attacks that are yet to be tried in the last position. A zone without them beats them too.
    untried: Set<N>,
}

impl<'a, 'w, const N: usize, const L: usize> Search<'a, 'w, N, L> {
    pub(super) fn new(
        worker: &'a mut Worker<'w>,
        stack: Stack<N>,
        symmetries: &'a [Vec<u16>],
    ) -> Self {
        Self { worker, stack, symmetries, pairing: Pairing::new(), untried: Set::EMPTY }
    }

    pub(super) fn attack(&mut self, node: &Node<N>) -> Result<Attack<N>, Halted> {
        self.worker.visit(8 * N)?;
        let lines = self.stack.lines(node);
        let (attacker, defender) = (Survey::of(lines.attacker), Survey::of(lines.defender));
        if let Some(cell) = attacker.threats.first() {
            return Ok(Attack::Wins(Some(cell)));
        }
        if let Some(block) = defender.threats.first() {
            let zone = match defender.threats.has_several() {
                true => Some(Set::EMPTY),
                false => self.refute(node, block)?,
            };
            // The attacker has to block only as long as the cells outside the zone make no threat.
            let lines = self.stack.lines(node).attacker;
            let widened = zone.map(|zone| lines::widen(zone | defender.threats, lines));
            return Ok(widened.map_or(Attack::Wins(Some(block)), Attack::Fails));
        }
        if let Some((cell, _)) = attacker.forks(lines.attacker).next() {
            return Ok(Attack::Wins(Some(cell)));
        }

        // The key leaves out dead cells and stones, and which colour attacks.
        let live = (attacker.cover | defender.cover) - node.taken();
        let key = match lines.defender {
            // Its halves are disjoint, so that a defender who only blocks has entries of their own.
            [] => [(attacker.cover - live).0, live.0],
            _ => [(attacker.cover | live).0, (defender.cover | live).0],
        };
        let (key, table, nodes) = (key.as_flattened(), self.worker.table, self.worker.nodes());
        // The table bounds the number of moves that the attacker needs.
        let (mut zone, too_many) = (Set::EMPTY, i32::from(node.goal.0) + 1);
        match table.get(key, &mut zone.0).and_then(|bounds| bounds.reaches(too_many)) {
            Some(true) => return Ok(Attack::Fails(zone)),
            Some(false) if !node.is_root => return Ok(Attack::Wins(None)),
            _ => {}
        }
        let result = self.try_attacks(node, &attacker, &defender, live)?;
        let (fails, zone) = match result {
            Attack::Wins(_) => (false, Set::EMPTY),
            Attack::Fails(zone) => (true, zone),
        };
        table.put(key, &zone.0, Bounds::from_test(too_many, fails), self.worker.nodes() - nodes);
        Ok(result)
    }

    /// As [`attack`](Self::attack), when no move is forced and the table has no answer.
    fn try_attacks(
        &mut self,
        node: &Node<N>,
        attacker: &Survey<N>,
        defender: &Survey<N>,
        live: Set<N>,
    ) -> Result<Attack<N>, Halted> {
        if let Some(cell) = self.win_by_threats(node, attacker.forcing)? {
            return Ok(Attack::Wins(Some(cell)));
        }
        let lines = self.stack.lines(node);
        if attacker.potential <= MOST_POTENTIAL_TO_PAIR
            && let Some(pairing) = self.pairing.load(lines.attacker)
            && let Ok(zone) = pairing.find(None, self.untried, 1)
        {
            return Ok(Attack::Fails(zone));
        }
        let mut weights = Weights::ZERO;
        weights.add_lines(lines.attacker);
        // Erdős and Selfridge: a defender who takes the heaviest cell keeps the potential this low.
        let most_gain = weights.heaviest(live).map_or(0, |cell| weights.at(cell));
        if attacker.potential + most_gain < FULL_WEIGHT {
            return Ok(Attack::Fails(attacker.cover & live));
        }
        weights.add_lines(lines.defender);
        let in_time = defender.fork_stoppers(lines.defender) | attacker.forcing;
        let symmetries = self.symmetries_of(node);
        let (mut open, mut zone) = (live, Set::EMPTY);
        while let Some((cell, _claim)) = self.pick(node, &weights, open & in_time, open != live) {
            // A cell that is no better than a beaten one needs no search, while that one is empty.
            let beaten = self.stack.dominators(node, cell) - open;
            open = open - Set::of(cell);
            if let Some(better) = (beaten & zone).first().or(beaten.first()) {
                zone |= Set::of(better);
                continue;
            }
            self.untried = open;
            let Some(held) = self.refute(node, cell)? else {
                return Ok(Attack::Wins(Some(cell)));
            };
            let held = (held & live) - Set::of(cell);
            for held in symmetries.iter().map(|images| held.mapped(images)).chain([held]) {
                (open, zone) = (open & held, zone | held);
            }
        }
        Ok(Attack::Fails(if open.is_empty() { zone } else { live }))
    }

    /// The zone of a defence against an attack on `cell`.
    fn refute(&mut self, node: &Node<N>, cell: usize) -> Result<Option<Set<N>>, Halted> {
        let child = self.stack.play(node, Side::Attacker, cell);
        Ok(self.defend(&child)?.map(|hold| hold.zone | child.dropped))
    }

    /// One of the `forcing` cells that starts a win in which every reply is forced.
    fn win_by_threats(&mut self, node: &Node<N>, forcing: Set<N>) -> Result<Option<usize>, Halted> {
        for cell in forcing.cells() {
            self.worker.visit(8 * N)?;
            let threatened = self.stack.play(node, Side::Attacker, cell);
            let threats = Survey::of(self.stack.lines(&threatened).attacker).threats;
            let Some(block) = threats.first().filter(|_| !threats.has_several()) else {
                return Ok(Some(cell));
            };
            let blocked = self.stack.play(&threatened, Side::Defender, block);
            let lines = self.stack.lines(&blocked);
            let (attacker, counters) =
                (Survey::of(lines.attacker), Survey::of(lines.defender).threats);
            // Only threats that build on this one are followed. The full search finds the rest.
            let twos = self.stack.lines(&threatened).attacker.iter().filter(|line| line.len == 2);
            let built = twos.filter(|line| line.span.contains(cell));
            let next = match counters.len() {
                0 => attacker.forcing & built.fold(Set::EMPTY, |cells, line| cells | line.cells),
                1 => attacker.forcing & counters,
                _ => continue,
            };
            if self.win_by_threats(&blocked, next)?.is_some() {
                return Ok(Some(cell));
            }
        }
        Ok(None)
    }

    pub(super) fn defend(&mut self, node: &Node<N>) -> Result<Option<Hold<N>>, Halted> {
        self.worker.visit(8 * N)?;
        let lines = self.stack.lines(node);
        let (attacker, defender) = (Survey::of(lines.attacker), Survey::of(lines.defender));
        if let Some(cell) = defender.threats.first() {
            return Ok(Some(Hold::at(cell, Set::ALL)));
        }
        if lines.attacker.is_empty() {
            return Ok(Some(Hold { cell: None, zone: Set::EMPTY }));
        }
        if let Some(block) = attacker.threats.first() {
            return if attacker.threats.has_several() { Ok(None) } else { self.hold(node, block) };
        }

        let live = (attacker.cover | defender.cover) - node.taken();
        let in_time = live & attacker.fork_stoppers(lines.attacker) | defender.forcing;
        let mut weights = Weights::ZERO;
        weights.add_lines(lines.attacker);
        let only_blocks = lines.defender.is_empty();
        if (only_blocks || attacker.potential <= MOST_POTENTIAL_TO_PAIR)
            && let Some(pairing) = self.pairing.load(lines.attacker)
        {
            let defences =
                Defences { lines: lines.attacker, pairing, cells: in_time, spared: self.untried };
            let paired = if only_blocks {
                defences.pair_or_rank(&mut weights)
            } else {
                defences.pair(&weights)
            };
            if let Some((cell, zone)) = paired {
                return Ok(Some(Hold::at(cell, zone)));
            }
        }
        weights.add_lines(lines.defender);
        let (symmetries, mut failed) = (self.symmetries_of(node), Set::EMPTY);
        while let Some((cell, _claim)) =
            self.pick(node, &weights, in_time - failed, !failed.is_empty())
        {
            if !self.stack.dominators(node, cell).meets(failed)
                && let Some(hold) = self.hold(node, cell)?
            {
                return Ok(Some(hold));
            }
            failed |= symmetries.iter().map(|images| images[cell].into()).chain([cell]).collect();
        }
        Ok(None)
    }

    /// The defence that starts on `cell`, if it succeeds.
    fn hold(&mut self, node: &Node<N>, cell: usize) -> Result<Option<Hold<N>>, Halted> {
        let child = self.stack.play(node, Side::Defender, cell);
        Ok(match self.attack(&child)? {
            Attack::Wins(_) => None,
            Attack::Fails(zone) => Some(Hold::at(cell, zone)),
        })
    }

    /// The heaviest of `cells`. Once a move has failed, one that no other thread is searching.
    fn pick(
        &self,
        node: &Node<N>,
        weights: &Weights<N>,
        cells: Set<N>,
        one_failed: bool,
    ) -> Option<(usize, Option<Claim<'w>>)> {
        let heaviest = weights.heaviest(cells)?;
        let Some(threads) = self.worker.threads else { return Some((heaviest, None)) };
        let level = node.taken().len();
        let is_busy = |cell| one_failed && threads.is_busy(level, node.hash_with(cell));
        let free =
            is_busy(heaviest).then(|| cells.cells().filter(|&cell| !is_busy(cell)).collect());
        let cell = free.and_then(|free| weights.heaviest(free)).unwrap_or(heaviest);
        Some((cell, Some(threads.claim(level, node.hash_with(cell)))))
    }

    fn symmetries_of(&self, node: &Node<N>) -> SmallVec<[&'a [u16]; Symmetry::ALL.len()]> {
        if node.taken().len() > MOST_STONES_FOR_SYMMETRY {
            return SmallVec::new();
        }
        let stones = [node.stones.attacker, node.stones.defender];
        let keeps = |images: &&[u16]| stones.iter().all(|&set| set.mapped(images) == set);
        self.symmetries.iter().map(Vec::as_slice).filter(keeps).collect()
    }
}
