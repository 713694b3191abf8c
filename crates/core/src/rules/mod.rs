mod error;
mod spec;
mod value;

pub use error::{RulesError, RulesErrorKind};
pub use spec::RulesSpec;
pub use value::{Rules, Variant};
