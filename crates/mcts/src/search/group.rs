//! A few games whose trees share their memory, and which take each stage of a round together.

use super::game::{Descent, Game, Leaf, Scratch};
use super::replay::{Position, Rows};
use super::settings::Settings;
use crate::forest::{Forest, Id, MOST_TREES, Share};
use crate::rule::Rule;
use fearless_simd::{Level, Simd, dispatch};
use kinarow_bench::pick;
use kinarow_core::{Element, Rules};
use smallvec::SmallVec;
use std::{iter, mem};

/// A leaf with its value, and its logits with their mask.
pub(super) type Answer<'a> = ((&'a Leaf, &'a f32), (&'a [f32], &'a [bool]));

/// One for each game of a group.
pub(super) type Descents = [Descent; MOST_TREES];

pub(super) struct Group {
    /// The index in the batch of its first game.
    first: usize,
    pub(super) forest: Forest,
    pub(super) games: Vec<Game>,
}

impl Group {
    /// So many games of a batch.
    pub(super) fn new(rules: Rules, first: usize, games: usize, share: Share) -> Self {
        let forest = Forest::new(games, share);
        Self {
            first,
            forest,
            games: (0..games).map(|at| Game::new(Id::root(at), pick(rules))).collect(),
        }
    }

    /// Begins to search the `position` at each game's index, and gives the number that are not over.
    pub(super) fn start(
        &mut self,
        position: impl Fn(usize) -> Position,
        seed: u64,
        settings: &Settings,
        scratch: &mut Scratch,
    ) -> usize {
        let Self { first, forest, games } = self;
        let kept = (*first..)
            .zip(&mut *games)
            .map(|(index, game)| game.move_to(forest, position(index), settings));
        let kept: SmallVec<[_; MOST_TREES]> = kept.collect();
        forest.keep(&kept, &mut scratch.forest);
        for (index, game) in (*first as u64..).zip(&mut *games) {
            game.start(forest, seed.wrapping_add(index), settings, scratch);
        }
        games.iter().filter(|game| game.is_searching(forest)).count()
    }

    /// Takes its answers, while the `next` group's games come from memory. It stops at a bad logit,
    /// and returns false.
    #[inline(always)]
    pub(super) fn back_up<'a>(
        &mut self,
        simd: impl Simd,
        answers: &mut impl Iterator<Item = Answer<'a>>,
        next: Option<&Self>,
        settings: &Settings,
        scratch: &mut Scratch,
    ) -> bool {
        next.inspect(|next| next.forest.prefetch_roots());
        let mut next_games = next.map_or(&[][..], |next| &next.games).iter();
        for game in &mut self.games {
            next_games.next().map(Game::prefetch);
            while game.waiting > 0
                && let Some(((&leaf, value), (logits, mask))) = answers.next()
            {
                let answer = (logits, mask, value.clamp(-1.0, 1.0));
                if !game.evaluate(simd, &mut self.forest, leaf, answer, settings, scratch) {
                    return false;
                }
            }
        }
        true
    }

    /// Writes the rows of the next leaves, while the `next` group's trees come from memory. It gives
    /// the number of games that are still active.
    #[inline(never)]
    pub(super) fn find_leaves<T: Element>(
        &mut self,
        descents: &mut Descents,
        next: Option<&Self>,
        settings: &Settings,
        rows: &mut Rows<T>,
    ) -> usize {
        let (Self { forest, games, .. }, mut begun, mut active) = (self, 0, 0);
        for (place, (game, descent)) in games.iter_mut().zip(&mut *descents).enumerate() {
            begun |= u32::from(game.begin(forest, descent, settings)) << place;
        }
        descend(forest, settings.rule(), descents, begun);
        for place in places(begun) {
            if let Some(Self { forest, games, .. }) = next
                && let Some(game) = games.get(place)
            {
                forest.prefetch_path(place, game.trail);
                game.halving.prefetch();
            }
            let (game, descent) = (&mut games[place], &mut descents[place]);
            game.arrive(forest, descent, settings, rows);
            if (game.waiting as usize) < settings.leaves() {
                game.fill_rows(forest, descent, settings, rows);
            }
            active += usize::from(game.waiting > 0 || game.is_searching(forest));
        }
        active
    }
}

/// Takes the descents that have `begun` to their leaves: a step each in turn, while their next nodes
/// come from memory.
#[inline(never)]
fn descend(forest: &mut Forest, rule: Rule, descents: &mut Descents, begun: u32) {
    #[inline(always)]
    fn by(
        simd: impl Simd,
        rule: Rule,
        forest: &mut Forest,
        descents: &mut Descents,
        mut going: u32,
    ) {
        while going != 0 {
            for place in places(mem::take(&mut going)) {
                let descent = &mut descents[place];
                if let Some(child) = rule.quick_step(simd, forest, descent.at()) {
                    going |= u32::from(descent.enter(forest, child)) << place;
                }
            }
        }
    }
    // Each rule gets a loop of its own.
    match rule {
        Rule::Puct(c) => {
            dispatch!(Level::new(), simd => by(simd, Rule::Puct(c), forest, descents, begun))
        }
        Rule::Gumbel => {
            dispatch!(Level::new(), simd => by(simd, Rule::Gumbel, forest, descents, begun))
        }
    }
}

/// The places in a group whose bits are set.
#[inline(always)]
fn places(mut bits: u32) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize % MOST_TREES)?;
        bits &= bits - 1;
        Some(place)
    })
}
