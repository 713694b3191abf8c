//! The syntax of SGF, which its reader and its writer share.

pub(crate) mod claim;
pub(crate) mod date;
mod nodes;
pub(crate) mod point;
pub(crate) mod rule;
mod token;
mod tree;

pub(crate) use nodes::Nodes;
pub(crate) use token::{Name, Token, Tokens, find_game, opens_root, swallowed_game};
pub(crate) use tree::{Dialect, Tree};

/// Our own property, with a value `key=value` for each of a record's settings.
pub(crate) const SETTINGS: &str = "KINAROW";
