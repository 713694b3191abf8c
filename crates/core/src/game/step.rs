//! What the two people at a board do: move, and in an opening also choose and offer.

use crate::geometry::Cell;
use crate::stones::{Move, PlayError};
use core::fmt;
use core::str::FromStr;

/// One of the two people or programs, whichever colour they end up with. Prints as `opener` or `other`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seat {
    /// Who begins as black.
    Opener,
    /// Who begins as white.
    Other,
}

impl Seat {
    /// Both seats.
    pub const ALL: [Self; 2] = [Self::Opener, Self::Other];

    /// The other seat.
    #[must_use]
    pub const fn opposite(self) -> Self {
        match self {
            Self::Opener => Self::Other,
            Self::Other => Self::Opener,
        }
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["opener", "other"][*self as usize])
    }
}

/// What an opening lets a seat choose. Prints and parses as its name in lower case, or as the number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Choice {
    /// To play black.
    Black,
    /// To play white.
    White,
    /// In swap2, to place two more stones and let the opener choose.
    Place,
    /// In Taraguchi-10, to stay black and make ten offers.
    Offer,
    /// In Soosõrv-8, how many offers black has to make.
    Count(u8),
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Black => f.pad("black"),
            Self::White => f.pad("white"),
            Self::Place => f.pad("place"),
            Self::Offer => f.pad("offer"),
            Self::Count(count) => count.fmt(f),
        }
    }
}

impl FromStr for Choice {
    type Err = StepError;

    fn from_str(text: &str) -> Result<Self, StepError> {
        let words = [Self::Black, Self::White, Self::Place, Self::Offer];
        let named = words.into_iter().zip(["black", "white", "place", "offer"]);
        let word = named.into_iter().find(|(_, name)| name.eq_ignore_ascii_case(text));
        let choice = word.map(|(choice, _)| choice).or_else(|| text.parse().ok().map(Self::Count));
        choice.ok_or(StepError::NoSuchChoice)
    }
}

/// An edge of a [`GameTree`](crate::GameTree). Prints and parses as `h8`, `pass`, `white` or `+h8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Step {
    /// A stone or a pass.
    Move(Move),
    /// A choice in the opening.
    Choice(Choice),
    /// A candidate for black's fifth stone, in one of renju's openings.
    Offer(Cell),
}

impl Step {
    /// The move, if this is one.
    pub const fn as_move(self) -> Option<Move> {
        if let Self::Move(mv) = self { Some(mv) } else { None }
    }

    /// The choice, if this is one.
    pub const fn as_choice(self) -> Option<Choice> {
        if let Self::Choice(choice) = self { Some(choice) } else { None }
    }
}

impl From<Move> for Step {
    fn from(mv: Move) -> Self {
        Self::Move(mv)
    }
}

impl From<Cell> for Step {
    fn from(cell: Cell) -> Self {
        Self::Move(cell.into())
    }
}

impl From<Choice> for Step {
    fn from(choice: Choice) -> Self {
        Self::Choice(choice)
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(mv) => mv.fmt(f),
            Self::Choice(choice) => choice.fmt(f),
            Self::Offer(cell) => crate::excerpt::pad(f, format_args!("+{cell}")),
        }
    }
}

impl FromStr for Step {
    type Err = <Move as FromStr>::Err;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.strip_prefix('+') {
            Some(cell) => cell.parse().map(Self::Offer),
            None => text.parse().map(Self::Choice).or_else(|_| text.parse().map(Self::Move)),
        }
    }
}

/// Why a step, or an opening, was refused. A refusal changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum StepError {
    /// The game cannot open so. The text says what the opening needs.
    #[error("the opening needs {0}")]
    Unsuited(&'static str),
    /// A stone was placed where a colour has to be chosen.
    #[error("a colour must be chosen first")]
    ChoiceIsDue,
    /// A stone was placed where the number of offers has to be declared.
    #[error("the number of offers, from 1 to 8, must be declared first")]
    CountIsDue,
    /// That choice, or an offer, cannot be made now.
    #[error("there is no such choice to make now")]
    NoSuchChoice,
    /// A pass was made in the opening.
    #[error("nobody may pass in the opening")]
    Pass,
    /// The stone is outside the central square with this side.
    #[error("this stone of the opening goes {}", Zone(*.0))]
    OutsideZone(u16),
    /// The offer gives the same position as this earlier one, or its turned or mirrored image.
    #[error("that offer is the same as {0}, up to symmetry")]
    SameOffer(Cell),
    /// The fifth stone is not among the offers.
    #[error("white must pick one of the offers")]
    NotOffered,
    /// The board refused the move.
    #[error(transparent)]
    Play(#[from] PlayError),
}

struct Zone(u16);

impl fmt::Display for Zone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            1 => f.write_str("on the centre"),
            side => write!(f, "in the central {side}x{side}"),
        }
    }
}
