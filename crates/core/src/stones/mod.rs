//! The two sides' stones and their runs, before any rule applies.

#[cfg(feature = "alloc")]
mod arrangement;
#[cfg(feature = "alloc")]
mod blocked;
mod error;
mod moves;
mod player;
mod run;
mod view;

pub use error::{MAX_STEPS, PlayError, Tangled};
pub use moves::Move;
pub use player::Player;
pub use run::{Beyond, Run};
pub use view::{Stones, Window};
pub(crate) use view::{
    cells_of_bits, floats, next_in_column, pieces_near, row_pieces, starts_run, stoneless_bits,
    vacant_bits,
};
#[cfg(feature = "alloc")]
pub use {arrangement::Arrangement, blocked::BlockedCells};
