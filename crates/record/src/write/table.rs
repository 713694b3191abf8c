//! A game as a row of a table, in CSV or as a JSON object.

use super::loss::Loss;
use super::picture;
use crate::record::Record;
use crate::spreadsheet::needs_apostrophe;
use kinarow_core::{Board, Grid, Player, Verdict};
use serde_json::Value;

const COLUMNS: [&str; 16] = [
    "source", "game", "black", "white", "event", "date", "rules", "claim", "result", "reason",
    "length", "moves", "setup", "to_move", "assumed", "ended_by",
];

/// A value for each of the [`COLUMNS`].
type Row = [Value; COLUMNS.len()];

pub(super) fn row(record: &Record, end: &Grid, source: &str, game: usize) -> Row {
    fn text(value: Option<impl ToString>) -> Value {
        value.map(|value| value.to_string()).into()
    }
    let assumed = record.guesses().collect::<Vec<_>>().join(" ");
    [
        source.into(),
        game.into(),
        record.name(Player::First).into(),
        record.name(Player::Second).into(),
        record.event().into(),
        record.date().into(),
        record.rules.to_string().into(),
        text(record.claim),
        Verdict::from(end.outcome()).to_string().into(),
        text(end.reason()),
        record.moves.len().into(),
        record.moves.iter().map(ToString::to_string).collect(),
        record.setup().map(|setup| picture::bare(&setup.stones, '/')).into(),
        text(record.setup().and_then(|setup| setup.to_move)),
        text(Some(assumed).filter(|words| !words.is_empty())),
        text(record.ended_by),
    ]
}

pub(super) fn json(row: Row, record: &Record) -> String {
    // A `serde_json::Map` would sort the keys.
    let pairs = COLUMNS
        .iter()
        .zip(row)
        .filter(|(key, value)| !matches!(**key, "assumed" | "ended_by") || !value.is_null());
    let blocked = Vec::from_iter(record.blocked().map(|cell| cell.to_string()));
    let pairs = pairs.chain((!blocked.is_empty()).then(|| (&"blocked", blocked.into())));
    let pairs = pairs.map(|(key, value)| format!("\"{key}\":{value}"));
    format!("{{{}}}\n", pairs.collect::<Vec<_>>().join(","))
}

pub(crate) fn csv_header() -> String {
    COLUMNS.join(",") + "\n"
}

pub(super) fn csv(row: Row, losses: &mut Vec<Loss>) -> String {
    let mut fields = row.map(|value| match value {
        Value::Null => String::new(),
        Value::String(text) => text,
        Value::Array(moves) => moves.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(" "),
        number => number.to_string(),
    });
    for (column, field) in COLUMNS.into_iter().zip(&mut fields) {
        // Control characters would make the file look binary, and stop pandas.
        let is_control = |c: char| c.is_control() && !matches!(c, '\t' | '\n');
        if field.contains(is_control) {
            *field = field.replace(is_control, "\u{fffd}");
            let loss = match column {
                "black" | "white" => Some(Loss::Names),
                "event" | "date" => Some(Loss::Details),
                _ => None,
            };
            losses.extend(loss.filter(|loss| !losses.contains(loss)));
        }
        if needs_apostrophe(field) {
            field.insert(0, '\'');
        }
        // A spreadsheet may also part fields at a semicolon or a tab, and find a formula after it.
        if field.contains([',', ';', '\t', '"', '\n']) {
            *field = quoted(field);
        }
    }
    fields.join(",") + "\n"
}

fn quoted(field: &str) -> String {
    let mut bytes = vec![0; 2 * field.len()];
    let (_, _, length) = csv_core::quote(field.as_bytes(), &mut bytes, b'"', b'"', true);
    format!("\"{}\"", String::from_utf8_lossy(&bytes[..length]))
}
