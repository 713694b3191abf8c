//! Reads the main line of an SGF game whose syntax has been checked.

use super::common::{self, off_board};
use super::context::Context;
use super::picture::Content;
use super::rules;
use super::sgf_tree::{self, is_in_node, is_in_record, is_markup};
use crate::error::{ReadError, ReadErrorKind};
use crate::record::{Extras, Record};
use crate::sgf::{
    BLOCKED, Details, Dialect, END, Name, OPENING, PlainMove, Property, SETTINGS, Source, Token,
    Tokens, claim, point, rule,
};
use crate::text::{self, decode, leading_cell, quote, trim};
use crate::warning::Warning;
use kinarow_core::{Board, Cell, Grid, Move, Player, Rules, RulesSpec, Setup, Size, Stones, Turn};
use smallvec::SmallVec;

/// A property's value, and its offset in the game's text.
#[derive(Clone, Copy)]
struct Value<'a> {
    at: usize,
    bytes: &'a [u8],
}

/// A value of `B` or `W`, and the plain moves straight after it.
#[derive(Clone, Copy)]
struct Moves<'a> {
    player: Player,
    value: Value<'a>,
    plain: &'a [PlainMove],
}

/// The side and the value of a plain move that starts at this offset.
fn parts(node: &PlainMove, at: usize) -> (Player, Value<'_>) {
    (Player::ALL[usize::from(node[1] == b'W')], Value { at: at + 2, bytes: &node[3..5] })
}

/// The properties that matter, as they were written.
#[derive(Default)]
struct Properties<'a> {
    text: &'a [u8],
    has_game_type: bool,
    encoding: Option<&'a [u8]>,
    size: Option<Value<'a>>,
    rule: Option<Value<'a>>,
    result: Option<&'a [u8]>,
    names: [Option<&'a [u8]>; 2],
    event: Option<&'a [u8]>,
    date: Option<&'a [u8]>,
    settings: Vec<&'a [u8]>,
    to_move: Option<Value<'a>>,
    /// `AB`, `AW`, `AE` and the blocked cells.
    setup: Vec<(Content, Value<'a>)>,
    moves: SmallVec<[Moves<'a>; 1]>,
    /// How many values those are.
    move_count: usize,
    has_own_ending: bool,
    /// How many values none of these fields takes.
    others: usize,
}

pub(super) fn parse(text: &[u8], context: &Context) -> Result<Record, ReadError> {
    let given = context.rules;
    let mut properties = Properties { text, ..Properties::default() };
    properties.collect()?;
    let dialect = properties.dialect();
    let source = Source::new(text, properties.encoding, dialect);
    let mut record = properties.empty_game(given, &source)?;
    let turn = properties.start(&mut record, context)?;
    record.moves = properties.moves(record.rules, turn, dialect)?;
    if dialect == Dialect::LittleGolem && properties.ends_with_two_stones() {
        drop_stone_after_win(&mut record);
    }
    for player in Player::ALL {
        if let Some(name) = properties.names[player] {
            record.set_name(player, &source.text(name));
        }
    }
    for setting in properties.settings.iter().map(|value| source.text(value)) {
        let (key, value) = setting.split_once('=').unwrap_or((&setting, ""));
        record.settings.insert(key.into(), value.into());
    }
    if properties.event.or(properties.date).is_some() {
        let [event, date] =
            [properties.event, properties.date].map(|value| source.text(value.unwrap_or_default()));
        record = record.with_occasion(&event, &date);
    }
    record.set_ending(properties.result.and_then(claim::parse));
    if let (None, Some(result)) = (record.claim, properties.result.map(|value| source.text(value)))
        && !["", "?", "void"].iter().any(|none| trim(&result).eq_ignore_ascii_case(none))
    {
        record.warnings.push(Warning::Skipped(format!("RE[{result}]")));
    }
    // Most games are one bare line, and are judged far sooner than their tree could be built.
    let mut needs_tree = properties.has_own_ending || record.setting(OPENING).is_some();
    if !context.main_line_only {
        let (details, others_read) = properties.details(&source);
        record.extras = Extras::Sgf(details);
        needs_tree |= properties.others > others_read || memchr::memchr(b'(', &text[1..]).is_some();
    }
    if needs_tree {
        sgf_tree::read(&source, &mut record);
    }
    Ok(record)
}

impl<'a> Properties<'a> {
    /// The main line takes the first branch each time, so it ends where the first branch does.
    fn collect(&mut self) -> Result<(), ReadError> {
        let (mut tokens, mut name) = (Tokens::new(self.text), Name::default());
        loop {
            let at = tokens.end();
            if let nodes @ [first, plain @ ..] = tokens.plain_moves() {
                let (player, value) = parts(first, at);
                self.moves.push(Moves { player, value, plain });
                self.move_count += nodes.len();
                name = Name::of_move(parts(plain.last().unwrap_or(first), at).0);
            }
            // Each entry takes many times the bytes of a bare `[]`.
            if self.move_count + self.setup.len() > MAX_POINTS {
                let cause = "the game has more moves than any SGF board can hold";
                return Err(ReadError::new(ReadErrorKind::Illegal, cause).at(self.text, at));
            }
            match tokens.next() {
                None | Some(Token::Close) => return Ok(()),
                Some(Token::Name(next)) => name = next,
                Some(Token::Value(bytes)) => self.add(name, Value { at: tokens.start(), bytes })?,
                Some(_) => {}
            }
        }
    }

    #[inline]
    fn add(&mut self, name: Name<'_>, value: Value<'a>) -> Result<(), ReadError> {
        let (text, Value { at, bytes }) = (self.text, value);
        match &name.key() {
            key @ (b"B " | b"W ") => {
                let player = Player::ALL[usize::from(key[0] == b'W')];
                self.moves.push(Moves { player, value, plain: &[] });
                self.move_count += 1;
            }
            b"FF" => {}
            b"AB" | b"AW" | b"AE" if !self.moves.is_empty() => {
                let cause = "stones are set up after a move; only before the first is possible";
                return Err(ReadError::syntax(cause).at(text, at));
            }
            b"AB" => self.setup.push((Content::Stone(Player::First), value)),
            b"AW" => self.setup.push((Content::Stone(Player::Second), value)),
            b"AE" => self.setup.push((Content::Empty, value)),
            b"??" if name.is(BLOCKED) && self.moves.is_empty() => {
                self.setup.push((Content::Blocked, value))
            }
            b"??" if name.is(BLOCKED) => {
                return Err(ReadError::syntax("cells are blocked after a move").at(text, at));
            }
            b"PL" if self.moves.is_empty() => self.to_move = Some(value),
            b"GM" => self.has_game_type = true,
            b"CA" => self.encoding = Some(bytes),
            b"SZ" => set_once(&mut self.size, value, "SZ", text)?,
            b"RU" => set_once(&mut self.rule, value, "RU", text)?,
            b"RE" => self.result = Some(bytes),
            b"EV" => self.event = Some(bytes),
            b"DT" => self.date = Some(bytes),
            b"PB" => self.names[Player::First] = Some(bytes),
            b"PW" => self.names[Player::Second] = Some(bytes),
            b"C " => self.others += 1,
            b"??" if name.is(END) => self.has_own_ending = true,
            b"??" if name.is(SETTINGS) && self.settings.len() < MAX_POINTS => {
                self.settings.push(bytes)
            }
            _ => self.others += usize::from(!is_in_record(name)),
        }
        Ok(())
    }

    /// What the file says of the whole game besides, and how many of the `others` that is.
    fn details(&self, source: &Source<'_>) -> (Details, usize) {
        let [rule, result] = [self.rule.map(|value| value.bytes), self.result]
            .map(|words| words.map(|words| source.text(words).into_owned()));
        let mut details = Details { rule, result, ..Details::default() };
        if self.others == 0 {
            return (details, 0);
        }
        let mut tokens = source.tokens().peekable();
        tokens.nth(1);
        let mut others = Property::take_all(&mut tokens);
        others.retain(|&Property { name, .. }| {
            !is_in_record(name) && !is_in_node(name) && !is_markup(name)
        });
        let count = others.len();
        let comments = others.extract_if(.., |property| property.name.is("GC"));
        let comments: Vec<_> = comments
            .map(|comment| source.text(comment.value))
            .filter(|text| !text.is_empty())
            .collect();
        details.game_comment = (!comments.is_empty()).then(|| comments.join("\n"));
        source.copy(&others, &mut details.properties);
        (details, count)
    }

    fn dialect(&self) -> Dialect {
        let has_cell_names = self
            .moves
            .first()
            .is_some_and(|moves| moves.value.bytes.iter().any(u8::is_ascii_digit));
        if has_cell_names && !self.has_game_type && self.size.is_none() {
            Dialect::LittleGolem
        } else {
            Dialect::Standard
        }
    }

    /// A record that has the game's rules.
    fn empty_game(
        &self,
        given: Option<RulesSpec>,
        source: &Source<'_>,
    ) -> Result<Record, ReadError> {
        let size = self.size.map(|value| size(value.bytes).map_err(|e| e.at(self.text, value.at)));
        let mut size = size.transpose()?;
        let mut own = (source.dialect == Dialect::LittleGolem).then_some(Rules::CONNECT6);
        let name = self.rule.map(|value| source.text(value.bytes));
        let name = name.as_deref().map(trim).filter(|name| !name.is_empty());
        if let Some((name, value)) = name.zip(self.rule) {
            match rule::parse(name, own.unwrap_or(Rules::GOMOKU), size) {
                Ok(named) => own = named.or(own),
                Err(_) if given.is_some_and(RulesSpec::names_game) => {}
                Err(error) => return Err(error.at(self.text, value.at)),
            }
            size = size.or_else(|| name.parse::<RulesSpec>().ok()?.size());
        }
        match own {
            Some(own) => Ok(Record::empty(rules::choose(given, own, size)?)),
            None => rules::assume(given, name, size, Rules::GOMOKU.size()),
        }
    }

    /// Gives the record its set-up, and returns the first turn. Without `PL`, the first move shows
    /// whose that is.
    fn start(&self, record: &mut Record, context: &Context) -> Result<Turn, ReadError> {
        let (rules, opener) = (record.rules, self.moves.first().map(|moves| moves.player));
        if self.setup.is_empty() && self.to_move.is_none() && opener != Some(Player::Second) {
            return context.block_start(record).map(|()| Turn::START);
        }
        let (mut setup, mut board) = (self.setup(rules.size())?, Grid::new(rules));
        context.block(&mut setup.stones)?;
        if setup.to_move.is_none()
            && (board.load(&setup).is_err() || opener != Some(board.to_move()))
        {
            setup.to_move = opener;
        }
        board.load(&setup).map_err(|cause| ReadError::new(ReadErrorKind::Illegal, cause))?;
        record.setup = Record::from_setup(rules, setup, [Move::Pass; 0]).setup;
        Ok(board.turn())
    }

    fn setup(&self, size: Size) -> Result<Setup, ReadError> {
        let mut setup = Setup::new(size);
        for &(content, value) in &self.setup {
            set_up(&mut setup, content, value.bytes).map_err(|e| e.at(self.text, value.at))?;
        }
        if let Some(value) = self.to_move {
            setup.to_move = Some(side(value.bytes).map_err(|e| e.at(self.text, value.at))?);
        }
        Ok(setup)
    }

    fn moves(
        &self,
        rules: Rules,
        mut turn: Turn,
        dialect: Dialect,
    ) -> Result<Vec<Move>, ReadError> {
        let (mut moves, size) = (Vec::with_capacity(self.move_count), rules.size());
        for run in &self.moves {
            turn = self.read_value(run.player, run.value, (rules, turn, dialect), &mut moves)?;
            for (index, node) in run.plain.iter().enumerate() {
                let (player, value) = parts(node, run.value.at + 4 + index * node.len());
                match size.cell_from_top((node[3] - b'a').into(), (node[4] - b'a').into()) {
                    Some(cell) if player == turn.player() && dialect == Dialect::Standard => {
                        moves.push(Move::Place(cell));
                        turn = turn.after_stone(rules);
                    }
                    _ => {
                        turn = self.read_value(player, value, (rules, turn, dialect), &mut moves)?
                    }
                }
            }
        }
        Ok(moves)
    }

    /// Adds the moves of one value, and gives the turn after them.
    fn read_value(
        &self,
        player: Player,
        value: Value<'_>,
        (rules, mut turn, dialect): (Rules, Turn, Dialect),
        moves: &mut Vec<Move>,
    ) -> Result<Turn, ReadError> {
        let mut rest = value.bytes.trim_ascii();
        loop {
            let number = moves.len() + 1;
            let placed = |error: ReadError| error.at(self.text, value.at);
            let mv = take_move(&mut rest, number, rules.size(), dialect).map_err(placed)?;
            if player != turn.player() {
                let colour = ["black", "white"][player];
                let cause = format_args!("move {number} ({mv}): {colour} plays out of turn");
                return Err(placed(ReadError::new(ReadErrorKind::Illegal, cause)));
            }
            turn = turn.after(mv, rules);
            moves.push(mv);
            if rest.is_empty() {
                return Ok(turn);
            }
        }
    }

    /// In Little Golem's dialect, whether the last node has a whole turn.
    fn ends_with_two_stones(&self) -> bool {
        let has_second =
            |value: &str| leading_cell(trim(value)).is_some_and(|(_, rest)| !rest.is_empty());
        self.moves.last().is_some_and(|moves| has_second(&decode(moves.value.bytes)))
    }
}

/// Far more than a 52x52 board has room for, with a pass after each stone.
const MAX_POINTS: usize = 1 << 18;

/// A game that says two things about its size or its rule has no one reading.
fn set_once<'a>(
    slot: &mut Option<Value<'a>>,
    value: Value<'a>,
    name: &str,
    text: &[u8],
) -> Result<(), ReadError> {
    if slot.replace(value).is_some_and(|earlier| earlier.bytes != value.bytes) {
        let cause = format_args!("{name} is given twice, with different values");
        return Err(ReadError::new(ReadErrorKind::Ambiguous, cause).at(text, value.at));
    }
    Ok(())
}

fn size(value: &[u8]) -> Result<Size, ReadError> {
    let value = decode(value);
    let (width, height) = value.split_once(':').unwrap_or((&value, &value));
    let sides = text::number(trim(width)).zip(text::number(trim(height)));
    let (width, height) = sides.ok_or_else(|| {
        ReadError::syntax(format_args!("SZ: {} is not a size such as 15 or 7:6", quote(&value)))
    })?;
    common::size(width.into(), height.into())
}

/// Gives this content to a point such as `hh` or a rectangle such as `aa:cc`.
fn set_up(setup: &mut Setup, content: Content, value: &[u8]) -> Result<(), ReadError> {
    let size = setup.stones.size();
    let value = decode(value);
    if trim(&value).is_empty() {
        return Ok(());
    }
    let corner = |written: &str| {
        let (col, row) = point::parse(trim(written).as_bytes(), size)?;
        size.cell_from_top(col, row)
    };
    let (from, to) = value.split_once(':').unwrap_or((&value, &value));
    let (from, to) = corner(from).zip(corner(to)).ok_or_else(|| {
        ReadError::syntax(format_args!("set-up: {} is no point of a {size} board", quote(&value)))
    })?;
    for col in from.col.min(to.col)..=from.col.max(to.col) {
        for row in from.row.min(to.row)..=from.row.max(to.row) {
            content.put(&mut setup.stones, Cell { col, row }).map_err(|cause| {
                ReadError::new(ReadErrorKind::Illegal, format_args!("set-up: {cause}"))
            })?;
        }
    }
    Ok(())
}

fn side(value: &[u8]) -> Result<Player, ReadError> {
    match value.trim_ascii() {
        b"B" | b"b" | b"1" => Ok(Player::First),
        b"W" | b"w" | b"2" => Ok(Player::Second),
        _ => Err(ReadError::syntax(format_args!("PL: {} is not B or W", quote(&decode(value))))),
    }
}

/// Takes one move off the front of a `B` or `W` value.
#[inline]
fn take_move(
    rest: &mut &[u8],
    number: usize,
    size: Size,
    dialect: Dialect,
) -> Result<Move, ReadError> {
    let value = std::mem::take(rest);
    let written = || quote(&decode(value));
    let not_a_point = |example| {
        let cause = format_args!("move {number}: {} is not a point such as {example}", written());
        ReadError::syntax(cause)
    };
    if dialect == Dialect::LittleGolem && !value.is_empty() {
        let found = str::from_utf8(value).ok().and_then(leading_cell);
        let (cell, after) = found.ok_or_else(|| not_a_point("j10"))?;
        *rest = after.as_bytes().trim_ascii_start();
        Ok(cell.into())
    } else {
        point::parse_move(value, size).ok_or_else(|| match point::parse(value, size) {
            Some(_) => off_board(number, written(), size),
            None => not_a_point("hh"),
        })
    }
}

/// Little Golem takes a turn's two stones together, even if the first of them wins.
fn drop_stone_after_win(record: &mut Record) {
    let last = record.moves.pop();
    let mut board = Grid::new(record.rules());
    if record.replay(&mut board).is_err() || board.outcome().is_none() {
        record.moves.extend(last);
    }
}
