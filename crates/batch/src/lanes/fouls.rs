//! The shapes of renju's and omok's fouls, for many cells at once.
//!
//! Each piece takes its sets as functions of a number of steps along a line, so it serves both the
//! word of one line and the rows of a whole board. Whether a three is real is left to the caller.

use super::vector::Vector;
use kinarow_core::renju::Foul;
use kinarow_core::{Player, Rules};

#[inline(always)]
pub(super) fn has_any(rules: Rules) -> bool {
    rules.restricts(Player::First) | rules.restricts(Player::Second)
}

/// The lanes where the side to move has fouls, given those where it is the second player.
#[inline(always)]
pub(super) fn restricted(rules: Rules, seconds: u64) -> u64 {
    all_if(rules.restricts(Player::First)) & !seconds
        | all_if(rules.restricts(Player::Second)) & seconds
}

#[inline(always)]
fn all_if(condition: bool) -> u64 {
    u64::from(condition).wrapping_neg()
}

/// Shows each bit the one so many places above it.
#[inline(always)]
pub(super) fn along<V: Vector>(word: V, steps: i32) -> V {
    if steps < 0 { word << steps.unsigned_abs() } else { word >> steps.unsigned_abs() }
}

/// The first cells of the spans that one side can still fill, by what one more stone makes of them.
#[derive(Clone, Copy)]
pub(super) struct Spans<V> {
    five: V,
    overline: V,
    /// In these two, filling the span would give exactly five.
    four: V,
    three: V,
}

impl<V: Vector> Spans<V> {
    #[inline(always)]
    pub(super) fn none(simd: V::Simd) -> Self {
        let none = V::splat(simd, 0);
        Self { five: none, overline: none, four: none, three: none }
    }

    /// A cell is `free` if it is empty or the side's `own`.
    #[inline(always)]
    pub(super) fn of(own: impl Fn(i32) -> V, free: impl Fn(i32) -> V) -> Self {
        let room = free(0) & free(1) & free(2) & free(3) & free(4);
        let exact_room = room & !(own(-1) | own(5));
        let [odd, first_pair] = add_bits([own(0), own(1), own(2)]);
        let [odd, second_pair] = add_bits([odd, own(3), own(4)]);
        let (one_pair, two_pairs) = (first_pair ^ second_pair, first_pair & second_pair);
        Self {
            five: exact_room & two_pairs,
            overline: (room ^ exact_room) & two_pairs,
            four: exact_room & one_pair & odd,
            three: exact_room & one_pair & !odd,
        }
    }

    #[inline(always)]
    pub(super) fn along(self, steps: i32) -> Self {
        Self {
            five: along(self.five, steps),
            overline: along(self.overline, steps),
            four: along(self.four, steps),
            three: along(self.three, steps),
        }
    }

    /// Two neighbouring spans that become threes share the four cells of a straight four. This has
    /// the cell before those.
    #[inline(always)]
    pub(super) fn open_threes(self, next: Self) -> V {
        self.three & next.three
    }
}

/// The sum and the carry.
#[inline(always)]
fn add_bits<V: Vector>([a, b, c]: [V; 3]) -> [V; 2] {
    [a ^ b ^ c, a & b | (a ^ b) & c]
}

/// The cells on which a stone would make each shape in one direction. Only the empty ones mean anything.
#[derive(Clone, Copy)]
pub(super) struct Threats<V> {
    five: V,
    overline: V,
    fours: Count<V>,
    open_three: V,
}

impl<V: Vector> Threats<V> {
    #[inline(always)]
    pub(super) fn of(spans: impl Fn(i32) -> Spans<V>) -> Self {
        let mut earlier = spans(-4);
        let (Spans { five, overline, four, .. }, none) = (earlier, earlier.five.of(0));
        let mut threats =
            Self { five, overline, fours: Count([four, none, none]), open_three: none };
        for spans in [spans(-3), spans(-2), spans(-1), spans(0)] {
            threats.five = threats.five | spans.five;
            threats.overline = threats.overline | spans.overline;
            // Two neighbouring spans share their four stones: a straight four, which counts once.
            threats.fours.add(spans.four & !earlier.four);
            threats.open_three = threats.open_three | earlier.open_threes(spans);
            earlier = spans;
        }
        threats
    }

    /// Those of one cell, as conditions.
    #[inline(always)]
    pub(super) fn at(self, cell: V) -> Self {
        let Count([one, two, three]) = self.fours;
        Self {
            five: has(self.five, cell),
            overline: has(self.overline, cell),
            fours: Count([has(one, cell), has(two, cell), has(three, cell)]),
            open_three: has(self.open_three, cell),
        }
    }
}

#[inline(always)]
fn has<V: Vector>(set: V, cell: V) -> V {
    (set & cell).equals(cell)
}

/// The cells that are in at least one, two and three of the sets added.
#[derive(Clone, Copy)]
pub(super) struct Count<V>(pub(super) [V; 3]);

impl<V: Vector> Count<V> {
    #[inline(always)]
    pub(super) fn add(&mut self, set: V) {
        let [one, two, three] = self.0;
        self.0 = [one | set, two | one & set, three | two & set];
    }
}

/// The [`Threats`] of all directions together.
#[derive(Clone, Copy)]
pub(super) struct Points<V> {
    five: V,
    four: V,
    /// An overline or a double-four.
    too_strong: V,
    open_threes: Count<V>,
}

impl<V: Vector> Points<V> {
    #[inline(always)]
    pub(super) fn none(simd: V::Simd) -> Self {
        let none = V::splat(simd, 0);
        Self { five: none, four: none, too_strong: none, open_threes: Count([none; 3]) }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, threats: Threats<V>) {
        let Count([four, two_fours, _]) = threats.fours;
        self.five = self.five | threats.five;
        self.too_strong = self.too_strong | threats.overline | two_fours | self.four & four;
        self.four = self.four | four;
        self.open_threes.add(threats.open_three);
    }

    /// The overlines and double-fours, if they are forbidden.
    #[inline(always)]
    pub(super) fn sure_fouls(self, rules: Rules) -> V {
        self.too_strong & !self.five & self.if_fours_count(rules)
    }

    /// These are fouls if two of the threes are real.
    #[inline(always)]
    pub(super) fn double_threes(self) -> V {
        self.open_threes.0[1] & !self.five
    }

    /// The cells where a straight four would be a five or a foul, by what it makes in other directions.
    #[inline(always)]
    pub(super) fn spoilt(self, rules: Rules) -> V {
        self.five | (self.four | self.too_strong) & self.if_fours_count(rules)
    }

    /// The cells where it might be a double-three. The straight four takes the place of one open three,
    /// so that needs three of them.
    #[inline(always)]
    pub(super) fn triple_threes(self) -> V {
        self.open_threes.0[2]
    }

    #[inline(always)]
    fn if_fours_count(self, rules: Rules) -> V {
        self.five.of(all_if(rules.forbids(Player::First, Foul::DoubleFour)))
    }
}
