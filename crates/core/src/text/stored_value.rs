//! Serde through the text notation, so that stored values meet the same checks as typed ones.

use crate::geometry::{Cell, Size};
use crate::rules::{Outcome, Rules, Verdict};
use crate::stones::{Move, Player};
use core::fmt::{self, Display};
use core::marker::PhantomData;
use core::str::FromStr;
use serde::de::{self, Deserializer, Visitor};
use serde::{Deserialize, Serialize, Serializer};

struct Parse<T>(&'static str, PhantomData<T>);

impl<T: FromStr<Err: Display>> Visitor<'_> for Parse<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        text.parse().map_err(E::custom)
    }
}

macro_rules! as_text {
    ($($type:ty: $expecting:literal),*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_str(Parse($expecting, PhantomData))
            }
        }
    )*};
}

as_text!(Cell: "a cell's name", Move: "a cell's name or `pass`", Rules: "a rules string");
#[cfg(feature = "alloc")]
as_text!(crate::game::Step: "a move, a choice or an offer", crate::game::Opening: "an opening rule");

impl Serialize for Outcome {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Verdict::from(Some(*self)).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Outcome {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Verdict::deserialize(deserializer)? {
            Verdict::First => Ok(Self::Win(Player::First)),
            Verdict::Second => Ok(Self::Win(Player::Second)),
            Verdict::Draw => Ok(Self::Draw),
            other => Err(de::Error::custom(format_args!(
                "`{other}` is no outcome: expected first, second or draw"
            ))),
        }
    }
}

/// As its width and height.
impl Serialize for Size {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.width(), self.height()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Size {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (width, height) = Deserialize::deserialize(deserializer)?;
        Self::new(width, height).map_err(de::Error::custom)
    }
}
