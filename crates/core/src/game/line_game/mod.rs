//! Games that are given by their winning lines.

mod boxes;
mod error;
mod value;

pub use error::{LineGameError, LinePlayError};
pub use value::LineGame;
