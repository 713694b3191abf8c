//! `kinarow convert`.

mod common;

use common::{kinarow, kinarow_with_input};

#[test]
fn many_games_go_through_each_format() {
    let games = "h8 a1 h9 a2 h10 a3 h11 a4 h12\n[]\no15\n";
    let judged = |text| kinarow_with_input(&["judge", "--json", "--rules", "caro"], text).stdout;
    let converted = ["moves", "board", "psq", "sgf"]
        .map(|format| kinarow_with_input(&["convert", "--rules", "caro", "--to", format], games));
    for run in &converted {
        assert_eq!((run.status, judged(&run.stdout)), (0, judged(games)));
    }
    assert_eq!(converted[0].stdout, games);
    assert_eq!((&*converted[2].stderr, &*converted[3].stderr), ("", ""));
}

#[test]
fn each_loss_is_told_once() {
    let run = kinarow(&["convert", "--rules", "connect4", "--moves", "44", "--to", "psq"]);
    assert_eq!(run.stderr, "warning: the psq format cannot hold the rules (7x6,k=4,gravity)\n");

    let games = "(;B[aa](;W[bb])(;W[cc]))".repeat(2) + "(;B[aa])";
    let run = kinarow_with_input(&["convert", "--rules", "gomoku", "--to", "psq"], &games);
    let warning = "warning: the psq format cannot hold the side variations, in 2 of 3 games\n";
    assert_eq!((run.status, &*run.stderr), (0, warning));
}

#[test]
fn a_game_that_cannot_be_written_stops_nothing() {
    let run = kinarow_with_input(&["convert", "--to", "moves"], "(;AB[aa])(;B[aa];W[aa])(;B[hh])");
    assert_eq!((run.status, &*run.stdout), (1, "h8\n"));
    assert!(run.stderr.contains("game 1: the moves format cannot hold set-up stones"), "{run:?}");
    assert!(run.stderr.contains("game 2: move 2 (a15)"), "{run:?}");
}

#[test]
fn a_drawing_shows_one_game() {
    let draw =
        |games| kinarow_with_input(&["convert", "--rules", "connect4", "--to", "svg"], games);
    let svg = draw("4455667").stdout;
    assert!(svg.starts_with("<svg ") && svg.contains(r#"class="win""#) && svg.contains("Red wins"));
    let two = draw("4\n5\n");
    assert_eq!((two.status, &*two.stdout), (1, ""));
}
