//! Relevance zones, which let one result stand for many moves.

use super::state::{Points, State};
use kinarow_core::spans::Point;
use smallvec::SmallVec;

/// The points on which a result depends. It still holds if the side that it goes against has one more
/// stone anywhere else.
#[derive(Default)]
pub(super) struct Zone {
    points: Points,
    /// A bit for each of the points.
    members: SmallVec<[u64; 8]>,
    /// Whether it may depend on any point, as it does on a foul, which a stone can make or lift from afar.
    pub(super) is_wide: bool,
}

/// How far a zone had grown.
#[derive(Clone, Copy)]
pub(super) struct Extent(usize, bool);

impl Zone {
    /// The points that were added, even if it is wide.
    pub(super) fn points(&self) -> &[Point] {
        &self.points
    }

    #[inline]
    pub(super) fn contains(&self, point: Point) -> bool {
        self.members.get(point as usize / 64).is_some_and(|word| word >> (point % 64) & 1 == 1)
    }

    #[inline]
    pub(super) fn add(&mut self, point: Point) {
        let (word, bit) = (point as usize / 64, 1 << (point % 64));
        if word >= self.members.len() {
            self.members.resize(word + 1, 0);
        }
        if self.members[word] & bit == 0 {
            self.members[word] |= bit;
            self.points.push(point);
        }
    }

    #[inline]
    pub(super) fn add_all(&mut self, points: impl IntoIterator<Item = Point>) {
        points.into_iter().for_each(|point| self.add(point));
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.add_all(other.points.iter().copied());
        self.is_wide |= other.is_wide;
    }

    pub(super) fn extent(&self) -> Extent {
        Extent(self.points.len(), self.is_wide)
    }

    /// Forgets what has been added since.
    pub(super) fn shrink_to(&mut self, Extent(count, is_wide): Extent) {
        for point in self.points.drain(count..) {
            self.members[point as usize / 64] &= !(1 << (point % 64));
        }
        self.is_wide = is_wide;
    }

    /// The moves that may change the result.
    pub(super) fn into_moves(mut self, state: &State) -> Points {
        if self.is_wide {
            return state.empty_points().collect();
        }
        self.points.retain(|point| state.is_empty(*point));
        self.points
    }
}
