//! The tuned paths: a game in each vector lane.
//!
//! | File | Holds |
//! | --- | --- |
//! | `vector`, `pair` | the operations on lanes |
//! | `kernel` | the step, and taking it back |
//! | `status`, `set` | turns, passes, misère, restarts and waiting |
//! | `layout`, `packed`, `word_per_row` | the stones, gravity, wrap and which runs count |
//! | `fouls`, `forbidden` | renju and omok |
//! | `output`, `flags` | observations, masks and random actions; verdicts, players and rewards |

// Several arrays share an index, and constant ranges unroll where iterators may not.
#![allow(clippy::needless_range_loop)]

mod flags;
mod forbidden;
mod fouls;
mod kernel;
mod layout;
mod output;
mod packed;
mod pair;
mod set;
mod status;
mod vector;
mod word_per_row;

use crate::boards;
use crate::path::{Path, with_simd};
use crate::random::Random;
use crate::rows::Rows;
use crate::shard::{Reset, Shard};
use fearless_simd::Simd;
use kernel::{Kernel, copy_lane};
use kinarow_bench::{AnyBoard, pick};
use kinarow_core::{Board, Cell, Fouls, Player, Rules, Stones, Turn, Verdict};
use layout::{Layout, MOST_WORDS, Sides};
use packed::Packed;
use pair::Pair;
use set::Set;
use status::{Events, MOST_STONES_A_TURN, Plan, Status, Statuses};
use std::any::Any;
use vector::{Vector, vectorized};
use word_per_row::WordPerRow;

pub(crate) const SHARD_GAMES: usize = 4096;

/// Makes a shard of so many games, unless the memory is refused.
pub(crate) type Maker = Box<dyn Fn(usize) -> Option<Box<dyn Shard>>>;

/// The maker for the narrowest layout that serves these rules, and the bytes that a game takes.
pub(crate) fn maker(rules: Rules, path: Path) -> Option<(Maker, usize)> {
    fn of<V: Vector, L: Layout<V>>(simd: V::Simd, rules: Rules) -> Option<(Maker, usize)> {
        let serves = L::serves(rules) && rules.stones_per_turn() <= MOST_STONES_A_TURN;
        // Two buffers of stones, and the flags.
        let bytes = 2 * L::words(rules) * size_of::<Sides<V>>() / V::LANES + 3;
        serves.then(|| {
            (Box::new(move |games| Lanes::<V, L>::boxed(simd, rules, games)) as Maker, bytes)
        })
    }
    fn by_rows<V: Vector, Wide: Vector<Simd = V::Simd>>(
        simd: V::Simd,
        rules: Rules,
    ) -> Option<(Maker, usize)> {
        of::<V, WordPerRow<V>>(simd, rules).or_else(|| of::<Wide, WordPerRow<Wide>>(simd, rules))
    }
    fn narrowest<S: Simd>(simd: S, rules: Rules) -> Option<(Maker, usize)> {
        let one_word = (of::<Pair<S::u16s>, Packed<_>>(simd, rules))
            .or_else(|| of::<Pair<S::u32s>, Packed<_>>(simd, rules))
            .or_else(|| of::<Pair<S::u64s>, Packed<_>>(simd, rules));
        // Only AVX-512 has the registers to go over the rows of two vectors at once.
        if const { size_of::<S::u8s>() == 64 } {
            one_word.or_else(|| by_rows::<Pair<S::u16s>, Pair<S::u32s>>(simd, rules))
        } else {
            one_word.or_else(|| by_rows::<S::u16s, S::u32s>(simd, rules))
        }
    }
    with_simd!(path, simd => narrowest(simd, rules))?
}

#[derive(Clone)]
struct Lanes<V: Vector, L> {
    kernel: Kernel<V, L>,
    statuses: Statuses,
    /// Those of the attempt in hand.
    plan: Plan,
    events: Events<Set>,
}

impl<V: Vector, L: Layout<V>> Lanes<V, L> {
    fn boxed(simd: V::Simd, rules: Rules, games: usize) -> Option<Box<dyn Shard>> {
        let (kernel, statuses) = (Kernel::new(simd, rules, games)?, Statuses::new(games));
        let mut lanes =
            Box::new(Self { kernel, statuses, plan: Plan::EMPTY, events: Events::EMPTY });
        lanes.set_start(&pick(rules));
        lanes.reset_many(Reset::All);
        Some(lanes)
    }

    /// The plan of a step in which no game waits.
    fn shown(&self) -> Plan {
        let mut plan = Plan::EMPTY;
        self.statuses.plan(self.kernel.simd, &Set::EMPTY, &mut plan);
        plan
    }

    fn encode(&self, board: &AnyBoard) -> [Sides<u64>; MOST_WORDS] {
        let (mut words, within) =
            ([[u64::MAX; 2]; _], vector::low_bits(board.size().width().into()));
        for row in 0..board.size().height() {
            let ((word, shift), start) = (L::locate(self.kernel.rules, row), Cell::new(0, row));
            let sides = [board.to_move(), board.to_move().opponent()]
                .map(|side| board.row_bits(start)[side]);
            for (side, stones) in words[word].iter_mut().zip(sides) {
                *side ^= (within & !(stones | board.blocked_bits(start))) << shift;
            }
        }
        words
    }

    /// A game's group and its lane.
    fn lane(&self, game: usize) -> (&[Sides<V>], usize) {
        (&self.kernel.stones[self.kernel.group(game)], game)
    }

    fn lane_mut(&mut self, game: usize) -> (&mut [Sides<V>], usize) {
        let group = self.kernel.group(game);
        (&mut self.kernel.stones[group], game)
    }

    /// Reads a position, and gives its turn.
    fn decode(&self, lane: (&[Sides<V>], usize), status: Status, stones: &mut Rows) -> Turn {
        let turn = status.turn(self.kernel.rules);
        L::read(self.kernel.rules, lane, turn.player(), stones);
        turn
    }
}

impl<V: Vector, L: Layout<V>> Shard for Lanes<V, L> {
    fn attempt(&mut self, actions: &[u32], waiting: &[bool]) -> Result<(), usize> {
        let Self { kernel, statuses, plan, events } = self;
        let waiting = if waiting.is_empty() { &Set::EMPTY } else { &Set::of(waiting) };
        statuses.plan(kernel.simd, waiting, plan);
        kernel.attempt(plan, actions, events);
        let refusal = statuses.refusal(kernel.simd, plan, events);
        refusal.inspect(|_| self.abandon(actions)).map_or(Ok(()), Err)
    }

    fn abandon(&mut self, actions: &[u32]) {
        self.kernel.abandon(&self.plan, actions, &mut self.events);
    }

    fn commit(&mut self, _: &[u32], _: &[bool], verdicts: &mut [Verdict]) {
        self.statuses.advance(self.kernel.simd, self.kernel.rules, &self.plan, &self.events);
        flags::write_verdicts(self.kernel.simd, &self.statuses, verdicts);
    }

    fn duplicate(&self) -> Box<dyn Shard> {
        Box::new(self.clone())
    }

    fn set_restarts(&mut self, restarts: bool) {
        self.statuses.restarts = restarts;
    }

    fn set_start(&mut self, start: &AnyBoard) {
        let words = self.encode(start);
        for (sides, words) in self.kernel.start.iter_mut().zip(words) {
            *sides = words.map(|word| V::splat(self.kernel.simd, word));
        }
        self.statuses.start = Status::of(start, 0);
    }

    fn reset(&mut self, game: usize) {
        let group = self.kernel.group(game);
        copy_lane((&self.kernel.start, 0), (&mut self.kernel.stones[group], game));
        self.statuses.set(game, self.statuses.start);
    }

    fn reset_many(&mut self, which: Reset) {
        let games = self.statuses.reset(self.kernel.simd, which == Reset::All);
        vectorized!(self.kernel.simd, self.kernel.reset(&games));
    }

    fn load(&mut self, game: usize, position: &AnyBoard, reward: i8) {
        let words = self.encode(position);
        for (sides, words) in self.lane_mut(game).0.iter_mut().zip(words) {
            sides.iter_mut().zip(words).for_each(|(side, word)| side.set_word(game, word));
        }
        self.statuses.set(game, Status::of(position, reward));
    }

    fn copy(&mut self, game: usize, source: &dyn Shard, from: usize) -> Option<()> {
        let source = (source as &dyn Any).downcast_ref::<Self>()?;
        copy_lane(source.lane(from), self.lane_mut(game));
        self.statuses.set(game, source.statuses.get(from));
        Some(())
    }

    fn board(&self, game: usize) -> AnyBoard {
        let (status, mut stones) = (self.statuses.get(game), Rows::new(self.kernel.rules.size()));
        let turn = self.decode(self.lane(game), status, &mut stones);
        boards::resumed(self.kernel.rules, &stones, turn, status.ending())
    }

    fn reward(&self, game: usize) -> i8 {
        self.statuses.get(game).reward()
    }

    fn read(&self, game: usize, stones: &mut Rows) -> Turn {
        match self.statuses.get(game) {
            status if self.statuses.restarts && status.ending().is_some() => {
                self.decode((&self.kernel.start, 0), self.statuses.start, stones)
            }
            status => self.decode(self.lane(game), status, stones),
        }
    }

    fn write_observations(&self, out: &mut [bool]) {
        let plan = self.shown();
        vectorized!(self.kernel.simd, self.kernel.write_observations(&plan, out));
    }

    fn write_masks(&self, fouls: Fouls, out: &mut [bool]) {
        let plan = self.shown();
        vectorized!(self.kernel.simd, self.kernel.write_masks(&plan, fouls, out));
    }

    fn write_to_move(&self, out: &mut [Player]) {
        flags::write_players(self.kernel.simd, &self.shown().second_to_move, out);
    }

    fn write_rewards(&self, out: &mut [f32]) {
        flags::write_rewards(self.kernel.simd, &self.statuses, out);
    }

    fn write_random_actions(&self, random: Random, first: usize, out: &mut [u32]) {
        let plan = self.shown();
        vectorized!(self.kernel.simd, self.kernel.write_random_actions(&plan, random, first, out));
    }
}
