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

mod candidates;
mod line;
mod recursion;

use crate::geometry::Cell;
use crate::rules::Rules;
use crate::stones::{Player, Stones};
pub use {
    super::foul::Foul,
    crate::stones::{MAX_STEPS, Tangled},
};
pub(crate) use {
    candidates::candidates,
    recursion::{is_candidate, test},
};

impl Rules {
    /// The foul that `player` would make on `cell`; `None` if there is none, or if the cell is the
    /// other side's, blocked or off the board. A stone of `player`'s that is there already is judged as if it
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
            && stones.stone(cell) != Some(player.opponent())
            && !stones.is_blocked(cell);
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
    candidates(stones, Player::First).filter_map(|cell| {
        Some((cell, test(Rules::RENJU, stones, (Player::First, cell), u64::MAX).ok()??))
    })
}
