use super::error::{RulesError, RulesErrorKind};
use super::word::{RuleWord, WordSet};
use crate::excerpt::pad;
use crate::geometry::{LimitError, Size};
use core::fmt;

/// Which game is played: the size, the length of a winning run, and the variants. Always valid.
///
/// Parse it from comma-separated words, an optional preset and then changes to it, or build it in
/// code. It prints in a form that parses.
///
/// ```
/// use kinarow_core::{Rules, Size, Variant};
///
/// let parsed: Rules = "connect4,9x5,misere".parse()?;
/// let built = Rules::new(Size::new(9, 5)?, 4)?.with(Variant::Gravity)?.with(Variant::Misere)?;
/// assert_eq!(parsed, built);
/// assert_eq!(built.to_string(), "9x5,k=4,gravity,misere");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    size: Size,
    k: u16,
    stones_per_turn: u16,
    words: WordSet,
}

/// A change to plain k-in-a-row. They all combine. Prints as its word in a rules string.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// `exact`: a run longer than k is legal and does not win.
    Exact,
    /// `blockable`: a run of exactly k does not win with an opposing stone at both ends.
    Blockable,
    /// `gravity`: only the lowest empty cell of a column can be played.
    Gravity,
    /// `misere`: who completes a run loses.
    Misere,
    /// `stones=N`: this many stones a turn, but one on the game's first turn.
    Stones(u16),
    /// `wrap`: the left and right edges are joined, and without gravity the top and bottom too.
    Wrap,
}

impl Rules {
    /// `3x3,k=3`
    pub const TICTACTOE: Self = Self::preset(3, 3, 3, &[]);
    /// `15x15,k=5`, also called freestyle.
    pub const GOMOKU: Self = Self::preset(15, 15, 5, &[]);
    /// `15x15,k=5,exact`
    pub const STANDARD: Self = Self::preset(15, 15, 5, &[RuleWord::Exact]);
    /// `15x15,k=5,exact,blockable`
    pub const CARO: Self = Self::preset(15, 15, 5, &[RuleWord::Exact, RuleWord::Blockable]);
    /// 15x15, with passes and black's [forbidden points](crate::renju).
    pub const RENJU: Self = Self::preset(15, 15, 5, &[RuleWord::Renju]);
    /// 15x15, where exactly five wins and a double-three is forbidden to both sides.
    pub const OMOK: Self = Self::preset(15, 15, 5, &[RuleWord::Omok, RuleWord::Exact]);
    /// `7x6,k=4,gravity`
    pub const CONNECT4: Self = Self::preset(7, 6, 4, &[RuleWord::Gravity]);
    /// `19x19,k=6,stones=2`
    pub const CONNECT6: Self =
        Self { stones_per_turn: 2, ..Self::preset(19, 19, 6, &[RuleWord::Stones]) };

    const fn preset(width: u16, height: u16, k: u16, words: &[RuleWord]) -> Self {
        let Ok(size) = Size::new(width, height) else { panic!("a preset's size is valid") };
        Self { size, k, stones_per_turn: 1, words: WordSet::of(words) }
    }

    /// Plain k-in-a-row: a run of `k` or more wins. Fails unless `k` is from 1 to 4,096; if it does
    /// not fit the board, nobody can win.
    pub fn new(size: Size, k: u16) -> Result<Self, RulesError> {
        Self::GOMOKU.with_size(size).with_k(k)
    }

    /// The same game on a board of another size.
    #[must_use]
    pub const fn with_size(self, size: Size) -> Self {
        Self { size, ..self }
    }

    /// The same game with another run length. Fails under renju and omok, or past the limit.
    pub fn with_k(self, k: u16) -> Result<Self, RulesError> {
        self.try_with_k(k).map_err(|kind| RulesError::new(format_args!("k={k}"), kind))
    }

    /// The same game with one more variant. Fails under renju and omok, or past a limit.
    pub fn with(self, variant: Variant) -> Result<Self, RulesError> {
        self.try_with(variant).map_err(|kind| RulesError::new(variant, kind))
    }

    pub(super) fn try_with_k(self, k: u16) -> Result<Self, RulesErrorKind> {
        Ok(Self { k: within_limit("k", k)?, ..self.changeable()? })
    }

    pub(super) fn try_with(self, variant: Variant) -> Result<Self, RulesErrorKind> {
        let mut rules = self.changeable()?;
        let (word, is_in) = match variant {
            Variant::Exact => (RuleWord::Exact, true),
            Variant::Blockable => (RuleWord::Blockable, true),
            Variant::Gravity => (RuleWord::Gravity, true),
            Variant::Misere => (RuleWord::Misere, true),
            Variant::Wrap => (RuleWord::Wrap, true),
            Variant::Stones(count) => {
                rules.stones_per_turn = within_limit("stones a turn", count)?;
                (RuleWord::Stones, count > 1)
            }
        };
        rules.words = rules.words.with(word, is_in);
        Ok(rules)
    }

    fn changeable(self) -> Result<Self, RulesErrorKind> {
        match self.closed_preset() {
            Some((_, refusal)) => Err(refusal),
            None => Ok(self),
        }
    }

    /// If these rules take a size and no other word: their name, and their refusal.
    pub(super) fn closed_preset(self) -> Option<(&'static str, RulesErrorKind)> {
        let renju = self.is_renju().then_some(("renju", RulesErrorKind::NotForRenju));
        renju.or(self.uses(RuleWord::Omok).then_some(("omok", RulesErrorKind::NotForOmok)))
    }

    #[inline]
    pub(super) const fn uses(self, word: RuleWord) -> bool {
        self.words.contains(word)
    }

    /// The size of the board.
    #[inline]
    pub const fn size(self) -> Size {
        self.size
    }

    /// The length of a winning run.
    #[inline]
    pub const fn k(self) -> u16 {
        self.k
    }

    /// The stones of each turn but the game's first, which has one.
    #[inline]
    pub const fn stones_per_turn(self) -> u16 {
        self.stones_per_turn
    }

    /// See [`Variant::Exact`]. False for renju, where overlines differ by side.
    #[inline]
    pub const fn is_exact(self) -> bool {
        self.uses(RuleWord::Exact)
    }

    /// See [`Variant::Blockable`].
    #[inline]
    pub const fn is_blockable(self) -> bool {
        self.uses(RuleWord::Blockable)
    }

    /// See [`Variant::Gravity`].
    #[inline]
    pub const fn has_gravity(self) -> bool {
        self.uses(RuleWord::Gravity)
    }

    /// See [`Variant::Misere`].
    #[inline]
    pub const fn is_misere(self) -> bool {
        self.uses(RuleWord::Misere)
    }

    /// See [`Variant::Wrap`].
    #[inline]
    pub const fn wraps(self) -> bool {
        self.uses(RuleWord::Wrap)
    }

    /// Whether this is renju, on any size. For what follows from that, ask
    /// [`allows_pass`](Self::allows_pass) and [`forbids`](Self::forbids).
    #[inline]
    pub const fn is_renju(self) -> bool {
        self.uses(RuleWord::Renju)
    }

    /// Whether these rules have no word but those listed. With none listed: whether this is plain k
    /// in a row.
    ///
    /// ```
    /// use kinarow_core::{RuleWord, Rules};
    ///
    /// assert!(Rules::GOMOKU.uses_only(&[]));
    /// assert!(Rules::CONNECT4.uses_only(&[RuleWord::Gravity, RuleWord::Exact]));
    /// assert!(!Rules::CARO.uses_only(&[RuleWord::Gravity, RuleWord::Exact]));
    /// ```
    #[inline(always)]
    pub const fn uses_only(self, words: &[RuleWord]) -> bool {
        self.words.is_within(WordSet::of(words))
    }
}

fn within_limit(what: &'static str, number: u16) -> Result<u16, RulesErrorKind> {
    match number {
        1..=Size::MAX_SIDE => Ok(number),
        _ => Err(RulesErrorKind::Limit(LimitError::new(what, Size::MAX_SIDE.into()))),
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((name, _)) = self.closed_preset() {
            return pad(f, format_args!("{name},{}", self.size));
        }
        let variants = fmt::from_fn(|f| {
            [
                (self.is_exact(), Variant::Exact),
                (self.is_blockable(), Variant::Blockable),
                (self.has_gravity(), Variant::Gravity),
                (self.is_misere(), Variant::Misere),
                (self.stones_per_turn > 1, Variant::Stones(self.stones_per_turn)),
                (self.wraps(), Variant::Wrap),
            ]
            .into_iter()
            .filter(|&(applies, _)| applies)
            .try_for_each(|(_, variant)| write!(f, ",{variant}"))
        });
        pad(f, format_args!("{},k={}{variants}", self.size, self.k))
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exact => f.pad("exact"),
            Self::Blockable => f.pad("blockable"),
            Self::Gravity => f.pad("gravity"),
            Self::Misere => f.pad("misere"),
            Self::Wrap => f.pad("wrap"),
            Self::Stones(count) => pad(f, format_args!("stones={count}")),
        }
    }
}
