//! From a board to a move: the obvious cases, a look for a forced win, then deepening.

use super::model::Model;
use super::moves;
use super::point::{Point, SIDE};
use super::position::Position;
use super::search::{DOOMED, MAX_PLY, Search};
use super::table::Table;
use super::threat::Threat;
use super::weights::{Danger, UNIT};
use crate::analysis::Analysis;
use crate::limit::{Budget, Spent};
use crate::score::{self, Score, Value, WIN};
use kinarow_core::{Board, Cell, Move, Rules};

const MAX_ROUNDS: u32 = 100;

/// Whether this search can play under these rules.
pub(crate) fn serves(rules: Rules) -> bool {
    let has_twist = rules.has_gravity() || rules.is_misere() || rules.stones_per_turn() > 1;
    rules.k() == 5 && !has_twist && usize::from(rules.size().longer_side()) <= SIDE
}

/// What is kept from one search to the next.
pub(crate) struct Searcher {
    bytes: usize,
    table: Option<(Rules, Table)>,
}

impl Searcher {
    pub(crate) fn new(bytes: usize) -> Self {
        Self { bytes, table: None }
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
        self.table.take_if(|(table_rules, _)| *table_rules != rules);
        let (_, table) = self.table.get_or_insert_with(|| (rules, Table::new(self.bytes)));
        let mut search = Search::new(Position::new(model, board), table, budget);
        let Some((best, value, depth)) = search.choose(rng) else {
            return Analysis::of(Move::Pass, Score::Estimate(0));
        };
        let line = search.line(best, board.clone());
        Analysis { line, depth, ..Analysis::of(best.cell(), score::from_value(value)) }
    }
}

impl Search<'_, '_> {
    /// The best move, its value and the rounds finished; `None` if every cell is a foul.
    fn choose(&mut self, rng: &mut fastrand::Rng) -> Option<(Point, Value, u32)> {
        if let Some(win) = self.outright_win(0) {
            return Some((self.obvious_move()?, win, 0));
        }
        let position = &self.position;
        let mut choices = Vec::new();
        position.rate(
            position.choices().iter().filter(|&point| !position.is_foul(point)),
            &mut choices,
        );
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
        let proof = self.table.get(self.position.key(), 0).filter(|entry| entry.proves_win())?;
        Some((proof.best?, proof.value))
    }

    /// When no choice is left, the game is lost or all near cells are fouls. Blocks what it can.
    fn last_resort(&self) -> Option<(Point, Value, u32)> {
        let position = &self.position;
        let legal = position.empty.iter().filter(|&point| !position.is_foul(point));
        let point =
            legal.max_by_key(|&point| position.prospect(position.waiter(), point).threat)?;
        let value = match position.danger() {
            _ if self.faces_four() => -(WIN - 2),
            Danger::Unstoppable => -(WIN - 4),
            _ => 0,
        };
        Some((point, value, 0))
    }

    /// A five, the block of a four, or an unstoppable threat.
    fn obvious_move(&self) -> Option<Point> {
        let (position, mover) = (&self.position, self.position.mover());
        let blocks = position.making(position.waiter(), Threat::Five);
        (position.making(mover, Threat::Five))
            .chain(blocks.filter(|&point| !position.is_foul(point)))
            .chain(position.making(mover, Threat::Unstoppable))
            .next()
    }

    /// The line that the table remembers after `best`, as far as the board accepts it.
    fn line(&mut self, best: Point, mut board: impl Board) -> Vec<Move> {
        let (mut line, mut next) = (Vec::new(), Some(best));
        while let Some(point) = next.filter(|_| line.len() < MAX_PLY as usize)
            && board.play(point.cell()).is_ok()
        {
            line.push(point.cell().into());
            self.position.make(point);
            let remembered = || self.table.get(self.position.key(), 0)?.best;
            next = self.obvious_move().or_else(remembered).or_else(|| self.likeliest_defence());
        }
        line
    }

    /// The forcing searches do not store the defender's moves, since all of them lose.
    fn likeliest_defence(&self) -> Option<Point> {
        let (position, mut list) = (&self.position, Vec::new());
        let defences = position.choices().iter().filter(|&point| !position.is_foul(point));
        position.rate(defences.filter(|_| position.danger() == Danger::Unstoppable), &mut list);
        moves::take_best(&mut list).map(|candidate| candidate.point())
    }
}
