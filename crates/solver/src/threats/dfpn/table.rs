//! The expanded positions of a proof-number search, under their whole keys.

use crate::table::hash;
use kinarow_core::Player;
use kinarow_core::spans::Point;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// A larger table would take longer to sweep than a time limit can wait.
const MOST_BYTES: usize = 256 << 20;
const LEAST_BYTES: usize = 64 << 10;
pub(super) const INFINITE: u32 = u32::MAX;

/// How much work it seems to take to prove the attacker's win, and to disprove it.
#[derive(Clone, Copy)]
pub(super) struct Value {
    pub(super) proof: u32,
    pub(super) disproof: u32,
    /// The stones that a proved win takes.
    pub(super) plies: u16,
}

impl Value {
    pub(super) const NO_WIN: Self = Self { proof: INFINITE, disproof: 0, plies: 0 };

    pub(super) const fn win(plies: u32) -> Self {
        Self { proof: 0, disproof: INFINITE, plies: plies as u16 }
    }

    pub(super) const fn estimate(proof: u32, disproof: u32) -> Self {
        Self { proof, disproof, plies: 0 }
    }

    pub(super) const fn is_win(self) -> bool {
        self.proof == 0
    }
}

/// A move, and its value when it was last searched. That counts its own stone.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) point: Point,
    pub(super) value: Value,
    /// If it need not be a threat, its place among such quiet moves.
    pub(super) quiet_rank: Option<u8>,
}

impl Edge {
    pub(super) const fn new(point: Point, value: Value) -> Self {
        Self { point, value, quiet_rank: None }
    }
}

struct Node {
    key: Range<u32>,
    mover: Player,
    edges: Range<u32>,
    /// The nodes that have been searched below it.
    work: u64,
}

/// No node refers to another, so any can be dropped.
#[derive(Default)]
pub(super) struct Table {
    /// The latest node with each hash.
    index: FxHashMap<u64, u32>,
    nodes: Vec<Node>,
    words: Vec<u64>,
    edges: Vec<Edge>,
    /// The bytes that the last sweep left.
    kept: usize,
}

fn widen(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

fn append<T: Copy>(list: &mut Vec<T>, items: &[T]) -> Range<u32> {
    let start = list.len() as u32;
    list.extend_from_slice(items);
    start..list.len() as u32
}

impl Table {
    pub(super) fn find(&self, key: &[u64], mover: Player) -> Option<usize> {
        let id = *self.index.get(&(hash(key) ^ mover as u64))? as usize;
        let node = &self.nodes[id];
        (node.mover == mover && self.words[widen(&node.key)] == *key).then_some(id)
    }

    pub(super) fn insert(&mut self, key: &[u64], mover: Player, edges: &[Edge]) -> usize {
        self.index.insert(hash(key) ^ mover as u64, self.nodes.len() as u32);
        let (key, edges) = (append(&mut self.words, key), append(&mut self.edges, edges));
        self.nodes.push(Node { key, mover, edges, work: 0 });
        self.nodes.len() - 1
    }

    pub(super) fn edges(&mut self, id: usize) -> &mut [Edge] {
        &mut self.edges[widen(&self.nodes[id].edges)]
    }

    pub(super) fn add_work(&mut self, id: usize, nodes: u64) {
        self.nodes[id].work += nodes;
    }

    fn bytes(&self) -> usize {
        let per_node = size_of::<Node>() + 2 * size_of::<(u64, u32)>();
        self.nodes.len() * per_node + size_of_val(&self.words[..]) + size_of_val(&self.edges[..])
    }

    /// Whether it has outgrown so many bytes. Its lists double as they grow, so they may hold half.
    pub(super) fn is_full(&self, bytes: usize) -> bool {
        self.bytes() > (bytes / 2).clamp(LEAST_BYTES, MOST_BYTES).max(self.kept + self.kept / 2)
    }

    /// Keeps only the quarter of the nodes that took the most work. That changes their ids.
    pub(super) fn sweep(&mut self) {
        let mut old = std::mem::take(self);
        let count = old.nodes.len() / 4;
        old.nodes.select_nth_unstable_by_key(count, |node| std::cmp::Reverse(node.work));
        for Node { key, mover, edges, work } in &old.nodes[..=count] {
            let id = self.insert(&old.words[widen(key)], *mover, &old.edges[widen(edges)]);
            self.add_work(id, *work);
        }
        self.kept = self.bytes();
    }
}
