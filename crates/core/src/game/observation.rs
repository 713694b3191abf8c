//! Positions as the planes of numbers that a neural network takes.

use super::spread::{self, Element};
use crate::geometry::Cell;
use crate::rules::{Rules, Turn, renju};
use crate::stones::{Move, Player, Stones};
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::hint::select_unpredictable as select;
use core::str::FromStr;

/// What an observation can show after the stones. It prints and parses as `last_moves=2`, `colour`,
/// `stones_left`, `pass`, `fouls` or `blocked`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Plane {
    /// A plane for each of so many moves, the latest first, with a 1 on its stone. That of a pass,
    /// or of a move that is not known, is empty.
    LastMoves(u8),
    /// All 1 if the second player is to move.
    Colour,
    /// A plane for each stone of a turn but the first, and at least one. The `n`th is all 1 if the
    /// side to move places `n` or more stones after this one.
    StonesLeft,
    /// All 1 if the last move was a pass, so that another one draws.
    Pass,
    /// A 1 on each point that is forbidden to the side to move.
    Fouls,
    /// A 1 on each blocked cell.
    Blocked,
}

impl Plane {
    fn depth(self, rules: Rules) -> usize {
        match self {
            Self::LastMoves(count) => count.into(),
            Self::StonesLeft => usize::from(rules.stones_per_turn() - 1).max(1),
            Self::Colour | Self::Pass | Self::Fouls | Self::Blocked => 1,
        }
    }
}

impl fmt::Display for Plane {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::LastMoves(count) => write!(f, "last_moves={count}"),
            Self::Colour => f.write_str("colour"),
            Self::StonesLeft => f.write_str("stones_left"),
            Self::Pass => f.write_str("pass"),
            Self::Fouls => f.write_str("fouls"),
            Self::Blocked => f.write_str("blocked"),
        }
    }
}

impl FromStr for Plane {
    type Err = ParsePlaneError;

    fn from_str(text: &str) -> Result<Self, ParsePlaneError> {
        match text {
            "colour" => Ok(Self::Colour),
            "stones_left" => Ok(Self::StonesLeft),
            "pass" => Ok(Self::Pass),
            "fouls" => Ok(Self::Fouls),
            "blocked" => Ok(Self::Blocked),
            _ => (text.strip_prefix("last_moves="))
                .and_then(|count| count.parse().ok().map(Self::LastMoves))
                .ok_or_else(|| ParsePlaneError(text.chars().take(40).collect())),
        }
    }
}

/// Text that names no [`Plane`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{0:?} is no plane: expected last_moves=N with N up to 255, colour, stones_left, pass, fouls or blocked"
)]
pub struct ParsePlaneError(String);

/// The planes of an observation, and the order of its axes.
///
/// The first two planes are the stones of the side to move and then the other side's. The top row
/// comes first.
///
/// ```
/// use kinarow_core::{Board, Encoding, Grid, Plane, Rules};
///
/// let mut board = Grid::new(Rules::TICTACTOE);
/// board.play("b3".parse()?)?;
/// let encoding = Encoding::new(Rules::TICTACTOE).with_planes([Plane::Colour]).channels_first(true);
/// let mut observation = vec![0.0; encoding.values()];
/// encoding.write(&board, board.turn(), [], &mut observation);
/// assert_eq!(encoding.shape(), [3, 3, 3]);
/// assert_eq!((&observation[9..12], &observation[18..]), (&[0.0, 1.0, 0.0][..], &[1.0; 9][..]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Encoding {
    rules: Rules,
    planes: Vec<Plane>,
    channels: usize,
    is_channels_first: bool,
}

impl Encoding {
    /// The stones alone, as `(height, width, 2)`.
    #[inline]
    pub fn new(rules: Rules) -> Self {
        Self { rules, planes: Vec::new(), channels: 2, is_channels_first: false }
    }

    /// With these planes after the stones, in this order.
    #[must_use]
    pub fn with_planes(self, planes: impl IntoIterator<Item = Plane>) -> Self {
        let planes: Vec<_> = planes.into_iter().collect();
        let channels = 2 + planes.iter().map(|plane| plane.depth(self.rules)).sum::<usize>();
        Self { planes, channels, ..self }
    }

    /// As `(channels, height, width)`, which PyTorch prefers, or as `(height, width, channels)`.
    #[must_use]
    #[inline]
    pub fn channels_first(self, is_channels_first: bool) -> Self {
        Self { is_channels_first, ..self }
    }

    /// The rules of the positions.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The planes after the stones.
    #[inline]
    pub fn planes(&self) -> &[Plane] {
        &self.planes
    }

    /// Whether the channels are the first axis.
    #[inline]
    pub fn is_channels_first(&self) -> bool {
        self.is_channels_first
    }

    /// The length of each axis.
    pub fn shape(&self) -> [usize; 3] {
        let [height, width] =
            [self.rules.size().height(), self.rules.size().width()].map(usize::from);
        if self.is_channels_first {
            [self.channels, height, width]
        } else {
            [height, width, self.channels]
        }
    }

    /// The number of values in an observation.
    #[inline]
    pub fn values(&self) -> usize {
        self.channels.saturating_mul(self.rules.size().area())
    }

    /// How many of the last moves an observation shows.
    pub fn history(&self) -> usize {
        let count = |plane: &Plane| if let Plane::LastMoves(count) = *plane { count } else { 0 };
        self.planes.iter().map(count).max().unwrap_or(0).into()
    }

    /// Writes the observation of a position, given its last moves from the latest backwards.
    ///
    /// # Panics
    ///
    /// If `out` has not just so many [`values`](Self::values), or the stones have another size than
    /// the rules.
    #[inline(always)]
    pub fn write<T: Element>(
        &self,
        stones: &impl Stones,
        turn: Turn,
        last_moves: impl IntoIterator<Item = Move, IntoIter: Clone>,
        out: &mut [T],
    ) {
        let size = stones.size();
        assert!(size == self.rules.size() && out.len() == self.values(), "the sizes must agree");
        let is_first = turn.player() == Player::First;
        let sides = |[first, second]: [u64; 2]| {
            [select(is_first, first, second), select(is_first, second, first)]
        };
        if self.is_channels_first {
            for side in 0..2 {
                let plane = &mut out[side * size.area()..];
                spread::rows(size, plane, |start| [sides(stones.row_bits(start))[side]]);
            }
            out[2 * size.area()..].fill(false.into());
        } else if self.channels > 2 {
            self.mark_stones(stones, turn.player(), out);
        } else if let (Some(columns), 4..=8, ..=8) =
            (stones.column_bytes(), size.width(), size.height())
        {
            spread::columns(size, out, sides(columns));
        } else {
            spread::rows(size, out, |start| sides(stones.row_bits(start)));
        }
        if !self.planes.is_empty() {
            self.write_planes(stones, turn, last_moves.into_iter(), out);
        }
    }

    /// Clears all planes, and sets the 1s of the first two.
    #[inline(never)]
    fn mark_stones<T: Element>(&self, stones: &impl Stones, mover: Player, out: &mut [T]) {
        out.fill(false.into());
        for (channel, side) in [mover, mover.opponent()].into_iter().enumerate() {
            stones.stones(side).for_each(|cell| self.mark(out, channel, cell));
        }
    }

    /// Sets the 1s of the planes after the stones.
    #[inline(never)]
    fn write_planes<T: Element>(
        &self,
        stones: &impl Stones,
        turn: Turn,
        last_moves: impl Iterator<Item = Move> + Clone,
        out: &mut [T],
    ) {
        let (rules, player, mut first) = (self.rules, turn.player(), 2);
        for &plane in &self.planes {
            let channels = first..first + plane.depth(rules);
            let full_planes = match plane {
                Plane::Colour => usize::from(player == Player::Second),
                Plane::StonesLeft => usize::from(turn.stones_left() - 1),
                Plane::Pass => usize::from(turn.is_pass_pending()),
                Plane::LastMoves(_) => {
                    for (channel, mv) in channels.clone().zip(last_moves.clone()) {
                        mv.cell().inspect(|&cell| self.mark(out, channel, cell));
                    }
                    0
                }
                Plane::Fouls if rules.restricts(player) => {
                    renju::candidates(stones, player)
                        .filter(|&cell| {
                            rules.foul(stones, player, cell, renju::MAX_STEPS) != Ok(None)
                        })
                        .for_each(|cell| self.mark(out, first, cell));
                    0
                }
                Plane::Fouls => 0,
                Plane::Blocked => {
                    stones.blocked().for_each(|cell| self.mark(out, first, cell));
                    0
                }
            };
            first = channels.end;
            channels.take(full_planes).for_each(|channel| self.fill(out, channel));
        }
    }

    fn mark<T: Element>(&self, out: &mut [T], channel: usize, cell: Cell) {
        let size = self.rules.size();
        let Some(row) = size.row_from_top(cell) else { return };
        let place = usize::from(row) * usize::from(size.width()) + usize::from(cell.col);
        let index = if self.is_channels_first {
            channel * size.area() + place
        } else {
            place * self.channels + channel
        };
        out[index] = true.into();
    }

    fn fill<T: Element>(&self, out: &mut [T], channel: usize) {
        let area = self.rules.size().area();
        if self.is_channels_first {
            out[channel * area..][..area].fill(true.into());
        } else {
            out[channel..].iter_mut().step_by(self.channels).for_each(|value| *value = true.into());
        }
    }
}
