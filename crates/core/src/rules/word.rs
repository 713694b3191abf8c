/// A word that sets a game apart from plain k in a row.
///
/// Code with a shortcut gives [`Rules::uses_only`](crate::Rules::uses_only) the words under which
/// the shortcut is sound. A word from a later release is on no such list, so it gets the plain path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RuleWord {
    /// `exact`
    Exact,
    /// `blockable`
    Blockable,
    /// `gravity`
    Gravity,
    /// `misere`
    Misere,
    /// `stones=N`, with N above 1.
    Stones,
    /// `renju`
    Renju,
    /// `wrap`
    Wrap,
    /// `omok`, which is also [`Exact`](Self::Exact).
    Omok,
}

/// A set of words, with a bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct WordSet(u16);

impl WordSet {
    #[inline(always)]
    pub(super) const fn of(mut words: &[RuleWord]) -> Self {
        let mut set = Self(0);
        while let [word, rest @ ..] = words {
            (set, words) = (set.with(*word, true), rest);
        }
        set
    }

    #[inline(always)]
    pub(super) const fn with(self, word: RuleWord, is_in: bool) -> Self {
        Self(self.0 & !(1 << word as u16) | (is_in as u16) << word as u16)
    }

    #[inline(always)]
    pub(super) const fn contains(self, word: RuleWord) -> bool {
        self.0 >> word as u16 & 1 == 1
    }

    #[inline(always)]
    pub(super) const fn is_within(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }
}
