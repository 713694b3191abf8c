//! Files, folders and pipes.

mod common;

use common::{command, kinarow, kinarow_with_input};
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};

const GAME: &[u8] = b"(;RU[gomoku];B[hh])";

fn folder(files: &[(&str, &[u8])]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    folder
}

#[test]
fn a_folder_is_read_in_byte_order_and_other_files_are_counted() {
    let names = ["b.sgf", "a/z.PSQ", "Z.moves", "c.board", "notes.txt", "a/table"];
    let folder = folder(&names.map(|name| (name, GAME)));
    let run = kinarow(&["judge", "--json", folder.path().to_str().unwrap()]);
    let sources = run.column("source");
    assert_eq!(sources.len(), 4);
    for (source, name) in sources.iter().zip(["Z.moves", "z.PSQ", "b.sgf", "c.board"]) {
        assert!(source.ends_with(name), "{sources:?}");
    }
    assert_eq!((run.status, &*run.stderr), (0, "note: passed over 2 other files\n"));
}

#[test]
fn each_kind_of_bad_file_has_its_own_message() {
    let cases: [(&str, &[u8], &str); 5] = [
        ("empty", b"", "empty"),
        ("binary", b"PK\x03\x04\0\0", "binary"),
        ("cut", b"(;B[hh];W[i", "cut off"),
        ("list", b"h8 i9", "--rules"),
        ("notes/a.txt", b"", "the folder has no"),
    ];
    let folder = folder(&cases.map(|(name, content, _)| (name, content)));
    let named = cases.map(|(name, _, words)| (name.trim_end_matches("/a.txt"), words));
    for (name, words) in named.into_iter().chain([("missing", "no such file")]) {
        let path = folder.path().join(name);
        let run = kinarow_with_input(&["judge", "--json", path.to_str().unwrap(), "-"], "(;B[hh])");
        assert!(run.column("error")[0].contains(words), "{run:?}");
        assert_eq!((run.status, &*run.column("result")[1]), (1, "ongoing"));
    }
}

#[cfg(unix)]
#[test]
fn an_unreadable_file_says_so_and_a_link_loop_ends() {
    use std::os::unix::fs::symlink;
    let folder = folder(&[("a.sgf", GAME)]);
    symlink("b.sgf", folder.path().join("b.sgf")).unwrap();
    symlink(".", folder.path().join("loop")).unwrap();
    let run = kinarow(&["judge", "--json", folder.path().to_str().unwrap()]);
    assert_eq!(run.column("result"), ["ongoing", "error"]);
    assert!(run.column("error")[1].starts_with("cannot be read"), "{run:?}");
}

#[test]
fn the_moves_flag_is_never_taken_for_a_picture() {
    let run = kinarow(&["judge", "--rules", "gomoku", "--moves", "x"]);
    assert!(run.status == 1 && run.stderr.contains("`x` is not a move"), "{run:?}");
}

#[test]
fn an_unknown_rule_is_a_warning() {
    let run = kinarow_with_input(&["judge", "--json"], "(;RU[Japanese])");
    assert_eq!(run.stderr, "warning: -: unknown rule `Japanese`; taken as gomoku\n");
    assert_eq!((run.status, &*run.column("rules")[0]), (0, "15x15,k=5"));
}

#[test]
fn a_large_job_keeps_its_order() {
    let moves = |game: usize| ["4", "44", "445", "4453", "44536"][game * game % 7 % 5];
    let games: String = (0..20_000).flat_map(|game| [moves(game), "\n"]).collect();
    let lines = kinarow_with_input(&["judge", "--json", "--rules", "connect4"], &games).json();
    assert_eq!(lines.len(), 20_000);
    for (game, line) in lines.iter().enumerate() {
        assert!(line["game"] == game + 1 && line["moves"] == moves(game).len(), "{line}");
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = folder(&[("many.sgf", &GAME.repeat(100_000))]);
    let path = folder.path().to_str().unwrap();
    for args in [&["judge", path][..], &["convert", "--to", "sgf", path]] {
        let mut child = command(args).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &[][..]));
    }
}

#[cfg(unix)]
#[test]
fn a_folder_is_read_once_however_many_links_lead_to_it() {
    let folder = folder(&[("40/a.sgf", GAME)]);
    for level in 0..40 {
        let here = folder.path().join(level.to_string());
        fs::create_dir(&here).unwrap();
        for link in ["x", "y"] {
            std::os::unix::fs::symlink(format!("../{}", level + 1), here.join(link)).unwrap();
        }
    }
    let run = kinarow(&["judge", "--json", folder.path().join("10").to_str().unwrap()]);
    assert_eq!(run.column("result"), ["ongoing"]);
}

#[test]
fn each_line_is_answered_as_it_comes() {
    for name in ["judge", "solve"] {
        let mut child = command(&[name, "--json", "--rules", "connect4,4x4", "--format", "moves"])
            .spawn()
            .unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for (number, line) in (1..).zip(["4\n", "# none\n44\r\n", "?\n"]) {
            child.stdin.as_mut().unwrap().write_all(line.as_bytes()).unwrap();
            assert!(answers.next().unwrap().unwrap().contains(&format!(r#""game":{number}"#)));
        }
        assert_eq!(child.wait().unwrap().code(), Some(1));
    }
}

#[test]
fn nothing_is_read_far_ahead_of_an_output_that_is_stuck() {
    let mut child = command(&["solve", "--json", "--rules", "tictactoe"]).spawn().unwrap();
    let (mut stdin, (sender, finished)) = (child.stdin.take().unwrap(), std::sync::mpsc::channel());
    std::thread::spawn(move || sender.send(stdin.write_all("b2\n".repeat(150_000).as_bytes())));
    assert!(finished.recv_timeout(std::time::Duration::from_secs(2)).is_err());
    assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().count(), 150_000);
    assert!(child.wait().unwrap().success());
}

#[test]
fn large_outputs_all_come_and_in_order() {
    let games: String = (1..=12).map(|row| format!("a{row}\n")).collect();
    let run = kinarow_with_input(&["convert", "--to", "board", "--rules", "1000x1000,k=5"], &games);
    let rows = run.stdout.lines().filter(|line| line.contains(" X "));
    assert!(rows.map(|line| line[..4].trim().parse::<u8>().unwrap()).eq(1..=12));
}

#[test]
fn no_escape_in_a_path_or_an_argument_reaches_a_message() {
    let folder = folder(&[("\x1b[2J.sgf", GAME), ("\x1b[31m.sgf", b"(;B[")]);
    let path = folder.path().to_str().unwrap();
    for args in
        [&["judge", path][..], &["judge", "--rules", "\x1b[2J"], &["play", "--resume", "\x1b[2J"]]
    {
        let run = kinarow(args);
        assert!(run.status > 0 && !(run.stdout + &run.stderr).contains('\x1b'), "{args:?}");
    }
    assert!(kinarow(&["judge", "--json", path]).column("source")[0].ends_with("\x1b[2J.sgf"));
}

#[test]
fn one_game_and_one_position_can_be_chosen() {
    let judge = |flags: &str| {
        let args: Vec<_> =
            "judge --json --rules gomoku".split(' ').chain(flags.split(' ')).collect();
        kinarow_with_input(&args, "h8\nh8 i9 j10\n").json().remove(0)
    };
    let chosen = judge("--game 2 --at 2");
    assert!(chosen["game"] == 2 && chosen["moves"] == 2, "{chosen}");
    assert_eq!(judge("--game 3")["error"], "there is no such game: the source has 2 games");
    assert_eq!(judge("--at 2")["error"], "there is no such position: the game has 1 move");
}
