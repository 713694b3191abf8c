//! The solver against published scores and values.

use kinarow_core::{Board, Grid, Rules};
use kinarow_solver::{Query, Solver};
use std::path::PathBuf;

fn read(name: &str) -> String {
    let folder = PathBuf::from(std::env::var_os("KINAROW_DATA").expect("KINAROW_DATA is set"));
    std::fs::read_to_string(folder.join(name)).unwrap()
}

#[test]
#[ignore = "needs KINAROW_DATA"]
fn connect_four_scores() {
    let sets = [("L3_R1", 500), ("L2_R1", 500), ("L1_R1", 500), ("L2_R2", 500), ("L1_R2", 20)];
    check_scores(Solver::new().with_book(None).with_threads(2), &sets);
}

#[test]
#[cfg(feature = "book")]
#[ignore = "needs KINAROW_DATA"]
fn connect_four_scores_with_the_book() {
    check_scores(Solver::new(), &[("L1_R1", 500), ("L1_R2", 100), ("L1_R3", 100)]);
}

fn check_scores(mut solver: Solver, sets: &[(&str, usize)]) {
    for &(set, count) in sets {
        let text = read(&format!("connect4/Test_{set}"));
        assert!(text.lines().count() >= count);
        for line in text.lines().take(count) {
            let (columns, expected) = line.split_once(' ').unwrap();
            let mut board = Grid::new(Rules::CONNECT4);
            for digit in columns.bytes() {
                board.drop_in((digit - b'1').into()).unwrap();
            }
            let solution = solver.solve(&board, Query::new()).unwrap();
            let winners_stones = (columns.len() as i32 + solution.plies.unwrap() as i32 + 1) / 2;
            let sign = |winner| if winner == board.to_move() { 1 } else { -1 };
            let score = solution.outcome.winner().map_or(0, sign) * (22 - winners_stones);
            assert_eq!(score.to_string(), expected.trim(), "{set}: {line}");
        }
    }
}

/// Checks each row of a table of values for which `rules` gives a rules string.
fn check_values(name: &str, rules: impl Fn(&[u16]) -> Option<String>) -> usize {
    let text = read(name);
    let rows = text.lines().skip(1).filter_map(|line| {
        let (numbers, value) = line.rsplit_once('\t').unwrap();
        let numbers: Vec<u16> = numbers.split('\t').map(|n| n.parse().unwrap()).collect();
        Some((rules(&numbers)?, value))
    });
    rows.map(|(rules, value)| {
        let board = Grid::new(rules.parse().unwrap());
        let solution = Solver::new().with_threads(2).solve(&board, Query::new().weak()).unwrap();
        assert_eq!(solution.outcome.to_string(), value, "{rules}");
    })
    .count()
}

#[test]
#[ignore = "needs KINAROW_DATA"]
fn connect_four_on_small_boards() {
    let rules = |n: &[u16]| (n[0] + n[1] <= 12).then(|| format!("connect4,{}x{}", n[0], n[1]));
    assert_eq!(check_values("connect4/values.tsv", rules), 15);
}

#[test]
#[ignore = "needs KINAROW_DATA"]
fn mnk_games() {
    let is_quick = |n: &[u16]| n[0] <= 8 && n[1] <= 7;
    let rules = |n: &[u16]| is_quick(n).then(|| format!("{}x{},k={}", n[0], n[1], n[2]));
    assert_eq!(check_values("mnk-values.tsv", rules), 22);
}
