//! What the solver can prove on a part of the limit.

use crate::analysis::Analysis;
use crate::ranking::Ranking;
use crate::rng::Rng;
use crate::score::Score;
use crate::{five, stage};
use kinarow_core::{Board, LineGame, Move, Outcome, Player, RuleWord};
use kinarow_solver::{Meter, MoveValue, Query, Solution, Solver, Unknown};
use std::cmp::Reverse;
use std::time::Duration;

/// With more empty cells the solver seldom reaches the end of the game.
const FEW_CELLS: usize = 64;
const MAX_AREA: usize = 64 * 64;
/// How far ahead it looks for a short win. At five in a row and at several stones a turn, the
/// engine soon finds the longer ones.
const SHORT_WIN: u32 = 9;
const SHORTER_WIN: u32 = 7;
/// A principal variation is followed this far, which is to the end of any game near its end.
const MAX_LINE: usize = FEW_CELLS;
/// With less time left than this, a solve that the book has not settled gives way to the search.
const LEAST_TIME_TO_GO_ON: Duration = Duration::from_millis(40);

fn is_near_the_end(board: &impl Board) -> bool {
    board.empty_count() <= FEW_CELLS
}

/// The solver's tables grow with the area, which the engine's time must not.
fn is_too_large(board: &impl Board) -> bool {
    board.size().area() > MAX_AREA && !is_near_the_end(board)
}

/// Settles the best moves, as far as they are proved: all that are wanted, one, or none.
pub(crate) fn settle_best_moves(
    solver: &mut Solver,
    board: &impl Board,
    ranking: &mut Ranking,
    meter: &mut Meter,
    rng: &mut Rng,
) {
    if is_too_large(board) {
        return;
    }
    let (mut prover, rules, mut lines) = (Prover { solver, meter }, board.rules(), Vec::new());
    // Gravity leaves few moves, so the solver may see the end from much further off.
    if is_near_the_end(board)
        || rules.has_gravity() && rules.uses_only(&[RuleWord::Gravity, RuleWord::Wrap])
    {
        prover.begin_full_solve(board);
        let keeps_result = prover.solver.has_book_for(board).then(|| prover.solve_weakly(board));
        lines = prover.values(board, is_near_the_end(board) && ranking.room() > 1);
        // A loss with no distance says nothing of which move holds out.
        if lines.is_empty()
            && let Some(Solution { best: Some(best), outcome, .. }) = keeps_result.flatten()
            && outcome.winner() != Some(board.to_move().opponent())
        {
            lines.push(prover.short_win(board).unwrap_or(analysis(board, best, outcome, None)));
        }
    }
    if lines.is_empty() {
        lines.extend(prover.short_win(board));
    }
    // The seed decides which of a set of twins stands for it.
    rng.shuffle(&mut lines);
    lines.sort_by_key(|analysis| Reverse(analysis.score.value()));
    for mut analysis in lines {
        if ranking.room() > 0 && !ranking.has(analysis.best) {
            prover.lengthen(board, &mut analysis.line);
            ranking.settle(analysis);
        }
    }
    meter.end_stage();
}

/// The result and a move that keeps it, which is quicker to find than the best one.
pub(crate) fn result(
    solver: &mut Solver,
    board: &impl Board,
    meter: &mut Meter,
) -> Option<Analysis> {
    if is_too_large(board) {
        return None;
    }
    let mut prover = Prover { solver, meter };
    prover.begin_full_solve(board);
    let found = prover.solve_weakly(board).and_then(|weak| {
        // The quickest win, or the longest defence, is the better advice. Far from the end the distance
        // is seldom proved, but the threat search has a whole line to show.
        let is_long_win = weak.outcome == Outcome::Win(board.to_move())
            && !is_near_the_end(board)
            && !board.rules().has_gravity();
        if is_long_win && let Some(win) = prover.win_within(board, u32::MAX) {
            return Some(win);
        }
        let Solution { best, outcome, plies, .. } = prover.solve_strongly(board).unwrap_or(weak);
        let mut best = analysis(board, best?, outcome, plies);
        prover.lengthen(board, &mut best.line);
        Some(best)
    });
    meter.end_stage();
    found
}

/// The best cell of a game of lines, if it is proved.
pub(crate) fn best_cell(
    solver: &mut Solver,
    game: &LineGame,
    meter: &mut Meter,
) -> Option<Analysis<u32>> {
    let empty_count = game.cell_count() - game.moves().len();
    if empty_count > FEW_CELLS {
        return None;
    }
    stage::begin(meter, 2);
    let answer = solver.solve_lines(game, meter.remaining());
    meter.add_nodes(nodes_of(&answer));
    meter.end_stage();
    let Solution { best, outcome, plies, .. } = answer.ok()?;
    let plies = plies.unwrap_or(empty_count as u32);
    Some(Analysis::of(best?, score_of(game.to_move(), outcome, plies)).proved())
}

fn nodes_of<M>(answer: &Result<Solution<M>, Unknown>) -> u64 {
    answer.as_ref().map_or_else(|unknown| unknown.nodes, |found| found.nodes)
}

struct Prover<'a, 'b> {
    solver: &'a mut Solver,
    meter: &'a mut Meter<'b>,
}

impl<'b> Prover<'_, 'b> {
    fn begin_full_solve(&mut self, board: &impl Board) {
        stage::begin(self.meter, if is_near_the_end(board) { 2 } else { 4 });
    }

    fn solve(&mut self, board: &impl Board, query: Query<'b>) -> Option<Solution> {
        let answer = self.solver.solve(board, query.with_limit(self.meter.remaining()));
        self.meter.add_nodes(nodes_of(&answer));
        answer.ok()
    }

    /// With a book the result is seldom far off, so then it goes on with half of the time that is
    /// left, again and again.
    fn solve_weakly(&mut self, board: &impl Board) -> Option<Solution> {
        loop {
            let found = self.solve(board, Query::new().weak());
            if found.is_some() || !self.solver.has_book_for(board) {
                return found;
            }
            let mut next = self.meter.clone();
            stage::begin(&mut next, 2);
            let has_time = next.remaining().time >= Some(LEAST_TIME_TO_GO_ON / 2);
            if !has_time || next.limit().nodes.is_some() || next.check().is_err() {
                return None;
            }
            *self.meter = next;
        }
    }

    fn solve_strongly(&mut self, board: &impl Board) -> Option<Solution> {
        self.solve(board, Query::new()).filter(|solution| solution.plies.is_some())
    }

    /// All moves if it `wants_all` and all were solved, or else the best, or none.
    fn values(&mut self, board: &impl Board, wants_all: bool) -> Vec<Analysis> {
        let query = if wants_all { Query::new().all_moves() } else { Query::new() };
        let Some(Solution { best: Some(best), outcome, plies: plies @ Some(_), all_moves, .. }) =
            self.solve(board, query)
        else {
            return Vec::new();
        };
        let of_move = |value: MoveValue| analysis(board, value.mv, value.outcome, value.plies);
        match all_moves.into_iter().map(|value| value.map(of_move)).collect::<Result<Vec<_>, _>>() {
            Ok(lines) if wants_all => lines,
            _ => vec![analysis(board, best, outcome, plies)],
        }
    }

    fn short_win(&mut self, board: &impl Board) -> Option<Analysis> {
        stage::begin(self.meter, 10);
        let is_special = five::serves(board.rules()) || board.rules().stones_per_turn() > 1;
        self.win_within(board, if is_special { SHORTER_WIN } else { SHORT_WIN })
    }

    fn win_within(&mut self, board: &impl Board, stones: u32) -> Option<Analysis> {
        let within = self.solver.solve_within(board, stones, self.meter.remaining());
        self.meter.add_nodes(within.nodes);
        let win = within.win.ok()??;
        Some(Analysis::along(win.line, Score::Win { plies: win.plies }).proved())
    }

    /// Goes on with a line while the limit allows.
    fn lengthen(&mut self, board: &impl Board, line: &mut Vec<Move>) {
        let mut board = board.clone();
        line.iter().for_each(|&mv| _ = board.play_move(mv));
        while line.len() < MAX_LINE
            && self.meter.check().is_ok()
            && let Some(next) = self.solve_strongly(&board).and_then(|solution| solution.best)
            && board.play_move(next).is_ok()
        {
            line.push(next);
        }
    }
}

/// With no `plies`, a win takes the empty cells at most.
fn analysis(board: &impl Board, mv: Move, outcome: Outcome, plies: Option<u32>) -> Analysis {
    let plies = plies.unwrap_or(board.empty_count() as u32);
    Analysis::of(mv, score_of(board.to_move(), outcome, plies)).proved()
}

fn score_of(mover: Player, outcome: Outcome, plies: u32) -> Score {
    match outcome {
        Outcome::Win(winner) if winner == mover => Score::Win { plies },
        Outcome::Win(_) => Score::Loss { plies },
        Outcome::Draw => Score::Draw,
    }
}
