//! JSON's keys in JavaScript's letter case.

use crate::output::{Result, Thrown};
use js_sys::Reflect;
use wasm_bindgen::{JsCast, JsValue};

/// Gives a property of an object another name.
pub fn rename(object: &JsValue, old: &str, new: &str) -> Result<()> {
    let moved = Reflect::get(object, &old.into())
        .and_then(|value| Reflect::set(object, &new.into(), &value))
        .and_then(|_| {
            Reflect::delete_property(object.unchecked_ref::<js_sys::Object>(), &old.into())
        });
    moved.map(drop).map_err(Thrown)
}
