//! The files of one run.

use crate::openings::offsets;
use crate::referee::{Entrant, Played};
use anyhow::{Context, Result};
use kinarow_core::{Game, Player};
use kinarow_record::{Format, Record, replace_file};
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

pub(crate) struct Folder {
    pub(crate) path: PathBuf,
    openings: File,
}

impl Folder {
    /// Makes the first of `run-1`, `run-2` and so on that is not there yet.
    pub(crate) fn create(parent: &Path) -> std::io::Result<Self> {
        fs::create_dir_all(parent)?;
        let mut run = 1;
        loop {
            let path = parent.join(format!("run-{run}"));
            match fs::create_dir(&path) {
                Ok(()) => return Ok(Self { openings: File::create(path.join("openings"))?, path }),
                Err(error) if error.kind() == ErrorKind::AlreadyExists => run += 1,
                Err(error) => return Err(error),
            }
        }
    }

    pub(crate) fn save_opening(&self, opening: &Game) -> Result<()> {
        writeln!(&self.openings, "{}", offsets(opening))
            .with_context(|| format!("cannot write in {}", self.path.display()))
    }

    pub(crate) fn save_game(
        &self,
        number: u32,
        played: &Played,
        by: [Entrant<'_>; 2],
    ) -> Result<()> {
        let mut record = Record::from_game(&played.game)
            .with_claim(played.outcome)
            .with_setting("ending", Some(&played.ending.to_string()));
        for player in Player::ALL {
            record = record.with_name(player, &by[player].path.to_string_lossy());
        }
        let path = self.path.join(format!("{number:04}.sgf"));
        replace_file(&path, record.write(Format::Sgf)?.text)
            .with_context(|| format!("cannot write {}", path.display()))
    }
}
