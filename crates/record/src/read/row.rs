//! A game from the named fields of a table's row or a JSON object.

use super::context::Context;
use super::{brackets, matrix, moves, picture};
use crate::claim;
use crate::error::ReadError;
use crate::record::Record;
use crate::sgf::rule;
use crate::text::{look_up, number, quote, trim};
use crate::warning::Warning;
use kinarow_core::{Arrangement, Outcome, Player, RulesSpec};

/// A list of strings takes many times the memory of its text.
const MAX_LIST_BYTES: usize = 1 << 20;

/// The fields that are read. Others are passed over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Key {
    Moves,
    /// The position after the moves.
    Board,
    /// The position before them.
    Setup,
    ToMove,
    Rules,
    Black,
    White,
    Event,
    Date,
    Claim,
    Result,
    /// What the reader of the row's source had to guess.
    Assumed,
}

const KEYS: [(&str, Key); 12] = [
    ("moves", Key::Moves),
    ("board", Key::Board),
    ("setup", Key::Setup),
    ("to_move", Key::ToMove),
    ("rules", Key::Rules),
    ("black", Key::Black),
    ("white", Key::White),
    ("event", Key::Event),
    ("date", Key::Date),
    ("claim", Key::Claim),
    ("result", Key::Result),
    ("assumed", Key::Assumed),
];

impl Key {
    pub(super) fn named(name: &str) -> Option<Self> {
        look_up(&KEYS, trim(name).trim_matches('"'))
    }
}

#[derive(Default)]
pub(super) struct Row([Option<String>; KEYS.len()]);

impl Row {
    pub(super) fn set(&mut self, key: Key, value: String) -> Result<(), ReadError> {
        match self.0[key as usize].replace(value) {
            Some(_) => {
                Err(ReadError::ambiguous(format_args!("`{}` is given twice", KEYS[key as usize].0)))
            }
            None => Ok(()),
        }
    }

    pub(super) fn has(&self, key: Key) -> bool {
        self.0[key as usize].is_some()
    }

    fn get(&self, key: Key) -> &str {
        self.0[key as usize].as_deref().map_or("", trim)
    }

    pub(super) fn into_record(self, context: &Context) -> Result<Record, ReadError> {
        let mut record = self.game(&context.with_rules(self.rules(context.rules)?))?;
        // Beside a claim, as in our own tables, the result is what the stones showed.
        let stated = self.get(if self.has(Key::Claim) { Key::Claim } else { Key::Result });
        match claim::of_field(stated) {
            Some(claim) => record.claim = claim.or(record.claim),
            None => record.warnings.push(Warning::Skipped(format!("result {stated}"))),
        }
        let mut record = record
            .with_name(Player::First, self.get(Key::Black))
            .with_name(Player::Second, self.get(Key::White))
            .with_occasion(self.get(Key::Event), self.get(Key::Date));
        let is_game_named = context.rules.is_some_and(RulesSpec::names_game);
        record.restore_guesses(self.get(Key::Assumed), is_game_named);
        Ok(record)
    }

    /// The `given` rules, applied to the row's own.
    fn rules(&self, given: Option<RulesSpec>) -> Result<Option<RulesSpec>, ReadError> {
        let name = self.get(Key::Rules);
        let is_overruled = given.is_some_and(RulesSpec::names_game);
        let own = match name.parse::<RulesSpec>() {
            Ok(own) => own,
            Err(_) if name.is_empty() || is_overruled => return Ok(given),
            Err(error) => {
                let rules = rule::foreign(name).ok_or_else(|| ReadError::rules(error))?;
                // Another program's name for a rule says nothing of the size.
                rules.with_size(given.and_then(RulesSpec::size).unwrap_or(rules.size())).into()
            }
        };
        given.map_or(Ok(own), |given| given.over(own)).map(Some).map_err(ReadError::rules)
    }

    fn to_move(&self) -> Result<Option<Player>, ReadError> {
        let written = self.get(Key::ToMove);
        let side = claim::of_field(written).flatten().and_then(Outcome::winner);
        if side.is_none() && !written.is_empty() {
            let cause = format_args!("to_move: {} is not first or second", quote(written));
            return Err(ReadError::syntax(cause));
        }
        Ok(side)
    }

    fn game(&self, context: &Context) -> Result<Record, ReadError> {
        let (written, end) = (self.get(Key::Moves), self.get(Key::Board));
        // A line by itself would take two such numbers for one `[row, col]`.
        let is_numbers = brackets::inside(written).is_ok_and(|list| {
            !trim(list).is_empty() && brackets::items(list).all(|item| number(item).is_some())
        });
        if is_numbers && context.columns_from.is_none() {
            return Err(brackets::numbers_may_be_anything());
        }
        let game = match self.get(Key::Setup) {
            "" if matches!(written, "" | "[]") && !end.is_empty() => {
                return board(end, self.to_move()?, context);
            }
            "" => moves::read(written, context.whole_rules("a list of moves")?, context)?,
            start => {
                let start = board(start, self.to_move()?, context)?;
                let Record { moves, claim, .. } = moves::read(written, start.rules, context)?;
                Record { moves, claim, ..start }
            }
        };
        // What cannot be read as a board is something else, such as a table's number in a match.
        let stones =
            |record: &Record| record.final_position().ok().map(|end| Arrangement::of(&end));
        if !end.is_empty()
            && let Some(shown) = board(end, None, context).ok().as_ref().and_then(stones)
            && stones(&game).is_some_and(|played| played != shown)
        {
            let cause =
                "`board` is not where the moves lead; if they start from it, name it `setup`";
            return Err(ReadError::ambiguous(cause));
        }
        Ok(game)
    }
}

/// A board of numbers, a list of marks or of rows, or a picture.
pub(super) fn board(
    text: &str,
    to_move: Option<Player>,
    context: &Context,
) -> Result<Record, ReadError> {
    let record = if !text.starts_with('[') {
        picture::read(text.as_bytes(), to_move, context)
    } else if !text.contains(['"', '\'']) {
        matrix::cells(&brackets::bare(text.as_bytes()), context)?.into_record(to_move, context)
    } else if text.len() <= MAX_LIST_BYTES
        && let Ok(parts) = serde_json::from_str::<Vec<String>>(text)
    {
        let between = if parts.iter().all(|part| part.chars().count() <= 1) { "" } else { "/" };
        let parts = parts
            .iter()
            .map(|part| if part.is_empty() { ".".into() } else { part.replace(' ', ".") });
        picture::read(parts.collect::<Vec<_>>().join(between).as_bytes(), to_move, context)
    } else {
        picture::read(text.replace('\n', " ").as_bytes(), to_move, context)
    };
    record.map_err(ReadError::unplaced)
}
