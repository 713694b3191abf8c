//! The input as text that is ASCII-compatible, and in which every line ends in LF or CR LF. Only a RenLib
//! library passes as it is.

use super::renlib;
use crate::text::count_lines;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use std::io::{self, BufRead, Cursor, Read};

const MIN_READ: usize = 64 << 10;

pub(super) struct Source<R> {
    input: DecodeReaderBytes<Marked<R>, Vec<u8>>,
    is_complete: bool,
    /// `None` until the first read.
    is_library: Option<bool>,
    buffer: Vec<u8>,
    /// Where the text that has not been consumed starts.
    start: usize,
    lines_consumed: usize,
}

/// The input behind the byte-order mark that it may lack. Some tools save UTF-16 without one; and
/// the decoder, which waits for three bytes, would sit on a first line such as `4`.
struct Marked<R> {
    head: Option<Cursor<Vec<u8>>>,
    rest: R,
}

impl<R: Read> Read for Marked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let head = match &mut self.head {
            Some(head) => head,
            unread => {
                let mut start = Vec::new();
                self.rest.by_ref().take(2).read_to_end(&mut start)?;
                if start == [renlib::CENTRE, 0] {
                    self.rest.by_ref().take(renlib::SIGHT_BYTES as u64).read_to_end(&mut start)?;
                }
                let mark: &[u8] = match start[..] {
                    [1..0x80, 0, ..] if !renlib::is_library(&start) => b"\xff\xfe",
                    [0, 1..0x80] => b"\xfe\xff",
                    [..0x80, ..] => b"\xef\xbb\xbf",
                    _ => b"",
                };
                unread.insert(Cursor::new([mark, &start].concat()))
            }
        };
        head.chain(&mut self.rest).read(buffer)
    }
}

impl<R: Read> Source<R> {
    pub(super) fn new(input: R) -> Self {
        // Other bytes pass as they are, since names may be in a legacy encoding.
        let input = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(Marked { head: None, rest: input });
        Self {
            input,
            is_complete: false,
            is_library: None,
            buffer: Vec::new(),
            start: 0,
            lines_consumed: 0,
        }
    }

    /// What has been read and not consumed.
    pub(super) fn text(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    /// Whether [`text`](Self::text) reaches the end of the input.
    pub(super) fn is_complete(&self) -> bool {
        self.is_complete
    }

    pub(super) fn is_library(&self) -> bool {
        self.is_library == Some(true)
    }

    pub(super) fn lines_consumed(&self) -> usize {
        self.lines_consumed
    }

    /// Moves past the first `length` bytes of the text, and returns them.
    pub(super) fn consume(&mut self, length: usize) -> &[u8] {
        let consumed = &self.buffer[self.start..][..length];
        self.lines_consumed += count_lines(consumed);
        self.start += length;
        consumed
    }

    /// Reads on. The text doubles, so that searching it from the start each time stays linear, but
    /// it does not grow far past `most`. If `a_line_will_do`, it waits for no more than that.
    pub(super) fn extend(&mut self, most: usize, a_line_will_do: bool) -> io::Result<()> {
        self.buffer.drain(..std::mem::take(&mut self.start));
        let old = self.buffer.len();
        let wanted = old.min(most.saturating_sub(old)).max(MIN_READ);
        self.buffer.reserve_exact(wanted);
        let mut input = self.input.by_ref().take(wanted as u64);
        if a_line_will_do {
            // Everything that has arrived is taken, up to the end of a line at least.
            let mut input = io::BufReader::with_capacity(MIN_READ, &mut input);
            let count = input.read_until(b'\n', &mut self.buffer)?;
            self.is_complete = count < wanted && !self.buffer[old..].ends_with(b"\n");
            self.buffer.extend(input.buffer());
        } else {
            self.is_complete = input.read_to_end(&mut self.buffer)? < wanted;
        }
        if !*self.is_library.get_or_insert_with(|| renlib::is_library(&self.buffer)) {
            self.end_lines_with_lf(old);
        }
        Ok(())
    }

    /// Turns each CR that no LF follows into one, from this offset of the buffer on. A CR at the end
    /// waits for the next read.
    fn end_lines_with_lf(&mut self, from: usize) {
        let is_complete = self.is_complete();
        let fresh = &mut self.buffer[from.saturating_sub(1)..];
        let is_lone = |byte: u8, next: u8| (byte == b'\r') & (next != b'\n');
        // With no early exit, this test is vectorized.
        let pairs = fresh.iter().zip(fresh.iter().skip(1));
        if pairs.fold(false, |found, (&byte, &next)| found | is_lone(byte, next)) {
            for next in 1..fresh.len() {
                if is_lone(fresh[next - 1], fresh[next]) {
                    fresh[next - 1] = b'\n';
                }
            }
        }
        if let (true, [.., last @ b'\r']) = (is_complete, fresh) {
            *last = b'\n';
        }
    }
}
