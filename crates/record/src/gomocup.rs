//! Gomocup's numbers for its rules.

use kinarow_core::{Rules, Variant};
use std::fmt;

/// A rule as Gomocup's protocol and c-gomoku-cli's files name it. Prints as its number.
///
/// ```
/// use kinarow_record::GomocupRule;
///
/// let rule = GomocupRule::of("renju,19x19".parse()?).unwrap();
/// assert_eq!(rule.to_string(), "4");
/// assert_eq!(GomocupRule::from_number(5), Some(rule));
/// # Ok::<(), kinarow_core::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GomocupRule {
    /// `gomoku`
    Freestyle = 0,
    /// `standard`
    Standard = 1,
    /// `renju`
    Renju = 4,
    /// `gomoku,blockable`
    Blockable = 8,
    /// `caro`
    Caro = 9,
}

impl GomocupRule {
    /// Every rule, by rising number.
    pub const ALL: &[Self] =
        &[Self::Freestyle, Self::Standard, Self::Renju, Self::Blockable, Self::Caro];

    /// The rule with this number.
    pub fn from_number(number: i64) -> Option<Self> {
        // Some programs add the bit for "exactly five", which renju implies for black.
        let number = if number == 5 { 4 } else { number };
        Self::ALL.iter().copied().find(|&rule| rule as i64 == number)
    }

    /// The rule that plays this game, on whatever size.
    pub fn of(rules: Rules) -> Option<Self> {
        Self::ALL.iter().copied().find(|rule| rule.rules().with_size(rules.size()) == rules)
    }

    /// The game, on 15x15.
    pub fn rules(self) -> Rules {
        match self {
            Self::Freestyle => Rules::GOMOKU,
            Self::Standard => Rules::STANDARD,
            Self::Renju => Rules::RENJU,
            Self::Blockable => {
                Rules::GOMOKU.with(Variant::Blockable).expect("gomoku takes any word")
            }
            Self::Caro => Rules::CARO,
        }
    }
}

impl fmt::Display for GomocupRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (*self as u8).fmt(f)
    }
}
