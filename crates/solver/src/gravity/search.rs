use super::layout::{Layout, Word, any_bit, bits};
#[cfg(feature = "unstable-book-maker")]
use super::maker::Journal;
use super::node::Node;
use super::parity;
use crate::abdada::Claim;
use crate::book::Book;
use crate::prover::Prover;
use crate::score::Score;
use crate::table::{self, Bounds, EntrySize, TranspositionTable};
use crate::worker::{Halted, Worker};
use kinarow_core::Move;

/// Threads tell each other only of positions with this many empty cells; less is not worth it.
const LEAST_CELLS_TO_SHARE: usize = 18;

pub(super) struct Root<W, const S: usize, const K: usize> {
    pub(super) layout: Layout<W, S, K>,
    pub(super) node: Node<W>,
    /// Only Connect Four has one.
    pub(super) book: Option<Book>,
    #[cfg(feature = "unstable-book-maker")]
    pub(super) journal: Option<Journal>,
}

impl<W: Word, const S: usize, const K: usize> Root<W, S, K> {
    pub(super) fn new(layout: Layout<W, S, K>, node: Node<W>, book: Option<Book>) -> Self {
        Self {
            layout,
            node,
            book,
            #[cfg(feature = "unstable-book-maker")]
            journal: None,
        }
    }

    #[inline(always)]
    fn look_up(&self, node: &Node<W>) -> Option<Bounds> {
        let book = self.book.as_ref().filter(|_| node.empty_count >= Book::LEAST_EMPTY)?;
        book.get(node.key(&self.layout).as_ref()[0])
    }
}

impl<W: Word, const S: usize, const K: usize> Prover for Root<W, S, K> {
    fn entry_size(&self) -> EntrySize {
        EntrySize { key: W::BITS / 64, payload: 0 }
    }

    fn known_bounds(&self) -> Option<Bounds> {
        self.look_up(&self.node)
    }

    fn prove(&self, target: Score, worker: &mut Worker) -> Result<Option<Move>, Halted> {
        let Self { layout, node, .. } = self;
        // The mover wins only with scores of one parity, and loses with the other. Of two targets
        // that ask the same, always take the same one, so that the table answers both.
        let is_odd = (target + node.empty_count) % 2 != 0;
        let target = match target {
            2.. if !is_odd => target - 1,
            ..0 if !is_odd => target + 1,
            _ => target,
        };
        let (playable, safe) = (node.playable(layout), node.safe_moves(layout));
        let (wins, blocks) = (playable & node.own_threats, playable & node.other_threats);
        let found = if wins.any() {
            Some(wins)
        } else if safe.any() {
            find_move(&mut Search { root: self, worker, branches: Vec::new() }, node, safe, target)?
        } else {
            (target <= 1 - node.empty_count).then_some(if blocks.any() { blocks } else { playable })
        };
        Ok(found.map(|moves| layout.cell(moves.lowest()).into()))
    }
}

/// A move, and the position where it leads once the forced replies are played.
#[derive(Clone, Copy)]
struct Branch<W: Word> {
    bit: W,
    node: Node<W>,
    moves: W,
    key: W::Key,
    /// Whether the side that made the move is to move again.
    same_side: bool,
    priority: i32,
}

impl<W: Word> Branch<W> {
    /// The question to ask of the branch's position, for the move to reach `target`.
    #[inline(always)]
    fn target(&self, target: Score) -> Score {
        if self.same_side { target } else { 1 - target }
    }
}

enum Step<W: Word> {
    /// Whether the move reaches the target.
    Decided(bool),
    Open(Branch<W>),
}

struct Search<'a, 'w, W: Word, const S: usize, const K: usize> {
    root: &'a Root<W, S, K>,
    worker: &'a mut Worker<'w>,
    /// The open branches of every position on the path.
    branches: Vec<Branch<W>>,
}

/// One of the safe `moves` that reaches `target`. The mover cannot win at once.
///
/// The whole search is inlined into this function, which is compiled a second time for processors
/// that count and shift bits in one instruction.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn find_move<W: Word, const S: usize, const K: usize>(
    search: &mut Search<W, S, K>,
    node: &Node<W>,
    moves: W,
    target: Score,
) -> Result<Option<W>, Halted> {
    search.worker.visit(1)?;
    let first = search.branches.len();
    let found = match search.open_branches(node, moves, target) {
        None => search.search_branches(first, target),
        quick => Ok(quick),
    };
    search.branches.truncate(first);
    found
}

impl<'w, W: Word, const S: usize, const K: usize> Search<'_, 'w, W, S, K> {
    #[inline(always)]
    fn table_for(&self, _node: &Node<W>) -> TranspositionTable<'w> {
        #[cfg(feature = "unstable-book-maker")]
        if self.root.journal.is_some() {
            return super::maker::part_for(self.worker.table, _node.empty_count);
        }
        self.worker.table
    }

    /// Pushes the moves that need a search, the best first, unless one is found that
    /// succeeds with none.
    #[inline(always)]
    fn open_branches(&mut self, node: &Node<W>, moves: W, target: Score) -> Option<W> {
        let first = self.branches.len();
        for bit in bits(moves) {
            match self.step(node, bit, target) {
                Step::Decided(true) => return Some(bit),
                Step::Decided(false) => {}
                Step::Open(branch) => self.branches.push(branch),
            }
        }
        // Any move that the table already proves is better than a search of the first.
        let mut next = first;
        while let Some(branch) = self.branches.get(next) {
            let bounds = self.table_for(&branch.node).get(branch.key.as_ref(), &mut []);
            match bounds.and_then(|bounds| bounds.reaches(branch.target(target))) {
                Some(reached) if reached == branch.same_side => return Some(branch.bit),
                Some(_) => _ = self.branches.swap_remove(next),
                None => next += 1,
            }
        }
        if let branches @ [_, _, ..] = &mut self.branches[first..] {
            let layout = &self.root.layout;
            for branch in &mut *branches {
                let (twos, cells) =
                    layout.twos(node.own | branch.bit, node.empty(layout) ^ branch.bit);
                branch.priority += (4 * twos + 2 * cells.count_ones()) as i32;
            }
            branches.sort_unstable_by_key(|branch| -branch.priority);
        }
        None
    }

    /// Searches the branches from `first` on. One that another thread has goes to the back, once.
    #[inline(always)]
    fn search_branches(&mut self, first: usize, target: Score) -> Result<Option<W>, Halted> {
        let (mut next, deferred) = (first, self.branches.len());
        while let Some(&branch) = self.branches.get(next) {
            let (key, target) = (branch.key.as_ref(), branch.target(target));
            let table = self.table_for(&branch.node);
            let reached = match table.get(key, &mut []).and_then(|bounds| bounds.reaches(target)) {
                Some(known) => known,
                None => {
                    let (level, hash) = (branch.node.empty_count as usize, table::hash(key));
                    let threads = self.worker.threads.filter(|_| level >= LEAST_CELLS_TO_SHARE);
                    let may_defer = first < next && next < deferred;
                    if may_defer && threads.is_some_and(|threads| threads.is_busy(level, hash)) {
                        self.branches.push(branch);
                        next += 1;
                        continue;
                    }
                    let (claim, nodes) =
                        (threads.map(|threads| threads.claim(level, hash)), self.worker.nodes());
                    let reached = match find_move(self, &branch.node, branch.moves, target) {
                        Err(Halted::Interrupted)
                            if claim.as_ref().is_some_and(Claim::is_overtaken) =>
                        {
                            continue;
                        }
                        found => found?.is_some(),
                    };
                    let bounds = Bounds::from_test(target, reached);
                    let nodes = self.worker.nodes() - nodes;
                    table.put(key, &[], bounds, nodes);
                    #[cfg(feature = "unstable-book-maker")]
                    if let Some(journal) = &self.root.journal {
                        journal.note(key[0], branch.node.empty_count, bounds, nodes);
                    }
                    threads.inspect(|threads| threads.overtake(level, hash));
                    reached
                }
            };
            if reached == branch.same_side {
                return Ok(Some(branch.bit));
            }
            next += 1;
        }
        Ok(None)
    }

    /// Plays a safe move and the forced replies, as far as that goes without search.
    #[inline(always)]
    fn step(&self, parent: &Node<W>, bit: W, target: Score) -> Step<W> {
        let layout = &self.root.layout;
        let mut node = parent.after(layout, bit);
        let child = node;
        let (mut target, mut same_side) = (1 - target, false);
        loop {
            let moves = node.safe_moves(layout);
            // After a safe move, each side needs two more stones at least, which bounds the score.
            let reached = if moves.is_zero() {
                target <= (1 - node.empty_count).min(0)
            } else if target > (node.empty_count - 2).max(0) {
                false
            } else if target <= (3 - node.empty_count).min(0) {
                true
            } else if !moves.has_several() {
                (node, target, same_side) = (node.after(layout, moves), 1 - target, !same_side);
                continue;
            } else if target > (node.empty_count - 4).max(0) {
                // There is time for only one more move before the winning one.
                any_bit(
                    moves,
                    #[inline(always)]
                    |bit| node.after(layout, bit).safe_moves(layout).is_zero(),
                )
            } else if parity::holds(layout, &node, target) {
                false
            } else if let Some(reached) = self.root.look_up(&node).and_then(|b| b.reaches(target)) {
                reached
            } else {
                let key = node.key(layout);
                self.table_for(&node).prefetch(key.as_ref());
                let choices = if same_side { parent.playable(layout) } else { moves };
                let priority = self.priority(parent, bit, &child, choices);
                return Step::Open(Branch { bit, node, moves, key, same_side, priority });
            };
            return Step::Decided(reached == same_side);
        }
    }

    /// How good a move looks, given the `choices` that it leaves the opponent. Its twos are added
    /// only if the moves get sorted. The weights were tuned on openings of Connect Four.
    #[inline(always)]
    fn priority(&self, parent: &Node<W>, bit: W, child: &Node<W>, choices: W) -> i32 {
        let layout = &self.root.layout;
        let count = |set: W| set.count_ones() as i32;
        // A threat just above one of the opponent's never comes into play.
        let threats = child.other_threats & !(child.own_threats << 1);
        let own_rows =
            if child.empty_count % 2 == 0 { layout.top_parity } else { !layout.top_parity };
        let wastes_threat = (bit << 1 & parent.own_threats).any();
        16 * count(threats) + 8 * count(threats & (own_rows | child.playable(layout)))
            - 8 * count(choices)
            - 32 * i32::from(wastes_threat)
            + 3 * count(bit & own_rows)
            + layout.spans_through(bit)
    }
}
