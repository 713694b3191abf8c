//! The tree of the Monte Carlo search.

use crate::rng::Rng;
use crate::score::{self, Score};
use kinarow_core::custom::{self, Playable};
use kinarow_core::{Outcome, Player};
use std::ops::Range;

/// How much a move's hint counts against its results so far.
const CURIOSITY: f32 = 2.5;
/// A node gets its children at this many visits.
const VISITS_TO_EXPAND: u32 = 2;

struct Node<M> {
    /// The move that leads here, and who makes it.
    mv: M,
    maker: Player,
    /// Its share of the hints of all the parent's moves.
    share: f32,
    visits: u32,
    /// The maker's: 1 for each win, and a half for each draw.
    points: f64,
    /// The outcome with best play, and the moves from here to it.
    proof: Option<(Outcome, u32)>,
    children: Range<usize>,
}

impl<M> Node<M> {
    fn mean(&self) -> Option<f32> {
        let proved = self.proof.map(|(outcome, _)| points(outcome, self.maker));
        proved.or((self.visits > 0).then(|| (self.points / f64::from(self.visits)) as f32))
    }

    /// For the maker, more is better: a quick win, then the move tried most, then a slow loss.
    fn rank(&self) -> (i8, i64) {
        match self.proof {
            Some((Outcome::Win(winner), plies)) if winner == self.maker => (1, -i64::from(plies)),
            Some((Outcome::Win(_), plies)) => (-1, plies.into()),
            _ => (0, self.visits.into()),
        }
    }
}

fn points(outcome: Outcome, side: Player) -> f32 {
    outcome.winner().map_or(0.5, |winner| f32::from(winner == side))
}

pub(super) struct Tree<'a, G: Playable> {
    game: &'a G,
    /// The root comes first. Its own move means nothing.
    nodes: Vec<Node<G::Move>>,
    max_nodes: usize,
}

impl<'a, G: Playable> Tree<'a, G> {
    /// A tree whose root has these moves, at least one. It stops growing at so many bytes.
    pub(super) fn new(game: &'a G, moves: &[G::Move], bytes: usize) -> Self {
        let root = leaf(moves[0], game.mover().opponent(), 1.0);
        // A list that grows takes up to twice its length.
        let mut tree =
            Self { game, nodes: vec![root], max_nodes: bytes / 2 / size_of::<Node<G::Move>>() };
        tree.expand(0, game, moves.iter().copied());
        tree
    }

    pub(super) fn is_settled(&self) -> bool {
        self.nodes[0].proof.is_some() || self.nodes[0].visits == u32::MAX
    }

    /// Walks down to a leaf, plays a random game from it, and counts the result on the way back.
    pub(super) fn grow(&mut self, rng: &mut Rng) {
        let (mut game, mut path, mut at) = (self.game.clone(), vec![0], 0);
        while self.nodes[at].proof.is_none() && !self.nodes[at].children.is_empty() {
            at = self.most_promising(at);
            game.apply(self.nodes[at].mv);
            path.push(at);
            let node = &mut self.nodes[at];
            node.proof = node.proof.or(game.result().map(|outcome| (outcome, 0)));
            let is_due =
                node.proof.is_none() && node.children.is_empty() && node.visits >= VISITS_TO_EXPAND;
            if is_due && self.nodes.len() < self.max_nodes {
                self.expand(at, &game, game.legal_moves());
            }
        }
        let proved = self.nodes[at].proof.map(|(outcome, _)| outcome);
        let outcome =
            proved.or_else(|| custom::playout(&game, rng.seed())).unwrap_or(Outcome::Draw);
        for &at in path.iter().rev() {
            if proved.is_some() {
                self.try_to_prove(at);
            }
            let node = &mut self.nodes[at];
            node.visits += 1;
            node.points += f64::from(points(outcome, node.maker));
        }
    }

    fn expand(&mut self, at: usize, game: &G, moves: impl Iterator<Item = G::Move>) {
        let first = self.nodes.len();
        let weight = |mv| {
            Some(game.hint(mv))
                .filter(|hint| hint.is_finite() && *hint > 0.0)
                .unwrap_or(f32::MIN_POSITIVE)
        };
        self.nodes.extend(moves.map(|mv| leaf(mv, game.mover(), weight(mv))));
        let total: f32 = self.nodes[first..].iter().map(|child| child.share).sum();
        self.nodes[first..].iter_mut().for_each(|child| child.share /= total);
        self.nodes[at].children = first..self.nodes.len();
    }

    fn most_promising(&self, at: usize) -> usize {
        let parent = &self.nodes[at];
        let curiosity = CURIOSITY * (parent.visits as f32 + 1.0).sqrt();
        let promise = |&index: &usize| {
            let child = &self.nodes[index];
            let usual = parent
                .mean()
                .map_or(0.5, |mean| if child.maker == parent.maker { mean } else { 1.0 - mean });
            match child.proof {
                Some((Outcome::Win(winner), _)) if winner != child.maker => f32::MIN,
                _ => {
                    child.mean().unwrap_or(usual)
                        + curiosity * child.share / (child.visits as f32 + 1.0)
                }
            }
        };
        let rated = parent.children.clone().map(|index| (promise(&index), index));
        rated.max_by(|a, b| a.0.total_cmp(&b.0)).expect("the node has children").1
    }

    /// A node is settled by one move that wins, or by all its moves.
    fn try_to_prove(&mut self, at: usize) {
        let children = &self.nodes[self.nodes[at].children.clone()];
        let Some(best) = children.iter().max_by_key(|child| child.rank()) else { return };
        if best.rank().0 > 0 || children.iter().all(|child| child.proof.is_some()) {
            self.nodes[at].proof = best.proof.map(|(outcome, plies)| (outcome, plies + 1));
        }
    }

    /// The best moves from the root on, at least one, and the mover's score.
    pub(super) fn main_line(&self) -> (Vec<G::Move>, Score) {
        let best_child = |node: &Node<G::Move>| {
            let by_merit = |a: &&Node<_>, b: &&Node<_>| {
                a.rank().cmp(&b.rank()).then(a.share.total_cmp(&b.share))
            };
            self.nodes[node.children.clone()].iter().max_by(by_merit)
        };
        let first = best_child(&self.nodes[0]).expect("the root has moves");
        let line = std::iter::successors(Some(first), |node| {
            best_child(node).filter(|next| next.visits > 0)
        });
        let score = match self.nodes[0].proof {
            Some((Outcome::Win(winner), plies)) if winner == first.maker => Score::Win { plies },
            Some((Outcome::Win(_), plies)) => Score::Loss { plies },
            Some((Outcome::Draw, _)) => Score::Draw,
            None => {
                let mean = first.mean().unwrap_or(0.5).clamp(0.001, 0.999);
                Score::Estimate(((mean / (1.0 - mean)).ln() * score::LOGIT as f32) as i32)
            }
        };
        (line.map(|node| node.mv).collect(), score)
    }
}

fn leaf<M>(mv: M, maker: Player, share: f32) -> Node<M> {
    Node { mv, maker, share, visits: 0, points: 0.0, proof: None, children: 0..0 }
}
