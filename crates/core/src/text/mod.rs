//! Positions and games as text: diagrams, sentences, summaries, and the serde forms.

mod diagram;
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
