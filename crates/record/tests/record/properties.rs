//! What must hold for every record and every input. The tests and the fuzz targets share it.
#![allow(dead_code, reason = "each user takes some of these")]

use kinarow_core::{Arrangement, Board, Grid, Move, Player, RulesSpec};
use kinarow_record::{Format, Loss, Reader, Record, WriteError, Written};

fn position(record: &Record) -> Option<Grid> {
    let mut board = Grid::new(record.rules());
    record.replay(&mut board).ok().map(|()| board)
}

/// [`check_input`] as this format and as whatever the content says, under several rules.
pub(crate) fn check_as(bytes: &[u8], format: Format) {
    for rules in ["", "renju", "connect4", "tictactoe"] {
        check_input(bytes, Some(format), rules.parse().ok());
        check_input(bytes, None, rules.parse().ok());
    }
}

/// Reads anything without a panic, and checks the round trips of each legal game in it.
pub(crate) fn check_input(bytes: &[u8], format: Option<Format>, rules: Option<RulesSpec>) {
    let reader = Reader::new(bytes).with_format(format).with_rules(rules);
    let games: Vec<_> = reader.collect();
    assert!(!games.is_empty(), "even an empty input gets an answer");
    let lines = 1 + bytes.iter().filter(|byte| matches!(byte, b'\n' | b'\r')).count();
    for game in games {
        match game {
            // Drawing a huge board shows nothing new, and takes long.
            Ok(record) if record.rules().size().area() > 4096 => {}
            Ok(record) => check_round_trips(&record),
            Err(error) => assert!(error.line().is_none_or(|line| (1..=lines).contains(&line))),
        }
    }
}

/// Each format gives back what it keeps, names what it loses, and refuses only what it must.
pub(crate) fn check_round_trips(record: &Record) {
    let Some(board) = position(record) else {
        assert!(matches!(record.write(Format::Sgf), Err(WriteError::Illegal(_))));
        return;
    };
    for &format in Format::WRITABLE {
        let must_refuse = match format {
            Format::Moves | Format::Actions => record.setup().is_some(),
            Format::Psq => record.setup().is_some() || record.moves().contains(&Move::Pass),
            Format::Sgf => record.rules().size().longer_side() > 52,
            _ => false,
        };
        let written = record.write(format);
        assert_eq!(written.is_err(), must_refuse, "{format}: {written:?}");
        if let Ok(written) = written {
            check_read_back(record, &board, format, &written);
        }
    }
    let svg = record.to_svg().unwrap().text;
    assert_eq!(svg.matches('<').count(), svg.matches('>').count());
    assert!(!svg.contains(|c: char| c < ' ' && !"\t\n\r".contains(c)));
}

fn check_read_back(record: &Record, board: &Grid, format: Format, written: &Written) {
    let (text, lost) = (&written.text, |loss| written.losses.contains(&loss));
    let rules = lost(Loss::Rules(record.rules())).then(|| record.rules().into());
    let reader = Reader::new(text.as_bytes()).with_rules(rules);
    let games: Vec<_> = reader.with_format((format == Format::Actions).then_some(format)).collect();
    let [Ok(back)] = &games[..] else { panic!("{text}\nreads back as {games:?}") };
    let end = position(back).unwrap_or_else(|| panic!("{text}\nreads back as an illegal game"));

    assert_eq!(back.rules(), record.rules(), "{text}");
    assert_eq!(Arrangement::of(&end), Arrangement::of(board), "{text}");
    assert_eq!(end == *board, !lost(Loss::State), "{text}");
    assert!(end.to_move() == board.to_move(), "{text}");
    if format != Format::Board {
        assert_eq!((back.setup(), back.moves()), (record.setup(), record.moves()), "{text}");
    }
    let same_names = Player::ALL.iter().all(|&player| back.name(player) == record.name(player));
    assert_eq!(same_names, !lost(Loss::Names), "{text}");
    assert_eq!(back.comments() == record.comments(), !lost(Loss::Comments), "{text}");
    assert_eq!(back.claim() == record.claim(), !lost(Loss::Claim), "{text}");
    if !lost(Loss::Details) {
        // SGF spells a date its own way.
        let digits = |date: &str| date.replace(|c| !matches!(c, '1'..='9'), "");
        assert_eq!(back.event(), record.event(), "{text}");
        assert_eq!(back.date().map(digits), record.date().map(digits), "{text}");
        assert!(format == Format::Sgf || back.date() == record.date(), "{text}");
    }
    if matches!(format, Format::Sgf | Format::Csv | Format::Jsonl) {
        assert_eq!(&back.write(format).unwrap().text, text);
    }
}
