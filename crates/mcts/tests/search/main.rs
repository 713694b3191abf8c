//! `Search` against a plain search and against minimax, and its promises about rows, threads and errors.

mod minimax;
mod plain;
mod promises;
mod support;
