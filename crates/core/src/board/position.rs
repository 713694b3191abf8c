//! The rules of play, written once for every strategy.

use super::error::{SetupError, UndoError, Unsupported};
use super::interface::{Board, Undo};
use super::store::Store;
use super::validate::{is_covered, validate};
use crate::geometry::{Cell, Direction, Size, Symmetry};
use crate::judge::scan;
use crate::rules::{Outcome, Reason, Rules, Turn, renju};
use crate::stones::{
    Move, PlayError, Player, Run, Stones, Tangled, Window, cells_of_bits, row_pieces,
};
use arrayvec::ArrayVec;
use core::hash::{Hash, Hasher};
use core::hint::cold_path;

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

#[derive(Clone, Copy, Debug)]
struct State {
    empty_count: u32,
    turn: Turn,
    ending: Option<(Outcome, Reason)>,
    /// A cell of the board: if the reason is a line, one on all the winning lines. Equality ignores it.
    crossing: Cell,
}

impl State {
    #[inline]
    fn start(size: Size) -> Self {
        Self {
            empty_count: size.area() as u32,
            turn: Turn::START,
            ending: None,
            crossing: Cell::new(0, 0),
        }
    }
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
        let mut copy = Self::try_new(board.rules())?;
        copy.copy_stones(board, Symmetry::Identity);
        let mut cells = board.winning_lines().take(1).flat_map(Run::cells);
        let crossing = cells.find(|&cell| board.winning_lines().all(|line| line.contains(cell)));
        copy.state = State {
            empty_count: (board.size().area() - board.stone_count()) as u32,
            turn: board.turn(),
            ending: board.outcome().zip(board.reason()),
            crossing: crossing.unwrap_or(copy.state.crossing),
        };
        Ok(copy)
    }

    #[inline]
    pub(crate) fn from_empty(store: S) -> Self {
        Self { state: State::start(store.size()), store }
    }

    #[inline]
    fn check_ongoing(&self) -> Result<(), PlayError> {
        if self.state.ending.is_some() { Err(PlayError::GameOver) } else { Ok(()) }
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
        // One test sends every rule that costs time aside, so that the others pay for none.
        if rules.is_simple() {
            self.state.turn.hand_to(mover.opponent());
            self.state.empty_count -= 1;
            if has_run {
                cold_path();
                if rules.counts_every_run(mover) || is_in_line(&self.store, cell) {
                    return Ok(self.end_at(cell, mover, Reason::Line));
                }
            }
        } else {
            cold_path();
            let mut reason = None;
            if has_run || !rules.has_flat_runs() && rules.surface().is_near_seam(cell, rules.k()) {
                reason = is_in_line(&self.store, cell).then_some(Reason::Line);
            }
            if reason.is_none() && rules.restricts(mover) {
                let Some(is_foul) = is_foul(&self.store, cell, mover) else {
                    self.store.lift(cell, mover);
                    return Err(Tangled { cell }.into());
                };
                reason = is_foul.then_some(Reason::Foul);
            }
            self.state.turn = self.state.turn.after_stone(rules);
            self.state.empty_count -= 1;
            if let Some(reason) = reason {
                return Ok(self.end_at(cell, mover, reason));
            }
        }
        Ok(if self.state.empty_count == 0 { self.end(mover, Reason::Full) } else { None })
    }

    #[inline]
    fn end_at(&mut self, cell: Cell, mover: Player, reason: Reason) -> Option<Outcome> {
        self.state.crossing = cell;
        self.end(mover, reason)
    }

    #[inline]
    fn end(&mut self, mover: Player, reason: Reason) -> Option<Outcome> {
        let outcome = self.rules().outcome(mover, reason);
        self.state.ending = Some((outcome, reason));
        Some(outcome)
    }

    /// Replaces the stones with others, each moved by `symmetry`. Goes bottom up, for gravity.
    fn copy_stones(&mut self, stones: &impl Stones, symmetry: Symmetry) {
        self.store.clear();
        for start in row_pieces(stones.size()) {
            for (player, bits) in Player::ALL.into_iter().zip(stones.row_bits(start)) {
                for cell in cells_of_bits(start, bits)
                    .filter_map(|cell| symmetry.apply(cell, stones.size()))
                {
                    self.store.place(cell, player);
                }
            }
        }
    }

    #[inline]
    fn is_on_every_line(&self, cell: Cell) -> bool {
        cell == self.state.crossing || self.winning_lines().all(|line| line.contains(cell))
    }

    /// What equality and hashing look at.
    fn identity(&self) -> (&S, Turn, Option<(Outcome, Reason)>) {
        (&self.store, self.state.turn, self.state.ending)
    }
}

/// Whether the stone on `cell` is a foul; `None` if that is [`Tangled`].
#[inline(never)]
fn is_foul(store: &impl Store, cell: Cell, mover: Player) -> Option<bool> {
    Some(renju::test(store.rules(), store, (mover, cell), renju::MAX_STEPS).ok()?.is_some())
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
        self.size().area() - self.state.empty_count as usize
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        self.state.ending.map(|(outcome, _)| outcome)
    }

    #[inline]
    fn reason(&self) -> Option<Reason> {
        self.state.ending.map(|(_, reason)| reason)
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
        self.check_ongoing()?;
        if !self.size().contains(cell) {
            return Err(PlayError::OffBoard(cell));
        }
        if self.rules().has_gravity() && self.store.floats(cell) {
            return Err(PlayError::Floating(cell));
        }
        let mover = self.to_move();
        let has_run = self.store.place(cell, mover).ok_or(PlayError::Taken(cell))?;
        self.settle(cell, mover, has_run)
    }

    #[inline(always)]
    fn drop_in(&mut self, col: u16) -> Result<Option<Outcome>, PlayError> {
        self.check_ongoing()?;
        if !self.rules().has_gravity() {
            return Err(PlayError::NoGravity);
        }
        if col >= self.size().width() {
            return Err(PlayError::NoSuchColumn(col));
        }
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

    #[inline]
    fn undo(&mut self, token: Undo) -> Result<(), UndoError> {
        let (rules, before) = (self.rules(), token.turn());
        let placed = (self.stone_count() as u32).wrapping_sub(token.stone_count());
        let is_last = match token.mv() {
            Move::Pass => placed == 0 && self.state.turn == before.after_pass(rules),
            Move::Place(cell) => {
                placed == 1
                    && self.state.turn == before.after_stone(rules)
                    && self.stone(cell) == Some(before.player())
                    && !is_covered(rules, &self.store, cell)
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
        (self.state.turn, self.state.ending) = (before, None);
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
        self.copy_stones(stones, Symmetry::Identity);
        let empty_count = (self.size().area() - valid.stone_count) as u32;
        self.state = State { empty_count, turn: valid.turn, ..State::start(self.size()) };
        if let Some((last, mover, reason)) = valid.ended {
            self.end_at(last, mover, reason);
        } else if empty_count == 0 {
            self.end(self.to_move(), Reason::Full);
        }
        Ok(())
    }

    #[inline]
    fn landing(&self, col: u16) -> Option<Cell> {
        let is_column = self.rules().has_gravity() && col < self.size().width();
        is_column
            .then(|| Cell::new(col, self.store.column_height(col)))
            .filter(|&cell| self.size().contains(cell))
    }

    #[inline]
    fn legal_count(&self) -> usize {
        match self.state.ending {
            Some(_) => 0,
            None if self.rules().has_gravity() => self.store.open_columns(),
            None => self.state.empty_count as usize,
        }
    }

    #[inline]
    fn nth_legal(&self, n: usize) -> Option<Cell> {
        self.check_ongoing().ok().and_then(|()| self.store.nth_open(n))
    }

    fn transformed(&self, symmetry: Symmetry) -> Option<Self> {
        self.rules().symmetries().find(|&own| own == symmetry)?;
        let mut image = self.clone();
        image.copy_stones(self, symmetry);
        image.state.crossing = symmetry.apply(self.state.crossing, self.size())?;
        Some(image)
    }
}

impl<S: Store> Stones for Position<S> {
    #[inline]
    fn size(&self) -> Size {
        self.store.size()
    }

    #[inline]
    fn stone(&self, cell: Cell) -> Option<Player> {
        self.store.stone(cell)
    }

    #[inline]
    fn run(&self, cell: Cell, direction: Direction) -> Option<Run> {
        self.rules().run(&self.store, cell, direction)
    }

    #[inline]
    fn has_run(&self, player: Player, length: u16) -> bool {
        if self.rules().has_flat_runs() {
            return self.store.has_run(player, length);
        }
        let mut found = false;
        scan::for_each_run(self.rules().surface(), &self.store, length, |run| {
            found |= run.player() == player
        });
        found
    }

    #[inline]
    fn row_bits(&self, start: Cell) -> [u64; 2] {
        self.store.row_bits(start)
    }

    #[inline(always)]
    fn window(&self, centre: Cell, direction: Direction) -> Window {
        self.store.window(centre, direction)
    }
}

/// The empty board of a strategy whose rules are fixed.
impl<S: Store + Default> Default for Position<S> {
    #[inline]
    fn default() -> Self {
        Self::from_empty(S::default())
    }
}

impl<S: Clone> Clone for Position<S> {
    #[inline]
    fn clone(&self) -> Self {
        Self { store: self.store.clone(), state: self.state }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.store.clone_from(&source.store);
        self.state = source.state;
    }
}

impl<S: Copy> Copy for Position<S> {}

impl<S: Store> PartialEq for Position<S> {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl<S: Store> Eq for Position<S> {}

impl<S: Store> Hash for Position<S> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.identity().hash(hasher);
    }
}
