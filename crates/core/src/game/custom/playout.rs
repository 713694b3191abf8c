//! Random games, and move counts.

use super::playable::Playable;
use crate::board::splitmix;
use crate::rules::Outcome;
use alloc::vec::Vec;

/// A random game that is still going after so many moves is given up.
pub const MAX_PLAYOUT: usize = 10_000;

/// The number of ways to play just so many moves. Comparing it with a count from elsewhere is the
/// best test of rules.
pub fn perft(game: &impl Playable, moves: u32) -> u64 {
    match moves {
        0 => 1,
        1 => game.legal_moves().count() as u64,
        _ => game.legal_moves().map(|mv| perft(&game.after(mv), moves - 1)).sum(),
    }
}

/// How one game of random moves ends; `None` if not within [`MAX_PLAYOUT`]. The same seed gives the
/// same game.
pub fn playout(game: &impl Playable, seed: u64) -> Option<Outcome> {
    let (mut game, mut moves) = (game.clone(), Vec::new());
    for number in 0..MAX_PLAYOUT {
        moves.clear();
        game.legal_moves().for_each(|mv| moves.push(mv));
        let Some(mv) = draw(&moves, seed, number) else { break };
        game.apply(mv);
    }
    game.result()
}

/// The `number`th random move of the game with this seed.
pub(super) fn draw<M: Copy>(moves: &[M], seed: u64, number: usize) -> Option<M> {
    let roll = splitmix(splitmix(seed).wrapping_add(number as u64)) >> 32;
    moves.get(((roll * moves.len() as u64) >> 32) as usize).copied()
}
