//! The function `read`, and the iterator that it gives.

use super::GameRecord;
use crate::input::{Input, optional};
use crate::memory;
use crate::output::{Result, Thrown, text_or_null};
use js_sys::{Function, JsString, Object, Reflect};
use kinarow_core::{Cell, RulesSpec};
use kinarow_record::{Colour, ColumnsFrom, Format, ReadError, ReadErrorKind, Remedy, Unparsed};
use std::cell::RefCell;
use std::io::Cursor;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

const MAX_FILE_MIB: u32 = 64;
/// Taking an SGF game apart can need 100 times its length.
const MAX_GAME_MIB: usize = 4;

/// The games of a file, in any format and encoding, one at a time.
#[wasm_bindgen]
pub fn read(
    #[wasm_bindgen(unchecked_param_type = "string | Uint8Array | ArrayBuffer")] content: JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "ReadOptions")] options: JsValue,
) -> Result<Reader> {
    memory::check_room()?;
    let keys = ["rules", "format", "columnsFrom", "skipI", "first", "blocked", "onError"];
    let [rules, format, columns_from, skip_i, first, blocked, on_error] =
        Input::new("the options", options).fields(keys)?;
    let columns_from = optional(columns_from, |first| first.whole(0..=1))?;
    let first = optional(first, |colour| colour.one_of(&["red", "yellow"]))?;
    let blocked = optional(blocked, |cells| cells.list(|cell| cell.parse::<Cell>()))?;
    let games =
        kinarow_record::Reader::new(Cursor::new(bytes(Input::new("the content", content))?))
            .with_rules(optional(rules, Input::parse::<RulesSpec>)?)
            .with_format(optional(format, Input::parse::<Format>)?)
            .with_columns_from(
                columns_from.map(|n| [ColumnsFrom::Zero, ColumnsFrom::One][n as usize]),
            )
            .with_blocked(blocked.unwrap_or_default())
            .with_skip_i(optional(skip_i, Input::flag)?.unwrap_or(false))
            .with_first(first.map(|name| if name == "red" { Colour::Red } else { Colour::Yellow }));
    let progress = Rc::new(RefCell::new(Progress { games: Some(games), count: 0 }));
    Ok(Reader { progress, on_error: optional(on_error, Input::function)? })
}

fn bytes(content: Input) -> Result<Vec<u8>> {
    let fits = |length: u32| {
        let refusal = || content.must_be(format_args!("at most {MAX_FILE_MIB} MiB"));
        (length <= MAX_FILE_MIB << 20).then_some(()).ok_or_else(refusal)
    };
    let array = if let Some(text) = content.value.dyn_ref::<JsString>() {
        return fits(text.length()).map(|()| String::from(text).into_bytes());
    } else {
        content
            .bytes()
            .ok_or_else(|| content.must_be("a string, a Uint8Array or an ArrayBuffer"))?
    };
    fits(array.length()).map(|()| array.to_vec())
}

/// An iterator over the games of a file. It can go on after it has thrown.
#[wasm_bindgen]
#[derive(Clone, Debug)]
pub struct Reader {
    progress: Rc<RefCell<Progress>>,
    on_error: Option<Function>,
}

#[derive(Debug)]
struct Progress {
    /// The file is let go of at its end.
    games: Option<kinarow_record::Reader<Cursor<Vec<u8>>>>,
    count: u32,
}

#[wasm_bindgen]
impl Reader {
    /// The next game.
    #[wasm_bindgen(js_name = next, unchecked_return_type = "IteratorResult<GameRecord, undefined>")]
    pub fn step(&self) -> Result<Object> {
        memory::check_room()?;
        loop {
            let next = self.progress.borrow_mut().next_game();
            let record = match (next.transpose(), &self.on_error) {
                (Ok(record), _) => record,
                (Err(error), None) => return Err(error),
                (Err(error), Some(on_error)) => {
                    on_error.call1(&JsValue::UNDEFINED, &error.0).map_err(Thrown)?;
                    continue;
                }
            };
            let step = Object::new();
            assign(&step, [("done", record.is_none().into()), ("value", record.into())]);
            return Ok(step);
        }
    }

    /// Goes on where this reader is.
    #[wasm_bindgen(js_name = "[Symbol.iterator]")]
    pub fn iterator(&self) -> Self {
        self.clone()
    }
}

impl Progress {
    fn next_game(&mut self) -> Option<Result<GameRecord>> {
        let Some(text) = self.games.as_mut()?.next_unparsed() else {
            self.games = None;
            return None;
        };
        self.count += 1;
        let game = text.map_err(explained).and_then(|text| parse(&text));
        Some(game.inspect_err(|error| assign(&error.0, [("game", self.count.into())])))
    }
}

fn parse(text: &Unparsed) -> Result<GameRecord> {
    if text.text_len() > MAX_GAME_MIB << 20 {
        let cause = format_args!("the game's text is past the limit of {MAX_GAME_MIB} MiB");
        return Err(placed(cause.into(), None, None));
    }
    let record = text.parse().map_err(explained)?;
    memory::check_size(record.rules()).map_err(|error| placed(error, None, None))?;
    Ok(GameRecord(record))
}

fn explained(error: ReadError) -> Thrown {
    let remedy = match (error.remedy(), error.kind()) {
        (Some(Remedy::Format(_)), _) => Some("format"),
        (Some(Remedy::ColumnsFrom), _) => Some("columnsFrom"),
        (Some(Remedy::First), _) => Some("first"),
        (_, ReadErrorKind::MissingRules) => Some("rules"),
        _ => None,
    };
    let advice = remedy.map(|option| format!("; see the option `{option}`")).unwrap_or_default();
    let thrown = placed(format_args!("{error}{advice}").into(), error.line(), remedy);
    assign(&thrown.0, [("cause", error.to_string().into())]);
    thrown
}

fn placed(error: Thrown, line: Option<usize>, remedy: Option<&str>) -> Thrown {
    let line = line.map_or(JsValue::NULL, JsValue::from);
    assign(&error.0, [("line", line), ("remedy", text_or_null(remedy))]);
    error
}

/// Sets properties of an object that we have just made, which cannot refuse.
fn assign<const N: usize>(object: &JsValue, properties: [(&str, JsValue); N]) {
    for (key, value) in properties {
        _ = Reflect::set(object, &key.into(), &value);
    }
}
