//! What the two ways to lay a board out in words have in common.

use super::status::Events;
use super::vector::{Vector, low_bits};
use crate::expand::Shuffle;
use crate::rows::Rows;
use kinarow_core::{Cell, Player, Rules};

/// One word of the stones of the side to move, and the same of the other side's. A cell that is blocked or off
/// the board is in both, so no rule needs to know of it.
///
/// A slice of these, with all the words of a game in each lane, is a *group*.
pub(super) type Sides<V> = [V; 2];

/// No layout has more words for a side.
pub(super) const MOST_WORDS: usize = 32;

/// Code that is generic over the way to play, which a closure cannot be. A layout chooses that way once,
/// outside the loop over the games.
pub(super) trait Job<V> {
    /// `play` takes a group, an action for each game, and the lanes where the second player moves. It
    /// flips the mover's bit on each cell, and swaps the sides. After an action that is refused, that
    /// game's stones mean nothing.
    fn run<const IS_ONE_WORD: bool>(self, play: impl Fn(&mut [Sides<V>], V, u64) -> Events<u64>);
}

pub(super) trait Layout<V: Vector>: Clone + Send + Sync + 'static {
    /// Whether a side is one word, which is quicker to work on than to skip.
    const IS_ONE_WORD: bool;

    fn serves(rules: Rules) -> bool;

    fn new(simd: V::Simd, rules: Rules) -> Self;

    /// The word that holds a row, and the bit at which the row starts.
    fn locate(rules: Rules, row: u16) -> (usize, u32);

    /// Runs a job with the vector instructions, and with the layout's way to play.
    fn with_play(&self, simd: V::Simd, job: impl Job<V>);

    /// Under gravity, a bit for each column that has an empty cell.
    fn open_columns(&self, group: &[Sides<V>]) -> V;

    /// What turns words into an observation, and into a mask.
    fn shuffles(&self) -> [&Shuffle; 2] {
        [&Shuffle::HALVES, &Shuffle::MASK]
    }

    /// Some lanes, among which are all whose action would be a foul, if the mover has fouls.
    #[inline(always)]
    fn suspect_fouls(&self, _group: &[Sides<V>], _actions: V) -> u64 {
        0
    }

    /// The words for a side.
    #[inline(always)]
    fn words(rules: Rules) -> usize {
        if Self::IS_ONE_WORD { 1 } else { usize::from(rules.size().height()).min(MOST_WORDS) }
    }

    /// Hands one game's stones to code that knows nothing of lanes.
    fn read(rules: Rules, (group, lane): (&[Sides<V>], usize), to_move: Player, stones: &mut Rows) {
        let within = low_bits(rules.size().width().into());
        stones.fill(|Cell { row, .. }| {
            let (word, shift) = Self::locate(rules, row);
            [to_move, to_move.opponent()].map(|side| group[word][side].word(lane) >> shift & within)
        });
    }
}

#[inline(always)]
pub(super) fn empty<V: Vector>([own, other]: Sides<V>) -> V {
    !(own | other)
}

/// Each side's stones, without the blocked cells.
#[inline(always)]
pub(super) fn stones<V: Vector>([own, other]: Sides<V>) -> [V; 2] {
    [own & !other, other & !own]
}

/// The player in a lane, given the lanes of the second.
pub(super) fn player(seconds: u64, lane: usize) -> Player {
    Player::ALL[(seconds >> lane & 1) as usize]
}

/// The distances at which a set of runs is laid over itself to double their length, up to k.
pub(super) fn doublings(k: u16) -> impl Iterator<Item = u32> {
    let lengths = (0..).map(|round| 1 << round).take_while(move |&length| length < u32::from(k));
    lengths.map(move |length| length.min(u32::from(k) - length))
}

/// `exact`: of some runs of k, those with no stone of the same side just before or after them.
#[inline(always)]
pub(super) fn exact<V: Vector>(runs: V, [own_before, own_after]: [V; 2]) -> V {
    runs & !(own_before | own_after)
}

/// `blockable`: those without an opposing stone at both ends. No part of an overline has that.
#[inline(always)]
pub(super) fn unblocked<V: Vector>(runs: V, [other_before, other_after]: [V; 2]) -> V {
    runs & !(other_before & other_after)
}
