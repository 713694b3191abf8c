//! Positions and games as text: diagrams, sentences, summaries, and the serde forms.

mod diagram;
#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
mod line_game;
mod sentence;
#[cfg(all(feature = "serde", feature = "alloc"))]
mod stored_game;
#[cfg(all(feature = "serde", feature = "alloc"))]
mod stored_tree;
#[cfg(feature = "serde")]
mod stored_value;
#[cfg(feature = "alloc")]
mod summary;

pub use diagram::{Diagram, Frame};
pub use sentence::Sentence;
#[cfg(feature = "alloc")]
pub use summary::Summary;
