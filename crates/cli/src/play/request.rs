//! What a person can type.

use anyhow::{Result, ensure};
use kinarow_core::{Board, Cell, Move, Rules};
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
    pub(super) fn parse(line: &str, board: &impl Board) -> Result<Self> {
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
            ("quit" | "exit" | "q", "") if !(word == "q" && board.rules().has_gravity()) => {
                Self::Quit
            }
            _ => Self::Play(board.parse_move(line)?),
        })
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
