//! The fours and threes of one line.

use crate::geometry::Direction;
use crate::stones::Window;

pub(super) const CENTRE: u16 = 1 << Window::REACH;

/// One line through a stone. A *span* is five cells in a row that include the stone; a set
/// of spans has the bit of each one's first cell in the [`Window`].
pub(super) struct Line {
    pub(super) direction: Direction,
    own: u16,
    /// The spans that hold no opposing stone and stay on the board.
    room: u8,
    pattern: Pattern,
}

impl Line {
    /// The line on which one side has these stones, and these cells are empty.
    #[inline(always)]
    pub(super) fn new(direction: Direction, own: u16, empty: u16) -> Self {
        let free = own | empty;
        let room = free & free >> 1 & free >> 2 & free >> 3 & free >> 4;
        Self { direction, own, room: room as u8, pattern: Pattern::of(own) }
    }

    /// The length of the run through the stone.
    #[inline]
    pub(super) fn run(&self) -> u8 {
        self.pattern.run
    }

    #[inline]
    pub(super) fn fours(&self) -> u32 {
        let spans = self.pattern.fours & self.room;
        // Two neighbouring spans share their four stones: a straight four, which counts once.
        (spans & !(spans << 1)).count_ones()
    }

    /// The empty cells that turn a three on this line into a straight four.
    #[inline]
    pub(super) fn straight_four_cells(&self) -> u16 {
        let spans = u16::from(self.pattern.threes & self.room);
        // The four cells that two neighbouring spans share.
        let pairs = spans & spans >> 1;
        (pairs << 1 | pairs << 2 | pairs << 3 | pairs << 4) & !self.own
    }
}

/// What one side's stones alone make of a line, with one of them in the centre.
#[derive(Clone, Copy)]
pub(super) struct Pattern {
    /// The length of the run through the centre.
    run: u8,
    /// The spans with four stones and none just outside, so that filling gives exactly five.
    fours: u8,
    /// Likewise with three.
    threes: u8,
    /// 2 if this line alone might make a foul, 1 if it might with another line, else 0.
    pub(super) threat: u8,
}

impl Pattern {
    #[inline]
    pub(super) fn of(own: u16) -> Self {
        static PATTERNS: [Pattern; 2048] = {
            let mut patterns = [Pattern::compute(CENTRE); 2048];
            let mut own = 0;
            while own < patterns.len() {
                patterns[own] = Pattern::compute(own as u16 | CENTRE);
                own += 1;
            }
            patterns
        };
        PATTERNS[usize::from(own) % PATTERNS.len()]
    }

    const fn compute(own: u16) -> Self {
        let ahead = (own >> Window::REACH).trailing_ones();
        let behind = (own << (16 - Window::REACH)).leading_ones();
        let (mut fours, mut threes) = (0u8, 0u8);
        let mut first = 1;
        while first <= Window::REACH {
            if own >> (first - 1) & 0b100_0001 == 0 {
                match (own >> first & 0b1_1111).count_ones() {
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
