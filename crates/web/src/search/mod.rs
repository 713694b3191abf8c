//! The classes `Engine`, `Review` and `Solver`.

mod engine;
mod limits;
pub mod review;
mod solver;
mod tables;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("types.d.ts");
