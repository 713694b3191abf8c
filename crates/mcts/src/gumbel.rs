//! Gumbel search, from Danihelka, Guez, Schrittwieser and Silver, "Policy improvement by planning with
//! Gumbel" (2022), with the constants that their library mctx has by default.

use crate::policy::exp2;
use crate::tree::{Block, Id, Tree, sign};
use kinarow_core::Player;
use prefetch_index::prefetch_index;
use std::array;
use std::collections::BinaryHeap;
use std::f32::consts::LOG2_E;
use wide::f32x8;

/// The best value adds `(C_VISIT + most visits) * C_SCALE` more to a logit than the worst.
const C_VISIT: f32 = 50.0;
const C_SCALE: f32 = 0.1;
/// Values that lie closer together than this are not stretched any further, as that is rounding.
const LEAST_RANGE: f32 = 1e-4;

/// How the search has changed a node's policy. Moves that cannot be selected take no part.
pub(crate) struct Improvement {
    /// The value of each unvisited move: a mix of the node's estimate and the visited moves' values.
    mixed: f32,
    highest: f32,
    /// What a unit of value adds to a logit, in bits.
    scale: f32,
    visits: f32,
}

impl Improvement {
    #[inline(always)]
    pub(crate) fn of(tree: &Tree, id: Id, mover: Player) -> Self {
        let [mut sum, mut most, mut priors, mut weighted, mut unvisited] = [f32x8::ZERO; 5];
        let [mut low, mut high] = [1.0, -1.0].map(f32x8::splat);
        for (_, block) in tree.blocks_of(id) {
            let visits = block.selectable() & f32x8::from(block.visits);
            let (is_visited, means) = (visits.simd_gt(f32x8::ZERO), block.means(0.0));
            let own_priors = is_visited & f32x8::from(block.priors);
            (sum, most) = (sum + visits, most.fast_max(visits));
            (priors, weighted) = (priors + own_priors, weighted + own_priors * means);
            low = is_visited.select(low.fast_min(means), low);
            high = is_visited.select(high.fast_max(means), high);
            unvisited |= block.selectable() ^ is_visited;
        }
        let visits = sum.reduce_add();
        let mean = weighted.reduce_add() / priors.reduce_add().max(f32::MIN_POSITIVE);
        let mixed = (tree.node(id).estimate * sign(mover) + visits * mean) / (visits + 1.0);
        if unvisited.any() || tree.unopened_prior(id).is_some() {
            (low, high) = (low.fast_min(mixed.into()), high.fast_max(mixed.into()));
        }
        let highest = high.fast_reduce_max();
        let range = (highest - low.fast_reduce_min()).max(LEAST_RANGE);
        let scale = (C_VISIT + most.fast_reduce_max()) * (C_SCALE * LOG2_E) / range;
        Self { mixed, highest, scale, visits }
    }

    /// What a child's value adds to its logit, in bits. It is 0 at most.
    fn bonus(&self, tree: &Tree, child: Id, mover: Player) -> f32 {
        let value = if tree.visits(child) > 0.0 { tree.mean(child, mover) } else { self.mixed };
        (value - self.highest) * self.scale
    }

    /// A selectable child's weight in the improved policy.
    pub(crate) fn weight(&self, tree: &Tree, child: Id, mover: Player) -> f32 {
        tree.prior(child) * power(self.bonus(tree, child, mover))
    }

    /// That of a move with no child, over its prior.
    #[inline(always)]
    pub(crate) fn unvisited_factor(&self) -> f32 {
        power((self.mixed - self.highest) * self.scale)
    }

    /// As [`weight`](Self::weight), and 0 for the other lanes.
    #[inline(always)]
    fn weights(&self, block: &Block) -> f32x8 {
        let bonuses = ((block.means(self.mixed) - self.highest) * self.scale).to_array();
        let factors = f32x8::from(array::from_fn(|lane| power(bonuses[lane])));
        block.selectable() & (factors * f32x8::from(block.priors))
    }
}

#[inline(always)]
fn power(bits: f32) -> f32 {
    exp2(if bits > -100.0 { bits } else { -100.0 })
}

/// Below the root: the child whose share of the visits lags most behind the improved policy.
/// `weights` is overwritten.
#[inline(always)]
pub(crate) fn select(tree: &Tree, id: Id, mover: Player, weights: &mut Vec<f32x8>) -> Option<Id> {
    // Only its own evaluation has been here, so there is nothing to improve the policy with.
    if tree.visits(id) <= 1.0 {
        return tree.argmax(id, |block| f32x8::from(block.priors));
    }
    let (improvement, mut sum) = (Improvement::of(tree, id, mover), f32x8::ZERO);
    weights.clear();
    for (_, block) in tree.blocks_of(id) {
        let own = improvement.weights(block);
        sum += own;
        weights.push(own);
    }
    let rest = tree.unopened_prior(id).map_or(0.0, |prior| prior * improvement.unvisited_factor());
    let (per_visit, mut weights) =
        ((sum.reduce_add() + rest) / (improvement.visits + 1.0), weights.iter());
    tree.argmax(id, |block| {
        weights.next().copied().unwrap_or_default() - f32x8::from(block.visits) * per_visit
    })
}

/// Sequential halving at the root: some moves are drawn and visited alike, then the better half of
/// them, and so on down to two. A move that is proved to lose makes way for the next best.
#[derive(Default)]
pub(crate) struct Halving {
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
    /// Draws up to so many `considered` moves of the widened root. `noise` gives `e ^ g` for a Gumbel
    /// variable `g`.
    pub(crate) fn start(
        &mut self,
        tree: &mut Tree,
        considered: usize,
        simulations: usize,
        mut noise: impl FnMut() -> f32,
    ) {
        let opened = tree.children(Id::ROOT).filter(|&child| tree.verdict(child) == 0);
        let moves = opened.map(|child| (tree.node(child).action, tree.prior(child)));
        let key = |(action, prior): (u32, f32)| ((prior * noise()).to_bits(), !action);
        self.undrawn.clear();
        self.undrawn.extend(moves.chain(tree.unopened(Id::ROOT)).map(key));
        self.drawn.clear();
        self.width = considered.min(simulations).min(self.undrawn.len());
        self.share = simulations / self.width.next_power_of_two().ilog2().max(1) as usize;
        self.replace_losers(tree);
        self.plan();
    }

    /// The move to visit, until [`advance`](Self::advance) is called. At the end of a phase there is
    /// none while a leaf `is_waiting`, since its value counts in the halving.
    #[inline(always)]
    pub(crate) fn next(&mut self, tree: &mut Tree, mover: Player, is_waiting: bool) -> Option<Id> {
        if self.left == 0 {
            if is_waiting {
                return None;
            }
            self.rank(tree, mover);
            self.width = (self.width / 2).max(2).min(self.width);
            self.plan();
        }
        if tree.verdict(self.in_turn()) < 0 {
            self.replace_losers(tree);
        }
        Some(self.in_turn())
    }

    #[inline]
    pub(crate) fn advance(&mut self) {
        self.left = self.left.saturating_sub(1);
        self.turn = if self.turn + 1 < self.width { self.turn + 1 } else { 0 };
    }

    /// Sorts the moves that are in the running by logit, noise and value, and gives the best.
    pub(crate) fn rank(&mut self, tree: &mut Tree, mover: Player) -> Id {
        self.replace_losers(tree);
        let improvement = Improvement::of(tree, Id::ROOT, mover);
        let score = |&(child, bits): &(Id, f32)| bits + improvement.bonus(tree, child, mover);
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
    fn replace_losers(&mut self, tree: &mut Tree) {
        self.drawn.retain(|&(child, _)| tree.verdict(child) == 0);
        while self.drawn.len() < self.width
            && let Some((bits, inverse)) = self.undrawn.pop()
        {
            self.drawn.push((tree.root_child(!inverse), f32::from_bits(bits).log2()));
        }
        self.width = self.width.min(self.drawn.len());
        self.turn %= self.width;
    }
}
