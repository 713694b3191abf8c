//! Play under any rules and on any size: a plain alpha-beta search on the caller's own board, which
//! is the judge of every move.

mod evaluation;
mod root;
mod search;
mod threats;

use crate::analysis::Analysis;
use crate::ranking::Ranking;
use crate::rng::Rng;
use crate::score::Score;
use kinarow_core::Board;
use kinarow_solver::Meter;
use root::RootMoves;
pub(crate) use root::around;
use search::Search;

/// Ranks the best moves, as well as the limit allows.
pub(crate) fn search(board: &impl Board, ranking: &mut Ranking, meter: &mut Meter, rng: &mut Rng) {
    let mut board = board.clone();
    let root_moves = RootMoves::of(&mut board, rng);
    root_moves.forced(&board).into_iter().for_each(|analysis| ranking.settle(analysis));
    if ranking.room() == 0 {
        return;
    }
    let likely = root_moves.safest().iter().chain(&root_moves.playable);
    ranking.guess(likely.map(|&cell| cell.into()), Score::Estimate(0));
    let empty_cells = (board.size().area() - board.stone_count()) as u32;
    // One move needs no choosing, only a score.
    let is_forced = root_moves.safest().len() == 1 && ranking.room() == 1;
    let max_depth = empty_cells.min(if is_forced { 2 } else { search::MAX_DEPTH });
    if let Ok(mut search) = Search::new(board, meter, root_moves.safest(), &root_moves.all) {
        search.met_tangle = root_moves.met_tangle;
        ranking.deepen(&mut search, max_depth);
    }
}

/// A win in one, or else one of the moves that most help the mover's own lines, whatever the other
/// side threatens.
pub(crate) fn greedy_move(board: &impl Board, rng: &mut Rng) -> Analysis {
    const CHOICES: usize = 4;
    let mut root_moves = RootMoves::of(&mut board.clone(), rng);
    root_moves.forced(board).unwrap_or_else(|| {
        let (sign, mut scratch) = (if board.rules().is_misere() { 1 } else { -1 }, Vec::new());
        root_moves.playable.truncate(search::POOL);
        root_moves.playable.sort_by_cached_key(|&cell| {
            sign * evaluation::effect(board, cell, &mut scratch).gained
        });
        let cell = root_moves.playable[rng.below(root_moves.playable.len().min(CHOICES))];
        Analysis::of(cell.into(), Score::Estimate(0))
    })
}
