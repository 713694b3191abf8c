//! `kinarow judge` on the outside games in the folder that `KINAROW_DATA` names.

mod common;

use common::{kinarow, kinarow_with_input};
use kinarow_core::{Arrangement, Player, Rules};
use serde_json::Value;
use std::collections::BTreeMap;
use std::fs;

/// All that serve 15x15, 19x19 and 20x20.
const STRATEGIES: [&str; 5] = ["auto", "scan", "grid", "lines", "planes"];

fn data(path: &str) -> String {
    format!("{}/{path}", std::env::var("KINAROW_DATA").expect("KINAROW_DATA is set"))
}

/// The rows of a table, without its header.
fn table(path: &str) -> Vec<Vec<String>> {
    let text = fs::read_to_string(data(path)).unwrap();
    text.lines().skip(1).map(|row| row.split('\t').map(String::from).collect()).collect()
}

/// The words of a field, in which `-` is none.
fn listed(field: &str) -> impl Iterator<Item = &str> {
    field.split_whitespace().filter(|&word| word != "-")
}

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap()
}

#[test]
#[ignore = "needs KINAROW_DATA"]
fn gomocup_games_show_what_is_on_the_board() {
    for (league, games) in [("freestyle", 1584), ("standard", 912), ("renju", 1320)] {
        let rows = table(&format!("gomocup/{league}.tsv"));
        let expected: BTreeMap<_, _> = rows.iter().map(|row| (&*row[0], &*row[3])).collect();
        assert_eq!(expected.len(), games);
        for strategy in STRATEGIES {
            let folder = data(&format!("gomocup/{league}"));
            let run = kinarow(&["judge", "--json", "--strategy", strategy, &folder]);
            let (sources, results) = (run.column("source"), run.column("result"));
            let found =
                sources.iter().zip(&results).map(|(path, result)| (file_name(path), &**result));
            assert!(found.eq(expected.clone()), "{league} on {strategy}");
            let errors = run.json().into_iter().filter_map(|line| line.get("error").cloned());
            errors.for_each(|error| assert!(error.to_string().contains("move "), "{error}"));
        }
    }
}

#[test]
#[ignore = "needs KINAROW_DATA"]
fn connect6_games_show_what_is_on_the_board() {
    let expected: Vec<_> =
        table("connect6/games.tsv").into_iter().map(|row| row[2].clone()).collect();
    assert_eq!(expected.len(), 1500);
    for strategy in STRATEGIES {
        let run = kinarow(&["judge", "--json", "--strategy", strategy, &data("connect6")]);
        assert!(run.column("result") == expected, "{strategy}");
    }
}

#[test]
#[ignore = "needs KINAROW_DATA"]
fn psq_files_give_their_rules_and_results() {
    for strategy in STRATEGIES {
        let run = kinarow(&["judge", "--json", "--strategy", strategy, &data("psq")]);
        let caro = Rules::CARO.to_string();
        assert_eq!(run.column("rules"), [&caro, &caro, "15x15,k=5", "20x20,k=5"]);
        assert_eq!(run.column("result"), ["first", "second", "first", "second"]);
    }
}

#[test]
#[ignore = "needs KINAROW_DATA"]
fn sgf_files_give_their_stones_and_results() {
    for (name, stones) in [
        ("gowrite", &[2][..]),
        ("lib-export-small", &[3]),
        ("small-1", &[10]),
        ("small-5", &[10]),
        ("zjrenju-2", &[10]),
        ("variations", &[16, 11]),
    ] {
        let lines = kinarow(&["judge", "--json", &data(&format!("sgf/{name}.sgf"))]).json();
        assert!(lines.iter().map(|line| &line["moves"]).eq(stones), "{name}");
        assert!(lines.iter().all(|line| line["result"] == "ongoing"), "{name}");
    }
    for name in ["referee-freestyle", "referee-renju"] {
        let path = data(&format!("sgf/{name}.sgf"));
        let text = fs::read_to_string(&path).unwrap();
        let winner = |result: &str| if result.starts_with('B') { "first" } else { "second" };
        let mut expected: Vec<_> = text.split("]RE[").skip(1).map(winner).collect();
        if name == "referee-renju" {
            // The referee left the losing foul out.
            expected[2] = "ongoing";
        }
        assert_eq!(kinarow(&["judge", "--json", &path]).column("result"), expected);
    }
}

#[test]
#[ignore = "needs KINAROW_DATA"]
fn generated_games_end_as_labelled() {
    let rows = table("generated/five-in-a-row-games.tsv");
    assert_eq!(rows.len(), 1000);
    for rows in rows.chunk_by(|a, b| a[0] == b[0]) {
        let games: String = rows.iter().flat_map(|row| [&row[1], "\n"]).collect();
        for strategy in STRATEGIES {
            let args = ["judge", "--json", "--strategy", strategy, "--rules", &rows[0][0]];
            let run = kinarow_with_input(&args, &games);
            assert!(run.column("result").iter().eq(rows.iter().map(|row| &row[2])), "{args:?}");
            assert!(run.column("reason").iter().eq(rows.iter().map(|row| &row[3])), "{args:?}");
        }
    }
}

/// The `forbidden` object of each game.
fn forbidden(strategy: &str, games: &str) -> Vec<BTreeMap<String, String>> {
    let args = ["judge", "--json", "--strategy", strategy, "--rules", "renju"];
    let points = |line: Value| serde_json::from_value(line["forbidden"].clone()).unwrap();
    kinarow_with_input(&args, games).json().into_iter().map(points).collect()
}

#[test]
#[ignore = "needs KINAROW_DATA"]
fn generated_renju_positions_have_their_forbidden_points() {
    let rows = table("generated/renju-forbidden.tsv");
    let games: String = rows.iter().flat_map(|row| [&row[0], "\n"]).collect();
    let points = |row: &Vec<String>| -> BTreeMap<String, String> {
        let pairs = listed(&row[1]).map(|point| point.split_once('=').unwrap());
        pairs.map(|(cell, foul)| (cell.into(), foul.into())).collect()
    };
    let expected: Vec<_> = rows.iter().map(points).collect();
    assert_eq!(expected.len(), 788);
    for strategy in STRATEGIES {
        assert!(forbidden(strategy, &games) == expected, "{strategy}");
    }
}

/// The picture of a row whose third and fourth fields list each side's stones.
fn picture(row: &[String]) -> String {
    let mut stones = Arrangement::new(Rules::RENJU.size());
    for (player, cells) in Player::ALL.into_iter().zip(&row[2..4]) {
        listed(cells).for_each(|cell| stones.place(cell.parse().unwrap(), player).unwrap());
    }
    format!("{stones}\nX to move\n\n")
}

#[test]
#[ignore = "needs KINAROW_DATA"]
fn renju_pictures_have_their_forbidden_points() {
    for strategy in ["auto", "grid"] {
        for row in table("renju/whole-board.tsv") {
            let mut expected: Vec<_> = listed(&row[4]).collect();
            expected.sort_unstable();
            assert!(forbidden(strategy, &picture(&row))[0].keys().eq(expected), "{row:?}");
        }
        for row in table("renju/points.tsv") {
            let found = forbidden(strategy, &picture(&row))[0].remove(&row[4]);
            assert_eq!(found.as_deref().unwrap_or("legal"), row[5], "{row:?}");
        }
    }
}

#[test]
#[ignore = "needs KINAROW_DATA"]
fn final_tictactoe_positions_say_whether_x_won() {
    let text = fs::read_to_string(data("tictactoe/tic-tac-toe.data")).unwrap();
    let rows: Vec<_> = text.lines().map(|row| row.rsplit_once(',').unwrap()).collect();
    let picture = |(cells, _): &(&str, &str)| {
        let marks = cells.replace(',', "").replace('b', ".");
        format!("{}/{}/{}\n", &marks[..3], &marks[3..6], &marks[6..])
    };
    let pictures: String = rows.iter().map(picture).collect();
    for strategy in STRATEGIES.into_iter().chain(["masks"]) {
        let run = kinarow_with_input(&["judge", "--json", "--strategy", strategy], &pictures);
        let results = run.column("result");
        assert_eq!((run.status, results.len()), (0, 958));
        for (result, (cells, class)) in results.iter().zip(&rows) {
            assert!(
                result != "ongoing" && (result == "first") == (*class == "positive"),
                "{cells}"
            );
        }
    }
}
