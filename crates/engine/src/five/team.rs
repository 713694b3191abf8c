//! How threads share one search, after ABDADA.
//!
//! All walk the same tree to the same depth. Each puts off a move that another is searching, and
//! takes its value from the table later. Where no other move is left they search the same one, and
//! the first to finish calls the others back.

use super::moves::{self, Candidate};
use super::point::Point;
use super::search::{Halt, MAX_PLY, Search};
use super::weights::UNIT;
use crate::score::Value;
use crate::transposition::{Bound, Entry};
use smallvec::SmallVec;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// With less depth left, a position is quicker to search than to share.
const LEAST_DEPTH: i32 = 2 * UNIT;
/// Each thread has its own history, so they come to a position with slightly different depths.
const DEPTH_SLACK: i32 = UNIT * 3 / 8;

const NO_MOVE: u64 = 0;
/// In place of a move that another thread has finished.
const OVERTAKEN: u64 = 1;

/// The keys of the moves that one thread is searching, by ply.
#[repr(align(64))]
pub(super) struct Path([AtomicU64; MAX_PLY as usize]);

impl Path {
    pub(super) fn new() -> Self {
        Self([const { AtomicU64::new(NO_MOVE) }; _])
    }
}

/// One thread's view of them all.
#[derive(Clone, Copy)]
pub(super) struct Team<'a> {
    own: &'a Path,
    all: &'a [Path],
}

impl<'a> Team<'a> {
    /// `None` for a thread that is alone.
    pub(super) fn of(all: &'a [Path], thread: usize) -> Option<Self> {
        (all.len() > 1).then(|| Self { own: &all[thread], all })
    }

    pub(super) fn shares(self, depth: i32) -> bool {
        depth >= LEAST_DEPTH
    }

    /// The places in the paths that hold this move.
    fn claims(self, key: u64, ply: i32) -> impl Iterator<Item = &'a AtomicU64> {
        let places = self.all.iter().map(move |path| &path.0[ply as usize]);
        places.filter(move |place| place.load(Relaxed) == key)
    }

    fn set_own(self, key: u64, ply: i32) {
        self.own.0[ply as usize].store(key, Relaxed);
    }

    fn overtake(self, key: u64, ply: i32) {
        for claim in self.claims(key, ply) {
            _ = claim.compare_exchange(key, OVERTAKEN, Relaxed, Relaxed);
        }
    }

    /// Whether another thread has finished one of the moves that led to this ply.
    fn is_overtaken(self, ply: i32) -> bool {
        self.own.0[..ply as usize].iter().any(|place| place.load(Relaxed) == OVERTAKEN)
    }
}

/// The moves of a position that other threads were searching, the likeliest first.
pub(super) type PutOff = SmallVec<[Candidate; 4]>;

impl Search<'_, '_> {
    /// Takes the likeliest move that no other thread is searching, or else the likeliest of theirs.
    pub(super) fn take_unclaimed(
        &self,
        team: Team,
        list: &mut Vec<Candidate>,
        put_off: &mut PutOff,
        ply: i32,
    ) -> Option<Candidate> {
        let is_free = |mv: &Candidate| team.claims(self.move_key(mv.point()), ply).next().is_none();
        if let Some(index) = put_off.iter().position(is_free) {
            return Some(put_off.remove(index));
        }
        while let Some(candidate) = moves::take_best(list) {
            if is_free(&candidate) {
                return Some(candidate);
            }
            put_off.push(candidate);
        }
        (!put_off.is_empty()).then(|| put_off.remove(0))
    }

    /// The value of a move, from whichever thread finds it first. This one would by `search`.
    pub(super) fn shared_value(
        &mut self,
        team: Team,
        point: Point,
        [floor, beta]: [Value; 2],
        (depth, ply): (i32, i32),
        search: impl Fn(&mut Self) -> Result<Value, Halt>,
    ) -> Result<Value, Halt> {
        let (key, least_depth) = (self.move_key(point), depth - DEPTH_SLACK);
        loop {
            if let Some(entry) = self.table.get(key, ply)
                && entry.depth >= least_depth
                && (entry.bound == Bound::Exact || entry.is_outside(floor, beta))
            {
                return Ok(entry.value);
            }
            if team.is_overtaken(ply) {
                return Err(Halt::Overtaken);
            }
            team.set_own(key, ply);
            let result = self.after(point, &search);
            if let Ok(value) = result {
                let bound = Bound::of(value, floor, beta);
                self.table.put(key, ply, Entry { best: None, value, depth, bound });
                team.overtake(key, ply);
            }
            team.set_own(NO_MOVE, ply);
            if result != Err(Halt::Overtaken) {
                return result;
            }
        }
    }

    /// A move has an entry of its own. That of the position after it would not show that the move
    /// has been searched, since each thread reduces it by a different depth.
    fn move_key(&self, point: Point) -> u64 {
        self.state.key_after(point) ^ self.state.key().rotate_left(17)
    }
}

#[test]
fn the_first_to_finish_a_move_calls_back_only_those_below_it() {
    let paths = [(); 3].map(|()| Path::new());
    let [first, second, third] = [0, 1, 2].map(|thread| Team::of(&paths, thread).unwrap());
    for (team, key) in [(first, 70), (second, 70), (third, 80)] {
        team.set_own(60, 0);
        team.set_own(key, 1);
    }
    assert_eq!([70, 80, 90].map(|key| first.claims(key, 1).count()), [2, 1, 0]);
    first.overtake(70, 1);
    assert!(second.is_overtaken(2) && !second.is_overtaken(1) && !third.is_overtaken(2));
    second.set_own(NO_MOVE, 1);
    assert!(!second.is_overtaken(2));
}
