use super::value::Rules;
use crate::stones::{Move, Player};

/// Where a game stands in its turn order: who moves, how many stones they still place, and whether
/// the last move was a pass.
///
/// ```
/// use kinarow_core::{Player, Rules, Turn};
///
/// let turn = Turn::START.after_stone(Rules::CONNECT6);
/// assert_eq!((turn.player(), turn.stones_left()), (Player::Second, 2));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turn {
    player: Player,
    pass_pending: bool,
    stones_left: u16,
}

impl Turn {
    /// The game's first turn: one stone by the first player.
    pub const START: Self = Self { player: Player::First, pass_pending: false, stones_left: 1 };

    /// The side to move.
    #[inline]
    pub const fn player(self) -> Player {
        self.player
    }

    /// The stones that the side to move still places in this turn, at least 1.
    #[inline]
    pub const fn stones_left(self) -> u16 {
        self.stones_left
    }

    /// Whether the last move was a pass, so that another one draws.
    #[inline]
    pub const fn is_pass_pending(self) -> bool {
        self.pass_pending
    }

    /// The turn once a stone has been placed.
    #[inline]
    #[must_use]
    pub const fn after_stone(self, rules: Rules) -> Self {
        if self.stones_left > 1 {
            Self { stones_left: self.stones_left - 1, ..self }
        } else {
            Self::whole(self.player.opponent(), rules)
        }
    }

    /// [`after_stone`](Self::after_stone) where the sides alternate, as one store of a byte.
    #[inline]
    pub(crate) const fn hand_to(&mut self, player: Player) {
        self.player = player;
    }

    /// [`after_stone`](Self::after_stone) where nobody passes. It stores only what changes, so the
    /// next move need not wait for the whole.
    #[inline]
    pub(crate) const fn spend_stone(&mut self, rules: Rules) {
        if self.stones_left > 1 {
            self.stones_left -= 1;
        } else {
            (self.player, self.stones_left) = (self.player.opponent(), rules.stones_per_turn());
        }
    }

    /// The turn after a pass.
    #[inline]
    #[must_use]
    pub const fn after_pass(self, rules: Rules) -> Self {
        Self { pass_pending: true, ..Self::whole(self.player.opponent(), rules) }
    }

    /// The turn after a stone or a pass.
    #[inline]
    #[must_use]
    pub const fn after(self, mv: Move, rules: Rules) -> Self {
        match mv {
            Move::Place(_) => self.after_stone(rules),
            Move::Pass => self.after_pass(rules),
        }
    }

    /// The start of a turn of `player`'s.
    #[inline]
    pub(crate) const fn whole(player: Player, rules: Rules) -> Self {
        Self { player, pass_pending: false, stones_left: rules.stones_per_turn() }
    }

    /// The turn that play without passes has reached with these stone counts, if it ever has them.
    pub(crate) fn from_counts(rules: Rules, [first, second]: [usize; 2]) -> Option<Self> {
        let Some(after_opening) = (first + second).checked_sub(1) else {
            return Some(Self::START);
        };
        let per_turn = usize::from(rules.stones_per_turn());
        let (turns, placed) = (after_opening / per_turn, after_opening % per_turn);
        let player = if turns % 2 == 0 { Player::Second } else { Player::First };
        let expected = 1 + turns / 2 * per_turn + if player == Player::First { placed } else { 0 };
        let stones_left = (per_turn - placed) as u16;
        (first == expected).then_some(Self { player, pass_pending: false, stones_left })
    }

    /// Who made the move before this turn, given that there was one.
    pub(crate) fn last_mover(self, rules: Rules) -> Player {
        if self.stones_left < rules.stones_per_turn() {
            self.player
        } else {
            self.player.opponent()
        }
    }
}
