//! `kinarow play`, with its input piped.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

fn play_in(folder: &Path, flags: &str, input: &str) -> String {
    let mut child = Command::new(env!("CARGO_BIN_EXE_kinarow"))
        .args(["play", "--time", "0.02"])
        .args(flags.split_whitespace())
        .current_dir(folder)
        .env_remove("CLICOLOR_FORCE")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

fn play(flags: &str, input: &str) -> String {
    play_in(Path::new("."), flags, input)
}

#[track_caller]
fn assert_shows(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        rest =
            rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in order in:\n{text}")).1;
    }
}

#[test]
fn two_people_play_to_a_marked_line_in_plain_text() {
    let text = play("--rules tictactoe --two-players", "a1\na2\nB1\nb2\nc1\nc3\n");
    assert_shows(&text, &["1 (X) .  .", "1 [X][X][X]", "X wins.", "already over"]);
    assert!(!text.contains('\x1b'));
}

#[test]
fn a_mistyped_move_asks_again() {
    let text = play("--rules tictactoe", "what\nz9\n\npass\nsave\nundo\nb2\nb2\nquit\nhelp\n");
    assert_shows(
        &text,
        &[
            "not a move",
            "off the board",
            "only under renju",
            "name a file",
            "no move of yours",
            "O plays",
            "taken",
        ],
    );
    assert!(!text.contains("ask the engine"));
}

#[test]
fn undo_takes_back_the_engines_reply_too() {
    let text = play("--rules tictactoe", "b2\nundo\n");
    assert_shows(&text, &["O plays", "3  .  .  .\n2  .  .  .\n1  .  .  .", "X to move"]);
}

#[test]
fn the_engine_can_begin_and_places_whole_turns() {
    let text = play("--rules connect6 --second", "a1\na2\n");
    assert_shows(
        &text,
        &["You are O", "X plays j10", "2 stones", "O to move>", "X plays", "X plays", "2 stones"],
    );
}

#[test]
fn columns_are_numbers_or_letters_and_a_hint_finds_the_win() {
    let text = play("--rules connect4 --two-players", "4\na\nD\n1\n8\nd3\n1\nhint\n");
    assert_shows(&text, &["no column 8", "Hint: d4, which wins"]);
}

#[test]
fn forbidden_points_are_marked_and_lose() {
    let text = play("--rules renju --two-players", "h8\na1\ni8\na3\ng9\na5\ng10\npass\ng8\n");
    assert_shows(
        &text,
        &["*  X  X", "Forbidden to X: g8 (double-three)", "O wins: g8 is forbidden"],
    );
}

#[test]
fn a_saved_game_resumes_with_its_rules_and_sides() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("notes"), "mine").unwrap();
    let text = play_in(
        folder.path(),
        "--rules 6x5,k=4 --second",
        "a1\nsave notes\nsave my game\nsave my game\n",
    );
    assert_shows(&text, &["exists already", "Saved", "Saved"]);
    assert_eq!(std::fs::read_to_string(folder.path().join("notes")).unwrap(), "mine");
    let text = play_in(folder.path(), "", "resume nothing\nresume my game\nsave my game\nundo\n");
    assert_shows(
        &text,
        &["cannot resume nothing", "6x5,k=4", "You are O", "1  O", "Saved", "1  ."],
    );
}

#[test]
fn a_format_with_no_room_for_the_rules_says_so_and_still_resumes() {
    for file in ["game.psq", "game.moves", "game.board"] {
        let folder = tempfile::tempdir().unwrap();
        let input = format!("4\nsave {file}\nnew\nresume {file}\n");
        let text = play_in(folder.path(), "--rules connect4 --two-players", &input);
        assert_shows(&text, &["give --rules 7x6,k=4,gravity.", "Rules", "Rules 7x6,k=4,gravity"]);
        let flags = format!("--rules connect4 --two-players --resume {file}");
        assert_shows(&play_in(folder.path(), &flags, &format!("4\nsave {file}\n")), &["Saved"]);
    }
}

#[test]
fn another_game_never_replaces_a_saved_one() {
    let folder = tempfile::tempdir().unwrap();
    let text = play_in(
        folder.path(),
        "--two-players",
        "h8\nsave a.sgf\nnew\nsave ./a.sgf\nresume a.sgf\nh9\nsave a.sgf\n",
    );
    assert_shows(&text, &["Saved", "exists already", "Saved"]);
    assert!(std::fs::read_to_string(folder.path().join("a.sgf")).unwrap().contains(";B[hh];W[hg]"));
    std::fs::write(folder.path().join("two.sgf"), "(;B[aa])(;B[bb])").unwrap();
    assert_shows(
        &play_in(folder.path(), "--resume two.sgf", "save two.sgf\n"),
        &["exists already"],
    );
}

#[test]
fn a_resumed_game_keeps_all_that_its_file_said() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    let sgf = "(;RU[odd]PB[Ann]PW[Bo];B[hh]C[centre](;W[ii])(;W[aa]C[far]))";
    std::fs::write(folder.path().join("a.sgf"), sgf).unwrap();
    let text =
        play_in(folder.path(), "--resume a.sgf --level easy", "a1\nsave a.sgf\nsave d.svg\n");
    assert_shows(&text, &["unknown rule `odd`", "Saved", "Saved"]);
    assert_shows(
        &read("a.sgf"),
        &["PB[Ann]PW[Bo]", "C[centre]", "W[ii];B[ao];W[", "(;W[aa]C[far])"],
    );
    assert!(read("d.svg").starts_with("<svg "));
    assert_shows(
        &play_in(folder.path(), "--resume a.sgf", ""),
        &["You are X, and the level is easy"],
    );
}

#[cfg(unix)]
#[test]
fn a_save_that_fails_leaves_the_earlier_one() {
    let folder = tempfile::tempdir().unwrap();
    play_in(folder.path(), "", "h8\nsave a.sgf\n");
    let before = std::fs::read(folder.path().join("a.sgf")).unwrap();
    let script =
        r#"ulimit -f 0; printf 'a1\nsave a.sgf\nhelp\n' | "$0" play --time 0 --resume a.sgf"#;
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_kinarow")]).current_dir(folder.path());
    assert_shows(
        &String::from_utf8(shell.output().unwrap().stdout).unwrap(),
        &["cannot write a.sgf", "leave"],
    );
    assert_eq!(std::fs::read(folder.path().join("a.sgf")).unwrap(), before);
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn swap2_asks_each_seat_in_turn_and_refuses_a_move_while_a_choice_is_due() {
    let input = "black\nh8\nh9\ni8\nj8\nplace\nj8\nk8\nplace\nwhite\nundo\nredo\n";
    assert_shows(
        &play("--opening swap2 --two-players", input),
        &[
            "opener: place X, 3 to go>",
            "no such choice",
            "other: black, white or place>",
            "a colour must be chosen first",
            "other: place O, 2 to go>",
            "opener: black or white>",
            "no such choice",
            "O to move>",
            "opener: black or white>",
            "O to move>",
        ],
    );
}

#[test]
fn the_engine_takes_either_seat_of_swap2() {
    let as_other = play("--opening swap2", "h8\na1\ni8\nundo\n");
    assert_shows(&as_other, &["The engine takes black, so you are O.", "place X, 1 to go>"]);
    let as_opener = play("--opening swap2 --second", "black\n");
    assert_shows(
        &as_opener,
        &["X plays", "O plays", "X plays", "or place>", "O plays", "X to move>"],
    );
}

#[test]
fn a_swap2_game_is_resumed_in_the_middle_of_its_opening_and_names_follow_the_colours() {
    let folder = tempfile::tempdir().unwrap();
    let run = |flags, input| play_in(folder.path(), flags, input);
    let saved = || std::fs::read_to_string(folder.path().join("a.sgf")).unwrap();
    run("--opening swap2 --second --seed 1", "place\nsave a.sgf\n");
    assert_shows(
        &run("--resume a.sgf", "undo\nblack\nsave a.sgf\n"),
        &["place O, 2 to go>", "Saved"],
    );
    assert!(saved().contains("PW[kinarow]") && !saved().contains("PB["), "{}", saved());
    assert_shows(&run("--resume a.sgf", "undo\n"), &["You are X", "black, white or place>"]);
}

#[test]
fn swap2_is_refused_where_a_turn_has_several_stones() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kinarow"));
    let output = command.args(["play", "--rules", "connect6", "--opening", "swap2"]).output();
    assert_shows(&String::from_utf8(output.unwrap().stderr).unwrap(), &["one stone a turn"]);
}

#[test]
fn going_to_a_move_keeps_the_rest_of_the_game() {
    let input = "b2\ngoto 9\ngoto 1\na3\nredo\ngoto 0\nredo\nredo\ngoto 1\ngo\n";
    assert_shows(
        &play("--rules tictactoe", input),
        &[
            "O plays",
            "the game has 2",
            "engine's turn: go",
            "type go",
            "no move to play again",
            "O plays",
        ],
    );
}

#[test]
fn threats_are_marked_and_the_game_is_reviewed() {
    let text =
        play("--rules tictactoe --two-players", "review\nb2\nb1\na1\nthreats\ngoto 1\nreview\n");
    assert_shows(&text, &["no moves to review", "3  .  .  !", "of X: c3.", "2. O b1   Blunder"]);
}

#[test]
fn no_save_drops_what_its_file_held_unless_told_to() {
    for file in ["g.psq", "g.moves", "g.board", "g.csv", "g.jsonl", "g.svg", "g.sgf"] {
        let folder = tempfile::tempdir().unwrap();
        let read = || std::fs::read_to_string(folder.path().join(file)).unwrap();
        let run = |flags: &str, input: &str| {
            play_in(
                folder.path(),
                &format!("--two-players --rules gomoku {flags}"),
                &input.replace("FILE", file),
            )
        };
        let text = run("", "h8\ni9\na1\nb2\nsave FILE\ngoto 2\nsave FILE\n");
        assert_shows(&text, &["Saved", "Saved", "the whole game, of 4 moves"]);
        let whole = read();
        if file == "g.sgf" {
            assert_shows(&run("--resume g.sgf", "undo\nc3\nsave FILE\n"), &["Saved"]);
            assert_shows(&read(), &["(;W[cm])", "(;W[bn])"]);
        } else if ["g.psq", "g.moves", "g.csv", "g.jsonl"].contains(&file) {
            let flags = format!("--resume {file}");
            assert_shows(&run(&flags, "goto 2\nsave FILE\n"), &["Saved"]);
            let text = run(&flags, "undo\nsave FILE\ngoto 2\nc3\nsave FILE\n");
            assert_shows(&text, &["would lose some of its moves", "would lose some of its moves"]);
            assert_eq!(read(), whole);
            assert_shows(&run(&flags, "undo\nsave! FILE\n"), &["Saved"]);
            assert_ne!(read(), whole);
        }
    }
}

#[test]
fn a_resignation_is_told_saved_and_taken_back() {
    let folder = tempfile::tempdir().unwrap();
    let text = play_in(folder.path(), "", "h8\nresign\na1\nsave a.sgf\nundo\n");
    assert_shows(&text, &["O wins by resignation", "already over", "Saved", "X to move>"]);
    assert!(std::fs::read_to_string(folder.path().join("a.sgf")).unwrap().contains("RE[W+R]"));
    assert_shows(&play_in(folder.path(), "--resume a.sgf", ""), &["O wins by resignation"]);
}

#[test]
fn renjus_openings_are_saved_and_resumed_at_every_step() {
    for (opening, steps) in [
        ("soosyrv-8", "h8 h9 j10 white i9 2 black g9 j9 j9 j8"),
        ("taraguchi-10", "h8 white h9 black j10 white i9 black g9 white j8"),
        (
            "taraguchi-10",
            "h8 white h9 black j10 white i9 offer a1 a2 a3 a4 a5 a6 a7 a8 a9 b1 a5 j8",
        ),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let run = |flags: &str, input: &str| {
            play_in(folder.path(), &format!("--two-players {flags}"), input)
        };
        run(&format!("--rules renju --opening {opening}"), "save a.sgf\n");
        for step in steps.split(' ') {
            let text = run("--resume a.sgf", &format!("{step}\nundo\nredo\nsave a.sgf\n"));
            assert!(!text.contains("Sorry"), "{step} of {opening}:\n{text}");
        }
        assert_shows(&run("--resume a.sgf", ""), &["X to move>"]);
    }
}

#[test]
fn the_engine_takes_either_seat_of_renjus_openings() {
    let text = play("--rules renju --opening soosyrv-8 --second", "white\na1\n3\n");
    assert_shows(
        &text,
        &[
            "X plays h8",
            "O plays",
            "X plays",
            "The opening is ",
            "declare 1 to 8",
            "The engine takes",
        ],
    );
    assert_shows(
        &play("--rules renju --opening taraguchi-10", "a1\nh8\n"),
        &["on the centre", "The engine takes"],
    );
}

#[test]
fn blocked_cells_are_drawn_saved_and_kept_for_a_new_game() {
    let folder = tempfile::tempdir().unwrap();
    let text = play_in(folder.path(), "--rules tictactoe --blocked b2,c3", "b2\na1\nsave a.sgf\n");
    assert_shows(&text, &["3  .  .  #\n2  .  #  .", "b2 is blocked", "O plays", "Saved"]);
    assert_shows(
        &play_in(folder.path(), "--resume a.sgf", "new\n"),
        &["1  X", "3  .  .  #\n2  .  #  .\n1  .  .  ."],
    );
}
