//! Whole positions, judged from raw stones with no last move.

use crate::heat::{Heat, Runner, time};
use kinarow_bench::Workload;
use kinarow_bitboard::{BitPlanes, ConnectFourStones, GomokuStones, RawStones, TicTacToeStones};
use kinarow_core::{Arrangement, Board, Cell, Grid, Player, Rules, Verdict, judge, scan};
use std::hint::black_box;

const POSITIONS: usize = 10_000;

pub(crate) fn heats() -> Vec<Heat> {
    vec![
        Heat::new("whole 15×15 position", Some(100.0), || {
            let positions = Positions::from_games(Rules::GOMOKU);
            (
                positions.each(positions.raw::<GomokuStones>(), RawStones::judge),
                vec![("`scan`", positions.scanned())],
            )
        }),
        large("whole 1024×1024 position", 1, 16),
        large("whole 1024×1024 position, not in cache", 16, 1),
        crowded("crowded 128×128 position", 128),
        crowded("crowded 1024×1024 position", 1024),
        crowded("crowded 4096×4096 position", 4096),
        Heat::new("3×3 in bulk", Some(2.0), || {
            let positions = Positions::from_games(Rules::TICTACTOE);
            (positions.bulk::<TicTacToeStones>(), vec![("table look-ups", positions.looked_up())])
        }),
        against_portable::<TicTacToeStones>("3×3 in bulk"),
        against_portable::<ConnectFourStones>("Connect Four in bulk"),
        against_portable::<GomokuStones>("15×15 in bulk"),
    ]
}

/// Judges each of so many `positions` so many `times` running.
fn large(name: &'static str, positions: usize, times: usize) -> Heat {
    Heat::new(name, Some(25.0), move || {
        let rules = "1024x1024,k=5".parse().expect("the rules are valid");
        let positions = Positions::scattered(rules, positions);
        let planes = positions.stones.iter().map(BitPlanes::of).collect();
        let repeat = |mut runner: Runner| -> Runner {
            Box::new(move || (0..times).map(|_| runner()).sum::<f64>() / times as f64)
        };
        let ours = positions.each(planes, move |stones| judge(rules, stones));
        (repeat(ours), vec![("`scan`", repeat(positions.scanned()))])
    })
}

/// Judges random games just before their end, when there is no run to stop at.
fn crowded(name: &'static str, side: usize) -> Heat {
    Heat::new(name, Some(10.0), move || {
        let rules = format!("{side}x{side},k=5").parse().expect("the rules are valid");
        let workload = Workload::of_games(rules, (1 << 20) / side.pow(2), 1);
        let before_the_end = |(moves, _): (&[Cell], _)| {
            let mut board = Grid::new(rules);
            assert!(moves[..moves.len() - 1].iter().all(|&cell| board.play(cell) == Ok(None)));
            (Arrangement::of(&board), Verdict::Ongoing)
        };
        let (stones, answers) = workload.games().map(before_the_end).unzip();
        let positions = Positions { rules, stones, answers };
        let planes = positions.stones.iter().map(BitPlanes::of).collect();
        (
            positions.each(planes, move |stones| judge(rules, stones)),
            vec![("`scan`", positions.scanned())],
        )
    })
}

/// What AVX2, and with it the `unsafe` call, gains.
fn against_portable<R: RawStones + 'static>(name: &'static str) -> Heat {
    Heat::new(name, None, || {
        let positions = Positions::from_games(R::RULES);
        (
            positions.bulk::<R>(),
            vec![("portable path", positions.each(positions.raw::<R>(), R::judge_portable))],
        )
    })
}

struct Positions {
    rules: Rules,
    stones: Vec<Arrangement>,
    answers: Vec<Verdict>,
}

impl Positions {
    /// Every other random game at its end, and the rest stopped at a random move.
    fn from_games(rules: Rules) -> Self {
        let mut rng = fastrand::Rng::with_seed(1);
        let workload = Workload::of_games(rules, POSITIONS, 1);
        let (stones, answers) = workload
            .games()
            .map(|(moves, _)| {
                let mut board = Grid::new(rules);
                let count = if rng.bool() { moves.len() } else { rng.usize(..moves.len()) };
                assert!(moves[..count].iter().all(|&cell| board.play(cell).is_ok()));
                (Arrangement::of(&board), Verdict::from(board.outcome()))
            })
            .unzip();
        Self { rules, stones, answers }
    }

    /// Positions with 1,000 stones each, anywhere.
    fn scattered(rules: Rules, count: usize) -> Self {
        let (size, mut rng) = (rules.size(), fastrand::Rng::with_seed(1));
        let mut position = || {
            let mut board = Grid::new(rules);
            while board.stone_count() < 1000 && board.outcome().is_none() {
                // A taken cell is refused, and another is drawn.
                let _ = board.play(Cell::new(rng.u16(..size.width()), rng.u16(..size.height())));
            }
            (Arrangement::of(&board), Verdict::from(board.outcome()))
        };
        let (stones, answers) = (0..count).map(|_| position()).unzip();
        Self { rules, stones, answers }
    }

    fn raw<R: RawStones>(&self) -> Vec<R> {
        self.stones.iter().filter_map(R::of).collect()
    }

    /// Times `judge_all` filling a slice of verdicts, which is checked off the clock.
    fn all<P: 'static>(
        &self,
        positions: Vec<P>,
        judge_all: impl Fn(&[P], &mut [Verdict]) + 'static,
    ) -> Runner {
        let answers = self.answers.clone();
        Box::new(move || {
            let mut verdicts = vec![Verdict::Both; answers.len()];
            let cost = time(answers.len(), || judge_all(black_box(&positions), &mut verdicts));
            assert!(verdicts == answers, "a position was misjudged");
            cost
        })
    }

    fn each<P: 'static>(
        &self,
        positions: Vec<P>,
        judge: impl Fn(&P) -> Verdict + 'static,
    ) -> Runner {
        self.all(positions, move |positions, verdicts| {
            verdicts
                .iter_mut()
                .zip(positions)
                .for_each(|(verdict, position)| *verdict = judge(position));
        })
    }

    fn bulk<R: RawStones + 'static>(&self) -> Runner {
        self.all(self.raw::<R>(), |positions, verdicts| {
            R::judge_all(positions, verdicts);
        })
    }

    fn scanned(&self) -> Runner {
        let rules = self.rules;
        self.each(self.stones.clone(), move |stones| scan::judge(black_box(rules), stones))
    }

    /// The usual way on 3×3: a table of 512 entries, looked up for each side.
    fn looked_up(&self) -> Runner {
        let wins: [u8; 512] = std::array::from_fn(|bits| {
            let alone = TicTacToeStones::from_bits([bits as u16, 0]).expect("nine bits fit");
            u8::from(scan::judge(self.rules, &alone) == Verdict::First)
        });
        use Verdict::{Both, Draw, First, Ongoing, Second};
        const VERDICTS: [Verdict; 8] = [Ongoing, First, Second, Both, Draw, First, Second, Both];
        self.each(self.raw::<TicTacToeStones>(), move |stones| {
            let [first, second] =
                Player::ALL.map(|player| usize::from(stones.bits()[player]) % 512);
            VERDICTS[usize::from(
                wins[first] + 2 * wins[second] + 4 * u8::from(first | second == 511),
            ) % 8]
        })
    }
}
