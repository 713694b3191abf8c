//! An opponent under rules of one's own. It needs no evaluation.

use crate::analysis::{Analysis, GameOver};
use crate::engine::Engine;
use crate::level::Level;
use crate::score::{self, Score};
use kinarow_core::custom::Playable;
use kinarow_core::{Outcome, Player};
use kinarow_mcts::Playouts;
use kinarow_solver::{Limit, Meter};

/// The playouts in the first round of deepening. Each further round doubles them.
const FIRST_ROUND: u64 = 64;
/// The most positions that the look for a win or a loss within one turn may take.
const MAX_LOOKAHEAD: u32 = 1_000_000;

impl Engine {
    /// A move under [rules of your own](kinarow_core::custom), by Monte Carlo tree search that also
    /// proves wins and losses. A node is one random playout, and `plies` counts moves.
    ///
    /// Whatever the limit, it takes a win in one and, above [`Level::Beginner`], stops a loss in one
    /// that can be stopped, if a million positions are enough to see that.
    ///
    /// # Errors
    ///
    /// [`GameOver`], if there is no legal move.
    pub fn search_custom<G: Playable>(
        &mut self,
        game: &G,
        limit: Limit<'_>,
    ) -> Result<Analysis<G::Move>, GameOver> {
        let mut moves: Vec<_> = game.legal_moves().collect();
        self.rng.shuffle(&mut moves);
        let (&any, mover) = (moves.first().ok_or(GameOver)?, game.mover());
        if let Some(&win) =
            moves.iter().find(|&&mv| game.after(mv).result() == Some(Outcome::Win(mover)))
        {
            return Ok(Analysis::of(win, Score::Win { plies: 1 }).proved());
        }
        let playouts = match self.level {
            Level::Beginner if self.rng.bool() => {
                return Ok(Analysis::of(any, Score::Estimate(0)));
            }
            Level::Beginner => 20,
            Level::Easy => 200,
            Level::Medium => 2_000,
            Level::Hard => 20_000,
            Level::Full => u64::MAX,
        };
        let mut meter =
            Meter::start(limit.or_time(Self::DEFAULT_TIME).capped(u32::MAX, Some(playouts)));
        if self.level > Level::Beginner {
            keep_safe_moves(game, &mut moves);
        }
        let mut tree = Playouts::new(game, &moves, self.memory);
        let most = FIRST_ROUND
            .saturating_mul(1 << limit.depth.unwrap_or(u32::MAX).saturating_sub(1).min(40));
        while !tree.is_settled()
            && meter.nodes() < most
            && meter.check().and_then(|()| meter.count_node()).is_ok()
        {
            tree.simulate(self.rng.seed());
        }
        let (line, value) = tree.main_line();
        let score = match tree.proof() {
            Some((Outcome::Win(winner), plies)) if winner == mover => Score::Win { plies },
            Some((Outcome::Win(_), plies)) => Score::Loss { plies },
            Some((Outcome::Draw, _)) => Score::Draw,
            None => {
                let logit = 2.0 * value.clamp(-0.998, 0.998).atanh();
                Score::Estimate((logit * score::LOGIT as f32) as i32)
            }
        };
        let depth = (2 * meter.nodes() / FIRST_ROUND).checked_ilog2().unwrap_or(0);
        let is_proved = !matches!(score, Score::Estimate(_));
        Ok(Analysis { best: line[0], score, is_proved, line, depth, nodes: meter.nodes() })
    }
}

/// Drops the moves that lose to the very next one, unless all do.
fn keep_safe_moves<G: Playable>(game: &G, moves: &mut Vec<G::Move>) {
    let (enemy, mut lookahead): (Player, _) = (game.mover().opponent(), 0..MAX_LOOKAHEAD);
    let mut loses = |mv| {
        let next = game.after(mv);
        let wins = |position: &G| position.result() == Some(Outcome::Win(enemy));
        let mut replies = next.legal_moves().zip(&mut lookahead);
        wins(&next) || next.mover() == enemy && replies.any(|(reply, _)| wins(&next.after(reply)))
    };
    let safe: Vec<_> = moves.iter().copied().filter(|&mv| !loses(mv)).collect();
    if !safe.is_empty() {
        *moves = safe;
    }
}
