//! Decides whether loose stones are a position, and which.

use super::error::SetupError;
use crate::geometry::{Cell, Direction, Size};
use crate::judge::scan;
use crate::rules::{Reason, Rules, Turn};
use crate::stones::{Player, Run, Stones, floats, next_in_column};
use arrayvec::ArrayVec;

/// What valid stones say about the state of the game.
pub(crate) struct Valid {
    pub(crate) stone_count: usize,
    pub(crate) turn: Turn,
    /// If runs ended the game: a stone that can have been the last, its owner, and the reason.
    pub(crate) ended: Option<(Cell, Player, Reason)>,
}

pub(crate) fn validate(
    rules: Rules,
    stones: &impl Stones,
    to_move: Option<Player>,
) -> Result<Valid, SetupError> {
    if stones.size() != rules.size() {
        return Err(SetupError::WrongSize);
    }
    let all_stones = || Player::ALL.into_iter().flat_map(|player| stones.stones(player));
    let counts @ [first, second] = Player::ALL.map(|player| stones.stones(player).count());
    let counted = Turn::from_counts(rules, counts);
    if counted.is_none() && to_move.is_none() && !rules.allows_pass() {
        return Err(SetupError::Counts { first, second });
    }
    if let Some(cell) = all_stones().find(|&cell| rules.has_gravity() && floats(stones, cell)) {
        return Err(SetupError::Floating(cell));
    }
    let ending = match scan::endings(rules, stones) {
        [Some(_), Some(_)] => return Err(SetupError::BothWon),
        endings => Player::ALL.into_iter().find_map(|player| Some((player, endings[player]?))),
    };
    let turn = turn(rules, counts, to_move, ending.map(|(owner, _)| owner))?;

    let can_be_last =
        |&cell: &Cell| !is_covered(rules, stones, cell) && !lifting_makes_run(rules, stones, cell);
    let ended = match ending {
        Some((owner, reason)) => {
            let last = crossings(rules, stones).find(can_be_last).ok_or(SetupError::NoLastMove)?;
            Some((last, owner, reason))
        }
        None if first + second == 0 || all_stones().any(|cell| can_be_last(&cell)) => None,
        None => return Err(SetupError::NoLastMove),
    };
    Ok(Valid { stone_count: first + second, turn, ended })
}

/// Whose turn it is, given who has completed a run.
fn turn(
    rules: Rules,
    counts: [usize; 2],
    stated: Option<Player>,
    finisher: Option<Player>,
) -> Result<Turn, SetupError> {
    let counted = Turn::from_counts(rules, counts);
    let turn = match (stated, counted) {
        (Some(player), Some(counted)) if counted.player() == player => counted,
        (Some(player), _) => Turn::whole(player, rules),
        (None, Some(counted)) if !rules.allows_pass() => counted,
        // Passes hide the turn order, but whoever completed a run moved last.
        (None, _) => {
            let by_count = if counts[0] > counts[1] { Player::Second } else { Player::First };
            Turn::whole(finisher.map_or(by_count, Player::opponent), rules)
        }
    };
    // A stated side to move does not say how far into a turn of several stones it is.
    let may_be_anywhere_in_turn = stated.is_some() && rules.stones_per_turn() > 1;
    match finisher {
        Some(player) if player != turn.last_mover(rules) && !may_be_anywhere_in_turn => {
            Err(SetupError::PlayedOn(player))
        }
        _ => Ok(turn),
    }
}

/// Whether, under gravity, another stone rests on this one.
#[inline]
pub(crate) fn is_covered(rules: Rules, stones: &impl Stones, cell: Cell) -> bool {
    #[cold]
    #[inline(never)]
    fn among_blocked(stones: &impl Stones, cell: Cell) -> Option<Player> {
        stones.stone(next_in_column(stones, cell, 1)?)
    }
    let above = || stones.stone(Cell::new(cell.col, cell.row + 1));
    rules.has_gravity()
        && if stones.blocked_count() == 0 { above() } else { among_blocked(stones, cell) }.is_some()
}

/// The cells that lie on every run that ends the game.
pub(super) fn crossings(rules: Rules, stones: &impl Stones) -> impl Iterator<Item = Cell> {
    // At most four runs can share a cell, so a fifth is enough to rule every cell out.
    let mut runs = ArrayVec::<Run, 5>::new();
    scan::for_each_run(rules.surface(), stones, rules.k(), |run| {
        if rules.ends_game(run).is_some() && !runs.is_full() {
            runs.push(run);
        }
    });
    let candidates = runs.first().copied().into_iter().flat_map(Run::cells);
    candidates.filter(move |&cell| runs.iter().all(|run| run.contains(cell)))
}

/// Whether a run next to `cell` ends the game once the stone is gone: what is left of a long run,
/// or a run that the stone blocked.
fn lifting_makes_run(rules: Rules, stones: &impl Stones, cell: Cell) -> bool {
    let lifted = Lifted { stones, cell };
    Direction::ALL.into_iter().any(|direction| {
        [-1, 1]
            .into_iter()
            .filter_map(|steps| {
                rules.run_near(&lifted, rules.step(cell, direction, steps)?, direction)
            })
            .any(|run| rules.ends_game(run).is_some())
    })
}

/// Some stones, less one.
struct Lifted<'a, S> {
    stones: &'a S,
    cell: Cell,
}

impl<S: Stones> Stones for Lifted<'_, S> {
    fn size(&self) -> Size {
        self.stones.size()
    }

    fn stone(&self, cell: Cell) -> Option<Player> {
        self.stones.stone(cell).filter(|_| cell != self.cell)
    }
}
