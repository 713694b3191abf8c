//! The npm package `kinarow`. This crate only converts values; `crates/web/build` builds it.
//!
//! Its doc comments become those of the TypeScript types. Every argument arrives as a `JsValue` and
//! is checked here, since wasm-bindgen's own conversions trap on a value of the wrong type.

#![allow(unreachable_pub, reason = "wasm-bindgen exports what is `pub`, but not to Rust")]

mod cursor;
mod game;
mod input;
mod keys;
mod line_game;
mod memory;
mod output;
#[cfg(feature = "full")]
mod record;
#[cfg(feature = "engine")]
mod search;
mod start;
mod tree;
