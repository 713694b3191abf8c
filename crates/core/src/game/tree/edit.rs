//! Moving the cursor, and changing the lines.

use super::nodes::{Edge, Id};
use super::value::GameTree;
use crate::board::{Board, Grid};
use crate::game::line::Game;
use crate::game::opening::Opening;
use crate::game::step::{Seat, Step, StepError};
use crate::stones::Move;
use alloc::{vec, vec::Vec};

/// Moving the cursor, and changing the lines.
impl GameTree {
    /// A game as one line, with the cursor after its last move. The moves taken back are left out.
    pub fn from_game(game: &Game<impl Board>) -> Self {
        let mut tree = Self::from_start(Grid::of(&game.start()).expect("a grid serves all rules"));
        game.moves().try_for_each(|mv| tree.play(mv)).expect("all boards take the same moves");
        tree
    }

    /// The same tree under an opening rule, unless its rules, start or steps do not fit that.
    pub fn with_opening(self, opening: Opening) -> Result<Self, StepError> {
        let mut tree = Self::from_start(self.start());
        (tree.opening, tree.progress) = (Some(opening), vec![opening.begin(tree.board())?]);
        for node in self.root().preorder() {
            node.step().map(|step| tree.play_at(node.depth(), step)).transpose()?;
            node.annotation()
                .into_iter()
                .for_each(|said| tree.nodes.annotation_mut(tree.cursor).clone_from(said));
        }
        tree.go_to(self.last().path())?;
        tree.end_here();
        tree.go_to(self.path())?;
        Ok(tree)
    }

    /// Enters the child with this cell, move or choice, and adds it as the last one if it is
    /// new. While offers are due, a cell is an offer.
    ///
    /// A new step at the end of the main line continues that, unless the game has an ending there, or
    /// analysis below it.
    pub fn play(&mut self, step: impl Into<Step>) -> Result<(), StepError> {
        let edge = self.apply(step.into())?;
        self.enter(edge);
        Ok(())
    }

    /// As [`play`](Self::play), but deletes all that followed the cursor, as [`Game::play`] does.
    pub fn overwrite(&mut self, step: impl Into<Step>) -> Result<(), StepError> {
        let edge = self.apply(step.into())?;
        for child in Vec::from_iter(self.cursor().children().map(|child| child.id)) {
            self.remove(child);
        }
        self.enter(edge);
        Ok(())
    }

    /// Adds a line after the cursor. The cursor and the main line stay as they are, and so does all else if
    /// a step is refused.
    pub fn add_variation(
        &mut self,
        steps: impl IntoIterator<Item = impl Into<Step>>,
    ) -> Result<(), StepError> {
        let (depth, last) = (self.cursor().depth(), self.last);
        self.play_all(steps.into_iter().map(Into::into))?;
        self.back_to(depth);
        self.last = last;
        Ok(())
    }

    /// [`play`](Self::play)s these steps from the root, unless one is refused; then nothing changes.
    pub fn go_to(
        &mut self,
        path: impl IntoIterator<Item = impl Into<Step>>,
    ) -> Result<(), StepError> {
        let before = self.path();
        self.back_to(0);
        self.play_all(path.into_iter().map(Into::into)).inspect_err(|_| _ = self.play_all(before))
    }

    /// Goes to the main line's [`last`](Self::last) node.
    pub fn go_to_last(&mut self) {
        self.back_to(0);
        while self.cursor != self.last && self.forward().is_some() {}
    }

    /// Goes to the parent, and returns the step that it leaves; `None` at the root.
    pub fn back(&mut self) -> Option<Step> {
        let (step, parent) = (self.cursor().step()?, self.cursor().parent()?.id);
        if step.as_move().is_some() {
            self.game.retract();
        }
        self.progress.pop();
        self.cursor = parent;
        Some(step)
    }

    /// Goes [`back`](Self::back) until at most so many steps lead to the cursor.
    pub fn back_to(&mut self, depth: usize) {
        while self.cursor().depth() > depth && self.back().is_some() {}
    }

    /// Goes back to where `seat` last had to act, and returns what it did; `None` if it has not acted.
    pub fn take_back(&mut self, seat: Seat) -> Option<Step> {
        let own = self.cursor().and_ancestors().find(|node| node.seat() == Some(seat))?;
        self.back_to(own.depth());
        self.back()
    }

    /// Enters the first child, and returns its step; `None` if there is no child.
    pub fn forward(&mut self) -> Option<Step> {
        let step = self.children().next()?;
        self.play(step).ok().map(|()| step)
    }

    /// Goes [`forward`](Self::forward), and lengthens the main line if the cursor was at its end. So it
    /// takes back an [`end_here`](Self::end_here), a step at a time. It stops where the game [is over](Self::is_over).
    pub fn redo(&mut self) -> Option<Step> {
        let was_last = self.cursor == self.last;
        let step = (!self.is_over()).then(|| self.forward())??;
        if was_last {
            self.last = self.cursor;
        }
        Some(step)
    }

    /// Makes the line through the cursor the main one. It goes on by first children, up to an ending.
    pub fn promote(&mut self) {
        if self.nodes.move_to_front(self.cursor) || self.cursor().depth() > self.last().depth() {
            self.last = self.end_of_line();
        }
    }

    /// Makes the line up to the cursor the whole main line. What follows stays, as analysis.
    pub fn end_here(&mut self) {
        self.nodes.move_to_front(self.cursor);
        self.last = self.cursor;
    }

    /// Deletes the node at the cursor and all below it, goes to its parent, and returns its step. At the
    /// root it does nothing, and returns `None`.
    pub fn delete(&mut self) -> Option<Step> {
        let doomed = self.cursor;
        self.back().inspect(|_| self.remove(doomed))
    }

    /// Makes a step on the board, if it is legal, and leaves the nodes to [`enter`](Self::enter).
    fn apply(&mut self, step: Step) -> Result<Edge, StepError> {
        let step = match step {
            Step::Move(Move::Place(cell)) if self.offers_to_make() > 0 => Step::Offer(cell),
            step => step,
        };
        let edge = Edge { step, player: self.board().to_move(), seat: self.seat_to_act() };
        let progress = self.progress().after(step, self.board())?;
        step.as_move().map(|mv| self.game.play(mv)).transpose()?;
        self.progress.push(progress);
        Ok(edge)
    }

    fn enter(&mut self, edge: Edge) {
        let here = self.cursor();
        let continues =
            here == self.last() && here.children().len() == 0 && here.ending().is_none();
        let child = self.nodes.child(self.cursor, edge.step);
        self.cursor = child.unwrap_or_else(|| self.nodes.add(self.cursor, edge));
        if continues {
            self.last = self.cursor;
        }
    }

    /// Plays all of the steps or none.
    fn play_all(&mut self, steps: impl IntoIterator<Item = Step>) -> Result<(), StepError> {
        let (depth, last, mut first_new) = (self.cursor().depth(), self.last, None);
        for step in steps {
            let edge = self.apply(step).inspect_err(|_| {
                if let Some(new) = first_new {
                    self.back_to(new);
                    self.delete();
                }
                self.back_to(depth);
                self.last = last;
            })?;
            if self.nodes.child(self.cursor, edge.step).is_none() {
                first_new.get_or_insert(self.cursor().depth() + 1);
            }
            self.enter(edge);
        }
        Ok(())
    }

    /// Adds the next node of a preorder.
    pub(crate) fn play_at(&mut self, depth: usize, step: Step) -> Result<(), StepError> {
        self.back_to(depth.saturating_sub(1));
        self.play(step)
    }

    /// Removes a child of the cursor. If the main line went through it, that takes the next child.
    fn remove(&mut self, child: Id) {
        self.nodes.remove(self.cursor, child);
        if !self.nodes.has(self.last) {
            self.last = self.end_of_line();
        }
    }

    fn end_of_line(&self) -> Id {
        let mut node = self.cursor();
        while let Some(child) = node.children().next().filter(|_| node.ending().is_none()) {
            node = child;
        }
        node.id
    }
}
