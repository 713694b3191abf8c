//! Tournament games, from a folder with psq files in the subfolders freestyle, standard and renju.

use anyhow::{Context, ensure};
use kinarow_core::{Board, Game, Grid, Rules};
use kinarow_record::{Format, Reader};
use std::fs;
use std::path::Path;

/// Each league's subfolder, and its rule.
pub const LEAGUES: [(&str, Rules); 3] =
    [("freestyle", Rules::GOMOKU), ("standard", Rules::STANDARD), ("renju", Rules::RENJU)];

/// Tournaments prescribe about this many stones, so they show nobody's choice.
pub const OPENING: usize = 6;

/// One game in so many is left out of all fitting, to test on.
const HELD_OUT: usize = 10;

/// Whether the game at this place in its league is left out of all fitting.
pub fn is_held_out(index: usize) -> bool {
    index.is_multiple_of(HELD_OUT)
}

/// The games of a league that ended on the board, in the order of their names.
pub fn read(folder: &Path, (league, rules): (&str, Rules)) -> anyhow::Result<Vec<Game>> {
    let folder = folder.join(league);
    let entries =
        fs::read_dir(&folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<anyhow::Result<Vec<_>>>()?;
    paths.sort();
    let mut games = Vec::new();
    for path in paths {
        let text = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        games.extend(finished(&text, rules));
    }
    ensure!(!games.is_empty(), "{} holds no finished game", folder.display());
    Ok(games)
}

fn finished(text: &[u8], league: Rules) -> Option<Game> {
    let record = Reader::new(text).with_format(Some(Format::Psq)).next()?.ok()?;
    // The folder decides the rule: older files do not name their league.
    let board = Grid::new(league.with_size(record.rules().size()));
    let game = Game::from_moves(board, record.moves().iter().copied()).ok()?;
    game.board().outcome().map(|_| game)
}
