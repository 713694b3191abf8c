//! Rules and their words, and what follows from them: turns, outcomes, fouls, and moves' names.

mod action;
mod ending;
mod error;
mod foul;
mod meaning;
mod notation;
mod outcome;
pub mod renju;
mod spec;
mod turn;
mod value;
mod word;

pub use action::ActionError;
pub(crate) use action::move_of_action;
pub use ending::{EndedBy, Ending};
pub use error::{RulesError, RulesErrorKind};
pub(crate) use foul::Foul;
pub use notation::ParseMoveError;
pub(crate) use notation::parse_move;
pub use outcome::{Outcome, Reason, Verdict};
pub use spec::RulesSpec;
pub use turn::Turn;
pub use value::{Rules, Variant};
pub use word::RuleWord;
