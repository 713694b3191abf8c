//! Alpha-beta over the best few moves of each position.

use super::evaluation::{self, Effect};
use super::root;
use crate::analysis::Analysis;
use crate::fouls;
use crate::ranking::{Deepen, Iteration};
use crate::score::{self, MAX_ESTIMATE, Value, WIN};
use kinarow_core::{Board, Cell, Move, Outcome, Player};
use kinarow_solver::{LimitReached, Meter};
use smallvec::SmallVec;
use std::cmp::Reverse;

pub(super) const MAX_DEPTH: u32 = 64;
/// How many moves a position tries, unless they all lose.
const BEAM: usize = 10;
/// How many cells the root tries, and hands down. It bounds a node's cost on a crowded board.
pub(super) const POOL: usize = 256;

type Rated = (Cell, Effect);
/// A value, and the line that leads to it, last move first.
type Found = (Value, Line);
/// Nearly every line is this short, so handing one up the tree allocates nothing.
type Line = SmallVec<[Cell; 8]>;

pub(super) struct Search<'a, 'b, B> {
    board: B,
    meter: &'a mut Meter<'b>,
    /// The worth of each side's spans, counted from the root.
    worth: [i64; 2],
    /// The root's moves, best first.
    moves: Vec<Rated>,
    /// The cells that the root's replies are drawn from.
    pool: Vec<Rated>,
    scratch: Vec<Option<Player>>,
    /// Whether some cell was left out because it could not be judged.
    pub(super) met_tangle: bool,
}

impl<'b, B: Board> Deepen<'b> for Search<'_, 'b, B> {
    fn meter(&mut self) -> &mut Meter<'b> {
        self.meter
    }

    fn iterate(&mut self, depth: u32, excluded: &[Move], _: Option<Move>) -> Iteration {
        let open = |moves: &[Rated]| -> Vec<Rated> {
            moves.iter().copied().filter(|&(cell, _)| !excluded.contains(&cell.into())).collect()
        };
        // The rest of the pool loses, at the latest to the other side's next turn.
        let stones = self.board.turn().stones_left() + self.board.rules().stones_per_turn();
        let (moves, most) = match open(&self.moves) {
            moves if moves.is_empty() && self.moves.len() < POOL => {
                (open(&self.pool), Value::from(stones) - WIN)
            }
            moves => (moves, WIN),
        };
        let pool: Vec<_> = self.pool.iter().map(|&(cell, _)| cell).collect();
        let Ok((value, line)) = self.best_of(&moves, &pool, [-WIN, WIN], depth, 0) else {
            return Iteration::Stopped(None);
        };
        let Some(&best) = line.last() else { return Iteration::NoMove };
        self.moves.sort_by_key(|&(cell, _)| (!excluded.contains(&cell.into()), cell != best));
        let value =
            if self.met_tangle { score::unproven(value.min(most)) } else { value.min(most) };
        let line = line.into_iter().rev().map(Move::from).collect();
        Iteration::Done(Analysis::along(line, score::from_value(value)))
    }
}

impl<'a, 'b, B: Board> Search<'a, 'b, B> {
    /// A search among `moves` and, once they are all excluded, the rest of the `pool`.
    pub(super) fn new(
        board: B,
        meter: &'a mut Meter<'b>,
        moves: &[Cell],
        pool: &[Cell],
    ) -> Result<Self, LimitReached> {
        let mut search = Self {
            board,
            meter,
            worth: [0; 2],
            moves: vec![],
            pool: vec![],
            scratch: vec![],
            met_tangle: false,
        };
        search.moves = search.rate(moves)?.into_iter().take(POOL).collect();
        search.pool = search.rate(pool)?.into_iter().take(POOL).collect();
        Ok(search)
    }

    fn best_of(
        &mut self,
        moves: &[Rated],
        pool: &[Cell],
        [alpha, beta]: [Value; 2],
        depth: u32,
        ply: i32,
    ) -> Result<Found, LimitReached> {
        let mut best = (if moves.is_empty() { 0 } else { -WIN }, Line::new());
        let beam = if ply == 0 { 2 * BEAM } else { BEAM };
        for (rank, &(cell, effect)) in moves.iter().enumerate() {
            if best.0 >= beta || rank >= beam && !score::is_win(-best.0) {
                break;
            }
            let range = [alpha.max(best.0), beta];
            let (value, mut line) = self.try_move((cell, effect), pool, range, depth, ply)?;
            if value > best.0 {
                line.push(cell);
                best = (value, line);
            }
        }
        Ok(best)
    }

    /// The value of a move for the side that makes it, and the line after it.
    fn try_move(
        &mut self,
        (cell, effect): Rated,
        pool: &[Cell],
        [alpha, beta]: [Value; 2],
        depth: u32,
        ply: i32,
    ) -> Result<Found, LimitReached> {
        self.meter.count_node()?;
        let (mover, worth) = (self.board.to_move(), self.worth);
        let token = self.board.make(cell).expect("the pool holds only legal cells");
        self.worth[mover] += effect.gained;
        self.worth[mover.opponent()] -= effect.spoilt;
        let found = match self.board.outcome() {
            Some(Outcome::Draw) => Ok((0, Line::new())),
            Some(Outcome::Win(winner)) if winner == mover => Ok((WIN - ply - 1, Line::new())),
            Some(Outcome::Win(_)) => Ok((-(WIN - ply - 1), Line::new())),
            None if depth == 1 => Ok((self.estimate(mover), Line::new())),
            None => {
                let pool = self.pool_after(cell, pool);
                let (sign, range) = if self.board.to_move() == mover {
                    (1, [alpha, beta])
                } else {
                    (-1, [-beta, -alpha])
                };
                self.rate(&pool)
                    .and_then(|mut moves| {
                        moves.retain(|&(cell, _)| !self.is_foul(cell));
                        self.best_of(&moves, &pool, range, depth - 1, ply + 1)
                    })
                    .map(|(value, line)| (sign * value, line))
            }
        };
        self.worth = worth;
        self.board.undo(token).expect("this was the last move");
        found
    }

    /// Whether the side to move would lose by playing here, or might. Such a cell is no move.
    fn is_foul(&mut self, cell: Cell) -> bool {
        let foul = fouls::is_foul(self.board.rules(), &self.board, self.board.to_move(), cell);
        self.met_tangle |= foul.is_err();
        foul.unwrap_or(true)
    }

    /// The pool, less the cell just played, plus those that it brings into play.
    fn pool_after(&self, played: Cell, pool: &[Cell]) -> Vec<Cell> {
        let board = &self.board;
        if board.rules().has_gravity() {
            let others = pool.iter().copied().filter(|cell| cell.col != played.col);
            return others.chain(board.landing(played.col)).collect();
        }
        let near = root::around(board.rules(), played).filter(|&cell| board.stone(cell).is_none());
        let near: SmallVec<[Cell; 25]> = near.collect();
        let far = pool.iter().filter(|&cell| *cell != played && !near.contains(cell));
        near.iter().chain(far).copied().collect()
    }

    /// The cells with their effects, the most desirable first.
    fn rate(&mut self, cells: &[Cell]) -> Result<Vec<Rated>, LimitReached> {
        let mut rated = Vec::with_capacity(cells.len());
        // With a large k, rating is where the time goes.
        for chunk in cells.chunks(32) {
            self.meter.check()?;
            for &cell in chunk {
                rated.push((cell, evaluation::effect(&self.board, cell, &mut self.scratch)));
            }
        }
        // A span that is nearly full gains more than it is worth, so spoiling counts double.
        rated.sort_by_key(|(_, effect)| Reverse(self.sign() * (effect.gained + 2 * effect.spoilt)));
        Ok(rated)
    }

    /// For `player`. The spans of the side to move count for more, as it fills them first.
    fn estimate(&self, player: Player) -> Value {
        let weighed = |side| self.worth[side] * if side == self.board.to_move() { 3 } else { 2 };
        let lead = self.sign() * (weighed(player) - weighed(player.opponent())) / 2;
        lead.clamp((-MAX_ESTIMATE).into(), MAX_ESTIMATE.into()) as Value
    }

    /// Under misère, full spans are a burden.
    fn sign(&self) -> i64 {
        if self.board.rules().is_misere() { -1 } else { 1 }
    }
}
