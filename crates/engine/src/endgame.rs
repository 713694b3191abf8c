//! Perfect play, where the solver finishes in time.

use crate::analysis::Analysis;
use crate::five;
use crate::limit::Budget;
use crate::score::Score;
use kinarow_core::{Board, Outcome, RuleWord};
use kinarow_solver::{Query, Solution, Solver};

/// With more empty cells the solver seldom reaches the end of the game.
const FEW_CELLS: usize = 64;

/// Into how many parts the budget is cut, of which the solver gets one; `None` if it would waste it.
fn parts(board: &impl Board) -> Option<u32> {
    let rules = board.rules();
    if board.size().area() - board.stone_count() <= FEW_CELLS {
        Some(2)
    } else {
        // On plain boards it sees short wins much further off than the general search does.
        (rules.uses_only(&[RuleWord::Gravity, RuleWord::Wrap]) && !five::serves(rules)).then_some(4)
    }
}

/// The solver's move and line, if it finds them on its part of the budget.
pub(crate) fn solve(
    solver: &mut Solver,
    board: &impl Board,
    budget: &mut Budget,
) -> Option<Analysis> {
    budget.allow_part(parts(board)?);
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
