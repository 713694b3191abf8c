//! What the network sees. A feature is the index of some weights.

use super::line::{EDGE, Segment};
use super::point::{Point, SIDE};
use super::shape::Shape;
use super::threat::Threat;
use kinarow_core::{Direction, Player};

/// A *ray* is the four cells next to a cell in one direction.
const RAY_CELLS: usize = 4;
/// Each is empty or holds a stone until the edge, if any, begins: 3^4 + 3^3 + ... + 1.
const RAYS: usize = 121;
const SHAPES: usize = Shape::ALL.len();
/// The rows of straight lines come first, and then as many for diagonals.
const ROWS_PER_KIND: usize = RAYS + SHAPES * SHAPES;
/// The number of things that a cell can see.
pub const ROWS: usize = 2 * ROWS_PER_KIND;

/// Distances are told apart up to this many rows or columns.
const FAR: usize = 5;
const DISTANCES: usize = (FAR + 1) * (FAR + 2) / 2;
const URGENCIES: usize = 2 * 3 * Threat::COUNT;
/// The number of features of a position.
pub const VALUE_FEATURES: usize = 2 * Threat::COUNT;
/// The number of features of a move.
pub const POLICY_FEATURES: usize = URGENCIES + 2 * DISTANCES;

/// Whose threats or last stone a feature is about.
#[derive(Clone, Copy)]
pub(super) enum Side {
    Mover,
    Opponent,
}

impl Side {
    pub(super) fn both(mover: Player) -> [(Self, Player); 2] {
        [(Self::Mover, mover), (Self::Opponent, mover.opponent())]
    }
}

/// The worst that the waiting side could do if it were to move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Danger {
    None,
    FourThree,
    Unstoppable,
}

/// The number of each ray behind a centre and ahead of it, by the half of a segment that holds it.
static RAY_NUMBERS: [[u8; 1 << Segment::HALF_BITS]; 2] = [ray_numbers(false), ray_numbers(true)];

/// A ray's cells are the digits 1 to 3 of its number, the nearest last. Without a stone it is 0.
const fn ray_numbers(is_ahead: bool) -> [u8; 1 << Segment::HALF_BITS] {
    let (mut numbers, mut half) = ([0; _], 0);
    while half < numbers.len() {
        let (mut number, mut stones, mut steps) = (0, 0, RAY_CELLS);
        while steps > 0 {
            let shift =
                if is_ahead { 2 * steps - 2 } else { Segment::HALF_BITS as usize - 2 * steps };
            let code = (half >> shift & 3) as u8;
            if code != EDGE as u8 {
                (number, stones) = (3 * number + code + 1, stones | code);
            }
            steps -= 1;
        }
        numbers[half] = if stones == 0 { 0 } else { number };
        half += 1;
    }
    numbers
}

#[inline(always)]
fn row(direction: Direction, within_kind: usize) -> usize {
    let is_diagonal = matches!(direction, Direction::Rising | Direction::Falling);
    usize::from(is_diagonal) * ROWS_PER_KIND + within_kind
}

/// Whether a row is of a ray or a line with no stone that matters. Such a row counts as all 0.
pub(super) fn is_blank(row: usize) -> bool {
    match (row % ROWS_PER_KIND).checked_sub(RAYS) {
        Some(pair) => (pair / SHAPES).max(pair % SHAPES) <= Shape::WideOne as usize,
        None => row.is_multiple_of(ROWS_PER_KIND),
    }
}

/// The row of one of the rays from the centre of a segment, as black sees it.
#[inline(always)]
pub(super) fn ray_row(direction: Direction, segment: Segment, is_ahead: bool) -> usize {
    let side = usize::from(is_ahead);
    row(direction, RAY_NUMBERS[side][segment.halves()[side]].into())
}

/// The row of what each side's stone would make of a line, as black sees it.
#[inline(always)]
pub(super) fn shapes_row(direction: Direction, [black, white]: [Shape; 2]) -> usize {
    row(direction, RAYS + black as usize * SHAPES + white as usize)
}

/// The row of the same thing as the other side sees it.
pub fn flipped(row: usize) -> usize {
    fn flipped_ray(number: usize) -> usize {
        number.checked_sub(1).map_or(0, |rest| 3 * flipped_ray(rest / 3) + [1, 3, 2][rest % 3])
    }
    let within_kind = row % ROWS_PER_KIND;
    row - within_kind
        + match within_kind.checked_sub(RAYS) {
            Some(pair) => RAYS + pair % SHAPES * SHAPES + pair / SHAPES,
            None => flipped_ray(within_kind),
        }
}

/// Of a position: the strongest threat that a side can make anywhere.
pub(super) fn presence(side: Side, threat: Threat) -> usize {
    side as usize * Threat::COUNT + threat as usize
}

/// Of a move: the threat that it makes or prevents, given the danger.
pub(super) fn urgency(side: Side, danger: Danger, threat: Threat) -> usize {
    (side as usize * 3 + danger as usize) * Threat::COUNT + threat as usize
}

/// Of a move: how it lies to a side's last stone. With none, that counts as no distance at all.
#[inline(always)]
pub(super) fn nearness(side: Side, point: Point, last: Option<Point>) -> usize {
    /// The number of each distance, by the columns and the rows between.
    static NUMBERS: [[u8; SIDE]; SIDE] = {
        let (mut numbers, mut index) = ([[0; SIDE]; SIDE], 0);
        while index < SIDE * SIDE {
            let (cols, rows) = (index / SIDE, index % SIDE);
            let (far, near) = if cols > rows { (cols, rows) } else { (rows, cols) };
            let (far, near) =
                (if far < FAR { far } else { FAR }, if near < FAR { near } else { FAR });
            numbers[cols][rows] = (far * (far + 1) / 2 + near) as u8;
            index += 1;
        }
        numbers
    };
    let last = last.unwrap_or(point);
    let number = NUMBERS[point.col().abs_diff(last.col())][point.row().abs_diff(last.row())];
    URGENCIES + side as usize * DISTANCES + usize::from(number)
}
