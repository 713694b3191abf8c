//! Saved games. A file is overwritten only by a game that has all that the file holds.

use crate::input::explain;
use anyhow::{Context, Result, anyhow, bail};
use kinarow_core::{Cell, Ending, Move, Rules, RulesSpec};
use kinarow_record::{Format, Loss, Reader, Record, Warning, Written, replace_file};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

pub(super) struct Files {
    /// From `--rules`, for files that do not state theirs.
    rules: Option<RulesSpec>,
    /// Likewise from `--blocked`.
    blocked: Vec<Cell>,
    /// Each file written or resumed here.
    known: Vec<Known>,
}

struct Known {
    /// With links resolved.
    path: PathBuf,
    content: Vec<u8>,
    rules: Rules,
    /// `None` if it holds another game than that in hand.
    held: Option<Held>,
}

/// What a file has of the game in hand, and a later state of that game may lack.
struct Held {
    /// The moves, unless the format keeps abandoned ones as a variation.
    line: Vec<Move>,
    ending: Option<Ending>,
}

impl Files {
    pub(super) fn new(rules: Option<RulesSpec>, blocked: Vec<Cell>) -> Self {
        Self { rules, blocked, known: Vec::new() }
    }

    /// From now on, the files so far hold other games.
    pub(super) fn change_game(&mut self) {
        self.known.iter_mut().for_each(|known| known.held = None);
    }

    /// Returns what the file's format leaves out.
    pub(super) fn save(
        &mut self,
        path: &Path,
        record: &Record,
        may_lose: bool,
    ) -> Result<Vec<Loss>> {
        let Written { text, losses, .. } = write(path, record)?;
        if let Some(lost) = self.lost_by_saving(path, record).filter(|_| !may_lose) {
            let path = path.display();
            bail!(
                "{path} exists already, and saving would lose {lost}; choose another name, or type save! {path}"
            );
        }
        replace_file(path, &text).with_context(|| format!("cannot write {}", path.display()))?;
        self.remember(path, text.into(), record, !losses.contains(&Loss::Claim));
        Ok(losses)
    }

    fn lost_by_saving(&self, path: &Path, record: &Record) -> Option<&'static str> {
        match self.find(path).and_then(|known| known.held.as_ref()) {
            None => path.exists().then_some("what it holds"),
            Some(held) if !record.moves().starts_with(&held.line) => Some("some of its moves"),
            Some(held) => {
                held.ending.filter(|&its| Some(its) != record.ending()).map(|_| "its result")
            }
        }
    }

    /// The file's first game.
    pub(super) fn read(&self, path: &Path) -> Result<Record> {
        let rules = self.find(path).map(|known| known.rules.into()).or(self.rules);
        let saved = Reader::new(File::open(path)?)
            .with_rules(rules)
            .with_blocked(self.blocked.iter().copied())
            .next();
        saved.context("it holds no game")?.map_err(|error| anyhow!(explain(error)))
    }

    /// Notes that the game in hand is now this one, which was read from this file.
    pub(super) fn adopt(&mut self, path: &Path, record: &Record) {
        self.change_game();
        if let Some(content) = content_if_rewritable(path, record) {
            self.remember(path, content, record, true);
        }
    }

    fn remember(&mut self, path: &Path, content: Vec<u8>, record: &Record, has_ending: bool) {
        let line = if format_of(path) == Some(Format::Sgf) { &[] } else { record.moves() };
        let held = Held { line: line.into(), ending: record.ending().filter(|_| has_ending) };
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        self.known.retain(|known| known.path != path);
        self.known.push(Known { path, content, rules: record.rules(), held: Some(held) });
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
    if content == written.text.as_bytes() {
        return Some(content);
    }
    // Pictures, tables and the formats that are only read can say more than a record keeps.
    let format = format_of(path)
        .filter(|format| matches!(format, Format::Moves | Format::Psq | Format::Sgf))?;
    let reader = || {
        Reader::new(&content[..]).with_format(format).with_rules(RulesSpec::from(record.rules()))
    };
    let is_all_game =
        content.trim_ascii().len() <= reader().next_unparsed()?.ok()?.text_len() + BYTE_ORDER_MARK;
    let is_all_read = reader().next()?.is_ok_and(|read| {
        read.moves() == record.moves()
            && !read.warnings().iter().any(|warning| matches!(warning, Warning::Skipped(_)))
    });
    let loses_nothing = written.losses.iter().all(|loss| matches!(loss, Loss::Rules(_)));
    (is_all_game && is_all_read && loses_nothing).then_some(content)
}

/// The format that the extension names, or else SGF. `None` is SVG.
fn format_of(path: &Path) -> Option<Format> {
    let extension = path.extension().and_then(|extension| extension.to_str()).unwrap_or_default();
    let named = extension.parse().ok().filter(|format| Format::WRITABLE.contains(format));
    (!extension.eq_ignore_ascii_case("svg")).then(|| named.unwrap_or(Format::Sgf))
}

fn write(path: &Path, record: &Record) -> Result<Written> {
    Ok(format_of(path).map_or_else(|| record.to_svg(), |format| record.write(format))?)
}
