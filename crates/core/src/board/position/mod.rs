//! The rules of play, written once for every strategy.

mod state;
mod stones;
mod value;

use super::blocked;
use super::error::{SetupError, UndoError, Unsupported};
use super::interface::{Board, Undo};
use super::store::Store;
use super::validate::{crossings, is_covered, validate};
use crate::geometry::{Cell, Direction, Symmetry};
use crate::rules::{Outcome, Reason, Rules, Turn, renju};
use crate::stones::{Move, PlayError, Player, Run, Stones, Tangled, floats};
use arrayvec::ArrayVec;
use core::hint::cold_path;
use state::{State, Status};

/// The [`Board`] that a [`Store`] makes: turn order, gravity, variants and renju on top of its
/// stones. Every board of kinarow is an alias of this type, such as [`Grid`](crate::Grid).
#[derive(Debug)]
// With the state first, the compiler can see that no indexed write to the store changes it, and
// keeps it in registers over a loop of moves.
#[repr(C)]
pub struct Position<S> {
    state: State,
    store: S,
}

impl<S: Store> Position<S> {
    /// An empty board, unless the strategy does not serve these rules.
    #[inline]
    pub fn try_new(rules: Rules) -> Result<Self, Unsupported> {
        S::new(rules).map(Self::from_empty)
    }

    /// A copy of any board's position, unless the strategy does not serve its rules. Unlike
    /// [`load_stones`](Board::load_stones), it keeps what stones do not show, such as a pass.
    pub fn of(board: &impl Board) -> Result<Self, Unsupported> {
        let mut copy = Self::from_parts(board.rules(), board, board.turn(), None)?;
        if let Some((outcome, reason)) = board.outcome().zip(board.reason()) {
            let mut cells = board.winning_lines().take(1).flat_map(Run::cells);
            let crossing =
                cells.find(|&cell| board.winning_lines().all(|line| line.contains(cell)));
            copy.state.crossing = crossing.unwrap_or(copy.state.crossing);
            copy.state.status = Status::Ended(outcome, reason);
        }
        Ok(copy)
    }

    /// The position that play has reached elsewhere. Nothing checks that the parts agree, so this is
    /// only for `kinarow-batch`, which keeps its games in a form of its own.
    #[doc(hidden)]
    pub fn from_parts(
        rules: Rules,
        stones: &impl Stones,
        turn: Turn,
        ending: Option<(Outcome, Reason)>,
    ) -> Result<Self, Unsupported> {
        let mut position = Self::try_new(rules)?;
        if !S::SERVES_BLOCKED_CELLS && stones.blocked_count() > 0 {
            return Err(Unsupported::new("fixed", "boards without blocked cells"));
        }
        let stone_count = position.copy_stones(stones, Symmetry::Identity);
        position.state = State::of(&position.store, stone_count, turn);
        if let Some((outcome, reason)) = ending {
            position.state.crossing = crossings(rules, stones).next().unwrap_or(Cell::new(0, 0));
            position.state.status = Status::Ended(outcome, reason);
        }
        Ok(position)
    }

    #[inline]
    pub(crate) fn from_empty(store: S) -> Self {
        Self { state: State::start(store.size()), store }
    }

    #[inline]
    fn check_ongoing(&self) -> Result<(), PlayError> {
        if self.is_plain() || self.is_among_blocked() { Ok(()) } else { Err(PlayError::GameOver) }
    }

    #[inline(always)]
    fn is_plain(&self) -> bool {
        matches!(self.state.status, Status::Plain)
    }

    #[inline(always)]
    fn has_blocked(&self) -> bool {
        S::SERVES_BLOCKED_CELLS && !matches!(self.state.in_play, Status::Plain)
    }

    #[inline(always)]
    fn is_among_blocked(&self) -> bool {
        S::SERVES_BLOCKED_CELLS && matches!(self.state.status, Status::WithBlockedCells)
    }

    #[inline]
    fn ending(&self) -> Option<(Outcome, Reason)> {
        match self.state.status {
            Status::Ended(outcome, reason) => Some((outcome, reason)),
            _ => None,
        }
    }

    #[inline(always)]
    fn check_column(&self, col: u16) -> Result<(), PlayError> {
        if !self.rules().has_gravity() {
            Err(PlayError::NoGravity)
        } else if col >= self.size().width() {
            Err(PlayError::NoSuchColumn(col))
        } else {
            Ok(())
        }
    }

    #[inline(always)]
    fn place(&mut self, cell: Cell) -> Result<Option<Outcome>, PlayError> {
        let mover = self.to_move();
        let has_run = self.store.place(cell, mover).ok_or(PlayError::Taken(cell))?;
        self.settle(cell, mover, has_run)
    }

    /// Finishes a move whose stone is in the store. `has_run` is what the store said of it.
    #[inline(always)]
    fn settle(
        &mut self,
        cell: Cell,
        mover: Player,
        has_run: bool,
    ) -> Result<Option<Outcome>, PlayError> {
        let rules = self.rules();
        // Each kind of rule has a way of its own through a quiet move, and pays for no other.
        if rules.is_simple() {
            self.state.turn.hand_to(mover.opponent());
            self.state.empty_count -= 1;
            if has_run {
                cold_path();
                if rules.counts_every_run(mover) || is_in_line(&self.store, cell) {
                    return Ok(self.end_at(cell, mover, Reason::Line));
                }
            }
        } else if !has_run && rules.ends_only_by_flat_runs() {
            self.state.turn.spend_stone(rules);
            self.state.empty_count -= 1;
        } else if !has_run
            && rules.is_simple_but_for_fouls()
            && !(rules.restricts(mover) && may_be_foul(&self.store, cell, mover))
        {
            self.state.turn = Turn::whole(mover.opponent(), rules);
            self.state.empty_count -= 1;
        } else {
            cold_path();
            let reason = self.reason_to_end(cell, mover, has_run).ok_or(Tangled { cell })?;
            self.state.turn = self.state.turn.after_stone(rules);
            self.state.empty_count -= 1;
            if let Some(reason) = reason {
                return Ok(self.end_at(cell, mover, reason));
            }
        }
        if self.state.empty_count == 0 {
            cold_path();
            return Ok(self.end(mover, Reason::Full));
        }
        Ok(None)
    }

    /// Whether the stone on `cell` ends the game, and why. If that is [`Tangled`], it lifts the stone and gives `None`.
    #[inline(never)]
    fn reason_to_end(
        &mut self,
        cell: Cell,
        mover: Player,
        has_run: bool,
    ) -> Option<Option<Reason>> {
        let rules = self.rules();
        let may_be_line =
            has_run || !rules.has_flat_runs() && rules.surface().is_near_seam(cell, rules.k());
        if has_run && rules.counts_every_run(mover) || may_be_line && is_in_line(&self.store, cell)
        {
            return Some(Some(Reason::Line));
        }
        let Ok(foul) = rules.foul(self, mover, cell, renju::MAX_STEPS) else {
            self.store.lift(cell, mover);
            return None;
        };
        Some(foul.map(|_| Reason::Foul))
    }

    #[inline]
    fn end_at(&mut self, cell: Cell, mover: Player, reason: Reason) -> Option<Outcome> {
        self.state.crossing = cell;
        self.end(mover, reason)
    }

    #[inline]
    fn end(&mut self, mover: Player, reason: Reason) -> Option<Outcome> {
        let outcome = self.rules().outcome(mover, reason);
        self.state.status = Status::Ended(outcome, reason);
        Some(outcome)
    }

    /// Replaces the stones and the blocked cells with others, each moved by `symmetry`, and counts the stones.
    fn copy_stones(&mut self, stones: &impl Stones, symmetry: Symmetry) -> usize {
        let image = |cell| symmetry.apply(cell, stones.size());
        self.store.clear();
        let blocked = stones.blocked().filter(|&cell| stones.stone(cell).is_none());
        blocked.filter_map(image).for_each(|cell| self.store.block(cell));
        // Under gravity, each stone needs those below it to be there.
        let (mut rows, mut count) = (Player::ALL.map(|player| stones.stones(player).peekable()), 0);
        while let Some((_, player)) =
            Player::ALL.into_iter().filter_map(|side| Some((rows[side].peek()?.row, side))).min()
        {
            rows[player].next().and_then(image).map(|cell| self.store.place(cell, player));
            count += 1;
        }
        count
    }

    #[inline]
    fn is_on_every_line(&self, cell: Cell) -> bool {
        cell == self.state.crossing || self.winning_lines().all(|line| line.contains(cell))
    }
}

/// What differs among blocked cells. It is kept out of line, so that other boards' moves stay as short.
impl<S: Store> Position<S> {
    #[cold]
    #[inline(never)]
    fn check_among_blocked(&self, cell: Cell) -> Result<(), PlayError> {
        self.check_ongoing()?;
        self.store.check_vacant(cell)?;
        let floats = self.rules().has_gravity() && floats(&self.store, cell);
        if floats { Err(PlayError::Floating(cell)) } else { Ok(()) }
    }

    #[cold]
    #[inline(never)]
    fn drop_among_blocked(&mut self, col: u16) -> Result<Option<Outcome>, PlayError> {
        self.check_ongoing()?;
        self.check_column(col)?;
        self.place(blocked::landing(&self.store, col).ok_or(PlayError::ColumnFull(col))?)
    }
}

#[inline(never)]
fn may_be_foul(store: &impl Store, cell: Cell, mover: Player) -> bool {
    renju::is_candidate(store, mover, cell)
}

#[inline(never)]
fn is_in_line(store: &impl Store, cell: Cell) -> bool {
    lines_through(store, cell).next().is_some()
}

/// The runs through `cell` that end the game as a line. One longer than k may be cut short.
fn lines_through(store: &impl Store, cell: Cell) -> impl Iterator<Item = Run> {
    let rules = store.rules();
    Direction::ALL
        .into_iter()
        .filter_map(move |direction| rules.run_near(store, cell, direction))
        .filter(move |&run| rules.ends_game(run) == Some(Reason::Line))
}

impl<S: Store> Board for Position<S> {
    #[inline]
    fn rules(&self) -> Rules {
        self.store.rules()
    }

    #[inline]
    fn turn(&self) -> Turn {
        self.state.turn
    }

    #[inline]
    fn stone_count(&self) -> usize {
        self.size().area() - self.empty_count() - self.blocked_count()
    }

    #[inline]
    fn empty_count(&self) -> usize {
        self.state.empty_count as usize
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        self.ending().map(|(outcome, _)| outcome)
    }

    #[inline]
    fn reason(&self) -> Option<Reason> {
        self.ending().map(|(_, reason)| reason)
    }

    fn winning_lines(&self) -> impl Iterator<Item = Run> {
        let mut lines = ArrayVec::<Run, 4>::new();
        if self.reason() == Some(Reason::Line) {
            let crossing = self.state.crossing;
            for run in lines_through(&self.store, crossing)
                .filter_map(|run| self.run(crossing, run.direction()))
            {
                // A lone stone is a run in every direction, and so can a ring be, but only one line.
                if !lines.iter().any(|line| line.coincides_with(run)) {
                    lines.push(run);
                }
            }
            lines.sort_unstable_by(|a, b| a.cells().cmp(b.cells()));
        }
        lines.into_iter()
    }

    #[inline(always)]
    fn play(&mut self, cell: Cell) -> Result<Option<Outcome>, PlayError> {
        if !self.is_plain() {
            if !S::SERVES_BLOCKED_CELLS {
                return Err(PlayError::GameOver);
            }
            self.check_among_blocked(cell)?;
        } else if !self.size().contains(cell) {
            return Err(PlayError::OffBoard(cell));
        } else if self.rules().has_gravity() && self.store.floats(cell) {
            return Err(PlayError::Floating(cell));
        }
        self.place(cell)
    }

    #[inline(always)]
    fn drop_in(&mut self, col: u16) -> Result<Option<Outcome>, PlayError> {
        if !self.is_plain() {
            return if S::SERVES_BLOCKED_CELLS {
                self.drop_among_blocked(col)
            } else {
                Err(PlayError::GameOver)
            };
        }
        self.check_column(col)?;
        let mover = self.to_move();
        let (cell, has_run) = self.store.drop_in(col, mover).ok_or(PlayError::ColumnFull(col))?;
        self.settle(cell, mover, has_run)
    }

    #[inline]
    fn pass(&mut self) -> Result<Option<Outcome>, PlayError> {
        self.check_ongoing()?;
        if !self.rules().allows_pass() {
            return Err(PlayError::NoPassing);
        }
        let before = self.state.turn;
        self.state.turn = before.after_pass(self.rules());
        Ok(if before.is_pass_pending() { self.end(before.player(), Reason::Passes) } else { None })
    }

    #[inline(always)]
    fn undo(&mut self, token: Undo) -> Result<(), UndoError> {
        let (rules, before) = (self.rules(), token.turn());
        let placed = token.empty_count().wrapping_sub(self.state.empty_count);
        let is_last = match token.mv() {
            Move::Pass => placed == 0 && self.state.turn == before.after_pass(rules),
            Move::Place(cell) => {
                placed == 1
                    && self.state.turn == before.after_stone(rules)
                    && self.stone(cell) == Some(before.player())
                    && !is_covered(rules, self, cell)
                    && (self.reason() != Some(Reason::Line) || self.is_on_every_line(cell))
            }
        };
        if !is_last {
            return Err(UndoError);
        }
        if let Move::Place(cell) = token.mv() {
            self.store.lift(cell, before.player());
            self.state.empty_count += 1;
        }
        self.state.turn = before;
        self.state.status =
            if S::SERVES_BLOCKED_CELLS { self.state.in_play } else { Status::Plain };
        Ok(())
    }

    #[inline]
    fn reset(&mut self) {
        self.store.clear();
        self.state = State::start(self.size());
    }

    fn load_stones(
        &mut self,
        stones: &impl Stones,
        to_move: Option<Player>,
    ) -> Result<(), SetupError> {
        let valid = validate(self.rules(), stones, to_move)?;
        if !S::SERVES_BLOCKED_CELLS && stones.blocked_count() > 0 {
            return Err(SetupError::BlockedCells);
        }
        self.copy_stones(stones, Symmetry::Identity);
        self.state = State::of(&self.store, valid.stone_count, valid.turn);
        if let Some((last, mover, reason)) = valid.ended {
            self.end_at(last, mover, reason);
        } else if self.state.empty_count == 0 {
            self.end(self.to_move(), Reason::Full);
        }
        Ok(())
    }

    #[inline]
    fn landing(&self, col: u16) -> Option<Cell> {
        self.check_column(col).ok()?;
        if self.has_blocked() {
            return blocked::landing(&self.store, col);
        }
        Some(Cell::new(col, self.store.column_height(col)))
            .filter(|&cell| self.size().contains(cell))
    }

    #[inline]
    fn legal_count(&self) -> usize {
        if !self.is_plain() {
            cold_path();
            if self.is_among_blocked() { blocked::legal_count(self) } else { 0 }
        } else if self.rules().has_gravity() {
            self.store.open_columns()
        } else {
            self.empty_count()
        }
    }

    #[inline]
    fn nth_legal(&self, n: usize) -> Option<Cell> {
        if self.is_plain() {
            self.store.nth_open(n)
        } else {
            cold_path();
            self.is_among_blocked().then(|| blocked::nth_legal(&self.store, n))?
        }
    }

    fn transformed(&self, symmetry: Symmetry) -> Option<Self> {
        self.symmetries().find(|&own| own == symmetry)?;
        let mut image = self.clone();
        image.copy_stones(self, symmetry);
        image.state.crossing = symmetry.apply(self.state.crossing, self.size())?;
        Some(image)
    }
}
