//! How memory grows with the board, and how little `counters` slows down.

use crate::tables::{by_strategy, markdown};
use kinarow_bench::{AnyBoard, Rounds};
use kinarow_benches::figure;
use kinarow_core::counters::Counters;
use kinarow_core::{Player, Rules};
use std::hint::black_box;
use std::time::Instant;

fn heap_bytes<T>(make: impl FnOnce() -> T) -> u64 {
    allocation_counter::measure(|| drop(black_box(make()))).bytes_max
}

/// The heap that an empty board of each strategy takes.
pub(crate) fn memory(all_rules: impl Iterator<Item = Rules>) -> String {
    let row = |rules: Rules| {
        by_strategy(rules.size(), |strategy| {
            if strategy.serves(rules) {
                heap_bytes(|| AnyBoard::new(rules, strategy)).to_string()
            } else {
                String::new()
            }
        })
    };
    let table = markdown(by_strategy("Size", |strategy| strategy.to_string()), all_rules.map(row));
    format!("The heap, on top of the {} bytes of an `AnyBoard`.\n\n{table}", size_of::<AnyBoard>())
}

/// Times moves all over the board, and moves in a corner that stays in the cache.
pub(crate) fn counters() -> anyhow::Result<String> {
    let sides = [100, 1000, 10_000, 100_000, 1_000_000];
    let mut timers = Vec::new();
    for side in sides {
        timers.extend([
            counters_timer(Counters::new(side)?, side),
            counters_timer(Counters::new(side)?, sides[0]),
        ]);
    }
    let rounds = Rounds::interleave(15, &mut timers);
    let rows = sides.into_iter().enumerate().map(|(index, side)| {
        let [anywhere, corner] =
            [2 * index, 2 * index + 1].map(|timer| figure(rounds.cost(timer).median));
        vec![side.to_string(), anywhere, corner, heap_bytes(|| Counters::new(side)).to_string()]
    });
    Ok(markdown(
        ["n", "ns a move, anywhere", "ns a move, within 100×100", "Bytes"].map(String::from).into(),
        rows,
    ))
}

/// Plays different cells within `reach` of a corner, too few to end the game.
fn counters_timer(empty: Counters, reach: u32) -> impl FnMut() -> f64 {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut seen = std::collections::HashSet::new();
    let cells = std::iter::repeat_with(|| (rng.u32(..reach), rng.u32(..reach)));
    let moves: Vec<_> = cells.filter(|&cell| seen.insert(cell)).take(5000).collect();
    move || {
        let mut judge = empty.clone();
        let start = Instant::now();
        for (number, &(row, col)) in moves.iter().enumerate() {
            assert!(
                judge.play(row, col, Player::ALL[number % 2]) == Ok(None),
                "the game ended early"
            );
        }
        start.elapsed().as_secs_f64() * 1e9 / moves.len() as f64
    }
}
