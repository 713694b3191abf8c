//! Between the tree and the board: the position of a leaf, and the node of a position.

use super::game::Leaf;
use crate::forest::{Forest, Id};
use kinarow_bench::{AnyBoard, BoardVisitor};
use kinarow_core::{Board, Element, Encoding, Fouls, Move, Outcome, Player, Stones};
use smallvec::SmallVec;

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
#[repr(C)]
pub(super) struct Position {
    pub(super) board: AnyBoard,
    pub(super) last_moves: Vec<Move>,
    /// How many it would show in a long game.
    pub(super) history: usize,
}

/// The rows for the network's next call, as they are written.
pub(super) struct Rows<'a, T> {
    pub(super) view: &'a View,
    pub(super) observations: &'a mut [T],
    pub(super) masks: &'a mut [bool],
    /// The leaf of each row so far.
    pub(super) leaves: &'a mut Vec<Leaf>,
}

impl<T: Element> Rows<'_, T> {
    /// Writes the next row, unless the game is over.
    #[inline(always)]
    fn write(&mut self, board: &impl Board, encoding: &Encoding, last_moves: &[Move]) -> Reached {
        if let Some(outcome) = board.outcome() {
            return Reached::Over(outcome);
        }
        let (fouls, row) = (self.view.fouls, self.leaves.len());
        let (values, actions) = (encoding.values(), board.rules().action_count() as usize);
        let observation = &mut self.observations[row * values..][..values];
        encoding.write(board, board.turn(), last_moves.iter().copied(), observation);
        fouls.write_mask(board, &mut self.masks[row * actions..][..actions]);
        Reached::Ongoing(board.to_move())
    }
}

/// Plays some actions on a copy of the root's board, and writes the row of the position that they lead to.
pub(super) struct Replay<'a, 'b, T> {
    pub(super) actions: &'a [u32],
    pub(super) last_moves: &'a Vec<Move>,
    pub(super) rows: &'a mut Rows<'b, T>,
}

pub(super) enum Reached {
    Ongoing(Player),
    /// No row was written.
    Over(Outcome),
}

impl<T: Element> BoardVisitor for Replay<'_, '_, T> {
    type Output = Reached;

    #[inline(never)]
    fn visit<B: Board>(self, root: &mut B) -> Reached {
        if !self.rows.view.encoding.planes().is_empty() {
            return self.with_history(root.clone());
        }
        let mut board = root.clone();
        for &action in self.actions {
            let is_played = if board.rules().has_gravity() && action < board.size().width().into() {
                board.drop_in(action as u16).is_ok()
            } else {
                play(&mut board, action).is_some()
            };
            if !is_played {
                return too_tangled(&board);
            }
        }
        // Made anew, so that the compiler knows its size and that it has no more planes.
        let encoding = Encoding::new(board.rules())
            .channels_first(self.rows.view.encoding.is_channels_first());
        self.rows.write(&board, &encoding, &[])
    }
}

impl<T: Element> Replay<'_, '_, T> {
    #[inline(never)]
    fn with_history(self, mut board: impl Board) -> Reached {
        let moves = self.actions.iter().map(|&action| play(&mut board, action));
        let Some(mut moves) = moves.collect::<Option<SmallVec<[Move; 32]>>>() else {
            return too_tangled(&board);
        };
        moves.reverse();
        moves.extend_from_slice(self.last_moves);
        let encoding = &self.rows.view.encoding;
        self.rows.write(&board, encoding, &moves)
    }
}

#[inline(always)]
fn play(board: &mut impl Board, action: u32) -> Option<Move> {
    let mv = board.move_of_action(action).ok()?;
    board.play_move(mv).ok().map(|_| mv)
}

/// A point that is too tangled to judge cannot be played, so it is never to be chosen.
fn too_tangled(board: &impl Board) -> Reached {
    Reached::Over(Outcome::Win(board.to_move().opponent()))
}

impl Position {
    /// The node below `at` that has the `target` position, if it has a policy. This position is that
    /// of `at`, and means nothing afterwards if there is such a node.
    pub(super) fn find(
        &mut self,
        forest: &Forest,
        at: Id,
        target: &Self,
        depth: usize,
    ) -> Option<Id> {
        let (stones, wanted) = (self.board.stone_count(), target.board.stone_count());
        if stones > wanted || stones == wanted && !self.board.rules().allows_pass() {
            return None;
        }
        for child in forest.children(at).filter(|&child| forest.policy_start(child).is_some()) {
            let mv = self.board.move_of_action(forest.node(child).action).ok()?;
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
                && let Some(found) = self.find(forest, child, target, depth + 1)
            {
                return Some(found);
            }
            self.last_moves.remove(0);
            self.board.undo(token).ok()?;
        }
        None
    }
}
