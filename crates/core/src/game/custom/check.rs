use super::playable::Playable;
use super::playout::draw;
use crate::board::splitmix;
use alloc::{collections::BTreeMap, vec::Vec};
use core::fmt::Debug;
use core::hash::{Hash, Hasher};

/// The most moves of one game that are checked, and the most positions that are kept to compare.
const MAX_MOVES: usize = 500;
const MAX_KEPT: usize = 50_000;

/// What [`check`] found, and where.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("after the moves {moves:?}, {breach}")]
#[non_exhaustive]
pub struct Violation<M: Debug> {
    /// The moves from the start.
    pub moves: Vec<M>,
    /// What is wrong with the position that they lead to.
    pub breach: Breach,
}

/// A promise of [`Playable`] that a position breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Breach {
    /// It has neither moves nor a result.
    #[error("the game has no result and no legal move")]
    Stuck,
    /// It has both.
    #[error("the game has a result, and still has legal moves")]
    PlaysOn,
    /// It lists a move twice.
    #[error("a legal move is listed twice")]
    Duplicate,
    /// It equals a position that plays differently, or has another hash.
    #[error("two equal positions play or hash differently")]
    Unlike,
    /// A hint is 0, negative, infinite or no number.
    #[error("a hint is not a weight above 0")]
    Hint,
}

/// Plays so many random games from `start`, the same ones each time, and tests each position against
/// what [`Playable`] promises. Call it from a test.
pub fn check<G: Playable>(start: &G, games: u32) -> Result<(), Violation<G::Move>> {
    let mut seen = BTreeMap::new();
    for seed in 0..games {
        let (mut game, mut moves) = (start.clone(), Vec::new());
        while moves.len() < MAX_MOVES {
            let legal: Vec<_> = game.legal_moves().collect();
            let next = draw(&legal, seed.into(), moves.len());
            // A position met before by another way, or else its own copy.
            let twin =
                seen.get(&hash(&game)).filter(|&twin| *twin == game).unwrap_or(&game).clone();
            if let Some(breach) = breach(&game, &twin, &legal, next) {
                return Err(Violation { moves, breach });
            }
            if seen.len() < MAX_KEPT {
                seen.insert(hash(&game), twin);
            }
            let Some(mv) = next else { break };
            game.apply(mv);
            moves.push(mv);
        }
    }
    Ok(())
}

fn breach<G: Playable>(
    game: &G,
    twin: &G,
    legal: &[G::Move],
    next: Option<G::Move>,
) -> Option<Breach> {
    let plays_alike = || {
        (game.result(), game.mover(), legal.len())
            == (twin.result(), twin.mover(), twin.legal_moves().count())
            && twin.legal_moves().zip(legal).all(|(mv, &own)| mv == own || legal.contains(&mv))
            && next.is_none_or(|mv| {
                let (own, other) = (game.after(mv), twin.after(mv));
                own == other && hash(&own) == hash(&other)
            })
    };
    match (game.result(), next) {
        (None, None) => Some(Breach::Stuck),
        (Some(_), Some(_)) => Some(Breach::PlaysOn),
        (_, Some(mv)) if legal.iter().filter(|&&other| other == mv).count() > 1 => {
            Some(Breach::Duplicate)
        }
        (_, Some(mv)) if !(game.hint(mv) > 0.0 && game.hint(mv).is_finite()) => Some(Breach::Hint),
        _ => (!plays_alike()).then_some(Breach::Unlike),
    }
}

fn hash(game: &impl Hash) -> u64 {
    struct Mixer(u64);

    impl Hasher for Mixer {
        fn write(&mut self, bytes: &[u8]) {
            self.0 = bytes.iter().fold(self.0, |hash, &byte| splitmix(hash ^ u64::from(byte)));
        }

        fn finish(&self) -> u64 {
            self.0
        }
    }

    let mut mixer = Mixer(0);
    game.hash(&mut mixer);
    mixer.finish()
}
