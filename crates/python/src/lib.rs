//! The compiled part of the Python package `kinarow`. It holds conversions, and no rule of its own.
//!
//! Doc comments on classes and methods are what Python's `help()` shows.

#![cfg(feature = "extension")]

mod argument;
mod array;
mod batch;
mod bulk;
mod engine;
mod error;
mod files;
mod game;
mod history;
mod layout;
mod line_game;
mod matches;
mod pickle;
mod positions;
mod record;
mod search;
mod solver;
mod step;
mod stored_batch;
mod swap2;
mod symmetry;
mod threads;
mod tree;
mod value;

/// The compiled part of kinarow. Import its names from `kinarow`.
#[pyo3::pymodule]
mod _kinarow {
    #[pymodule_export]
    use crate::{
        batch::Batch,
        engine::Engine,
        files::{Reader, Seen, entry, header, replace_file},
        game::Game,
        line_game::LineGame,
        matches::{play_match, random_opening},
        positions::positions,
        record::Record,
        search::Search,
        solver::Solver,
        swap2::Swap2,
        symmetry::sources,
        tree::GameTree,
    };

    #[pymodule_export]
    const EXTENSIONS: &[&str] = &kinarow_record::FOLDER_EXTENSIONS;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
