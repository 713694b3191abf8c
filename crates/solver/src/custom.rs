//! Exact values under rules of one's own. It asks whether a side wins within one move, then two, and
//! so on. With the moves counted, a repeated position needs no care.

use crate::meter::Meter;
use crate::query::Query;
use crate::solution::{Solution, Unknown};
use crate::solver::Solver;
use crate::worker::Halted;
use bitvec::bitarr;
use kinarow_core::custom::Playable;
use kinarow_core::{Outcome, Player};
use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// What a position is taken to hold on the heap, and the map to spend on it.
const BYTES_BESIDES: usize = 512;
/// The search recurses once for each move.
const MAX_DEPTH: u16 = 1000;

impl Solver {
    /// The value of a position under [rules of your own](kinarow_core::custom), on one thread.
    ///
    /// Positions may repeat. A game that neither side can force to a win is a draw, even if it would
    /// never end. `plies` counts moves, and is `None` for a draw. The values of single moves
    /// are not listed.
    ///
    /// # Errors
    ///
    /// [`Unknown`], at the query's limit, when the positions have filled the solver's memory, or
    /// past 1,000 moves ahead.
    pub fn solve_custom<'a, G: Playable>(
        &self,
        game: &G,
        query: impl Into<Query<'a>>,
    ) -> Result<Solution<G::Move>, Unknown> {
        let room = self.memory_limit / (size_of::<G>() + BYTES_BESIDES);
        let (query, progress) = (query.into(), self.progress.as_deref());
        let mut search =
            Search { known: HashMap::new(), room, meter: Meter::start(query.limit), progress };
        let (value, nodes) = (search.solve(game), search.meter.nodes());
        let (outcome, plies, best) = value.map_err(|cause| Unknown::new(cause, nodes))?;
        let plies = plies.filter(|_| !query.is_weak).map(u32::from);
        Ok(Solution { nodes, ..Solution::new(outcome, plies, best) })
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
    meter: Meter<'a>,
    progress: Option<&'a AtomicU64>,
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
            self.meter.count_node()?;
            self.progress.inspect(|progress| _ = progress.fetch_add(1, Relaxed));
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
}
