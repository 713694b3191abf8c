//! The search of one game.

use super::replay::{Position, Reached, Replay, View};
use super::settings::{Method, Settings};
use crate::gumbel::{self, Halving, Improvement};
use crate::tree::{Id, MAX_VISITS, Status, Tree, sign, value_of};
use crate::{policy, puct};
use kinarow_bench::AnyBoard;
use kinarow_core::{Board, Element, Move, Player};
use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::{RngExt, SeedableRng};
use rand_distr::{Exp1, Gamma};
use smallvec::SmallVec;
use wide::f32x8;

/// After so many simulations in a row that need no network, the caller gets a chance to stop.
const MOST_IN_A_ROW: usize = 64;

pub(super) struct Game {
    pub(super) tree: Tree,
    /// The last descent, without the root, and whether it is yet to be used.
    path: SmallVec<[Id; 12]>,
    is_descending: bool,
    root: Position,
    /// The simulations that have not begun.
    remaining: u32,
    /// Boxed, to keep it out of the memory that each round reads.
    rng: Box<Rng>,
    halving: Halving,
}

/// Room that the games of one thread use in turn.
pub(super) struct Scratch {
    tree: Tree,
    moves: Vec<Move>,
    weights: Vec<f32x8>,
    noise: Vec<f64>,
}

impl Scratch {
    pub(super) fn new() -> Self {
        let (moves, weights, noise) = Default::default();
        Self { tree: Tree::new(0), moves, weights, noise }
    }
}

/// A node that waits for the network.
#[derive(Clone, Copy)]
pub(super) struct Leaf {
    pub(super) id: Id,
    mover: Player,
}

impl Game {
    pub(super) fn new(board: AnyBoard, memory: usize) -> Self {
        Self {
            tree: Tree::new(memory),
            path: SmallVec::new(),
            is_descending: false,
            root: Position { board, last_moves: Vec::new(), history: 0 },
            remaining: 0,
            rng: Box::new(Rng::seed_from_u64(0)),
            halving: Halving::default(),
        }
    }

    /// Begins a search of this position, from its subtree if there is one.
    pub(super) fn start(
        &mut self,
        root: Position,
        seed: u64,
        settings: &Settings,
        scratch: &mut Scratch,
    ) {
        let kept = settings.reuse.then(|| self.root.find(&self.tree, Id::ROOT, &root, 1)).flatten();
        let fits = |&id: &Id| self.tree.visits(id) + (settings.simulations as f32) < MAX_VISITS;
        match kept.filter(fits) {
            Some(id) => self.tree.keep(id, &mut scratch.tree),
            None => self.tree.clear(),
        }
        (self.root, self.remaining) = (root, settings.simulations);
        self.path.clear();
        *self.rng = Rng::seed_from_u64(seed);
        if let Some(outcome) = self.root.board.outcome() {
            self.tree.prove(Id::ROOT, outcome);
        }
        self.prepare_root(settings, scratch);
    }

    /// Adds the noise and draws the moves, once the root has been evaluated.
    fn prepare_root(&mut self, settings: &Settings, scratch: &mut Scratch) {
        let Self { tree, rng, halving, .. } = self;
        let Status::Open { .. } = tree.node(Id::ROOT).status else { return };
        tree.widen(Id::ROOT);
        match settings.method {
            Method::Gumbel => {
                let noise = || match settings.explore {
                    true => rng.sample::<f32, _>(Exp1).max(f32::EPSILON).recip(),
                    false => 1.0,
                };
                halving.start(tree, settings.considered(), settings.simulations as usize, noise);
            }
            Method::Puct if settings.explore && settings.noise_fraction > 0.0 => {
                let (moves, fraction) = (tree.root_moves(), settings.noise_fraction);
                let alpha = settings.noise_alpha.map_or(10.0 / moves as f64, f64::from);
                let gamma = Gamma::new(alpha, 1.0).expect("alpha is above 0");
                scratch.noise.clear();
                scratch.noise.extend((0..moves).map(|_| rng.sample(gamma)));
                // With a tiny alpha all may be 0, where one move should have it all.
                scratch.noise[rng.random_range(0..moves)] += f64::MIN_POSITIVE;
                let sum: f64 = scratch.noise.iter().sum();
                let mut noise = scratch.noise.iter().map(|sample| (sample / sum) as f32);
                tree.map_root_priors(|prior| {
                    (1.0 - fraction) * prior + fraction * noise.next().unwrap_or_default()
                });
            }
            Method::Puct => {}
        }
    }

    /// Whether it has simulations to begin.
    #[inline(always)]
    pub(super) fn is_searching(&self) -> bool {
        self.remaining > 0 && !matches!(self.tree.node(Id::ROOT).status, Status::Proved { .. })
    }

    /// Runs simulations until one needs the network, and writes its row. `is_waiting` says whether
    /// other leaves of this game are.
    #[inline(always)]
    pub(super) fn next_leaf<T: Element>(
        &mut self,
        is_waiting: bool,
        (settings, view): (&Settings, &View),
        scratch: &mut Scratch,
        (observation, mask): (&mut [T], &mut [bool]),
    ) -> Option<Leaf> {
        for _ in 0..MOST_IN_A_ROW {
            if !self.is_descending {
                self.descend_alone(is_waiting, settings, scratch)?;
            }
            self.is_descending = false;
            let (id, moves) = (self.end_of_path(), &mut scratch.moves);
            let (tree, path) = (&mut self.tree, &self.path[..]);
            let node = *tree.node(id);
            // The descent has run into leaves that wait. The root's visits have no virtual loss.
            let is_taken = node.status == Status::Unseen && tree.visits(id) > 0.0;
            let is_dead_end = matches!(node.status, Status::Open { .. });
            if is_waiting && (is_taken || is_dead_end || id == Id::ROOT) {
                break;
            }
            if id != Id::ROOT {
                self.remaining -= 1;
                self.halving.advance();
            }
            if node.status == Status::Unseen {
                let last_moves = &self.root.last_moves;
                let replay = Replay { tree, path, view, last_moves, moves, observation, mask };
                match self.root.board.dispatch(replay) {
                    Reached::Ongoing(mover) => return Some(Leaf { id, mover }),
                    Reached::Over(outcome) => tree.prove(id, outcome),
                }
            }
            // It is proved, or the tree has no room below it.
            tree.back_up(id, node.estimate);
        }
        None
    }

    #[inline(never)]
    fn descend_alone(
        &mut self,
        is_waiting: bool,
        settings: &Settings,
        scratch: &mut Scratch,
    ) -> Option<()> {
        self.begin_descent(is_waiting, settings).then_some(())?;
        while self.descend(settings, scratch) {}
        Some(())
    }

    /// Whether a descent has begun. It must be taken to its end before the next leaf is asked for.
    #[inline(always)]
    pub(super) fn begin_descent(&mut self, is_waiting: bool, settings: &Settings) -> bool {
        self.path.clear();
        self.is_descending = self.is_searching();
        if self.is_descending
            && settings.method == Method::Gumbel
            && let Status::Open { mover, .. } = self.tree.node(Id::ROOT).status
        {
            let Some(child) = self.halving.next(&mut self.tree, mover, is_waiting) else {
                self.is_descending = false;
                return false;
            };
            self.enter(child);
        }
        self.is_descending
    }

    /// Takes one step down, and says whether another may follow.
    #[inline(always)]
    pub(super) fn descend(&mut self, settings: &Settings, scratch: &mut Scratch) -> bool {
        let id = self.end_of_path();
        let child = self.tree.step(
            id,
            #[inline(always)]
            |tree, mover| match settings.method {
                Method::Puct => puct::select(tree, id, mover, settings.c_puct),
                Method::Gumbel => gumbel::select(tree, id, mover, &mut scratch.weights),
            },
        );
        child.is_some_and(|child| self.enter(child))
    }

    /// Whether the child is open.
    #[inline(always)]
    fn enter(&mut self, child: Id) -> bool {
        self.path.push(child);
        let node = self.tree.node(child);
        let is_open = matches!(node.status, Status::Open { .. });
        if is_open {
            self.tree.prefetch_below(node);
        }
        is_open
    }

    #[inline(always)]
    fn end_of_path(&self) -> Id {
        self.path.last().copied().unwrap_or(Id::ROOT)
    }

    /// For the next round, with so many actions.
    #[inline(always)]
    pub(super) fn prefetch(&self, actions: usize) {
        self.tree.prefetch_path(&self.path, actions);
        self.halving.prefetch();
    }

    /// Takes the network's answer for a leaf. It gives false if a logit is NaN or plus infinity.
    #[inline(always)]
    pub(super) fn evaluate(
        &mut self,
        leaf: Leaf,
        (logits, mask, value): (&[f32], &[bool], f32),
        settings: &Settings,
        scratch: &mut Scratch,
    ) -> bool {
        let are_valid = match self.tree.add_policy(leaf.id, logits.len()) {
            Some(costs) => policy::write_costs(logits, mask, costs),
            None => logits.iter().all(|&logit| logit < f32::INFINITY),
        };
        self.tree.set_estimate(leaf.id, leaf.mover, value);
        self.tree.back_up(leaf.id, value * sign(leaf.mover));
        if leaf.id == Id::ROOT && are_valid {
            self.prepare_root(settings, scratch);
        }
        are_valid
    }

    /// Fills this game's rows of zeros, and gives its action and its value.
    pub(super) fn finish(
        &mut self,
        settings: &Settings,
        policy: &mut [f32],
        visits: &mut [u32],
    ) -> (u32, f32) {
        let (tree, mover) = (&mut self.tree, self.root.board.to_move());
        let proof = match tree.node(Id::ROOT).status {
            Status::Proved { outcome, .. } => Some(value_of(outcome) * sign(mover) + 0.0),
            _ => None,
        };
        let value = proof.unwrap_or(tree.mean(Id::ROOT, mover));
        let is_gumbel = settings.method == Method::Gumbel && proof.is_none();
        let best = if is_gumbel {
            self.halving.rank(tree, mover)
        } else {
            // Every move that was tried may have been refuted.
            tree.widen(Id::ROOT);
            let Some(best) = tree.best_child(Id::ROOT) else { return (0, value) };
            best
        };
        tree.add_visits(best, self.remaining as f32);

        let improvement = is_gumbel.then(|| Improvement::of(tree, Id::ROOT, mover));
        for child in tree.children(Id::ROOT) {
            let action = tree.node(child).action as usize;
            visits[action] = tree.visits(child) as u32;
            if tree.verdict(child) == tree.verdict(best) {
                let improved = improvement.as_ref().map(|it| it.weight(tree, child, mover));
                policy[action] = improved.unwrap_or(tree.visits(child));
            }
        }
        if let Some(factor) = improvement.map(|it| it.unvisited_factor()) {
            let moves = tree.unopened(Id::ROOT);
            moves.for_each(|(action, prior)| policy[action as usize] = prior * factor);
        }
        let best = tree.node(best).action;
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
        let is_early =
            settings.temperature_stones.is_none_or(|stones| self.root.board.stone_count() < stones);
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
