//! RenjuNet's XML, whole or in slices with no root element.
//!
//! ```xml
//! <players><player id="7" name="Ann" surname="Lee"/></players>
//! <game rule="1" black="7" white="9" bresult="1"><move>h8 h9</move></game>
//! ```
//!
//! No entity is expanded but XML's own five and the numbered characters.

mod split;

use super::common::choose_rules;
use super::context::{Context, Preface};
use super::head::Head;
use super::moves;
use crate::MAX_SGF_DEPTH;
use crate::error::{ReadError, ReadErrorKind};
use crate::record::{Extras, Record, Warning};
use crate::text::{self, look_up, trim};
use kinarow_core::{Outcome, Player, Rules};
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
pub(super) use split::{next_game, split};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The id of the rule that nearly all games have.
const RENJU: &str = "1";

/// Past so many players or tournaments, an id stays an id, and memory stays small.
const MAX_ENTRIES: usize = 200_000;

const RESULTS: [(&str, Outcome); 3] = [
    ("1", Outcome::Win(Player::First)),
    ("0", Outcome::Win(Player::Second)),
    ("0.5", Outcome::Draw),
];

/// For each id, a name and the date of a tournament's start.
type Table = BTreeMap<String, [Box<str>; 2]>;

/// The tables above the games. They are shared, so that replacing one copies no other.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Tables {
    players: Arc<Table>,
    tournaments: Arc<Table>,
}

pub(super) fn shows(line: &str, head: &Head<'_>) -> bool {
    let tags = ["<game ", "<game>", "<database", "<players"];
    trim(line).starts_with('<') && tags.iter().any(|tag| head.contains(tag))
}

fn reader(text: &str) -> Reader<&[u8]> {
    let mut reader = Reader::from_str(text);
    // Remarks are typed by people, and a slip in one does not spoil the moves.
    let config = reader.config_mut();
    (config.allow_dangling_amp, config.check_end_names) = (true, false);
    reader
}

/// Text with an entity that is not XML's own stays as it is.
fn unescaped(text: &str) -> String {
    unescape(text).map_or(text.into(), Into::into)
}

/// The values of these attributes; empty where there is none.
fn attributes<const N: usize>(
    tag: &BytesStart<'_>,
    names: [&str; N],
) -> Result<[String; N], ReadError> {
    let mut values = names.map(|_| String::new());
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute.map_err(not_xml)?;
        if let Some(index) = names.iter().position(|&name| name == attribute.key.as_ref()) {
            values[index] = unescaped(trim(&attribute.value));
        }
    }
    Ok(values)
}

fn not_xml(cause: impl std::fmt::Display) -> ReadError {
    ReadError::syntax(format_args!("this is not sound XML: {cause}"))
}

/// The entries of `<players>` or `<tournaments>`. An id whose entry is damaged stays an id.
fn table(text: &[u8]) -> Table {
    let text = text::prose(text);
    let (mut reader, mut table) = (reader(&text), Table::new());
    while let Ok(event) = reader.read_event()
        && event != Event::Eof
        && table.len() < MAX_ENTRIES
    {
        if let Event::Start(tag) | Event::Empty(tag) = event
            && let Ok([id, name, surname, start]) =
                attributes(&tag, ["id", "name", "surname", "start"])
            && !id.is_empty()
        {
            table.insert(id, [trim(&format!("{name} {surname}")).into(), start.into()]);
        }
    }
    table
}

pub(super) fn parse(text: &[u8], context: &Context) -> Result<Record, ReadError> {
    let text = text::prose(text);
    let (tag, written, info) = parts(&text)?;
    let [rule, black, white, tournament, result] =
        attributes(&tag, ["rule", "black", "white", "tournament", "bresult"])?;
    let rules = choose_rules(context.rules, Rules::RENJU, None)?;
    let mut record = Record::new(rules, moves::cell_names(&written, false)?);
    record.claim = look_up(&RESULTS, &result);
    if record.claim.is_none() && !result.is_empty() {
        record.warnings.push(Warning::Skipped(format!("bresult {result}")));
    }
    record.extras = Extras::comment(&info);
    if context.rules.is_none() && !["", RENJU].contains(&&*rule) {
        record.warnings.push(Warning::RuleId(rule));
    }
    let tables = if let Preface::Tables(tables) = &context.preface { Some(tables) } else { None };
    for (player, id) in Player::ALL.into_iter().zip([black, white]) {
        let [name, _] = entry(tables.map(|tables| &*tables.players), &id);
        record = record.with_name(player, name);
    }
    let [event, date] = entry(tables.map(|tables| &*tables.tournaments), &tournament);
    Ok(record.with_occasion(event, date))
}

/// The name, or else the id, and the date.
fn entry<'a>(table: Option<&'a Table>, id: &'a str) -> [&'a str; 2] {
    let found = table.and_then(|table| table.get(id)).filter(|[name, _]| !name.is_empty());
    found.map_or([id, ""], |[name, date]| [name, date])
}

/// A game's start tag, the text of its `<move>` and that of its `<info>`.
fn parts(text: &str) -> Result<(BytesStart<'_>, String, String), ReadError> {
    let mut reader = reader(text);
    let mut next = || {
        let at = |offset: u64| (offset as usize).min(text.len());
        reader.read_event().map_err(|e| not_xml(e).at(text.as_bytes(), at(reader.error_position())))
    };
    let (mut moves, mut info) = (String::new(), String::new());
    let game = match next()? {
        Event::Start(game) => game,
        Event::Empty(game) => return Ok((game, moves, info)),
        _ => return Err(not_xml("a game must start with `<game>`")),
    };
    let (mut is_in_moves, mut depth) = (false, 0);
    loop {
        let words = match next()? {
            Event::Start(tag) if depth < MAX_SGF_DEPTH => {
                is_in_moves |= ["move", "moves"].contains(&tag.name().as_ref());
                depth += 1;
                " ".into()
            }
            Event::Start(_) => {
                let cause = "elements are nested past the limit of 100,000 levels";
                return Err(ReadError::new(ReadErrorKind::Limit, cause));
            }
            Event::End(tag) if tag.name() == game.name() => return Ok((game, moves, info)),
            Event::End(_) => {
                (is_in_moves, depth) = (false, depth.saturating_sub(1));
                continue;
            }
            Event::Text(words) => words.into_inner(),
            Event::CData(words) => words.into_inner(),
            Event::GeneralRef(name) => unescaped(&format!("&{};", &*name)).into(),
            Event::Eof => return Err(ReadError::cut_off("the game is cut off before `</game>`")),
            _ => continue,
        };
        // Text outside any element can only be moves that have lost their tag.
        *if is_in_moves || depth == 0 { &mut moves } else { &mut info } += &words;
    }
}
