//! From a board to a move: the obvious cases, a look for a forced win, then deepening.

use super::features::Danger;
use super::field::Field;
use super::model::Model;
use super::moves;
use super::search::{MAX_PLY, Search};
use super::threat::Threat;
use super::weights::UNIT;
use crate::analysis::Analysis;
use crate::dice::Dice;
use crate::limit::{Budget, Limit, Spent};
use crate::memo::Memos;
use crate::point::{Point, PointSet, SIDE};
use crate::ranking::{Deepen, Ranking, Round};
use crate::score::{self, DOOMED, Score, Value, WIN};
use kinarow_core::{Board, Cell, Move, RuleWord, Rules};
use std::cmp::Reverse;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

const MAX_ROUNDS: u32 = 100;

/// Whether this search can play under these rules.
pub(crate) fn serves(rules: Rules) -> bool {
    rules.k() == 5
        && rules.uses_only(&[RuleWord::Exact, RuleWord::Blockable, RuleWord::Renju, RuleWord::Omok])
        && usize::from(rules.size().longer_side()) <= SIDE
}

/// Ranks the best moves. It ranks none if every cell is a foul.
///
/// Further threads search the same position, and help only by what they leave in the memo.
pub(crate) fn search(
    board: &impl Board,
    (memos, threads): (&mut Memos, usize),
    ranking: &mut Ranking,
    budget: &mut Budget,
    dice: &mut Dice,
) {
    let (rules, size) = (board.rules(), board.size());
    if board.stone_count() == 0 {
        let centre = Cell::new(size.width() / 2, size.height() / 2);
        ranking.settle(Analysis::of(centre.into(), Score::Estimate(0)));
    }
    if ranking.room() == 0 {
        return;
    }
    let (memo, is_done) = (memos.of(rules), &AtomicBool::new(false));
    let rank = |ranking: &mut Ranking, budget: &mut Budget, dice: &mut Dice, lead| {
        let search = Search::new(Field::new(Model::of(rules), board), memo, budget);
        let mut root = Root { search, board, lead };
        root.rank(ranking, dice);
        root.search.field.met_tangle.get()
    };
    let met_tangle = thread::scope(|scope| {
        let help = |index: usize| {
            let (mut dice, lead) = (Dice::new(dice.seed()), (index % 4) as i32 * UNIT / 2);
            thread::Builder::new().spawn_scoped(scope, move || {
                let mut budget = Budget::start(Limit::new().with_stop(is_done));
                (
                    rank(&mut Ranking::new(1, &mut |_| ()), &mut budget, &mut dice, lead),
                    budget.nodes,
                )
            })
        };
        let helpers: Vec<_> = (1..threads).map(help).map_while(Result::ok).collect();
        // Also if the caller's callback panics.
        let dismissal = Dismissal(is_done);
        let mut met_tangle = rank(ranking, budget, dice, 0);
        drop(dismissal);
        for (also_met, nodes) in helpers.into_iter().filter_map(|helper| helper.join().ok()) {
            met_tangle |= also_met;
            budget.nodes += nodes;
        }
        met_tangle
    });
    if met_tangle {
        memos.forget();
    }
}

/// Tells the helpers to stop when it is dropped.
struct Dismissal<'a>(&'a AtomicBool);

impl Drop for Dismissal<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

struct Root<'a, 'b, B> {
    search: Search<'a, 'b>,
    board: &'a B,
    /// Extra depth, which keeps a helper out of step with the others.
    lead: i32,
}

impl<B: Board> Root<'_, '_, B> {
    fn rank(&mut self, ranking: &mut Ranking, dice: &mut Dice) {
        let search = &mut self.search;
        let (field, mut choices) = (&mut search.field, Vec::new());
        field.rate(field.choices().filter(|point| !field.is_foul(point)), &mut choices);
        // Symmetric moves have the same appeal. The first one searched wins a tie.
        dice.shuffle(&mut choices);
        choices.sort_by_key(|candidate| Reverse(candidate.appeal()));
        // One move needs no choosing, only a score.
        let rounds = if choices.len() == 1 && ranking.room() == 1 { 4 } else { MAX_ROUNDS };
        let known = match search.outright_win(0) {
            Some(win) => search.obvious_move().map(|point| (point, win)),
            None if choices.is_empty() => search.last_resort(),
            None if ranking.is_empty() => search.look_for_forced_win(rounds),
            None => None,
        };
        known.into_iter().for_each(|best| ranking.settle(self.analysis(best)));
        let likely = choices.iter().map(|candidate| candidate.point().cell().into());
        ranking.guess(likely, Score::Estimate(self.search.estimate()));
        ranking.deepen(self, rounds);
    }

    fn analysis(&mut self, (best, value): (Point, Value)) -> Analysis {
        let line = self.search.line(best, self.board.clone());
        let value = if self.search.field.met_tangle.get() { score::unproven(value) } else { value };
        Analysis::along(line, score::from_value(value))
    }
}

impl<'b, B: Board> Deepen<'b> for Root<'_, 'b, B> {
    fn budget(&mut self) -> &mut Budget<'b> {
        self.search.budget
    }

    fn round(&mut self, depth: u32, barred: &[Move], hint: Option<Move>) -> Round {
        let (search, point) = (&mut self.search, |mv: &Move| mv.cell().map(Point::of));
        search.barred = PointSet::default();
        barred.iter().filter_map(point).for_each(|point| search.barred.set(point, true));
        search.best = None;
        let field = &search.field;
        let five =
            field.making(field.mover(), Threat::Five).find(|&point| !search.barred.has(point));
        if let Some(five) = five {
            return Round::Done(self.analysis((five, WIN - 1)));
        }
        match (
            search.root(depth as i32 * UNIT + self.lead, hint.as_ref().and_then(point)),
            search.best,
        ) {
            (Ok(value), Some((best, _))) => Round::Done(self.analysis((best, value))),
            (Ok(_), None) => match search.last_resort() {
                Some(best) => Round::Done(self.analysis(best)),
                None => Round::NoMove,
            },
            // The moves not yet tried may hold out.
            (Err(Spent), best) => {
                Round::Spent(best.map(|(best, value)| self.analysis((best, value.max(DOOMED)))))
            }
        }
    }
}

impl Search<'_, '_> {
    /// Spends a tenth of the budget on continuous threats alone.
    fn look_for_forced_win(&mut self, rounds: u32) -> Option<(Point, Value)> {
        self.budget.allow_part(10);
        for round in 0..=rounds.min(self.budget.depth()).min(MAX_ROUNDS / 4) {
            if self.win_by_threats(round as i32 * UNIT, 0) != Ok(None) {
                break;
            }
        }
        self.budget.allow_all();
        let proof = self.memo.get(self.field.key(), 0).filter(|entry| entry.proves_win())?;
        Some((proof.best?, proof.value))
    }

    /// When no choice is left, the game is lost or all near cells are fouls. Blocks what it can.
    fn last_resort(&self) -> Option<(Point, Value)> {
        let field = &self.field;
        let legal =
            field.empty.iter().filter(|&point| !self.barred.has(point) && !field.is_foul(point));
        // Among equals, the one nearest the centre.
        let size = field.rules.size();
        let off_centre = |point: Point| {
            point.cell().col.abs_diff(size.width() / 2)
                + point.cell().row.abs_diff(size.height() / 2)
        };
        let threat = |point| field.prospect(field.waiter(), point).threat;
        let point = legal.max_by_key(|&point| (threat(point), Reverse(off_centre(point))))?;
        let value = match field.danger() {
            _ if self.faces_four() => -(WIN - 2),
            Danger::Unstoppable => -(WIN - 4),
            _ => 0,
        };
        Some((point, value))
    }

    /// A five, the block of a four, or an unstoppable threat.
    fn obvious_move(&self) -> Option<Point> {
        let (field, mover) = (&self.field, self.field.mover());
        let blocks = field.making(field.waiter(), Threat::Five);
        (field.making(mover, Threat::Five))
            .chain(blocks.filter(|&point| !field.is_foul(point)))
            .chain(field.making(mover, Threat::Unstoppable))
            .next()
    }

    /// The line that the memo remembers after `best`, as far as the board accepts it.
    fn line(&mut self, best: Point, mut board: impl Board) -> Vec<Move> {
        let (mut line, mut next) = (Vec::new(), Some(best));
        while let Some(point) = next.filter(|_| line.len() < MAX_PLY as usize)
            && board.play(point.cell()).is_ok()
        {
            line.push(point.cell().into());
            self.field.make(point);
            let remembered = || self.memo.get(self.field.key(), 0)?.best;
            next = self.obvious_move().or_else(remembered).or_else(|| self.likeliest_defence());
        }
        line.iter().for_each(|_| self.field.undo());
        line
    }

    /// The forcing searches do not store the defender's moves, since all of them lose.
    fn likeliest_defence(&mut self) -> Option<Point> {
        let (field, mut list) = (&mut self.field, Vec::new());
        let defends = |point| field.danger() == Danger::Unstoppable && !field.is_foul(point);
        field.rate(field.choices().filter(defends), &mut list);
        moves::take_best(&mut list).map(|candidate| candidate.point())
    }
}
