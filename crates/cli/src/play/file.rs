//! Saved games.

use crate::input::explain;
use anyhow::{Context, Result, anyhow, bail};
use kinarow_bench::AnyBoard;
use kinarow_core::{Arrangement, Board, Game, Player, Rules, RulesSpec, Setup};
use kinarow_record::{Format, Loss, Reader, Record, Written};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

/// The name under which the engine's side is saved, and recognised again.
const ENGINE_NAME: &str = "kinarow";

pub(super) struct Files {
    /// From `--rules`, for files that do not state theirs.
    rules: Option<RulesSpec>,
    /// Each file written or resumed here. No other text is ever overwritten.
    known: Vec<Known>,
}

struct Known {
    path: PathBuf,
    text: String,
    rules: Rules,
}

impl Files {
    pub(super) fn new(rules: Option<RulesSpec>) -> Self {
        Self { rules, known: Vec::new() }
    }

    /// Returns what the file's format leaves out.
    pub(super) fn save(
        &mut self,
        path: &Path,
        game: &Game<AnyBoard>,
        engine: Option<Player>,
    ) -> Result<Vec<Loss>> {
        let Written { text, losses, .. } = write(path, game, engine)?;
        if path.exists() && self.find(path).is_none() {
            bail!("{} exists already; choose another name", path.display());
        }
        fs::write(path, &text).with_context(|| format!("cannot write {}", path.display()))?;
        self.known.push(Known { path: path.into(), text, rules: game.board().rules() });
        Ok(losses)
    }

    /// The file's first game, and the side that the engine had in it.
    pub(super) fn load(&mut self, path: &Path) -> Result<(Game<AnyBoard>, Option<Player>)> {
        self.read(path).with_context(|| format!("cannot resume {}", path.display()))
    }

    fn read(&mut self, path: &Path) -> Result<(Game<AnyBoard>, Option<Player>)> {
        let rules = self.find(path).map(|known| known.rules.into()).or(self.rules);
        let saved = Reader::new(File::open(path)?).with_rules(rules).next();
        let saved = saved.context("it holds no game")?.map_err(|error| anyhow!(explain(error)))?;
        let mut start = kinarow_bench::pick(saved.rules());
        saved.set_up(&mut start)?;
        let game = Game::from_moves(start, saved.moves().iter().copied())?;
        let engine = Player::ALL.into_iter().find(|&side| saved.name(side) == Some(ENGINE_NAME));
        // Only a file that holds just what `save` would write has nothing to lose.
        if let Ok(Written { text, .. }) = write(path, &game, engine) {
            self.known.push(Known { path: path.into(), text, rules: saved.rules() });
        }
        Ok((game, engine))
    }

    fn find(&self, path: &Path) -> Option<&Known> {
        let is_unchanged = |known: &&Known| {
            known.path == path && fs::read(path).is_ok_and(|now| now == known.text.as_bytes())
        };
        self.known.iter().rfind(is_unchanged)
    }
}

/// The game in the format that the extension names, or else as SGF.
fn write(path: &Path, game: &Game<AnyBoard>, engine: Option<Player>) -> Result<Written> {
    let format = path.extension().and_then(|extension| extension.to_str()?.parse().ok());
    Ok(record(game, engine).write(format.unwrap_or(Format::Sgf))?)
}

fn record(game: &Game<AnyBoard>, engine: Option<Player>) -> Record {
    let start = game.start();
    let mut setup = Setup::from(Arrangement::of(&start));
    setup.to_move = Some(start.to_move());
    let record = Record::from_setup(start.rules(), setup, game.moves());
    engine.into_iter().fold(record, |record, side| record.with_name(side, ENGINE_NAME))
}
