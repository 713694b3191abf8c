//! Saved games.

use anyhow::{Context, Result, bail};
use kinarow_bench::AnyBoard;
use kinarow_core::{Arrangement, Board, Game, Player, RulesSpec, Setup};
use kinarow_record::{Format, Loss, Reader, Record};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

/// The name under which the engine's side is saved, and recognised again.
const ENGINE_NAME: &str = "kinarow";

pub(super) struct Files {
    /// From `--rules`, for files that do not state theirs.
    rules: Option<RulesSpec>,
    /// Each file written or resumed here, and its text. No other text is ever overwritten.
    known: Vec<(PathBuf, Vec<u8>)>,
}

impl Files {
    pub(super) fn new(rules: Option<RulesSpec>) -> Self {
        Self { rules, known: Vec::new() }
    }

    /// Writes in the format that the extension names, or else SGF. Returns what that leaves out.
    pub(super) fn save(
        &mut self,
        path: &Path,
        game: &Game<AnyBoard>,
        engine: Option<Player>,
    ) -> Result<Vec<Loss>> {
        let format = path.extension().and_then(|extension| extension.to_str()?.parse().ok());
        let written = record(game, engine).write(format.unwrap_or(Format::Sgf))?;
        let is_ours = |(known, text): &(PathBuf, Vec<u8>)| {
            known == path && fs::read(path).is_ok_and(|now| now == *text)
        };
        if path.exists() && !self.known.iter().any(is_ours) {
            bail!("{} exists already; choose another name", path.display());
        }
        fs::write(path, &written.text)
            .with_context(|| format!("cannot write {}", path.display()))?;
        self.known.push((path.into(), written.text.into()));
        Ok(written.losses)
    }

    /// The file's first game, and the side that the engine had in it.
    pub(super) fn load(&mut self, path: &Path) -> Result<(Game<AnyBoard>, Option<Player>)> {
        self.read(path).with_context(|| format!("cannot resume {}", path.display()))
    }

    fn read(&mut self, path: &Path) -> Result<(Game<AnyBoard>, Option<Player>)> {
        let saved = Reader::new(File::open(path)?)
            .with_rules(self.rules)
            .next()
            .context("it holds no game")??;
        let mut start = kinarow_bench::pick(saved.rules());
        saved.set_up(&mut start)?;
        let game = Game::from_moves(start, saved.moves().iter().copied())?;
        let engine = Player::ALL.into_iter().find(|&side| saved.name(side) == Some(ENGINE_NAME));
        // Only a file that holds just what `save` would write has nothing to lose.
        if let Ok(written) = record(&game, engine).write(Format::Sgf) {
            self.known.push((path.into(), written.text.into()));
        }
        Ok((game, engine))
    }
}

fn record(game: &Game<AnyBoard>, engine: Option<Player>) -> Record {
    let start = game.start();
    let mut setup = Setup::from(Arrangement::of(&start));
    setup.to_move = Some(start.to_move());
    let record = Record::from_setup(start.rules(), setup, game.moves());
    engine.into_iter().fold(record, |record, side| record.with_name(side, ENGINE_NAME))
}
