//! Moves that have won in like positions. A defence that changes little, such as a four thrown in,
//! mostly loses in the same way as the others.

use crate::table::hash;
use kinarow_core::spans::Point;

const SLOTS: usize = 1 << 12;

/// What makes two positions alike: the attacker's free moves, and the last defence that was no four.
#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    attacks: u64,
    defence: u64,
    /// The last of those free moves.
    pub(super) last: Option<Point>,
}

impl Context {
    pub(super) fn after_attack(self, point: Point) -> Self {
        Self { attacks: self.attacks ^ hash(&[1, point.into()]), defence: 0, last: Some(point) }
    }

    pub(super) fn after_defence(self, point: Point) -> Self {
        Self { defence: hash(&[2, point.into()]), ..self }
    }

    /// The closer likeness first.
    fn keys(self) -> [u64; 2] {
        [self.attacks ^ self.defence, self.attacks]
    }
}

/// Half of each key, and its move. It is empty until the first win.
#[derive(Default)]
pub(super) struct Hints(Vec<Option<(u32, Point)>>);

fn place(key: u64) -> (usize, u32) {
    ((key >> 32) as usize % SLOTS, key as u32)
}

impl Hints {
    pub(super) fn get(&self, context: Context) -> Option<Point> {
        context.keys().map(place).into_iter().find_map(|(slot, check)| {
            let (own, point) = (*self.0.get(slot)?)?;
            (own == check).then_some(point)
        })
    }

    pub(super) fn put(&mut self, context: Context, point: Point) {
        self.0.resize(SLOTS, None);
        for (slot, check) in context.keys().map(place) {
            self.0[slot] = Some((check, point));
        }
    }
}
