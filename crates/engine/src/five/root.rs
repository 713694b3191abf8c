//! From a board to a move: the obvious cases, a look for a forced win, then deepening.

use super::field::Field;
use super::memo::Memo;
use super::model::Model;
use super::moves;
use super::point::{Point, SIDE};
use super::search::{DOOMED, MAX_PLY, Search};
use super::threat::Threat;
use super::weights::{Danger, UNIT};
use crate::analysis::Analysis;
use crate::general;
use crate::limit::{Budget, Spent};
use crate::score::{self, Score, Value, WIN};
use kinarow_core::{Board, Cell, Move, RuleWord, Rules};

const MAX_ROUNDS: u32 = 100;

/// Whether this search can play under these rules.
pub(crate) fn serves(rules: Rules) -> bool {
    rules.k() == 5
        && rules.uses_only(&[RuleWord::Exact, RuleWord::Blockable, RuleWord::Renju, RuleWord::Omok])
        && usize::from(rules.size().longer_side()) <= SIDE
}

/// What is kept from one search to the next.
pub(crate) struct Searcher {
    bytes: usize,
    memo: Option<(Rules, Memo)>,
}

impl Searcher {
    pub(crate) fn new(bytes: usize) -> Self {
        Self { bytes, memo: None }
    }

    pub(crate) fn search(
        &mut self,
        board: &impl Board,
        budget: &mut Budget,
        rng: &mut fastrand::Rng,
    ) -> Analysis {
        self.search_with(Model::tuned(board.rules()), board, budget, rng)
    }

    pub(super) fn search_with(
        &mut self,
        model: &Model,
        board: &impl Board,
        budget: &mut Budget,
        rng: &mut fastrand::Rng,
    ) -> Analysis {
        let (rules, size) = (board.rules(), board.size());
        if board.stone_count() == 0 {
            return Analysis::of(
                Cell::new(size.width() / 2, size.height() / 2),
                Score::Estimate(0),
            );
        }
        self.memo.take_if(|(memo_rules, _)| *memo_rules != rules);
        let (_, memo) = self.memo.get_or_insert_with(|| (rules, Memo::new(self.bytes)));
        let mut search = Search::new(Field::new(model, board), memo, budget);
        let Some((best, value, depth)) = search.choose(rng) else {
            // It knows what is left to do when every cell is a foul.
            return general::search(board, budget, rng);
        };
        let line = search.line(best, board.clone());
        let value = if search.field.met_tangle.get() {
            self.memo = None;
            score::unproven(value)
        } else {
            value
        };
        Analysis { line, depth, ..Analysis::of(best.cell(), score::from_value(value)) }
    }
}

impl Search<'_, '_> {
    /// The best move, its value and the rounds finished; `None` if every cell is a foul.
    fn choose(&mut self, rng: &mut fastrand::Rng) -> Option<(Point, Value, u32)> {
        if let Some(win) = self.outright_win(0) {
            return Some((self.obvious_move()?, win, 0));
        }
        let field = &self.field;
        let mut choices = Vec::new();
        field.rate(field.choices().iter().filter(|&point| !field.is_foul(point)), &mut choices);
        // Symmetric moves have the same appeal. The first one searched wins a tie.
        rng.shuffle(&mut choices);
        let Some(first) = choices.iter().max_by_key(|candidate| candidate.appeal()) else {
            return self.last_resort();
        };
        self.best = Some((first.point(), self.estimate()));
        // One move needs no choosing, only a score.
        let rounds = self.budget.depth().min(if choices.len() == 1 { 4 } else { MAX_ROUNDS });
        if let Some((point, win)) = self.look_for_forced_win(rounds) {
            return Some((point, win, 0));
        }
        for round in 1..=rounds {
            match self.node(-WIN, WIN, round as i32 * UNIT, 0) {
                Ok(value) if round < rounds && !score::is_decided(value) => {}
                Ok(value) => return self.best.map(|(point, _)| (point, value, round)),
                // The moves not yet tried may hold out.
                Err(Spent) => {
                    return self.best.map(|(point, value)| (point, value.max(DOOMED), round - 1));
                }
            }
        }
        self.best.map(|(point, value)| (point, value, 0))
    }

    /// Spends a tenth of the budget on continuous threats alone.
    fn look_for_forced_win(&mut self, rounds: u32) -> Option<(Point, Value)> {
        self.budget.allow_part(10);
        for round in 0..=rounds.min(MAX_ROUNDS / 4) {
            if self.win_by_threats(round as i32 * UNIT, 0) != Ok(None) {
                break;
            }
        }
        self.budget.allow_all();
        let proof = self.memo.get(self.field.key(), 0).filter(|entry| entry.proves_win())?;
        Some((proof.best?, proof.value))
    }

    /// When no choice is left, the game is lost or all near cells are fouls. Blocks what it can.
    fn last_resort(&self) -> Option<(Point, Value, u32)> {
        let field = &self.field;
        let legal = field.empty.iter().filter(|&point| !field.is_foul(point));
        let point = legal.max_by_key(|&point| field.prospect(field.waiter(), point).threat)?;
        let value = match field.danger() {
            _ if self.faces_four() => -(WIN - 2),
            Danger::Unstoppable => -(WIN - 4),
            _ => 0,
        };
        Some((point, value, 0))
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
        line
    }

    /// The forcing searches do not store the defender's moves, since all of them lose.
    fn likeliest_defence(&self) -> Option<Point> {
        let (field, mut list) = (&self.field, Vec::new());
        let defences = field.choices().iter().filter(|&point| !field.is_foul(point));
        field.rate(defences.filter(|_| field.danger() == Danger::Unstoppable), &mut list);
        moves::take_best(&mut list).map(|candidate| candidate.point())
    }
}
