use crate::error::WriteError;
use crate::record::{Extras, Record};
use crate::sgf::{Dialect, Name, SETTINGS, Token, Tree, claim, date, point, rule, swallowed_game};
use crate::text::{decode, leading_cell, trim};
use kinarow_core::{Board, Cell, Grid, Outcome, Player, Rules, Size, Stones};
use std::fmt::Write;

pub(crate) fn write(record: &Record) -> Result<String, WriteError> {
    let size = record.rules.size();
    if size.longer_side() > point::MAX_SIDE {
        return Err(WriteError::BoardTooLarge);
    }
    let mut sgf = Sgf { text: String::from("(;FF[4]GM[4]CA[UTF-8]"), size };
    _ = match (size.width(), size.height()) {
        (width, height) if width == height => write!(sgf.text, "SZ[{width}]"),
        (width, height) => write!(sgf.text, "SZ[{width}:{height}]"),
    };
    let stated = || (!record.is_rule_a_guess()).then(|| record.rules.to_string());
    if let Some(rule) = own_rule(record).or_else(stated) {
        sgf.text_property("RU", &rule);
    }
    for player in Player::ALL {
        if let Some(name) = record.stated_name(player) {
            sgf.text_property(["PB", "PW"][player], name);
        }
    }
    if let Some(result) = result(record) {
        sgf.text_property("RE", &result);
    }
    for (index, (key, value)) in record.settings.iter().enumerate() {
        sgf.text_property(if index == 0 { SETTINGS } else { "" }, &format!("{key}={value}"));
    }
    match &record.extras {
        Extras::Sgf(tree) => {
            // The side that a first move showed needs its `PL` once that move is gone.
            if record.moves.is_empty() && own_words(record, b"PL").is_none() {
                sgf.side_to_move(record);
            }
            sgf.copy(tree, record.moves.len());
        }
        _ => sgf.compose(record)?,
    }
    Ok(sgf.text + "\n")
}

/// What the file that the game came from said in this property.
fn own_words(record: &Record, key: &[u8; 2]) -> Option<String> {
    let Extras::Sgf(tree) = &record.extras else { return None };
    let stated = tree.main_line().filter(|(name, _)| &name.key() == key).last();
    stated.map(|(_, value)| tree.text(value))
}

/// The file's own word, such as `RIF`, for as long as it would be read as the record's rules.
fn own_rule(record: &Record) -> Option<String> {
    let (word, size) = (own_words(record, b"RU")?, record.rules.size());
    let is_read_so = match rule::parse(trim(&word), Rules::GOMOKU, Some(size)).ok()? {
        Some(rules) => rules.with_size(size) == record.rules,
        None => record.is_rule_a_guess() && !record.is_rule_assumed,
    };
    is_read_so.then_some(word)
}

/// The file's own words, such as `W+Resign`, for as long as they say what the record claims.
fn result(record: &Record) -> Option<String> {
    // Other programs would take `B+Draw` for a win.
    let is_clear = |words: &String| record.claim != Some(Outcome::Draw) || !words.contains('+');
    let own = own_words(record, b"RE")
        .filter(|words| claim::parse(words.as_bytes()) == record.claim && is_clear(words));
    own.or_else(|| record.claim.map(|claim| claim::text(claim).into()))
}

fn is_point(name: Name<'_>) -> bool {
    matches!(&name.key(), b"B " | b"W " | b"AB" | b"AW" | b"AE")
}

/// A game's text, from the moment that its first node has the rules, the names and the result.
struct Sgf {
    text: String,
    size: Size,
}

impl Sgf {
    /// Writes the rest of a game that did not come from SGF.
    fn compose(&mut self, record: &Record) -> Result<(), WriteError> {
        let mut board = Grid::new(record.rules);
        record.set_up(&mut board)?;
        let date = record.date().map(date::standard);
        let pairing = record
            .is_name_order_a_guess()
            .then(|| Player::ALL.map(|player| record.name(player).unwrap_or("?")).join(" vs "));
        for (name, text) in
            [("GN", pairing.as_deref()), ("EV", record.event()), ("DT", date.as_deref())]
        {
            text.into_iter().for_each(|text| self.text_property(name, text));
        }
        for comment in record.comments() {
            self.text_property("C", &comment);
        }
        if let Some(setup) = &record.setup {
            for player in Player::ALL {
                for (index, cell) in setup.stones.stones(player).enumerate() {
                    self.text += if index == 0 { ["AB", "AW"][player] } else { "" };
                    self.point(Some(cell));
                }
            }
        }
        self.side_to_move(record);
        let mut turn = board.turn();
        for &mv in &record.moves {
            self.text += [";B", ";W"][turn.player()];
            self.point(mv.cell());
            turn = turn.after(mv, record.rules);
        }
        self.text.push(')');
        Ok(())
    }

    fn side_to_move(&mut self, record: &Record) {
        let side = record.setup().and_then(|setup| setup.to_move);
        self.text += side.map_or("", |player| ["PL[B]", "PL[W]"][player]);
    }

    /// Writes the rest of a game as it was read, but in UTF-8 and with standard points.
    fn copy(&mut self, tree: &Tree, main_line_moves: usize) {
        let (mut name, mut is_named) = (Name::default(), false);
        let mut is_main_line = true;
        // The reader may have dropped the main line's last stone.
        let mut stones_left = main_line_moves;
        for token in tree.tokens().skip("(;".len()) {
            match token {
                Token::Open => self.text += "\n(",
                Token::Node => self.text.push(';'),
                Token::Close => {
                    self.text.push(')');
                    (is_main_line, stones_left) = (false, usize::MAX);
                }
                Token::Name(next) => (name, is_named) = (next, false),
                Token::Value(_) if is_main_line && self.has_replaced(name) => {}
                Token::Value(value) => {
                    // Points are decoded as the reader did, whatever the encoding of the prose.
                    let value = if is_point(name) { decode(value) } else { tree.decode(value) };
                    if tree.dialect == Dialect::LittleGolem
                        && let [colour @ (b'B' | b'W'), b' '] = name.key()
                        && let Some(cells) = self.named_cells(&value, stones_left)
                    {
                        stones_left -= cells.len();
                        for cell in cells {
                            self.text +=
                                if std::mem::replace(&mut is_named, true) { ";" } else { "" };
                            self.text.push(colour.into());
                            self.point(Some(cell));
                        }
                    } else {
                        if !std::mem::replace(&mut is_named, true) {
                            self.text.extend(name.letters().map(char::from));
                        }
                        self.copy_value(name, &value);
                    }
                }
                Token::Unclosed | Token::Stray => {}
            }
        }
    }

    /// Whether the first node has been given its own version of this property.
    fn has_replaced(&self, name: Name<'_>) -> bool {
        match &name.key() {
            b"FF" | b"GM" | b"CA" | b"SZ" | b"RU" | b"PB" | b"PW" | b"RE" => true,
            // At the start of a variation it would open a new game.
            b"AP" => self.text.ends_with("(;"),
            _ => name.is(SETTINGS),
        }
    }

    fn copy_value(&mut self, name: Name<'_>, value: &str) {
        if is_point(name) && !point::case_matters(self.size) {
            self.escaped_value(&trim(value).to_ascii_lowercase());
        } else if name.is("DT") {
            self.escaped_value(&date::standard(value));
        } else {
            self.escaped_value(value);
        }
    }

    /// Up to `most` cells of a value such as `k10k9`, if that is all it holds and they are on the board.
    fn named_cells(&self, value: &str, most: usize) -> Option<Vec<Cell>> {
        let (mut cells, mut rest) = (Vec::new(), trim(value));
        while cells.is_empty() || (!rest.is_empty() && cells.len() < most) {
            let (cell, after) = leading_cell(rest).filter(|&(cell, _)| self.size.contains(cell))?;
            cells.push(cell);
            rest = trim(after);
        }
        (cells.len() <= most).then_some(cells)
    }

    /// No cell is a pass.
    fn point(&mut self, cell: Option<Cell>) {
        self.text.push('[');
        self.text.extend(cell.into_iter().flat_map(|cell| point::letters(cell, self.size)));
        self.text.push(']');
    }

    fn text_property(&mut self, name: &str, text: &str) {
        self.text += name;
        self.escaped_value(&text.replace('\\', r"\\"));
    }

    /// Writes a value whose backslashes are escapes already, so that nothing in it can end it early.
    fn escaped_value(&mut self, value: &str) {
        let game_start = swallowed_game(value.as_bytes());
        self.text.push('[');
        let mut is_escaped = false;
        for (at, c) in value.char_indices() {
            if !is_escaped && (c == ']' || (c == '[' && game_start.is_some_and(|open| at > open))) {
                self.text.push('\\');
            }
            self.text.push(c);
            is_escaped = c == '\\' && !is_escaped;
        }
        self.text += if is_escaped { r"\]" } else { "]" };
    }
}
