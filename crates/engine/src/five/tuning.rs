//! What the tuner in the repository's `benches` folder needs. It may change in any release.

use super::field::Field;
use super::model::Model;
use super::point::Point;
use super::root::Searcher;
use super::threat::Threat;
use super::weights::{self, Side};
use crate::analysis::Analysis;
use crate::limit::{Budget, Limit};
use kinarow_core::{Board, Cell, Player, Rules};
use std::fmt;

/// The number of weights in a set.
pub const FEATURES: usize = weights::FEATURES;
/// The weight that stands for a natural logarithm of 1.
pub const UNIT: i32 = weights::UNIT;
/// The estimate for odds of e to 1.
pub const LOGIT: i32 = crate::score::LOGIT;

/// A weight for each feature, in each of the sets that [`set_index`] tells apart.
pub type Weights = [[i16; FEATURES]; 3];

/// Which set of weights serves this side under these rules.
pub fn set_index(rules: Rules, mover: Player) -> usize {
    weights::set_index(rules, mover)
}

/// The five-in-a-row search under one rule, with weights on trial.
pub struct Trial(Model);

impl Trial {
    /// For `rules` on any board with sides up to 32.
    pub fn new(rules: Rules, weights: &Weights) -> Self {
        Self(Model::new(rules, weights))
    }

    /// Shows the features of `board` and of the positions that follow it.
    pub fn probe(&self, board: &impl Board) -> Probe<'_> {
        Probe(Field::new(&self.0, board))
    }

    /// Plays a game out against itself, at so many nodes a move, up to so many stones.
    pub fn play_out(&self, mut board: impl Board, nodes: u64, stones: usize) -> Vec<Analysis> {
        let (mut searcher, mut rng) = (Searcher::new(1 << 20), crate::dice::Dice::new(0));
        let mut moves = Vec::new();
        while board.outcome().is_none() && board.stone_count() < stones {
            let mut budget = Budget::start(Limit::new().with_nodes(nodes));
            let mut ignore = |_: &[Analysis]| ();
            let mut ranking = crate::ranking::Ranking::new(1, &mut ignore);
            searcher.search_with(&self.0, &board, &mut ranking, &mut budget, &mut rng);
            let Some(analysis) = ranking.into_lines().pop() else { break };
            board.play_move(analysis.best).expect("the search plays legal moves");
            moves.push(analysis);
        }
        moves
    }
}

/// A position whose features can be read.
pub struct Probe<'a>(Field<'a>);

impl Probe<'_> {
    /// Plays on an empty cell.
    pub fn play(&mut self, cell: Cell) {
        self.0.make(Point::of(cell));
    }

    /// The features whose weights sum to the value; `None` if the search would not ask for it.
    pub fn value_features(&self) -> Option<Vec<usize>> {
        let field = &self.0;
        let mut features = field.board_features().to_vec();
        for (side, player) in Side::both(field.mover()) {
            if field.can_make(player, Threat::Five) || field.can_make(player, Threat::Unstoppable) {
                return None;
            }
            let crosses = field.empty.iter().map(|point| field.cross(player, point));
            features.extend(crosses.flat_map(|cross| weights::value_pairs(side, cross)));
        }
        Some(features)
    }

    /// Each move that the search would choose among, and the features whose weights sum to its appeal.
    pub fn choices(&self) -> Vec<(Cell, Vec<usize>)> {
        let (field, mover) = (&self.0, self.0.mover());
        let wins = [Threat::Five, Threat::Unstoppable].map(|threat| field.can_make(mover, threat));
        if wins.contains(&true) || field.can_make(field.waiter(), Threat::Five) {
            return Vec::new();
        }
        let features = |point| {
            let mut features = Vec::with_capacity(16);
            for (side, player) in Side::both(mover) {
                features.extend(weights::appeal_pairs(side, field.cross(player, point)));
                let threat = field.prospect(player, point).threat;
                features.push(weights::urgency(side, field.danger(), threat));
                features
                    .extend(field.last(player).map(|last| weights::nearness(side, point, last)));
            }
            features
        };
        field.choices().iter().map(|point| (point.cell(), features(point))).collect()
    }
}

impl fmt::Debug for Trial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Trial").finish_non_exhaustive()
    }
}

impl fmt::Debug for Probe<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Probe").finish_non_exhaustive()
    }
}
