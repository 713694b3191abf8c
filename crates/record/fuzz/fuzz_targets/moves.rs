#![no_main]

#[path = "../../tests/record/properties.rs"]
mod properties;

use kinarow_record::Format;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| {
    for rules in ["renju", "connect4", "30x2,k=4,gravity"] {
        properties::check_input(bytes, Some(Format::Moves), rules.parse().ok());
    }
});
