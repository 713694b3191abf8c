//! The tests that every board must pass, each run on every strategy that serves its rules.

mod blocked;
mod classic;
mod conformance;
mod counts;
mod differential;
mod explanations;
mod memory;
mod plies;
mod raw;
mod renju;
mod setups;
mod support;
mod wrap;
