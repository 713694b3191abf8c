//! What the words mean in play, and the shortcuts of this crate that each word allows.

use super::foul::Foul;
use super::outcome::{Outcome, Reason};
use super::turn::Turn;
use super::value::Rules;
use super::word::RuleWord::{Blockable, Exact, Gravity, Misere, Omok, Renju, Stones, Wrap};
use crate::geometry::{Cell, Direction, Surface, Symmetry};
use crate::stones::{Player, Run};

impl Rules {
    #[inline]
    pub(crate) const fn surface(self) -> Surface {
        Surface { size: self.size(), joins: [self.wraps(), self.wraps() & !self.has_gravity()] }
    }

    /// The cell `steps` along `direction` (backwards if negative), unless an edge comes first. Under
    /// `wrap` it goes across the seams.
    #[inline]
    pub fn step(self, from: Cell, direction: Direction, steps: i32) -> Option<Cell> {
        self.surface().step(from, direction, steps)
    }

    /// The number of cells in each line of this direction, if under `wrap` those are rings.
    #[inline]
    pub fn ring(self, direction: Direction) -> Option<u32> {
        self.surface().ring(direction)
    }

    /// The whole run through the stone on `cell`, across the seams too; `None` if there is no stone.
    #[inline]
    pub fn run(
        self,
        stones: &impl crate::stones::Stones,
        cell: Cell,
        direction: Direction,
    ) -> Option<Run> {
        self.with_size(stones.size())
            .surface()
            .run(|at| stones.stone(at), cell, direction, u32::MAX)
            .map(|run| run.among(|at| stones.is_blocked(at)))
    }

    /// The run through the stone on `cell`, as far as it matters to [`ends_game`](Self::ends_game).
    #[inline]
    pub(crate) fn run_near(
        self,
        stones: &impl crate::stones::Stones,
        cell: Cell,
        direction: Direction,
    ) -> Option<Run> {
        self.surface().run(|at| stones.stone(at), cell, direction, self.k().into())
    }

    /// The cells of the *span* that starts here: k different cells in a row, if there is room for them.
    #[inline]
    pub fn span(
        self,
        start: Cell,
        direction: Direction,
    ) -> Option<impl Iterator<Item = Cell> + Clone> {
        let k = i32::from(self.k());
        let fits = self.size().contains(start)
            && self.step(start, direction, k - 1).is_some()
            && self.ring(direction).is_none_or(|ring| ring >= k as u32);
        fits.then(move || (0..k).filter_map(move |steps| self.step(start, direction, steps)))
    }

    /// Whether a side can get k stones in a row on the empty board, if the other side lets it. If not,
    /// every game is a draw.
    pub fn has_room_for_a_line(self) -> bool {
        let fits = |cell| Direction::ALL.into_iter().any(|way| self.span(cell, way).is_some());
        let (mut turn, mut counts) = (Turn::START, [0u32; 2]);
        for _ in self.size().cells() {
            counts[turn.player()] += 1;
            turn = turn.after_stone(self);
        }
        // In a single column, the turns decide whose stones lie next to each other.
        let is_stack = self.has_gravity() && self.size().width() == 1;
        let has_stones = self.allows_pass() || counts.iter().any(|&count| count >= self.k().into());
        has_stones
            && !(is_stack && self.k() > self.stones_per_turn())
            && self.size().cells().any(fits)
    }

    /// The symmetries of this game, the identity first: eight on a square, four on a rectangle,
    /// and two under gravity. Blocked cells may leave a position [fewer](crate::Board::symmetries).
    pub fn symmetries(self) -> impl ExactSizeIterator<Item = Symmetry> + Clone {
        let is_square = self.size().width() == self.size().height();
        let count = match (self.has_gravity(), is_square) {
            _ if !self
                .uses_only(&[Exact, Blockable, Gravity, Misere, Stones, Renju, Wrap, Omok]) =>
            {
                1
            }
            (true, _) => 2,
            (false, false) => 4,
            (false, true) => 8,
        };
        Symmetry::ALL.into_iter().take(count)
    }

    /// Whether a side may pass.
    #[inline]
    pub const fn allows_pass(self) -> bool {
        self.is_renju()
    }

    /// Whether `player` loses by this foul.
    #[inline]
    pub const fn forbids(self, player: Player, foul: Foul) -> bool {
        let is_renju_black = self.is_renju() & matches!(player, Player::First);
        match foul {
            Foul::Overline | Foul::DoubleFour => is_renju_black,
            Foul::DoubleThree => is_renju_black | self.uses(Omok),
        }
    }

    /// Whether any foul is [forbidden](Self::forbids) to `player`.
    #[inline]
    pub const fn restricts(self, player: Player) -> bool {
        self.forbids(player, Foul::Overline)
            | self.forbids(player, Foul::DoubleFour)
            | self.forbids(player, Foul::DoubleThree)
    }

    /// Whether this run ends the game, and why: as a [`Line`](Reason::Line), or as the
    /// [`Foul`](Reason::Foul) of a forbidden overline.
    #[inline]
    pub fn ends_game(self, run: Run) -> Option<Reason> {
        self.ending(run.player(), run.length(), || run.is_blocked())
    }

    /// The same for a run of this length, which may be shut in by the opponent at both ends.
    #[inline(always)]
    pub(crate) fn ending(
        self,
        player: Player,
        length: u16,
        is_shut: impl FnOnce() -> bool,
    ) -> Option<Reason> {
        if length < self.k() {
            None
        } else if length == self.k() {
            (!(self.is_blockable() && is_shut())).then_some(Reason::Line)
        } else if self.forbids(player, Foul::Overline) {
            Some(Reason::Foul)
        } else {
            (!self.is_exact()).then_some(Reason::Line)
        }
    }

    /// Whether any run of k or more by `player` is a [`Line`](Reason::Line), so that a board need
    /// not look at its length or its ends.
    #[inline]
    pub const fn counts_every_run(self, player: Player) -> bool {
        self.uses_only(&[Gravity, Misere, Stones, Renju]) & !self.restricts(player)
    }

    /// Whether a store sees every run that these rules know.
    #[inline]
    pub(crate) const fn has_flat_runs(self) -> bool {
        self.uses_only(&[Exact, Blockable, Gravity, Misere, Stones, Renju, Omok])
    }

    /// Whether every turn is one stone, which ends the game only by a run that a store sees, or by
    /// filling the board.
    #[inline]
    pub(crate) const fn is_simple(self) -> bool {
        self.uses_only(&[Exact, Blockable, Gravity, Misere])
    }

    /// Whether a stone ends the game only by a run that a store sees, or by filling the board.
    #[inline]
    pub(crate) const fn ends_only_by_flat_runs(self) -> bool {
        self.uses_only(&[Exact, Blockable, Gravity, Misere, Stones])
    }

    /// As [`is_simple`](Self::is_simple), but a foul may end the game too, and a side may pass.
    #[inline]
    pub(crate) const fn is_simple_but_for_fouls(self) -> bool {
        self.uses_only(&[Exact, Renju, Omok])
    }

    /// The outcome of a game that `mover` ended for this reason.
    #[inline]
    pub(crate) const fn outcome(self, mover: Player, reason: Reason) -> Outcome {
        match reason {
            Reason::Line if !self.is_misere() => Outcome::Win(mover),
            Reason::Line | Reason::Foul => Outcome::Win(mover.opponent()),
            Reason::Full | Reason::Passes => Outcome::Draw,
        }
    }
}
