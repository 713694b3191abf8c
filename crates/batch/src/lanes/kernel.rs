//! The stones of a shard's games, and their step.
//!
//! A step is one pass, which plays before it knows that every action is legal. It is taken back in one
//! of two ways. Small boards are written to a second buffer, so the first still has them. Large ones
//! are changed in place: the same pass again removes the stones, and only the games that started again
//! were saved.

use super::layout::{Job, Layout, MOST_WORDS, Sides};
use super::set::Set;
use super::status::{Events, Plan};
use super::vector::{Vector, each_lane};
use crate::shard::filled;
use kinarow_core::Rules;
use std::mem::swap;
use std::ops::Range;

#[derive(Clone)]
pub(super) struct Kernel<V: Vector, L> {
    pub(super) simd: V::Simd,
    pub(super) rules: Rules,
    pub(super) layout: L,
    /// Spare lanes, which never move, fill these up to a multiple of 64.
    pub(super) games: usize,
    /// Group after group.
    pub(super) stones: Vec<Sides<V>>,
    /// A group with the start in every lane.
    pub(super) start: Vec<Sides<V>>,
    /// What the attempt in hand has saved.
    saved: Vec<Sides<V>>,
}

impl<V: Vector, L: Layout<V>> Kernel<V, L> {
    /// So many games with no position yet, unless the memory is refused.
    pub(super) fn new(simd: V::Simd, rules: Rules, games: usize) -> Option<Self> {
        let groups = |count: usize| filled([V::splat(simd, 0); 2], count * L::words(rules));
        let all = || groups(games.next_multiple_of(64) / V::LANES);
        Some(Self {
            simd,
            rules,
            layout: L::new(simd, rules),
            games,
            stones: all()?,
            start: groups(1)?,
            saved: all()?,
        })
    }

    /// The words in a group.
    #[inline(always)]
    pub(super) fn words(&self) -> usize {
        L::words(self.rules)
    }

    /// Where the words of a game's group lie.
    #[inline(always)]
    pub(super) fn group(&self, game: usize) -> Range<usize> {
        group::<V>(self.words(), game)
    }

    /// Plays an action in each game that moves, for now, and notes what they did.
    pub(super) fn attempt(&mut self, plan: &Plan, actions: &[u32], events: &mut Events<Set>) {
        if has_two_buffers::<V, L>(self.rules) {
            swap(&mut self.stones, &mut self.saved);
        }
        self.pass(plan, actions, events, false);
    }

    /// Takes back the [`attempt`](Self::attempt) with these arguments.
    pub(super) fn abandon(&mut self, plan: &Plan, actions: &[u32], events: &mut Events<Set>) {
        if has_two_buffers::<V, L>(self.rules) {
            return swap(&mut self.stones, &mut self.saved);
        }
        self.pass(plan, actions, events, true);
        for (place, game) in (0..self.games).filter(|&game| plan.due.has(game)).enumerate() {
            let (from, to) = (self.group(place), self.group(game));
            copy_lane((&self.saved[from], place), (&mut self.stones[to], game));
        }
    }

    #[inline(never)]
    fn pass(&mut self, plan: &Plan, actions: &[u32], events: &mut Events<Set>, is_undo: bool) {
        let Self { simd, rules, ref layout, ref mut stones, ref start, ref mut saved, .. } = *self;
        let (words, has_two_buffers) = (L::words(rules), has_two_buffers::<V, L>(rules));
        let ((actions, rest), last_actions) = (actions.as_chunks(), &mut [0; 64]);
        last_actions[..rest.len()].copy_from_slice(rest);
        layout.with_play(
            simd,
            Pass {
                stones,
                start,
                saved,
                plan,
                actions,
                last_actions,
                events,
                words,
                has_two_buffers,
                is_undo,
            },
        );
    }

    /// Puts some games at the start.
    #[inline(always)]
    pub(super) fn reset(&mut self, games: &Set) {
        for (index, group) in self.stones.chunks_exact_mut(L::words(self.rules)).enumerate() {
            let is_chosen = V::of_lanes(self.simd, games.lanes(index * V::LANES));
            for (sides, &start) in group.iter_mut().zip(&self.start) {
                *sides = either(is_chosen, start, *sides);
            }
        }
    }
}

/// Under gravity, the same action again would land elsewhere.
fn has_two_buffers<V: Vector, L: Layout<V>>(rules: Rules) -> bool {
    L::IS_ONE_WORD || rules.has_gravity()
}

#[inline(always)]
fn group<V: Vector>(words: usize, game: usize) -> Range<usize> {
    game / V::LANES * words..(game / V::LANES + 1) * words
}

struct Pass<'a, V> {
    stones: &'a mut [Sides<V>],
    start: &'a [Sides<V>],
    saved: &'a mut [Sides<V>],
    plan: &'a Plan,
    /// For 64 games each. Those of the last games, if they are fewer, are filled up.
    actions: &'a [[u32; 64]],
    last_actions: &'a [u32; 64],
    events: &'a mut Events<Set>,
    words: usize,
    has_two_buffers: bool,
    is_undo: bool,
}

impl<V: Vector> Job<V> for Pass<'_, V> {
    #[inline(always)]
    fn run<const IS_ONE_WORD: bool>(self, play: impl Fn(&mut [Sides<V>], V, u64) -> Events<u64>) {
        let Self { stones, start, saved, plan, .. } = self;
        let (words, has_two_buffers, is_undo) = if IS_ONE_WORD {
            (1, true, false)
        } else {
            (self.words.min(MOST_WORDS), self.has_two_buffers, self.is_undo)
        };
        let (start, first_word, simd) = (&start[..words], start[0], start[0][0].simd());
        let mut saved_games = 0;

        // 64 games at a time, as the sets have them.
        for (chunk, stones) in stones.chunks_exact_mut(64 / V::LANES * words).enumerate() {
            let (first, actions) =
                (64 * chunk, self.actions.get(chunk).unwrap_or(self.last_actions));
            let (due, moving, handing_over) =
                (plan.due.lanes(first), plan.moving.lanes(first), plan.handing_over.lanes(first));
            if !has_two_buffers && !is_undo {
                for lane in each_lane(due) {
                    let own = &mut stones[group::<V>(words, lane)];
                    copy_lane(
                        (own, lane),
                        (&mut saved[group::<V>(words, saved_games)], saved_games),
                    );
                    copy_lane((start, 0), (own, lane));
                    saved_games += 1;
                }
            }
            let (before, mut events) =
                (&saved[chunk * stones.len()..][..stones.len()], Events::default());
            for index in 0..64 / V::LANES {
                let (lane, mut one_word) = (index * V::LANES, [first_word]);
                // A board of one word stays in registers, and is stored once.
                let group =
                    if IS_ONE_WORD { &mut one_word } else { &mut stones[index * words..][..words] };
                if has_two_buffers {
                    let is_due = V::of_lanes(simd, due >> lane);
                    for word in 0..words {
                        let start = if IS_ONE_WORD { first_word } else { start[word] };
                        group[word] = either(is_due, start, before[index * words + word]);
                    }
                }
                if !IS_ONE_WORD && moving >> lane & V::ALL_LANES == 0 {
                    continue;
                }
                if is_undo {
                    swap_sides(group, handing_over >> lane);
                }
                let mut actions = V::of_actions(simd, &actions[lane..]);
                if moving != u64::MAX {
                    std::hint::cold_path();
                    // An action that is too large changes nothing.
                    actions = actions | V::of_lanes(simd, !moving >> lane) >> 1;
                }
                let seconds = plan.second_to_move.lanes(first + lane);
                events.add(play(group, actions, seconds), |all, lanes| *all |= lanes << lane);
                // `play` has swapped the sides in every game.
                if is_undo || handing_over != u64::MAX {
                    swap_sides(group, if is_undo { u64::MAX } else { !handing_over >> lane });
                }
                if IS_ONE_WORD {
                    stones[index] = one_word[0];
                }
            }
            self.events.add(events, |set, lanes| set.set_lanes(first, lanes));
        }
    }
}

/// One word of each side where a condition holds, and another elsewhere.
#[inline(always)]
pub(super) fn either<V: Vector>(condition: V, then: Sides<V>, otherwise: Sides<V>) -> Sides<V> {
    [condition.choose(then[0], otherwise[0]), condition.choose(then[1], otherwise[1])]
}

#[inline(always)]
fn swap_sides<V: Vector>(group: &mut [Sides<V>], lanes: u64) {
    let condition = V::of_lanes(group[0][0].simd(), lanes);
    for sides in group {
        *sides = either(condition, [sides[1], sides[0]], *sides);
    }
}

/// Copies a game from a lane of one group to a lane of another.
#[inline(always)]
pub(super) fn copy_lane<V: Vector>(
    (source, from): (&[Sides<V>], usize),
    (target, to): (&mut [Sides<V>], usize),
) {
    for (source, target) in source.iter().zip(target) {
        target[0].set_word(to, source[0].word(from));
        target[1].set_word(to, source[1].word(from));
    }
}
