//! Where things are: cells, sizes, how the edges join, and symmetries.

mod cell;
mod size;
mod surface;
mod symmetry;

pub use cell::{Cell, Direction, ParseCellError};
pub(crate) use cell::{ColumnName, column};
pub use size::{LimitError, Size};
pub(crate) use surface::Surface;
pub use symmetry::Symmetry;
