#![no_main]

#[path = "../../tests/record/properties.rs"]
mod properties;

use libfuzzer_sys::fuzz_target;

const HEADER: &[u8] = b"\xffRenLib\xff\x03\x04\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff";

// With no header, a library starts with h8.
fuzz_target!(|bytes: &[u8]| {
    for start in [HEADER, b"\x78"] {
        properties::check_input(&[start, bytes].concat(), None, None);
    }
});
