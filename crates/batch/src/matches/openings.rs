//! Random openings, no two alike.

use crate::error::BatchError;
use crate::random::Random;
use kinarow_bench::AnyBoard;
use kinarow_core::{Board, Cell, Game, Stones, renju};
use std::collections::HashSet;

/// After so many draws in a row that bring nothing new, there are taken to be no more.
const MOST_MISSES: usize = 200;

/// From one to `count` games that have had so many random `moves` near the centre, and are not over.
/// No two are alike, even turned or flipped. With no number of moves, they have as few as give enough
/// games, and fill no more than an eighth of the board.
pub fn random_openings(
    start: &Game<AnyBoard>,
    count: usize,
    moves: Option<usize>,
    seed: u64,
) -> Result<Vec<Game<AnyBoard>>, BatchError> {
    let mut random = Random::new(seed);
    let longest = start.board().empty_cells().count() / 8;
    let mut best = Vec::new();
    for moves in moves.map_or(0..=longest, |moves| moves..=moves) {
        let found = distinct(start, count, moves, &mut random);
        if found.len() > best.len() {
            best = found;
        }
        if best.len() == count {
            break;
        }
    }
    if best.is_empty() { Err(BatchError::NoOpening(moves.unwrap_or(0))) } else { Ok(best) }
}

fn distinct(
    start: &Game<AnyBoard>,
    count: usize,
    moves: usize,
    random: &mut Random,
) -> Vec<Game<AnyBoard>> {
    let (mut openings, mut seen, mut misses) = (Vec::new(), HashSet::new(), 0);
    while openings.len() < count && misses < MOST_MISSES {
        let opening = random_opening(start, moves, random.take());
        let new = opening.filter(|game| seen.insert(game.board().canonical().0.key()));
        misses = if new.is_some() { 0 } else { misses + 1 };
        openings.extend(new);
    }
    openings
}

/// `None` if it ends the game.
fn random_opening(start: &Game<AnyBoard>, moves: usize, random: Random) -> Option<Game<AnyBoard>> {
    let (mut game, rules) = (start.clone(), start.board().rules());
    // On a large board, stones that lie far apart would be no opening.
    let is_central = |cell: &Cell| {
        let is_near =
            |at: u16, side: u16| (2 * at + 1).abs_diff(side) <= rules.k().saturating_add(2);
        let size = rules.size();
        is_near(cell.col, size.width()) && (rules.has_gravity() || is_near(cell.row, size.height()))
    };
    for number in 0..moves {
        let board = game.board();
        let is_fair =
            |&cell: &Cell| rules.foul(board, board.to_move(), cell, renju::MAX_STEPS) == Ok(None);
        let mut cells: Vec<_> = board.legal_cells().filter(is_central).filter(is_fair).collect();
        if cells.is_empty() {
            cells.extend(board.legal_cells());
        }
        let &cell = cells.get(random.below(number, cells.len() as u32) as usize)?;
        game.play(cell).ok().filter(Option::is_none)?;
    }
    Some(game)
}
