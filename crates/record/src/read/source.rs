//! A window on the input, in which text is ASCII-compatible and every line ends in LF or CR LF.

use crate::text::count_lines;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use std::io::{self, Chain, Cursor, Read};

const MIN_READ: usize = 64 << 10;

/// The input behind the first bytes, which were read to learn its encoding.
type Rejoined<R> = Chain<Cursor<Vec<u8>>, R>;

enum Input<R> {
    Unopened(R),
    Plain(R),
    Utf16(Box<DecodeReaderBytes<Rejoined<R>, Vec<u8>>>),
    Ended,
}

pub(super) struct Source<R> {
    input: Input<R>,
    buffer: Vec<u8>,
    /// Where the text that has not been consumed starts.
    start: usize,
    lines_consumed: usize,
}

impl<R: Read> Source<R> {
    pub(super) fn new(input: R) -> Self {
        let input = Input::Unopened(input);
        Self { input, buffer: Vec::new(), start: 0, lines_consumed: 0 }
    }

    /// What has been read and not consumed.
    pub(super) fn text(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    /// Whether [`text`](Self::text) reaches the end of the input.
    pub(super) fn is_complete(&self) -> bool {
        matches!(self.input, Input::Ended)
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
    /// it does not grow far past `most`.
    pub(super) fn extend(&mut self, most: usize) -> io::Result<()> {
        self.buffer.drain(..std::mem::take(&mut self.start));
        let old = self.buffer.len();
        let wanted = old.min(most.saturating_sub(old)).max(MIN_READ);
        let mut read = |input: &mut dyn Read| {
            self.buffer.reserve_exact(wanted);
            input.take(wanted as u64).read_to_end(&mut self.buffer).map(|count| count == wanted)
        };
        // An error leaves the input ended.
        self.input = match std::mem::replace(&mut self.input, Input::Ended) {
            Input::Unopened(input) => return self.open(input),
            Input::Plain(mut input) => read(&mut input)?.then_some(Input::Plain(input)),
            Input::Utf16(mut input) => read(&mut input)?.then_some(Input::Utf16(input)),
            Input::Ended => None,
        }
        .unwrap_or(Input::Ended);
        self.end_lines_with_lf(old);
        Ok(())
    }

    fn open(&mut self, mut input: R) -> io::Result<()> {
        let mut head = Vec::with_capacity(4);
        input.by_ref().take(4).read_to_end(&mut head)?;
        let (encoding, mark_length) = Encoding::for_bom(&head).unwrap_or(match head[..] {
            [1..0x80, 0, 1..0x80, 0] => (UTF_16LE, 0),
            [0, 1..0x80, 0, 1..0x80] => (UTF_16BE, 0),
            _ => (UTF_8, 0),
        });
        self.input = if encoding == UTF_8 {
            self.buffer.extend(&head[mark_length..]);
            self.end_lines_with_lf(0);
            Input::Plain(input)
        } else {
            let rejoined = Cursor::new(head).chain(input);
            let mut builder = DecodeReaderBytesBuilder::new();
            Input::Utf16(Box::new(builder.encoding(Some(encoding)).strip_bom(true).build(rejoined)))
        };
        self.extend(0)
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
