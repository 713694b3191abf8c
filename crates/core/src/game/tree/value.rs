use super::nodes::{Id, Node, Nodes, ROOT};
use crate::board::{Board, Grid};
use crate::game::line::Game;
use crate::game::opening::{Opening, Progress};
use crate::game::step::{Choice, Seat, Step};
use crate::geometry::Cell;
use crate::rules::{ParseMoveError, Rules};
use crate::stones::Player;
use alloc::{vec, vec::Vec};
use core::hash::{Hash, Hasher};
use core::{fmt, iter};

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
    pub(super) opening: Option<Opening>,
    pub(super) nodes: Nodes,
    /// The main line's last node. It and each node above it is a first child.
    pub(super) last: Id,
    pub(super) cursor: Id,
    /// The moves up to the cursor.
    pub(super) game: Game,
    /// The opening's state at each node up to the cursor.
    pub(super) progress: Vec<Progress>,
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

    /// Whether the game is over at the cursor: by its stones, or by an ending that says how, such as a
    /// resignation. A bare result does not stop play, since files state them for games that are cut short.
    pub fn is_over(&self) -> bool {
        let has_ended = self.last().ending().is_some_and(|ending| ending.ended_by.is_some());
        self.board().outcome().is_some() || has_ended && self.cursor == self.last
    }

    /// The board's [`legal_cells`](Board::legal_cells) that the opening lets the seat to act name.
    pub fn legal_cells(&self) -> impl Iterator<Item = Cell> {
        let as_step = if self.offers_to_make() > 0 { Step::Offer } else { Step::from };
        let is_allowed =
            move |&cell: &Cell| self.progress().after(as_step(cell), self.board()).is_ok();
        self.board().legal_cells().filter(is_allowed)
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

    /// Whether the opening rule still has a say.
    pub fn is_in_opening(&self) -> bool {
        self.progress().is_under_way(self.board())
    }

    /// The colour that a seat holds for now.
    pub fn side(&self, seat: Seat) -> Player {
        if self.holder(Player::First) == seat { Player::First } else { Player::Second }
    }

    /// The seat that holds a colour for now.
    pub fn holder(&self, colour: Player) -> Seat {
        self.progress().holder(colour)
    }

    pub(super) fn progress(&self) -> &Progress {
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
