//! What a reader had to assume, where that would be the same for game after game.

use crate::style::counted;
use kinarow_record::{Record, Warning};
use std::collections::HashSet;
use std::fmt::Write;

/// Past so many different warnings, no more are remembered, and each is told whenever it comes.
const MAX_REMEMBERED: usize = 1024;

/// The notes on one game.
#[derive(Default)]
pub(super) struct Notes {
    is_rule_assumed: bool,
    /// Each after the game's place.
    warnings: Vec<(String, Warning)>,
}

/// Whether a warning is told for each game that has it, and so is no note.
pub(super) fn is_told_each_time(warning: &Warning) -> bool {
    matches!(
        warning,
        Warning::UnknownRule(_)
            | Warning::Resized { .. }
            | Warning::DependsOnRule { .. }
            | Warning::Line { .. }
            | Warning::MoreLines(_)
            | Warning::CutOff
    )
}

impl Notes {
    pub(super) fn of(record: &Record, place: impl ToString) -> Self {
        let warnings = record.warnings().iter().filter(|warning| !is_told_each_time(warning));
        Self {
            is_rule_assumed: record.is_rule_assumed(),
            warnings: warnings.map(|warning| (place.to_string(), warning.clone())).collect(),
        }
    }
}

/// The notes of a run so far.
#[derive(Default)]
pub(super) struct Told {
    rules_assumed: u64,
    warnings: HashSet<Warning>,
}

impl Told {
    /// Adds a line to the `messages` for each warning that is new.
    pub(super) fn add(&mut self, notes: Notes, messages: &mut String) {
        self.rules_assumed += u64::from(notes.is_rule_assumed);
        for (place, warning) in notes.warnings {
            if !self.warnings.contains(&warning) {
                _ = writeln!(messages, "warning: {place}: {warning} (said once)");
            }
            if self.warnings.len() < MAX_REMEMBERED {
                self.warnings.insert(warning);
            }
        }
    }

    /// The line for the end of the run, or nothing.
    pub(super) fn last_note(&self) -> String {
        match self.rules_assumed {
            0 => String::new(),
            games => format!(
                "note: no rule is stated for {}; taken as gomoku, unless you give --rules\n",
                counted(games, "game")
            ),
        }
    }
}
