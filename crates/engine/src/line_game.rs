//! An opponent for games that are given by their lines.

use crate::analysis::{Analysis, GameOver};
use crate::engine::Engine;
use crate::level::Level;
use crate::proof;
use crate::ranking::Ranking;
use crate::skill::{Family, Sight, Skill};
use crate::spans::{self, State};
use kinarow_core::LineGame;
use kinarow_solver::Limit;

impl Engine {
    /// As [`search`](Self::search), for a game of lines: a cell for the side to move, at the engine's level.
    ///
    /// ```
    /// use kinarow_core::LineGame;
    /// use kinarow_engine::{Engine, Limit};
    ///
    /// let mut cube = LineGame::new_box(&[4, 4, 4], 4)?;
    /// for cell in [0, 1, 21, 2, 42] {
    ///     cube.play(cell)?;
    /// }
    /// assert_eq!(Engine::new().search_lines(&cube, Limit::new().with_nodes(1000))?.best, 63);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`GameOver`], if the game has ended.
    pub fn search_lines(
        &mut self,
        game: &LineGame,
        limit: Limit<'_>,
    ) -> Result<Analysis<u32>, GameOver> {
        if game.outcome().is_some() {
            return Err(GameOver);
        }
        let skill = Skill::of(self.level, Family::OneStone);
        let sight =
            if self.is_careless() { Sight::Own } else { Skill::sight(skill, &mut self.rng) };
        let (mut meter, mut ignore) = (Skill::meter(skill, sight, limit), |_: &[Analysis<u32>]| ());
        let mut ranking = Ranking::new(skill.map_or(1, |skill| skill.multi_pv), &mut ignore);
        if self.level == Level::Full
            && let Some(proved) = proof::best_cell(&mut self.solver, game, &mut meter)
        {
            return Ok(Analysis { nodes: meter.nodes(), ..proved });
        }
        let lines: Vec<_> = game.lines().collect();
        let table = self.last_table.of((game.shape(), game.has_gravity(), lines), 1);
        let position = (State::of_lines(game), game);
        spans::search(position, (table, sight), &mut ranking, &mut meter, &mut self.rng);
        let best = Skill::pick(skill, ranking.into_lines(), &mut self.rng);
        Ok(Analysis { nodes: meter.nodes(), ..best })
    }
}
