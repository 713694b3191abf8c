//! A game from the named fields of a table's row or a JSON object.

use super::context::Context;
use super::{brackets, leftover, matrix, moves, picture};
use crate::claim;
use crate::error::ReadError;
use crate::record::Record;
use crate::sgf::{self, rule};
use crate::text::{look_up, number, quote, strip_prefix_ignoring_case, trim};
use crate::warning::Warning;
use kinarow_core::{Arrangement, Board, Cell, Grid, Outcome, Player, RulesSpec, Stones};
use std::collections::BTreeSet;

/// A list of strings takes many times the memory of its text.
const MAX_LIST_BYTES: usize = 1 << 20;

/// The fields that are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Key {
    Moves,
    /// The position after the moves.
    Board,
    /// The position before them.
    Setup,
    ToMove,
    /// The side to move, or the number of a turn.
    Turn,
    /// Kaggle's name for the side to move.
    Mark,
    Rules,
    Black,
    White,
    Event,
    Date,
    Claim,
    Result,
    /// What the reader of the row's source had to guess.
    Assumed,
    EndedBy,
    Blocked,
}

/// Each key's own name comes first, in the order of [`Key`].
const KEYS: [(&str, Key); 25] = [
    ("moves", Key::Moves),
    ("board", Key::Board),
    ("setup", Key::Setup),
    ("to_move", Key::ToMove),
    ("turn", Key::Turn),
    ("mark", Key::Mark),
    ("rules", Key::Rules),
    ("black", Key::Black),
    ("white", Key::White),
    ("event", Key::Event),
    ("date", Key::Date),
    ("claim", Key::Claim),
    ("result", Key::Result),
    ("assumed", Key::Assumed),
    ("ended_by", Key::EndedBy),
    ("blocked", Key::Blocked),
    ("to_play", Key::ToMove),
    ("side_to_move", Key::ToMove),
    ("player_to_move", Key::ToMove),
    ("current_player", Key::Turn),
    ("next_player", Key::Turn),
    ("current_turn", Key::Turn),
    ("whose_turn", Key::Turn),
    ("active_player", Key::Turn),
    ("next", Key::Turn),
];

impl Key {
    /// `to_move`, `toMove` and `To move` are one name.
    pub(super) fn named(name: &str) -> Option<Self> {
        fn letters(name: &str) -> impl Iterator<Item = u8> {
            name.bytes().filter(|byte| !b"_- ".contains(byte)).map(|byte| byte.to_ascii_lowercase())
        }
        let name = trim(name).trim_matches('"');
        let loosely = || KEYS.iter().find(|(known, _)| letters(known).eq(letters(name)));
        look_up(&KEYS, name).or_else(|| loosely().map(|&(_, key)| key))
    }

    fn name(self) -> &'static str {
        KEYS[self as usize].0
    }
}

#[derive(Default)]
pub(super) struct Row {
    fields: [Option<String>; KEYS.len()],
    warnings: Vec<Warning>,
}

impl Row {
    pub(super) fn set(&mut self, key: Key, value: String) -> Result<(), ReadError> {
        let field = &mut self.fields[key as usize];
        if field.as_ref().is_some_and(|earlier| *earlier != value) {
            return Err(ReadError::ambiguous(format_args!("`{}` is given twice", key.name())));
        }
        *field = Some(value);
        Ok(())
    }

    /// Notes a field that has a value, and no [`Key`].
    pub(super) fn leave_out(&mut self, name: &str) {
        leftover::add(&mut self.warnings, leftover::field(name));
    }

    pub(super) fn has(&self, key: Key) -> bool {
        self.fields[key as usize].is_some()
    }

    fn get(&self, key: Key) -> &str {
        self.fields[key as usize].as_deref().map_or("", trim)
    }

    pub(super) fn into_record(mut self, context: &Context) -> Result<Record, ReadError> {
        let mut own = context.with_rules(self.rules(context.rules)?);
        let blocked = self.blocked(context)?;
        if !blocked.is_empty() {
            own.set_blocked(blocked.iter().copied());
        }
        let mut record = self.game(&own)?;
        if !blocked.is_empty() && BTreeSet::from_iter(record.blocked()) != blocked {
            return Err(ReadError::ambiguous(
                "`blocked` and the picture have different blocked cells",
            ));
        }
        record.warnings.append(&mut self.warnings);
        // Beside a claim, as in our own tables, the result is what the stones showed.
        let stated = self.get(if self.has(Key::Claim) { Key::Claim } else { Key::Result });
        match claim::of_field(stated) {
            Some(claim) => record.claim = claim.or(record.claim),
            None => record.warnings.push(Warning::Skipped(format!("result {stated}"))),
        }
        let way = self.get(Key::EndedBy);
        let in_claim = || sgf::claim::parse(stated.as_bytes())?.ended_by;
        record.ended_by =
            sgf::claim::way_named(way).or_else(in_claim).filter(|_| record.claim.is_some());
        if record.ended_by.is_none() && !way.is_empty() {
            record.warnings.push(Warning::Skipped(format!("ended_by {way}")));
        }
        let mut record = record
            .with_name(Player::First, self.get(Key::Black))
            .with_name(Player::Second, self.get(Key::White))
            .with_occasion(self.get(Key::Event), self.get(Key::Date));
        record.restore_guesses(self.get(Key::Assumed), context.is_game_named());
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

    fn blocked(&self, context: &Context) -> Result<BTreeSet<Cell>, ReadError> {
        let names = self.get(Key::Blocked).trim_matches(['[', ']']);
        let moves =
            moves::cell_names(names, context.skips_i).map_err(|error| error.within("blocked"))?;
        let cells = moves
            .into_iter()
            .map(|mv| mv.cell().ok_or_else(|| ReadError::syntax("blocked: a pass is no cell")));
        cells.collect()
    }

    fn skipped(&self, key: Key) -> Warning {
        Warning::Skipped(format!("{} {}", key.name(), self.get(key)))
    }

    /// The side that a field names. `1` is the first only on a board of numbers, since programs
    /// also count players from 0.
    fn side(&self, key: Key, picture: &str) -> Option<Player> {
        let has_numbers = picture.contains(|c: char| c.is_ascii_digit());
        let word = self.get(key);
        let word = strip_prefix_ignoring_case(word, "player").map_or(word, trim);
        match word.strip_suffix(".0").unwrap_or(word) {
            "1" if has_numbers || key == Key::Mark => Some(Player::First),
            "2" | "-1" => Some(Player::Second),
            word => claim::of_field(word).flatten().and_then(Outcome::winner),
        }
    }

    /// The position in a field, with the side to move that the other fields state.
    fn position(&self, picture: &str, context: &Context) -> Result<Record, ReadError> {
        let mut side = self.side(Key::ToMove, picture);
        if side.is_none() && !self.get(Key::ToMove).is_empty() {
            let cause =
                format_args!("to_move: {} is not first or second", quote(self.get(Key::ToMove)));
            return Err(ReadError::syntax(cause));
        }
        let mut warnings = Vec::new();
        for key in [Key::Turn, Key::Mark].into_iter().filter(|&key| !self.get(key).is_empty()) {
            let counted = board(picture, None, context)?.final_position().ok();
            let counts_stones = |end: &Grid| self.get(key).parse() == Ok(end.stone_count());
            match (self.side(key, picture), &counted) {
                // Programs leave such a field as it was once the game is over.
                (_, Some(end)) if end.outcome().is_some() => {}
                (Some(named), Some(end))
                    if named != end.to_move() && key == Key::Turn && counts_stones(end) =>
                {
                    warnings.push(self.skipped(key));
                }
                (Some(named), _) if side.replace(named) == Some(named.opponent()) => {
                    return Err(ReadError::ambiguous("both sides are said to be to move"));
                }
                (Some(_), _) => {}
                (None, _) => warnings.push(self.skipped(key)),
            }
        }
        let mut record = board(picture, side, context)?;
        record.warnings.extend(warnings);
        Ok(record)
    }

    /// A game from the empty board. A side to move that is neither its first nor its next is named.
    fn played(&self, context: &Context) -> Result<Record, ReadError> {
        let mut record =
            moves::read(self.get(Key::Moves), context.whole_rules("a list of moves")?, context)?;
        context.block_start(&mut record)?;
        for key in [Key::ToMove, Key::Turn, Key::Mark] {
            let next = || record.final_position().ok().map(|end| end.to_move());
            let fits = |side| side == Player::First || Some(side) == next();
            if !self.get(key).is_empty() && !self.side(key, self.get(Key::Board)).is_some_and(fits)
            {
                record.warnings.push(self.skipped(key));
            }
        }
        Ok(record)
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
        let mut game = match self.get(Key::Setup) {
            "" if matches!(written, "" | "[]") && !end.is_empty() => {
                return self.position(end, context);
            }
            "" => self.played(context)?,
            start => {
                let start = self.position(start, context)?;
                // A stone that is dropped passes over set-up stones as it does over blocked cells.
                let mut context = context.clone();
                let stones = start.setup.iter().map(|setup| &setup.stones);
                let taken = stones.flat_map(|stones| {
                    Player::ALL.into_iter().flat_map(|side| stones.stones(side))
                });
                context.set_blocked(taken.chain(start.blocked()));
                let Record { moves, claim, .. } = moves::read(written, start.rules, &context)?;
                Record { moves, claim, ..start }
            }
        };
        // A number is something else, such as a table's place in a match.
        if !end.is_empty() && number(end).is_none() {
            let shown = board(end, None, context).ok().map(|shown| match shown.setup() {
                Some(setup) => setup.stones.clone(),
                None => Arrangement::new(shown.rules.size()),
            });
            match (shown, game.final_position()) {
                (None, _) => game.warnings.push(self.skipped(Key::Board)),
                (Some(shown), Ok(played)) if shown != Arrangement::of(&played) => {
                    let cause = "`board` is not where the moves lead; if they start from it, name it `setup`";
                    return Err(ReadError::ambiguous(cause));
                }
                _ => {}
            }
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
