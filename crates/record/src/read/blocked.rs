//! The blocked cells that the caller gives to games that state none.

use super::context::Context;
use crate::error::{ReadError, ReadErrorKind};
use crate::record::Record;
use kinarow_core::{Arrangement, Cell, Setup, SetupError, Stones};

impl Context {
    /// In order, with none twice.
    pub(super) fn blocked(&self) -> &[Cell] {
        self.blocked.as_deref().unwrap_or_default()
    }

    pub(super) fn set_blocked(&mut self, cells: impl IntoIterator<Item = Cell>) {
        let mut cells = Vec::from_iter(cells);
        cells.sort_unstable();
        cells.dedup();
        self.blocked = (!cells.is_empty()).then(|| cells.into());
    }

    /// Blocks the cells, unless some are blocked already.
    pub(super) fn block(&self, stones: &mut Arrangement) -> Result<(), ReadError> {
        if stones.blocked_count() > 0 {
            return Ok(());
        }
        let blocked = self.blocked().iter().try_for_each(|&cell| stones.block(cell));
        blocked
            .map_err(|cause| ReadError::new(ReadErrorKind::Illegal, SetupError::NotVacant(cause)))
    }

    /// The same for a game's start.
    pub(super) fn block_start(&self, record: &mut Record) -> Result<(), ReadError> {
        if self.blocked.is_none() {
            return Ok(());
        }
        self.block(&mut record.setup.get_or_insert_with(|| Setup::new(record.rules.size())).stones)
    }
}
