//! Positions with a history.

pub mod custom;
mod line;
mod note;
pub mod swap2;

pub use line::{Game, IllegalMove};
pub use note::{Mark, Note};
