//! The review of a game: how each move changed its maker's prospects.
//!
//! A backward pass values each position as the better of two things: the move that was played, whose
//! value is that of the next position, and the best of all other moves. A forward pass then hands
//! forced results on to the positions that follow from them.

mod position;
mod report;

use crate::analysis::Analysis;
use crate::engine::Engine;
use crate::proof;
use crate::ranking::Ranking;
use crate::score::Score;
use crate::skill::Sight;
use crate::view::stone_lists;
use kinarow_core::{Board, Game, Move};
use kinarow_solver::{Limit, Meter};
use position::{Evaluation, WON};
pub use report::{Label, Review, ReviewedMove};
use std::time::Duration;

/// A review was stopped from outside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, thiserror::Error)]
#[error("the review was stopped")]
#[non_exhaustive]
pub struct Stopped;

impl Engine {
    /// The time for each move of a review whose limit has no time, depth or nodes.
    pub const DEFAULT_REVIEW_TIME: Duration = Duration::from_millis(500);

    /// Goes through a game from its last move to its first, at full strength. The limit's time, depth
    /// and nodes are for each position. `on_move` hears how many moves are done.
    ///
    /// ```
    /// use kinarow_core::{Cell, Game, Grid, Rules};
    /// use kinarow_engine::{Engine, Label, Limit};
    ///
    /// let moves = ["b2", "b1", "a1", "c3", "a3"].map(|name| name.parse::<Cell>().unwrap());
    /// let game = Game::from_moves(Grid::new(Rules::TICTACTOE), moves)?;
    /// let review = Engine::new().review(&game, Limit::new().with_nodes(10_000), |_| ())?;
    /// let second = &review.moves[1];
    /// assert_eq!((second.before, second.after, second.label), (0.5, 0.0, Some(Label::Blunder)));
    /// assert!(second.is_turning_point);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Stopped`], if the limit's stop signal is given.
    pub fn review(
        &mut self,
        game: &Game<impl Board>,
        limit: Limit<'_>,
        mut on_move: impl FnMut(usize),
    ) -> Result<Review, Stopped> {
        if game.moves().len() == 0 {
            return Ok(Review::new(Vec::new()));
        }
        let limit = match (limit.time, limit.depth, limit.nodes) {
            (None, None, None) => limit.with_time(Self::DEFAULT_REVIEW_TIME),
            _ => limit,
        };
        let mut replay = game.clone();
        let mut positions = vec![self.evaluate(game.board(), limit)];
        while let Some(played) = replay.undo() {
            let next = &positions[positions.len() - 1];
            positions.push(self.evaluate_move(replay.board(), played, next, limit));
            if limit.is_stopped() {
                return Err(Stopped);
            }
            on_move(positions.len() - 1);
        }
        let (mut position, mut moves) = (positions.pop().expect("there is the start"), Vec::new());
        for (played, mut next) in game.moves().zip(positions.into_iter().rev()) {
            // A move is not faulted without a look for the better one, which the tables now hold.
            if position.lacks_best_move() && report::label(&position, &next).is_some() {
                position.adopt_line(self.evaluate(replay.board(), limit));
            }
            position.bound_next(played, &mut next);
            moves.push(ReviewedMove::new(replay.board(), moves.len() + 1, played, position, &next));
            position = next;
            replay.redo();
        }
        Ok(Review::new(moves))
    }

    /// A position by itself.
    fn evaluate(&mut self, board: &impl Board, limit: Limit<'_>) -> Evaluation {
        if let Some(outcome) = board.outcome() {
            return Evaluation::at_end(board.to_move(), outcome);
        }
        let mut meter = Meter::start(limit);
        let analysis = proof::result(&mut self.solver, board, &mut meter)
            .or_else(|| self.best_except(board, None, &mut meter));
        Evaluation::of(board.to_move(), analysis.expect("an unfinished game has a move"))
    }

    /// A position in which the move that was `played` leads to `next`.
    fn evaluate_move(
        &mut self,
        board: &impl Board,
        played: Move,
        next: &Evaluation,
        limit: Limit<'_>,
    ) -> Evaluation {
        let (mover, mut meter) = (board.to_move(), Meter::start(limit));
        if let Some(proved) = proof::result(&mut self.solver, board, &mut meter) {
            return Evaluation::of(mover, proved);
        }
        let as_played = Evaluation::of_move(mover, played, next);
        if as_played.value.score == WON {
            return as_played;
        }
        let other = match self.best_except(board, Some(played), &mut meter) {
            Some(Analysis { best, score: Score::Estimate(_), depth: 0, .. })
                if board.stone_count() > 0 =>
            {
                Evaluation::of_guess(mover, best)
            }
            Some(analysis) => Evaluation::of(mover, analysis),
            None => Evaluation::of_guess(mover, played),
        };
        if other.value.score > as_played.value.score { other } else { as_played }
    }

    /// The best move but the `excluded` one, unless that turns out to be a forced win.
    fn best_except(
        &mut self,
        board: &impl Board,
        excluded: Option<Move>,
        meter: &mut Meter,
    ) -> Option<Analysis> {
        let mut ignore = |_: &[Analysis]| ();
        self.rank(
            board,
            &stone_lists(board),
            Sight::Threats,
            Ranking::new(1, &mut ignore).excluding(excluded),
            meter,
        )
        .pop()
    }
}
