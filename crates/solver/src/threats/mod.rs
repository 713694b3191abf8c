//! The threat searches, which prove wins on boards too large to search move by move.
//!
//! They ask whether the *attacker* wins, and run on core's table of spans. Every run and every foul is
//! judged by core, on the stones as they stand.
//!
//! | Search | Finds | Its failure proves |
//! | --- | --- | --- |
//! | `fours`, `long_fours` | a win by continuous fours | that there is none by fours |
//! | `dfpn` | a win by continuous threats, or with quiet moves too | that there is none by threats |
//! | `full_width` | any win within a few stones | that there is none so soon |

mod dfpn;
mod forced;
mod fours;
mod full_width;
mod key;
mod long_fours;
mod search;
mod state;
mod zone;

pub(crate) use dfpn::Line;
pub(crate) use full_width::{FullWidth, MAX_STONES};
use kinarow_core::RuleWord::{Blockable, Exact, Omok, Renju, Stones, Wrap};
use kinarow_core::Rules;
pub(crate) use search::{Proof, ThreatSearch};
pub(crate) use state::State;

/// The most cells of all spans together, which it keeps two lists of.
const MAX_SPAN_CELLS: usize = 1 << 23;

pub(crate) fn serves_words(rules: Rules) -> bool {
    rules.uses_only(&[Exact, Blockable, Stones, Renju, Wrap, Omok])
}

pub(crate) fn serves(rules: Rules) -> bool {
    serves_words(rules)
        && rules.k() <= u8::MAX.into()
        && rules.size().area() <= MAX_SPAN_CELLS / 4 / usize::from(rules.k())
}
