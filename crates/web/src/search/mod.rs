//! The classes `Engine` and `Solver`.

mod engine;
mod limits;
mod solver;
mod tables;

pub use engine::Review;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("types.d.ts");
