//! Ways to read a text in a test.

use kinarow_core::{Board, Cell, Grid, Player, Stones};
use kinarow_record::{ReadError, ReadErrorKind, Reader, Record};

/// Every game of a file. Empty `rules` are none.
pub(crate) fn read(rules: &str, file: impl AsRef<[u8]>) -> Vec<Result<Record, ReadError>> {
    let rules = (!rules.is_empty()).then(|| rules.parse().unwrap());
    Reader::new(file.as_ref()).with_rules(rules).collect()
}

#[track_caller]
fn only(rules: &str, file: &[u8]) -> Result<Record, ReadError> {
    let mut games = read(rules, file);
    assert_eq!(games.len(), 1, "{} gave {games:?}", String::from_utf8_lossy(file));
    games.remove(0)
}

/// The only game of a file.
#[track_caller]
pub(crate) fn game(rules: &str, file: impl AsRef<[u8]>) -> Record {
    match only(rules, file.as_ref()) {
        Ok(record) => record,
        Err(error) => panic!("{}: {error}", String::from_utf8_lossy(file.as_ref())),
    }
}

/// Asserts that the only game of a file fails in this way, with these words in the message.
#[track_caller]
pub(crate) fn fails(rules: &str, file: impl AsRef<[u8]>, kind: ReadErrorKind, words: &str) {
    let shown = String::from_utf8_lossy(&file.as_ref()[..file.as_ref().len().min(200)]);
    let error = only(rules, file.as_ref()).expect_err(&shown);
    assert_eq!(error.kind(), kind, "{shown}: {error}");
    assert!(error.to_string().contains(words), "{shown}: {error}");
}

/// The moves, with spaces between them.
pub(crate) fn moves(record: &Record) -> String {
    record.moves().iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

/// The moves of each game of a file, or `error`.
pub(crate) fn all_moves(rules: &str, file: impl AsRef<[u8]>) -> Vec<String> {
    read(rules, file).iter().map(|game| game.as_ref().map_or("error".into(), moves)).collect()
}

pub(crate) fn names(record: &Record) -> [Option<&str>; 2] {
    Player::ALL.map(|player| record.name(player))
}

#[track_caller]
pub(crate) fn position(record: &Record) -> Grid {
    let mut board = Grid::new(record.rules());
    record.replay(&mut board).unwrap();
    board
}

/// The set-up stones, as in `XO./.X./..O`.
pub(crate) fn stones(record: &Record) -> String {
    let size = record.rules().size();
    let symbol = |cell| {
        let no_stone = if record.blocked().any(|blocked| blocked == cell) { '#' } else { '.' };
        record.setup().and_then(|setup| setup.stones.stone(cell)).map_or(no_stone, Player::symbol)
    };
    let row = |row| (0..size.width()).map(|col| symbol(Cell { col, row })).collect::<String>();
    (0..size.height()).rev().map(row).collect::<Vec<_>>().join("/")
}

pub(crate) fn to_move(record: &Record) -> Player {
    position(record).to_move()
}
