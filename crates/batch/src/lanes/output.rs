//! The arrays that the games of a shard are written to.

use super::forbidden::Forbidden;
use super::fouls;
use super::kernel::{Kernel, either};
use super::layout::{Layout, MOST_WORDS, Sides, empty, player, stones};
use super::status::Plan;
use super::vector::{Vector, each_lane};
use crate::expand::Expander;
use crate::random::{Random, nth_empty};
use crate::rows::Rows;
use kinarow_core::Fouls;

/// A group as it is shown. The sets of lanes may have other bits above its own.
struct Group<'a, V> {
    stones: &'a [Sides<V>],
    /// The index of its first game in the shard, and how many games it has.
    first: usize,
    games: usize,
    seconds: u64,
    live: u64,
}

impl<V: Vector, L: Layout<V>> Kernel<V, L> {
    #[inline(always)]
    fn for_each_group(&self, plan: &Plan, mut visit: impl FnMut(Group<'_, V>)) {
        let (words, mut restarted) = (self.words(), [[V::splat(self.simd, 0); 2]; MOST_WORDS]);
        let (start, groups) =
            (&self.start[..words], &self.stones[..self.games.div_ceil(V::LANES) * words]);
        for (index, mut stones) in groups.chunks_exact(words).enumerate() {
            let first = index * V::LANES;
            if L::IS_ONE_WORD || plan.due.lanes(first) & V::ALL_LANES != 0 {
                let is_due = V::of_lanes(self.simd, plan.due.lanes(first));
                for word in 0..words {
                    restarted[word] = either(is_due, start[word], stones[word]);
                }
                stones = &restarted[..words];
            }
            let (seconds, live) = (plan.second_to_move.lanes(first), plan.moving.lanes(first));
            visit(Group {
                stones,
                first,
                games: (self.games - first).min(V::LANES),
                seconds,
                live,
            });
        }
    }

    #[inline(always)]
    pub(super) fn write_observations(&self, plan: &Plan, out: &mut [bool]) {
        let mut out = Expander::new(self.simd, self.layout.shuffles()[0], out);
        let mut words = [[V::splat(self.simd, 0); 2]; MOST_WORDS];
        let count = 2 * self.rules.size().area() / self.words();
        self.for_each_group(
            plan,
            #[inline(always)]
            |group| {
                if L::IS_ONE_WORD {
                    return push_games(&mut out, stones(group.stones[0]), count);
                }
                for (word, &sides) in words.iter_mut().zip(group.stones) {
                    *word = stones(sides);
                }
                for lane in 0..group.games {
                    for [own, other] in &words[..self.words()] {
                        out.push(
                            [own.word(lane) | other.word(lane) << 32; 2],
                            count.min(2 * V::BITS as usize),
                        );
                    }
                }
            },
        );
    }

    #[inline(always)]
    pub(super) fn write_masks(&self, plan: &Plan, fouls: Fouls, out: &mut [bool]) {
        let mut forbidden = None;
        if const { !L::IS_ONE_WORD } && fouls == Fouls::LeftOut && self.has_fouls() {
            forbidden = Some(Forbidden::new(self.simd));
        }
        let mut out = Expander::new(self.simd, self.layout.shuffles()[1], out);
        let mut words = [V::splat(self.simd, 0); MOST_WORDS];
        let (count, allows_pass) =
            (self.actions_in_a_word().min(V::BITS) as usize, self.rules.allows_pass());
        self.for_each_group(
            plan,
            #[inline(always)]
            |group| {
                let (open, is_live) =
                    (self.open(group.stones, &mut words), V::of_lanes(self.simd, group.live));
                if const { L::IS_ONE_WORD } {
                    return push_games(&mut out, [open[0] & is_live; 2], count);
                } else if let Some(forbidden) = &mut forbidden {
                    forbidden.leave_out(self.rules, group.stones, group.seconds, open);
                }
                for word in &mut *open {
                    *word = *word & is_live;
                }
                for lane in 0..group.games {
                    for word in &*open {
                        out.push([word.word(lane); 2], count);
                    }
                    if allows_pass {
                        out.push([group.live >> lane; 2], 1);
                    }
                }
            },
        );
    }

    #[inline(always)]
    pub(super) fn write_random_actions(
        &self,
        plan: &Plan,
        random: Random,
        first: usize,
        out: &mut [u32],
    ) {
        // Each game's random number gives way to its action.
        for (index, number) in out.iter_mut().enumerate() {
            *number = random.number((first as u32).wrapping_add(index as u32));
        }
        let (mut words, mut last) = ([V::splat(self.simd, 0); MOST_WORDS], [0; 64]);
        let (cells, mut counts) = (self.actions_in_a_word(), words);
        let passes = V::splat(self.simd, self.rules.allows_pass().into());
        self.for_each_group(
            plan,
            #[inline(always)]
            |group| {
                let out = &mut out[group.first..][..group.games];
                if group.live & if L::IS_ONE_WORD { u64::MAX } else { V::ALL_LANES } == 0 {
                    return store(passes.of(0), out);
                }
                let numbers = if out.len() == V::LANES {
                    &*out
                } else {
                    last[..out.len()].copy_from_slice(out);
                    &last
                };
                let (open, mut total) = (self.open(group.stones, &mut words), passes);
                for (count, word) in counts.iter_mut().zip(&*open) {
                    *count = word.count_bits();
                    total = total + *count;
                }
                let n = total.scale(numbers);
                let mut actions = nth(open, &counts, cells, n);
                if const { !L::IS_ONE_WORD } && self.has_fouls() {
                    actions = n
                        .equals(total - passes)
                        .choose(n.of(self.rules.size().area() as u64), actions);
                    let suspects = self.layout.suspect_fouls(group.stones, actions) & group.live;
                    for lane in each_lane(suspects & fouls::restricted(self.rules, group.seconds)) {
                        let action =
                            self.fair_action(&group, lane, random, first, total.word(lane) as u32);
                        actions.set_word(lane, action.into());
                    }
                }
                store(actions & V::of_lanes(self.simd, group.live), out);
            },
        );
    }

    /// Draws one of so many actions as the general path does, again and again while it is a foul.
    #[cold]
    #[inline(never)]
    fn fair_action(
        &self,
        group: &Group<'_, V>,
        lane: usize,
        random: Random,
        first: usize,
        count: u32,
    ) -> u32 {
        let (rules, mut stones) = (self.rules, Rows::new(self.rules.size()));
        let player = player(group.seconds, lane);
        L::read(rules, (group.stones, lane), player, &mut stones);
        let game = first + group.first + lane;
        random.fair_action(game, (rules, &stones, player), count, |n| nth_empty(&stones, n))
    }

    #[inline(always)]
    fn has_fouls(&self) -> bool {
        fouls::has_any(self.rules)
    }

    /// The actions that place a stone, in as many words as they need.
    #[inline(always)]
    fn open<'a>(&self, group: &[Sides<V>], words: &'a mut [V; MOST_WORDS]) -> &'a mut [V] {
        if self.rules.has_gravity() {
            words[0] = self.layout.open_columns(group);
            return &mut words[..1];
        }
        for (word, &sides) in words.iter_mut().zip(group) {
            *word = empty(sides);
        }
        &mut words[..self.words()]
    }

    fn actions_in_a_word(&self) -> u32 {
        if L::IS_ONE_WORD { self.rules.action_count() } else { self.rules.size().width().into() }
    }
}

/// The number of the `n`th set bit in words of so many `cells`, given the `counts` of their bits.
#[inline(always)]
fn nth<V: Vector>(words: &[V], counts: &[V], cells: u32, n: V) -> V {
    let (mut word, mut number, mut rest, mut beyond) = (words[0], n.of(0), n, n);
    for (&next, &count) in words[1..].iter().zip(counts) {
        beyond = beyond - count;
        let is_past = beyond.is_below(n.of(0));
        (word, rest) = (is_past.choose(word, next), is_past.choose(rest, beyond));
        number = number + (n.of(cells.into()) & !is_past);
    }
    // Within the word, by halving: the bit that is sought is always among those of `above`.
    let (mut above, mut half) = (n.of(u64::MAX), cells.next_power_of_two() / 2);
    while half > 0 {
        let higher = above << half;
        above = rest.is_below((word & !higher).count_bits()).choose(above, higher);
        half /= 2;
    }
    number + (!above).count_bits()
}

/// The last group of a shard may have fewer games than lanes.
#[inline(always)]
fn store<V: Vector>(actions: V, out: &mut [u32]) {
    if out.len() == V::LANES {
        return actions.store_actions(out);
    }
    let mut all = [0; 64];
    actions.store_actions(&mut all);
    out.copy_from_slice(&all[..out.len()]);
}

/// Adds so many booleans for each game of a layout of one word.
#[inline(always)]
fn push_games<V: Vector>(out: &mut Expander<'_, V::Simd>, words: [V; 2], count: usize) {
    V::for_each_64_bits(
        words,
        #[inline(always)]
        |words| out.push(words, count * (64 / V::BITS) as usize),
    );
}
