use kinarow_core::{Board, Outcome, Player, Rules, Turn};

/// A value for the side to move: 0 for a draw, and for a win 1 plus the cells that stay empty. A
/// loss is the opponent's win, negated. So a score does not depend on the path to a position, and
/// a win with the very next stone scores the number of empty cells.
pub(crate) type Score = i32;

pub(crate) fn empty_count(board: &impl Board) -> Score {
    board.empty_count() as Score
}

/// The outcome that a score stands for.
pub(crate) fn outcome(mover: Player, score: Score) -> Outcome {
    match score {
        0 => Outcome::Draw,
        1.. => Outcome::Win(mover),
        _ => Outcome::Win(mover.opponent()),
    }
}

/// The stones that are placed until the game ends with this score.
pub(crate) fn plies(empty: Score, score: Score) -> u32 {
    (empty + 1 - score.abs().max(1)) as u32
}

/// The stones within which one side must win, to settle whether the score reaches `target`.
pub(crate) fn horizon(empty: Score, target: Score) -> Score {
    empty + 1 - target.max(1 - target)
}

/// How many of the next `stones` the side to move places.
pub(crate) fn movers_share(stones: Score, turn: Turn, rules: Rules) -> Score {
    let per_turn = Score::from(rules.stones_per_turn());
    let placed = per_turn - Score::from(turn.stones_left());
    let since_turn_began = stones + placed;
    let (rounds, rest) = (since_turn_began / (2 * per_turn), since_turn_began % (2 * per_turn));
    rounds * per_turn + rest.min(per_turn) - placed
}
