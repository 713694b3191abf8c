//! Which moves a position calls for, and how likely each is to be best.

use super::features::{self, Danger, Side};
use super::point::{Point, PointSet};
use super::shape::Shape;
use super::state::State;
use super::threat::Threat;
use super::weights::UNIT;
use kinarow_core::Direction;
use std::sync::LazyLock;

/// It leaves room for a point, and for what the history adds, in the same word.
const MAX_LOGIT: i32 = 1 << 20;

/// A move with its policy logit. The greater of two is the more likely.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Candidate(i32);

impl Candidate {
    const POINT_BITS: u32 = 10;

    pub(super) fn new(point: Point, logit: i32) -> Self {
        Self(logit << Self::POINT_BITS | i32::from(point.0))
    }

    pub(super) fn point(self) -> Point {
        Point((self.0 & ((1 << Self::POINT_BITS) - 1)) as u16)
    }

    pub(super) fn logit(self) -> i32 {
        self.0 >> Self::POINT_BITS
    }

    pub(super) fn raised(self, logit: i32) -> Self {
        Self(self.0 + (logit << Self::POINT_BITS))
    }
}

/// Takes the most likely move out of a list. Few are ever taken, so this beats sorting.
#[multiversion::multiversion(targets("x86_64+avx2"))]
pub(super) fn take_best(list: &mut Vec<Candidate>) -> Option<Candidate> {
    let best = list.iter().copied().max()?;
    Some(list.swap_remove(list.iter().position(|&other| other == best)?))
}

/// Takes the move on this point out of a list.
pub(super) fn take(list: &mut Vec<Candidate>, point: Point) -> Option<Candidate> {
    Some(list.swap_remove(list.iter().position(|candidate| candidate.point() == point)?))
}

/// The logarithm of the sum of the exponentials of the logits. Less a move's logit, it is the
/// move's *cost*: minus the logarithm of its probability.
#[multiversion::multiversion(targets("x86_64+avx2"))]
pub(super) fn log_sum_exp(list: &[Candidate]) -> i32 {
    const STEP: i32 = UNIT / 16;
    // Built from products alone, so that every platform searches the same tree.
    static DECAY: LazyLock<[u32; 256]> = LazyLock::new(|| {
        let mut share = f64::from(1 << 20);
        std::array::from_fn(|_| {
            let current = share as u32;
            share *= 0.939_413_062_8; // e^(-1/16)
            current
        })
    });
    let decay = &*DECAY;
    let best = list.iter().map(|candidate| candidate.logit()).max().unwrap_or(0);
    let share =
        |candidate: &Candidate| decay[((best - candidate.logit()) / STEP).min(255) as usize];
    let sum = list.iter().map(share).sum::<u32>().max(1);
    let best_share = ((1u64 << 40) / u64::from(sum)) as u32;
    best + STEP * decay.partition_point(|&share| share > best_share) as i32
}

impl State<'_> {
    /// The moves worth a look when the side to move cannot win outright. Fouls are among them.
    ///
    /// Against a four or an open three they are all the moves that do not lose to it.
    pub(super) fn choices(&self) -> PointSet {
        let own_fours = self.fours(self.mover());
        if self.can_make(self.opponent(), Threat::Five) {
            self.defences(Threat::Five)
        } else if self.danger() == Danger::Unstoppable {
            self.defences(Threat::Unstoppable).union(own_fours)
        } else {
            self.near().union(own_fours).union(self.fours(self.opponent()))
        }
    }

    /// The moves after which the waiting side can make this threat nowhere.
    pub(super) fn defences(&self, threat: Threat) -> PointSet {
        self.making(self.opponent(), threat)
            .fold(self.empty, |common, point| common.intersection(&self.spoilers(point, threat)))
    }

    /// The moves after which the waiting side cannot make this threat on this point.
    fn spoilers(&self, point: Point, threat: Threat) -> PointSet {
        let mut spoilers = PointSet::default();
        spoilers.set(point, true);
        if threat == Threat::Five && !self.rules.is_blockable() {
            return spoilers;
        }
        let (mover, opponent) = (self.mover(), self.opponent());
        let cross = self.cross(opponent, point);
        for direction in Direction::ALL.into_iter().filter(|&way| cross.along(way) >= Shape::Four) {
            let segment = self.lines.stretch(point, direction).segment(0);
            for steps in segment.gaps(self.patterns.reach) {
                let shape = self.patterns.shapes.get(segment.with(steps, mover))[opponent];
                if self.patterns.cross_threat(opponent, cross.with(direction, shape)).threat
                    < threat
                {
                    spoilers.set(point.step(direction, steps), true);
                }
            }
        }
        spoilers
    }

    /// Whether a move here makes an open three or better.
    pub(super) fn threatens(&self, point: Point) -> bool {
        self.cross(self.mover(), point).shapes().iter().any(|&shape| shape >= Shape::OpenThree)
    }

    /// Replaces the list with these moves and their logits.
    pub(super) fn rate(&mut self, points: PointSet, list: &mut Vec<Candidate>) {
        list.clear();
        if points.iter().nth(1).is_none() {
            return list.extend(points.iter().map(|point| Candidate::new(point, 0)));
        }
        let (evaluation, mover, danger) = (self.evaluate_fully(), self.mover(), self.danger());
        let weights = &self.network.move_features[mover];
        self.accumulator().logits((mover, &evaluation), points.iter(), |point, logit| {
            let more = self.move_features(point, danger).map(|feature| weights[feature]);
            list.push(Candidate::new(
                point,
                (logit + more.iter().sum::<i32>()).clamp(-MAX_LOGIT, MAX_LOGIT),
            ));
        });
    }

    /// The features of a move that the cell's numbers lack.
    #[inline(always)]
    pub(super) fn move_features(&self, point: Point, danger: Danger) -> [usize; 4] {
        let [(own, mover), (other, opponent)] = Side::both(self.mover());
        [
            features::urgency(own, danger, self.cross_threat(mover, point).threat),
            features::nearness(own, point, self.last(mover)),
            features::urgency(other, danger, self.cross_threat(opponent, point).threat),
            features::nearness(other, point, self.last(opponent)),
        ]
    }
}
