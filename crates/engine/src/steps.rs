//! What the engine does next in a game tree: a move, or its part in an opening.

use crate::analysis::GameOver;
use crate::engine::Engine;
use crate::opening::CANDIDATES;
use crate::score::Value;
use kinarow_core::{Board, Cell, Choice, GameTree, Opening, Step};
use kinarow_solver::Limit;

impl Engine {
    /// What the seat to act should do at the cursor: a move or a choice, or all the stones or offers
    /// that the opening asks of it in a row. Each step can be [played](GameTree::play) in turn.
    ///
    /// Stones after which the other seat may swap are placed so that neither side is ahead.
    ///
    /// # Errors
    ///
    /// [`GameOver`], if the stones have ended the game.
    pub fn next_steps(&mut self, tree: &GameTree, limit: Limit<'_>) -> Result<Vec<Step>, GameOver> {
        let (board, limit) = (tree.board(), limit.or_time(Self::DEFAULT_TIME));
        Ok(if !tree.choices().is_empty() {
            vec![self.choose(tree, limit)?.into()]
        } else if tree.stones_to_place() > 0 {
            self.even_stones(tree, limit).into_iter().map(Step::from).collect()
        } else if tree.offers_to_make() > 0 {
            self.best_offers(tree.clone(), limit)?
                .into_iter()
                .map(|(cell, _)| Step::Offer(cell))
                .collect()
        } else if let Some(pick) = self.weakest_offer(tree, limit) {
            vec![pick.into()]
        } else {
            // An opening's last stone may not be a pass.
            let best = self.search(board, limit)?.best;
            let stone = || best.cell().or(board.nth_legal(0));
            vec![tree.is_in_opening().then(stone).flatten().map_or(best.into(), Step::from)]
        })
    }

    fn choose(&mut self, tree: &GameTree, limit: Limit<'_>) -> Result<Choice, GameOver> {
        let after = |choices: &[Choice]| {
            let mut tree = tree.clone();
            choices.iter().try_for_each(|&choice| tree.play(choice)).ok()?;
            (tree.offers_to_make() > 0).then_some(tree)
        };
        // White will pick the worst of black's offers, so that is what they are worth.
        let is_good =
            |offers: Vec<(Cell, Value)>| offers.last().is_some_and(|&(_, lead)| lead >= 0);
        if let Some(most) = after(&[Choice::Count(8), Choice::Black]) {
            let leads = (1..).zip(self.best_offers(most, limit)?);
            let most_even = leads.min_by_key(|(_, (_, lead))| lead.abs());
            Ok(Choice::Count(most_even.map_or(1, |(count, _)| count)))
        } else if let Some(as_black) = after(&[Choice::Black]) {
            Ok(if is_good(self.best_offers(as_black, limit)?) {
                Choice::Black
            } else {
                Choice::White
            })
        } else if let Some(offering) = after(&[Choice::Offer]) {
            let half = limit.divided(2);
            let offers = self.best_offers(offering, half)?;
            if is_good(offers) { Ok(Choice::Offer) } else { self.choose_colour(tree.board(), half) }
        } else {
            self.choose_colour(tree.board(), limit)
        }
    }

    fn even_stones(&mut self, tree: &GameTree, limit: Limit<'_>) -> Vec<Cell> {
        if tree.opening() == Some(Opening::Swap2) {
            return self.propose_opening(tree.board(), tree.stones_to_place(), limit);
        }
        let samples = (0..CANDIDATES).map(|_| self.random_stones(tree.clone())).collect();
        self.most_even(&mut tree.board().clone(), samples, limit)
    }

    /// Stones near the centre that the opening allows.
    fn random_stones(&mut self, mut tree: GameTree) -> Vec<Cell> {
        let centre = tree.board().rules().size().width() / 2;
        let square = || centre - 4..=centre + 4;
        let mut near: Vec<_> =
            square().flat_map(|col| square().map(move |row| Cell { col, row })).collect();
        let stones = (0..tree.stones_to_place()).filter_map(|_| {
            self.rng.shuffle(&mut near);
            near.iter().copied().find(|&cell| tree.play(cell).is_ok())
        });
        stones.collect()
    }

    /// The offers that are still due, the best first, each with black's lead.
    fn best_offers(
        &mut self,
        mut tree: GameTree,
        limit: Limit<'_>,
    ) -> Result<Vec<(Cell, Value)>, GameOver> {
        let (board, due) = (tree.board().clone(), tree.offers_to_make());
        let ranked = self.analyse(&board, due + tree.offers().len(), limit, |_| {})?;
        let ranked =
            ranked.iter().filter_map(|found| Some((found.best.cell()?, found.score.value())));
        let rest = board.legal_cells().map(|cell| (cell, -Value::MAX));
        Ok(ranked.chain(rest).filter(|&(cell, _)| tree.play(cell).is_ok()).take(due).collect())
    }

    /// The offer that leaves white best off, if white is to pick one.
    fn weakest_offer(&mut self, tree: &GameTree, limit: Limit<'_>) -> Option<Cell> {
        let share = limit.divided(tree.offers().len().max(1) as u32);
        tree.offers().iter().copied().max_by_key(|&cell| {
            let mut after = tree.board().clone();
            after.play(cell).ok()?;
            self.search(&after, share).ok().map(|found| found.score.value())
        })
    }
}
