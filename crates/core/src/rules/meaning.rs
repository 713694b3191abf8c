//! What the words mean in play, and the shortcuts of this crate that each word allows.

use super::value::Rules;
use super::word::RuleWord::{Blockable, Exact, Gravity, Misere, Renju, Stones};
use crate::outcome::{Outcome, Reason};
use crate::player::Player;
use crate::renju::Foul;
use crate::run::Run;

impl Rules {
    /// Whether a side may pass.
    #[inline]
    pub const fn allows_pass(self) -> bool {
        self.is_renju()
    }

    /// Whether `player` loses by this foul.
    #[inline]
    pub const fn forbids(self, player: Player, foul: Foul) -> bool {
        match foul {
            Foul::Overline | Foul::DoubleFour | Foul::DoubleThree => {
                self.is_renju() & matches!(player, Player::First)
            }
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
        if run.length() < self.k() {
            None
        } else if run.length() == self.k() {
            (!(self.is_blockable() && run.is_blocked())).then_some(Reason::Line)
        } else if self.forbids(run.player(), Foul::Overline) {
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
        self.uses_only(&[Exact, Blockable, Gravity, Misere, Stones, Renju])
    }

    /// Whether every turn is one stone, which ends the game only by a run that a store sees, or by
    /// filling the board.
    #[inline]
    pub(crate) const fn is_simple(self) -> bool {
        self.uses_only(&[Exact, Blockable, Gravity, Misere])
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
