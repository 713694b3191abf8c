//! Opening rules, each a short list of stages.

use super::step::{Choice, Seat, Step, StepError};
use crate::board::Board;
use crate::excerpt::Excerpt;
use crate::geometry::{Cell, Symmetry};
use crate::rules::Turn;
use crate::stones::{Move, Player};
use Stage::{Again, Declare, Offers, Pick, Stone, Swap};
use core::fmt;
use core::str::FromStr;

/// A tournament's opening rule. It decides who holds which colour and what the first stones may be;
/// the stones are judged as ever. Prints and parses as `swap2`, `soosyrv-8` or `taraguchi-10`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Opening {
    /// The opener places three stones. The other seat takes a colour, or places two more and lets the
    /// opener take one.
    Swap2,
    /// The opener places one of renju's 26 openings, and the other seat may swap. White places the
    /// fourth stone and declares a number up to 8. Black may swap, and makes that many offers.
    Soosyrv8,
    /// The first five stones go in ever wider central squares, and the other seat may swap after each.
    /// After the fourth it may instead stay black and make ten offers.
    Taraguchi10,
}

/// The side of the central square in which a stone must lie.
type Zone = Option<u16>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Stage {
    /// A stone by the seat that holds its colour.
    Stone(Zone),
    /// A stone by the seat that acted last.
    Again(Zone),
    /// The seat that did not act last takes a colour, or makes the other choice and goes on with its stages.
    Swap(Option<(Choice, &'static [Stage])>),
    /// The seat that acted last says how many offers there will be.
    Declare,
    /// Black makes the offers: as many as were declared, or else ten.
    Offers,
    /// White picks one of them as black's stone.
    Pick,
}

#[rustfmt::skip]
const SWAP2: &[Stage] = &[
    Stone(None), Again(None), Again(None),
    Swap(Some((Choice::Place, &[Again(None), Again(None), Swap(None)]))),
];

#[rustfmt::skip]
const SOOSYRV_8: &[Stage] = &[
    Stone(Some(1)), Again(Some(3)), Again(Some(5)), Swap(None),
    Stone(None), Declare, Swap(None),
    Offers, Pick, Stone(None),
];

#[rustfmt::skip]
const TARAGUCHI_10: &[Stage] = &[
    Stone(Some(1)), Swap(None),
    Stone(Some(3)), Swap(None),
    Stone(Some(5)), Swap(None),
    Stone(Some(7)), Swap(Some((Choice::Offer, &[Offers, Pick, Stone(None)]))),
    Stone(Some(9)), Swap(None),
    Stone(None),
];

const MAX_DECLARED: u8 = 8;
const MAX_OFFERS: usize = 10;

impl Opening {
    /// Every opening rule.
    pub const ALL: &[Self] = &[Self::Swap2, Self::Soosyrv8, Self::Taraguchi10];

    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Swap2 => "swap2",
            Self::Soosyrv8 => "soosyrv-8",
            Self::Taraguchi10 => "taraguchi-10",
        }
    }

    /// The state before the first stone, unless the game cannot open so.
    pub(super) fn begin(self, start: &impl Board) -> Result<Progress, StepError> {
        let (rules, size) = (start.rules(), start.size());
        let has_centre =
            size.width() == size.height() && size.width() % 2 == 1 && size.width() >= 9;
        let stages = match self {
            _ if start.stone_count() > 0 || start.turn() != Turn::START => Err("an empty board"),
            _ if rules.stones_per_turn() > 1 => Err("one stone a turn"),
            Self::Swap2 => Ok(SWAP2),
            _ if !has_centre || rules.has_gravity() => {
                Err("a square board with an odd side of 9 or more, and no gravity")
            }
            _ if start.blocked_count() > 0 => Err("a board without blocked cells"),
            Self::Soosyrv8 => Ok(SOOSYRV_8),
            Self::Taraguchi10 => Ok(TARAGUCHI_10),
        };
        Ok(Progress { stages: stages.map_err(StepError::Unsuited)?, ..Progress::FREE })
    }
}

impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Opening {
    type Err = ParseOpeningError;

    fn from_str(text: &str) -> Result<Self, ParseOpeningError> {
        let named = Self::ALL.iter().find(|opening| opening.name().eq_ignore_ascii_case(text));
        named.copied().ok_or_else(|| ParseOpeningError(Excerpt::of(text)))
    }
}

/// Text that is not the name of an [`Opening`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is not an opening rule: expected swap2, soosyrv-8 or taraguchi-10")]
pub struct ParseOpeningError(Excerpt);

/// How far an opening has got. Its methods take the board, which has the stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Progress {
    /// What is still to come.
    stages: &'static [Stage],
    black: Seat,
    last_to_act: Seat,
    offers: [Cell; MAX_OFFERS],
    offers_made: u8,
    offers_wanted: u8,
}

impl Progress {
    /// The state of a game that has no opening rule.
    pub(super) const FREE: Self = Self {
        stages: &[],
        black: Seat::Opener,
        last_to_act: Seat::Opener,
        offers: [Cell::new(0, 0); MAX_OFFERS],
        offers_made: 0,
        offers_wanted: MAX_OFFERS as u8,
    };

    /// What comes next, unless the opening or the game is over.
    fn stage(&self, board: &impl Board) -> Option<Stage> {
        self.stages.first().copied().filter(|_| board.outcome().is_none())
    }

    pub(super) fn is_under_way(&self, board: &impl Board) -> bool {
        self.stage(board).is_some()
    }

    fn is_settled(&self) -> bool {
        !self.stages.iter().any(|stage| matches!(stage, Swap(_)))
    }

    pub(super) fn holder(&self, colour: Player) -> Seat {
        [self.black, self.black.opposite()][colour]
    }

    pub(super) fn colour(&self, seat: Seat) -> Option<Player> {
        Player::ALL.into_iter().find(|&colour| self.is_settled() && self.holder(colour) == seat)
    }

    pub(super) fn seat_to_act(&self, board: &impl Board) -> Seat {
        match self.stage(board) {
            Some(Again(_) | Declare) => self.last_to_act,
            Some(Swap(_)) => self.last_to_act.opposite(),
            Some(Pick) => self.holder(Player::Second),
            Some(Stone(_) | Offers) | None => self.holder(board.to_move()),
        }
    }

    pub(super) fn choices(&self, board: &impl Board) -> &'static [Choice] {
        use Choice::{Black, Count, Offer, Place, White};
        const COUNTS: [Choice; MAX_DECLARED as usize] =
            [Count(1), Count(2), Count(3), Count(4), Count(5), Count(6), Count(7), Count(8)];
        match self.stage(board) {
            Some(Swap(Some((Place, _)))) => &[Black, White, Place],
            Some(Swap(Some((Offer, _)))) => &[Black, White, Offer],
            Some(Swap(_)) => &[Black, White],
            Some(Declare) => &COUNTS,
            _ => &[],
        }
    }

    pub(super) fn stones_to_place(&self, board: &impl Board) -> usize {
        match self.stage(board) {
            Some(Stone(_) | Again(_)) if !self.is_settled() => {
                1 + self.stages[1..].iter().take_while(|stage| matches!(stage, Again(_))).count()
            }
            _ => 0,
        }
    }

    pub(super) fn offers(&self) -> &[Cell] {
        &self.offers[..self.offers_made.into()]
    }

    pub(super) fn offers_to_make(&self, board: &impl Board) -> usize {
        let is_due = self.stage(board) == Some(Offers);
        if is_due { usize::from(self.offers_wanted - self.offers_made) } else { 0 }
    }

    /// The state after a step. Whether the board takes a move is left to the playing.
    pub(super) fn after(&self, step: Step, board: &impl Board) -> Result<Self, StepError> {
        let seat = self.seat_to_act(board);
        let stages = self.stages.get(1..).unwrap_or_default();
        let mut next = Self { stages, last_to_act: seat, ..*self };
        match (self.stage(board), step) {
            (stage, Step::Choice(choice)) if self.choices(board).contains(&choice) => {
                match (stage, choice) {
                    (_, Choice::Count(count)) => next.offers_wanted = count,
                    (Some(Swap(Some((other, stages)))), _) if choice == other => {
                        next.stages = stages
                    }
                    (_, Choice::Black) => next.black = seat,
                    _ => next.black = seat.opposite(),
                }
            }
            (Some(Offers), Step::Offer(cell)) => {
                board.check_vacant(cell)?;
                if let Some(&twin) =
                    self.offers().iter().find(|&&made| are_twins(board, made, cell))
                {
                    return Err(StepError::SameOffer(twin));
                }
                next.offers[usize::from(self.offers_made)] = cell;
                next.offers_made += 1;
                if next.offers_made < self.offers_wanted {
                    next.stages = self.stages;
                }
            }
            (_, Step::Choice(_) | Step::Offer(_)) => return Err(StepError::NoSuchChoice),
            (None, Step::Move(_)) => {}
            (Some(Swap(_)), _) => return Err(StepError::ChoiceIsDue),
            (Some(Declare), _) => return Err(StepError::CountIsDue),
            (_, Step::Move(Move::Pass)) => return Err(StepError::Pass),
            (Some(Stone(zone) | Again(zone)), Step::Move(Move::Place(cell))) => {
                let centre = board.size().width() / 2;
                let distance = cell.col.abs_diff(centre).max(cell.row.abs_diff(centre));
                if let Some(side) = zone.filter(|side| distance > side / 2) {
                    return Err(StepError::OutsideZone(side));
                }
            }
            (Some(Pick), Step::Move(Move::Place(cell))) if self.offers().contains(&cell) => {
                next.offers_made = 0;
            }
            (Some(Offers | Pick), _) => return Err(StepError::NotOffered),
        }
        Ok(next)
    }
}

/// Whether a black stone on one cell and on the other give turned or mirrored images of one position.
fn are_twins(board: &impl Board, one: Cell, other: Cell) -> bool {
    let stone = |cell| if cell == other { Some(Player::First) } else { board.stone(cell) };
    let has_image = |symmetry: Symmetry, cell, player| {
        symmetry.apply(cell, board.size()).and_then(stone) == Some(player)
    };
    board.rules().symmetries().any(|symmetry| {
        has_image(symmetry, one, Player::First)
            && Player::ALL
                .into_iter()
                .all(|player| board.stones(player).all(|cell| has_image(symmetry, cell, player)))
    })
}
