//! Reading and writing every form.

mod blocked;
mod common;
mod data;
mod data_sets;
mod editing;
mod misreads;
mod moves;
mod pictures;
mod properties;
mod psq;
mod renlib;
mod round_trips;
mod rules;
mod sgf;
mod sites;
mod streams;
mod tables;
mod trees;
mod writing;
