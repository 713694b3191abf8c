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

/// A win in one, or else one of the moves that most help the mover's own lines, whatever the other
/// side threatens.
pub(crate) fn careless_move(board: &impl Board, dice: &mut Dice) -> Analysis {
    const CHOICES: usize = 4;
    let mut options = Options::of(&mut board.clone(), dice);
    options.forced(board).unwrap_or_else(|| {
        let (sign, mut scratch) = (if board.rules().is_misere() { 1 } else { -1 }, Vec::new());
        options.playable.truncate(search::POOL);
        options
            .playable
            .sort_by_cached_key(|&cell| sign * spans::effect(board, cell, &mut scratch).gained);
        let cell = options.playable[dice.below(options.playable.len().min(CHOICES))];
        Analysis::of(cell.into(), Score::Estimate(0))
    })
}
