//! What the example `make-book` needs of the search for Connect Four. It may change in any release.

use super::layout::{Layout, bits};
use super::node::Node;
use super::search::Root;
use crate::book::Book;
use crate::book::format::{self, Entry};
use crate::driver::Driver;
use crate::limit::Limit;
use crate::meter::Meter;
use crate::prover::Prover;
use crate::score::Score;
use crate::table::{Bounds, TableMemory, TranspositionTable};
use kinarow_core::Rules;
use std::sync::{LazyLock, Mutex};
use std::{fmt, io, mem};

/// A cheaper result of the search has no chance of a place in the book.
const LEAST_NODES_TO_NOTE: u64 = 10_000;

/// The part of the maker's table for a position with so many empty cells. Most positions are late
/// and cheap, and a trip to main memory for each would halve the speed, so they share a megabyte.
#[inline(always)]
pub(super) fn part_for(table: TranspositionTable<'_>, empty: Score) -> TranspositionTable<'_> {
    if empty >= 24 { table } else { table.front(1 << 14) }
}

fn layout() -> Layout<u64, 8, 4> {
    Layout::new(Rules::CONNECT4).expect("the board fits")
}

static LAYOUT: LazyLock<Layout<u64, 8, 4>> = LazyLock::new(layout);

/// An unfinished position and its mirror image, as their key in the transposition table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position(pub u64);

impl Position {
    /// The empty board.
    pub const START: Self = Self(0x01_0101_0101_0101);

    fn node(self) -> Node<u64> {
        let below_top = |column: u8| (1 << column.max(1).ilog2()) - 1;
        let taken = u64::from_le_bytes(self.0.to_le_bytes().map(below_top));
        Node::new(&LAYOUT, self.0 & taken, !self.0 & taken)
    }

    /// The number of stones on the board.
    pub fn stones(self) -> usize {
        42 - self.node().empty_count as usize
    }

    /// Each column whose move does not win at once, and where that move leads.
    pub fn moves(self) -> impl Iterator<Item = (usize, Self)> {
        let node = self.node();
        bits(node.playable(&LAYOUT) & !node.own_threats).map(move |bit| {
            (LAYOUT.cell(bit).col.into(), Self(node.after(&LAYOUT, bit).key(&LAYOUT)[0]))
        })
    }
}

/// Bounds on the score of a position. A score is 0 for a draw, and for the mover's win 1 plus the
/// cells that stay empty.
#[derive(Clone, Copy, Debug)]
pub struct Proof {
    /// The position.
    pub position: Position,
    /// The least that it can score.
    pub low: i8,
    /// The most that it can score.
    pub high: i8,
    /// The nodes that it took.
    pub nodes: u64,
}

/// The costly results within a search.
#[derive(Default)]
pub(super) struct Journal(Mutex<Vec<Proof>>);

impl Journal {
    #[inline(always)]
    pub(super) fn note(&self, key: u64, empty: Score, bounds: Bounds, nodes: u64) {
        if nodes >= LEAST_NODES_TO_NOTE && empty >= Book::LEAST_EMPTY {
            self.push(Position(key), empty, bounds, nodes);
        }
    }

    #[cold]
    fn push(&self, position: Position, empty: Score, bounds: Bounds, nodes: u64) {
        // The mover wins only with scores of one parity, and loses with the other.
        let is_possible = |&score: &Score| score == 0 || ((score + empty) % 2 == 0) == (score > 0);
        let within = Score::from(bounds.low).max(-empty)..=Score::from(bounds.high).min(empty);
        let scores = within.filter(is_possible);
        let [low, high] = [scores.clone().min(), scores.max()]
            .map(|bound| bound.expect("the score lies within its bounds") as i8);
        self.0.lock().expect("there is one thread").push(Proof { position, low, high, nodes });
    }
}

/// Solves positions on one large table, without a book.
pub struct Maker {
    root: Root<u64, 8, 4>,
    memory: TableMemory,
}

impl Maker {
    /// A maker whose table has so many bytes from the start.
    ///
    /// # Errors
    ///
    /// The system's, if it refuses the memory.
    pub fn new(bytes: usize) -> io::Result<Self> {
        let root = Root::new(layout(), Position::START.node(), None);
        let mut memory = TableMemory::none(root.entry_size());
        memory.grow(bytes, || true)?;
        Ok(Self { root, memory })
    }

    /// Puts a proof into the table.
    pub fn learn(&mut self, proof: Proof) {
        let bounds = Bounds { low: proof.low.into(), high: proof.high.into() };
        self.memory.table().put(&[proof.position.0], &[], bounds, proof.nodes);
    }

    /// The exact score of a position, and the costly proofs on the way to it.
    pub fn solve(&mut self, position: Position) -> (Proof, Vec<Proof>) {
        (self.root.node, self.root.journal) = (position.node(), Some(Journal::default()));
        let mut driver = Driver {
            prover: &self.root,
            empty: self.root.node.empty_count,
            memory: &mut self.memory,
            memory_limit: 0,
            threads: 1,
            meter: Meter::start(Limit::new()),
            progress: None,
        };
        let score = driver.narrow(false).expect("there is no limit").0 as i8;
        let proof = Proof { position, low: score, high: score, nodes: driver.meter.nodes() };
        // The table is to keep it, however little it took.
        self.learn(Proof { nodes: u64::MAX >> 16, ..proof });
        let Journal(journal) = mem::take(&mut self.root.journal).unwrap_or_default();
        (proof, journal.into_inner().expect("there is one thread"))
    }
}

impl fmt::Debug for Maker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Maker").finish_non_exhaustive()
    }
}

/// The file of a book with these proofs, of which each position may have one.
pub fn book_file(proofs: &[Proof]) -> Vec<u8> {
    let entry = |proof: &Proof| {
        Entry::new(format::pack(proof.position.0), [proof.low, proof.high].map(i8::cast_unsigned))
    };
    format::write(proofs.iter().map(entry).collect())
}
