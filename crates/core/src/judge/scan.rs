//! The baseline judge: looks for the start of a run at every cell of the board.
//!
//! It needs no last move and keeps no state, which makes it the oracle for the tests and the
//! yardstick for the benchmarks. [`judge`](crate::judge()) gives the same answers faster.
//!
//! ```
//! use kinarow_core::{Arrangement, Player, Rules, Verdict, scan};
//!
//! let mut stones = Arrangement::new(Rules::TICTACTOE.size());
//! for name in ["a3", "b2", "c1"] {
//!     stones.place(name.parse()?, Player::Second)?;
//! }
//! assert_eq!(scan::judge(Rules::TICTACTOE, &stones), Verdict::Second);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use crate::geometry::{Cell, Direction, Surface};
use crate::rules::{Outcome, Reason, Rules, Verdict};
use crate::stones::{Player, Run, Stones, starts_run};

/// What the stones show under the rules. The size is that of `stones`.
///
/// Of renju's fouls it sees only the overline, since the others depend on which stone came last.
pub fn judge(rules: Rules, stones: &impl Stones) -> Verdict {
    verdict(rules, stones, endings(rules, stones))
}

/// Calls `found` with each run of `length` or more stones, once.
pub(crate) fn for_each_run(
    surface: Surface,
    stones: &impl Stones,
    length: u16,
    mut found: impl FnMut(Run),
) {
    let size = stones.size();
    if surface != Surface::flat(size) {
        return for_each_wrapped_run(surface, stones, length, found);
    }
    for row in 0..size.height() {
        for col in 0..size.width() {
            let start = Cell { col, row };
            let Some(player) = stones.stone(start) else { continue };
            for direction in Direction::ALL {
                if starts_run(stones, start, player, direction, length) {
                    stones.run(start, direction).into_iter().for_each(&mut found);
                }
            }
        }
    }
}

fn for_each_wrapped_run(
    surface: Surface,
    stones: &impl Stones,
    length: u16,
    mut found: impl FnMut(Run),
) {
    for (cell, player) in surface.size.cells().filter_map(|cell| Some((cell, stones.stone(cell)?)))
    {
        for direction in Direction::ALL {
            let before = surface.step(cell, direction, -1).and_then(|before| stones.stone(before));
            let may_start = before != Some(player)
                || (cell.col == 0 || cell.row == 0) && surface.ring_start(cell, direction) == cell;
            let run = may_start
                .then(|| surface.run(|at| stones.stone(at), cell, direction, u32::MAX))
                .flatten();
            run.filter(|run| run.start == cell && run.length() >= length)
                .into_iter()
                .for_each(&mut found);
        }
    }
}

/// For each side, how its runs end the game, if they do. A five comes before an overline.
pub(crate) fn endings(rules: Rules, stones: &impl Stones) -> [Option<Reason>; 2] {
    let mut endings = [None; 2];
    for_each_run(rules.with_size(stones.size()).surface(), stones, rules.k(), |run| {
        let ending = &mut endings[run.player()];
        if *ending != Some(Reason::Line) {
            *ending = rules.ends_game(run).or(*ending);
        }
    });
    endings
}

#[inline]
pub(crate) fn verdict(rules: Rules, stones: &impl Stones, endings: [Option<Reason>; 2]) -> Verdict {
    Verdict::from(match endings {
        [Some(_), Some(_)] => return Verdict::Both,
        [Some(reason), None] => Some(rules.outcome(Player::First, reason)),
        [None, Some(reason)] => Some(rules.outcome(Player::Second, reason)),
        [None, None] => stones.empty_cells().next().is_none().then_some(Outcome::Draw),
    })
}
