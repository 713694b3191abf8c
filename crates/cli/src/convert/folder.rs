//! A file for each game.

use anyhow::Context;
use kinarow_record::replace_file;
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

pub(super) struct Folder {
    path: PathBuf,
    extension: String,
    may_overwrite: bool,
    files: usize,
}

impl Folder {
    pub(super) fn create(
        path: PathBuf,
        extension: String,
        may_overwrite: bool,
    ) -> anyhow::Result<Self> {
        fs::create_dir_all(&path).with_context(|| format!("cannot create {}", path.display()))?;
        Ok(Self { path, extension, may_overwrite, files: 0 })
    }

    /// Writes the next file, and gives its path. The names count the games, so that no two meet and
    /// the folder reads back in order.
    pub(super) fn add(&mut self, text: &str) -> Result<PathBuf, String> {
        self.files += 1;
        let path = self.path.join(format!("{:07}.{}", self.files, self.extension));
        let written = match File::create_new(&path) {
            Ok(mut file) => {
                file.write_all(text.as_bytes()).inspect_err(|_| _ = fs::remove_file(&path))
            }
            Err(error) if error.kind() != ErrorKind::AlreadyExists => Err(error),
            Err(_) if self.may_overwrite => replace_file(&path, text),
            Err(_) => {
                return Err(format!("{} exists already; --overwrite replaces it", path.display()));
            }
        };
        written.map_err(|error| format!("cannot write {}: {error}", path.display()))?;
        Ok(path)
    }
}
