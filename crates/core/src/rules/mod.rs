mod error;
mod meaning;
mod spec;
mod value;
mod word;

pub use error::{RulesError, RulesErrorKind};
pub use spec::RulesSpec;
pub use value::{Rules, Variant};
pub use word::RuleWord;
