//! The classes `Engine`, `Review` and `Solver`.

mod any_game;
mod book;
mod engine;
pub mod review;
mod solver;
mod tables;
mod watch;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("types.d.ts");
