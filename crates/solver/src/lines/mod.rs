//! Exact values of a [`LineGame`].

mod boxes;
mod search;

use crate::driver::Driver;
use crate::meter::Meter;
use crate::mnk::{self, Outline};
use crate::query::Query;
use crate::roomy::Finish;
use crate::score::{self, Score};
use crate::solution::{MoveValue, Solution, Unknown};
use crate::solver::{Game, Solver, Task};
use crate::threats::State;
use crate::worker::Halted;
use boxes::Cuboid;
use kinarow_core::spans::Point;
use kinarow_core::{LineGame, Outcome, Player, Rules, Turn};

/// A node of the m,n,k search looks at the pairs of cells in each line, and sums the lines' weights in
/// 32 bits. That bounds the sum of the squares of their lengths.
const MOST_PAIRS_FOR_MNK: usize = 1 << 16;
/// With more empty cells the threat searches run too.
const MOST_CELLS_FOR_FULL_SEARCH: Score = 40;
/// What goes into the distance of a win that they have found. That of 4×4×4 is out of anybody's reach.
const NODES_FOR_DISTANCE: u64 = 10_000_000;

impl Solver {
    /// As [`solve`](Self::solve), for a game that is given by its winning lines.
    ///
    /// ```
    /// use kinarow_core::{LineGame, Outcome, Player};
    /// use kinarow_solver::{Query, Solver};
    ///
    /// let cube = LineGame::new_box(&[3, 3, 3], 3)?;
    /// let solution = Solver::new().solve_lines(&cube, Query::new())?;
    /// assert_eq!((solution.outcome, solution.plies), (Outcome::Win(Player::First), Some(7)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Unknown`], if the limit is reached before the winner is proved.
    pub fn solve_lines<'a>(
        &mut self,
        game: &LineGame,
        query: impl Into<Query<'a>>,
    ) -> Result<Solution<u32>, Unknown> {
        let Query { is_weak, has_all_moves, limit } = query.into();
        let (mut meter, cuboid) = (Meter::start(limit), Cuboid::of(game));
        let mut solve = |game: &LineGame, meter: &mut Meter| {
            self.solve_line_position(game, cuboid.as_ref(), is_weak, meter)
        };
        let mut solution =
            solve(game, &mut meter).map_err(|cause| Unknown::new(cause, meter.nodes()))?;
        let mut next = game.clone();
        for cell in game.legal_cells().take_while(|_| has_all_moves) {
            next.play(cell).expect("the move is legal");
            let after = meter.check().map_err(Halted::from).and_then(|()| solve(&next, &mut meter));
            let value =
                after.and_then(|after| MoveValue::new(cell, 1, &after, is_weak, empty_count(game)));
            next.undo();
            solution.all_moves.push(value.map_err(|cause| Unknown::new(cause, meter.nodes())));
            if value.is_err() {
                break;
            }
        }
        Ok(Solution { nodes: meter.nodes(), ..solution })
    }

    fn solve_line_position(
        &mut self,
        game: &LineGame,
        cuboid: Option<&Cuboid>,
        is_weak: bool,
        meter: &mut Meter,
    ) -> Result<Solution<u32>, Halted> {
        if let Some(outcome) = game.outcome() {
            return Ok(Solution::new(outcome, (!is_weak).then_some(0), None));
        }
        if let Some(board) = cuboid.and_then(|cuboid| cuboid.to_board(game)) {
            let Solution { outcome, plies, best, .. } =
                self.solve_position(&board, is_weak, meter)?;
            return Ok(Solution::new(outcome, plies, best.and_then(|mv| boxes::point(&board, mv))));
        }
        let mut full = |solver: &mut Self, meter: &mut Meter| {
            solver.solve_lines_fully(game, cuboid, is_weak, meter)
        };
        if game.has_gravity() || empty_count(game) <= MOST_CELLS_FOR_FULL_SEARCH || is_dead(game) {
            return full(self, meter);
        }
        let turn = match game.to_move() {
            Player::First => Turn::START,
            Player::Second => Turn::START.after_stone(Rules::GOMOKU),
        };
        let small_box = cuboid.filter(|_| game.cell_count() <= mnk::MAX_CELLS);
        let state = State::of_lines(game, small_box.map_or_else(Vec::new, Cuboid::symmetries));
        match self.race(state, turn, meter, &mut full)? {
            Finish::Full(solution) => Ok(solution),
            Finish::Threats { winner, line, .. } => {
                let weak = Solution::new(Outcome::Win(winner), None, line.points.first().copied());
                let strong =
                    (!is_weak).then(|| meter.within(NODES_FOR_DISTANCE, |meter| full(self, meter)));
                Ok(strong.and_then(Result::ok).unwrap_or(weak))
            }
        }
    }

    fn solve_lines_fully(
        &mut self,
        game: &LineGame,
        cuboid: Option<&Cuboid>,
        is_weak: bool,
        meter: &mut Meter,
    ) -> Result<Solution<u32>, Halted> {
        let (empty, any_move) = (empty_count(game), game.legal_cells().next());
        let (score, best) = match is_dead(game) {
            true => (0, None),
            false => self.drive_lines(game, cuboid, is_weak, meter)?,
        };
        let plies = (!is_weak).then(|| score::plies(empty, score));
        Ok(Solution::new(score::outcome(game.to_move(), score), plies, best.or(any_move)))
    }

    fn drive_lines(
        &mut self,
        game: &LineGame,
        cuboid: Option<&Cuboid>,
        is_weak: bool,
        meter: &mut Meter,
    ) -> Result<(Score, Option<Point>), Halted> {
        let (empty, cells) = (empty_count(game), 0..game.cell_count() as Point);
        let solve = |driver: &mut Driver<Point>| driver.solve(is_weak);
        let mut start = game.clone();
        while start.undo().is_some() {}
        let task = |is_parallel| Task { game: Game::Lines(start), empty, is_parallel };
        let pairs: usize = game.lines().map(|line| line.len().pow(2)).sum();
        if game.has_gravity() || cells.len() > mnk::MAX_CELLS || pairs > MOST_PAIRS_FOR_MNK {
            return self.drive_with(&search::Root::new(game), task(false), meter, solve);
        }
        let own = |side| cells.clone().filter(|&cell| game.stone(cell) == Some(side)).collect();
        let outline = Outline {
            moves: cells.clone().collect(),
            stones: [game.to_move(), game.to_move().opponent()].map(own),
            symmetries: cuboid.map_or_else(Vec::new, Cuboid::symmetries),
            empty_count: empty,
            any_move: game.legal_cells().next(),
        };
        let prover = outline.prover(game.lines().map(|line| line.iter().copied()));
        self.drive_with(&*prover, task(true), meter, solve)
    }
}

fn empty_count(game: &LineGame) -> Score {
    (game.cell_count() - game.moves().len()) as Score
}

/// Whether every line holds stones of both sides.
fn is_dead(game: &LineGame) -> bool {
    let holds = |line: &[Point], side| line.iter().any(|&cell| game.stone(cell) == Some(side));
    game.lines().all(|line| Player::ALL.into_iter().all(|side| holds(line, side)))
}
