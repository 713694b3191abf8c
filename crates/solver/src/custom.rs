//! Exact values under rules of one's own. It asks whether a side wins within one move, then two, and
//! so on. With the moves counted, a repeated position needs no care.

use crate::query::Query;
use crate::solution::{Solution, Unknown};
use crate::solver::Solver;
use crate::worker::{Halted, Limits};
use bitvec::bitarr;
use kinarow_core::custom::Playable;
use kinarow_core::{Outcome, Player};
use std::collections::HashMap;

/// What a position is taken to hold on the heap, and the map to spend on it.
const BYTES_BESIDES: usize = 512;
/// The search recurses once for each move.
const MAX_DEPTH: u16 = 1000;

impl Solver {
    /// The value of a position under [rules of your own](kinarow_core::custom), on one thread.
    ///
    /// Positions may repeat. A game that neither side can force to a win is a draw, even if it would
    /// never end. `plies` counts moves, and is `None` for a draw.
    ///
    /// # Errors
    ///
    /// [`Unknown`], at a limit of the query, when the positions have filled the solver's memory, or
    /// past 1,000 moves ahead.
    pub fn solve_custom<G: Playable>(
        &self,
        game: &G,
        query: Query<'_>,
    ) -> Result<Solution<G::Move>, Unknown> {
        let room = self.memory_limit / (size_of::<G>() + BYTES_BESIDES);
        let mut search =
            Search { known: HashMap::new(), room, limits: Limits::start(query), nodes: 0 };
        let (outcome, plies, best) =
            search.solve(game).map_err(|cause| Unknown::new(cause, search.nodes))?;
        Ok(Solution {
            outcome,
            plies: plies.filter(|_| !query.weak).map(u32::from),
            best,
            nodes: search.nodes,
        })
    }
}

/// What is proved of one side's win from one position, in moves.
#[derive(Clone, Copy)]
struct Distance {
    more_than: u16,
    at_most: u16,
}

struct Search<'a, G> {
    /// For each side. Nothing is ever forgotten, since the proof of a draw rests on all of it.
    known: HashMap<G, [Distance; 2]>,
    room: usize,
    limits: Limits<'a>,
    nodes: u64,
}

/// The outcome, the moves until a win, and a best move.
type Value<M> = (Outcome, Option<u16>, Option<M>);

impl<G: Playable> Search<'_, G> {
    fn solve(&mut self, game: &G) -> Result<Value<G::Move>, Halted> {
        if let Some(outcome) = game.result() {
            return Ok((outcome, Some(0), None));
        }
        let (mover, waiter) = (game.mover(), game.mover().opponent());
        let mut defence = game.legal_moves().next();
        for depth in 1..=MAX_DEPTH {
            if let Some(win) = self.move_that_settles(game, mover, depth)? {
                return Ok((Outcome::Win(mover), Some(depth), Some(win)));
            }
            let Some(holds) = self.move_that_settles(game, waiter, depth)? else {
                return Ok((Outcome::Win(waiter), Some(depth), defence));
            };
            defence = Some(holds);
            if Player::ALL.iter().all(|&side| self.never_wins(side, depth - 1)) {
                return Ok((Outcome::Draw, None, defence));
            }
        }
        Err(Halted::Interrupted)
    }

    /// Whether `side` wins from no position at all that is known to hold it off for `depth` moves.
    ///
    /// A position that holds for n moves leads to ones that hold for n - 1. So if for some n none is
    /// known to hold for just n, those that hold for longer lead only to each other, for ever.
    fn never_wins(&self, side: Player, depth: u16) -> bool {
        let mut is_taken = bitarr![0; MAX_DEPTH as usize + 1];
        for distances in self.known.values() {
            is_taken.set(distances[side].more_than.into(), true);
        }
        is_taken[1..usize::from(depth) + 1].not_all()
    }

    /// A move that settles in the mover's favour whether `side` wins within `depth` moves.
    fn move_that_settles(
        &mut self,
        game: &G,
        side: Player,
        depth: u16,
    ) -> Result<Option<G::Move>, Halted> {
        for mv in game.legal_moves() {
            self.count_node()?;
            if self.wins(game.after(mv), side, depth - 1)? == (side == game.mover()) {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }

    fn wins(&mut self, game: G, side: Player, depth: u16) -> Result<bool, Halted> {
        if depth == 0 || game.result().is_some() {
            return Ok(game.result() == Some(Outcome::Win(side)));
        }
        match self.known.get(&game).map(|distances| distances[side]) {
            Some(known) if depth <= known.more_than => return Ok(false),
            Some(known) if depth >= known.at_most => return Ok(true),
            None if self.known.len() >= self.room => return Err(Halted::Interrupted),
            _ => {}
        }
        let wins = self.move_that_settles(&game, side, depth)?.is_some() == (side == game.mover());
        let known = &mut self
            .known
            .entry(game)
            .or_insert([Distance { more_than: 0, at_most: u16::MAX }; 2])[side];
        if wins {
            known.at_most = known.at_most.min(depth);
        } else {
            known.more_than = known.more_than.max(depth);
        }
        Ok(wins)
    }

    fn count_node(&mut self) -> Result<(), Halted> {
        const BETWEEN_POLLS: u64 = 64;
        let is_spent = self.limits.query.nodes.is_some_and(|most| self.nodes >= most);
        if is_spent || self.nodes.is_multiple_of(BETWEEN_POLLS) && self.limits.are_reached() {
            return Err(Halted::Interrupted);
        }
        self.nodes += 1;
        self.limits.report(1);
        Ok(())
    }
}
