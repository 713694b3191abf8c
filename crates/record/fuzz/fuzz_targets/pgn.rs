#![no_main]

#[path = "../../tests/record/properties.rs"]
mod properties;

use kinarow_record::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| properties::check_as(bytes, Format::Pgn));
