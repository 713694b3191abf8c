//! SGF.

use crate::common::{all_moves, fails, game, moves, names, position, stones, to_move};
use encoding_rs::{BIG5, GBK, SHIFT_JIS, UTF_8, WINDOWS_1252};
use kinarow_core::{Board, Outcome, Player};
use kinarow_record::ReadErrorKind::{Ambiguous, CutOff, Illegal, Limit, Rules, Syntax};
use kinarow_record::{Format, Loss, Warning};

#[test]
fn the_main_line_is_the_game() {
    for file in [
        "(;GM[4];B[aa];W[ob])",
        "(;B[AA];C[no move];W[OB];)",
        "(;gm[1]sz[15];b[aa];w[ob])",
        "(;GaMe[5];Black[aa];White[ob])",
        "A title\n(\n ;\tB [ aa ]\u{a0}(;W[ob])(;W[cc];B[dd]))\nRegards (the club)",
        r"(;C[\];B[cc\] \\];B[aa];W[ob])",
    ] {
        assert_eq!(moves(&game("", file)), "a15 o14", "{file}");
    }
    assert_eq!(moves(&game("", "(;SZ[52:30];B[Za];W[aD])")), "az30 a1");
    assert_eq!(moves(&game("", "(;RU[4];B[];W[aa])")), "pass a15");
}

#[test]
fn size_and_rule_come_from_the_file_unless_given() {
    for (given, root, rules) in [
        ("", "", "15x15,k=5"),
        ("", "RU[1]SZ[20]", "20x20,k=5,exact"),
        ("", "RU[4]", "renju,15x15"),
        ("", "RU[8]", "15x15,k=5,blockable"),
        ("", "RU[9]", "15x15,k=5,exact,blockable"),
        ("", "RU[ Renju ]", "renju,15x15"),
        ("", "RU[connect4]", "7x6,k=4,gravity"),
        ("", "RU[connect4]SZ[9:5]", "9x5,k=4,gravity"),
        ("", "RU[7x5,k=4,misere]", "7x5,k=4,misere"),
        ("connect6", "RU[4]", "19x19,k=6,stones=2"),
        ("renju", "RU[Japanese]SZ[19]", "renju,19x19"),
        ("k=4", "", "15x15,k=4"),
    ] {
        let record = game(given, format!("(;{root})"));
        assert_eq!((&*record.rules().to_string(), record.warnings()), (rules, &[][..]), "{root}");
    }
    assert_eq!(game("", "(;RU[Japanese])").warnings(), [Warning::UnknownRule("Japanese".into())]);
    fails("9x9,k=5", "(;SZ[15])", Rules, "15x15");
    fails("", "(;SZ[15]RU[9x9,k=5])", Rules, "15x15");
    fails("", "(;SZ[4097])", Limit, "4096");
    fails("", "(;RU[gomoku,k=5000])", Limit, "4096");
    fails("", "(;SZ[big])", Syntax, "`big`");
    fails("", "(;SZ[15]SZ[19])", Ambiguous, "twice");
}

#[test]
fn set_up_stones_are_checked_like_a_picture() {
    let record = game("tictactoe", "(;AB[aa:ca]AE[ca]AW[cc]PL[B];B[ca])");
    assert_eq!(stones(&record), "XX./.../..O");
    assert_eq!(position(&record).outcome(), Some(Outcome::Win(Player::First)));
    assert_eq!(to_move(&game("", "(;AB[aa])")), Player::Second);
    assert_eq!(to_move(&game("", "(;PL[W])")), Player::Second);
    fails("", "(;AB[aa][bb])", Illegal, "counts");
    fails("", "(;AB[aa]AW[aa])", Illegal, "a15 is already taken");
    fails("", "(;AB[zz])", Syntax, "`zz`");
    fails("", "(;B[aa];AW[bb])", Syntax, "after a move");
}

#[test]
fn bad_moves_name_their_place() {
    fails("", "(;B[aa]\n;B[bb])", Illegal, "line 2: move 2 (b14): black plays out of turn");
    fails("", "(;B[aa];W[ap])", Illegal, "move 2 (`ap`) is off the board");
    fails("", "(;GM[4];B[h8])", Syntax, "move 1: `h8`");
    for broken in [";Waa]", ";W aa", ";[aa]", ";W?[aa]", ");W[bb]", "(;W[bb]);B[cc]", "()"] {
        fails("", format!("(;B[hh]\n{broken})"), Syntax, "line 2");
    }
}

#[test]
fn a_game_that_is_cut_off_does_not_swallow_the_next() {
    let whole = "(;FF[4]C[a comment];B[aa](;W[bb])(;W[cc]))";
    for length in 2..whole.len() {
        let cut = &whole[..length];
        fails("", cut, CutOff, "cut off");
        assert_eq!(all_moves("", format!("{cut}\n{whole}")), ["error", "a15 b14"], "{cut}");
    }
    assert_eq!(all_moves("", "(;B[aa])\n;FF[4];B[bb])\n(;B[cc])"), ["a15", "error", "c13"]);
}

#[test]
fn nesting_is_limited_but_not_by_the_stack() {
    let nested = |levels| format!("(;B[aa]{}{})", "(;".repeat(levels), ")".repeat(levels));
    let deepest = game("", nested(100_000));
    assert_eq!(moves(&game("", deepest.write(Format::Sgf).unwrap().text)), "a15");
    fails("", nested(100_000 + 1), Limit, "100,000");
    fails("", "(;".repeat(2 * 100_000), Limit, "100,000");
}

#[test]
fn a_second_byte_may_look_like_a_bracket_or_a_backslash() {
    // All but the last two end in a byte that is `]` or `\`.
    for (encoding, text) in [
        (SHIFT_JIS, "ゾ"),
        (SHIFT_JIS, "発表"),
        (SHIFT_JIS, "ゾ(ソ) 表ゾ;"),
        (GBK, "乗乚"),
        (GBK, "乚乗"),
        (BIG5, "成功"),
        (WINDOWS_1252, "René"),
        (UTF_8, "日本"),
    ] {
        for declared in [encoding.name(), "UTF-8", "gb2312", "nonsense"] {
            let file =
                format!("(;CA[{declared}]PB[{text}];B[aa]C[{text}\\]{text}];W[bb]C[{text}])");
            let record = game("", encoding.encode(&file).0);
            assert_eq!(moves(&record), "a15 b14", "{file}");
            if declared == encoding.name() || encoding == UTF_8 {
                assert_eq!(names(&record)[0], Some(text));
                assert_eq!(record.comments(), [format!("{text}]{text}"), text.into()]);
            }
        }
    }
}

#[test]
fn little_golem_has_cell_names_two_to_a_turn() {
    let opening = "(;FF[4];B[a1];W[a3b3];B[b1c1];W[c3d3];B[d1e1];W[s19s18]";
    let record = game("", format!("{opening};B[f1j10])"));
    assert_eq!(record.rules().to_string(), "19x19,k=6,stones=2");
    assert!(moves(&record).ends_with("e1 s19 s18 f1"));
    assert!(record.write(Format::Sgf).unwrap().text.ends_with(";W[sa];W[sb];B[fs])\n"));
    assert!(moves(&game("", format!("{opening};B[j10f1])"))).ends_with("j10 f1"));
    fails("", "(;B[a1];W[a2];B[a3a4])", Illegal, "out of turn");
}

#[test]
fn everything_is_written_back_or_reported() {
    let file = "(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[15x15,k=5]PB[a\\]b]RE[W+R]XY[1][2\\:3];B[aa]C[one]\n\
                (;W[bb])\n(;W[cc]C[side]))\n";
    let record = game("", file);
    assert_eq!(record.claim(), Some(Outcome::Win(Player::Second)));
    assert_eq!(record.write(Format::Sgf).unwrap().text, file);
    let lost = [Loss::Comments, Loss::Variations, Loss::Details, Loss::Claim];
    assert_eq!(record.write(Format::Psq).unwrap().losses, lost);
    let overruled = record.with_claim(Outcome::Draw).write(Format::Sgf).unwrap();
    assert_eq!(overruled.text, file.replace("W+R", "0"));
}

#[test]
fn without_pl_the_first_move_shows_the_side() {
    for (file, side) in [
        ("(;AB[hh][ih][jh]AW[ii];B[kh])", Player::First),
        ("(;RU[renju]AB[hh][ih]AW[ii];B[kh])", Player::First),
        ("(;AB[hh]AW[ii];W[kh];B[aa])", Player::Second),
        ("(;W[hh];B[ii];W[hi])", Player::Second),
    ] {
        let start = game("", file).at(0).unwrap();
        assert_eq!(to_move(&game("", start.write(Format::Sgf).unwrap().text)), side, "{file}");
    }
    fails("", "(;PL[B];W[hh])", Illegal, "out of turn");
}

#[test]
fn a_property_may_start_with_a_digit() {
    let record = game("", "(;B[hh]5A[ii][jj];5A[aa]W[ih])");
    assert_eq!(moves(&record), "h8 i8");
    assert!(record.write(Format::Sgf).unwrap().text.contains("5A[ii][jj]"));
    fails("", "(;1B[hh];2W[ih])", Syntax, "`1B[hh]");
}

#[test]
fn a_draw_may_be_written_as_a_way_to_win() {
    for result in ["B+Draw", "W+draw", "Jigo"] {
        assert_eq!(game("", format!("(;RE[{result}])")).claim(), Some(Outcome::Draw));
    }
    assert!(game("", "(;RE[B+Draw])").write(Format::Sgf).unwrap().text.contains("RE[0]"));
}

#[test]
fn dates_are_written_as_sgf_spells_them() {
    for (date, written) in [
        ("2024.03.09", "2024-03-09"),
        ("2024/3/9 10:00", "2024-03-09 10:00"),
        ("2024年3月9日", "2024-03-09"),
        ("2024.03.??", "2024-03"),
        ("2024-03-09,10", "2024-03-09,10"),
        ("2023/24", "2023/24"),
        ("09.03.2024", "09.03.2024"),
    ] {
        for record in
            [game("", format!("(;DT[{date}])")), game("gomoku", "h8").with_occasion("", date)]
        {
            assert_eq!(game("", record.write(Format::Sgf).unwrap().text).date(), Some(written));
        }
    }
}
