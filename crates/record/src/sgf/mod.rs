//! The syntax of SGF, which its reader and its writer share.

pub(crate) mod claim;
pub(crate) mod point;
mod token;
mod tree;

pub(crate) use token::{Name, Token, Tokens, find_game, opens_root, swallowed_game};
pub(crate) use tree::{Dialect, Tree};
