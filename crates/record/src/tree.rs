//! A record's game as a tree, and the edits that go through that.

use crate::error::{EditError, ReplayError};
use crate::record::{Extras, Record};
use kinarow_core::{
    Arrangement, Board, Game, GameTree, Grid, IllegalMove, Move, Node, Note, Setup, Step, StepError,
};

impl Record {
    /// The start and the moves of a game, without those that have been taken back.
    pub fn from_game(game: &Game<impl Board>) -> Self {
        Self::from_start(&game.start(), game.moves())
    }

    /// The record of a tree's main line and ending, with all else that the tree holds.
    ///
    /// # Errors
    ///
    /// If the tree starts after a foul, a pass or half a turn, which no format can show.
    pub fn from_tree(tree: &GameTree) -> Result<Self, EditError> {
        Self::from_start(&tree.start(), []).with_tree(tree).map_err(|_| EditError::HiddenStart)
    }

    fn from_start(start: &impl Board, moves: impl IntoIterator<Item = Move>) -> Self {
        let mut setup = Setup::from(Arrangement::of(start));
        setup.to_move = Some(start.to_move());
        Self::from_setup(start.rules(), setup, moves)
    }

    /// The game, played on a board that has the record's [`rules`](Self::rules).
    pub fn to_game<B: Board>(&self, mut board: B) -> Result<Game<B>, ReplayError> {
        self.set_up(&mut board)?;
        Ok(Game::from_moves(board, self.moves.iter().copied())?)
    }

    /// The game with its variations, comments, opening and ending. The cursor is at the root.
    pub fn tree(&self) -> Result<GameTree, ReplayError> {
        self.final_position()?;
        self.playable_tree()
    }

    /// The tree, whose main line stops before an illegal move.
    fn playable_tree(&self) -> Result<GameTree, ReplayError> {
        let mut tree = match &self.tree {
            Some(tree) => GameTree::clone(tree),
            None => {
                let mut tree = GameTree::from_start(self.start()?);
                if let Extras::Comment(comment) = &self.extras {
                    tree.set_comment(Some(comment));
                }
                _ = self.moves.iter().try_for_each(|&mv| tree.play(mv));
                tree
            }
        };
        tree.go_to_last();
        tree.set_ending(self.ending());
        tree.back_to(0);
        Ok(tree)
    }

    /// The record with another tree from the same start. Its main line and ending become the record's
    /// moves and claim; the names and other properties stay.
    ///
    /// ```
    /// use kinarow_core::Cell;
    /// use kinarow_record::{Format, Reader};
    ///
    /// let record = Reader::new("(;PB[Ann]RE[B+R];B[hh];W[aa])".as_bytes()).next().unwrap()?;
    /// let mut tree = record.tree()?;
    /// tree.forward();
    /// tree.play(Cell::new(8, 7))?;
    /// tree.set_comment(Some("closer"));
    /// let sgf = record.with_tree(&tree)?.write(Format::Sgf)?.text;
    /// assert!(sgf.ends_with("PB[Ann]RE[B+R];B[hh]\n(;W[aa])\n(;W[ih]C[closer]))\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_tree(mut self, tree: &GameTree) -> Result<Self, EditError> {
        if tree.start() != self.start()? {
            return Err(EditError::OtherStart);
        }
        self.set_moves(main_moves(tree).collect());
        self.set_ending(tree.last().ending());
        self.keep(tree.clone());
        Ok(self)
    }

    /// Keeps the tree of the record's moves, if it says more than the other fields do.
    pub(crate) fn keep(&mut self, mut tree: GameTree) {
        tree.go_to_last();
        tree.set_ending(None);
        tree.back_to(0);
        if matches!(&self.extras, Extras::Comment(own) if Some(&**own) != tree.comment()) {
            self.extras = Extras::None;
        }
        let is_bare = |node: Node<'_>| {
            let has_own_comment = node == tree.root() && matches!(self.extras, Extras::Comment(_));
            (node.comment().is_none() || has_own_comment)
                && (node.mark(), node.ending(), node.properties()) == (None, None, "")
                && node.children().len() == usize::from(node != tree.last())
        };
        let says_more = tree.opening().is_some() || !tree.main_line().all(is_bare);
        self.tree = says_more.then(|| Box::new(tree));
    }

    fn set_moves(&mut self, moves: Vec<Move>) {
        if let Extras::Psq(details) = &mut self.extras {
            let shared = moves.iter().zip(&self.moves).take_while(|(new, old)| new == old);
            details.times.truncate(shared.count());
        }
        self.moves = moves;
        self.weigh_assumed_rule();
    }

    /// The record with comments, marks and variations added to those that it has.
    ///
    /// A note with the number 0 is about the start. A move keeps a mark that it has, and is not given the
    /// same comment twice. Under an opening rule, a variation ends where the opening would refuse it.
    ///
    /// # Errors
    ///
    /// If a note is past the end of the game, or its variation is illegal.
    pub fn with_notes(self, notes: impl IntoIterator<Item = Note>) -> Result<Self, EditError> {
        let mut tree = self.tree()?;
        let moves =
            tree.main_line().filter(|node| node.step().is_none_or(|step| step.as_move().is_some()));
        let depths: Vec<_> = moves.map(Node::depth).collect();
        for note in notes {
            let past_the_end = EditError::PastTheEnd { moves: self.moves.len() };
            let depth = *depths.get(note.number).ok_or(past_the_end)?;
            tree.back_to(depth);
            while tree.cursor().depth() < depth && tree.forward().is_some() {}
            let lines = |text: &str| format!("\n{text}\n");
            if !tree.comment().is_some_and(|own| lines(own).contains(&lines(&note.comment))) {
                tree.add_comment(&note.comment);
            }
            tree.set_mark(tree.cursor().mark().or(note.mark));
            tree.back();
            add_variation(&mut tree, note.number.max(1), &note.variation)?;
        }
        self.with_tree(&tree)
    }

    /// The record as it stood after so many moves. It is [`with_moves`](Self::with_moves) of those.
    pub fn at(self, moves: usize) -> Result<Self, EditError> {
        let kept =
            self.moves.get(..moves).ok_or(EditError::PastTheEnd { moves: self.moves.len() })?;
        let kept = kept.to_vec();
        self.with_moves(kept)
    }

    /// The record with other moves from the same start, and without the claim, which was about the old ones.
    ///
    /// In a record that is from SGF or has variations or comments on its moves, the old moves stay as a
    /// variation. Their result comes back if they become the game again.
    ///
    /// ```
    /// use kinarow_core::Grid;
    /// use kinarow_record::{Format, Reader};
    ///
    /// let record = Reader::new("(;B[hh]C[centre];W[aa])".as_bytes()).next().unwrap()?;
    /// let mut game = record.to_game(Grid::new(record.rules()))?;
    /// game.undo();
    /// game.play("i8".parse::<kinarow_core::Cell>()?)?;
    /// let sgf = record.with_moves(game.moves())?.write(Format::Sgf)?.text;
    /// assert!(sgf.ends_with(";B[hh]C[centre]\n(;W[ih])\n(;W[aa]))\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a move is illegal.
    pub fn with_moves(
        mut self,
        moves: impl IntoIterator<Item = impl Into<Move>>,
    ) -> Result<Self, EditError> {
        let moves: Vec<Move> = moves.into_iter().map(Into::into).collect();
        if moves == self.moves {
            return Ok(self);
        } else if self.tree.is_none() && !matches!(self.extras, Extras::Sgf(_)) {
            self.set_moves(moves);
            self.set_ending(None);
            return Ok(self.final_position().map(|_| self)?);
        }
        let mut tree = self.playable_tree()?;
        for (number, mv) in (1..).zip(moves) {
            tree.play(mv).map_err(|cause| refused(number, mv, cause))?;
            // The moves do not say what the opening's choices were, so those of the tree stand.
            while tree.children().next().is_some_and(|step| step.as_move().is_none()) {
                tree.forward();
            }
        }
        tree.end_here();
        self.with_tree(&tree)
    }

    pub(crate) fn start(&self) -> Result<Grid, ReplayError> {
        let mut board = Grid::new(self.rules);
        self.set_up(&mut board).map(|()| board)
    }
}

pub(crate) fn main_moves(tree: &GameTree) -> impl Iterator<Item = Move> {
    tree.main_line().filter_map(Node::step).filter_map(Step::as_move)
}

/// Adds as much of a line as the opening allows. Its first move has this number.
fn add_variation(tree: &mut GameTree, number: usize, mut line: &[Move]) -> Result<(), EditError> {
    let mut board = tree.board().clone();
    for (number, &mv) in (number..).zip(line) {
        board.play_move(mv).map_err(|cause| refused(number, mv, cause.into()))?;
    }
    while tree.add_variation(line.iter().copied()).is_err() {
        line = &line[..line.len() - 1];
    }
    Ok(())
}

fn refused(number: usize, mv: Move, cause: StepError) -> EditError {
    match cause {
        StepError::Play(cause) => ReplayError::from(IllegalMove::new(number, mv, cause)).into(),
        cause => EditError::Opening { number, mv, cause },
    }
}
