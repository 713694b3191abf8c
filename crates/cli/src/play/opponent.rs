//! Whom a person plays against, and how a saved game remembers that.

use super::table::Table;
use super::view;
use anyhow::Result;
use kinarow_core::swap2::{Choice, Seat};
use kinarow_core::{Board, Move, Player};
use kinarow_engine::{Engine, Level, Limit};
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
    pub(super) fn as_saved_in(self, record: &Record, table: &Table) -> Self {
        let noted = |side: &Player| record.setting("engine") == Some(&side.to_string());
        let named = |side: &Player| record.name(*side) == Some(NAME);
        let side = Player::ALL.into_iter().find(noted).or(Player::ALL.into_iter().find(named));
        let level = record.setting("level").and_then(|level| level.parse().ok());
        let seat = side.map_or(self.seat, |side| table.seat_of(side));
        Self { seat, level: level.unwrap_or(self.level) }
    }

    pub(super) fn note_in(self, mut record: Record, table: &Table) -> Record {
        let own = table.colour(self.seat);
        // A choice that was made anew has changed the colours.
        if table.swap2.is_some() && record.name(own.opponent()) == Some(NAME) {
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

/// Lets the engine place an opening, choose a colour or move, and says what it did.
pub(super) fn act(engine: &mut Engine, table: &mut Table, limit: Limit) -> Result<String> {
    if !table.choices().is_empty() {
        let choice = engine.choose_colour(table.board(), limit)?;
        table.choose(choice)?;
        let own = if choice == Choice::Black { Player::First } else { Player::Second };
        return Ok(format!(
            "The engine takes {choice}, so you are {}.",
            view::stone(own.opponent())
        ));
    }
    let moves = match table.stones_to_place() {
        0 => vec![engine.search(table.board(), limit)?.best],
        stones => {
            let cells = engine.propose_opening(table.board(), stones, limit);
            cells.into_iter().map(Move::from).collect()
        }
    };
    let mut told = Vec::new();
    for mv in moves {
        let side = view::stone(table.board().to_move());
        table.play(mv)?;
        told.push(
            mv.cell().map_or(format!("{side} passes."), |cell| format!("{side} plays {cell}.")),
        );
    }
    Ok(told.join("\n"))
}
