//! Makes the opening book for Connect Four:
//!
//! ```sh
//! cargo run --release -p kinarow-solver --features unstable-book-maker --example make-book -- \
//!     book.journal crates/solver/src/book/connect4.book 14
//! ```
//!
//! It solves the positions that are most in demand, until the journal holds so many billion nodes of
//! work, and then writes the costliest proofs that fit. A stopped run goes on from its journal.

mod demand;
mod journal;

use demand::Scores;
use journal::Journal;
use kinarow_solver::book_maker::{Maker, Proof, book_file};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::error::Error;

const TABLE_BYTES: usize = 3 << 30;
const MOST_BOOK_BYTES: usize = 390_000;
/// The first round takes all positions with this demand.
const FIRST_DEMAND: f64 = 2e-4;
/// After a round with so few positions, the demand that is needed falls by a fifth.
const FEW_POSITIONS: usize = 200;
/// Every position with so few stones is in the book.
const ALWAYS_KEPT_STONES: usize = 7;
/// How much more a position that is in demand counts than one that a search met.
const SOLVED_WEIGHT: u64 = 16;

fn main() -> Result<(), Box<dyn Error>> {
    let [journal, book, billions] = &std::env::args().skip(1).collect::<Vec<_>>()[..] else {
        return Err("usage: make-book JOURNAL BOOK BILLIONS_OF_NODES".into());
    };
    let budget = (billions.parse::<f64>()? * 1e9) as u64;
    let mut journal = Journal::open(journal).map_err(|error| format!("{journal}: {error}"))?;
    if journal.solved.iter().map(|proof| proof.nodes).sum::<u64>() < budget {
        solve(&mut journal, budget)?;
    }

    let proofs = by_worth(&journal)?;
    let counts: Vec<_> = (1..=proofs.len()).collect();
    let count = counts.partition_point(|&n| book_file(&proofs[..n]).len() <= MOST_BOOK_BYTES);
    let (kept, bytes) = (&proofs[..count], book_file(&proofs[..count]));
    std::fs::write(book, &bytes)?;
    let exact = kept.iter().filter(|proof| proof.low == proof.high).count();
    println!("{book}: {} bytes, {count} positions, {exact} with exact scores", bytes.len());
    Ok(())
}

/// Works in rounds. Each starts with the most stones, so that the others find those in the table.
fn solve(journal: &mut Journal, budget: u64) -> Result<(), Box<dyn Error>> {
    let mut maker = Maker::new(TABLE_BYTES)?;
    journal.met.iter().chain(&journal.solved).for_each(|&proof| maker.learn(proof));
    let mut scores: Scores = journal.solved.iter().map(|p| (p.position, p.low)).collect();
    let mut nodes: u64 = journal.solved.iter().map(|proof| proof.nodes).sum();
    let mut least_demand = FIRST_DEMAND;
    loop {
        let mut round = Vec::from_iter(demand::demand(&scores));
        round
            .retain(|(position, demand)| *demand >= least_demand && !scores.contains_key(position));
        round.sort_by_key(|(position, _)| Reverse(position.stones()));
        for level in round.chunk_by(|a, b| a.0.stones() == b.0.stones()) {
            let (count, stones) = (level.len(), level[0].0.stones());
            println!("{nodes} nodes, demand {least_demand:.1e}: {count} of {stones} stones");
            for &(position, _) in level {
                if nodes >= budget {
                    return Ok(());
                }
                let (solved, met) = maker.solve(position);
                journal.add(solved, met)?;
                scores.insert(position, solved.low);
                nodes += solved.nodes;
            }
        }
        if round.len() < FEW_POSITIONS {
            least_demand *= 0.8;
        }
    }
}

/// All that is proved of each position, the most valuable first.
fn by_worth(journal: &Journal) -> Result<Vec<Proof>, String> {
    let mut merged = BTreeMap::new();
    let (solved, met) = (journal.solved.iter(), journal.met.iter());
    for (&proof, weight) in solved.map(|p| (p, SOLVED_WEIGHT)).chain(met.map(|p| (p, 1))) {
        let (all, _) =
            merged.entry(proof.position).or_insert((Proof { nodes: 0, ..proof }, weight));
        (all.low, all.high) = (all.low.max(proof.low), all.high.min(proof.high));
        all.nodes += proof.nodes;
        if all.low > all.high {
            return Err(format!("the journal contradicts itself on {:x}", proof.position.0));
        }
    }
    let mut proofs: Vec<_> = merged.into_values().collect();
    proofs.sort_by_cached_key(|&(proof, weight)| {
        Reverse((proof.position.stones() <= ALWAYS_KEPT_STONES, weight * proof.nodes))
    });
    Ok(proofs.into_iter().map(|(proof, _)| proof).collect())
}
