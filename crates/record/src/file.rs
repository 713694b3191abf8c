//! Writing a file without risk to what it held.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

/// As [`fs::write`], but the file is replaced whole or not at all. A link is followed, and the
/// file keeps its permissions.
pub fn replace_file(path: impl AsRef<Path>, content: impl AsRef<[u8]>) -> io::Result<()> {
    replace_file_with(path, |file| file.write_all(content.as_ref()))
}

/// As [`replace_file`], for content that comes piece by piece. If `fill` fails, the file stays as it
/// was.
pub fn replace_file_with(
    path: impl AsRef<Path>,
    fill: impl FnOnce(&mut File) -> io::Result<()>,
) -> io::Result<()> {
    let path = fs::canonicalize(&path).unwrap_or_else(|_| path.as_ref().into());
    let old = fs::metadata(&path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe holds nothing to lose, and must stay what it is.
        return fill(&mut File::create(path)?);
    }
    let create = |path: &Path| File::create_new(path);
    let mut new = tempfile::Builder::new().make_in(path.parent().unwrap_or(&path), create)?;
    if let Some(old) = old {
        // Renaming alone would replace even a file that may not be written.
        File::options().write(true).open(&path)?;
        new.as_file().set_permissions(old.permissions())?;
    }
    fill(new.as_file_mut())?;
    new.as_file().sync_all()?;
    new.persist(path)?;
    Ok(())
}
