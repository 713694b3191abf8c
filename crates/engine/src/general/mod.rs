//! Play under any rules and on any size: a plain alpha-beta search on the caller's own board, which
//! is the judge of every move.

mod root;
mod search;
mod spans;
mod threats;

use crate::analysis::Analysis;
use crate::limit::Budget;
use crate::score::{self, Score};
use kinarow_core::Board;
use root::Options;
pub(crate) use root::around;
use search::Search;

/// The best move that the budget allows.
pub(crate) fn search(board: &impl Board, budget: &mut Budget, rng: &mut fastrand::Rng) -> Analysis {
    let mut board = board.clone();
    let options = Options::of(&mut board, rng);
    let mut analysis = match options.forced(&board) {
        Some(analysis) => return analysis,
        None => Analysis::of(options.safest()[0], Score::Estimate(0)),
    };
    let empty_cells = (board.size().area() - board.stone_count()) as u32;
    // One move needs no choosing, only a score.
    let rounds = if options.safest().len() == 1 { 2 } else { search::MAX_DEPTH };
    let rounds = rounds.min(empty_cells).min(budget.depth());
    let Ok(mut search) = Search::new(board, budget, options.safest(), &options.all) else {
        return analysis;
    };
    for depth in 1..=rounds {
        let Ok((value, line)) = search.root(depth) else { break };
        let met_tangle = options.met_tangle || search.met_tangle;
        let value = if met_tangle { score::unproven(value) } else { value };
        let line = line.into_iter().map(Into::into).collect::<Vec<_>>();
        analysis =
            Analysis { best: line[0], score: score::from_value(value), line, depth, nodes: 0 };
        if score::is_decided(value) {
            break;
        }
    }
    analysis
}

/// A win in one, or else any move near the stones that does not lose on the spot.
pub(crate) fn careless_move(board: &impl Board, rng: &mut fastrand::Rng) -> Analysis {
    let options = Options::of(&mut board.clone(), rng);
    options.forced(board).unwrap_or_else(|| Analysis::of(options.playable[0], Score::Estimate(0)))
}
