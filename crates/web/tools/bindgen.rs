//! `bindgen MODULE FOLDER NAME` writes the JavaScript and the types for a WebAssembly module.
//!
//! This is all that the build needs of the `wasm-bindgen` program. Unlike that, it is in the lock
//! file, so its version always fits the library's.

use std::error::Error;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [module, folder, name] = &arguments[..] else {
        return Err("usage: bindgen MODULE FOLDER NAME".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name(name).web(true)?.typescript(true);
    bindgen.omit_default_module_path(false).remove_name_section(true);
    Ok(bindgen.remove_producers_section(true).generate(folder)?)
}
