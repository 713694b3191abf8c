//! The solver against minimax, a checker of proofs and published values.

mod checker;
mod data;
mod limits;
mod lines;
mod minimax;
mod positions;
mod proofs;
mod support;
mod within;
