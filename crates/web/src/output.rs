//! Values and errors on their way to JavaScript.

use serde::Serialize;
use std::fmt::Display;
use wasm_bindgen::JsValue;

/// What JavaScript will throw: an `Error` of ours, or whatever a callback threw.
#[derive(Debug)]
pub struct Thrown(pub JsValue);

pub type Result<T> = std::result::Result<T, Thrown>;

impl<Cause: Display> From<Cause> for Thrown {
    fn from(cause: Cause) -> Self {
        Self(js_sys::Error::new(&cause.to_string()).into())
    }
}

impl From<Thrown> for JsValue {
    fn from(thrown: Thrown) -> Self {
        thrown.0
    }
}

/// The value that parsing its JSON would give.
pub fn to_js(value: &impl Serialize) -> Result<JsValue> {
    js_sys::JSON::parse(&serde_json::to_string(value)?).map_err(Thrown)
}

/// An array of the items' text.
pub fn texts(items: impl IntoIterator<Item = impl Display>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

/// The item's text, or `null`.
pub fn text_or_null(item: Option<impl Display>) -> JsValue {
    item.map_or(JsValue::NULL, |item| item.to_string().into())
}
