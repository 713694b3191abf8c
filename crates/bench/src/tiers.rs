use kinarow_bitboard::{AnyBoard, Strategy};
use kinarow_core::Rules;

/// Where the small and the medium tier end, by a board's longer side.
///
/// ```
/// use kinarow_bench::{Strategy, Tiers};
///
/// let rules = "8x8,k=5".parse()?;
/// assert_eq!(Tiers::DEFAULT.pick(rules).strategy(), Strategy::Lines);
/// assert_eq!(Tiers { small: 8, medium: 32 }.pick(rules).strategy(), Strategy::Masks);
/// # Ok::<(), kinarow_core::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tiers {
    /// The longest side that gets [`Strategy::Masks`].
    pub small: u16,
    /// The longest side that gets [`Strategy::Lines`]. Longer ones get [`Strategy::Planes`].
    pub medium: u16,
}

impl Tiers {
    /// The boundaries of [`pick`], set by the play sweep in `benches/results`: from 6×6 `masks`
    /// has no clear lead over `lines`, and `lines` beats `planes` as far as its words reach.
    pub const DEFAULT: Self = Self { small: 5, medium: 64 };

    /// The strategy for these rules: fixed if they are exactly a fixed board's own, and otherwise
    /// that of their tier. A size that a tier's strategy cannot serve goes to the next tier.
    #[inline]
    pub fn strategy(self, rules: Rules) -> Strategy {
        let side = rules.size().longer_side();
        [(Strategy::Fixed, side), (Strategy::Masks, self.small), (Strategy::Lines, self.medium)]
            .into_iter()
            .find(|&(strategy, end)| side <= end && strategy.serves(rules))
            .map_or(Strategy::Planes, |(strategy, _)| strategy)
    }

    /// An empty board of that [`strategy`](Self::strategy).
    #[inline]
    pub fn pick(self, rules: Rules) -> AnyBoard {
        AnyBoard::new(rules, self.strategy(rules)).expect("the strategy serves these rules")
    }
}

impl Default for Tiers {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// The fastest empty board for these rules, by the [default tiers](Tiers::DEFAULT).
#[inline]
pub fn pick(rules: Rules) -> AnyBoard {
    Tiers::DEFAULT.pick(rules)
}
