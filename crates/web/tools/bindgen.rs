//! `bindgen MODULE FOLDER NAME` writes the JavaScript and the types for a WebAssembly module.
//!
//! This is all that the build needs of the `wasm-bindgen` program. Unlike that, it is in the lock
//! file, so its version always fits the library's.

use std::error::Error;
use std::fs;
use std::path::Path;
use wasm_bindgen_cli_support::Bindgen;

/// Until the module is loaded, wasm-bindgen leaves its exports undefined. These edits make any use of
/// them an error that says what to do.
const BEFORE_INIT: [(&str, &str); 2] = [
    (
        "let wasmModule, wasmInstance, wasm;",
        "let wasmModule, wasmInstance, wasm = new Proxy({}, { get() { \
         throw new Error('kinarow is not loaded yet: call `await init()` first'); } });",
    ),
    ("if (wasm !== undefined) return wasm;", "if (wasmInstance !== undefined) return wasm;"),
];

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [module, folder, name] = &arguments[..] else {
        return Err("usage: bindgen MODULE FOLDER NAME".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name(name).web(true)?.typescript(true);
    bindgen.omit_default_module_path(false).remove_name_section(true);
    bindgen.remove_producers_section(true).generate(folder)?;

    let path = Path::new(folder).join(name).with_extension("js");
    let mut script = fs::read_to_string(&path)?;
    for (old, new) in BEFORE_INIT {
        if !script.contains(old) {
            return Err(format!("wasm-bindgen no longer writes `{old}`").into());
        }
        script = script.replace(old, new);
    }
    Ok(fs::write(path, script)?)
}
