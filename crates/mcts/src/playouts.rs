//! A search that needs no network: a leaf's value is the result of one random game.

use crate::forest::{Forest, Id, LANES, MAX_VISITS, Share, Status, sign, value_of};
use crate::rule::Rule;
use fearless_simd::{Level, dispatch};
use kinarow_core::custom::{self, Playable};
use kinarow_core::{Outcome, Player};
use std::fmt;

/// How much a move's hint counts against its results so far.
const C_PUCT: f32 = 5.0;
const ROOT: Id = Id::root(0);

/// A PUCT search of one position by random playouts, with [`Playable::hint`] for the priors.
///
/// ```
/// use kinarow_core::custom::Playable;
/// use kinarow_core::{Grid, Outcome, Rules};
/// use kinarow_mcts::Playouts;
///
/// let board = Grid::new(Rules::TICTACTOE).after("b2".parse()?).after("b1".parse()?);
/// let moves: Vec<_> = board.legal_moves().collect();
/// let mut search = Playouts::new(&board, &moves, 1 << 20);
/// for seed in 0..10_000 {
///     search.simulate(seed);
/// }
/// assert_eq!(search.proof().map(|(outcome, _)| outcome), Some(Outcome::Win(board.mover())));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Playouts<'a, G: Playable> {
    root: &'a G,
    forest: Forest,
    /// The move for each place in the tree's policies, and how many there may be.
    moves: Vec<G::Move>,
    most_moves: usize,
    path: Vec<Id>,
}

impl<'a, G: Playable> Playouts<'a, G> {
    /// A search among these legal `moves` of a position. Of moves that look alike, it tries the first
    /// one first. The tree stops growing at so many bytes of `memory`.
    ///
    /// # Panics
    ///
    /// If there are no moves.
    pub fn new(root: &'a G, moves: &[G::Move], memory: usize) -> Self {
        assert!(!moves.is_empty(), "a search needs a move");
        // A list that grows takes up to twice its length.
        let most_moves = memory / 4 / size_of::<G::Move>().max(1);
        let (forest, moves, path) =
            (Forest::new(1, Share::new(memory / 2, moves.len(), 0)), moves.to_vec(), Vec::new());
        let mut search = Self { root, forest, moves, most_moves, path };
        search.open(ROOT, root.mover());
        search.add_policy(ROOT, root, 0);
        search.forest.back_up(ROOT, 0.0);
        search.forest.widen(ROOT);
        search
    }

    /// Whether more simulations would change nothing: the position is proved, or has had 2^24.
    pub fn is_settled(&self) -> bool {
        self.proof().is_some() || self.forest.visits(ROOT) >= MAX_VISITS
    }

    /// Walks down to a leaf, plays the random game with this seed from there, and backs its result up.
    pub fn simulate(&mut self, seed: u64) {
        self.path.clear();
        let (mut leaf, mut game) = (ROOT, self.root.clone());
        while let Some(child) = Rule::Puct(C_PUCT).step(&mut self.forest, leaf) {
            self.path.push(child);
            leaf = child;
        }
        self.moves_along(&self.path).for_each(|mv| game.apply(mv));
        match (self.forest.node(leaf).status, game.result()) {
            (Status::Proved { .. }, _) => return self.forest.back_up(leaf, 0.0),
            (_, Some(outcome)) => self.forest.prove(leaf, outcome),
            (Status::Unseen, None) => self.open(leaf, game.mover()),
            // Only at its second visit, since most leaves never have one.
            _ if self.forest.policy_start(leaf).is_none() && self.moves.len() < self.most_moves => {
                let start = self.moves.len();
                self.moves.extend(game.legal_moves().take(self.most_moves - start));
                self.add_policy(leaf, &game, start);
            }
            _ => {}
        }
        self.forest.back_up(leaf, custom::playout(&game, seed).map_or(0.0, value_of));
    }

    /// The outcome with best play and the moves to it, once that is proved.
    pub fn proof(&self) -> Option<(Outcome, u32)> {
        match self.forest.node(ROOT).status {
            Status::Proved { outcome, plies } => Some((outcome, plies.into())),
            _ => None,
        }
    }

    /// The best moves from the position on, at least one, and the mean value of the first for the
    /// side to move, from -1 to 1.
    pub fn main_line(&mut self) -> (Vec<G::Move>, f32) {
        self.forest.widen(ROOT);
        let forest = &self.forest;
        let next = |&id: &Id| forest.best_child(id).filter(|&child| forest.visits(child) > 0.0);
        let path: Vec<_> = std::iter::successors(forest.best_child(ROOT), next).collect();
        (self.moves_along(&path).collect(), forest.mean(path[0]) * sign(self.root.mover()))
    }

    fn moves_along(&self, path: &[Id]) -> impl Iterator<Item = G::Move> {
        [ROOT].iter().chain(path).zip(path).filter_map(|(&parent, &child)| {
            let place = self.forest.policy_start(parent)? + self.forest.node(child).action as usize;
            Some(self.moves[place])
        })
    }

    /// One playout says nothing of the untried moves. With the lowest estimate, the mean rates them.
    fn open(&mut self, id: Id, mover: Player) {
        self.forest.set_estimate(id, mover, -1.0);
    }

    /// Gives a node the moves from `start` on, or drops them if memory is short.
    fn add_policy(&mut self, id: Id, game: &G, start: usize) {
        let moves = &self.moves[start..];
        if id == ROOT || self.moves.len() < self.most_moves {
            let logit = |&mv| Some(game.hint(mv).ln()).filter(|logit| logit.is_finite());
            let logits: Vec<_> = moves.iter().map(|mv| logit(mv).unwrap_or(f32::MIN)).collect();
            let mask = vec![true; logits.len()];
            dispatch!(Level::new(), simd => self.forest.set_policy(simd, id, &logits, &mask));
        }
        match (self.forest.policy_start(id), moves.last()) {
            (Some(_), Some(&last)) => {
                self.moves.resize(self.moves.len().next_multiple_of(LANES), last)
            }
            (_, None) => {}
            (None, _) => {
                self.most_moves = start;
                self.moves.truncate(start);
            }
        }
    }
}

impl<G: Playable> fmt::Debug for Playouts<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Playouts").field("proof", &self.proof()).finish_non_exhaustive()
    }
}
