//! Random numbers that depend only on the seed, the round and the game, so that neither the path
//! nor the number of threads can change them.

use crate::rows::for_each_piece;
use kinarow_core::{Cell, Move, Player, Rules, Stones, renju, splitmix};

/// After so many random draws that were fouls, the first action that is none is taken.
const MOST_DRAWS: u64 = 32;

/// A counter-based generator: it is split, and never advanced.
#[derive(Clone, Copy)]
pub(crate) struct Random(pub(crate) u64);

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        Self(seed).split(0)
    }

    /// A generator that has nothing to do with this one, or with that of another `branch`.
    pub(crate) fn split(self, branch: u64) -> Self {
        Self(splitmix(self.0.wrapping_add(branch.wrapping_mul(0x9e37_79b9_7f4a_7c15))))
    }

    /// Splits off a generator for one use.
    pub(crate) fn take(&mut self) -> Self {
        std::mem::replace(self, self.split(1)).split(0)
    }

    /// A game's number. It takes only 32-bit products, which vectorise.
    #[inline(always)]
    pub(crate) fn number(self, game: u32) -> u32 {
        let mix = |x: u32| (x ^ x >> 16).wrapping_mul(0x21f0_aaad);
        mix(mix(mix(mix(game ^ self.0 as u32)).wrapping_add((self.0 >> 32) as u32)))
    }

    /// A game's number from 0 to below `count`.
    #[inline(always)]
    pub(crate) fn below(self, game: usize, count: u32) -> u32 {
        scaled(self.number(game as u32), count)
    }

    /// The action of one of a player's `count` legal moves. It is no foul, unless all are.
    pub(crate) fn fair_action(
        self,
        game: usize,
        (rules, stones, player): (Rules, &impl Stones, Player),
        count: u32,
        nth_move: impl Fn(u32) -> Move,
    ) -> u32 {
        let is_fair = |mv: &Move| {
            mv.cell()
                .is_none_or(|cell| rules.foul(stones, player, cell, renju::MAX_STEPS) == Ok(None))
        };
        let again = (0..MOST_DRAWS).map(|draw| self.split(draw));
        let draws = [self].into_iter().chain(again).map(|random| random.below(game, count));
        let fair = draws.chain(0..count).map(&nth_move).find(is_fair);
        rules.action(fair.unwrap_or_else(|| nth_move(self.below(game, count)))).unwrap_or(0)
    }
}

/// A random number, brought to below `count`.
#[inline(always)]
pub(crate) fn scaled(number: u32, count: u32) -> u32 {
    ((u64::from(number) * u64::from(count)) >> 32) as u32
}

/// The `n`th empty cell in the order of the actions, or after the last the pass.
pub(crate) fn nth_empty(stones: &impl Stones, mut n: u32) -> Move {
    let mut found = None;
    for_each_piece(stones.size(), |start, cells| {
        if found.is_none() {
            let [first, second] = stones.row_bits(start);
            let bits = !(first | second | stones.blocked_bits(start)) & u64::MAX >> (64 - cells);
            match n.checked_sub(bits.count_ones()) {
                Some(rest) => n = rest,
                None => {
                    let col = (0..n).fold(bits, |bits, _| bits & (bits - 1)).trailing_zeros();
                    found = Some(Cell::new(start.col + col as u16, start.row));
                }
            }
        }
    });
    found.map_or(Move::Pass, Move::Place)
}
