//! The shape of a tree, apart from any board. The nodes lie side by side, so that nothing recurses.

use crate::game::note::Mark;
use crate::game::step::{Seat, Step};
use crate::rules::Ending;
use crate::stones::Player;
use alloc::{boxed::Box, collections::BTreeMap, string::String, vec, vec::Vec};
use core::{fmt, iter};
use smallvec::SmallVec;

pub(super) type Id = usize;

pub(super) const ROOT: Id = 0;

/// What is said about a node.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
pub(crate) struct Annotation {
    pub(super) comment: String,
    pub(super) mark: Option<Mark>,
    pub(super) ending: Option<Ending>,
    pub(super) properties: String,
}

/// A step, with who made it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub(super) step: Step,
    pub(super) player: Player,
    pub(super) seat: Seat,
}

#[derive(Clone, Default)]
struct Slot {
    /// The parent, and the edge from it. The root has none.
    above: Option<(Id, Edge)>,
    depth: usize,
    children: SmallVec<[Id; 2]>,
    /// Most nodes have none.
    annotation: Option<Box<Annotation>>,
}

#[derive(Clone)]
pub(super) struct Nodes {
    slots: Vec<Slot>,
    /// The slots of deleted nodes, to be used again.
    free: Vec<Id>,
    /// Finds a child without a walk along its siblings, of which there may be a board full.
    by_step: BTreeMap<(Id, Step), Id>,
}

impl Nodes {
    pub(super) fn new() -> Self {
        Self { slots: vec![Slot::default()], free: Vec::new(), by_step: BTreeMap::new() }
    }

    pub(super) fn get(&self, id: Id) -> Node<'_> {
        Node { nodes: self, id }
    }

    pub(super) fn child(&self, parent: Id, step: Step) -> Option<Id> {
        self.by_step.get(&(parent, step)).copied()
    }

    /// Adds a last child.
    pub(super) fn add(&mut self, parent: Id, edge: Edge) -> Id {
        let id = self.free.pop().unwrap_or_else(|| {
            self.slots.push(Slot::default());
            self.slots.len() - 1
        });
        let depth = self.slots[parent].depth + 1;
        self.slots[id] = Slot { above: Some((parent, edge)), depth, ..Slot::default() };
        self.slots[parent].children.push(id);
        self.by_step.insert((parent, edge.step), id);
        id
    }

    /// Removes a child and all below it.
    pub(super) fn remove(&mut self, parent: Id, child: Id) {
        self.slots[parent].children.retain(|&mut id| id != child);
        let mut doomed = vec![child];
        while let Some(id) = doomed.pop() {
            let slot = core::mem::take(&mut self.slots[id]);
            if let Some((parent, edge)) = slot.above {
                self.by_step.remove(&(parent, edge.step));
            }
            doomed.extend(slot.children);
            self.free.push(id);
        }
    }

    /// Whether the node is still in the tree, for one that was before the last [`remove`](Self::remove).
    pub(super) fn has(&self, id: Id) -> bool {
        id == ROOT || self.slots[id].above.is_some()
    }

    /// Makes the node and each above it a first child, and says whether that changed anything.
    pub(super) fn move_to_front(&mut self, mut id: Id) -> bool {
        let mut has_moved = false;
        while let Some((parent, _)) = self.slots[id].above {
            let siblings = &mut self.slots[parent].children;
            let place = siblings.iter().position(|&sibling| sibling == id).unwrap_or(0);
            siblings[..=place].rotate_right(1);
            (has_moved, id) = (has_moved || place > 0, parent);
        }
        has_moved
    }

    pub(super) fn annotation_mut(&mut self, id: Id) -> &mut Annotation {
        self.slots[id].annotation.get_or_insert_default()
    }
}

/// A node of a [`GameTree`](crate::GameTree), for looking around without moving the cursor.
///
/// Two are equal if they are the same node of the same tree.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    nodes: &'a Nodes,
    pub(super) id: Id,
}

impl<'a> Node<'a> {
    fn slot(self) -> &'a Slot {
        &self.nodes.slots[self.id]
    }

    fn edge(self) -> Option<Edge> {
        self.slot().above.map(|(_, edge)| edge)
    }

    /// The step that leads here; `None` at the root.
    pub fn step(self) -> Option<Step> {
        self.edge().map(|edge| edge.step)
    }

    /// The side that was to move before that step, whose stone it is if it is one.
    pub fn player(self) -> Option<Player> {
        self.edge().map(|edge| edge.player)
    }

    /// The seat that made that step.
    pub fn seat(self) -> Option<Seat> {
        self.edge().map(|edge| edge.seat)
    }

    /// The number of steps from the root.
    pub fn depth(self) -> usize {
        self.slot().depth
    }

    /// The node before this one; `None` at the root.
    pub fn parent(self) -> Option<Self> {
        self.slot().above.map(|(parent, _)| self.nodes.get(parent))
    }

    /// The nodes after this one, the main line first.
    pub fn children(self) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        self.slot().children.iter().map(move |&id| self.nodes.get(id))
    }

    /// The steps from the root to here.
    pub fn path(self) -> Vec<Step> {
        let mut steps: Vec<_> = self.and_ancestors().filter_map(Self::step).collect();
        steps.reverse();
        steps
    }

    /// This node and all below it, each before its children, and those in their order.
    pub fn preorder(self) -> impl Iterator<Item = Self> {
        let mut waiting = vec![self];
        iter::from_fn(move || waiting.pop().inspect(|node| waiting.extend(node.children().rev())))
    }

    /// The comment.
    pub fn comment(self) -> Option<&'a str> {
        self.annotation().map(|said| &*said.comment).filter(|comment| !comment.is_empty())
    }

    /// The mark of the move.
    pub fn mark(self) -> Option<Mark> {
        self.annotation()?.mark
    }

    /// The result that was given when the game stood here.
    pub fn ending(self) -> Option<Ending> {
        self.annotation()?.ending
    }

    /// What a file said of this node that the tree does not read, such as labels, in SGF's syntax.
    pub fn properties(self) -> &'a str {
        self.annotation().map_or("", |said| &said.properties)
    }

    pub(super) fn and_ancestors(self) -> impl Iterator<Item = Self> {
        iter::successors(Some(self), |node| node.parent())
    }

    /// `None` if it says nothing.
    pub(crate) fn annotation(self) -> Option<&'a Annotation> {
        self.slot().annotation.as_deref().filter(|&said| *said != Annotation::default())
    }
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && core::ptr::eq(self.nodes, other.nodes)
    }
}

impl Eq for Node<'_> {}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Node")
            .field(&self.depth())
            .field(&self.step())
            .field(&self.annotation())
            .finish()
    }
}
