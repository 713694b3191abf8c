//! RenjuNet's XML, whole or in slices with no root element.
//!
//! ```xml
//! <players><player id="7" name="Ann" surname="Lee"/></players>
//! <game rule="1" black="7" white="9" bresult="1"><move>h8 h9</move></game>
//! ```
//!
//! No entity is expanded but XML's own five and the numbered characters.

mod split;

use super::context::{Context, Preface};
use super::head::Head;
use super::{leftover, moves, rules};
use crate::MAX_DEPTH;
use crate::error::{ReadError, ReadErrorKind};
use crate::record::{Extras, Record};
use crate::text::{self, look_up, trim};
use crate::warning::Warning;
use kinarow_core::{Outcome, Player, Rules};
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
pub(super) use split::{next_game, split};
use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

/// The rules of each category in `<rules>`. Renju's openings do not change how its stones are judged.
const CATEGORIES: [(&str, Rules); 2] = [("1", Rules::RENJU), ("2", Rules::STANDARD)];

/// The ids whose rules are known without that list.
const RULE_IDS: [(&str, Rules); 3] =
    [("", Rules::RENJU), ("1", Rules::RENJU), ("7", Rules::STANDARD)];

/// Past so many players or tournaments, an id stays an id, and memory stays small.
const MAX_ENTRIES: usize = 200_000;

const GAME_ATTRIBUTES: [&str; 5] = ["rule", "black", "white", "tournament", "bresult"];

const RESULTS: [(&str, Outcome); 3] = [
    ("1", Outcome::Win(Player::First)),
    ("0", Outcome::Win(Player::Second)),
    ("0.5", Outcome::Draw),
];

/// A player, a tournament or a rule, with what its sort does not have left empty.
#[derive(Debug, PartialEq, Eq, Hash)]
struct Entry {
    name: Box<str>,
    /// When a tournament started.
    date: Box<str>,
    /// A tournament's rule id, or a rule's category.
    rule: Box<str>,
}

type ById = BTreeMap<String, Entry>;

/// The lists above the games. They are shared, so that replacing one copies no other.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Directory {
    players: Arc<ById>,
    tournaments: Arc<ById>,
    rules: Arc<ById>,
}

static NO_DIRECTORY: LazyLock<Directory> = LazyLock::new(Directory::default);

impl Directory {
    fn rules_of(&self, id: &str) -> Option<Rules> {
        match self.rules.get(id).filter(|rule| !rule.rule.is_empty()) {
            Some(rule) => look_up(&CATEGORIES, &rule.rule),
            None => look_up(&RULE_IDS, id),
        }
    }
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

/// The entries of `<players>`, `<tournaments>` or `<rules>`. An id whose entry is damaged stays an id.
fn entries(text: &[u8]) -> ById {
    let text = text::decode(text);
    let (mut reader, mut entries) = (reader(&text), ById::new());
    while let Ok(event) = reader.read_event()
        && event != Event::Eof
        && entries.len() < MAX_ENTRIES
    {
        if let Event::Start(tag) | Event::Empty(tag) = event
            && let Ok([id, name, surname, start, year, month, rule, category]) = attributes(
                &tag,
                ["id", "name", "surname", "start", "year", "month", "rule", "category"],
            )
            && !id.is_empty()
        {
            let name = trim(&format!("{name} {surname}")).into();
            let rule = if tag.name().as_ref() == "rule" { category } else { rule }.into();
            entries.insert(id, Entry { name, date: date(start, &year, &month).into(), rule });
        }
    }
    entries
}

/// A tournament's `start`, or else as much as its year and month say. Zeros are no date.
fn date(start: String, year: &str, month: &str) -> String {
    match (text::number(year), text::number(month)) {
        _ if start.contains(|c| !matches!(c, '0' | '-')) => start,
        (Some(year @ 1..), Some(month @ 1..=12)) => format!("{year:04}-{month:02}"),
        (Some(year @ 1..), _) => format!("{year:04}"),
        _ => String::new(),
    }
}

pub(super) fn parse(text: &[u8], context: &Context) -> Result<Record, ReadError> {
    let text = text::decode(text);
    let (tag, written, info) = parts(&text)?;
    let [rule, black, white, tournament, result] = attributes(&tag, GAME_ATTRIBUTES)?;
    let directory = match &context.preface {
        Preface::Directory(directory) => directory,
        _ => &*NO_DIRECTORY,
    };
    let event = directory.tournaments.get(&tournament);
    let rule = event.filter(|_| rule.is_empty()).map_or(&*rule, |event| &event.rule);
    let own = directory.rules_of(rule);
    let rules = rules::choose(context.rules, own.unwrap_or(Rules::RENJU), None)?;
    let mut record = Record::new(rules, moves::cell_names(&written, false)?);
    record.claim = look_up(&RESULTS, &result);
    if record.claim.is_none() && !result.is_empty() {
        record.warnings.push(Warning::Skipped(format!("bresult {result}")));
    }
    let mut all = tag.attributes();
    let stated =
        all.with_checks(false).flatten().filter(|found| !matches!(trim(&found.value), "" | "-"));
    let unread = stated.filter(|found| !GAME_ATTRIBUTES.contains(&found.key.as_ref()));
    leftover::add(
        &mut record.warnings,
        unread.filter_map(|found| leftover::field(found.key.as_ref())),
    );
    record.extras = Extras::comment(&info);
    if own.is_none() && !context.is_game_named() {
        record.warnings.push(Warning::RuleId(rule.into()));
    }
    for (player, id) in Player::ALL.into_iter().zip([black, white]) {
        record = record.with_name(player, name_or_id(&directory.players, &id));
    }
    let date = event.map_or("", |event| &event.date);
    Ok(record.with_occasion(name_or_id(&directory.tournaments, &tournament), date))
}

fn name_or_id<'a>(entries: &'a ById, id: &'a str) -> &'a str {
    entries.get(id).map(|entry| &*entry.name).filter(|name| !name.is_empty()).unwrap_or(id)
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
            Event::Start(tag) if depth < MAX_DEPTH => {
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
