//! A whole key for the positions of one search, whose length follows the play and not the board.

use kinarow_core::Player;
use kinarow_core::spans::Point;
use smallvec::SmallVec;

/// A bit for each side on each numbered point, with no zero word at the end.
pub(super) type Key = SmallVec<[u64; 4]>;

/// The stones placed since the root. A point gets its number when it is first played.
pub(super) struct Placed {
    numbers: Vec<Option<u32>>,
    count: u32,
    key: Key,
}

impl Placed {
    pub(super) fn new(point_count: usize) -> Self {
        Self { numbers: vec![None; point_count], count: 0, key: Key::new() }
    }

    pub(super) fn key(&self) -> &[u64] {
        &self.key
    }

    /// Adds a stone, or takes it back.
    pub(super) fn toggle(&mut self, point: Point, player: Player) {
        let number = *self.numbers[point as usize].get_or_insert(self.count);
        self.count = self.count.max(number + 1);
        let word = number as usize / 32;
        if self.key.len() <= word {
            self.key.resize(word + 1, 0);
        }
        self.key[word] ^= 1 << (number % 32 * 2 + player as u32);
        while self.key.last() == Some(&0) {
            self.key.pop();
        }
    }
}
