//! What the solver can prove on a part of the budget.

use crate::analysis::Analysis;
use crate::limit::Budget;
use crate::score::Score;
use crate::{five, turns};
use kinarow_core::{Board, Move, Outcome, RuleWord};
use kinarow_solver::{Query, Solution, Solver};
use std::cmp::Reverse;

/// With more empty cells the solver seldom reaches the end of the game.
const FEW_CELLS: usize = 64;
/// How far ahead it looks for a short win. The special searches soon find the longer ones.
const SHORT_WIN: u32 = 9;
const SHORTER_WIN: u32 = 7;

pub(crate) fn is_near_the_end(board: &impl Board) -> bool {
    board.size().area() - board.stone_count() <= FEW_CELLS
}

/// The best moves, as far as they are proved: `count` of them, one, or none.
pub(crate) fn best_moves(
    solver: &mut Solver,
    board: &impl Board,
    count: usize,
    budget: &mut Budget,
) -> Vec<Analysis> {
    let mut prover = Prover { solver, budget };
    let is_plain = board.rules().uses_only(&[RuleWord::Gravity, RuleWord::Wrap]);
    let mut best = None;
    // On plain boards the solver sees wins much further off than the general search does.
    if is_near_the_end(board) || is_plain && !five::serves(board.rules()) {
        prover.budget.allow_part(if is_near_the_end(board) { 2 } else { 4 });
        best = prover.best(board, |query| query);
    }
    let mut lines = match best {
        Some(best) if count > 1 && is_near_the_end(board) => {
            prover.ranking(board, count).unwrap_or(vec![best])
        }
        Some(best) => vec![best],
        None => prover.short_win(board).into_iter().collect(),
    };
    lines.iter_mut().for_each(|analysis| prover.lengthen(board, &mut analysis.line));
    budget.allow_all();
    lines
}

/// The result and a move that keeps it, which is quicker to find than the best one.
pub(crate) fn result(
    solver: &mut Solver,
    board: &impl Board,
    budget: &mut Budget,
) -> Option<Analysis> {
    budget.allow_part(if is_near_the_end(board) { 2 } else { 4 });
    let mut prover = Prover { solver, budget };
    let found = prover.best(board, Query::weak).map(|kept| {
        // The quickest win, or the longest defence, is the better advice.
        let mut best = prover.best(board, |query| query).unwrap_or(kept);
        prover.lengthen(board, &mut best.line);
        best
    });
    budget.allow_all();
    found
}

struct Prover<'a, 'b> {
    solver: &'a mut Solver,
    budget: &'a mut Budget<'b>,
}

type Kind<'b> = fn(Query<'b>) -> Query<'b>;

impl<'b> Prover<'_, 'b> {
    fn solve(&mut self, board: &impl Board, kind: Kind<'b>) -> Option<Solution> {
        let answer = self.solver.solve(board, kind(self.budget.query()));
        self.budget.nodes += answer.map_or_else(|unknown| unknown.nodes, |solution| solution.nodes);
        answer.ok()
    }

    fn best(&mut self, board: &impl Board, kind: Kind<'b>) -> Option<Analysis> {
        let Solution { best, outcome, plies, .. } = self.solve(board, kind)?;
        Some(analysis(board, best?, outcome, plies))
    }

    fn ranking(&mut self, board: &impl Board, count: usize) -> Option<Vec<Analysis>> {
        let mut lines = Vec::new();
        for value in self.solver.solve_moves(board, self.budget.query()) {
            self.budget.nodes += value.map_or_else(|unknown| unknown.nodes, |value| value.nodes);
            let value = value.ok()?;
            lines.push(analysis(board, value.mv, value.outcome, value.plies));
        }
        lines.sort_by_key(|analysis| Reverse(analysis.score.lead()));
        lines.truncate(count);
        Some(lines)
    }

    fn short_win(&mut self, board: &impl Board) -> Option<Analysis> {
        self.budget.allow_part(10);
        let is_special = five::serves(board.rules()) || turns::serves(board.rules());
        let stones = if is_special { SHORTER_WIN } else { SHORT_WIN };
        let within = self.solver.solve_within(board, stones, self.budget.query());
        self.budget.nodes += within.nodes;
        let win = within.win.ok()??;
        Some(Analysis::along(win.line, Score::Win { plies: win.plies }).proved())
    }

    /// Goes on with a line while the budget lasts.
    fn lengthen(&mut self, board: &impl Board, line: &mut Vec<Move>) {
        let mut board = board.clone();
        line.iter().for_each(|&mv| _ = board.play_move(mv));
        while let Some(next) = self.solve(&board, |query| query).and_then(|solution| solution.best)
        {
            line.push(next);
            if board.play_move(next).is_err() {
                break;
            }
        }
    }
}

/// With no `plies`, a win takes the empty cells at most.
fn analysis(board: &impl Board, mv: Move, outcome: Outcome, plies: Option<u32>) -> Analysis {
    let plies = plies.unwrap_or((board.size().area() - board.stone_count()) as u32);
    let score = match outcome {
        Outcome::Win(winner) if winner == board.to_move() => Score::Win { plies },
        Outcome::Win(_) => Score::Loss { plies },
        Outcome::Draw => Score::Draw,
    };
    Analysis::of(mv, score).proved()
}
