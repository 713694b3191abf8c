//! Between the tree and the board: the position of a leaf, and the node of a position.

use crate::tree::{Id, Tree};
use kinarow_bench::{AnyBoard, BoardVisitor};
use kinarow_core::{Board, Element, Encoding, Fouls, Move, Outcome, Player, Stones};

/// How far below the old root the new one is looked for.
const MOST_MOVES: usize = 8;

/// What the network is shown.
#[derive(Clone, PartialEq)]
pub(super) struct View {
    pub(super) encoding: Encoding,
    pub(super) fouls: Fouls,
}

impl View {
    #[inline]
    pub(super) fn actions(&self) -> usize {
        self.encoding.rules().action_count() as usize
    }
}

/// A board with the last moves that its observation shows, the latest first.
#[derive(Clone)]
pub(super) struct Position {
    pub(super) board: AnyBoard,
    pub(super) last_moves: Vec<Move>,
    /// How many it would show in a long game.
    pub(super) history: usize,
}

/// Plays a path on a copy of the root's board, and writes the row of the position that it leads to.
pub(super) struct Replay<'a, T> {
    pub(super) tree: &'a Tree,
    pub(super) path: &'a [Id],
    pub(super) view: &'a View,
    pub(super) last_moves: &'a [Move],
    /// Room for the path's moves.
    pub(super) moves: &'a mut Vec<Move>,
    pub(super) observation: &'a mut [T],
    pub(super) mask: &'a mut [bool],
}

pub(super) enum Reached {
    Ongoing(Player),
    /// No row was written.
    Over(Outcome),
}

impl<T: Element> BoardVisitor for Replay<'_, T> {
    type Output = Reached;

    #[inline(never)]
    fn visit<B: Board>(self, root: &mut B) -> Reached {
        let (board, has_history) = (&mut root.clone(), !self.view.encoding.planes().is_empty());
        self.moves.clear();
        for &id in self.path {
            let Some(mv) = play(board, self.tree.node(id).action, has_history) else {
                // A point that is too tangled to judge cannot be played, so it is never to be chosen.
                return Reached::Over(Outcome::Win(board.to_move().opponent()));
            };
            self.moves.extend(mv);
        }
        if let Some(outcome) = board.outcome() {
            return Reached::Over(outcome);
        }
        let last_moves = self.moves.iter().rev().chain(self.last_moves).copied();
        self.view.encoding.write(board, board.turn(), last_moves, self.observation);
        self.view.fouls.write_mask(board, self.mask);
        Reached::Ongoing(board.to_move())
    }
}

/// Plays an action, and gives its move if that `is_wanted`.
#[inline(always)]
fn play(board: &mut impl Board, action: u32, is_wanted: bool) -> Option<Option<Move>> {
    if !is_wanted && board.rules().has_gravity() && action < board.size().width().into() {
        return board.drop_in(action as u16).ok().map(|_| None);
    }
    let mv = board.move_of_action(action).ok()?;
    board.play_move(mv).ok().map(|_| is_wanted.then_some(mv))
}

impl Position {
    /// The node below `at` that has the `target` position, if it has a policy. This position is that
    /// of `at`, and means nothing afterwards if there is such a node.
    pub(super) fn find(&mut self, tree: &Tree, at: Id, target: &Self, depth: usize) -> Option<Id> {
        for child in tree.children(at).filter(|&child| tree.policy_start(child).is_some()) {
            let mv = self.board.move_of_action(tree.node(child).action).ok()?;
            if mv.cell().is_some_and(|cell| target.board.stone(cell) != Some(self.board.to_move()))
            {
                continue;
            }
            let token = self.board.make(mv).ok()?;
            self.last_moves.insert(0, mv);
            let shown = self.last_moves.iter().take(target.history);
            if self.board == target.board && shown.eq(&target.last_moves) {
                return Some(child);
            }
            if depth < MOST_MOVES
                && let Some(found) = self.find(tree, child, target, depth + 1)
            {
                return Some(found);
            }
            self.last_moves.remove(0);
            self.board.undo(token).ok()?;
        }
        None
    }
}
