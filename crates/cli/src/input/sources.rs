//! Turns the command line's paths into a list of things to read.

use crate::style::counted;
use kinarow_record::FOLDER_EXTENSIONS;
use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Cursor, ErrorKind, Read};
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

pub(super) enum Source {
    Moves(String),
    Stdin,
    File(PathBuf),
    /// Such as a named pipe.
    Stream(PathBuf),
    /// A folder that gives no game, and why.
    Failed(PathBuf, String),
}

#[derive(Default)]
pub(super) struct Sources {
    pub(super) list: Vec<Source>,
    /// The files in folders whose extension is not among [`FOLDER_EXTENSIONS`].
    passed_over: usize,
}

impl Sources {
    pub(super) fn find(moves: Option<String>, paths: &[PathBuf]) -> Self {
        let mut sources = Self::default();
        sources.list.extend(moves.map(Source::Moves));
        for path in paths {
            match fs::metadata(path) {
                _ if path.as_os_str() == "-" => sources.list.push(Source::Stdin),
                Ok(found) if found.is_dir() => sources.add_folder(path),
                Ok(found) if !found.is_file() => sources.list.push(Source::Stream(path.clone())),
                _ => sources.list.push(Source::File(path.clone())),
            }
        }
        sources
    }

    /// The line for standard error that counts the files that were passed over, or nothing.
    pub(super) fn note(&self) -> String {
        match self.passed_over {
            0 => String::new(),
            count => format!("note: passed over {}\n", counted(count as u64, "other file")),
        }
    }

    fn add_folder(&mut self, folder: &Path) {
        let before = self.list.len();
        // Links can lead to one folder in exponentially many ways.
        let mut seen = HashSet::new();
        let is_new = |entry: &DirEntry| {
            !entry.file_type().is_dir()
                || fs::canonicalize(entry.path()).ok().is_none_or(|real| seen.insert(real))
        };
        let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
        for entry in walk.into_iter().filter_entry(is_new) {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) if entry.file_type().is_file() && is_game_file(entry.path()) => {
                    self.list.push(Source::File(entry.into_path()));
                }
                Ok(_) => self.passed_over += 1,
                Err(error) => {
                    let path = error.path().unwrap_or(folder);
                    match error.io_error() {
                        Some(cause)
                            if is_game_file(path) || cause.kind() != ErrorKind::NotFound =>
                        {
                            self.list.push(Source::Failed(path.into(), describe(cause)));
                        }
                        // A link to nothing, or to a folder that is being read already.
                        _ => self.passed_over += 1,
                    }
                }
            }
        }
        if self.list.len() == before {
            let cause =
                format!("the folder has no file that ends in .{}", FOLDER_EXTENSIONS.join(", ."));
            self.list.push(Source::Failed(folder.into(), cause));
        }
    }
}

fn is_game_file(path: &Path) -> bool {
    let is_listed =
        |text: &OsStr| FOLDER_EXTENSIONS.iter().any(|known| text.eq_ignore_ascii_case(known));
    path.extension().is_some_and(is_listed)
}

fn describe(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::NotFound => "there is no such file or folder".into(),
        _ => format!("cannot be read: {error}"),
    }
}

impl Source {
    pub(super) fn name(&self) -> String {
        match self {
            Self::Moves(_) => "--moves".into(),
            Self::Stdin => "-".into(),
            Self::File(path) | Self::Stream(path) | Self::Failed(path, _) => {
                path.to_string_lossy().into()
            }
        }
    }

    /// Whether reading it may have to wait for another program.
    pub(super) fn may_stall(&self) -> bool {
        matches!(self, Self::Stdin | Self::Stream(_))
    }

    /// The number of bytes, if that can be known beforehand.
    pub(super) fn length(&self) -> Option<u64> {
        match self {
            Self::Stdin | Self::Stream(_) => None,
            Self::File(path) => Some(fs::metadata(path).map_or(0, |file| file.len())),
            Self::Moves(_) | Self::Failed(..) => Some(0),
        }
    }

    pub(super) fn open(self) -> Result<Box<dyn Read>, String> {
        Ok(match self {
            // In a file a blank line is skipped; here it is the game with no moves.
            Self::Moves(moves) if moves.trim().is_empty() => Box::new(&b"[]"[..]),
            Self::Moves(moves) => Box::new(Cursor::new(moves)),
            Self::Stdin => Box::new(io::stdin()),
            Self::File(path) | Self::Stream(path) => {
                Box::new(File::open(path).map_err(|error| describe(&error))?)
            }
            Self::Failed(_, cause) => return Err(cause),
        })
    }
}
