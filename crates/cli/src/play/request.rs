//! What a person can type.

use anyhow::{Context, Result, ensure};
use kinarow_core::{Board, Cell, GameTree, Rules, Step};
use std::path::{Path, PathBuf};

pub(super) const HELP: &str = "\
h8           play on a cell: its column, then its row
d or 4       under gravity, drop a stone into a column
pass         under renju, give up the turn
black, white in an opening, take that colour
place        in swap2, place two more stones instead
offer        in Taraguchi-10, make ten offers instead
1 to 8       in Soosyrv-8, declare the number of offers
resign       give up the game
undo         take back your last move
redo         play it again
goto N       go back or on to the position after move N
go           after goto, let the engine move
hint         ask the engine for a move
threats      mark with ! where either side would win at once
review       find the moves that mattered in the game so far
save FILE    write the game to a file
save! FILE   the same, even if that loses what the file holds
resume FILE  go on with a saved game
new          start again
board        show the board
quit         leave

(X) is the last move, [X] a winning line, * a point forbidden to the side to move, ? an offer
and # a blocked cell.";

pub(super) enum Request {
    Play(Step),
    Resign,
    Undo,
    Redo,
    GoTo(usize),
    Go,
    Hint,
    Threats,
    Review,
    Save { path: PathBuf, may_lose: bool },
    Resume(PathBuf),
    New,
    Board,
    Help,
    Quit,
    Nothing,
}

impl Request {
    pub(super) fn parse(line: &str, tree: &GameTree) -> Result<Self> {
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
            ("save" | "save!", _) => Self::Save { path: path()?, may_lose: word == "save!" },
            ("resume" | "load", _) => Self::Resume(path()?),
            ("resign", "") => Self::Resign,
            ("undo", "") => Self::Undo,
            ("redo", "") => Self::Redo,
            ("goto", number) => {
                Self::GoTo(number.trim().parse().ok().context("name a move, as in: goto 12")?)
            }
            ("go", "") => Self::Go,
            ("hint", "") => Self::Hint,
            ("threats", "") => Self::Threats,
            ("review", "") => Self::Review,
            ("new", "") => Self::New,
            ("board", "") => Self::Board,
            ("help" | "?", "") => Self::Help,
            ("quit" | "exit" | "q", "") if !(word == "q" && tree.board().rules().has_gravity()) => {
                Self::Quit
            }
            _ => Self::Play(tree.parse_step(line)?),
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
