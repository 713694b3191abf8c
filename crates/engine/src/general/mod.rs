//! Play under any rules and on any size: a plain alpha-beta search on the caller's own board, which
//! is the judge of every move.

mod root;
mod search;
mod spans;
mod threats;

use crate::analysis::Analysis;
use crate::dice::Dice;
use crate::limit::Budget;
use crate::ranking::Ranking;
use crate::score::Score;
use kinarow_core::Board;
use root::Options;
pub(crate) use root::around;
use search::Search;

/// Ranks the best moves, as well as the budget allows.
pub(crate) fn search(
    board: &impl Board,
    ranking: &mut Ranking,
    budget: &mut Budget,
    dice: &mut Dice,
) {
    let mut board = board.clone();
    let options = Options::of(&mut board, dice);
    options.forced(&board).into_iter().for_each(|analysis| ranking.settle(analysis));
    if ranking.room() == 0 {
        return;
    }
    let likely = options.safest().iter().chain(&options.playable);
    ranking.guess(likely.map(|&cell| cell.into()), Score::Estimate(0));
    let empty_cells = (board.size().area() - board.stone_count()) as u32;
    // One move needs no choosing, only a score.
    let is_forced = options.safest().len() == 1 && ranking.room() == 1;
    let rounds = empty_cells.min(if is_forced { 2 } else { search::MAX_DEPTH });
    if let Ok(mut search) = Search::new(board, budget, options.safest(), &options.all) {
        search.met_tangle = options.met_tangle;
        ranking.deepen(&mut search, rounds);
    }
}

/// A win in one, or else any move near the stones that does not lose on the spot.
pub(crate) fn careless_move(board: &impl Board, dice: &mut Dice) -> Analysis {
    let options = Options::of(&mut board.clone(), dice);
    let any = || Analysis::of(options.playable[0].into(), Score::Estimate(0));
    options.forced(board).unwrap_or_else(any)
}
