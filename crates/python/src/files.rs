//! What `_files.py` reads and writes with.

use crate::argument::{self, Object, flag, one_of, text, within};
use crate::error::{KinarowError, ReadError, WriteError, raise};
use crate::record::{self, Record};
use crate::value::names;
use kinarow_core::RulesSpec;
use kinarow_record::{Colour, ColumnsFrom, Format, ReadErrorKind, Remedy};
use parking_lot::Mutex;
use pyo3::prelude::*;
use pyo3::types::PyIterator;
use std::collections::VecDeque;
use std::io::{self, BufWriter, Read, Write};
use std::path::PathBuf;
use std::sync::Arc;

/// An iterator of `bytes`, as a stream.
struct Chunks {
    chunks: Py<PyIterator>,
    unread: VecDeque<u8>,
    /// The exception that it raised, which the library's errors cannot carry.
    failure: Arc<Mutex<Option<PyErr>>>,
}

fn next_chunk(chunks: &Py<PyIterator>) -> PyResult<Option<Vec<u8>>> {
    Python::attach(|py| chunks.bind(py).clone().next().map(|chunk| chunk?.extract()).transpose())
}

impl Read for Chunks {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.is_empty() {
            let chunk = next_chunk(&self.chunks).map_err(|error| {
                *self.failure.lock() = Some(error);
                io::ErrorKind::Other
            })?;
            self.unread = chunk.unwrap_or_default().into();
        }
        self.unread.read(buffer)
    }
}

/// For each game of some chunks of bytes, none of them empty, a Record or a ReadError.
#[pyclass(module = "kinarow._kinarow")]
pub(crate) struct Reader {
    reader: kinarow_record::Reader<Chunks>,
    failure: Arc<Mutex<Option<PyErr>>>,
    source: String,
    games: usize,
}

#[pymethods]
impl Reader {
    #[new]
    #[expect(clippy::too_many_arguments, reason = "they are the keywords of `read`")]
    fn new(
        chunks: Py<PyIterator>,
        source: String,
        rules: Option<&Object>,
        format: Option<&Object>,
        columns_from: Option<&Object>,
        skip_i: &Object,
        first: Option<&Object>,
        blocked: &Object,
    ) -> PyResult<Self> {
        let format = format.map(|format| text(format, "format")).transpose()?;
        let format = format.map(str::parse::<Format>).transpose().map_err(raise::<KinarowError>)?;
        let leftmost =
            columns_from.map(|number| within(number, "columns_from", 0..=1)).transpose()?;
        let colours = [("red", Colour::Red), ("yellow", Colour::Yellow)];
        let failure = Arc::default();
        let input = Chunks { chunks, unread: VecDeque::new(), failure: Arc::clone(&failure) };
        let reader = kinarow_record::Reader::new(input)
            .with_rules(rules.map(argument::rules::<RulesSpec>).transpose()?)
            .with_format(format)
            .with_blocked(argument::cells(blocked, "blocked")?)
            .with_columns_from(leftmost.map(|n: usize| [ColumnsFrom::Zero, ColumnsFrom::One][n]))
            .with_skip_i(flag(skip_i, "skip_i")?)
            .with_first(first.map(|colour| one_of(colour, "first", &colours)).transpose()?);
        Ok(Self { reader, failure, source, games: 0 })
    }

    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        let content = self.reader.next();
        self.failure.lock().take().map_or(Ok(()), Err)?;
        let Some(content) = content else { return Ok(None) };
        self.games += 1;
        let record = content.map_err(advised).and_then(|content| {
            Record::of(content, &self.source, Some(self.games)).map_err(|error| error.to_string())
        });
        Ok(Some(match record {
            Ok(record) => Bound::new(py, record)?.into_any(),
            Err(cause) => {
                let comma = if self.source.is_empty() { "" } else { ", " };
                let message = format!("{}{comma}game {}: {cause}", self.source, self.games);
                py.get_type::<ReadError>().call1((message,))?
            }
        }))
    }
}

/// The error, and the argument that may cure it.
fn advised(error: kinarow_record::ReadError) -> String {
    let advice = match error.remedy() {
        Some(Remedy::Format(Format::Actions)) => "give format=\"actions\" or columns_from".into(),
        Some(Remedy::Format(format)) => format!("or give format=\"{format}\""),
        Some(Remedy::ColumnsFrom) => "if the columns count from 0, give columns_from=0".into(),
        Some(Remedy::First) => "give first=\"red\" or first=\"yellow\"".into(),
        _ if error.kind() == ReadErrorKind::MissingRules => "give rules=\"gomoku\" or such".into(),
        _ => return error.to_string(),
    };
    format!("{error}; {advice}")
}

fn writable(format: &Object) -> PyResult<Format> {
    let formats: Vec<_> = Format::WRITABLE.iter().map(|&format| (format.name(), format)).collect();
    one_of(format, "format", &formats)
}

/// What a file has before its first game.
#[pyfunction]
pub(crate) fn header(format: &Object) -> PyResult<String> {
    Ok(writable(format)?.header())
}

/// The text of the `number`th game of a file, and what that lacks.
#[pyfunction]
pub(crate) fn entry(
    game: &Object,
    format: &Object,
    number: usize,
) -> PyResult<(String, Vec<String>)> {
    let format = writable(format)?;
    let (source, place) = match game.cast::<Record>().map(Bound::get) {
        Ok(record) => (record.source.as_str(), record.number.unwrap_or(number)),
        Err(_) => ("", number),
    };
    let written = record::content(game)?.write_entry(format, source, place);
    let written =
        written.map_err(|cause| WriteError::new_err(format!("game {number}: {cause}")))?;
    let separator = if number > 1 { format.separator() } else { "" };
    Ok((format!("{separator}{}", written.text), names(written.losses)))
}

/// Writes chunks of bytes to a file, which is replaced whole or not at all.
#[pyfunction]
pub(crate) fn replace_file(py: Python, path: PathBuf, chunks: Py<PyIterator>) -> PyResult<()> {
    let written = py.detach(|| {
        kinarow_record::replace_file_with(&path, |file| {
            let mut file = BufWriter::new(file);
            while let Some(chunk) = next_chunk(&chunks)? {
                file.write_all(&chunk)?;
            }
            file.flush()
        })
    });
    written.map_err(|error| match error.downcast::<PyErr>() {
        Ok(of_the_chunks) => of_the_chunks,
        Err(error) => io::Error::new(error.kind(), format!("{}: {error}", path.display())).into(),
    })
}

/// The games met so far, up to symmetry.
#[pyclass(module = "kinarow._kinarow")]
pub(crate) struct Seen(kinarow_record::Seen);

#[pymethods]
impl Seen {
    #[new]
    fn new() -> Self {
        Self(kinarow_record::Seen::default())
    }

    /// Notes a game, and says whether it is new.
    fn insert(&mut self, game: &Object) -> PyResult<bool> {
        Ok(self.0.insert(&record::content(game)?))
    }
}
