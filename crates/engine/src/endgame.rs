//! Perfect play, where the solver finishes in time.

use crate::analysis::Analysis;
use crate::limit::Budget;
use crate::score::Score;
use kinarow_core::{Board, Outcome};
use kinarow_solver::{Query, Solution, Solver};

/// With more empty cells the solver seldom finishes, and its share of the time is wasted.
const MAX_EMPTY_CELLS: usize = 64;

/// The solver's move and line, if it finds them on half of the budget.
pub(crate) fn solve(
    solver: &mut Solver,
    board: &impl Board,
    budget: &mut Budget,
) -> Option<Analysis> {
    if board.size().area() - board.stone_count() > MAX_EMPTY_CELLS {
        return None;
    }
    budget.allow_part(2);
    let analysis = ask(solver, board, budget).and_then(|solution| {
        let plies = solution.plies?;
        let score = match solution.outcome {
            Outcome::Win(winner) if winner == board.to_move() => Score::Win { plies },
            Outcome::Win(_) => Score::Loss { plies },
            Outcome::Draw => Score::Draw,
        };
        let mut analysis = Analysis::of(solution.best?, score);
        let (mut board, mut last) = (board.clone(), analysis.best);
        while board.play_move(last) == Ok(None)
            && let Some(next) = ask(solver, &board, budget).and_then(|solution| solution.best)
        {
            analysis.line.push(next);
            last = next;
        }
        Some(analysis)
    });
    budget.allow_all();
    analysis
}

fn ask(solver: &mut Solver, board: &impl Board, budget: &mut Budget) -> Option<Solution> {
    let query = Query::new().with_nodes(budget.nodes_left());
    let query = budget.time_left().map_or(query, |time| query.with_time(time));
    let query = budget.stop().map_or(query, |stop| query.with_stop(stop));
    let answer = solver.solve(board, query);
    budget.nodes += answer.map_or_else(|unknown| unknown.nodes, |solution| solution.nodes);
    answer.ok()
}
