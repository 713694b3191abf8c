//! A record's serde form, which keeps all of it. `tests/saved` has a sample of each version.

use crate::record::{Extras, Record};
use crate::warning::Warning;
use kinarow_core::GameTree;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use std::collections::BTreeMap;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Record", deny_unknown_fields)]
struct StoredRecord {
    version: u32,
    tree: GameTree,
    /// Whether the set-up says who moves, or leaves that to the stones.
    states_side: bool,
    names: [Option<String>; 2],
    event: Option<Box<str>>,
    date: Option<Box<str>>,
    settings: BTreeMap<String, String>,
    is_rule_assumed: bool,
    warnings: Vec<Warning>,
    extras: Extras,
}

/// Fails if the game is illegal.
impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredRecord {
            version: VERSION,
            tree: self.tree().map_err(ser::Error::custom)?,
            states_side: self.setup().is_some_and(|setup| setup.to_move.is_some()),
            names: self.names.clone(),
            event: self.event.clone(),
            date: self.date.clone(),
            settings: self.settings.clone(),
            is_rule_assumed: self.is_rule_assumed,
            warnings: self.warnings.clone(),
            extras: self.extras.clone(),
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Record {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredRecord {
            version,
            tree,
            states_side,
            names,
            event,
            date,
            settings,
            is_rule_assumed,
            warnings,
            extras,
        } = StoredRecord::deserialize(deserializer)?;
        if version != VERSION {
            let cause =
                format_args!("the record has version {version}, which needs a newer kinarow");
            return Err(de::Error::custom(cause));
        }
        let mut game = Record::from_tree(&tree).map_err(de::Error::custom)?;
        game.setup.iter_mut().filter(|_| !states_side).for_each(|setup| setup.to_move = None);
        let mut record =
            Self { names, event, date, settings, is_rule_assumed, warnings, extras, ..game };
        record.keep(tree);
        Ok(record)
    }
}
