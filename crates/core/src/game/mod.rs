//! Positions with a history: a line of moves, or a tree with an opening.

pub mod custom;
mod explanation;
mod line;
#[cfg(target_has_atomic = "ptr")]
mod line_game;
mod mask;
mod note;
mod observation;
mod opening;
mod spread;
mod standard_opening;
mod step;
pub mod swap2;
mod tree;

pub use explanation::{Explanation, Shape, Threat};
pub use line::{Game, IllegalMove};
#[cfg(target_has_atomic = "ptr")]
pub use line_game::{LineGame, LineGameError, LinePlayError};
pub use mask::Fouls;
pub use note::{Mark, Note};
pub use observation::{Encoding, ParsePlaneError, Plane};
pub use opening::{Opening, ParseOpeningError};
pub use spread::Element;
pub use standard_opening::StandardOpening;
pub use step::{Choice, Seat, Step, StepError};
#[cfg(feature = "serde")]
pub(crate) use tree::Annotation;
pub use tree::{GameTree, Node};
