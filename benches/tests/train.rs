//! The trainer, on a few games.

use kinarow_engine::Model;
use std::fs;
use std::process::Command;

#[test]
fn a_seed_gives_the_same_weights_on_any_number_of_threads() {
    let folder = tempfile::tempdir().unwrap();
    let points = "2,2 14,2 2,14 14,14 8,8 8,9 9,8 9,9 10,8 3,8 11,8 7,8 12,8".split(' ');
    let game = points.fold("Piskvorky 15x15, 11:11, 0\n".to_owned(), |game, at| game + at + ",0\n");
    for league in ["freestyle", "standard", "renju"] {
        let league = folder.path().join(league);
        fs::create_dir(&league).unwrap();
        for name in ["held-out.psq", "fitted.psq"] {
            fs::write(league.join(name), &game).unwrap();
        }
    }
    let train = |seed: &str, threads: &str| {
        let output = folder.path().join("weights.bin");
        let run = Command::new(env!("CARGO_BIN_EXE_train"))
            .args([folder.path(), &output])
            .args(["--generations", "2", "--games", "2", "--nodes", "10", "--seed", seed])
            .env("RAYON_NUM_THREADS", threads)
            .output()
            .unwrap();
        assert!(run.status.success(), "{run:?}");
        Model::read(fs::File::open(output).unwrap()).unwrap()
    };
    let first = train("1", "1");
    assert!(first == train("1", "3") && first != train("2", "3"));
}
