//! A file in each form, and whole data sets, from the folder that `KINAROW_DATA` names.

mod common;

use common::{Run, kinarow};
use std::fs;

fn data(path: &str) -> String {
    format!("{}/{path}", std::env::var("KINAROW_DATA").expect("KINAROW_DATA is set"))
}

fn judge(path: &str, flags: &str) -> Run {
    let path = data(path);
    let args = ["judge", "--json", &path].into_iter().chain(flags.split_whitespace());
    let run = kinarow(&args.collect::<Vec<_>>());
    assert_eq!(run.status, 0, "{path}: {run:?}");
    run
}

#[test]
#[ignore = "needs KINAROW_DATA"]
fn every_form_gives_the_expected_results() {
    let table = fs::read_to_string(data("forms/expected.tsv")).unwrap();
    assert_eq!(table.lines().count(), 19);
    for row in table.lines().skip(1) {
        let [file, flags, results, stones] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let run = judge(&format!("forms/{file}"), flags);
        let counts: Vec<_> = run.json().iter().map(|line| line["moves"].to_string()).collect();
        assert_eq!([run.column("result").join(" "), counts.join(" ")], [results, stones], "{file}");
    }
}

#[test]
#[ignore = "needs KINAROW_DATA"]
fn the_uci_set_and_pons_sets_are_read_as_they_are() {
    let uci = "tictactoe/tic-tac-toe.data";
    let count = |flags| judge(uci, flags).json().len();
    assert_eq!(["", "--result first", "--disputed", "--unique"].map(count), [958, 626, 0, 138]);
    for set in ["L1_R1", "L1_R2", "L1_R3", "L2_R1", "L2_R2", "L3_R1"] {
        let run = judge(&format!("connect4/Test_{set}"), "--rules connect4");
        assert_eq!(run.column("result"), ["ongoing"; 500]);
    }
}
