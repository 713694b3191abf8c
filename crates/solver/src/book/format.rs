//! A book's file. Fixed numbers are little-endian, and the others are LEB128.
//!
//! | Part | Holds |
//! | --- | --- |
//! | header | `kinarow book`, and as 32 bits each: the version, the body's length, its FNV-1a hash |
//! | palette | the number of pairs of bounds, and each pair as two signed bytes, the commonest first |
//! | entries | for each position, the step from the last [key](pack), and its place in the palette |

use crate::table::Bounds;

const MAGIC: &[u8; 12] = b"kinarow book";
const VERSION: u32 = 1;
const HEADER_BYTES: usize = MAGIC.len() + 3 * size_of::<u32>();

/// Why bytes cannot be read as a [`Book`](crate::Book).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum BookError {
    /// They are some other file.
    #[error("these bytes are not an opening book: they do not start with `kinarow book`")]
    NotABook,
    /// The book has a format of this version, which is not known.
    #[error("the book has version {0}, and this kinarow reads version {VERSION}")]
    Version(u32),
    /// The book ends after so many bytes, which is too soon.
    #[error("the book is cut short after {0} bytes")]
    CutShort(usize),
    /// The book is not as it was written.
    #[error("the book is damaged: its contents do not match its header")]
    Damaged,
}

/// A [packed](pack) key, and below it a byte for each bound on the position's score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Entry(u64);

impl Entry {
    const KEY_BITS: u32 = 48;

    pub(crate) fn new(key: u64, bounds: [u8; 2]) -> Self {
        Self(key << 16 | u64::from(u16::from_le_bytes(bounds)))
    }

    pub(super) fn key(self) -> u64 {
        self.0 >> 16
    }

    fn pair(self) -> [u8; 2] {
        (self.0 as u16).to_le_bytes()
    }

    pub(super) fn bounds(self) -> Bounds {
        let [low, high] = self.pair().map(|byte| byte.cast_signed().into());
        Bounds { low, high }
    }
}

/// Squeezes a key of the transposition table, so that the keys of a book lie close together: each
/// column as a one and a zero for every stone, and then a bit for the owner of every stone.
pub(crate) fn pack(table_key: u64) -> u64 {
    let (mut heights, mut owners, mut stones) = (0, 0, 0);
    for &column in &table_key.to_le_bytes()[..7] {
        let height = column.ilog2();
        heights = heights << (height + 1) | 1 << height;
        owners = owners << height | u64::from(column ^ 1 << height);
        stones += height;
    }
    heights << stones | owners
}

fn checksum(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0x811c_9dc5, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

/// The entries, in the order of their keys.
pub(super) fn read(bytes: &[u8]) -> Result<Vec<Entry>, BookError> {
    if bytes.iter().zip(MAGIC).any(|(byte, expected)| byte != expected) {
        return Err(BookError::NotABook);
    }
    let cut_short = BookError::CutShort(bytes.len());
    let (header, body) = bytes.split_at_checked(HEADER_BYTES).ok_or(cut_short)?;
    let (fields, _) = header[MAGIC.len()..].as_chunks();
    let [version, length, hash] = std::array::from_fn(|index| u32::from_le_bytes(fields[index]));
    if version != VERSION {
        Err(BookError::Version(version))
    } else if body.len() < length as usize {
        Err(cut_short)
    } else if body.len() > length as usize || checksum(body) != hash {
        Err(BookError::Damaged)
    } else {
        read_body(body).ok_or(BookError::Damaged)
    }
}

fn read_body(mut body: &[u8]) -> Option<Vec<Entry>> {
    let pairs = usize::try_from(read_number(&mut body)?).ok()?;
    let (palette, _) = body.split_off(..pairs.checked_mul(2)?)?.as_chunks();
    let (mut entries, mut key) = (Vec::with_capacity(body.len() / 2), 0u64);
    while !body.is_empty() {
        key = key.checked_add(read_number(&mut body)?).filter(|key| key >> Entry::KEY_BITS == 0)?;
        let entry = Entry::new(key, *palette.get(usize::try_from(read_number(&mut body)?).ok()?)?);
        // A key has seven bits, and two more for each stone.
        let empty = 42 - (key.checked_ilog2()? as i16 - 6) / 2;
        let Bounds { low, high } = entry.bounds();
        entries.push([-empty, low, high, empty].is_sorted().then_some(entry)?);
    }
    Some(entries)
}

fn read_number(bytes: &mut &[u8]) -> Option<u64> {
    let mut number = 0;
    for shift in (0..u64::BITS).step_by(7) {
        let byte = *bytes.split_off_first()?;
        number |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Some(number);
        }
    }
    None
}

/// The file for these entries, whose keys must differ.
#[cfg(any(test, feature = "unstable-book-maker"))]
pub(crate) fn write(mut entries: Vec<Entry>) -> Vec<u8> {
    use std::cmp::Reverse;
    use std::collections::BTreeMap;

    fn write_number(bytes: &mut Vec<u8>, mut number: u64) {
        while number >= 0x80 {
            bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        bytes.push(number as u8);
    }

    entries.sort_unstable();
    let mut counts = BTreeMap::new();
    entries.iter().for_each(|entry| *counts.entry(entry.pair()).or_insert(0) += 1);
    let mut palette: Vec<_> = counts.keys().copied().collect();
    palette.sort_by_key(|pair| Reverse(counts[pair]));
    let places: BTreeMap<_, _> = palette.iter().copied().zip(0..).collect();

    let (mut body, mut last_key) = (Vec::new(), 0);
    write_number(&mut body, palette.len() as u64);
    body.extend(palette.as_flattened());
    for entry in entries {
        write_number(&mut body, entry.key() - last_key);
        write_number(&mut body, places[&entry.pair()]);
        last_key = entry.key();
    }
    let fields = [VERSION, body.len() as u32, checksum(&body)].map(u32::to_le_bytes);
    [MAGIC, fields.as_flattened(), &body].concat()
}
