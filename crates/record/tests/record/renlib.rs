//! RenLib's libraries, and the other files of renju programs, which are refused.

use crate::common::{self, fails, game, moves, read};
use crate::properties;
use kinarow_core::Rules;
use kinarow_record::ReadErrorKind::{Binary, CutOff, Syntax};
use kinarow_record::{Format, Reader, Record, Warning};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const HEADER: &[u8] = b"\xffRenLib\xff\x03\x04\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff";

fn library(nodes: &[u8]) -> Record {
    game("", [HEADER, nodes].concat())
}

/// All that follows the game's rules.
fn sgf(record: &Record) -> String {
    let text = record.write(Format::Sgf).unwrap().text.replace('\n', "~");
    text.split_once("RU[renju,15x15]").unwrap().1.replace("~(", "(").replace(")~", "")
}

fn warnings(record: &Record) -> Vec<String> {
    record.warnings().iter().map(ToString::to_string).collect()
}

#[test]
fn lines_keep_their_order_with_a_root_or_none_and_a_header_or_none() {
    let nodes = b"\x78\x00\x68\x80\x0d\xc0\x0a\x40\x69\x00\x00\x00\xef\x40";
    for file in [[HEADER, b"\0\0", nodes].concat(), [HEADER, nodes, b"\n"].concat(), nodes.into()] {
        let record = game("", file);
        assert_eq!((record.rules(), &*moves(&record)), (Rules::RENJU, "h8 h9 m15"));
        assert_eq!(sgf(&record), ";B[hh](;W[hg](;B[ma])(;B[ja]))(;W[ig];B[];W[oo])");
        assert_eq!(record.warnings(), []);
    }
    assert_eq!(sgf(&library(b"\x78\xc0\x01\x40")), "(;B[hh])(;B[aa])");
    assert_eq!(moves(&library(b"\0\x40")), "");
}

#[test]
fn comments_marks_and_labels_are_kept() {
    let record = library(
        b"\0\x08root\0\0\x78\x18title\x08a]\r\nb\0\x68\xc9\0\x01\x08both\0A\0\x69\xcb\0\x01no\0\0B:\0\0\x79\x60ol\xe4\0",
    );
    assert_eq!(
        sgf(&record),
        r"C[root];B[hh]C[title~a\]~b~i9: no]MA[hh]LB[hg:A][ig:B:](;W[hg]C[both])(;W[ih]C[old])"
    );
    let text = encoding_rs::GBK.encode("花月开局，黑棋必胜。这是最常见的变化").0;
    let record = library(&[b"\x78\x48", &*text, b"\0\0"].concat());
    assert_eq!(record.comments(), ["花月开局，黑棋必胜。这是最常见的变化"]);
}

#[test]
fn lines_that_the_rules_refuse_are_named_and_the_rest_is_kept() {
    let record = library(b"\x78\x00\x78\x80\x01\xc0\x02\x40\x10\xc0\x68\x40");
    assert_eq!((&*moves(&record), &*sgf(&record)), ("h8 h9", ";B[hh];W[hg]"));
    let named = warnings(&record);
    assert!(named[0].contains("h8 h8") && named[0].contains("taken"), "{named:?}");
    assert!(named[1].contains("0x10 is no point") && named.len() == 2, "{named:?}");

    let five = b"\x78\0\x01\0\x79\0\x02\0\x7a\0\x03\0\x7b\0\x04\0\x7c\0\x05\x40";
    assert_eq!(library(five).moves().len(), 9);
    let many = [&b"\x78\0"[..], &b"\x78\xc0".repeat(1500), b"\x68\x40"].concat();
    assert_eq!(library(&many).warnings()[1000..], [Warning::MoreLines(500)]);
}

#[test]
fn a_library_that_is_cut_off_keeps_what_it_has() {
    let nodes = b"\x78\x00\x68\x88abc\0\x01\x40\x69\x40";
    for length in 2..nodes.len() {
        let record = library(&nodes[..length]);
        assert_eq!(record.warnings(), [Warning::CutOff], "{length}");
        assert!(moves(&record).starts_with("h8"));
    }
    fails("", HEADER, CutOff, "cut off");
    assert!(warnings(&library(b"\x78\x40\x68\x40"))[0].contains("2 bytes after"));
}

#[test]
fn a_deep_line_and_a_wide_tree_need_no_recursion() {
    let deep = [&b"\x78\x80".repeat(200_000)[..], &b"\x68\x40".repeat(200_001)].concat();
    assert_eq!(moves(&library(&deep)), "h8 h9");
    // Every pair of points, of which one in 225 is taken.
    let points = || (0..15).flat_map(|row| (1..=15).map(move |col| row * 16 + col));
    let sibling = |point: u8| if point == 0xef { 0 } else { 0x80 };
    let replies = || points().flat_map(|point| [point, 0x40 | sibling(point)]);
    let nodes = points().flat_map(|point| [point, sibling(point)].into_iter().chain(replies()));
    let record = library(&Vec::from_iter(nodes));
    assert_eq!(record.tree().unwrap().root().preorder().count(), 1 + 225 * 225);
    assert_eq!(record.warnings().len(), 225);
}

#[test]
fn text_that_starts_with_x_is_no_library() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    for picture in ["xo./.x./..o", "x│o│·\n·│x│·\n·│·│o"] {
        assert_eq!(common::stones(&game("", utf16(picture))), "XO./.X./..O");
    }
    let as_lib = Reader::new(&b"h8"[..]).with_format(Format::Lib).next().unwrap().unwrap_err();
    assert_eq!(as_lib.to_string(), "this is not a RenLib library");
}

#[test]
fn the_other_files_of_renju_programs_get_one_refusal() {
    for count in 1..=100 {
        let pos = Vec::from_iter([count].into_iter().chain((0..count).map(|index| 112 - index)));
        fails("renju", pos, Binary, ".pos");
    }
    fails("", b"\x04\x22\x4d\x18\x64\x40\xa7", Binary, ".db");
    fails("", b"\0\0\x01\0\x03Ann\x02Bo\x70\0\0", Binary, ".wzq");
    fails("renju", "2001,Cup=[Ann,Bo,+,8889,?,R,]\n2001,Cup=[Bo,Ann,-,88,?,-,]\n", Syntax, ".bdt");
    assert_eq!(moves(&game("renju", "\nh8 i9,j10\n")), "h8 i9 j10");
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(7), cases: 200, failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_nodes_give_a_legal_game_that_survives_each_format(
        nodes in prop::collection::vec((0x66..0x8a_u8, prop_oneof![Just(0), Just(0x80), any::<u8>()]), 1..60),
    ) {
        let bytes = nodes.into_iter().flat_map(|(point, flags)| [point, flags]);
        for record in read("", Vec::from_iter(HEADER.iter().copied().chain(bytes))).into_iter().flatten() {
            prop_assert!(record.tree().is_ok());
            properties::check_round_trips(&record);
        }
    }
}
