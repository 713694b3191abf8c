//! The search for two stones a turn, as in Connect6.
//!
//! A *threat* is a span that lacks two stones at most. A side that makes threats which take two
//! stones to block keeps the other from doing anything else, and one that takes three wins. `spans`
//! keeps count, `forcing` looks for wins by such turns, and `search` does so at each of its leaves.

mod forcing;
mod search;
mod spans;

use crate::analysis::Analysis;
use crate::dice::Dice;
use crate::limit::{Budget, Spent};
use crate::memo::Memo;
use crate::point::{Point, PointSet, SIDE};
use crate::ranking::{Deepen, Ranking, Round};
use crate::score::{self, DOOMED, Score, Value};
use kinarow_core::{Board, Move, RuleWord, Rules};
use search::Search;
use spans::Spans;

const MAX_ROUNDS: u32 = 60;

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
    memo: &Memo,
    ranking: &mut Ranking,
    budget: &mut Budget,
    dice: &mut Dice,
) {
    let mut root =
        Root { search: Search::new(Spans::of(board), memo, budget), board, order: Vec::new() };
    let spans = &root.search.spans;
    if let Some(gaps) = spans.win() {
        let line = gaps.iter().map(|point| point.cell().into()).collect();
        ranking.settle(Analysis::along(line, Score::Win { plies: gaps.len() as u32 }).proved());
    }
    let mut promising = spans.promising();
    // Symmetric moves are alike. The first one searched wins a tie.
    dice.shuffle(&mut promising);
    promising.sort_by_key(|&(_, promise)| std::cmp::Reverse(promise));
    // Where the threats cannot all be blocked, the most urgent one still is.
    let threats = spans.threats(spans.waiter());
    let urgent = spans.blocks(&threats).into_iter().chain(threats.iter().flatten().copied());
    let mut listed = PointSet::default();
    for point in urgent.chain(promising.iter().map(|&(point, _)| point)) {
        root.order.extend((!listed.has(point)).then_some(point));
        listed.set(point, true);
    }
    if ranking.is_empty()
        && let Some(win) = root.search.look_for_forced_win()
    {
        ranking.settle(root.analysis(win));
    }
    ranking.guess(root.order.iter().map(|point| point.cell().into()), Score::Estimate(0));
    ranking.deepen(&mut root, MAX_ROUNDS);
}

struct Root<'a, 'b, B> {
    search: Search<'a, 'b>,
    board: &'a B,
    /// The moves, the likeliest first.
    order: Vec<Point>,
}

impl<B: Board> Root<'_, '_, B> {
    /// With the line that the memo remembers, as far as the board accepts it.
    fn analysis(&mut self, (best, value): (Point, Value)) -> Analysis {
        let Search { spans, memo, .. } = &mut self.search;
        let (mut board, mut line, mut next) = (self.board.clone(), Vec::new(), Some(best));
        while let Some(point) = next.filter(|point| board.play(point.cell()).is_ok()) {
            line.push(point.cell().into());
            spans.make(point);
            let winning = spans.win().and_then(|gaps| gaps.first().copied());
            let threats = spans.threats(spans.waiter());
            let block = || spans.blocks(&threats).first().or(threats.first()?.first()).copied();
            next = winning.or_else(|| memo.get(spans.key(), 0)?.best).or_else(block);
        }
        line.iter().for_each(|_| spans.undo());
        Analysis::along(line, score::from_value(value))
    }
}

impl<'b, B: Board> Deepen<'b> for Root<'_, 'b, B> {
    fn budget(&mut self) -> &mut Budget<'b> {
        self.search.budget
    }

    fn round(&mut self, depth: u32, barred: &[Move], hint: Option<Move>) -> Round {
        self.order.sort_by_key(|point| Some(point.cell().into()) != hint);
        let moves: Vec<_> = self
            .order
            .iter()
            .copied()
            .filter(|point| !barred.contains(&point.cell().into()))
            .collect();
        self.search.best = None;
        match (self.search.root(&moves, depth), self.search.best) {
            (Ok(value), Some((best, _))) => Round::Done(self.analysis((best, value))),
            (Ok(_), None) => Round::NoMove,
            (Err(Spent), best) => {
                Round::Spent(best.map(|(best, value)| self.analysis((best, value.max(DOOMED)))))
            }
        }
    }
}
