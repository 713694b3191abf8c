//! Runs each hot path once inside `measured`, and prints its name and its number of moves.

use kinarow_batch::{Batch, Fouls, Path};
use kinarow_bench::{Board, Rules, Workload, pick};
use kinarow_bitboard::{ConnectFour, Gomoku, TicTacToe};
use std::hint::black_box;

const GAMES: usize = 1024;
const STEPS: usize = 10;

fn main() {
    moves("fixed", "tictactoe", |_| TicTacToe::default());
    moves("fixed", "connect4", |_| ConnectFour::default());
    moves("fixed", "gomoku", |_| Gomoku::default());
    for rules in ["5x5,k=4", "connect4", "gomoku", "standard", "renju", "connect6", "70x70,k=5"] {
        moves("pick", rules, pick);
    }
    let batches = ["tictactoe", "connect4", "connect4,wrap", "gomoku", "caro", "renju", "connect6"];
    // Valgrind has no AVX-512.
    for rules in batches {
        batch(rules, Path::Avx2);
    }
    batch("gomoku", Path::Baseline);
    batch("gomoku", Path::General);
}

/// Callgrind counts what runs in here, and writes a file after each call.
#[inline(never)]
fn measured(work: &mut dyn FnMut()) {
    work();
    // So that the call above is no jump out of this function.
    black_box(());
}

fn case(name: &str, moves: usize, mut work: impl FnMut()) {
    measured(black_box(&mut work));
    println!("{name}\t{moves}");
}

fn parse(rules: &str) -> Rules {
    rules.parse().expect("the rules are valid")
}

fn moves<B: Board>(board: &str, rules: &str, new: impl Fn(Rules) -> B) {
    let workload = Workload::of_moves(parse(rules), 10_000, 1);
    case(&format!("move, {board}: {rules}"), workload.move_count(), || {
        for (cells, expected) in workload.games() {
            let (mut board, mut outcome) = (new(black_box(workload.rules())), None);
            for &cell in cells {
                outcome = board.play(cell).unwrap_or_else(|_| panic!("it is legal"));
            }
            assert!(outcome == Some(expected), "a game was misjudged");
        }
    });
}

fn batch(rules: &str, path: Path) {
    let Ok(mut batch) = Batch::on_path(parse(rules), GAMES, path) else { return };
    let name = |work: &str| format!("{work}, {path:?}: {rules}").to_lowercase();
    let (area, mut actions) = (batch.rules().size().area(), vec![0; STEPS * GAMES]);
    let advance = |batch: &mut Batch, actions: &mut [u32]| {
        batch.write_random_actions(actions).expect("the length is right");
        batch.step(actions).expect("they are legal");
    };
    // Far enough that some games end and start again.
    (0..area.min(100)).for_each(|_| advance(&mut batch, &mut actions[..GAMES]));
    let mut ahead = batch.try_clone().expect("there is room");
    actions.chunks_mut(GAMES).for_each(|actions| advance(&mut ahead, actions));

    case(&name("step"), STEPS * GAMES, || {
        actions.chunks(GAMES).for_each(|actions| _ = batch.step(actions).expect("they are legal"));
    });
    let mut observations = vec![false; GAMES * 2 * area];
    let mut masks = vec![false; GAMES * batch.rules().action_count() as usize];
    case(&name("observation and mask"), GAMES, || {
        batch.write_observations(&mut observations).expect("the length is right");
        batch.write_masks(Fouls::LeftOut, &mut masks).expect("the length is right");
    });
    case(&name("random action"), GAMES, || {
        batch.write_random_actions(&mut actions[..GAMES]).expect("the length is right");
    });
}
