//! Reads rules strings.

use super::error::{RulesError, RulesErrorKind};
use super::value::{Rules, Variant};
use crate::geometry::Size;
use core::str::FromStr;

const PRESETS: [(&str, Rules); 9] = [
    ("tictactoe", Rules::TICTACTOE),
    ("gomoku", Rules::GOMOKU),
    ("freestyle", Rules::GOMOKU),
    ("standard", Rules::STANDARD),
    ("caro", Rules::CARO),
    ("renju", Rules::RENJU),
    ("omok", Rules::OMOK),
    ("connect4", Rules::CONNECT4),
    ("connect6", Rules::CONNECT6),
];

const FLAGS: [(&str, Variant); 5] = [
    ("exact", Variant::Exact),
    ("blockable", Variant::Blockable),
    ("gravity", Variant::Gravity),
    ("misere", Variant::Misere),
    ("wrap", Variant::Wrap),
];

/// A rules string that may leave the size or k to a file. Parse [`Rules`] when there is no file.
///
/// ```
/// use kinarow_core::{RulesSpec, Size};
///
/// let spec: RulesSpec = "standard".parse()?;
/// let rules = spec.complete(Some(Size::new(20, 20)?), None)?;
/// assert_eq!(rules.to_string(), "20x20,k=5,exact");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RulesSpec {
    /// Its size and k mean something only as far as the other fields say.
    rules: Rules,
    has_preset: bool,
    has_size: bool,
    has_k: bool,
    has_stones: bool,
}

impl RulesSpec {
    /// The rules, given the size and the k that a file has, if any.
    ///
    /// The file's size wins over a preset's, and is an error if it contradicts one that was written
    /// out. The file's k is used only if the words give none; a written `NxN` alone gives k = N.
    pub fn complete(self, size: Option<Size>, k: Option<u16>) -> Result<Rules, RulesError> {
        let own = self.rules.size();
        let rules = match size {
            Some(size) if self.has_size && size != own => {
                return Err(RulesError::new(own, RulesErrorKind::SizeConflict(size)));
            }
            Some(size) => self.rules.with_size(size),
            None if self.has_size || self.has_preset => self.rules,
            None => return Err(RulesError::new("", RulesErrorKind::MissingSize)),
        };
        if self.names_game() {
            return Ok(rules);
        }
        let side = (self.has_size && own.width() == own.height()).then_some(own.width());
        rules.with_k(side.or(k).ok_or(RulesError::new("", RulesErrorKind::MissingK))?)
    }

    /// Whether the words name a preset or k, and so say which game is played.
    pub const fn names_game(self) -> bool {
        self.has_preset || self.has_k
    }

    /// The size, if it is written out.
    pub fn size(self) -> Option<Size> {
        self.has_size.then_some(self.rules.size())
    }

    /// These words applied to a file's `own` rules. Words that [name a game](Self::names_game)
    /// replace them, and any others change them and keep the rest.
    ///
    /// ```
    /// use kinarow_core::RulesSpec;
    ///
    /// let own: RulesSpec = "connect4,4x4".parse()?;
    /// let rules = |words: &str| words.parse::<RulesSpec>()?.over(own)?.complete(None, None);
    /// assert_eq!(rules("wrap")?.to_string(), "4x4,k=4,gravity,wrap");
    /// assert_eq!(rules("k=3")?.to_string(), "4x4,k=3");
    /// # Ok::<(), kinarow_core::RulesError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If both write out a size and the two differ, or if the file's rules do not take a word.
    pub fn over(self, own: Self) -> Result<Self, RulesError> {
        if let Some((size, other)) = self.size().zip(own.size()).filter(|(a, b)| a != b) {
            return Err(RulesError::new(size, RulesErrorKind::SizeConflict(other)));
        }
        let mut spec = if self.names_game() { self } else { own };
        if !self.names_game() {
            let stones = self.has_stones.then_some(Variant::Stones(self.rules.stones_per_turn()));
            // A flag is among the words if adding it again changes nothing.
            let is_written = |&flag: &Variant| self.rules.try_with(flag) == Ok(self.rules);
            let flags = FLAGS.into_iter().map(|(_, flag)| flag).filter(is_written);
            spec.rules = flags.chain(stones).try_fold(own.rules, Rules::with)?;
            spec.has_stones |= self.has_stones;
        }
        if let Some(size) = self.size().or(own.size()) {
            (spec.rules, spec.has_size) = (spec.rules.with_size(size), true);
        }
        Ok(spec)
    }

    fn apply(&mut self, word: &str, is_first: bool) -> Result<(), RulesErrorKind> {
        if word.is_empty() {
            return Err(RulesErrorKind::EmptyWord);
        } else if let Some(preset) = look_up(&PRESETS, word) {
            if !is_first {
                return Err(RulesErrorKind::LatePreset);
            }
            (self.rules, self.has_preset) = (preset, true);
        } else if let Some(variant) = look_up(&FLAGS, word) {
            self.rules = self.rules.try_with(variant)?;
        } else if let Some(count) = setting(word, "stones") {
            (self.rules, self.has_stones) = (self.rules.try_with(Variant::Stones(count))?, true);
        } else if let Some(k) = setting(word, "k") {
            (self.rules, self.has_k) = (self.rules.try_with_k(k)?, true);
        } else {
            let (width, height) = sides(word).ok_or(RulesErrorKind::UnknownWord)?;
            let size = Size::new(width, height).map_err(RulesErrorKind::Limit)?;
            (self.rules, self.has_size) = (self.rules.with_size(size), true);
        }
        Ok(())
    }
}

fn look_up<T: Copy>(table: &[(&str, T)], word: &str) -> Option<T> {
    table.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|&(_, value)| value)
}

fn setting(word: &str, name: &str) -> Option<u16> {
    let (key, value) = word.split_once('=')?;
    number(value).filter(|_| key.trim().eq_ignore_ascii_case(name))
}

fn sides(word: &str) -> Option<(u16, u16)> {
    let (width, height) = word.split_once(['x', 'X', '×'])?;
    Some((number(width)?, number(height)?))
}

/// A huge number saturates, so that its error names the limit rather than the syntax.
fn number(text: &str) -> Option<u16> {
    let text = text.trim();
    let is_number = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| text.parse().unwrap_or(u16::MAX))
}

/// Says everything: as if the rules had been printed and parsed.
impl From<Rules> for RulesSpec {
    fn from(rules: Rules) -> Self {
        let has_preset = rules.closed_preset().is_some();
        let has_stones = rules.stones_per_turn() > 1;
        Self { rules, has_preset, has_size: true, has_k: !has_preset, has_stones }
    }
}

impl FromStr for RulesSpec {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let mut spec = Self {
            rules: Rules::GOMOKU,
            has_preset: false,
            has_size: false,
            has_k: false,
            has_stones: false,
        };
        for (index, word) in text.split(',').map(str::trim).enumerate() {
            spec.apply(word, index == 0).map_err(|kind| RulesError::new(word, kind))?;
        }
        Ok(spec)
    }
}

impl FromStr for Rules {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        text.parse::<RulesSpec>()?.complete(None, None)
    }
}
