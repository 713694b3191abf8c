//! The review of a game: how each move changed its maker's prospects.

mod report;

use crate::analysis::Analysis;
use crate::engine::Engine;
use crate::limit::{Budget, Limit};
use crate::proof;
use crate::ranking::Ranking;
use kinarow_core::{Board, Game, Move, Outcome, Player};
pub use report::{Label, Review, ReviewedMove};

/// A review was stopped from outside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, thiserror::Error)]
#[error("the review was stopped")]
#[non_exhaustive]
pub struct Stopped;

/// What is known of one position of the game.
struct Appraisal {
    mover: Player,
    /// The mover's expected score, in thousandths.
    expected: u16,
    is_proved: bool,
    /// It starts with the best move, unless the game is over.
    line: Vec<Move>,
}

const WON: u16 = 1000;

impl Appraisal {
    fn of(mover: Player, analysis: Analysis) -> Self {
        let expected = (analysis.score.expected() * f64::from(WON)).round() as u16;
        Self { mover, expected, is_proved: analysis.is_proved, line: analysis.line }
    }

    fn at_end(mover: Player, outcome: Outcome) -> Self {
        let expected = outcome.winner().map_or(WON / 2, |winner| WON * u16::from(winner == mover));
        Self { mover, expected, is_proved: true, line: Vec::new() }
    }

    fn expected_by(&self, player: Player) -> u16 {
        if player == self.mover { self.expected } else { WON - self.expected }
    }

    fn set(&mut self, player: Player, expected: u16) {
        self.expected = if player == self.mover { expected } else { WON - expected };
    }

    /// Takes in what is known of the position after the move that was `played`, which was searched
    /// a move deeper.
    fn learn_from(&mut self, played: Move, next: &Self) {
        let after = next.expected_by(self.mover);
        let is_proof = next.is_proved && after == WON;
        if !self.is_proved && (self.line[0] == played || after > self.expected || is_proof) {
            let line = [played].into_iter().chain(next.line.iter().copied()).collect();
            *self = Self { mover: self.mover, expected: after, is_proved: is_proof, line };
        }
    }

    /// Hands a proof on to the position after the move that was `played`: no move gains anything.
    fn teach(&self, played: Move, next: &mut Self) {
        if self.is_proved && !next.is_proved && (self.line[0] == played || self.expected == 0) {
            next.set(self.mover, self.expected);
            next.is_proved = true;
        } else if !next.is_proved {
            next.set(self.mover, next.expected_by(self.mover).min(self.expected));
        }
    }
}

impl Engine {
    /// Goes through a game from its last move to its first, at full strength. The limit is for each
    /// position, and needs a time, a depth or nodes. `on_move` hears how many moves are done.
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
            return Ok(Review { moves: Vec::new() });
        }
        let mut earlier = game.clone();
        let mut positions = vec![self.appraise(game.board(), limit)];
        while let Some(played) = earlier.undo() {
            let mut position = self.appraise(earlier.board(), limit);
            if limit.is_stopped() {
                return Err(Stopped);
            }
            position.learn_from(played, &positions[positions.len() - 1]);
            on_move(positions.len());
            positions.push(position);
        }
        let (mut position, mut moves) = (positions.pop().expect("there is the start"), Vec::new());
        for (played, mut next) in game.moves().zip(positions.into_iter().rev()) {
            position.teach(played, &mut next);
            moves.push(ReviewedMove::new(moves.len() + 1, played, position, &next));
            position = next;
        }
        Ok(Review { moves })
    }

    fn appraise(&mut self, board: &impl Board, limit: Limit<'_>) -> Appraisal {
        if let Some(outcome) = board.outcome() {
            return Appraisal::at_end(board.to_move(), outcome);
        }
        let (mut budget, mut ignore) = (Budget::start(limit), |_: &[Analysis]| ());
        let analysis = proof::result(&mut self.solver, board, &mut budget).unwrap_or_else(|| {
            self.rank(board, true, Ranking::new(1, &mut ignore), &mut budget).swap_remove(0)
        });
        Appraisal::of(board.to_move(), analysis)
    }
}
