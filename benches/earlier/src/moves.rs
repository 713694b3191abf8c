//! A checked move on the board that `pick` gives, with a new board for each game.

use crate::clock::{Clock, Timer};
use kinarow_bench::Workload;
use std::hint::black_box;

macro_rules! timer {
    ($name:ident, $version:ident) => {
        pub fn $name(rules: &str) -> Timer {
            use $version::{Board, Cell, pick};
            let workload =
                Workload::of_moves(rules.parse().expect("the rules are valid"), 200_000, 1);
            let convert = |cells: &[kinarow_bench::Cell]| {
                cells.iter().map(|at| Cell::new(at.col, at.row)).collect()
            };
            let games: Vec<Vec<Cell>> = workload.games().map(|(cells, _)| convert(cells)).collect();
            let rules = rules.parse().expect("the rules are valid");
            Box::new(move || {
                let (mut clock, mut outcomes) = (Clock::default(), Vec::with_capacity(games.len()));
                clock.time(|| {
                    for cells in &games {
                        let mut board = pick(black_box(rules));
                        for &cell in cells {
                            if let Some(outcome) =
                                board.play(cell).unwrap_or_else(|_| panic!("it is legal"))
                            {
                                outcomes.push(outcome);
                            }
                        }
                    }
                });
                let expected = workload.games().map(|(_, outcome)| outcome.to_string());
                assert!(
                    outcomes.iter().map(ToString::to_string).eq(expected),
                    "a game was misjudged"
                );
                clock.nanoseconds_each(workload.move_count())
            })
        }
    };
}

timer!(first, bench_4a46eb5);
timer!(then, bench_6957ea2);
timer!(now, kinarow_bench);
