//! Iterative deepening, for one best move or several (multi-PV). Each is found by a search without those before it.

use crate::analysis::Analysis;
use crate::score::Score;
use kinarow_core::Move;
use kinarow_solver::Meter;
use std::cmp::Reverse;

/// The end of one search at the root.
pub(crate) enum Iteration<M = Move> {
    Done(Analysis<M>),
    /// Every move is excluded.
    NoMove,
    /// The limit was reached, perhaps after a better move had shown itself.
    Stopped(Option<Analysis<M>>),
}

/// A search that can be run at the root again and again.
pub(crate) trait Deepen<'b, M = Move> {
    fn meter(&mut self) -> &mut Meter<'b>;

    /// Searches the moves that are not `excluded`, the `hint` first.
    fn iterate(&mut self, depth: u32, excluded: &[M], hint: Option<M>) -> Iteration<M>;
}

/// The best moves so far, and who hears of them.
pub(crate) struct Ranking<'a, M = Move> {
    count: usize,
    /// The best first.
    lines: Vec<Analysis<M>>,
    /// So many of the first are known without deepening.
    settled: usize,
    /// A move that is not wanted, unless its result is forced.
    unwanted: Option<M>,
    /// The moves that are images of a move, and so are not ranked beside it.
    twins: Option<&'a dyn Fn(M) -> Vec<M>>,
    on_depth: &'a mut dyn FnMut(&[Analysis<M>]),
}

impl<'a, M: Copy + Eq> Ranking<'a, M> {
    pub(crate) fn new(count: usize, on_depth: &'a mut dyn FnMut(&[Analysis<M>])) -> Self {
        Self { count, lines: Vec::new(), settled: 0, unwanted: None, twins: None, on_depth }
    }

    /// Ranks the alternatives to a move. There may be none.
    pub(crate) fn excluding(self, unwanted: Option<M>) -> Self {
        Self { unwanted, ..self }
    }

    /// Ranks one move of each set of twins.
    pub(crate) fn without_twins(self, twins: &'a dyn Fn(M) -> Vec<M>) -> Self {
        Self { twins: Some(twins), ..self }
    }

    fn with_its_twins(&self, mv: M) -> impl Iterator<Item = M> + use<M> {
        self.twins.map(|twins| twins(mv)).unwrap_or_default().into_iter().chain([mv])
    }

    pub(crate) fn unwanted(&self) -> Option<M> {
        self.unwanted
    }

    /// How many moves are wanted besides the settled ones.
    pub(crate) fn room(&self) -> usize {
        self.count - self.settled
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// Adds a move that is no worse than any still to come. It must precede all deepening.
    pub(crate) fn settle(&mut self, analysis: Analysis<M>) {
        let is_forced = !matches!(analysis.score, Score::Estimate(_));
        let is_wanted = is_forced || self.unwanted != Some(analysis.best);
        if self.room() > 0 && is_wanted && !self.has(analysis.best) {
            self.lines.push(analysis);
            self.settled += 1;
        }
    }

    /// Adds moves, the likeliest first, that stand in until an iteration has been finished.
    pub(crate) fn guess(&mut self, moves: impl IntoIterator<Item = M>, score: Score) {
        for mv in moves {
            if self.lines.len() == self.count {
                break;
            } else if !self.has(mv) && self.unwanted != Some(mv) {
                self.lines.push(Analysis::of(mv, score));
            }
        }
    }

    /// Whether it has this move, or a twin.
    pub(crate) fn has(&self, mv: M) -> bool {
        self.with_its_twins(mv).any(|mv| self.lines.iter().any(|analysis| analysis.best == mv))
    }

    pub(crate) fn deepen<'b>(&mut self, search: &mut impl Deepen<'b, M>, max_depth: u32) {
        let max_depth = max_depth.min(search.meter().limit().depth.unwrap_or(u32::MAX));
        for depth in 1..=if self.room() == 0 { 0 } else { max_depth } {
            let settled =
                self.lines[..self.settled].iter().flat_map(|line| self.with_its_twins(line.best));
            let mut excluded: Vec<_> = settled.chain(self.unwanted).collect();
            let mut found = Vec::new();
            while found.len() < self.room() {
                let hint =
                    self.lines.iter().map(|line| line.best).find(|mv| !excluded.contains(mv));
                match search.iterate(depth, &excluded, hint) {
                    Iteration::Done(analysis) => {
                        excluded.extend(self.with_its_twins(analysis.best));
                        found.push(Analysis { depth, ..analysis });
                    }
                    Iteration::NoMove => break,
                    // Among several moves, scores of different depths would not compare.
                    Iteration::Stopped(Some(better)) if self.count == 1 => {
                        return self.lines = vec![Analysis { depth: depth - 1, ..better }];
                    }
                    Iteration::Stopped(_) => return,
                }
            }
            found.sort_by_key(|analysis| Reverse(analysis.score.value()));
            let is_open = found.iter().any(|line| matches!(line.score, Score::Estimate(_)));
            self.lines.splice(self.settled.., found);
            self.lines.iter_mut().for_each(|line| line.nodes = search.meter().nodes());
            (self.on_depth)(&self.lines);
            if !is_open {
                break;
            }
        }
    }

    pub(crate) fn into_lines(self) -> Vec<Analysis<M>> {
        self.lines
    }
}
