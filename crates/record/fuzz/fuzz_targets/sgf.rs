#![no_main]

#[path = "../../tests/record/properties.rs"]
mod properties;

use kinarow_record::Format;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| {
    for format in [Some(Format::Sgf), None] {
        properties::check_input(bytes, format, None);
    }
});
