//! Saved games. No file is overwritten unless it holds the game in hand, and nothing else.

use crate::input::explain;
use anyhow::{Context, Result, anyhow, ensure};
use kinarow_core::{Rules, RulesSpec};
use kinarow_record::{Format, Loss, Reader, Record, Written, replace_file};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

pub(super) struct Files {
    /// From `--rules`, for files that do not state theirs.
    rules: Option<RulesSpec>,
    /// Each file written or resumed here.
    known: Vec<Known>,
}

struct Known {
    /// With links resolved.
    path: PathBuf,
    content: Vec<u8>,
    rules: Rules,
    holds_this_game: bool,
}

impl Files {
    pub(super) fn new(rules: Option<RulesSpec>) -> Self {
        Self { rules, known: Vec::new() }
    }

    /// From now on, the files so far hold other games.
    pub(super) fn change_game(&mut self) {
        self.known.iter_mut().for_each(|known| known.holds_this_game = false);
    }

    /// Returns what the file's format leaves out.
    pub(super) fn save(&mut self, path: &Path, record: &Record) -> Result<Vec<Loss>> {
        let Written { text, losses, .. } = write(path, record)?;
        ensure!(
            !path.exists() || self.find(path).is_some_and(|known| known.holds_this_game),
            "{} exists already, and saving would lose what it holds; choose another name",
            path.display()
        );
        replace_file(path, &text).with_context(|| format!("cannot write {}", path.display()))?;
        self.remember(path, text.into(), record.rules());
        Ok(losses)
    }

    /// The file's first game.
    pub(super) fn read(&self, path: &Path) -> Result<Record> {
        let rules = self.find(path).map(|known| known.rules.into()).or(self.rules);
        let saved = Reader::new(File::open(path)?).with_rules(rules).next();
        saved.context("it holds no game")?.map_err(|error| anyhow!(explain(error)))
    }

    /// Notes that the game in hand is now this one, which was read from this file.
    pub(super) fn adopt(&mut self, path: &Path, record: &Record) {
        self.change_game();
        if let Some(content) = content_if_rewritable(path, record) {
            self.remember(path, content, record.rules());
        }
    }

    fn remember(&mut self, path: &Path, content: Vec<u8>, rules: Rules) {
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        self.known.retain(|known| known.path != path);
        self.known.push(Known { path, content, rules, holds_this_game: true });
    }

    /// What is known of a file, unless something else has changed it.
    fn find(&self, path: &Path) -> Option<&Known> {
        let path = fs::canonicalize(path).ok()?;
        let known = self.known.iter().find(|known| known.path == path)?;
        (fs::read(path).ok()? == known.content).then_some(known)
    }
}

/// The file's bytes, if saving its game again would keep all that they say.
fn content_if_rewritable(path: &Path, record: &Record) -> Option<Vec<u8>> {
    const BYTE_ORDER_MARK: usize = 3;
    let written = write(path, record).ok()?;
    let length = fs::metadata(path).ok().filter(fs::Metadata::is_file)?.len();
    let content =
        (length <= kinarow_record::MAX_GAME_BYTES as u64).then(|| fs::read(path))?.ok()?;
    let game = Reader::new(&content[..]).next_unparsed()?.ok()?;
    let is_all_game = content.trim_ascii().len() <= game.text_len() + BYTE_ORDER_MARK;
    // A picture's title is part of its text, and no record has it.
    let is_kept = record.setup().is_none() || content.trim_ascii_end().ends_with(b")");
    let loses_nothing = written.losses.iter().all(|loss| matches!(loss, Loss::Rules(_)));
    (content == written.text.as_bytes() || is_all_game && is_kept && loses_nothing)
        .then_some(content)
}

/// The game in the format that the extension names, or else as SGF.
fn write(path: &Path, record: &Record) -> Result<Written> {
    let extension = path.extension().and_then(|extension| extension.to_str()).unwrap_or_default();
    Ok(if extension.eq_ignore_ascii_case("svg") {
        record.to_svg()?
    } else {
        let named = extension.parse().ok().filter(|format| Format::ALL.contains(format));
        record.write(named.unwrap_or(Format::Sgf))?
    })
}
