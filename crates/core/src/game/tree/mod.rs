//! The game tree.

mod nodes;

use super::line::Game;
use super::note::Mark;
use super::opening::{Opening, Progress};
use super::step::{Choice, Seat, Step, StepError};
use crate::board::{Board, Grid};
use crate::geometry::Cell;
use crate::rules::{Ending, ParseMoveError, Rules};
use crate::stones::{Move, Player};
use alloc::{string::String, vec, vec::Vec};
use core::hash::{Hash, Hasher};
use core::{fmt, iter};
pub(crate) use nodes::Annotation;
pub use nodes::Node;
use nodes::{Edge, Id, Nodes, ROOT};

/// A game with its variations, comments, opening and ending, and a cursor. Every step in it is legal.
///
/// The *main line* is the game itself. It takes the first child of each node, up to its
/// [last node](Self::last). Analysis may go on below that, such as what would have followed a resignation.
///
/// ```
/// use kinarow_core::{Cell, GameTree, Rules};
///
/// let [h8, h9, i9] = [Cell::new(7, 7), Cell::new(7, 8), Cell::new(8, 8)];
/// let mut tree = GameTree::new(Rules::RENJU);
/// tree.play(h8)?;
/// tree.play(i9)?;
/// tree.back();
/// tree.play(h9)?;
/// tree.set_comment(Some("the direct opening"));
/// tree.promote();
/// tree.back();
/// assert!(tree.children().eq([h9.into(), i9.into()]));
/// # Ok::<(), kinarow_core::StepError>(())
/// ```
#[derive(Clone)]
pub struct GameTree {
    opening: Option<Opening>,
    nodes: Nodes,
    /// The main line's last node. It and each node above it is a first child.
    last: Id,
    cursor: Id,
    /// The moves up to the cursor.
    game: Game,
    /// The opening's state at each node up to the cursor.
    progress: Vec<Progress>,
}

/// Making a tree, and looking at it.
impl GameTree {
    /// A tree with only its root, the empty board.
    pub fn new(rules: Rules) -> Self {
        Self::from_start(Grid::new(rules))
    }

    /// A tree with only its root, this position.
    pub fn from_start(start: Grid) -> Self {
        let (game, progress) = (Game::new(start), vec![Progress::FREE]);
        Self { opening: None, nodes: Nodes::new(), last: ROOT, cursor: ROOT, game, progress }
    }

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
            node.annotation().into_iter().for_each(|said| tree.annotate(said.clone()));
        }
        tree.go_to(self.last().path())?;
        tree.end_here();
        tree.go_to(self.path())?;
        Ok(tree)
    }

    /// The position at the root.
    pub fn start(&self) -> Grid {
        self.game.start()
    }

    /// The position at the cursor.
    pub fn board(&self) -> &Grid {
        self.game.board()
    }

    /// The moves up to the cursor, as a game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// A copy of the [`game`](Self::game), to be played on apart from the tree.
    pub fn to_game(&self) -> Game {
        self.game.clone()
    }

    /// The node before the first step.
    pub fn root(&self) -> Node<'_> {
        self.nodes.get(ROOT)
    }

    /// The node at the cursor.
    pub fn cursor(&self) -> Node<'_> {
        self.nodes.get(self.cursor)
    }

    /// The last node of the main line. Its [`ending`](Node::ending) is the game's.
    pub fn last(&self) -> Node<'_> {
        self.nodes.get(self.last)
    }

    /// The nodes of the main line, from the root.
    pub fn main_line(&self) -> impl Iterator<Item = Node<'_>> + Clone {
        iter::successors(Some(self.root()), |node| node.children().next())
            .take(self.last().depth() + 1)
    }

    /// The steps from the root to the cursor.
    pub fn path(&self) -> Vec<Step> {
        self.cursor().path()
    }

    /// The steps that follow the cursor, the main line first.
    pub fn children(&self) -> impl Iterator<Item = Step> {
        self.cursor().children().filter_map(Node::step)
    }

    /// The step that a person means by this text: a choice, or what [`Board::parse_move`] takes.
    pub fn parse_step(&self, text: &str) -> Result<Step, ParseMoveError> {
        match text.trim().parse() {
            // A number is otherwise a column.
            Ok(Step::Choice(Choice::Count(_))) if !self.choices().contains(&Choice::Count(1)) => {
                self.board().parse_move(text).map(Step::Move)
            }
            Ok(step) => Ok(step),
            Err(_) => self.board().parse_move(text).map(Step::Move),
        }
    }
}

/// Moving the cursor, and changing the lines.
impl GameTree {
    /// Enters the child with this [`Cell`], [`Move`] or [`Choice`], and adds it as the last one if it is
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

/// What is said about the node at the cursor. [`Node`] reads the same of any node.
impl GameTree {
    /// The comment.
    pub fn comment(&self) -> Option<&str> {
        self.cursor().comment()
    }

    /// Replaces the comment. An empty one is none, and every line end becomes LF, as in a file.
    pub fn set_comment(&mut self, comment: Option<&str>) {
        self.annotation_mut().comment.clear();
        self.add_comment(comment.unwrap_or_default());
    }

    /// Adds to the comment, on a new line.
    pub fn add_comment(&mut self, text: &str) {
        let comment = &mut self.annotation_mut().comment;
        comment.extend((!comment.is_empty() && !text.is_empty()).then_some('\n'));
        *comment += &text.replace("\r\n", "\n").replace('\r', "\n");
    }

    /// Replaces the mark.
    pub fn set_mark(&mut self, mark: Option<Mark>) {
        self.annotation_mut().mark = mark;
    }

    /// Says how the game ended here, or with `None` that it did not. It is the game's result whenever this
    /// is the [last node](Self::last), as it is after [`end_here`](Self::end_here).
    pub fn set_ending(&mut self, ending: Option<Ending>) {
        self.annotation_mut().ending = ending;
    }

    /// The node's [`properties`](Node::properties), for the reader of a file to add to.
    pub fn properties_mut(&mut self) -> &mut String {
        &mut self.annotation_mut().properties
    }

    pub(crate) fn annotate(&mut self, annotation: Annotation) {
        *self.annotation_mut() = annotation;
    }

    fn annotation_mut(&mut self) -> &mut Annotation {
        self.nodes.annotation_mut(self.cursor)
    }
}

/// The opening, as it stands at the cursor. With no opening rule, the opener is black throughout.
impl GameTree {
    /// The opening rule.
    pub const fn opening(&self) -> Option<Opening> {
        self.opening
    }

    /// Who is to choose, offer or move.
    pub fn seat_to_act(&self) -> Seat {
        self.progress().seat_to_act(self.board())
    }

    /// What that seat must choose among; nothing if it is to name a cell.
    pub fn choices(&self) -> &'static [Choice] {
        self.progress().choices(self.board())
    }

    /// How many stones, of both colours, that seat still places before a choice of colour.
    pub fn stones_to_place(&self) -> usize {
        self.progress().stones_to_place(self.board())
    }

    /// How many offers that seat still makes.
    pub fn offers_to_make(&self) -> usize {
        self.progress().offers_to_make(self.board())
    }

    /// The offers so far, until white has picked one.
    pub fn offers(&self) -> &[Cell] {
        self.progress().offers()
    }

    /// The colour that a seat ends up with; `None` while a swap may still come.
    pub fn colour(&self, seat: Seat) -> Option<Player> {
        self.progress().colour(seat)
    }

    /// The seat that holds a colour for now.
    pub fn holder(&self, colour: Player) -> Seat {
        self.progress().holder(colour)
    }

    fn progress(&self) -> &Progress {
        self.progress.last().expect("the root's is never taken off")
    }
}

impl GameTree {
    /// What equality looks at in each node.
    fn facts(&self) -> impl Iterator<Item = impl Eq + Hash> {
        self.root().preorder().map(|node| {
            (
                node.depth(),
                node.step(),
                node.annotation(),
                node == self.last(),
                node == self.cursor(),
            )
        })
    }
}

/// Trees are equal if their starts, openings, nodes, main lines and cursors are.
impl PartialEq for GameTree {
    fn eq(&self, other: &Self) -> bool {
        (self.opening, &self.game) == (other.opening, &other.game) && self.facts().eq(other.facts())
    }
}

impl Eq for GameTree {}

impl Hash for GameTree {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.opening, &self.game).hash(hasher);
        self.facts().for_each(|facts| facts.hash(hasher));
    }
}

impl fmt::Debug for GameTree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GameTree")
            .field("rules", &self.board().rules())
            .field("opening", &self.opening)
            .field("nodes", &Vec::from_iter(self.root().preorder()))
            .field("last", &self.last().depth())
            .field("path", &self.path())
            .finish()
    }
}
