//! Round trips of real games, from the folder that `KINAROW_DATA` names.

use crate::properties;
use kinarow_record::Reader;
use std::fs::{self, File};
use std::path::PathBuf;

fn data(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("KINAROW_DATA").expect("KINAROW_DATA is set")).join(path)
}

#[test]
#[ignore = "needs KINAROW_DATA"]
fn every_psq_and_sgf_game_survives_each_format() {
    let mut games = 0;
    for folder in
        ["gomocup/freestyle", "gomocup/standard", "gomocup/renju", "psq", "sgf", "connect6"]
    {
        let paths = fs::read_dir(data(folder)).unwrap().map(|entry| entry.unwrap().path());
        for path in paths.filter(|path| path.extension().is_some_and(|kind| kind != "tsv")) {
            for game in Reader::new(File::open(&path).unwrap()) {
                properties::check_round_trips(&game.unwrap_or_else(|e| panic!("{path:?}: {e}")));
                games += 1;
            }
        }
    }
    assert_eq!(games, 1584 + 912 + 1320 + 4 + 35 + 1500);
}

#[test]
#[ignore = "needs KINAROW_DATA"]
fn every_generated_game_survives_each_format() {
    let table = fs::read_to_string(data("generated/five-in-a-row-games.tsv")).unwrap();
    assert_eq!(table.lines().count(), 1001);
    for row in table.lines().skip(1) {
        let fields: Vec<_> = row.split('\t').collect();
        let mut reader = Reader::new(fields[1].as_bytes()).with_rules(fields[0].parse().ok());
        properties::check_round_trips(&reader.next().unwrap().unwrap());
    }
}
