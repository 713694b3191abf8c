//! Races the solver.

fn main() {}
