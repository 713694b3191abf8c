//! Times the batch against loops over boards, and prints Markdown tables.

use clap::Parser;
use kinarow_batch::{Batch, Fouls, Path, Rules};
use kinarow_bench::{Rounds, Spread, pick};
use kinarow_benches::{Lockstep, figure};
use kinarow_bitboard::{ConnectFour, Gomoku, TicTacToe};
use kinarow_core::Board;
use std::hint::black_box;
use std::time::Instant;

const GAMES: usize = 4096;
const ROUNDS: usize = 15;
const RULES: [&str; 8] = [
    "tictactoe",
    "connect4",
    "gomoku",
    "4x4,k=3",
    "6x5,k=4,gravity",
    "8x8,k=5",
    "renju",
    "connect6",
];

type Timer<'a> = Box<dyn FnMut() -> f64 + 'a>;

/// Time the batch
#[derive(Parser)]
struct Args {
    /// Print only one table: step, arrays, threads or sizes
    table: Option<String>,
}

fn main() {
    let tables: [(&str, fn()); 4] =
        [("step", steps), ("arrays", arrays), ("threads", threads), ("sizes", sizes)];
    let wanted = Args::parse().table;
    for (_, print) in
        tables.iter().filter(|(name, _)| wanted.as_ref().is_none_or(|wanted| wanted == name))
    {
        print();
        println!();
    }
}

fn rules(text: &str) -> Rules {
    text.parse().expect("the rules are valid")
}

fn ratio(Spread { low, median, high, .. }: Spread) -> String {
    format!("**{}×** ({}–{})", figure(median), figure(low), figure(high))
}

fn steps() {
    println!("| Rules | Loop, ns | Batch, ns | AVX-512 | AVX2 | Baseline | General |");
    println!("| --- | ---: | ---: | ---: | ---: | ---: | ---: |");
    for name in RULES {
        let games = &Lockstep::new(rules(name), GAMES);
        let mut timers = vec![match name {
            "tictactoe" => over_boards(games, TicTacToe::default),
            "connect4" => over_boards(games, ConnectFour::default),
            "gomoku" => over_boards(games, Gomoku::default),
            _ => over_boards(games, || pick(black_box(games.rules))),
        }];
        let timer_of = |&path| {
            let mut batch = Batch::on_path(games.rules, GAMES, path).ok()?;
            timers.push(Box::new(move || games.time_batch(&mut batch)));
            Some(timers.len() - 1)
        };
        let places: Vec<_> = Path::ALL.iter().map(timer_of).collect();
        let rounds = Rounds::interleave(ROUNDS, &mut timers);
        print!(
            "| {name} | {} | {} |",
            figure(rounds.cost(0).median),
            figure(rounds.cost(1).median)
        );
        places.iter().for_each(|place| {
            print!(" {} |", place.map_or(String::new(), |own| ratio(rounds.ratio(0, own))))
        });
        println!();
    }
}

fn over_boards<'a, B: Board>(games: &'a Lockstep, new: impl Fn() -> B + 'a) -> Timer<'a> {
    Box::new(move || {
        games.time_loop(&games.actions, &new, B::reset, |board, action| {
            let played = if board.rules().has_gravity() {
                board.drop_in(action as u16)
            } else {
                board.play_move(
                    board.move_of_action(action).unwrap_or_else(|_| panic!("it is in range")),
                )
            };
            played.unwrap_or_else(|_| panic!("it is legal")).into()
        })
    })
}

fn arrays() {
    println!("| Rules | Observation and mask, ns | A copy of as many bytes, ns | Ratio |");
    println!("| --- | ---: | ---: | ---: |");
    for (name, fouls) in
        RULES.map(|name| (name, Fouls::Included)).into_iter().chain([("renju", Fouls::LeftOut)])
    {
        let (rules, mut batch) = (rules(name), Batch::new(rules(name), GAMES));
        Lockstep::new(rules, GAMES).time_batch(&mut batch);
        let observed = GAMES * 2 * rules.size().area();
        let source = vec![true; observed + GAMES * rules.action_count() as usize];
        let timed = |fill: &dyn Fn(&mut [bool]), out: &mut [bool]| {
            fill(out);
            let start = Instant::now();
            (0..4).for_each(|_| fill(black_box(out)));
            start.elapsed().as_secs_f64() * 1e9 / (4 * GAMES) as f64
        };
        let write = |out: &mut [bool]| {
            let (observations, masks) = out.split_at_mut(observed);
            batch
                .write_observations(observations)
                .and(batch.write_masks(fouls, masks))
                .expect("they fit");
        };
        let copy = |out: &mut [bool]| out.copy_from_slice(&source);
        let mut timers = [&write as &dyn Fn(&mut [bool]), &copy].map(|fill| {
            let mut out = source.clone();
            move || timed(fill, &mut out)
        });
        let rounds = Rounds::interleave(ROUNDS, &mut timers);
        let note = match (rules.allows_pass(), fouls) {
            (false, _) => "",
            (true, Fouls::Included) => ", fouls included",
            (true, Fouls::LeftOut) => ", fouls left out",
        };
        let [ours, copied] = [0, 1].map(|timer| figure(rounds.cost(timer).median));
        println!("| {name}{note} | {ours} | {copied} | {} |", ratio(rounds.ratio(0, 1)));
    }
}

fn threads() {
    println!("| 65,536 games | One thread, ns | Two, ns | Ratio |\n| --- | ---: | ---: | ---: |");
    for name in ["gomoku", "renju"] {
        let games = &Lockstep::of_steps(rules(name), 1 << 16, 200);
        let mut timers = [1, 2].map(|threads| {
            let mut batch = Batch::new(games.rules, games.games);
            batch.set_threads(threads).expect("two threads can be had");
            move || games.time_batch(&mut batch)
        });
        let rounds = Rounds::interleave(ROUNDS, &mut timers);
        let [one, two] = [0, 1].map(|timer| figure(rounds.cost(timer).median));
        println!("| {name} | {one} | {two} | {} |", ratio(rounds.ratio(0, 1)));
    }
}

fn sizes() {
    const SIZES: [usize; 4] = [256, 4096, 65_536, 1_000_000];
    println!(
        "| Rules | 256 games | 4,096 | 65,536 | 1,000,000 |\n| --- | ---: | ---: | ---: | ---: |"
    );
    for name in ["tictactoe", "connect4", "gomoku", "renju"] {
        print!("| {name} |");
        for size in SIZES {
            let (games, mut batch) = (Lockstep::of_steps(rules(name), size, 30), None);
            let bytes = allocation_counter::measure(|| batch = Some(Batch::new(games.rules, size)))
                .bytes_current;
            let mut batch = batch.expect("it has been made");
            let cost = Rounds::interleave(5, &mut [|| games.time_batch(&mut batch)]).cost(0).median;
            print!(" {} ns, {} B |", figure(cost), bytes as usize / size);
        }
        println!();
    }
}
