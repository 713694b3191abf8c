//! Every strategy on the sizes that it serves, beside `grid` and `scan`. Each checks its answers.

use criterion::{Criterion, Throughput};
use kinarow_bench::{AnyBoard, BoardVisitor, Strategy, Workload};
use kinarow_bitboard::{ConnectFourStones, GomokuStones, RawStones, TicTacToeStones};
use kinarow_core::counters::Counters;
use kinarow_core::{Board, Cell, Grid, Outcome, Player, Rules, Verdict, judge, scan};
use std::hint::black_box;
use std::time::Duration;

const BOARDS: [(&str, &str); 9] = [
    ("small", "tictactoe"),
    ("small", "5x5,k=4"),
    ("medium", "connect4"),
    ("medium", "gomoku"),
    ("medium", "renju"),
    ("medium", "connect6"),
    ("medium", "64x64,k=5"),
    ("large", "100x100,k=5"),
    ("large", "1024x1024,k=5"),
];

/// Enough that the branch predictor cannot learn the games.
const MOVES: usize = 100_000;

type Game<'a> = (&'a [Cell], Outcome);

/// Plays each game on the board, reset in between.
struct Replay<'a>(&'a [Game<'a>]);

impl BoardVisitor for Replay<'_> {
    type Output = ();

    fn visit<B: Board>(self, board: &mut B) {
        for &(moves, outcome) in self.0 {
            board.reset();
            assert!(
                moves.iter().all(|&cell| board.play(cell).is_ok())
                    && board.outcome() == Some(outcome)
            );
        }
    }
}

fn boards(rules: Rules) -> impl Iterator<Item = AnyBoard> {
    Strategy::ALL.iter().filter_map(move |&strategy| AnyBoard::new(rules, strategy).ok())
}

fn moves_of(games: &[Game<'_>]) -> Throughput {
    Throughput::Elements(games.iter().map(|(moves, _)| moves.len() as u64).sum())
}

fn play(criterion: &mut Criterion, name: &str, workload: &Workload) {
    let (rules, games) = (workload.rules(), workload.games().collect::<Vec<_>>());
    let mut group = criterion.benchmark_group(format!("play/{name}"));
    for mut board in boards(rules) {
        let games = match board.strategy() {
            Strategy::Scan if rules.size().longer_side() > 100 => continue,
            Strategy::Scan => &games[..games.len().div_ceil(rules.size().area())],
            _ => &games,
        };
        group.throughput(moves_of(games));
        group.bench_function(board.strategy().name(), |bencher| {
            bencher.iter(|| board.dispatch(Replay(games)))
        });
    }
    if rules == Rules::TICTACTOE {
        let (empty, mut judge) = (Counters::new(3).unwrap(), Counters::new(3).unwrap());
        group.throughput(moves_of(&games)).bench_function("counters", |bencher| {
            bencher.iter(|| {
                for &(moves, outcome) in &games {
                    judge.clone_from(&empty);
                    for (cell, player) in moves.iter().zip(Player::ALL.into_iter().cycle()) {
                        judge.play(cell.row.into(), cell.col.into(), player).unwrap();
                    }
                    assert_eq!(judge.outcome(), Some(outcome));
                }
            });
        });
    }
}

fn construction(criterion: &mut Criterion, name: &str, rules: Rules) {
    let mut group = criterion.benchmark_group(format!("new/{name}"));
    for strategy in boards(rules).map(|board| board.strategy()) {
        group.bench_function(strategy.name(), |bencher| {
            bencher.iter(|| AnyBoard::new(black_box(rules), strategy).unwrap())
        });
    }
}

/// Judges the first game just before its last move, when there is no run to stop at.
fn whole(criterion: &mut Criterion, name: &str, workload: &Workload) {
    let (rules, (moves, _)) = (workload.rules(), workload.games().next().unwrap());
    let mut grid = Grid::new(rules);
    moves[..moves.len() - 1].iter().for_each(|&cell| assert_eq!(grid.play(cell), Ok(None)));
    let mut group = criterion.benchmark_group(format!("whole/{name}"));
    for mut board in boards(rules).filter(|board| board.strategy() != Strategy::Scan) {
        board.load_stones(&grid, None).unwrap();
        group.bench_function(board.strategy().name(), |bencher| {
            bencher.iter(|| assert_eq!(judge(rules, black_box(&board)), Verdict::Ongoing));
        });
    }
    group.bench_function("scan", |bencher| {
        bencher.iter(|| assert_eq!(scan::judge(rules, black_box(&grid)), Verdict::Ongoing))
    });
}

fn bulk<R: RawStones>(criterion: &mut Criterion) {
    let (workload, mut grid) = (Workload::of_games(R::RULES, 1000, 1), Grid::new(R::RULES));
    let (positions, answers): (Vec<R>, Vec<Verdict>) = workload
        .games()
        .map(|game| {
            Replay(&[game]).visit(&mut grid);
            (R::of(&grid).unwrap(), Verdict::from(grid.outcome()))
        })
        .unzip();
    let mut verdicts = vec![Verdict::Ongoing; answers.len()];
    let mut group = criterion.benchmark_group(format!("bulk/{}", R::RULES));
    group.throughput(Throughput::Elements(answers.len() as u64));
    group.bench_function("judge_all", |bencher| {
        bencher.iter(|| assert_eq!(R::judge_all(black_box(&positions), &mut verdicts), answers))
    });
}

fn main() {
    let [warm_up, measurement] = [200, 1000].map(Duration::from_millis);
    let mut criterion = Criterion::default()
        .warm_up_time(warm_up)
        .measurement_time(measurement)
        .sample_size(20)
        .configure_from_args();
    for (tier, rules) in BOARDS {
        let (name, workload) =
            (format!("{tier}/{rules}"), Workload::of_moves(rules.parse().unwrap(), MOVES, 1));
        play(&mut criterion, &name, &workload);
        whole(&mut criterion, &name, &workload);
        construction(&mut criterion, &name, workload.rules());
    }
    bulk::<TicTacToeStones>(&mut criterion);
    bulk::<ConnectFourStones>(&mut criterion);
    bulk::<GomokuStones>(&mut criterion);
    criterion.final_summary();
}
