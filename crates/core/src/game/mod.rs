//! Positions with a history: a line of moves, or a tree with an opening.

pub mod custom;
mod line;
mod note;
mod opening;
mod step;
pub mod swap2;
mod tree;

pub use line::{Game, IllegalMove};
pub use note::{Mark, Note};
pub use opening::{Opening, ParseOpeningError};
pub use step::{Choice, Seat, Step, StepError};
#[cfg(feature = "serde")]
pub(crate) use tree::Annotation;
pub use tree::{GameTree, Node};
