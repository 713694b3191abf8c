//! Valid positions: the `Board` trait, and `Position`, which implements it once over any `Store`.

mod blocked;
mod error;
#[cfg(feature = "alloc")]
mod grid;
mod interface;
mod key;
mod position;
#[cfg(feature = "alloc")]
mod setup;
mod store;
mod validate;
#[cfg(feature = "alloc")]
mod winning;

pub use error::{SetupError, UndoError, Unsupported};
#[cfg(feature = "alloc")]
pub(crate) use interface::landing;
pub use interface::{Board, Undo};
pub use key::splitmix;
pub use position::Position;
pub use store::Store;
#[cfg(feature = "alloc")]
pub use {
    grid::{Grid, GridStore, Scan, ScanStore},
    setup::Setup,
    winning::Winning,
};
