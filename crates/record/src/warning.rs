//! What a reader had to assume or to leave out.

use crate::text::quote;
use kinarow_core::renju::Foul;
use kinarow_core::{Cell, Size};
use serde::{Deserialize, Serialize};
use std::fmt;

/// Something that a reader had to assume about a game.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Warning {
    /// The file names this unknown rule or league, so the game is taken for gomoku.
    UnknownRule(String),
    /// A RenjuNet game has this rule id, which the file does not explain. It is taken for renju.
    RuleId(String),
    /// A picture has another size than the rules have by themselves. The picture's is taken.
    #[non_exhaustive]
    Resized {
        /// The size of the rules' preset.
        preset: Size,
        /// The size of the picture.
        picture: Size,
    },
    /// This text may say something about the game, but is not understood.
    Skipped(String),
    /// Of this line beside a picture, only the side to move is understood.
    OnlySide(String),
    /// A table's column, a JSON key or a tag with this name is not read.
    UnreadField(String),
    /// A picture's labels name its cells otherwise than we do, and cannot be followed.
    Labels,
    /// A variation cannot be played, so it is not in the [tree](crate::Record::tree). From SGF to SGF it is still copied.
    #[non_exhaustive]
    Variation {
        /// The number of moves before the fault.
        after: usize,
        /// What is wrong.
        cause: String,
    },
    /// A line of a RenLib library cannot be played, so it is left out from its last move here on.
    #[non_exhaustive]
    Line {
        /// Its moves, up to the one that is refused.
        moves: String,
        /// What is wrong.
        cause: String,
    },
    /// So many more lines cannot be played than have been named.
    MoreLines(usize),
    /// A RenLib library ends before its last line does. What it has is kept.
    CutOff,
    /// The file does not say which of its two names began. The first is taken.
    NameOrder,
    /// The game is taken for gomoku, and another usual rule would judge its last move otherwise.
    #[non_exhaustive]
    DependsOnRule {
        /// The last move.
        cell: Cell,
        /// What it makes: an overline by either side, or one of renju's other fouls by black.
        foul: Foul,
    },
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownRule(name) => write!(f, "unknown rule {}; taken as gomoku", quote(name)),
            Self::RuleId(id) => write!(f, "rule {} may not be renju; taken as renju", quote(id)),
            Self::Resized { preset, picture } => write!(
                f,
                "the picture is {picture}, not the {preset} of the rules; taken as {picture}"
            ),
            Self::Skipped(text) => write!(f, "{} is not understood, and is skipped", quote(text)),
            Self::DependsOnRule { cell, foul } => {
                write!(f, "the result depends on the rule: the last move, {cell}, makes ")?;
                match foul {
                    Foul::Overline => {
                        f.write_str("an overline, which wins in gomoku but not in standard")
                    }
                    _ => write!(f, "a {foul}, which is legal in gomoku but loses in renju"),
                }
            }
            Self::OnlySide(text) => write!(f, "of {}, only the side to move is understood", quote(text)),
            Self::UnreadField(name) => write!(f, "the field {} is not read", quote(name)),
            Self::Labels => f.write_str(
                "the picture's labels are not followed; its cells are named from a1 at the bottom left",
            ),
            Self::Variation { after, cause } => {
                write!(f, "a variation cannot be played after move {after}: {cause}")
            }
            Self::Line { moves, cause } => write!(f, "the line {moves} is left out from its last move on: {cause}"),
            Self::MoreLines(count) => write!(f, "{count} more lines cannot be played"),
            Self::CutOff => f.write_str("the library is cut off; the lines that it has are kept"),
            Self::NameOrder => {
                f.write_str("the file does not say who began; taken as the first name")
            }
        }
    }
}
