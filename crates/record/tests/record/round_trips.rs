//! Seeded properties: games survive each format, and damage never causes a panic or a wrong game.

use crate::common;
use crate::properties::{check_as, check_input, check_round_trips};
use kinarow_core::{
    Arrangement, Board, Grid, Move, Player, Rules, Setup, Size, Stones as _, Variant,
};
use kinarow_record::{Format, Reader, Record};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use proptest::test_runner::RngSeed;

fn rules() -> impl Strategy<Value = Rules> {
    use Variant::{Blockable, Exact, Gravity, Misere, Stones};
    let side = || prop_oneof![6 => 1..10u16, 1 => select(vec![15, 26, 27, 52, 53])];
    let size = move || (side(), side()).prop_map(|(w, h)| Size::new(w, h).unwrap());
    let variants = subsequence(vec![Exact, Blockable, Gravity, Misere, Stones(3), Stones(2)], 0..4);
    let presets = vec![Rules::GOMOKU, Rules::STANDARD, Rules::CARO, Rules::RENJU];
    prop_oneof![
        Just(Rules::TICTACTOE),
        (select(presets), size()).prop_map(|(rules, size)| rules.with_size(size)),
        (size(), 1..6u16, variants).prop_map(|(size, k, variants)| {
            variants.into_iter().try_fold(Rules::new(size, k).unwrap(), Rules::with).unwrap()
        }),
    ]
}

/// Text full of what the formats give a meaning to.
fn awkward_text() -> impl Strategy<Value = String> {
    let pieces = vec![
        "]",
        "[",
        "\\",
        "(;FF[4",
        ")",
        ";",
        ",",
        "1",
        "-1",
        "?",
        "=",
        "'",
        "\"",
        "\t",
        "moves",
        "#",
        "\n",
        "\r",
        " ",
        "<",
        "&",
        "\0",
        "é",
        "表",
        "bot",
        "Piskvorky 3x3",
        "\u{ffff}",
    ];
    vec(select(pieces), 0..5).prop_map(|pieces| pieces.concat())
}

/// A place, how many bytes go there, and the noise and the text that come instead.
type Edit = (Index, usize, Vec<u8>, String);

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    vec((any::<Index>(), 0..4usize, vec(any::<u8>(), 0..2), awkward_text()), 1..4)
}

fn damaged(file: &str, edits: Vec<Edit>) -> Vec<u8> {
    let mut bytes = file.as_bytes().to_vec();
    for (place, length, noise, text) in edits {
        let start = place.index(bytes.len() + 1);
        bytes.splice(start..bytes.len().min(start + length), noise.into_iter().chain(text.bytes()));
    }
    bytes
}

const FOREIGN_FILES: &[(Format, &str)] = &[
    (Format::Pgn, "[Black \"a\"]\n[GameType \"61,9\"]\n\n1. a1 b1 {c} 2. c1 white 3. -- d1 1-0\n"),
    (
        Format::Rif,
        r#"<players><player id="1" name="a"/></players><game black="1"><move>a1</move></game>"#,
    ),
    (Format::Rec, "a\nb\n0,0,5\n1,1,7\n-1\n"),
    (Format::C5, "{[C5][a][b][先手胜][2020.01.01 x][e];B(H,8);W(I,9)MARK[1]}\n"),
    (Format::Board, "| 1 | 0 | 0 |\n| 0 | 2 | 0 |\n| 0 | 0 | 0 |\nX just moved\n"),
    (Format::Scored, "4453 -2\n12 1\n"),
    (Format::Moves, "1. a1 b1\n2. c1\n1-0\nblack a1_b2\n"),
    (Format::Board, "[[1 0 0]\n [0 -1 0]\n [0 0 0]]\n"),
    (Format::Board, "x,o,b,b,b,b,b,b,b,negative\n"),
    (Format::Board, "Turn: red\nR\t\t\n\t\t\nY\t\t\n"),
];

prop_compose! {
    /// A random legal game. Sometimes it has blocked cells, or its first moves become set-up stones.
    fn record()(
        rules in rules(),
        choices in vec(any::<Index>(), 0..60),
        set_up in prop_oneof![3 => Just(0), 1 => 0..8usize],
        blocked in prop_oneof![3 => Just(vec![]), 1 => vec(any::<Index>(), 1..8)],
        names in [awkward_text(), awkward_text()],
    ) -> Record {
        let mut board = Grid::new(rules);
        let (mut setup, mut moves) = (Setup::new(rules.size()), Vec::new());
        let cells = Vec::from_iter(board.empty_cells());
        blocked.iter().for_each(|place| setup.stones.block(*place.get(&cells)).unwrap());
        board.load(&setup).unwrap();
        for (index, choice) in choices.into_iter().enumerate() {
            if index == set_up && index > 0 {
                setup = Arrangement::of(&board).into();
                setup.to_move = Some(board.to_move());
                board.load(&setup).unwrap();
                moves.clear();
            }
            if board.outcome().is_some() {
                break;
            }
            let options = board.legal_count() + usize::from(rules.is_renju());
            moves.push(board.nth_legal(choice.index(options)).map_or(Move::Pass, Move::Place));
            board.play_move(moves[moves.len() - 1]).unwrap();
        }
        let record = Record::from_setup(rules, setup, moves);
        record.with_name(Player::First, &names[0]).with_name(Player::Second, &names[1])
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_game_survives_every_format_that_can_hold_it(record in record()) {
        common::position(&record);
        check_round_trips(&record);
    }

    #[test]
    fn damaged_files_are_errors_or_sound_games(
        record in record(),
        format in select(Format::WRITABLE),
        edits in edits(),
    ) {
        let Ok(written) = record.write(format) else { return Ok(()) };
        let bytes = damaged(&written.text, edits);
        check_input(&bytes, None, Some(record.rules().into()));
        check_input(&bytes, Some(format), None);
    }

    #[test]
    fn damaged_files_of_other_programs_are_errors_or_sound_games(
        (format, file) in select(FOREIGN_FILES),
        edits in edits(),
    ) {
        check_as(&damaged(file, edits), format);
    }

    #[test]
    fn a_garbled_move_is_never_read_past(
        record in record(),
        format in select(vec![Format::Moves, Format::Psq, Format::Sgf]),
        place: Index,
        garbage in select(b"?*!".to_vec()),
    ) {
        let write = |moves: &[Move]| Record::new(record.rules(), moves.iter().copied()).write(format);
        let (Ok(whole), Ok(bare)) = (write(record.moves()), write(&[])) else { return Ok(()) };
        let (mut bytes, bare) = (whole.text.into_bytes(), bare.text.into_bytes());
        // The moves are what the text has and that of an empty game has not.
        let start = bytes.iter().zip(&bare).take_while(|(a, b)| a == b).count();
        let length = bytes.len().saturating_sub(bare.len());
        if length > 0 {
            bytes[start + place.index(length)] = garbage;
            let games = common::read(&record.rules().to_string(), &bytes);
            // Garbage in place of the last line end can only spoil the name after it.
            let is_whole = matches!(&games[..], [Ok(game)] if game.moves() == record.moves());
            prop_assert!(is_whole || matches!(games[..], [Err(_)]), "{}", String::from_utf8_lossy(&bytes));
        }
    }
}

#[test]
fn sgf_whose_encoding_is_in_doubt_survives() {
    // Non-breaking spaces that GBK takes for a character, and half a Shift-JIS one that it is not.
    for file in [&b"(;CA[gbk]AB[\xa0\xa0hh])"[..], b"(;CA[latin1]C[af\x95\\])"] {
        check_round_trips(&Reader::new(file).next().unwrap().unwrap());
    }
}
