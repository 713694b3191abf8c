//! From a board to a move: the obvious cases, a look for a forced win, then deepening.

use super::features::Danger;
use super::model::OwnModel;
use super::moves;
use super::point::{Point, PointSet, SIDE};
use super::search::{MAX_PLY, Search};
use super::state::State;
use super::team::{Path, Team};
use super::threat::Threat;
use super::weights::UNIT;
use crate::analysis::Analysis;
use crate::ranking::{Deepen, Iteration, Ranking};
use crate::rng::Rng;
use crate::score::{self, LIKELY_LOSS, Score, Value, WIN};
use crate::stage;
use crate::transposition::LastTable;
use crate::view::View;
use kinarow_core::{Cell, Move, Player, RuleWord, Rules, Stones};
use kinarow_solver::{Limit, Meter};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

const MAX_DEPTH: u32 = 100;

/// On a larger board, the search sees a window of this side.
pub(crate) const WINDOW_SIDE: u16 = SIDE as u16;

/// Whether this search can play under these rules.
pub(crate) fn serves(rules: Rules) -> bool {
    rules.k() == 5
        && rules.uses_only(&[RuleWord::Exact, RuleWord::Blockable, RuleWord::Renju, RuleWord::Omok])
}

/// Ranks the best moves. It ranks none if every cell is a foul.
///
/// Further threads run the same search as a [`Team`]. Only the first one's ranking counts.
pub(crate) fn search(
    view: &View,
    (model, last_table, threads): (&mut OwnModel, &mut LastTable, usize),
    ranking: &mut Ranking,
    meter: &mut Meter,
    rng: &mut Rng,
) {
    let rules = view.rules;
    if Player::ALL.iter().all(|&player| view.stones.stones(player).next().is_none())
        && let Some(centre) = view.centre()
    {
        ranking.settle(Analysis::of(centre.into(), Score::Estimate(0)));
    }
    if ranking.room() == 0 {
        return;
    }
    let (tables, table, is_done) =
        (model.tables(rules), last_table.of(rules, threads), &AtomicBool::new(false));
    let (paths, count): (Vec<_>, _) = ((0..threads).map(|_| Path::new()).collect(), ranking.room());
    let rank = |thread, ranking: &mut Ranking, meter: &mut Meter, rng: &mut Rng| {
        let search = Search::new(State::new(tables, view), table, Team::of(&paths, thread), meter);
        let mut root = Root { search, view, is_helper: thread > 0, values: BTreeMap::new() };
        root.rank(ranking, rng);
        root.search.state.met_tangle.get()
    };
    let met_tangle = thread::scope(|scope| {
        let help = |thread| {
            let mut rng = Rng::new(rng.seed());
            thread::Builder::new().spawn_scoped(scope, move || {
                let (mut meter, mut ignore) =
                    (Meter::start(Limit::new().with_stop(is_done)), |_: &[_]| ());
                let ranking = &mut Ranking::new(count, &mut ignore);
                (rank(thread, ranking, &mut meter, &mut rng), meter.nodes())
            })
        };
        let helpers: Vec<_> = (1..threads).map(help).map_while(Result::ok).collect();
        // Also if the caller's callback panics.
        let stop_helpers = StopOnDrop(is_done);
        let mut met_tangle = rank(0, ranking, meter, rng);
        drop(stop_helpers);
        for (also_met, nodes) in helpers.into_iter().filter_map(|helper| helper.join().ok()) {
            met_tangle |= also_met;
            meter.add_nodes(nodes);
        }
        met_tangle
    });
    if met_tangle {
        last_table.forget();
    }
}

/// Tells the helpers to stop when it is dropped.
struct StopOnDrop<'a>(&'a AtomicBool);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

struct Root<'a, 'b> {
    search: Search<'a, 'b>,
    view: &'a View,
    /// A helper leaves the VCT to the first thread.
    is_helper: bool,
    /// The last value of each move that an iteration has ranked.
    values: BTreeMap<Point, Value>,
}

impl Root<'_, '_> {
    fn rank(&mut self, ranking: &mut Ranking, rng: &mut Rng) {
        let search = &mut self.search;
        let (state, mut choices) = (&mut search.state, Vec::new());
        state.rate(state.choices().filter(|point| !state.is_foul(point)), &mut choices);
        // Symmetric moves have the same logit. The first one searched wins a tie.
        rng.shuffle(&mut choices);
        choices.sort_by_key(|candidate| Reverse(candidate.logit()));
        // One move needs no choosing, only a score.
        let max_depth = if choices.len() == 1 && ranking.room() == 1 { 4 } else { MAX_DEPTH };
        let known = match search.outright_win(0) {
            Some(win) => search.obvious_move().map(|point| (point, win)),
            None if choices.is_empty() => search.last_resort(),
            None if ranking.is_empty() && !self.is_helper => search.look_for_forced_win(max_depth),
            None => None,
        };
        known.into_iter().for_each(|best| ranking.settle(self.analysis(best)));
        let likely =
            choices.iter().map(|candidate| self.view.on_board(candidate.point().cell()).into());
        ranking.guess(likely, Score::Estimate(self.search.estimate()));
        ranking.deepen(self, max_depth);
    }

    fn analysis(&mut self, (best, value): (Point, Value)) -> Analysis {
        let line = self.search.line(best);
        let value = if self.search.state.met_tangle.get() { score::unproven(value) } else { value };
        self.view.analysis(line, value)
    }
}

impl<'b> Deepen<'b> for Root<'_, 'b> {
    fn meter(&mut self) -> &mut Meter<'b> {
        self.search.meter
    }

    fn iterate(&mut self, depth: u32, excluded: &[Move], hint: Option<Move>) -> Iteration {
        let (search, point) = (&mut self.search, |&mv: &Move| self.view.in_view(mv).map(Point::of));
        search.excluded = PointSet::default();
        excluded.iter().filter_map(point).for_each(|point| search.excluded.set(point, true));
        search.best = None;
        let state = &search.state;
        let five =
            state.making(state.mover(), Threat::Five).find(|&point| !search.excluded.has(point));
        if let Some(five) = five {
            return Iteration::Done(self.analysis((five, WIN - 1)));
        }
        let hint = hint.as_ref().and_then(point);
        let expected = hint.and_then(|hint| self.values.get(&hint).copied());
        match (search.root(depth as i32 * UNIT, hint, expected), search.best) {
            (Ok(value), Some((best, _))) => {
                self.values.insert(best, value);
                Iteration::Done(self.analysis((best, value)))
            }
            (Ok(_), None) => match search.last_resort() {
                Some(best) => Iteration::Done(self.analysis(best)),
                None => Iteration::NoMove,
            },
            // The moves not yet tried may hold out.
            (Err(_), best) => Iteration::Stopped(
                best.map(|(best, value)| self.analysis((best, value.max(LIKELY_LOSS)))),
            ),
        }
    }
}

impl Search<'_, '_> {
    /// Spends a sixteenth of the limit on a search for a VCT.
    fn look_for_forced_win(&mut self, max_depth: u32) -> Option<(Point, Value)> {
        stage::begin(self.meter, 16);
        let max_depth = max_depth.min(self.meter.limit().depth.unwrap_or(u32::MAX));
        for depth in 0..=max_depth.min(MAX_DEPTH / 4) {
            if self.vct(depth as i32 * UNIT, 0) != Ok(None) {
                break;
            }
        }
        self.meter.end_stage();
        let proof = self.table.get(self.state.key(), 0).filter(|entry| entry.proves_win())?;
        Some((Point::best_of(proof)?, proof.value))
    }

    /// When no choice is left, the game is lost or all near cells are fouls. Blocks what it can.
    fn last_resort(&self) -> Option<(Point, Value)> {
        let state = &self.state;
        let legal =
            state.empty.iter().filter(|&point| !self.excluded.has(point) && !state.is_foul(point));
        // Among equals, the one nearest the centre.
        let size = state.rules.size();
        let off_centre = |point: Point| {
            point.cell().col.abs_diff(size.width() / 2)
                + point.cell().row.abs_diff(size.height() / 2)
        };
        let threat = |point| state.cross_threat(state.opponent(), point).threat;
        let point = legal.max_by_key(|&point| (threat(point), Reverse(off_centre(point))))?;
        let value = match state.danger() {
            _ if self.faces_four() => -(WIN - 2),
            Danger::Unstoppable => -(WIN - 4),
            _ => 0,
        };
        Some((point, value))
    }

    /// A five, the block of a four, or an unstoppable threat.
    fn obvious_move(&self) -> Option<Point> {
        let (state, mover) = (&self.state, self.state.mover());
        let blocks = state.making(state.opponent(), Threat::Five);
        (state.making(mover, Threat::Five))
            .chain(blocks.filter(|&point| !state.is_foul(point)))
            .chain(state.making(mover, Threat::Unstoppable))
            .next()
    }

    /// The line that the table holds after `best`, as far as it is legal.
    fn line(&mut self, best: Point) -> Vec<Cell> {
        let (mut line, mut next) = (Vec::new(), Some(best));
        while let Some(point) = next.filter(|_| line.len() < MAX_PLY as usize)
            && (line.is_empty() || self.state.empty.has(point) && !self.state.is_foul(point))
        {
            let wins = self.state.cross_threat(self.state.mover(), point).threat == Threat::Five;
            line.push(point.cell());
            self.state.make(point);
            let remembered = || Point::best_of(self.table.get(self.state.key(), 0)?);
            next = self.obvious_move().or_else(remembered).or_else(|| self.likeliest_defence());
            next = next.filter(|_| !wins);
        }
        line.iter().for_each(|_| self.state.undo());
        line
    }

    /// The threat searches do not store the defender's moves, since all of them lose.
    fn likeliest_defence(&mut self) -> Option<Point> {
        let (state, mut list) = (&mut self.state, Vec::new());
        let defends = |point| state.danger() == Danger::Unstoppable && !state.is_foul(point);
        state.rate(state.choices().filter(defends), &mut list);
        moves::take_best(&mut list).map(|candidate| candidate.point())
    }
}
