//! A solve with too many empty cells for a full search to be likely to end. It takes turns with a
//! threat search for each side.

use crate::meter::Meter;
use crate::solution::Solution;
use crate::solver::Solver;
use crate::threats::{Line, State, ThreatSearch};
use crate::win_search::{FIRST_NODES, Question, WinSearch};
use crate::worker::Halted;
use kinarow_core::{Board, Outcome, Player, Turn};

/// The side that is not to move gets one node for so many of the mover's.
const SHARE_OF_OTHER_SIDE: u64 = 8;
/// And so does the full search, whose nodes cost far more.
const SHARE_OF_FULL_SEARCH: u64 = 128;
/// A shorter turn would not pay for setting the full search up.
const SHORTEST_FULL_TURN: u64 = 256;
/// From turns of so many nodes on, the full search gets a quarter.
const LONG_TURN: u64 = 1 << 24;

/// Which search has ended first.
pub(crate) enum Finish<T> {
    Threats { winner: Player, line: Line, search: Box<ThreatSearch> },
    Full(T),
}

impl Solver {
    /// Solves an unfinished position under rules that have threats. It has no `plies` if they were not
    /// proved in time.
    pub(crate) fn solve_roomy(
        &mut self,
        board: &impl Board,
        is_weak: bool,
        meter: &mut Meter,
    ) -> Result<Solution, Halted> {
        let state = State::of(board, meter)?;
        let mut full =
            |solver: &mut Self, meter: &mut Meter| solver.solve_fully(board, is_weak, meter);
        let (attacker, line, search) = match self.race(state, board.turn(), meter, &mut full)? {
            Finish::Threats { winner, line, search } => (winner, line, search),
            Finish::Full(solution) => return Ok(solution),
        };
        let mut win = search.to_win(line);
        if !is_weak {
            let question = Question {
                attacker,
                by: None,
                stones: u32::MAX,
                nodes_to_shorten: u64::MAX,
                needs_line: true,
            };
            win = WinSearch::after(question, *search, win)
                .run(self, board, meter)?
                .expect("it has a win");
        }
        let plies = win.is_least.then_some(win.plies);
        Ok(Solution::new(Outcome::Win(attacker), plies, win.line.first().copied()))
    }

    /// Gives ever longer turns to the threat searches and to the `full` one, which starts anew each time.
    pub(crate) fn race<T>(
        &mut self,
        state: State,
        turn: Turn,
        meter: &mut Meter,
        full: &mut dyn FnMut(&mut Self, &mut Meter) -> Result<T, Halted>,
    ) -> Result<Finish<T>, Halted> {
        let sides = [(turn.player(), 1), (turn.player().opponent(), SHARE_OF_OTHER_SIDE)];
        let mut searches = Vec::from(sides.map(|(side, parts)| {
            let bytes = self.memory_limit / 2 / parts as usize;
            (side, parts, ThreatSearch::new(state.clone(), turn, side, None, u32::MAX, bytes))
        }));
        let mut nodes = FIRST_NODES;
        loop {
            let mut index = 0;
            while let Some((winner, parts, search)) = searches.get_mut(index) {
                let share = nodes / *parts;
                match self.work(meter, |worker| search.next_win(share, worker)) {
                    Ok(Some(line)) => {
                        let (winner, search) = (*winner, Box::new(searches.swap_remove(index).2));
                        return Ok(Finish::Threats { winner, line, search });
                    }
                    Err(Halted::Interrupted) => index += 1,
                    Ok(None) | Err(_) => _ = searches.remove(index),
                }
                meter.check()?;
            }
            let share = if nodes < LONG_TURN { nodes / SHARE_OF_FULL_SEARCH } else { nodes / 4 };
            let share = if searches.is_empty() { u64::MAX } else { share };
            if share >= SHORTEST_FULL_TURN {
                match meter.within(share, |meter| full(self, meter)) {
                    Err(Halted::Interrupted) => meter.check()?,
                    Err(Halted::TooDeep) if !searches.is_empty() => {}
                    answer => return answer.map(Finish::Full),
                }
            }
            nodes = nodes.saturating_mul(2);
        }
    }
}
