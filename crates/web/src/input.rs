//! Arguments from JavaScript, which may be anything.

use crate::memory;
use crate::output::{Result, Thrown, texts};
use js_sys::{Array, JSON, Object, Reflect};
use serde::de::DeserializeOwned;
use std::fmt::Display;
use std::str::FromStr;
use wasm_bindgen::{JsCast, JsValue};

/// The longest name, rules string or move, in UTF-16 units.
const MAX_TEXT: u32 = 1 << 12;
/// The longest JSON text of a stored object. A tree takes some 15 times its text.
const MAX_STORED: u32 = 32 << 20;
/// The longest list: a move for each cell of the largest board, and as many passes.
const MAX_ITEMS: u32 = 1 << 21;

/// A value, and what to call it in an error.
pub struct Input {
    name: &'static str,
    pub value: JsValue,
}

impl Input {
    pub fn new(name: &'static str, value: impl Into<JsValue>) -> Self {
        Self { name, value: value.into() }
    }

    /// Nothing, if it is `undefined` or `null`.
    pub fn given(self) -> Option<Self> {
        (!self.value.is_null_or_undefined()).then_some(self)
    }

    pub fn must_be(&self, what: impl Display) -> Thrown {
        format_args!("{} must be {what}", self.name).into()
    }

    pub fn text(&self) -> Result<String> {
        self.text_up_to(MAX_TEXT)
    }

    pub fn text_up_to(&self, longest: u32) -> Result<String> {
        let text = self.value.dyn_ref::<js_sys::JsString>();
        match text.ok_or_else(|| self.must_be("a string"))? {
            text if text.length() <= longest => Ok(text.into()),
            _ => Err(self.must_be(format_args!("at most {longest} characters long"))),
        }
    }

    pub fn parse<T: FromStr<Err: Display>>(&self) -> Result<T> {
        Ok(self.text()?.parse()?)
    }

    /// What a `toJSON` gave, or its JSON text.
    pub fn stored<T: DeserializeOwned>(self) -> Result<T> {
        memory::check_room()?;
        let name = self.name;
        let wrong = |cause: &dyn Display| format!("{name} cannot be restored: {cause}");
        // A structured clone of one of our objects keeps only its address in the module.
        if self.value.is_object() && Reflect::has(&self.value, &"__wbg_ptr".into()) == Ok(true) {
            return Err(wrong(&"pass what its toJSON() gives, and not the object itself").into());
        }
        let text = match self.value.is_string() {
            true => self.value,
            false => {
                JSON::stringify(&self.value).map_err(|_| wrong(&"it is not plain data"))?.into()
            }
        };
        let text = Self::new(name, text).text_up_to(MAX_STORED)?;
        Ok(serde_json::from_str(&text).map_err(|cause| wrong(&cause))?)
    }

    /// The one of these that prints as the value.
    pub fn one_of<T: Display + Copy>(&self, all: &[T]) -> Result<T> {
        let text = self.text().ok();
        let found = all.iter().find(|each| Some(each.to_string()) == text);
        found.copied().ok_or_else(|| self.must_be(texts(all).join(" or ")))
    }

    /// The items of an array, each converted.
    pub fn list<T>(&self, mut convert: impl FnMut(Self) -> Result<T>) -> Result<Vec<T>> {
        let array = self.value.dyn_ref::<Array>().ok_or_else(|| self.must_be("an array"))?;
        if array.length() > MAX_ITEMS {
            return Err(self.must_be(format_args!("at most {MAX_ITEMS} items long")));
        }
        let item = |index| Reflect::get_u32(array, index).map_err(Thrown);
        (0..array.length()).map(|index| convert(Self::new("each item", item(index)?))).collect()
    }

    /// An array with an item for each side.
    pub fn pair(&self) -> Result<[Self; 2]> {
        self.list(Ok)?.try_into().map_err(|_| self.must_be("an array of two"))
    }

    /// The values of an object that has no other keys. It may be left out, as may each of them.
    pub fn fields<const N: usize>(&self, keys: [&'static str; N]) -> Result<[Option<Self>; N]> {
        let mut fields = [const { None }; N];
        if self.value.is_null_or_undefined() {
            return Ok(fields);
        } else if !self.value.is_object() || Array::is_array(&self.value) {
            return Err(self.must_be("an object"));
        }
        let present = Object::keys(self.value.unchecked_ref::<Object>());
        let present = Self::new(self.name, present).list(|key| key.text())?;
        if let Some(odd) = present.iter().find(|key| !keys.contains(&key.as_str())) {
            let (name, keys) = (self.name, keys.join(", "));
            return Err(format_args!("`{odd}` has no place in {name}: expected {keys}").into());
        }
        for (field, key) in fields.iter_mut().zip(keys) {
            *field =
                Self::new(key, Reflect::get(&self.value, &key.into()).map_err(Thrown)?).given();
        }
        Ok(fields)
    }

    pub fn flag(&self) -> Result<bool> {
        self.value.as_bool().ok_or_else(|| self.must_be("true or false"))
    }

    /// A whole number, which may be a `BigInt`.
    pub fn whole(&self, range: std::ops::RangeInclusive<u64>) -> Result<u64> {
        let is_safe = js_sys::Number::is_safe_integer(&self.value);
        let number = self.value.as_f64().filter(|&number| is_safe && number >= 0.0);
        let number =
            number.map(|number| number as u64).or_else(|| self.value.clone().try_into().ok());
        number.filter(|number| range.contains(number)).ok_or_else(|| {
            self.must_be(format_args!("a whole number from {} to {}", range.start(), range.end()))
        })
    }
}

#[cfg(feature = "engine")]
impl Input {
    /// What the `copy()` of one of our objects gives, if that is a `T`. wasm-bindgen has no way to borrow
    /// an argument that may be of several classes.
    pub fn copy_of<T: wasm_bindgen::convert::TryFromJsValue>(&self) -> Option<T> {
        let copy: js_sys::Function =
            Reflect::get(&self.value, &"copy".into()).ok()?.dyn_into().ok()?;
        T::try_from_js_value(copy.call0(&self.value).ok()?).ok()
    }

    /// A view of a `Uint8Array` or an `ArrayBuffer`.
    pub fn bytes(&self) -> Option<js_sys::Uint8Array> {
        let is_buffer = self.value.is_instance_of::<js_sys::ArrayBuffer>();
        let view = is_buffer.then(|| js_sys::Uint8Array::new(&self.value));
        view.or_else(|| self.value.dyn_ref().cloned())
    }

    pub fn function(&self) -> Result<js_sys::Function> {
        self.value.dyn_ref().cloned().ok_or_else(|| self.must_be("a function"))
    }
}

/// Converts a field, if it is there.
pub fn optional<T>(
    field: Option<Input>,
    convert: impl FnOnce(&Input) -> Result<T>,
) -> Result<Option<T>> {
    field.as_ref().map(convert).transpose()
}
