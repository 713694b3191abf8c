//! Positions with a history: a line of moves, or a tree with an opening.

pub mod custom;
mod line;
mod mask;
mod note;
mod observation;
mod opening;
mod spread;
mod step;
pub mod swap2;
mod tree;

pub use line::{Game, IllegalMove};
pub use mask::Fouls;
pub use note::{Mark, Note};
pub use observation::{Encoding, ParsePlaneError, Plane};
pub use opening::{Opening, ParseOpeningError};
pub use spread::Element;
pub use step::{Choice, Seat, Step, StepError};
#[cfg(feature = "serde")]
pub(crate) use tree::Annotation;
pub use tree::{GameTree, Node};
