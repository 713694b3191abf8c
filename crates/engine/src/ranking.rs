//! Deepening, for one best move or several. Each is found by a search without those before it.

use crate::analysis::Analysis;
use crate::limit::Budget;
use crate::score::Score;
use kinarow_core::Move;
use std::cmp::Reverse;

/// The end of one search at the root.
pub(crate) enum Round {
    Done(Analysis),
    /// Every move is barred.
    NoMove,
    /// The budget ran out, perhaps after a better move had shown itself.
    Spent(Option<Analysis>),
}

/// A search that can be run at the root again and again.
pub(crate) trait Deepen<'b> {
    fn budget(&mut self) -> &mut Budget<'b>;

    /// Searches the moves that are not `barred`, the `hint` first.
    fn round(&mut self, depth: u32, barred: &[Move], hint: Option<Move>) -> Round;
}

/// The best moves so far, and who hears of them.
pub(crate) struct Ranking<'a> {
    count: usize,
    /// The best first.
    lines: Vec<Analysis>,
    /// So many of the first are known without deepening.
    settled: usize,
    on_depth: &'a mut dyn FnMut(&[Analysis]),
}

impl<'a> Ranking<'a> {
    pub(crate) fn new(count: usize, on_depth: &'a mut dyn FnMut(&[Analysis])) -> Self {
        Self { count, lines: Vec::new(), settled: 0, on_depth }
    }

    /// How many moves are wanted besides the settled ones.
    pub(crate) fn room(&self) -> usize {
        self.count - self.settled
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// Adds a move that is no worse than any still to come. It must precede all deepening.
    pub(crate) fn settle(&mut self, analysis: Analysis) {
        if self.room() > 0 && !self.has(analysis.best) {
            self.lines.push(analysis);
            self.settled += 1;
        }
    }

    /// Adds moves, the likeliest first, that stand in until a round has been finished.
    pub(crate) fn guess(&mut self, moves: impl IntoIterator<Item = Move>, score: Score) {
        for mv in moves {
            if self.lines.len() == self.count {
                break;
            } else if !self.has(mv) {
                self.lines.push(Analysis::of(mv, score));
            }
        }
    }

    fn has(&self, mv: Move) -> bool {
        self.lines.iter().any(|analysis| analysis.best == mv)
    }

    pub(crate) fn deepen<'b>(&mut self, search: &mut impl Deepen<'b>, rounds: u32) {
        let rounds = if self.room() == 0 { 0 } else { rounds.min(search.budget().depth()) };
        for depth in 1..=rounds {
            let mut barred: Vec<_> =
                self.lines[..self.settled].iter().map(|line| line.best).collect();
            let mut found = Vec::new();
            while barred.len() < self.count {
                let hint = self.lines.iter().map(|line| line.best).find(|mv| !barred.contains(mv));
                match search.round(depth, &barred, hint) {
                    Round::Done(analysis) => {
                        barred.push(analysis.best);
                        found.push(Analysis { depth, ..analysis });
                    }
                    Round::NoMove => break,
                    // Among several moves, scores of different depths would not compare.
                    Round::Spent(Some(better)) if self.count == 1 => {
                        return self.lines = vec![Analysis { depth: depth - 1, ..better }];
                    }
                    Round::Spent(_) => return,
                }
            }
            found.sort_by_key(|analysis| Reverse(analysis.score.lead()));
            let is_open = found.iter().any(|line| matches!(line.score, Score::Estimate(_)));
            self.lines.splice(self.settled.., found);
            self.lines.iter_mut().for_each(|line| line.nodes = search.budget().nodes);
            (self.on_depth)(&self.lines);
            if !is_open {
                break;
            }
        }
    }

    pub(crate) fn into_lines(self) -> Vec<Analysis> {
        self.lines
    }
}
