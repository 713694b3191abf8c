#![no_main]

#[path = "../../tests/record/properties.rs"]
mod properties;

use kinarow_record::Format;
use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| {
    for rules in [None, "k=2".parse().ok(), "renju".parse().ok(), "connect4,stones=2".parse().ok()]
    {
        properties::check_input(bytes, Some(Format::Board), rules);
    }
});
