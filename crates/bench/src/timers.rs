//! Closures that each time one round of one job on one strategy, and check its answers.

use crate::workload::Workload;
use kinarow_bitboard::{AnyBoard, BoardVisitor, Strategy};
use kinarow_core::counters::Counters;
use kinarow_core::{Board, Cell, Grid, Outcome, Player, Rules, Size, Verdict, judge, scan};
use std::hint::black_box;
use std::time::{Duration, Instant};

/// Returns nanoseconds for each unit of its work.
pub(crate) type Timer<'a> = Box<dyn FnMut() -> f64 + 'a>;

/// The moves between two readings of the clock: enough to hide it, few enough that their boards
/// stay in the cache.
const BATCH_MOVES: usize = 1000;

/// A bound on those boards, for very short games on very large ones.
const BATCH_CELLS: usize = 1 << 24;

/// The cells that a round of a whole-board job goes through, unless one board has more.
const ROUND_CELLS: usize = 1 << 18;

fn nanoseconds_each(elapsed: Duration, count: usize) -> f64 {
    elapsed.as_secs_f64() * 1e9 / count as f64
}

/// Makes and drops empty boards.
pub(crate) fn construction(rules: Rules, strategy: Strategy) -> Timer<'static> {
    let count = (ROUND_CELLS / rules.size().area()).clamp(1, 4000);
    Box::new(move || {
        let start = Instant::now();
        for _ in 0..count {
            assert!(black_box(AnyBoard::new(black_box(rules), strategy)).is_ok());
        }
        nanoseconds_each(start.elapsed(), count)
    })
}

/// Plays the games on boards that were emptied while the clock stood still.
pub(crate) fn play(workload: &Workload, mut board: AnyBoard) -> Timer<'_> {
    struct Play<'a>(Vec<(&'a [Cell], Outcome)>);

    impl BoardVisitor for &Play<'_> {
        type Output = f64;

        fn visit<B: Board>(self, board: &mut B) -> f64 {
            time_games(&self.0, (board.clone(), board.size().area()), B::reset, |board, cell, _| {
                board.play(cell).ok()
            })
        }
    }

    // A scan reads the whole board at every move, so it gets fewer games.
    let share = if board.strategy() == Strategy::Scan { workload.rules().size().area() } else { 1 };
    let games = Play(workload.games().take(workload.games().len().div_ceil(share)).collect());
    Box::new(move || board.dispatch(&games))
}

/// As [`play`], for [`Counters`]; `None` unless the rules are plain n in a row on n×n.
pub(crate) fn play_counters(workload: &Workload) -> Option<Timer<'_>> {
    let rules = workload.rules();
    let n = rules.k();
    let plain = Rules::new(Size::new(n, n).ok()?, n).ok()?;
    let empty = Counters::new(n.into()).ok().filter(|_| rules == plain)?;
    let games: Vec<_> = workload.games().collect();
    Some(Box::new(move || {
        time_games(
            &games,
            (empty.clone(), n.into()),
            |judge| judge.clone_from(&empty),
            |judge, cell, number| {
                judge.play(cell.row.into(), cell.col.into(), Player::ALL[number % 2]).ok()
            },
        )
    }))
}

#[inline(never)]
fn time_games<J: Clone>(
    games: &[(&[Cell], Outcome)],
    (judge, area): (J, usize),
    reset: impl Fn(&mut J),
    play: impl Fn(&mut J, Cell, usize) -> Option<Option<Outcome>>,
) -> f64 {
    let moves: usize = games.iter().map(|(moves, _)| moves.len()).sum();
    let batch = (BATCH_MOVES * games.len()).div_ceil(moves);
    let mut judges = vec![judge; batch.min(BATCH_CELLS / area).max(1)];
    let mut elapsed = Duration::ZERO;
    for batch in games.chunks(judges.len()) {
        judges.iter_mut().for_each(&reset);
        let start = Instant::now();
        for (judge, &(moves, outcome)) in judges.iter_mut().zip(batch) {
            assert!(
                replay(judge, moves, &play) == Some((moves.len(), outcome)),
                "a strategy misjudged a game"
            );
        }
        elapsed += start.elapsed();
    }
    nanoseconds_each(elapsed, moves)
}

/// After how many moves the game ended, and how.
#[inline]
fn replay<J>(
    judge: &mut J,
    moves: &[Cell],
    play: impl Fn(&mut J, Cell, usize) -> Option<Option<Outcome>>,
) -> Option<(usize, Outcome)> {
    for (number, &cell) in moves.iter().enumerate() {
        if let Some(outcome) = play(judge, cell, number)? {
            return Some((number + 1, outcome));
        }
    }
    None
}

/// Judges, from the stones alone, the position before each game's last move. It has no run, so
/// nothing can stop early.
pub(crate) fn whole(workload: &Workload, empty: AnyBoard) -> Timer<'static> {
    struct Judge;

    impl BoardVisitor for Judge {
        type Output = Verdict;

        fn visit<B: Board>(self, board: &mut B) -> Verdict {
            judge(board.rules(), board)
        }
    }

    let rules = workload.rules();
    let is_scan = empty.strategy() == Strategy::Scan;
    let positions = workload.games().take((ROUND_CELLS / rules.size().area()).clamp(1, 1000));
    if is_scan {
        let boards: Vec<_> =
            positions.map(|(moves, _)| all_but_last(Grid::new(rules), moves)).collect();
        time_positions(boards, move |board| scan::judge(rules, board))
    } else {
        time_positions(
            positions.map(|(moves, _)| all_but_last(empty.clone(), moves)).collect(),
            |board| board.dispatch(Judge),
        )
    }
}

fn all_but_last<B: Board>(mut board: B, moves: &[Cell]) -> B {
    for &cell in &moves[..moves.len() - 1] {
        assert_eq!(board.play(cell), Ok(None), "a strategy misjudged a move");
    }
    board
}

fn time_positions<B: 'static>(
    mut boards: Vec<B>,
    judge: impl Fn(&mut B) -> Verdict + 'static,
) -> Timer<'static> {
    Box::new(move || {
        let start = Instant::now();
        for board in &mut boards {
            assert!(judge(black_box(board)) == Verdict::Ongoing, "a strategy misjudged a position");
        }
        nanoseconds_each(start.elapsed(), boards.len())
    })
}
