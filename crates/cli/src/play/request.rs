//! What a person can type.

use anyhow::{Result, bail, ensure};
use kinarow_core::{Cell, Move, Rules};
use std::path::{Path, PathBuf};

pub(super) const HELP: &str = "\
h8           play on a cell: its column, then its row
d or 4       under gravity, drop a stone into a column
pass         under renju, give up the turn
undo         take back your last move
hint         ask the engine for a move
save FILE    write the game to a file
resume FILE  go on with a saved game
new          start again
board        show the board
quit         leave

(X) is the last move, [X] a winning line, and * a point forbidden to X.";

pub(super) enum Request {
    Play(Move),
    /// Into this column, counted from 0.
    Drop(u16),
    Undo,
    Hint,
    Save(PathBuf),
    Resume(PathBuf),
    New,
    Board,
    Help,
    Quit,
    Nothing,
}

impl Request {
    pub(super) fn parse(line: &str, rules: Rules) -> Result<Self> {
        let line = line.trim();
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let word = word.to_ascii_lowercase();
        let path = || {
            ensure!(!rest.is_empty(), "name a file, as in: {word} game.sgf");
            let path = Path::new(rest.trim());
            // No shell has seen this line.
            let at_home = || Some(std::env::home_dir()?.join(path.strip_prefix("~").ok()?));
            Ok(at_home().unwrap_or_else(|| path.into()))
        };
        Ok(match (word.as_str(), rest) {
            ("", _) => Self::Nothing,
            ("save", _) => Self::Save(path()?),
            ("resume" | "load", _) => Self::Resume(path()?),
            ("undo", "") => Self::Undo,
            ("hint", "") => Self::Hint,
            ("new", "") => Self::New,
            ("board", "") => Self::Board,
            ("help" | "?", "") => Self::Help,
            ("quit" | "exit" | "q", "") if !(word == "q" && rules.has_gravity()) => Self::Quit,
            _ => return Self::stone(line, rules),
        })
    }

    fn stone(text: &str, rules: Rules) -> Result<Self> {
        if let Ok(mv) = text.parse() {
            return Ok(Self::Play(mv));
        }
        if let Some(col) = column(text).filter(|_| rules.has_gravity()) {
            let width = rules.size().width();
            ensure!(col < width, "there is no column {text}: the board has {width}");
            return Ok(Self::Drop(col));
        }
        let typed: String = text.chars().take(20).collect();
        bail!("{typed:?} is not a move. {}", invitation(rules))
    }
}

/// Says what to type.
pub(super) fn invitation(rules: Rules) -> String {
    let centre = Cell::new(rules.size().width() / 2, rules.size().height() / 2);
    if rules.has_gravity() {
        format!("Type a column, such as {}, or help", centre.col + 1)
    } else {
        format!("Type a cell, such as {centre}, or help")
    }
}

/// A column's number from 1, or its letters.
fn column(text: &str) -> Option<u16> {
    match text.parse::<u16>() {
        Ok(number) => number.checked_sub(1),
        Err(_) => format!("{text}1")
            .parse::<Cell>()
            .ok()
            .filter(|cell| cell.row == 0)
            .map(|cell| cell.col),
    }
}
