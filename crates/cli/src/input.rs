//! The games that a command is given.
