//! Positions and counts from outside the project, in the folder that `KINAROW_DATA` names.

#[path = "boards/plies.rs"]
mod plies;

use kinarow_bitboard::{AnyBoard, ConnectFour, Masks, Strategy};
use kinarow_core::{Arrangement, Board, Cell, Player, Rules, Verdict, renju};
use std::path::Path;

/// The fields of each row of a table, after its header.
fn table(name: &str) -> Vec<Vec<String>> {
    let folder = std::env::var_os("KINAROW_DATA").expect("KINAROW_DATA names the data folder");
    let text = std::fs::read_to_string(Path::new(&folder).join(name)).unwrap();
    let rows: Vec<Vec<String>> =
        text.lines().skip(1).map(|row| row.split('\t').map(String::from).collect()).collect();
    assert!(!rows.is_empty());
    rows
}

fn words(text: &str) -> Vec<&str> {
    let mut words: Vec<&str> = text.split_whitespace().filter(|&word| word != "-").collect();
    words.sort_unstable();
    words
}

fn played(rules: Rules, moves: &str) -> impl Iterator<Item = AnyBoard> {
    Strategy::ALL.iter().filter_map(move |&strategy| AnyBoard::new(rules, strategy).ok()).map(
        move |mut board| {
            assert!(
                moves.split_whitespace().all(|mv| board.play_move(mv.parse().unwrap()).is_ok()),
                "{moves}"
            );
            board
        },
    )
}

fn set_up(black: &str, white: &str) -> impl Iterator<Item = AnyBoard> {
    let mut stones = Arrangement::new(Rules::RENJU.size());
    for (player, names) in [(Player::First, black), (Player::Second, white)] {
        words(names).iter().for_each(|name| stones.place(name.parse().unwrap(), player).unwrap());
    }
    played(Rules::RENJU, "").map(move |mut board| {
        board.load_stones(&stones, Some(Player::First)).unwrap();
        board
    })
}

#[test]
#[ignore = "needs KINAROW_DATA"]
fn generated_games_end_as_labelled() {
    for row in ["five-in-a-row", "wrap-and-omok"]
        .iter()
        .flat_map(|name| table(&format!("generated/{name}-games.tsv")))
    {
        for board in played(row[0].parse().unwrap(), &row[1]) {
            assert_eq!(
                [
                    Verdict::from(board.outcome()).to_string(),
                    board.reason().map_or("-".into(), |reason| reason.to_string())
                ],
                row[2..]
            );
        }
    }
}

#[test]
#[ignore = "needs KINAROW_DATA"]
fn generated_renju_positions_have_their_forbidden_points() {
    for row in table("generated/renju-forbidden.tsv") {
        for board in played(Rules::RENJU, &row[0]) {
            let found: String =
                renju::forbidden(&board).map(|(cell, foul)| format!("{cell}={foul} ")).collect();
            assert_eq!(words(&found), words(&row[1]), "\n{board}");
        }
    }
}

#[test]
#[ignore = "needs KINAROW_DATA"]
fn other_programs_renju_tests_hold() {
    for row in table("renju/points.tsv") {
        for board in set_up(&row[2], &row[3]) {
            let point: Cell = row[4].parse().unwrap();
            assert_eq!(
                renju::foul(&board, point).map_or("legal".into(), |foul| foul.to_string()),
                row[5],
                "{point}\n{board}"
            );
        }
    }
    for row in table("renju/whole-board.tsv") {
        for board in set_up(&row[2], &row[3]) {
            let found: String =
                renju::forbidden(&board).map(|(cell, _)| format!("{cell} ")).collect();
            assert_eq!(words(&found), words(&row[4]), "\n{board}");
        }
    }
}

#[test]
#[ignore = "needs KINAROW_DATA"]
fn connect_four_has_the_published_number_of_positions() {
    for row in table("connect4/positions.tsv") {
        let (rules, count) = (format!("connect4,{}x{}", row[0], row[1]), row[2].parse().unwrap());
        if count <= 2_000_000 {
            let board = Masks::try_new(rules.parse().unwrap()).unwrap();
            assert_eq!(plies::positions_per_ply(board).sum::<usize>(), count, "{rules}");
        }
    }
    let per_ply =
        table("connect4/7x6-positions-per-ply.tsv").into_iter().map(|row| row[1].parse().unwrap());
    assert_eq!(
        plies::positions_per_ply(ConnectFour::default()).take(11).collect::<Vec<_>>(),
        per_ply.take(11).collect::<Vec<usize>>()
    );
}
