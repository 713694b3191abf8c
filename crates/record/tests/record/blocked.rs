//! Blocked cells, in the formats that hold them and from the caller.

use crate::common::{self, all_moves, fails, game, moves, position, stones};
use kinarow_core::Cell;
use kinarow_record::ReadErrorKind::{Ambiguous, Illegal, Syntax};
use kinarow_record::{Format, ReadError, Reader, Record, Seen, WriteError};

const RULES: &str = "4x3,k=3,gravity";

fn given(rules: &str, blocked: &str, file: impl AsRef<[u8]>) -> Result<Record, ReadError> {
    let cells = blocked.split(' ').map(|name| name.parse::<Cell>().unwrap());
    let reader = Reader::new(file.as_ref()).with_rules(rules.parse().ok()).with_blocked(cells);
    reader.last().unwrap()
}

/// Files that this release wrote. Every later one must open them.
#[test]
fn saved_files_with_blocked_cells_still_open() {
    let record = given(RULES, "d3 b1", "21").unwrap();
    for (format, saved) in [
        (Format::Sgf, include_str!("../saved/blocked-3.sgf")),
        (Format::Csv, include_str!("../saved/blocked-3.csv")),
        (Format::Jsonl, include_str!("../saved/blocked-3.jsonl")),
        (Format::Board, include_str!("../saved/blocked-2.board")),
    ] {
        assert_eq!(position(&game(RULES, saved)), position(&record), "{format}");
        assert_eq!(record.write(format).unwrap().text, saved.replace("\r\n", "\n"));
    }
    for format in [Format::Moves, Format::Psq, Format::Actions] {
        assert_eq!(record.write(format), Err(WriteError::Blocked(format)));
    }
    assert_eq!(record.to_svg().unwrap().text.matches("\"blocked\"").count(), 2);
    let stored = serde_json::to_string(&record).unwrap();
    assert_eq!(serde_json::from_str::<Record>(&stored).unwrap(), record);
}

#[test]
fn a_hash_is_a_cell_where_it_gives_its_row_the_width_of_the_others() {
    for (picture, expected) in [
        ("XO.#\n.X.#\n..O#", "XO.#/.X.#/..O#"),
        ("X O . #\n. X . #\n. . O #", "XO.#/.X.#/..O#"),
        ("#XO\n#X.\n#..", "#XO/#X./#.."),
        ("###\nXO.\n.X.", "###/XO./.X."),
        ("XO.\n.X.\n#..", "XO./.X./#.."),
        ("3 # . X\n2 # . .\n1 # O .", "#.X/#../#O."),
        ("X # . # mine\n. # O\n. # .", "X#./.#O/.#."),
        (" X | # |\n---+---+---\n   | O |\n---+---+---\n   |   | #", "X#./.O./..#"),
        ("XO#/.X#/..# O to move", "XO#/.X#/..#"),
        ("#O./.X./...", "#O./.X./..."),
        ("1 2 #\n. 1 .\n# . 2", "XO#/.X./#.O"),
        (r##"[["X","#"," "],[" "," "," "],[" "," "," "]]"##, "X#./.../..."),
        (r##"{"board":["XO#",".X#","..#"]}"##, "XO#/.X#/..#"),
    ] {
        assert_eq!(stones(&game("k=3", picture)), expected, "{picture}");
    }
    assert_eq!(stones(&game("tictactoe", "X#..O....")), "X#./.O./...");
    assert_eq!(common::read("", "#..\n.X.\n...\n\n..#\n...\n#.#\n").len(), 2);
}

#[test]
fn elsewhere_it_starts_a_comment() {
    for picture in [
        "# ------\nXO.\n.X. # mine\n..O",
        "XO./.X./..O # 3",
        "XO.#\n.X.\n..O",
        "### 1\nXO. #\n.X. #\n..O #",
        "# ...\n\n#####\nXO.\n.X.\n..O\n#####",
    ] {
        assert_eq!(stones(&game("k=3", picture)), "XO./.X./..O", "{picture}");
    }
    assert_eq!(all_moves("connect4", "# X . .\n# . O .\n1. 4 4\n"), ["d1 d2"]);
    assert_eq!(all_moves("connect4", "[] # x . .\n"), [""]);
    assert_eq!(all_moves("connect4", "4 # X\n"), ["d1"]);
}

#[test]
fn the_callers_cells_go_to_games_that_state_none() {
    for file in
        ["21", "2 1", "21 -2", "moves\n21", "(;B[bb];W[ac]C[x])", "Piskvorky 4x3,\n2,2,0\n1,3,0\n"]
    {
        let record = given(RULES, "b1", file).unwrap();
        assert_eq!((&*moves(&record), &*stones(&record)), ("b2 a1", "..../..../.#.."), "{file}");
        assert_eq!(record.tree().unwrap().start(), position(&record.clone().at(0).unwrap()));
    }
    let actions =
        Reader::new(&b"1 0"[..]).with_format(Format::Actions).with_rules(RULES.parse().ok());
    assert_eq!(moves(&actions.with_blocked([Cell::new(1, 0)]).last().unwrap().unwrap()), "b2 a1");
    assert_eq!(stones(&given(RULES, "b1", "..../.R../....").unwrap()), "..../.X../.#..");
    assert_eq!(stones(&given(RULES, "b1", "(;AB[bb];W[ac])").unwrap()), "..../.X../.#..");
    assert_eq!(moves(&given("", "h9", b"\x78\0\x68\xc0\x69\x40").unwrap()), "h8 i9");

    for file in ["..../..../#...", "(;KINAROWBLOCKED[ac])", r#"{"moves":"","blocked":["a1"]}"#] {
        assert_eq!(stones(&given(RULES, "b1", file).unwrap()), "..../..../#...", "{file}");
    }
    for (blocked, file) in [("z9", "21"), ("a1", "..../..../X...")] {
        assert_eq!(given(RULES, blocked, file).unwrap_err().kind(), Illegal);
    }
}

#[test]
fn a_table_drops_its_columns_over_its_start() {
    assert_eq!(moves(&game(RULES, "setup,moves\n..../..../X#..,12")), "a2 b2");
    assert_eq!(moves(&game(RULES, "blocked,moves\nb1 b2,2")), "b3");
    fails(RULES, "blocked,setup,moves\nb1,..../..../#...,", Ambiguous, "different blocked");
    fails("", "(;B[hh];KINAROWBLOCKED[aa])", Syntax, "after a move");
}

#[test]
fn games_are_the_same_only_if_their_blocked_cells_are() {
    let mut seen = Seen::default();
    let games = [("a1", "2"), ("d1", "3"), ("d1", "2"), ("a1", "3")];
    let is_new = games.map(|(blocked, file)| seen.insert(&given(RULES, blocked, file).unwrap()));
    assert_eq!(is_new, [true, false, true, false]);
}
