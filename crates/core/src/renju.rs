//! The points that renju forbids to black, for any arrangement of stones.
//!
//! For a black stone on a point, the first case that applies decides: exactly five wins; six or
//! more is an [overline](Foul::Overline); two fours are a [double-four](Foul::DoubleFour); real
//! threes in two directions are a [double-three](Foul::DoubleThree). A three is real if some cell
//! makes it a straight four, makes no five, and is not itself forbidden, to any depth.
//!
//! Omok uses the same test for both sides, and forbids only the double-three: see [`Rules::foul`].
//!
//! On a crafted lattice of threes that takes exponential time. [`foul`] and [`forbidden`] take the
//! time; boards give up after [`MAX_STEPS`], with [`Tangled`].
//!
//! ```
//! use kinarow_core::renju::{self, Foul};
//! use kinarow_core::{Arrangement, Player, Rules};
//!
//! let mut stones = Arrangement::new(Rules::RENJU.size());
//! for name in ["h8", "i8", "g9", "g10"] {
//!     stones.place(name.parse()?, Player::First)?;
//! }
//! assert!(renju::forbidden(&stones).eq([("g8".parse()?, Foul::DoubleThree)]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod line;
mod suspects;
mod trial;

use crate::cell::Cell;
use crate::player::Player;
use crate::rules::Rules;
use crate::stones::Stones;
use core::fmt;
pub(crate) use {suspects::suspects, trial::test};

/// Why a point is forbidden. Prints as `overline`, `double-four` or `double-three`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Foul {
    /// Six or more in a row.
    Overline,
    /// Two or more fours, perhaps on one line.
    DoubleFour,
    /// Real threes in two or more directions.
    DoubleThree,
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Overline => "overline",
            Self::DoubleFour => "double-four",
            Self::DoubleThree => "double-three",
        })
    }
}

/// The most steps that a board spends on one point. A step is one supposed stone.
pub const MAX_STEPS: u64 = 10_000;

/// The test of a point was given up, as its threes depend on too many other threes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("whether {cell} is a double-three cannot be settled within the limit of {MAX_STEPS} steps")]
#[non_exhaustive]
pub struct Tangled {
    /// The point.
    pub cell: Cell,
}

impl Rules {
    /// The foul that `player` would make on `cell`; `None` if there is none, or if the cell is the
    /// other side's or off the board. A stone of `player`'s that is there already is judged as if it
    /// had just been played.
    ///
    /// # Errors
    ///
    /// [`Tangled`], if it takes more than so many steps to tell. Boards allow [`MAX_STEPS`], and a
    /// search that has a clock to mind may allow fewer.
    #[inline]
    pub fn foul(
        self,
        stones: &impl Stones,
        player: Player,
        cell: Cell,
        steps: u64,
    ) -> Result<Option<Foul>, Tangled> {
        let applies = self.restricts(player)
            && stones.size().contains(cell)
            && stones.stone(cell) != Some(player.opponent());
        if applies { test(self, stones, (player, cell), steps) } else { Ok(None) }
    }
}

/// Why black may not play `cell`: [`Rules::foul`] under renju, however long it takes.
#[inline]
pub fn foul(stones: &impl Stones, cell: Cell) -> Option<Foul> {
    Rules::RENJU.foul(stones, Player::First, cell, u64::MAX).unwrap_or_default()
}

/// Every empty cell that is forbidden to black, and why, by rising
/// [`Size::index`](crate::Size::index), however long it takes.
#[inline]
pub fn forbidden(stones: &impl Stones) -> impl Iterator<Item = (Cell, Foul)> {
    suspects(stones, Player::First).filter_map(|cell| {
        Some((cell, test(Rules::RENJU, stones, (Player::First, cell), u64::MAX).ok()??))
    })
}
