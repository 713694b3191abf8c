//! The trained numbers of the network that judges positions and moves.
//!
//! ```text
//!  an empty cell ──► a row for each of its 8 rays and 4 pairs of shapes ──► their sum, clipped
//!                                                                            │            │
//!              the value ◄── a hidden layer ◄── the sum over all empty cells ◄┘            │
//!                                  │                                                      ▼
//!                                  └──► the policy vector ──────────► dot product: the cell's logit
//! ```
//!
//! Each cell is seen twice, once by each side. The *value* is the log-odds that the side to move
//! wins. The softmax of the moves' *logits* is the policy: the chance that a strong player chooses
//! each.

use super::features::{POLICY_FEATURES, ROWS, VALUE_FEATURES};
use bytemuck::{Pod, Zeroable};
use kinarow_core::{Player, Rules};

/// The integer that stands for a natural logarithm of 1, in logits and depths.
pub(super) const UNIT: i32 = 1024;

/// The numbers that describe a cell as one side sees it.
pub const VIEW: usize = 32;
/// Those of the side to move, and then the other side's.
pub const LANES: usize = 2 * VIEW;
/// The width of the hidden layer.
pub const HIDDEN: usize = 32;
/// A cell's numbers are clipped to lie between 0 and this.
pub const CEILING: f32 = 2.0;
/// Their sums over the board are multiplied by this.
pub const POOLING: f32 = 0.125;

/// All weights.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Weights {
    /// What each thing that a cell can see adds to it.
    pub rows: [[f32; VIEW]; ROWS],
    /// Never above 0, so that a cell far from all stones counts for nothing, and neither does the
    /// size of the board.
    pub bias: [f32; VIEW],
    /// One between equals, one if only the side to move has fouls, and one if only the other has.
    pub heads: [Head; 3],
}

/// The part of the network that looks at the whole board.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Head {
    /// What each sum over the board adds to the hidden layer.
    pub hidden: [[f32; HIDDEN]; LANES],
    /// What each feature of the position adds to it.
    pub presence: [[f32; HIDDEN]; VALUE_FEATURES],
    /// What each hidden unit adds to the value.
    pub value: [f32; HIDDEN],
    /// What each hidden unit adds to the policy vector.
    pub policy: [[f32; LANES]; HIDDEN],
    /// The policy vector before that.
    pub policy_bias: [f32; LANES],
    /// What each feature of a move adds to its logit.
    pub move_features: [f32; POLICY_FEATURES],
}

impl Weights {
    /// All 0.
    pub fn zero() -> Box<Self> {
        bytemuck::zeroed_box()
    }

    /// Side by side.
    pub fn as_mut_slice(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }
}

/// Which of the [`Weights::heads`] serves this side.
pub(super) fn head_index(rules: Rules, mover: Player) -> usize {
    match (rules.restricts(mover), rules.restricts(mover.opponent())) {
        (true, false) => 1,
        (false, true) => 2,
        _ => 0,
    }
}
