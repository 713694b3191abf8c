//! The points that renju forbids to black, for any arrangement of stones.
//!
//! For a black stone on a point, the first case that applies decides: exactly five wins; six or
//! more is an [overline](Foul::Overline); two fours are a [double-four](Foul::DoubleFour); real
//! threes in two directions are a [double-three](Foul::DoubleThree). A three is real if some cell
//! makes it a straight four, makes no five, and is not itself forbidden, to any depth. On a
//! crafted lattice of threes, on a board of about 30×30 or more, that can take exponential time.
//!
//! ```
//! use kinarow_core::renju::{self, Foul};
//! use kinarow_core::{Arrangement, Player, Rules};
//!
//! let mut stones = Arrangement::new(Rules::RENJU.size());
//! for name in ["h8", "i8", "g9", "g10"] {
//!     stones.place(name.parse()?, Player::First)?;
//! }
//! assert!(renju::forbidden(&stones).eq([("g8".parse()?, Foul::DoubleThree)]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use crate::cell::{Cell, Direction};
use crate::player::Player;
use crate::stones::{Stones, Window, cells_of_bits, empty_bits, row_pieces};
use core::{fmt, iter};

/// Why a point is forbidden. Prints as `overline`, `double-four` or `double-three`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Foul {
    /// Six or more in a row.
    Overline,
    /// Two or more fours, perhaps on one line.
    DoubleFour,
    /// Real threes in two or more directions.
    DoubleThree,
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Overline => "overline",
            Self::DoubleFour => "double-four",
            Self::DoubleThree => "double-three",
        })
    }
}

/// Why black may not play `cell`; `None` if it may, or if the cell is white's or off the board.
///
/// A black stone already on the cell is judged as if it had just been played, which tells the kind
/// of the foul that ended a game.
#[inline]
pub fn foul(stones: &impl Stones, cell: Cell) -> Option<Foul> {
    let is_open = stones.size().contains(cell) && stones.stone(cell) != Some(Player::Second);
    if is_open { foul_on_board(stones, cell) } else { None }
}

/// Every empty cell that is forbidden to black, and why, by rising [`Size::index`](crate::Size::index).
#[inline]
pub fn forbidden(stones: &impl Stones) -> impl Iterator<Item = (Cell, Foul)> {
    row_pieces(stones.size())
        .flat_map(|start| cells_of_bits(start, crowded_bits(stones, start)))
        .filter_map(|cell| Some((cell, foul_on_board(stones, cell)?)))
}

/// The empty cells, in a piece of a row, that have enough black stones within three steps to be
/// forbidden: two in each of two directions, or three in one.
fn crowded_bits(stones: &impl Stones, start: Cell) -> u64 {
    let mut rows = [0; 7];
    for (bits, steps) in rows.iter_mut().zip(-3..) {
        *bits = start
            .step(Direction::Vertical, steps)
            .map_or(0, |row| stones.row_bits(row)[Player::First]);
    }
    let (mut one_direction, mut crowded) = (0, 0);
    for direction in Direction::ALL {
        let (right, up) = direction.delta();
        let (mut one, mut two) = (0, 0);
        for steps in [-3, -2, -1, 1, 2, 3] {
            let black = rows[(3 + steps * up) as usize].rotate_right((steps * right) as u32);
            crowded |= two & black;
            two |= one & black;
            one |= black;
        }
        crowded |= one_direction & two;
        one_direction |= two;
    }
    // The three cells at each end of a piece have neighbours in the next piece.
    let ends = if stones.size().width() > 64 { 0b111 | 0b111 << 61 } else { 0 };
    (crowded | ends) & empty_bits(stones, start)
}

#[inline]
pub(crate) fn foul_on_board(stones: &impl Stones, cell: Cell) -> Option<Foul> {
    // Most cells are hopeless by black's stones alone, whatever white has.
    let mut threat = 0;
    for direction in Direction::ALL {
        let black = stones.window(cell, direction).stones[Player::First];
        threat += Shape::of(black).threat;
    }
    if threat < 2 {
        return None;
    }
    // Nearly every three is settled a level or two down. Looking there first, in all directions,
    // keeps one long chain of threes from being followed to its end for nothing.
    let trial = Trial { cell, earlier: None };
    match (1..).find_map(|depth| effect(stones, &trial, depth))? {
        Effect::Foul(foul) => Some(foul),
        Effect::Five | Effect::Quiet => None,
    }
}

/// What a black stone does.
#[derive(PartialEq)]
enum Effect {
    Five,
    Foul(Foul),
    Quiet,
}

/// A supposed black stone, linked to those supposed before it, so that the recursive test neither
/// changes the board nor allocates.
struct Trial<'a> {
    cell: Cell,
    earlier: Option<&'a Trial<'a>>,
}

impl Trial<'_> {
    /// The line through this stone, with all the supposed stones on it.
    #[inline(always)]
    fn line(&self, stones: &impl Stones, direction: Direction) -> Line {
        let window = stones.window(self.cell, direction);
        let mut black = window.stones[Player::First] | CENTRE;
        for Trial { cell, .. } in iter::successors(self.earlier, |trial| trial.earlier) {
            let steps = match direction {
                Direction::Vertical => i32::from(cell.row) - i32::from(self.cell.row),
                _ => i32::from(cell.col) - i32::from(self.cell.col),
            };
            if steps.abs() <= Window::REACH && self.cell.step(direction, steps) == Some(*cell) {
                black |= 1 << (Window::REACH + steps);
            }
        }
        let free = black | window.empty;
        let room = free & free >> 1 & free >> 2 & free >> 3 & free >> 4;
        Line { direction, black, room: room as u8, shape: Shape::of(black) }
    }
}

/// What the trial's stone does; `None` if that depends on more than `depth` further stones.
fn effect(stones: &impl Stones, trial: &Trial<'_>, depth: u32) -> Option<Effect> {
    // Spelt out, since `map` would not compile each direction on its own.
    let lines = [
        trial.line(stones, Direction::Horizontal),
        trial.line(stones, Direction::Vertical),
        trial.line(stones, Direction::Rising),
        trial.line(stones, Direction::Falling),
    ];
    if lines.iter().any(|line| line.shape.run == 5) {
        return Some(Effect::Five);
    }
    if lines.iter().any(|line| line.shape.run > 5) {
        return Some(Effect::Foul(Foul::Overline));
    }
    if lines.iter().map(Line::fours).sum::<u32>() >= 2 {
        return Some(Effect::Foul(Foul::DoubleFour));
    }
    let threes = || lines.iter().filter(|line| line.straight_four_cells() != 0);
    let (mut real, mut possible) = (0, threes().count());
    for three in threes() {
        if real >= 2 || possible < 2 {
            break;
        }
        match is_real(stones, trial, three, depth.checked_sub(1)?) {
            Some(true) => real += 1,
            Some(false) => possible -= 1,
            None => {}
        }
    }
    if real >= 2 {
        Some(Effect::Foul(Foul::DoubleThree))
    } else {
        (possible < 2).then_some(Effect::Quiet)
    }
}

/// Whether black may make this three a straight four; `None` as for [`effect`].
fn is_real(stones: &impl Stones, trial: &Trial<'_>, three: &Line, depth: u32) -> Option<bool> {
    let (cells, mut answer) = (three.straight_four_cells(), Some(false));
    let steps =
        (-Window::REACH..=Window::REACH).filter(|steps| cells >> (Window::REACH + steps) & 1 == 1);
    for cell in steps.filter_map(|steps| trial.cell.step(three.direction, steps)) {
        match effect(stones, &Trial { cell, earlier: Some(trial) }, depth) {
            Some(Effect::Quiet) => return Some(true),
            Some(Effect::Five | Effect::Foul(_)) => {}
            None => answer = None,
        }
    }
    answer
}

const CENTRE: u16 = 1 << Window::REACH;

/// One line through a black stone. A *span* is five cells in a row that include the stone; a set
/// of spans has the bit of each one's first cell in the [`Window`].
struct Line {
    direction: Direction,
    black: u16,
    /// The spans that hold no white stone and stay on the board.
    room: u8,
    shape: Shape,
}

impl Line {
    fn fours(&self) -> u32 {
        let spans = self.shape.fours & self.room;
        // Two neighbouring spans share their four stones: a straight four, which counts once.
        (spans & !(spans << 1)).count_ones()
    }

    /// The empty cells that turn a three on this line into a straight four.
    fn straight_four_cells(&self) -> u16 {
        let spans = u16::from(self.shape.threes & self.room);
        // The four cells that two neighbouring spans share.
        let pairs = spans & spans >> 1;
        (pairs << 1 | pairs << 2 | pairs << 3 | pairs << 4) & !self.black
    }
}

/// What black's stones alone make of a line, with a black stone in the centre.
#[derive(Clone, Copy)]
struct Shape {
    /// The length of the run through the centre.
    run: u8,
    /// The spans with four black stones and none just outside, so that filling gives exactly five.
    fours: u8,
    /// Likewise with three.
    threes: u8,
    /// 2 if this line alone might make a foul, 1 if it might with another line, else 0.
    threat: u8,
}

impl Shape {
    #[inline]
    fn of(black: u16) -> Self {
        static SHAPES: [Shape; 2048] = {
            let mut shapes = [Shape::compute(CENTRE); 2048];
            let mut black = 0;
            while black < shapes.len() {
                shapes[black] = Shape::compute(black as u16 | CENTRE);
                black += 1;
            }
            shapes
        };
        SHAPES[usize::from(black) % SHAPES.len()]
    }

    const fn compute(black: u16) -> Self {
        let ahead = (black >> Window::REACH).trailing_ones();
        let behind = (black << (16 - Window::REACH)).leading_ones();
        let (mut fours, mut threes) = (0u8, 0u8);
        let mut first = 1;
        while first <= Window::REACH {
            if black >> (first - 1) & 0b100_0001 == 0 {
                match (black >> first & 0b1_1111).count_ones() {
                    4 => fours |= 1 << first,
                    3 => threes |= 1 << first,
                    _ => {}
                }
            }
            first += 1;
        }
        let run = (ahead + behind) as u8;
        let threat = if run > 5 || fours.count_ones() > 1 {
            2
        } else {
            (fours != 0 || threes & threes >> 1 != 0) as u8
        };
        Self { run, fours, threes, threat }
    }
}
