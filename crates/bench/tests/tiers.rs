//! The pick, and the measurements behind it. Nothing here asserts a time.

use kinarow_bench::{Job, Measurement, Rules, Strategy, Tiers, Workload, pick};

fn rules(text: &str) -> Rules {
    text.parse().unwrap()
}

#[test]
fn the_longer_side_decides_the_tier() {
    for (strategy, texts) in [
        (Strategy::Fixed, &["tictactoe", "3x3", "connect4", "gomoku"][..]),
        (Strategy::Masks, &["1x1", "3x3,misere", "5x4,k=4", "renju,5x5"]),
        (
            Strategy::Lines,
            &["6x1,k=3", "standard", "caro", "renju", "connect6", "connect4,8x7", "64x64"],
        ),
        (Strategy::Planes, &["1x65,k=5", "renju,100x100"]),
    ] {
        for text in texts {
            assert_eq!(pick(rules(text)).strategy(), strategy, "{text}");
        }
    }
}

#[test]
fn a_tier_that_cannot_serve_a_size_hands_it_on() {
    let greedy = Tiers { small: 4096, medium: 4096 };
    let picks = ["8x8", "9x9", "65x65"].map(|text| greedy.pick(rules(text)).strategy());
    assert_eq!(picks, [Strategy::Masks, Strategy::Lines, Strategy::Planes]);
}

#[test]
fn a_workload_depends_only_on_its_seed() {
    let [a, again, b] = [1, 1, 2].map(|seed| Workload::of_moves(Rules::CONNECT4, 500, seed));
    assert!(a == again && a != b);
    assert!((500..542).contains(&a.move_count()));
}

#[test]
fn each_job_times_the_strategies_that_serve_it() {
    let timed = |job, text| {
        let measurement = Measurement::take(job, &Workload::of_games(rules(text), 2, 1));
        let names: Vec<_> = measurement.costs().map(|(strategy, _)| strategy.name()).collect();
        (names.join(" "), measurement.counters_cost().is_some())
    };
    assert_eq!(timed(Job::Play, "3x3"), ("fixed masks lines planes grid scan".into(), true));
    assert_eq!(timed(Job::Play, "65x2,k=3"), ("planes grid".into(), false));
    assert_eq!(timed(Job::WholePosition, "65x2,k=3"), ("planes grid scan".into(), false));
    assert_eq!(timed(Job::Construction, "renju"), ("lines planes grid scan".into(), false));
}
