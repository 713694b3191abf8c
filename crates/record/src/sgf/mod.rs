//! The syntax of SGF, which its reader and its writer share.

pub(crate) mod claim;
pub(crate) mod date;
pub(crate) mod point;
pub(crate) mod rule;
mod source;
mod token;

use kinarow_core::Mark;
use serde::{Deserialize, Serialize};
pub(crate) use source::{Dialect, Property, Source, push_value};
pub(crate) use token::{
    Name, PlainMove, Token, Tokens, find_game, has_branches, opens_root, swallowed_game,
};

/// Our own property, with a value `key=value` for each of a record's settings.
pub(crate) const SETTINGS: &str = "KINAROW";

/// The setting that names the opening rule. In version 1, the main line's choices follow the name.
pub(crate) const OPENING: &str = "opening";

/// Our own property for a step that is no move: an opening's choice or offer.
pub(crate) const STEP: &str = "KINAROWSTEP";

/// Our own property for an ending that `RE` cannot hold: a variation's, or one by agreement.
pub(crate) const END: &str = "KINAROWEND";

/// Our own property for the blocked cells, as points.
pub(crate) const BLOCKED: &str = "KINAROWBLOCKED";

/// Each mark, with its property and value.
pub(crate) const MARKS: [(Mark, &str, &str); 6] = [
    (Mark::VeryGood, "TE", "2"),
    (Mark::Good, "TE", "1"),
    (Mark::Interesting, "IT", ""),
    (Mark::Doubtful, "DO", ""),
    (Mark::Bad, "BM", "1"),
    (Mark::VeryBad, "BM", "2"),
];

/// What an SGF file says of a whole game besides a record's fields. It is kept so that it can be written again.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Details {
    /// The file's own words in `RU`.
    pub(crate) rule: Option<String>,
    /// And in `RE`.
    pub(crate) result: Option<String>,
    /// `GC`
    pub(crate) game_comment: Option<String>,
    /// The first node's other properties, as they were written.
    pub(crate) properties: String,
}
