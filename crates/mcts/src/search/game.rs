//! The search of one game.

use super::replay::{Position, Reached, Replay, Rows};
use super::settings::{Method, Settings};
use crate::forest::{Forest, Id, MAX_VISITS, Node, Share, Status, sign, value_of};
use crate::gumbel::{Halving, Improvement};
use fearless_simd::Simd;
use kinarow_bench::AnyBoard;
use kinarow_core::{Board, Element, Player};
use prefetch_index::prefetch_index;
use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::{RngExt, SeedableRng};
use rand_distr::{Exp1, Gamma};
use std::slice;

/// After so many simulations in a row that need no network, the caller gets a chance to stop.
const MOST_IN_A_ROW: usize = 64;

/// What every round reads comes first, in as few cache lines as may be.
#[repr(C, align(64))]
pub(super) struct Game {
    /// Its root among the trees of its group.
    root: Id,
    /// The simulations that have not begun.
    remaining: u32,
    /// Its leaves that the network has.
    pub(super) waiting: u32,
    /// The end of the last descent, to be prefetched before its answer is backed up.
    pub(super) trail: [Id; 3],
    pub(super) halving: Halving,
    position: Position,
    rng: Rng,
}

/// Room that the games of one thread use in turn.
pub(super) struct Scratch {
    pub(super) forest: Forest,
    noise: Vec<f64>,
}

impl Scratch {
    pub(super) fn new() -> Self {
        Self { forest: Forest::new(0, Share::default()), noise: Vec::new() }
    }
}

/// A way down from the root, and the node that it has come to.
pub(super) struct Descent {
    /// That node, and the two above it.
    trail: [Id; 3],
    actions: Vec<u32>,
}

impl Descent {
    pub(super) const NEW: Self = Self { trail: [Id::root(0); 3], actions: Vec::new() };

    #[inline(always)]
    pub(super) fn at(&self) -> Id {
        self.trail[0]
    }

    /// Goes to this child, and says whether it is open.
    #[inline(always)]
    pub(super) fn enter(&mut self, forest: &Forest, child: Id) -> bool {
        let node = forest.node(child);
        let (action, is_open) = (node.action, matches!(node.status, Status::Open { .. }));
        forest.prefetch_below(node);
        self.trail = [child, self.trail[0], self.trail[1]];
        self.actions.push(action);
        is_open
    }
}

/// A node that waits for the network.
#[derive(Clone, Copy)]
pub(super) struct Leaf {
    id: Id,
    mover: Player,
}

impl Game {
    pub(super) fn new(root: Id, board: AnyBoard) -> Self {
        Self {
            root,
            position: Position { board, last_moves: Vec::new(), history: 0 },
            remaining: 0,
            waiting: 0,
            trail: [root; 3],
            halving: Halving::new(root),
            rng: Rng::seed_from_u64(0),
        }
    }

    /// Asks for the first few cache lines of this struct, which reach into its board.
    #[inline(always)]
    pub(super) fn prefetch(&self) {
        let first = slice::from_ref(&self.remaining);
        (0..4).for_each(|line| prefetch_index(first, line * 64 / size_of::<u32>()));
    }

    /// Takes a new position, and gives the node whose subtree is to be kept for it.
    pub(super) fn move_to(
        &mut self,
        forest: &Forest,
        position: Position,
        settings: &Settings,
    ) -> Option<Id> {
        let kept =
            settings.reuse.then(|| self.position.find(forest, self.root, &position, 1)).flatten();
        self.position = position;
        kept.filter(|&id| forest.visits(id) + (settings.simulations as f32) < MAX_VISITS)
    }

    /// Begins a search of its position.
    pub(super) fn start(
        &mut self,
        forest: &mut Forest,
        seed: u64,
        settings: &Settings,
        scratch: &mut Scratch,
    ) {
        (self.remaining, self.rng) = (settings.simulations, Rng::seed_from_u64(seed));
        if let Some(outcome) = self.position.board.outcome() {
            forest.prove(self.root, outcome);
        }
        self.prepare_root(forest, settings, scratch);
    }

    /// Adds the noise and draws the moves, once the root has been evaluated.
    #[inline(never)]
    fn prepare_root(&mut self, forest: &mut Forest, settings: &Settings, scratch: &mut Scratch) {
        let Self { rng, halving, .. } = self;
        let Status::Open { .. } = forest.node(self.root).status else { return };
        forest.widen(self.root);
        match settings.method {
            Method::Gumbel => {
                let noise = || match settings.explore {
                    true => rng.sample::<f32, _>(Exp1).max(f32::EPSILON).recip(),
                    false => 1.0,
                };
                halving.start(forest, settings.considered(), settings.simulations as usize, noise);
            }
            Method::Puct if settings.explore && settings.noise_fraction > 0.0 => {
                let (moves, fraction) = (forest.root_moves(self.root), settings.noise_fraction);
                let alpha = settings.noise_alpha.map_or(10.0 / moves as f64, f64::from);
                let gamma = Gamma::new(alpha, 1.0).expect("alpha is above 0");
                scratch.noise.clear();
                scratch.noise.extend((0..moves).map(|_| rng.sample(gamma)));
                // With a tiny alpha all may be 0, where one move should have it all.
                scratch.noise[rng.random_range(0..moves)] += f64::MIN_POSITIVE;
                let sum: f64 = scratch.noise.iter().sum();
                let mut noise = scratch.noise.iter().map(|sample| (sample / sum) as f32);
                forest.map_root_priors(self.root, |prior| {
                    (1.0 - fraction) * prior + fraction * noise.next().unwrap_or_default()
                });
            }
            Method::Puct => {}
        }
    }

    /// Whether it has simulations to begin.
    #[inline(always)]
    pub(super) fn is_searching(&self, forest: &Forest) -> bool {
        self.remaining > 0 && !matches!(forest.node(self.root).status, Status::Proved { .. })
    }

    /// Whether a descent has begun.
    #[inline(always)]
    pub(super) fn begin(
        &mut self,
        forest: &mut Forest,
        descent: &mut Descent,
        settings: &Settings,
    ) -> bool {
        descent.trail = [self.root; 3];
        descent.actions.clear();
        if !self.is_searching(forest) {
            return false;
        }
        if settings.method == Method::Gumbel && forest.node(self.root).status != Status::Unseen {
            let Some(child) = self.halving.next(forest, self.waiting > 0) else {
                return false;
            };
            descent.enter(forest, child);
        }
        true
    }

    /// Ends a descent: its leaf gets a row, unless it can be backed up at once.
    #[inline(always)]
    pub(super) fn arrive<T: Element>(
        &mut self,
        forest: &mut Forest,
        descent: &Descent,
        settings: &Settings,
        rows: &mut Rows<T>,
    ) {
        let id = descent.at();
        let Node { status, estimate, .. } = *forest.node(id);
        self.trail = descent.trail;
        if !id.is_root() {
            self.remaining -= 1;
            if settings.method == Method::Gumbel {
                self.halving.advance();
            }
        }
        if status == Status::Unseen {
            let (actions, Position { board, last_moves, .. }) =
                (&descent.actions, &mut self.position);
            match board.dispatch(Replay { actions, last_moves, rows }) {
                Reached::Over(outcome) => forest.prove(id, outcome),
                Reached::Ongoing(mover) => {
                    rows.leaves.push(Leaf { id, mover });
                    self.waiting += 1;
                    if settings.leaves() > 1 {
                        forest.add_virtual_loss(id, 1.0);
                    }
                    return;
                }
            }
        }
        // It is proved, or the tree has no room below it.
        forest.back_up(id, estimate);
    }

    /// Runs simulations until the game has all its rows, or cannot go on without the network.
    #[inline(never)]
    pub(super) fn fill_rows<T: Element>(
        &mut self,
        forest: &mut Forest,
        descent: &mut Descent,
        settings: &Settings,
        rows: &mut Rows<T>,
    ) {
        let mut in_a_row = 0;
        while (self.waiting as usize) < settings.leaves()
            && in_a_row < MOST_IN_A_ROW
            && self.begin(forest, descent, settings)
        {
            while let Some(child) = settings.rule().step(forest, descent.at()) {
                descent.enter(forest, child);
            }
            // It may have run into leaves that wait. The root's visits have no virtual loss.
            let is_blocked = match forest.node(descent.at()).status {
                Status::Unseen => descent.at().is_root() || forest.visits(descent.at()) > 0.0,
                Status::Open { .. } => true,
                Status::Proved { .. } => false,
            };
            let waiting = self.waiting;
            if is_blocked && waiting > 0 {
                break;
            }
            self.arrive(forest, descent, settings, rows);
            in_a_row = if self.waiting > waiting { 0 } else { in_a_row + 1 };
        }
    }

    /// Takes the network's answer for a leaf. It gives false if a logit is NaN or plus infinity.
    #[inline(always)]
    pub(super) fn evaluate(
        &mut self,
        simd: impl Simd,
        forest: &mut Forest,
        leaf: Leaf,
        (logits, mask, value): (&[f32], &[bool], f32),
        settings: &Settings,
        scratch: &mut Scratch,
    ) -> bool {
        self.waiting -= 1;
        if settings.leaves() > 1 {
            forest.add_virtual_loss(leaf.id, -1.0);
        }
        let are_valid = forest.set_policy(simd, leaf.id, logits, mask);
        forest.set_estimate(leaf.id, leaf.mover, value);
        forest.back_up(leaf.id, value * sign(leaf.mover));
        if leaf.id.is_root() && are_valid {
            self.prepare_root(forest, settings, scratch);
        }
        are_valid
    }

    /// Fills this game's rows of zeros, and gives its action and its value.
    pub(super) fn finish(
        &mut self,
        forest: &mut Forest,
        settings: &Settings,
        policy: &mut [f32],
        visits: &mut [u32],
    ) -> (u32, f32) {
        let mover = self.position.board.to_move();
        let proof = match forest.node(self.root).status {
            Status::Proved { outcome, .. } => Some(value_of(outcome) * sign(mover) + 0.0),
            _ => None,
        };
        let value = proof.unwrap_or(forest.mean(self.root) * sign(mover));
        let is_gumbel = settings.method == Method::Gumbel && proof.is_none();
        let best = if is_gumbel {
            self.halving.rank(forest)
        } else {
            // Every move that was tried may have been refuted.
            forest.widen(self.root);
            let Some(best) = forest.best_child(self.root) else { return (0, value) };
            best
        };
        forest.add_visits(best, self.remaining as f32);

        let improvement = is_gumbel.then(|| Improvement::of_root(forest, self.root));
        for child in forest.children(self.root) {
            let action = forest.node(child).action as usize;
            visits[action] = forest.visits(child) as u32;
            if forest.verdict(child) == forest.verdict(best) {
                let improved = improvement.as_ref().map(|it| it.weight(forest, child));
                policy[action] = improved.unwrap_or(forest.visits(child));
            }
        }
        if let Some(factor) = improvement.map(|it| it.unvisited_factor()) {
            let moves = forest.unopened(self.root);
            moves.for_each(|(action, prior)| policy[action as usize] = prior * factor);
        }
        let best = forest.node(best).action;
        let sum = policy.iter().map(|&weight| f64::from(weight)).sum::<f64>() as f32;
        if sum > 0.0 {
            policy.iter_mut().for_each(|weight| *weight /= sum);
        } else {
            policy[best as usize] = 1.0;
        }
        (self.draw(settings, policy).unwrap_or(best), value)
    }

    /// An action by PUCT's temperature, unless the best one is to be played.
    fn draw(&mut self, settings: &Settings, policy: &[f32]) -> Option<u32> {
        let is_early = settings
            .temperature_stones
            .is_none_or(|stones| self.position.board.stone_count() < stones);
        let is_drawn = settings.explore && settings.method == Method::Puct && is_early;
        (is_drawn && settings.temperature > 0.0).then_some(())?;
        // The highest of the logits with Gumbel noise is a sample of their softmax.
        let moves = (0..).zip(policy).filter(|&(_, &share)| share > 0.0);
        let noisy = moves.map(|(action, share)| {
            (action, share.ln() - settings.temperature * self.rng.sample::<f32, _>(Exp1).ln())
        });
        Some(noisy.max_by(|a, b| a.1.total_cmp(&b.1))?.0)
    }
}
