//! What all formats share: encodings, line ends, empty and binary input, and the limit on a game.

use crate::common::{all_moves, fails, game, read};
use kinarow_record::ReadErrorKind::{Binary, Empty, Io, Limit};
use kinarow_record::{Format, MAX_GAME_BYTES, Reader};
use std::io::{self, Read};

const FILES: [&str; 4] = [
    "b2 a1 # Žofie\n",
    "XO.\n.X.\n...\nO to move\n",
    "Piskvorky 3x3, 11:11, 0\n2,2,0\n1,3,5\nŽofie\n李\n-1\n",
    "(;SZ[3]PB[李]\n;B[bb]C[one\ntwo]\n;W[ac])\n",
];

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn a_file_as_people_save_it_is_the_same_game() {
    for clean in FILES {
        let marked = format!("\u{feff}{clean}");
        for saved in [
            marked.clone().into_bytes(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked.replace('\n', "\r\n"), u16::to_be_bytes),
            utf16(clean, u16::to_le_bytes),
            utf16(clean, u16::to_be_bytes),
            clean.replace('\n', "\r\n").into(),
            clean.replace('\n', "\r").into(),
            clean.trim_end().into(),
            format!("\n \t\n\u{a0}\n{clean}\n\n\u{1a}").into(),
        ] {
            assert_eq!(game("tictactoe", saved), game("tictactoe", clean));
        }
    }
}

/// Each shift moves the edges of the reader's buffer to another place in the games.
#[test]
fn games_and_line_numbers_do_not_depend_on_where_a_read_ends() {
    for clean in FILES {
        let (expected, one) =
            (game("tictactoe", clean), format!("{clean}\n").replace('\n', "\r\n"));
        let copies = 70_000 / one.len();
        for shift in 0..one.len() {
            let damaged = one.replacen(['2', 'O', 'W'], "?", 1);
            let file = " ".repeat(shift) + "\n" + &one.repeat(copies) + &damaged;
            let mut games = read("tictactoe", file);
            let line = games.pop().unwrap().unwrap_err().line().unwrap();
            let own_line = read("tictactoe", damaged).remove(0).unwrap_err().line().unwrap();
            assert_eq!(line, 1 + copies * one.lines().count() + own_line);
            assert_eq!(games.len(), copies);
            assert!(games.iter().all(|game| game.as_ref() == Ok(&expected)));
        }
    }
}

#[test]
fn input_with_no_game_says_why() {
    for empty in ["", "\u{feff}", " \r\n\n", "# only a comment"] {
        fails("gomoku", empty, Empty, "empty");
    }
    fails("", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", Binary, "binary");
    fails("", [0; 100], Binary, "binary");
    let as_sgf: Vec<_> = Reader::new(&b"h8 i9"[..]).with_format(Some(Format::Sgf)).collect();
    assert!(matches!(&as_sgf[..], [Err(error)] if error.to_string().contains("no sgf game")));
}

#[test]
fn a_failing_input_ends_with_one_error() {
    struct Failing;
    impl Read for Failing {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::PermissionDenied.into())
        }
    }
    let kinds: Vec<_> = Reader::new(Failing).map(|game| game.unwrap_err().kind()).collect();
    assert_eq!(kinds, [Io(io::ErrorKind::PermissionDenied)]);
}

#[test]
fn a_game_past_the_limit_is_refused_and_the_next_is_read() {
    let padding = "y".repeat(MAX_GAME_BYTES + (1 << 20));
    for (start, end) in [
        ("a1 #", "\nb2"),
        ("...\n... #", "\n\n.../.../..."),
        ("Piskvorky 3x3\n", "\nPiskvorky 3x3\n2,2,0"),
        ("(;C[", "])(;SZ[3];B[bb])"),
    ] {
        let games = read("tictactoe", [start, &padding, end].concat());
        assert!(matches!(&games[..], [Err(error), Ok(_)] if error.kind() == Limit), "{start}");
    }
    let line = |length: usize| ["a1 #", &padding[..length - 4], "\nb2"].concat();
    assert_eq!(all_moves("tictactoe", line(MAX_GAME_BYTES)), ["a1", "b2"]);
    assert_eq!(all_moves("tictactoe", line(MAX_GAME_BYTES + 1)), ["error", "b2"]);
}
