//! Whom a person plays against, and how a saved game remembers that.

use kinarow_core::{GameTree, Player, Seat};
use kinarow_engine::Level;
use kinarow_record::Record;

/// The name under which the engine's side is saved, unless the side has one.
const NAME: &str = "kinarow";

#[derive(Clone, Copy)]
pub(super) struct Opponent {
    pub(super) seat: Seat,
    pub(super) level: Level,
}

impl Opponent {
    /// The opponent in a saved game, or this one as far as the file does not say.
    pub(super) fn as_saved_in(self, record: &Record, tree: &GameTree) -> Self {
        let noted = |side: &Player| record.setting("engine") == Some(&side.to_string());
        let named = |side: &Player| record.name(*side) == Some(NAME);
        let side = Player::ALL.into_iter().find(noted).or(Player::ALL.into_iter().find(named));
        let level = record.setting("level").and_then(|level| level.parse().ok());
        let seat = side.map_or(self.seat, |side| tree.holder(side));
        Self { seat, level: level.unwrap_or(self.level) }
    }

    pub(super) fn note_in(self, mut record: Record, tree: &GameTree) -> Record {
        let own = tree.side(self.seat);
        // A choice that was made anew has changed the colours.
        if tree.opening().is_some() && record.name(own.opponent()) == Some(NAME) {
            let person = record.name(own).unwrap_or_default().to_owned();
            record = record.with_name(own.opponent(), &person).with_name(own, NAME);
        }
        if record.name(own).is_none() {
            record = record.with_name(own, NAME);
        }
        let is_told_by_name =
            Player::ALL.iter().all(|&side| (record.name(side) == Some(NAME)) == (side == own));
        let side = (!is_told_by_name).then(|| own.to_string());
        let level = (self.level != Level::default()).then_some(self.level.name());
        record.with_setting("engine", side.as_deref()).with_setting("level", level)
    }
}
