//! The parts of core that are the same on every board. The boards themselves are tested side by
//! side in `kinarow-bitboard`.

mod counters;
mod game;
mod line_games;
mod notation;
mod openings;
mod stored;
mod swap2;
mod tree;
