//! A game's SGF taken apart, so that lines of play can be added to it.

use super::{Dialect, Token, Tokens, Tree, point};
use crate::error::WriteError;
use crate::record::Record;
use crate::text::decode;
use crate::write;
use kinarow_core::{Board, Grid, Mark, Move, Note, Player, Rules, Turn};

/// The nodes lie side by side, so that no depth of nesting can overflow the stack.
pub(crate) struct Nodes {
    /// The root comes first.
    nodes: Vec<Node>,
    rules: Rules,
    first_turn: Turn,
}

#[derive(Default)]
struct Node {
    /// Its properties, as they are written.
    text: String,
    play: Option<(Player, Move)>,
    /// Where in the text its comment ends.
    comment_end: Option<usize>,
    /// Whether the move is marked as good or bad already. SGF allows only one mark.
    has_mark: bool,
    /// Whether it is off the main line and has what a main line may not: set-up stones, or a move
    /// that cannot be read.
    is_odd: bool,
    /// The main line goes on with the first.
    children: Vec<usize>,
}

impl Node {
    fn annotate(&mut self, note: &Note) {
        let comment = note.comment.replace('\\', "\\\\").replace(']', "\\]");
        match self.comment_end {
            _ if self.text.contains(&comment) => {}
            Some(end) => self.text.insert_str(end, &format!("\n{comment}")),
            None => {
                self.text += &format!("C[{comment}]");
                self.comment_end = Some(self.text.len() - 1);
            }
        }
        if let Some(mark) = note.mark.filter(|_| !self.has_mark) {
            self.has_mark = true;
            self.text += match mark {
                Mark::VeryBad => "BM[2]",
                Mark::Bad => "BM[1]",
                _ => "DO[]",
            };
        }
    }
}

impl Nodes {
    /// The nodes of the SGF that a record is written as, with one move to a node at most.
    pub(crate) fn of(record: &Record) -> Result<Self, WriteError> {
        let mut start = Grid::new(record.rules);
        record.set_up(&mut start)?;
        let mut tree =
            Self { nodes: vec![Node::default()], rules: record.rules, first_turn: start.turn() };
        let text = write::sgf::write(record)?;
        let (mut at, mut forks, mut is_main_line) = (0, Vec::new(), true);
        let (mut key, mut name) = ([0; 2], String::new());
        for token in Tokens::new(text.as_bytes()).skip("(;".len()) {
            match token {
                Token::Open => forks.push(at),
                Token::Close => (at, is_main_line) = (forks.pop().unwrap_or(0), false),
                Token::Node => at = tree.add_last(at, Node::default()),
                Token::Name(next) => {
                    (key, name) = (next.key(), next.letters().map(char::from).collect())
                }
                Token::Value(value) => {
                    if let [colour @ (b'B' | b'W'), b' '] = key {
                        if at == 0 || tree.nodes[at].play.is_some() {
                            at = tree.add_last(at, Node::default());
                        }
                        let player = Player::ALL[usize::from(colour == b'W')];
                        let mv = point::parse_move(value, record.rules.size());
                        tree.nodes[at].play = mv.map(|mv| (player, mv));
                        tree.nodes[at].is_odd |= mv.is_none();
                        name = char::from(colour).into();
                    }
                    let node = &mut tree.nodes[at];
                    node.is_odd |= !is_main_line && matches!(&key, b"AB" | b"AW" | b"AE" | b"PL");
                    node.text.extend([&std::mem::take(&mut name), "[", &decode(value), "]"]);
                    node.has_mark |= matches!(&key, b"BM" | b"DO" | b"IT" | b"TE");
                    if &key == b"C " {
                        node.comment_end = Some(node.text.len() - 1);
                    }
                }
                Token::Unclosed | Token::Stray => {}
            }
        }
        Ok(tree)
    }

    /// Makes these moves the main line, through the nodes that have them already.
    pub(crate) fn make_main_line(&mut self, moves: &[Move]) {
        let (mut at, mut turn) = (0, self.first_turn);
        for &mv in moves {
            let play = (turn.player(), mv);
            at = self.promote(at, play).unwrap_or_else(|| {
                let node = self.node_of(play);
                self.add_first(self.skip_remarks(at), node)
            });
            turn = turn.after(mv, self.rules);
        }
        let end = self.skip_remarks(at);
        if !self.nodes[end].children.is_empty() {
            // An empty node ends the main line, and leaves what came next as a variation.
            self.add_first(end, Node::default());
        }
    }

    /// Adds the notes to the moves of the main line. One on a move past its end is dropped.
    pub(crate) fn annotate(&mut self, notes: impl IntoIterator<Item = Note>) {
        let (mut at, mut turn, mut moves) = (0, self.first_turn, Vec::new());
        while let Some(&next) = self.nodes[at].children.first() {
            if let Some((_, mv)) = self.nodes[next].play {
                moves.push((at, next, turn));
                turn = turn.after(mv, self.rules);
            }
            at = next;
        }
        for note in notes {
            if let Some(&(parent, node, turn)) = moves.get(note.number.wrapping_sub(1)) {
                self.nodes[node].annotate(&note);
                // A line that began with the move itself could lengthen the game.
                if note.variation.first() != self.nodes[node].play.as_ref().map(|(_, mv)| mv) {
                    self.add_variation(parent, turn, &note.variation);
                }
            }
        }
    }

    /// Adds a line after `at`, through the nodes that have its moves already.
    fn add_variation(&mut self, mut at: usize, mut turn: Turn, moves: &[Move]) {
        for &mv in moves {
            let play = (turn.player(), mv);
            let has_it = |&&child: &&usize| {
                self.nodes[child].play == Some(play) && !self.nodes[child].is_odd
            };
            at = match self.nodes[at].children.iter().find(has_it) {
                Some(&child) => child,
                None => self.add_last(at, self.node_of(play)),
            };
            turn = turn.after(mv, self.rules);
        }
    }

    /// The node with this move that follows `at`, once it is on the main line.
    fn promote(&mut self, at: usize, play: (Player, Move)) -> Option<usize> {
        let mut parent = at;
        loop {
            let has_it =
                |&child: &usize| self.nodes[child].play == Some(play) && !self.nodes[child].is_odd;
            if let Some(place) = self.nodes[parent].children.iter().position(has_it) {
                self.nodes[parent].children[..=place].rotate_right(1);
                return Some(self.nodes[parent].children[0]);
            }
            parent = self.remark_after(parent)?;
        }
    }

    /// The next node of the line, if it has no move.
    fn remark_after(&self, at: usize) -> Option<usize> {
        let next = self.nodes[at].children.first().copied();
        next.filter(|&next| self.nodes[next].play.is_none() && !self.nodes[next].is_odd)
    }

    fn skip_remarks(&self, at: usize) -> usize {
        std::iter::successors(Some(at), |&at| self.remark_after(at)).last().unwrap_or(at)
    }

    fn node_of(&self, play @ (player, mv): (Player, Move)) -> Node {
        let letters =
            mv.cell().into_iter().flat_map(|cell| point::letters(cell, self.rules.size()));
        let text = format!("{}[{}]", ["B", "W"][player], String::from_iter(letters));
        Node { text, play: Some(play), ..Node::default() }
    }

    fn add_last(&mut self, parent: usize, node: Node) -> usize {
        let index = self.nodes.len();
        self.nodes.push(node);
        self.nodes[parent].children.push(index);
        index
    }

    fn add_first(&mut self, parent: usize, node: Node) -> usize {
        let index = self.add_last(parent, node);
        self.nodes[parent].children.rotate_right(1);
        index
    }

    pub(crate) fn into_tree(self) -> Tree {
        enum Step {
            Node(usize),
            Text(&'static str),
        }
        let (mut text, mut steps) = (String::from("("), vec![Step::Text(")"), Step::Node(0)]);
        while let Some(step) = steps.pop() {
            let node = match step {
                Step::Node(index) => &self.nodes[index],
                Step::Text(bracket) => {
                    text += bracket;
                    continue;
                }
            };
            text.extend([";", &node.text]);
            for &child in node.children.iter().rev() {
                let [open, close] = if node.children.len() > 1 { ["(", ")"] } else { [""; 2] };
                steps.extend([Step::Text(close), Step::Node(child), Step::Text(open)]);
            }
        }
        Tree::new(text.as_bytes(), None, Dialect::Standard)
    }
}
