//! How much a position's score is wanted: how often play reaches the position before it, where
//! somebody may ask for the value of every move.

use kinarow_solver::book_maker::Position;
use std::collections::BTreeMap;

/// The exact scores that are known.
pub(crate) type Scores = BTreeMap<Position, i8>;

/// By the stones on the board, what an answer from the book saves: the chance that a search of all
/// moves is too slow, for each node that it takes. With more stones, the search is quick enough.
const GAIN: [f64; 13] = [8.0, 8.0, 8.0, 8.0, 8.0, 8.0, 2.0, 1.0, 0.7, 0.35, 0.2, 0.1, 0.05];

/// Rarer positions are not followed.
const LEAST_SHARE: f64 = 5e-7;

#[derive(Clone, Copy)]
enum Player {
    Random,
    /// It likes the middle columns.
    Central,
    /// It prefers the better scores, and often errs.
    Good,
    /// It plays any move that keeps the result.
    Sound,
    /// It plays a quickest win or a slowest loss, and slips now and then.
    Perfect,
}

/// Who plays both sides, and in what share of the games.
const PLAYERS: [(Player, f64); 5] = [
    (Player::Random, 0.4),
    (Player::Central, 0.1),
    (Player::Good, 0.2),
    (Player::Sound, 0.15),
    (Player::Perfect, 0.15),
];

impl Player {
    /// The odds of a move, given its score and the best one. `None` if it needs scores and has none.
    fn odds(self, column: usize, scores: Option<(i8, i8)>) -> Option<f64> {
        Some(match (self, scores) {
            (Self::Random, _) => 1.0,
            (Self::Central, _) => f64::from(8 >> column.abs_diff(3)),
            (_, None) => return None,
            (Self::Good, Some((score, best))) => (f64::from(score - best) / 3.0).exp(),
            (Self::Sound, Some((score, best))) => f64::from(score.signum() == best.signum()),
            (Self::Perfect, Some((score, best))) => 0.02 + f64::from(score == best),
        })
    }
}

/// The demand for each position. It grows as more `scores` show where good play leads.
pub(crate) fn demand(scores: &Scores) -> BTreeMap<Position, f64> {
    let mut demand = BTreeMap::from([(Position::START, f64::INFINITY)]);
    let mut level = BTreeMap::from([(Position::START, PLAYERS.map(|(_, share)| share))]);
    for gain in GAIN {
        let mut next: BTreeMap<_, [f64; PLAYERS.len()]> = BTreeMap::new();
        for (position, shares) in level {
            let moves: Vec<_> = position.moves().collect();
            let values: Option<Vec<_>> =
                moves.iter().map(|(_, child)| scores.get(child).map(|score| -score)).collect();
            let ranked =
                |index: usize| values.as_ref().and_then(|v| Some((v[index], *v.iter().max()?)));
            for (slot, (player, _)) in PLAYERS.into_iter().enumerate() {
                let odds = |index: usize| player.odds(moves[index].0, ranked(index));
                let Some(total) = (0..moves.len()).map(odds).sum::<Option<f64>>() else { continue };
                for (index, &(_, child)) in moves.iter().enumerate() {
                    next.entry(child).or_default()[slot] +=
                        shares[slot] * odds(index).unwrap_or(0.0) / total;
                }
            }
            for (_, child) in moves {
                *demand.entry(child).or_default() += gain * shares.iter().sum::<f64>();
            }
        }
        next.retain(|_, shares| shares.iter().sum::<f64>() >= LEAST_SHARE);
        level = next;
    }
    demand
}
