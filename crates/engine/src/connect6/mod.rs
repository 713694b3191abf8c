//! The search for two stones a turn, as in Connect6.
//!
//! A *threat* is a span that lacks two stones at most. A side that makes threats which take two
//! stones to block keeps the other from doing anything else, and one that takes three wins. `state`
//! keeps count, `threat_search` looks for wins by such turns, and `search` does so at each of its leaves.

mod search;
mod state;
mod threat_search;

use crate::analysis::Analysis;
use crate::point::{Point, PointSet, SIDE};
use crate::ranking::{Deepen, Iteration, Ranking};
use crate::rng::Rng;
use crate::score::{self, LIKELY_LOSS, Score, Value};
use crate::transposition::TranspositionTable;
use kinarow_core::{Board, Move, RuleWord, Rules};
use kinarow_solver::{LimitReached, Meter};
use search::Search;
use state::State;

const MAX_DEPTH: u32 = 60;

/// Whether this search can play under these rules.
pub(crate) fn serves(rules: Rules) -> bool {
    rules.stones_per_turn() == 2
        && rules.uses_only(&[RuleWord::Stones, RuleWord::Wrap])
        && (5..=SIDE).contains(&rules.k().into())
        && usize::from(rules.size().longer_side()) <= SIDE
}

/// Ranks the best moves. It ranks none if no span with a stone in it can still be filled.
pub(crate) fn search(
    board: &impl Board,
    table: &TranspositionTable,
    ranking: &mut Ranking,
    meter: &mut Meter,
    rng: &mut Rng,
) {
    let mut root =
        Root { search: Search::new(State::of(board), table, meter), board, order: Vec::new() };
    let state = &root.search.state;
    if let Some(gaps) = state.win() {
        let line = gaps.iter().map(|point| point.cell().into()).collect();
        ranking.settle(Analysis::along(line, Score::Win { plies: gaps.len() as u32 }).proved());
    }
    let mut rated_moves = state.rated_moves();
    // Symmetric moves are alike. The first one searched wins a tie.
    rng.shuffle(&mut rated_moves);
    rated_moves.sort_by_key(|&(_, priority)| std::cmp::Reverse(priority));
    // Where the threats cannot all be blocked, the most urgent one still is.
    let threats = state.threats(state.opponent());
    let urgent = state.blocks(&threats).into_iter().chain(threats.iter().flatten().copied());
    let mut listed = PointSet::default();
    for point in urgent.chain(rated_moves.iter().map(|&(point, _)| point)) {
        root.order.extend((!listed.has(point)).then_some(point));
        listed.set(point, true);
    }
    if ranking.is_empty()
        && let Some(win) = root.search.look_for_forced_win()
    {
        ranking.settle(root.analysis(win));
    }
    ranking.guess(root.order.iter().map(|point| point.cell().into()), Score::Estimate(0));
    ranking.deepen(&mut root, MAX_DEPTH);
}

struct Root<'a, 'b, B> {
    search: Search<'a, 'b>,
    board: &'a B,
    /// The moves, the likeliest first.
    order: Vec<Point>,
}

impl<B: Board> Root<'_, '_, B> {
    /// With the line that the table holds, as far as the board accepts it.
    fn analysis(&mut self, (best, value): (Point, Value)) -> Analysis {
        let Search { state, table, .. } = &mut self.search;
        let (mut board, mut line, mut next) = (self.board.clone(), Vec::new(), Some(best));
        while let Some(point) = next.filter(|point| board.play(point.cell()).is_ok()) {
            line.push(point.cell().into());
            state.make(point);
            let winning = state.win().and_then(|gaps| gaps.first().copied());
            let threats = state.threats(state.opponent());
            let block = || state.blocks(&threats).first().or(threats.first()?.first()).copied();
            next = winning.or_else(|| table.get(state.key(), 0)?.best).or_else(block);
        }
        line.iter().for_each(|_| state.undo());
        Analysis::along(line, score::from_value(value))
    }
}

impl<'b, B: Board> Deepen<'b> for Root<'_, 'b, B> {
    fn meter(&mut self) -> &mut Meter<'b> {
        self.search.meter
    }

    fn iterate(&mut self, depth: u32, excluded: &[Move], hint: Option<Move>) -> Iteration {
        self.order.sort_by_key(|point| Some(point.cell().into()) != hint);
        let moves: Vec<_> = self
            .order
            .iter()
            .copied()
            .filter(|point| !excluded.contains(&point.cell().into()))
            .collect();
        self.search.best = None;
        match (self.search.root(&moves, depth), self.search.best) {
            (Ok(value), Some((best, _))) => Iteration::Done(self.analysis((best, value))),
            (Ok(_), None) => Iteration::NoMove,
            (Err(LimitReached), best) => Iteration::Stopped(
                best.map(|(best, value)| self.analysis((best, value.max(LIKELY_LOSS)))),
            ),
        }
    }
}
