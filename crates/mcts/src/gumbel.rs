//! Gumbel search, from Danihelka, Guez, Schrittwieser and Silver, "Policy improvement by planning with
//! Gumbel" (2022), with the constants that their library mctx has by default.

use crate::forest::{Blocks, Children, Family, Forest, Id};
use crate::policy::exp2;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};
use prefetch_index::prefetch_index;
use std::collections::BinaryHeap;
use std::f32::consts::LOG2_E;

/// The best value adds `(C_VISIT + most visits) * C_SCALE` more to a logit than the worst.
const C_VISIT: f32 = 50.0;
const C_SCALE: f32 = 0.1;
/// Values that lie closer together than this are not stretched any further, as that is rounding.
const LEAST_RANGE: f32 = 1e-4;

/// How the search has changed a node's policy. Moves that cannot be selected take no part.
pub(crate) struct Improvement {
    sign: f32,
    /// The value of each unvisited move: a mix of the node's estimate and the visited moves' values.
    mixed: f32,
    highest: f32,
    /// What a unit of value adds to a logit, in bits.
    scale: f32,
    visits: f32,
}

impl Improvement {
    #[inline(always)]
    fn of<'a>(family: &Family<impl Simd, impl Blocks<'a>>) -> Self {
        let zero = f32x8::splat(family.simd, 0.0);
        let [mut sum, mut most, mut priors, mut weighted] = [zero; 4];
        let (mut low, mut high, mut has_unvisited) =
            (zero + 1.0, zero - 1.0, family.unopened_prior().is_some());
        family.for_each(
            #[inline(always)]
            |_, children| {
                let visits = children.selectable().select(children.visits, zero);
                let (is_visited, means) = (visits.simd_gt(0.0), children.means(0.0));
                let own_priors = is_visited.select(children.priors, zero);
                (sum, most) = (sum + visits, most.max(visits));
                (priors, weighted) = (priors + own_priors, weighted + own_priors * means);
                low = is_visited.select(low.min(means), low);
                high = is_visited.select(high.max(means), high);
                has_unvisited |= (children.selectable() ^ is_visited).any_true();
            },
        );
        let visits = sum.reduce_sum();
        let mean = weighted.reduce_sum() / at_least(f32::MIN_POSITIVE, priors.reduce_sum());
        let mixed = (family.estimate + visits * mean) / (visits + 1.0);
        if has_unvisited {
            (low, high) = (low.min(mixed), high.max(mixed));
        }
        let highest = high.reduce_max();
        let range = at_least(LEAST_RANGE, highest - low.reduce_min());
        let scale = (C_VISIT + most.reduce_max()) * (C_SCALE * LOG2_E) / range;
        Self { sign: family.sign, mixed, highest, scale, visits }
    }

    /// That of the root, which is open.
    pub(crate) fn of_root(forest: &Forest, root: Id) -> Self {
        dispatch!(Level::new(), simd => Self::of(&forest.family(simd, root).expect("the root is open")))
    }

    /// What a child's value adds to its logit, in bits. It is 0 at most.
    fn bonus(&self, forest: &Forest, child: Id) -> f32 {
        let value =
            if forest.visits(child) > 0.0 { forest.mean(child) * self.sign } else { self.mixed };
        (value - self.highest) * self.scale
    }

    /// A selectable child's weight in the improved policy.
    pub(crate) fn weight(&self, forest: &Forest, child: Id) -> f32 {
        forest.prior(child) * power(self.bonus(forest, child))
    }

    /// That of a move with no child, over its prior.
    #[inline(always)]
    pub(crate) fn unvisited_factor(&self) -> f32 {
        power((self.mixed - self.highest) * self.scale)
    }

    /// As [`weight`](Self::weight), and 0 for the other lanes.
    #[inline(always)]
    fn weights<S: Simd>(&self, children: &Children<S>) -> f32x8<S> {
        let mut factors = (children.means(self.mixed) - self.highest) * self.scale;
        for factor in factors.as_mut_array() {
            *factor = power(*factor);
        }
        children.selectable().select(factors * children.priors, f32x8::splat(factors.simd, 0.0))
    }
}

#[inline(always)]
fn power(bits: f32) -> f32 {
    exp2(at_least(-100.0, bits))
}

/// Unlike `f32::max`, this is one instruction.
#[inline(always)]
fn at_least(least: f32, value: f32) -> f32 {
    if value > least { value } else { least }
}

/// Below the root: the child whose share of the visits lags most behind the improved policy.
#[inline(always)]
pub(crate) fn select<'a>(family: &Family<impl Simd, impl Blocks<'a>>) -> Option<Id> {
    // Only its own evaluation has been here, so there is nothing to improve the policy with.
    if family.visits <= 1.0 {
        return family.argmax(|children| children.priors);
    }
    let (improvement, mut sum) = (Improvement::of(family), f32x8::splat(family.simd, 0.0));
    family.for_each(
        #[inline(always)]
        |_, children| sum += improvement.weights(children),
    );
    let rest = family.unopened_prior().map_or(0.0, |prior| prior * improvement.unvisited_factor());
    let per_visit = (sum.reduce_sum() + rest) / (improvement.visits + 1.0);
    family.argmax(
        #[inline(always)]
        |children| improvement.weights(children) - children.visits * per_visit,
    )
}

/// Sequential halving at the root: some moves are drawn and visited alike, then the better half of
/// them, and so on down to two. A move that is proved to lose makes way for the next best.
pub(crate) struct Halving {
    root: Id,
    /// The moves that were drawn, each with its logit and Gumbel noise in bits. The first `width`
    /// are still in the running, and the others follow in the order in which they may come back.
    drawn: Vec<(Id, f32)>,
    width: usize,
    /// The others, by `2 ^ (logit + noise)` as the bits of a float, and by the inverse of the action.
    undrawn: BinaryHeap<(u32, u32)>,
    /// A phase's share of the simulations.
    share: usize,
    /// The visits that are left in this phase, and the place of the move that gets the next.
    left: usize,
    turn: usize,
}

impl Halving {
    pub(crate) fn new(root: Id) -> Self {
        let (drawn, width, undrawn, share, left, turn) = Default::default();
        Self { root, drawn, width, undrawn, share, left, turn }
    }

    /// Draws up to so many `considered` moves of the widened root. `noise` gives `e ^ g` for a Gumbel
    /// variable `g`.
    pub(crate) fn start(
        &mut self,
        forest: &mut Forest,
        considered: usize,
        simulations: usize,
        mut noise: impl FnMut() -> f32,
    ) {
        let opened = forest.children(self.root).filter(|&child| forest.verdict(child) == 0);
        let moves = opened.map(|child| (forest.node(child).action, forest.prior(child)));
        let key = |(action, prior): (u32, f32)| ((prior * noise()).to_bits(), !action);
        self.undrawn.clear();
        self.undrawn.extend(moves.chain(forest.unopened(self.root)).map(key));
        self.drawn.clear();
        self.width = considered.min(simulations).min(self.undrawn.len());
        self.share = simulations / self.width.next_power_of_two().ilog2().max(1) as usize;
        self.replace_losers(forest);
        self.plan();
    }

    /// The move to visit, until [`advance`](Self::advance) is called. At the end of a phase there is
    /// none while a leaf `is_waiting`, since its value counts in the halving.
    #[inline(always)]
    pub(crate) fn next(&mut self, forest: &mut Forest, is_waiting: bool) -> Option<Id> {
        if self.left == 0 {
            if is_waiting {
                return None;
            }
            self.rank(forest);
            self.width = (self.width / 2).max(2).min(self.width);
            self.plan();
        }
        if forest.verdict(self.in_turn()) < 0 {
            self.replace_losers(forest);
        }
        Some(self.in_turn())
    }

    #[inline]
    pub(crate) fn advance(&mut self) {
        self.left = self.left.saturating_sub(1);
        self.turn = if self.turn + 1 < self.width { self.turn + 1 } else { 0 };
    }

    /// Sorts the moves that are in the running by logit, noise and value, and gives the best.
    pub(crate) fn rank(&mut self, forest: &mut Forest) -> Id {
        self.replace_losers(forest);
        let improvement = Improvement::of_root(forest, self.root);
        let score = |&(child, bits): &(Id, f32)| bits + improvement.bonus(forest, child);
        self.drawn[..self.width].sort_by(|a, b| score(b).total_cmp(&score(a)));
        self.drawn[0].0
    }

    #[inline]
    pub(crate) fn prefetch(&self) {
        prefetch_index(&self.drawn, self.turn);
    }

    #[inline]
    fn in_turn(&self) -> Id {
        self.drawn[self.turn].0
    }

    fn plan(&mut self) {
        (self.turn, self.left) = (0, (self.share / self.width).max(1) * self.width);
    }

    /// While the root is open, one move at least is left.
    fn replace_losers(&mut self, forest: &mut Forest) {
        self.drawn.retain(|&(child, _)| forest.verdict(child) == 0);
        while self.drawn.len() < self.width
            && let Some((bits, inverse)) = self.undrawn.pop()
        {
            self.drawn.push((forest.root_child(self.root, !inverse), f32::from_bits(bits).log2()));
        }
        self.width = self.width.min(self.drawn.len());
        self.turn %= self.width;
    }
}
