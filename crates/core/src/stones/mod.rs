//! The two sides' stones and their runs, before any rule applies.

#[cfg(feature = "alloc")]
mod arrangement;
mod error;
mod moves;
mod player;
mod run;
mod view;

#[cfg(feature = "alloc")]
pub use arrangement::Arrangement;
pub use error::{MAX_STEPS, PlayError, Tangled};
pub use moves::Move;
pub use player::Player;
pub use run::{Beyond, Run};
pub use view::{Stones, Window};
pub(crate) use view::{cells_of_bits, empty_bits, floats, row_pieces, starts_run};
