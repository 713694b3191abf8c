//! One step of a block of games, with no branch.

use super::bits::{Bits, Word, each_word};
use super::layout::Layout;
use crate::path::Vectors;
use std::hint::select_unpredictable as select;

pub(super) const LANES: usize = 64;

/// The stones of the side to move, and the other side's.
pub(super) type Sides<W, const N: usize> = [Bits<W, N>; 2];

/// Each game's [`Layout::aim`].
type Aims<W> = [[W; LANES]; 2];

/// The flags of a game's status. The first three are a `Verdict`'s discriminant.
pub(super) mod status {
    pub(in crate::lanes) const FIRST_WON: u8 = 1;
    pub(in crate::lanes) const SECOND_WON: u8 = 2;
    pub(in crate::lanes) const FULL: u8 = 4;
    pub(in crate::lanes) const VERDICT: u8 = FIRST_WON | SECOND_WON | FULL;
    pub(in crate::lanes) const SECOND_TO_MOVE: u8 = 8;
    /// These two are about the last step.
    pub(in crate::lanes) const WON: u8 = 16;
    pub(in crate::lanes) const ILLEGAL: u8 = 32;
}

/// The same word of every game lies side by side.
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Block<W, const N: usize> {
    stones: [[[W; LANES]; N]; 2],
    pub(super) status: [u8; LANES],
}

impl<W: Word, const N: usize> Block<W, N> {
    pub(super) fn empty() -> Self {
        Self { stones: [[[W::zero(); LANES]; N]; 2], status: [0; LANES] }
    }

    #[inline(always)]
    pub(super) fn get(&self, lane: usize) -> Sides<W, N> {
        let [own, other] = &self.stones;
        [Bits::from_fn(|word| own[word][lane]), Bits::from_fn(|word| other[word][lane])]
    }

    /// One word of each side.
    #[inline(always)]
    pub(super) fn words(&self, lane: usize, word: usize) -> [u64; 2] {
        [self.stones[0][word][lane].as_(), self.stones[1][word][lane].as_()]
    }

    #[inline(always)]
    pub(super) fn set(&mut self, lane: usize, [own, other]: Sides<W, N>) {
        each_word!(word < N => {
            (self.stones[0][word][lane], self.stones[1][word][lane]) = (own.0[word], other.0[word]);
        });
    }

    #[inline(always)]
    fn is_over(&self, lane: usize) -> bool {
        self.status[lane] & status::VERDICT != 0
    }
}

/// All that is the same for every game.
#[derive(Clone, Copy)]
pub(super) struct Kernel<W, const N: usize, L> {
    pub(super) layout: L,
    pub(super) cells: Bits<W, N>,
    /// The cells whose emptiness makes an action legal.
    pub(super) actions: Bits<W, N>,
    pub(super) start: Sides<W, N>,
    pub(super) start_status: u8,
    pub(super) restarts: bool,
}

impl<W: Word, const N: usize, L: Layout<W, N>> Kernel<W, N, L> {
    #[inline(always)]
    pub(super) fn shown(&self, block: &Block<W, N>, lane: usize) -> Sides<W, N> {
        let ([own, other], is_due) = (block.get(lane), self.restarts & block.is_over(lane));
        [own.or_if(is_due, self.start[0]), other.or_if(is_due, self.start[1])]
    }

    #[inline(always)]
    pub(super) fn second_is_to_move(&self, block: &Block<W, N>, lane: usize) -> bool {
        let shown =
            select(self.restarts & block.is_over(lane), self.start_status, block.status[lane]);
        shown & status::SECOND_TO_MOVE != 0
    }

    #[inline(always)]
    pub(super) fn mask(&self, block: &Block<W, N>, lane: usize) -> Bits<W, N> {
        let [own, other] = self.shown(block, lane);
        (self.actions & !(own | other)).or_if(self.stands_still(block, lane), Bits::none())
    }

    #[inline(always)]
    fn aim(&self, vectors: Vectors, actions: &[u32; LANES], [first, second]: &mut Aims<W>) {
        for lane in 0..LANES {
            [first[lane], second[lane]] = self.layout.aim(vectors, actions[lane]);
        }
    }

    /// Plays the moves that were aimed, and notes the flags of what they did. After an illegal
    /// one, a game's new position means nothing.
    #[inline(always)]
    fn play(
        &self,
        old: &Block<W, N>,
        aims: &Aims<W>,
        new: &mut Block<W, N>,
        events: &mut [u8; LANES],
    ) {
        for lane in 0..LANES {
            let [own, other] = self.shown(old, lane);
            let empty = self.cells & !(own | other);
            let aim = [aims[0][lane], aims[1][lane]];
            let stone = self.layout.stone(aim, empty);
            let still = self.stands_still(old, lane);
            new.set(lane, [other.or_if(still, own), (own | stone).or_if(still, other)]);
            let flag = |holds, flag: u8| select(holds, W::of(flag.into()), W::zero());
            let flags = flag(self.layout.has_run(aim, own | stone), status::WON)
                | flag((empty & !stone).is_empty(), status::FULL)
                | flag(stone.is_empty(), status::ILLEGAL);
            events[lane] = flags.as_() as u8;
        }
    }

    /// Makes a status of the flags, with the winner and the side to move.
    #[inline(always)]
    fn judge(&self, old: &Block<W, N>, events: &[u8; LANES], new: &mut Block<W, N>) {
        for lane in 0..LANES {
            let (events, was_second) = (events[lane], self.second_is_to_move(old, lane));
            let won =
                events & !status::FULL | select(was_second, status::SECOND_WON, status::FIRST_WON);
            let moved = select(events & status::WON != 0, won, events)
                | select(was_second, 0, status::SECOND_TO_MOVE);
            new.status[lane] =
                select(self.stands_still(old, lane), old.status[lane] & !status::WON, moved);
        }
    }

    #[inline(always)]
    fn stands_still(&self, block: &Block<W, N>, lane: usize) -> bool {
        !self.restarts & block.is_over(lane)
    }

    /// Puts the waiting games back as they were shown before the step.
    pub(super) fn hold(&self, old: &Block<W, N>, waiting: &[bool], new: &mut Block<W, N>) {
        for lane in (0..waiting.len()).filter(|&lane| waiting[lane]) {
            let is_due = self.restarts && old.is_over(lane);
            new.set(lane, self.shown(old, lane));
            new.status[lane] =
                if is_due { self.start_status } else { old.status[lane] & !status::WON };
        }
    }

    /// One step of some blocks, and the union of the games' statuses.
    ///
    /// Each pass works on one width, so that it fills whole vectors, and runs a block ahead of the
    /// next, so that its stores have landed when they are read.
    #[inline(always)]
    pub(super) fn step(
        &self,
        vectors: Vectors,
        old: &[Block<W, N>],
        actions: &[u32],
        new: &mut [Block<W, N>],
    ) -> u8 {
        let ((whole, rest), mut last, mut seen) = (actions.as_chunks(), [0; LANES], [0; LANES]);
        last[..rest.len()].copy_from_slice(rest);
        let (mut aims, mut events) = ([[[W::zero(); LANES]; 2]; 2], [[0; LANES]; 2]);
        for index in 0..old.len() + 2 {
            self.aim(vectors, whole.get(index).unwrap_or(&last), &mut aims[index % 2]);
            let index = index.wrapping_sub(1);
            if let Some((old, new)) = old.get(index).zip(new.get_mut(index)) {
                self.play(old, &aims[index % 2], new, &mut events[index % 2]);
            }
            let index = index.wrapping_sub(1);
            if let Some((old, new)) = old.get(index).zip(new.get_mut(index)) {
                self.judge(old, &events[index % 2], new);
                if index == whole.len() {
                    new.status[rest.len()..].fill(0);
                }
                for lane in 0..LANES {
                    seen[lane] |= new.status[lane];
                }
            }
        }
        seen.iter().fold(0, |all, status| all | status)
    }
}
