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
/// # Ok::<(), kinarow_bench::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tiers {
    /// The longest side that gets [`Strategy::Masks`].
    pub small: u16,
    /// The longest side that gets [`Strategy::Lines`]. Longer ones get [`Strategy::Planes`].
    pub medium: u16,
}

impl Tiers {
    /// The boundaries of [`pick`], set by the play sweep in `docs/benchmarks.md`: from 6×6 `masks`
    /// loses to `lines`, and `lines` beats `planes` as far as its words reach.
    pub const DEFAULT: Self = Self { small: 5, medium: 64 };

    /// An empty board: a fixed one if the rules are exactly its own, and otherwise that of their
    /// tier. A size that a tier's strategy cannot serve goes to the next tier.
    #[inline]
    pub fn pick(self, rules: Rules) -> AnyBoard {
        let side = rules.size().longer_side();
        let tier =
            |strategy, end| if side <= end { AnyBoard::new(rules, strategy).ok() } else { None };
        tier(Strategy::Fixed, u16::MAX)
            .or_else(|| tier(Strategy::Masks, self.small))
            .or_else(|| tier(Strategy::Lines, self.medium))
            .or_else(|| tier(Strategy::Planes, u16::MAX))
            .expect("planes serves all rules")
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
