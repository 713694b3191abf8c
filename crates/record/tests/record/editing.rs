//! Playing on from a record, and saving it.

use crate::common::{game, moves};
use kinarow_core::{Grid, Move, Rules};
use kinarow_record::{EditError, Format, Loss, Record, replace_file, replace_file_with};

/// What follows the root's standard properties, on one line.
fn sgf(record: &Record) -> String {
    let text = record.write(Format::Sgf).unwrap().text;
    assert_eq!(game("", &text).moves(), record.moves(), "{text}");
    let last = if text.contains("RU[") { "RU" } else { "SZ" };
    text.split_once(last).unwrap().1.split_once(']').unwrap().1.replace('\n', "")
}

fn with_moves(record: &Record, moves: &str) -> Record {
    record
        .clone()
        .with_moves(moves.split_whitespace().map(|mv| mv.parse::<Move>().unwrap()))
        .unwrap()
}

#[test]
fn new_moves_keep_every_line_and_comment() {
    let record =
        game("", "(;PB[Ann]RE[B+R]DT[2020];B[hh]C[a \\] b](;W[aa];C[end])(;W[bb]C[or];B[cc]))");
    let start = "PB[Ann]DT[2020];B[hh]C[a \\] b]";
    for (moves, rest) in [
        ("h8 a15 d12", "(;W[aa]C[end]KINAROWEND[B+ resignation];B[dd])(;W[bb]C[or];B[cc]))"),
        ("h8 b14 c13", "(;W[bb]C[or];B[cc])(;W[aa]C[end]KINAROWEND[B+ resignation]))"),
        ("h8 b14", "(;W[bb]C[or](;)(;B[cc]))(;W[aa]C[end]KINAROWEND[B+ resignation]))"),
        ("h8 d12", "(;W[dd])(;W[aa]C[end]KINAROWEND[B+ resignation])(;W[bb]C[or];B[cc]))"),
    ] {
        assert_eq!(sgf(&with_moves(&record, moves)), format!("{start}{rest}"));
    }
    assert_eq!(with_moves(&record, "h8 a15"), record);
}

#[test]
fn odd_nodes_do_not_get_onto_the_main_line() {
    let record = game("connect6,15x15", "(;B[hh];W[aa][bb](;B[cc])(;B[dd]AB[ee]))");
    assert_eq!(
        moves(&game("", with_moves(&record, "h8 a15").write(Format::Sgf).unwrap().text)),
        "h8 a15"
    );
    assert!(
        sgf(&with_moves(&record, "h8 a15 b14 d12")).ends_with("(;B[dd])(;B[cc])(;B[dd]AB[ee]))")
    );
}

#[test]
fn a_game_is_cut_only_where_it_has_a_position() {
    let record = game("gomoku", "h8 i9");
    assert_eq!(moves(&record.clone().at(1).unwrap()), "h8");
    assert_eq!(record.at(3), Err(EditError::PastTheEnd { moves: 2 }));
}

#[test]
fn a_game_with_set_up_stones_comes_back_as_it_was() {
    let record = game("", "(;AB[hh][ii]PL[W];W[aa])");
    let back = Record::from_game(&record.to_game(Grid::new(Rules::GOMOKU)).unwrap());
    assert_eq!((back.setup(), back.moves()), (record.setup(), record.moves()));
}

#[test]
fn only_sgf_keeps_settings() {
    let record = game("gomoku", "h8").with_setting("level", Some("a]=b"));
    let back = game("", record.write(Format::Sgf).unwrap().text);
    assert_eq!(back.setting("level"), Some("a]=b"));
    assert_eq!(back.write(Format::Psq).unwrap().losses, [Loss::Settings]);
    assert_eq!(sgf(&back.with_setting("level", None)), ";B[hh])");
}

#[test]
fn renju_goes_by_many_names_and_keeps_its_own() {
    for name in
        ["RIF", "5", "4", "Yamaguchi", "Taraguchi-10", "soosyrv-8", "basicruleRENJUvcnruleNOVC"]
    {
        let record = game("", format!("(;GM[4]SZ[15]RU[{name}];B[hh];W[tt])"));
        assert_eq!((record.rules(), &*moves(&record)), (Rules::RENJU, "h8 pass"), "{name}");
        assert!(record.write(Format::Sgf).unwrap().text.contains(&format!("RU[{name}]")));
    }
    assert_eq!(moves(&game("", "(;SZ[20];B[tt])")), "t1");
    assert_eq!(game("", "(;RU[Riffle])").warnings().len(), 1);
    let overruled = game("caro", "(;RU[RIF])").write(Format::Sgf).unwrap().text;
    assert_eq!(game("", overruled).rules(), Rules::CARO);
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_link_and_its_permissions() {
    use std::fs;
    use std::io::{ErrorKind, Write};
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
    replace_file(&file, "old").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();
    replace_file(&link, "new").unwrap();
    replace_file_with(&link, |file| file.write_all(b"half").and(Err(ErrorKind::Other.into())))
        .unwrap_err();
    assert_eq!(fs::read_to_string(&file).unwrap(), "new");
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
    assert!(link.is_symlink() && fs::read_dir(folder.path()).unwrap().count() == 2);
}

#[test]
fn a_line_across_a_seam_is_drawn_in_its_pieces_and_its_rules_are_kept() {
    let record = game("5x5,k=3,wrap", "e1 c3 a1 c4 b1");
    assert_eq!(record.to_svg().unwrap().text.matches(r#"class="win""#).count(), 2);
    for record in [record, game("omok,11x11", "f6")] {
        assert_eq!(game("", record.write(Format::Sgf).unwrap().text).rules(), record.rules());
        assert!(record.write(Format::Psq).unwrap().losses.contains(&Loss::Rules(record.rules())));
    }
}
