use super::nodes::Annotation;
use super::value::GameTree;
use crate::game::note::Mark;
use crate::game::step::Seat;
use crate::rules::{EndedBy, Ending, Outcome};
use alloc::string::String;

/// What is said about the node at the cursor. [`Node`](crate::Node) reads the same of any node.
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

    /// Ends the main line here, with this seat's resignation.
    pub fn resign(&mut self, seat: Seat) {
        let claim = Outcome::Win(self.side(seat).opponent());
        self.end_here();
        self.set_ending(Some(Ending { claim, ended_by: Some(EndedBy::Resignation) }));
    }

    /// The node's [`properties`](crate::Node::properties), for the reader of a file to add to.
    pub fn properties_mut(&mut self) -> &mut String {
        &mut self.annotation_mut().properties
    }

    pub(crate) fn annotation_mut(&mut self) -> &mut Annotation {
        self.nodes.annotation_mut(self.cursor)
    }
}
