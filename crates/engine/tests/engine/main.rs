//! The engine's moves, games and reviews.

mod common;
mod custom;
mod model;
mod play;
mod review;
mod shapes;
mod study;
mod tactics;
mod threads;
