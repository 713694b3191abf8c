//! Games a second for each format: reading, judging what was read, and writing, on one core.
//!
//! The three take turns in short rounds, because the ratio of reading to judging is the point.

use kinarow_bench::{
    AnyBoard, Board, BoardVisitor, Cell, Outcome, Player, Rounds, Rules, Workload, pick,
};
use kinarow_record::{Format, Reader, Record};
use std::hint::black_box;
use std::time::Instant;

fn main() {
    let has_flag = |flag: &str| std::env::args().any(|arg| arg == flag);
    let (games, rounds) =
        if has_flag("--bench") && !has_flag("--test") { (1000, 31) } else { (10, 1) };
    println!(
        "| Rules | Format | Read, games/s | Judged, games/s | Written, games/s | Reading / judging |"
    );
    println!("| --- | --- | --- | --- | --- | --- |");
    for name in ["gomoku", "renju", "connect4", "tictactoe"] {
        let workload = Workload::of_games(name.parse().expect("it is a preset"), games, 5);
        for &format in Format::ALL {
            let rounds = measure(&workload, format, rounds);
            let [read, judged, written] =
                [0, 1, 2].map(|job| games as f64 / rounds.cost(job).median);
            let ratio = rounds.ratio(0, 1);
            println!(
                "| {name} | {format} | {read:.0} | {judged:.0} | {written:.0} | {:.1} ({:.1} to {:.1}) |",
                ratio.median, ratio.low, ratio.high
            );
        }
    }
}

/// The seconds that reading, judging and writing take, in that order.
fn measure(workload: &Workload, format: Format, rounds: usize) -> Rounds {
    let rules = workload.rules();
    let record = |(cells, _): (&[Cell], Outcome)| {
        let record = Record::new(rules, cells.iter().copied());
        record.with_name(Player::First, "bot").with_name(Player::Second, "rival")
    };
    let originals: Vec<Record> = workload.games().map(record).collect();
    let outcomes: Vec<Outcome> = workload.games().map(|(_, outcome)| outcome).collect();
    let write = |record: &Record| record.write(format).expect("the game is legal").text;
    let file = originals.iter().map(write).collect::<Vec<_>>().join("\n");
    let records: Vec<Record> = read(&file, rules).collect();
    // A picture cannot show a double three, so its outcome may be another.
    let outcomes = (format != Format::Board || !rules.is_renju()).then_some(&outcomes[..]);

    let mut board = pick(rules);
    let mut jobs: [Box<dyn FnMut()>; 3] = [
        Box::new(|| assert_eq!(read(&file, rules).map(black_box).count(), originals.len())),
        Box::new(|| judge(&mut board, &records, outcomes)),
        Box::new(|| originals.iter().for_each(|record| _ = black_box(write(record)))),
    ];
    let mut timed = jobs.each_mut().map(|job| {
        move || {
            let start = Instant::now();
            job();
            start.elapsed().as_secs_f64()
        }
    });
    Rounds::interleave(rounds, &mut timed)
}

fn read(file: &str, rules: Rules) -> impl Iterator<Item = Record> {
    let reader = Reader::new(file.as_bytes()).with_rules(Some(rules.into()));
    reader.map(|game| game.expect("what was written reads back"))
}

/// Judges as `kinarow judge` does.
fn judge(board: &mut AnyBoard, records: &[Record], outcomes: Option<&[Outcome]>) {
    struct Replay<'a>(&'a Record);

    impl BoardVisitor for Replay<'_> {
        type Output = Option<Outcome>;

        fn visit<B: Board>(self, board: &mut B) -> Option<Outcome> {
            self.0.replay(board).expect("the game is legal");
            board.outcome()
        }
    }

    for (index, record) in records.iter().enumerate() {
        let outcome = black_box(board.dispatch(Replay(record)));
        assert!(outcomes.is_none_or(|outcomes| outcome == Some(outcomes[index])));
    }
}
