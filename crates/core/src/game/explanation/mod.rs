//! What a move does, as a player would say it.

mod threat;
mod words;

pub use threat::{Shape, Threat};

use crate::board::Board;
use crate::geometry::{Cell, Direction};
use crate::rules::renju::{self, Foul};
use crate::rules::{Outcome, Reason};
use crate::stones::{Move, PlayError, Player};
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use threat::Line;

/// What a move does on the lines through its stone. It prints as its [`text`](Self::text).
///
/// ```
/// use kinarow_core::{Board, Explanation, Grid, Rules, Shape};
///
/// let mut board = Grid::new(Rules::GOMOKU);
/// for name in ["h8", "k9", "i8", "k10", "a1", "k11"] {
///     board.play(name.parse()?)?;
/// }
/// let explanation = Explanation::of(&board, "k8".parse()?)?;
/// assert_eq!(explanation.makes[0].shape, Shape::OpenThree);
/// assert_eq!(explanation.text, "makes an open three and blocks an open three");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Explanation {
    /// Whether it wins at once.
    pub wins: bool,
    /// Whether it loses at once: by a foul, or under misère by completing a line.
    pub loses: bool,
    /// The foul that it is.
    pub foul: Option<Foul>,
    /// The threats that it makes, the strongest first. Under misère a line threatens nothing.
    pub makes: Vec<Threat>,
    /// Whether those are two or more.
    pub forks: bool,
    /// The opponent's threats that it stops. Of an open four it stops only one end.
    pub blocks: Vec<Threat>,
    /// Whether the opponent would have forked on that cell.
    pub blocks_fork: bool,
    /// All of that in words that follow the move's name, such as `blocks a four`. It is empty for a
    /// quiet move.
    pub text: String,
}

impl Explanation {
    /// That of a move in this position, unless it cannot be played.
    pub fn of(board: &impl Board, mv: Move) -> Result<Self, PlayError> {
        let (rules, mover, mut after) = (board.rules(), board.to_move(), board.clone());
        let outcome = after.play_move(mv)?;
        let Some(cell) = mv.cell() else { return Ok(Self::default()) };
        let mut it = Self {
            wins: outcome == Some(Outcome::Win(mover)),
            loses: outcome == Some(Outcome::Win(mover.opponent())),
            ..Self::default()
        };
        if after.reason() == Some(Reason::Foul) {
            it.foul = rules.foul(board, mover, cell, renju::MAX_STEPS)?;
        }
        if !(it.wins || it.loses || rules.is_misere()) {
            it.makes = threats(&after, mover, cell);
            it.forks = it.makes.len() > 1;
            it.blocks = blocked(board, &after, cell);
            it.blocks_fork = would_fork(board, mover.opponent(), cell);
        }
        it.text = words::of(&it, rules);
        Ok(it)
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

/// Those that a stone of `player`'s on this cell is a part of.
fn threats(board: &impl Board, player: Player, cell: Cell) -> Vec<Threat> {
    let lines = Direction::ALL.into_iter().map(|way| Line::through(board, player, cell, way));
    let mut threats: Vec<_> = lines.flat_map(Line::threats).collect();
    threats.sort_by_key(|threat| (threat.shape, threat.missing));
    threats
}

/// The threats of the stones next along each line from this cell that are gone `after` it is played.
fn blocked(before: &impl Board, after: &impl Board, cell: Cell) -> Vec<Threat> {
    let (rules, opponent, mut blocked) = (before.rules(), before.to_move().opponent(), Vec::new());
    for way in Direction::ALL {
        let first = blocked.len();
        for sign in [-1, 1] {
            let mut cells =
                (1..=i32::from(rules.k())).map_while(|steps| rules.step(cell, way, sign * steps));
            let next = cells.find(|&at| !before.is_vacant(at));
            let Some(stone) = next.filter(|&at| before.stone(at) == Some(opponent)) else {
                continue;
            };
            let left = Line::through(after, opponent, stone, way).threats();
            for threat in Line::through(before, opponent, stone, way).threats() {
                let shares_a_point = |other: &Threat| {
                    other.shape == threat.shape
                        && other.points.iter().any(|at| threat.points.contains(at))
                };
                if !left.iter().chain(&blocked[first..]).any(shares_a_point) {
                    blocked.push(threat);
                }
            }
        }
    }
    blocked.sort_by_key(|threat| (threat.shape, threat.missing));
    blocked
}

fn would_fork(board: &impl Board, player: Player, cell: Cell) -> bool {
    let rules = board.rules();
    !rules.would_win(board, player, &[cell])
        && threats(board, player, cell).len() > 1
        && rules.foul(board, player, cell, renju::MAX_STEPS) == Ok(None)
}
