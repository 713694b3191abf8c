//! Saved files, refusals and drawings.

use crate::common::{game, moves, names, position};
use kinarow_core::{Arrangement, Board, Outcome, Player};
use kinarow_record::{Format, Loss, WriteError};

/// Files that this release wrote. Every later one must open them.
#[test]
fn saved_files_still_open() {
    let sgf = game("", include_str!("../saved/game.sgf"));
    assert_eq!(sgf.rules().to_string(), "7x6,k=5,exact");
    assert_eq!(moves(&sgf), "b2 c2 c3 d3 d4 b3 e5 a1 f6");
    assert_eq!(names(&sgf), [Some("Žofie [5d]"), Some("李明")]);
    assert_eq!(sgf.comments(), ["Too late."]);
    assert_eq!(position(&sgf).outcome(), Some(Outcome::Win(Player::First)));
    assert_eq!(sgf.to_svg().unwrap().text, include_str!("../saved/game.svg").replace("\r\n", "\n"));

    let psq = game("", include_str!("../saved/game.psq"));
    assert_eq!((psq.rules(), psq.moves(), names(&psq)), (sgf.rules(), sgf.moves(), names(&sgf)));
    assert_eq!(game("standard,7x6", include_str!("../saved/game.moves")).moves(), sgf.moves());
    assert_eq!(position(&game("standard", include_str!("../saved/game.board"))), position(&sgf));
}

#[test]
fn a_format_refuses_what_would_change_the_stones() {
    let picture = game("", "XO./.../...");
    assert_eq!(picture.write(Format::Moves), Err(WriteError::Setup(Format::Moves)));
    assert_eq!(picture.write(Format::Psq), Err(WriteError::Setup(Format::Psq)));
    assert_eq!(game("renju", "h8 pass").write(Format::Psq), Err(WriteError::Pass(Format::Psq)));
    assert_eq!(game("53x2,k=5", "a1").write(Format::Sgf), Err(WriteError::BoardTooLarge));
    let illegal = game("gomoku", "h8 h8").write(Format::Moves).unwrap_err();
    assert_eq!(illegal.to_string(), "move 2 (h8): h8 is already taken");
}

#[test]
fn a_picture_owns_up_to_a_foul_that_it_cannot_show() {
    let double_three = game("renju", "h8 a1 i8 a3 j9 a5 j10 a7 j8");
    let losses = double_three.write(Format::Board).unwrap().losses;
    assert_eq!(losses, [Loss::Rules(double_three.rules()), Loss::MoveOrder, Loss::State]);
}

#[test]
fn wide_and_huge_pictures_read_back() {
    for rules in ["800x2,k=5", "4096x2049,k=5"] {
        let record = game(rules, "a1 adt2");
        let back = game("gomoku", record.write(Format::Board).unwrap().text);
        assert!(back.setup().unwrap().stones == Arrangement::of(&position(&record)));
    }
}

#[test]
fn names_and_comments_stay_text_in_a_drawing() {
    let record = game("", "(;PB[<script>&\u{1}]C[</desc><a>\\]\\]>];B[hh])");
    let svg = record.to_svg().unwrap().text;
    assert!(svg.contains(">Black: &lt;script&gt;&amp;\u{fffd}</text>"));
    assert!(svg.contains("<desc>&lt;/desc&gt;&lt;a&gt;]]&gt;</desc>"));
}

#[test]
fn control_characters_do_not_make_a_written_file_binary() {
    // Only the start of a file is tested for binary data, so these are read.
    let padding = "\n".repeat(2000);
    for (text, format, loss) in [
        ("h8 # a\0b", Format::Moves, Loss::Comments),
        ("Piskvorky 15x15\n8,8,0\n-1\n0,Freestyle\0", Format::Psq, Loss::Details),
    ] {
        let written = game("gomoku", [&padding, text].concat()).write(format).unwrap();
        assert!(written.losses.contains(&loss), "{format}");
        assert_eq!(moves(&game("gomoku", written.text)), "h8");
    }
}
