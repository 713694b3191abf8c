use super::lines::{self, Line};
use super::set::Set;
use crate::table;

#[derive(Clone, Copy)]
pub(super) struct Sides<T> {
    pub(super) attacker: T,
    pub(super) defender: T,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Attacker,
    Defender,
}

/// The moves in which the attacker has to win.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Goal(pub(super) u16);

impl Goal {
    /// More moves than any board has, and never counted down, so that a result holds however many
    /// dead cells are left.
    pub(super) const EVENTUALLY: Self = Self(1000);

    fn after_move(self) -> Self {
        if self == Self::EVENTUALLY { self } else { Self(self.0 - 1) }
    }
}

/// A position, whose lines lie in a [`Stack`]. It has only those that can be completed in time.
pub(super) struct Node<const N: usize> {
    pub(super) stones: Sides<Set<N>>,
    pub(super) goal: Goal,
    /// The cells of the attacker's lines for which the last move left too little time.
    pub(super) dropped: Set<N>,
    pub(super) is_root: bool,
    starts: Sides<usize>,
    end: usize,
}

impl<const N: usize> Node<N> {
    pub(super) fn taken(&self) -> Set<N> {
        self.stones.attacker | self.stones.defender
    }

    /// A hash of this position and a move in it.
    pub(super) fn hash_with(&self, cell: usize) -> u64 {
        table::hash(
            [self.stones.attacker.0, self.stones.defender.0, Set::of(cell).0].as_flattened(),
        )
    }
}

/// The lines of every position on the path from the root.
pub(super) struct Stack<const N: usize>(Vec<Line<N>>);

impl<const N: usize> Stack<N> {
    pub(super) fn with_root(
        stones: Sides<Set<N>>,
        lines: Sides<&[Line<N>]>,
        goal: Goal,
    ) -> (Self, Node<N>) {
        let mut stack: Vec<_> =
            lines.attacker.iter().copied().filter(|l| l.len <= goal.0).collect();
        let starts = Sides { attacker: 0, defender: stack.len() };
        stack.extend(lines.defender);
        let end = stack.len();
        (Self(stack), Node { stones, goal, dropped: Set::EMPTY, is_root: true, starts, end })
    }

    #[inline]
    pub(super) fn lines(&self, node: &Node<N>) -> Sides<&[Line<N>]> {
        Sides {
            attacker: &self.0[node.starts.attacker..node.starts.defender],
            defender: &self.0[node.starts.defender..node.end],
        }
    }

    /// The cells that lie in every line through `cell`, of either side. Each is at least as good a
    /// move as `cell`.
    #[inline]
    pub(super) fn dominators(&self, node: &Node<N>, cell: usize) -> Set<N> {
        self.0[node.starts.attacker..node.end].iter().fold(Set::ALL, |all, line| {
            all & if line.cells.contains(cell) { line.cells } else { Set::ALL }
        })
    }

    /// The position after a move. It takes the place of any earlier child of `parent`.
    #[inline(always)]
    pub(super) fn play(&mut self, parent: &Node<N>, side: Side, cell: usize) -> Node<N> {
        let room = 2 * parent.end - parent.starts.attacker;
        if self.0.len() < room {
            self.0.resize(room, Line::new(Set::EMPTY, Set::EMPTY));
        }
        let (old, new) = self.0.split_at_mut(parent.end);
        let (stone, attacks) = (Set::of(cell), side == Side::Attacker);
        let goal = if attacks { parent.goal.after_move() } else { parent.goal };
        let (mut count, mut dropped) = (0, Set::EMPTY);
        // Each line is written, and then kept or not by the count: a branch would be mispredicted.
        for line in &old[parent.starts.attacker..parent.starts.defender] {
            new[count] = if attacks { line.without(stone) } else { *line };
            let is_late = attacks && new[count].len > goal.0;
            dropped |= if is_late { line.cells } else { Set::EMPTY };
            count += usize::from(!is_late & (attacks || !line.cells.meets(stone)));
        }
        if attacks && goal == Goal::EVENTUALLY && parent.starts.defender == parent.end {
            count = lines::drop_supersets(&mut new[..count]);
        }
        let starts = Sides { attacker: parent.end, defender: parent.end + count };
        let defenders_moves = goal.0 - u16::from(!attacks);
        for line in &old[parent.starts.defender..] {
            new[count] = if attacks { *line } else { line.without(stone) };
            let is_late = new[count].len > defenders_moves;
            count += usize::from(!is_late & (!attacks || !line.cells.meets(stone)));
        }
        let mut stones = parent.stones;
        *(if attacks { &mut stones.attacker } else { &mut stones.defender }) |= stone;
        Node { stones, goal, dropped, is_root: false, starts, end: parent.end + count }
    }
}
