//! What the trainer in the repository's `benches` folder needs. It may change in any release.

use super::features;
pub use super::features::{POLICY_FEATURES, ROWS, VALUE_FEATURES, flipped};
pub use super::model::Tables;
use super::point::Point;
use super::state::State;
use super::threat::Threat;
use super::weights;
pub use super::weights::{CEILING, HIDDEN, Head, LANES, POOLING, VIEW, Weights};
use crate::ranking::Ranking;
use crate::skill::Sight;
use crate::view::{self, View};
use crate::{Analysis, Engine};
use kinarow_core::{Board, Cell, Player};
use kinarow_solver::{Limit, Meter};
use std::fmt;

/// The estimate for odds of e to 1.
pub const LOGIT: i32 = crate::score::LOGIT;

/// The engine's move in an unfinished game, without the solver, which would take much of a short search.
pub fn search(engine: &mut Engine, board: &impl Board, nodes: u64) -> Analysis {
    let (mut meter, mut ignore) = (Meter::start(Limit::new().with_nodes(nodes)), |_: &[_]| ());
    let (stones, ranking) = (view::stone_lists(board), Ranking::new(1, &mut ignore));
    engine.rank(board, &stones, Sight::Threats, ranking, &mut meter).swap_remove(0)
}

/// A position as the network sees it, from the side to move.
#[derive(Clone, Debug)]
pub struct Inputs {
    /// Which of the [`Weights::heads`] judges it.
    pub head: usize,
    /// Its features.
    pub presence: [usize; 2],
    /// Whether the search would ask for its value, and not only for its moves.
    pub is_calm: bool,
    /// The rows that the cells see, end to end.
    pub rows: Vec<u16>,
    /// How many each cell sees. Cells that see none are left out, unless they are choices.
    pub counts: Vec<u8>,
    /// The moves that the search would choose among, and their features. They are the first cells.
    pub choices: Vec<(Cell, [u8; 4])>,
}

/// Shows a position of five in a row, on sides up to 32, and those that follow it.
pub struct Probe<'a>(State<'a>);

impl<'a> Probe<'a> {
    /// Starts from this position.
    pub fn new(tables: &'a Tables, board: &impl Board) -> Self {
        Self(State::new(tables, &View::whole(board)))
    }

    /// Plays on an empty cell.
    pub fn play(&mut self, cell: Cell) {
        self.0.make(Point::of(cell));
    }

    /// The value that the model gives.
    pub fn value(&mut self) -> f32 {
        self.0.evaluation().value
    }

    /// `None` if the search would not ask the network.
    pub fn inputs(&self) -> Option<Inputs> {
        let (state, mover, danger) = (&self.0, self.0.mover(), self.0.danger());
        let wins = [Threat::Five, Threat::Unstoppable].map(|threat| state.can_make(mover, threat));
        if wins.contains(&true) || state.can_make(state.opponent(), Threat::Five) {
            return None;
        }
        let (choices, mut rows, mut counts) = (state.choices(), Vec::new(), Vec::new());
        for point in choices.iter().chain(state.empty.iter().filter(|&point| !choices.has(point))) {
            let (seen, before) = (state.patterns.rows(&state.lines, point), rows.len());
            let own = |row| if mover == Player::First { row } else { features::flipped(row) };
            rows.extend(seen.filter(|&row| !features::is_blank(row)).map(|row| own(row) as u16));
            if rows.len() > before || choices.has(point) {
                counts.push((rows.len() - before) as u8);
            }
        }
        rows.shrink_to_fit();
        let features = |point| state.move_features(point, danger).map(|feature| feature as u8);
        Some(Inputs {
            head: weights::head_index(state.rules, mover),
            presence: state.presence(),
            is_calm: danger != features::Danger::Unstoppable,
            rows,
            counts,
            choices: choices.iter().map(|point| (point.cell(), features(point))).collect(),
        })
    }
}

impl fmt::Debug for Probe<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Probe").finish_non_exhaustive()
    }
}
