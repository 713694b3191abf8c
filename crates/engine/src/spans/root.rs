//! From a position to a move: the obvious cases, a look for a forced win, then deepening.

use super::search::{Choices, MAX_PLY, ONE_PLY, Search};
use super::state::State;
use super::threats::Points;
use crate::analysis::Analysis;
use crate::ranking::{Deepen, Iteration, Ranking};
use crate::rng::Rng;
use crate::score::{LIKELY_LOSS, Score, Value, WIN};
use crate::skill::Sight;
use crate::transposition::TranspositionTable;
use kinarow_core::spans::Point;
use kinarow_solver::{LimitReached, Meter};

const MAX_DEPTH: u32 = 60;
/// The most moves that the root tries, unless more are forced.
const WIDTH: usize = 40;
/// A player who minds only their own stones chooses among so many moves.
const GREEDY_CHOICES: usize = 4;

/// What the points of a table are to the caller.
pub(crate) trait Naming {
    type Move: Copy + Eq;

    fn name(&self, point: Point) -> Self::Move;

    /// Whether the side to move may play here, by rules that the table does not know.
    fn allows(&self, point: Point) -> bool;

    fn analysis(&self, line: &[Point], value: Value) -> Analysis<Self::Move>;
}

/// Ranks the best moves. It ranks none if each loses on the spot.
pub(crate) fn search<N: Naming>(
    (state, naming): (State, &N),
    (table, sight): (&TranspositionTable, Sight),
    ranking: &mut Ranking<N::Move>,
    meter: &mut Meter,
    rng: &mut Rng,
) {
    let search = Search::new(state, sight, table, meter);
    let mut root = Root { search, naming, order: Vec::new(), forced: None };
    if let Some(gaps) = root.search.state.win() {
        let mut win = naming.analysis(&gaps, WIN - gaps.len() as Value);
        win.is_proved = matches!(win.score, Score::Win { .. });
        ranking.settle(win);
    }
    if ranking.room() == 0 {
        return;
    }
    root.order_moves(rng);
    if sight == Sight::Own {
        let choice = rng.choice(&root.order[..root.order.len().min(GREEDY_CHOICES)]);
        return ranking.guess(choice.map(|point| naming.name(point)), Score::Estimate(0));
    }
    if ranking.is_empty()
        && let Some(win) = root.search.look_for_forced_win()
    {
        ranking.settle(root.analysis(win));
    }
    let estimate = Score::Estimate(root.search.state.estimate());
    ranking.guess(root.order.iter().map(|&point| naming.name(point)), estimate);
    // One move needs no choosing, only a score.
    let is_only_move = root.forced == Some(1) && ranking.room() == 1;
    ranking.deepen(&mut root, if is_only_move { 4 } else { MAX_DEPTH });
}

struct Root<'a, 'b, N> {
    search: Search<'a, 'b>,
    naming: &'a N,
    /// The moves, the likeliest first.
    order: Vec<Point>,
    /// Against a threat or a fork, how many moves may hold. They come first.
    forced: Option<usize>,
}

impl<N: Naming> Root<'_, '_, N> {
    fn order_moves(&mut self, rng: &mut Rng) {
        let Search { state, tally, sight, .. } = &mut self.search;
        let mut rated = state.rated_moves(tally, usize::MAX, *sight != Sight::Own);
        // Symmetric moves are alike. The first one searched wins a tie.
        rng.shuffle(&mut rated);
        rated.sort_by_key(|&(priority, _)| priority);
        self.order.extend(rated.iter().map(|&(_, point)| point));
        self.order.retain(|&point| self.naming.allows(point));
        if *sight == Sight::Own {
            return;
        }
        let (dangers, mover) = (state.dangers(), state.mover());
        let forced = match dangers.is_empty() {
            false => Some(state.blocks(&dangers)),
            true if *sight == Sight::Threats => state.fork_defences().map(|mut moves| {
                state.add_threatening_moves(&mut moves);
                moves
            }),
            true => None,
        };
        // Where the threats cannot all be blocked, the first one still is.
        let is_in =
            |points: Option<&[Point]>, point| points.is_some_and(|all| all.contains(&point));
        self.order.sort_by_cached_key(|&point| {
            let is_forced = is_in(forced.as_deref(), point);
            let gives_win = (is_forced || state.has_gravity) && {
                state.make(point);
                let gives_win = state.mover() != mover && state.win().is_some();
                state.undo();
                gives_win
            };
            (!is_forced, gives_win, !is_in(dangers.first().map(|gaps| &gaps[..]), point))
        });
        self.forced = forced.map(|moves| moves.len());
    }

    /// With the line that the table holds.
    fn analysis(&mut self, (best, value): (Point, Value)) -> Analysis<N::Move> {
        let (search, mut line, mut next) = (&mut self.search, Vec::new(), Some(best));
        while let Some(point) = next.filter(|&point| {
            let is_known = (point as usize) < search.state.spans.point_count();
            line.len() < MAX_PLY as usize && is_known && search.state.is_playable(point)
        }) {
            let ends_game = search.state.ends_game(point);
            line.push(point);
            search.state.make(point);
            let (state, dangers) = (&search.state, search.state.dangers());
            let block = || state.blocks(&dangers).first().or(dangers.first()?.first()).copied();
            let remembered = || search.table.get(search.key(), 0)?.best;
            next = state.win().map(|gaps| gaps[0]).or_else(remembered).or_else(block);
            next = next.filter(|_| !ends_game);
        }
        line.iter().for_each(|_| search.state.undo());
        self.naming.analysis(&line, value)
    }
}

impl<'b, N: Naming> Deepen<'b, N::Move> for Root<'_, 'b, N> {
    fn meter(&mut self) -> &mut Meter<'b> {
        self.search.meter
    }

    fn iterate(
        &mut self,
        depth: u32,
        excluded: &[N::Move],
        hint: Option<N::Move>,
    ) -> Iteration<N::Move> {
        let (naming, state) = (self.naming, &self.search.state);
        if let Some(place) = self.order.iter().position(|&point| Some(naming.name(point)) == hint) {
            self.order[..=place].rotate_right(1);
        }
        let mut open =
            self.order.iter().copied().filter(|&at| !excluded.contains(&naming.name(at)));
        if state.win().is_some()
            && let Some(point) = open.clone().find(|&point| state.ends_game(point))
        {
            return Iteration::Done(self.analysis((point, WIN - 1)));
        }
        let moves: Points = open.by_ref().take(WIDTH + self.forced.unwrap_or(0)).collect();
        let is_complete = self.forced.is_some() || open.next().is_none();
        let choices = Choices { moves, is_complete, is_forced: false };
        self.search.best = None;
        let result = self.search.best_of(&choices, [-WIN, WIN], depth as i32 * ONE_PLY, 0);
        match (result, self.search.best) {
            (Ok((value, _)), Some((best, _))) => Iteration::Done(self.analysis((best, value))),
            (Ok(_), None) => Iteration::NoMove,
            // The moves not yet tried may hold out.
            (Err(LimitReached), best) => Iteration::Stopped(
                best.map(|(best, value)| self.analysis((best, value.max(LIKELY_LOSS)))),
            ),
        }
    }
}
