//! Whom a person plays against, and how a saved game remembers that.

use kinarow_core::Player;
use kinarow_engine::Level;
use kinarow_record::Record;

/// The name under which the engine's side is saved, unless the side has one.
const NAME: &str = "kinarow";

#[derive(Clone, Copy)]
pub(super) struct Opponent {
    pub(super) side: Player,
    pub(super) level: Level,
}

impl Opponent {
    /// The opponent in a saved game, or this one as far as the file does not say.
    pub(super) fn as_saved_in(self, record: &Record) -> Self {
        let noted = |side: &Player| record.setting("engine") == Some(&side.to_string());
        let named = |side: &Player| record.name(*side) == Some(NAME);
        let side = Player::ALL.into_iter().find(noted).or(Player::ALL.into_iter().find(named));
        let level = record.setting("level").and_then(|level| level.parse().ok());
        Self { side: side.unwrap_or(self.side), level: level.unwrap_or(self.level) }
    }

    pub(super) fn note_in(self, mut record: Record) -> Record {
        if record.name(self.side).is_none() {
            record = record.with_name(self.side, NAME);
        }
        let is_told_by_name = Player::ALL
            .iter()
            .all(|&side| (record.name(side) == Some(NAME)) == (side == self.side));
        let side = (!is_told_by_name).then(|| self.side.to_string());
        let level = (self.level != Level::default()).then_some(self.level.name());
        record.with_setting("engine", side.as_deref()).with_setting("level", level)
    }
}
