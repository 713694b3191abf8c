//! The recursive test of one stone.

use super::line::{CENTRE, Line, Pattern};
use crate::geometry::{Cell, Direction};
use crate::rules::{Foul, Rules};
use crate::stones::{Player, Stones, Tangled, Window};
use core::iter;

/// The foul that `player`'s stone on `cell` is or would be, unless it takes more steps to tell.
#[inline(always)]
pub(crate) fn test(
    rules: Rules,
    stones: &impl Stones,
    (player, cell): (Player, Cell),
    steps: u64,
) -> Result<Option<Foul>, Tangled> {
    // With the side a constant, the other's stones are never fetched.
    let is_candidate = match player {
        Player::First => is_candidate(stones, Player::First, cell),
        Player::Second => is_candidate(stones, Player::Second, cell),
    };
    if is_candidate { deepen(rules, stones, (player, cell), steps) } else { Ok(None) }
}

/// Most cells are hopeless by one side's stones alone, whatever the other has.
#[inline(always)]
pub(crate) fn is_candidate(stones: &impl Stones, player: Player, cell: Cell) -> bool {
    let mut threat = 0;
    for own in stones.own_windows(cell, player) {
        threat += Pattern::of(own as u16).threat;
    }
    threat >= 2
}

#[inline(never)]
fn deepen(
    rules: Rules,
    stones: &impl Stones,
    (player, cell): (Player, Cell),
    steps: u64,
) -> Result<Option<Foul>, Tangled> {
    // Nearly every three is settled a level or two down. Looking there first, in all directions,
    // keeps one long chain of threes from being followed to its end for nothing.
    let (mut search, mut depth) = (Search { rules, stones, player, steps_left: steps }, 1);
    loop {
        match search.effect(&Supposed { cell, earlier: None }, depth) {
            Some(Effect::Foul(foul)) => return Ok(Some(foul)),
            Some(Effect::Five | Effect::Quiet) => return Ok(None),
            None if search.steps_left == 0 => return Err(Tangled { cell }),
            None => depth += 1,
        }
    }
}

/// What a stone does.
enum Effect {
    Five,
    Foul(Foul),
    Quiet,
}

/// A supposed stone, linked to those supposed before it, so that the test neither changes the board
/// nor allocates.
struct Supposed<'a> {
    cell: Cell,
    earlier: Option<&'a Supposed<'a>>,
}

/// Tries the stones of one side. Each is a step.
struct Search<'a, S> {
    rules: Rules,
    stones: &'a S,
    player: Player,
    steps_left: u64,
}

impl<S: Stones> Search<'_, S> {
    /// What the supposed's stone does; `None` if that depends on more than `depth` further stones, or
    /// if the steps have run out.
    fn effect(&mut self, supposed: &Supposed<'_>, depth: u32) -> Option<Effect> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        // Spelt out, since `map` would not compile each direction on its own.
        let lines = [
            self.line(supposed, Direction::Horizontal),
            self.line(supposed, Direction::Vertical),
            self.line(supposed, Direction::Rising),
            self.line(supposed, Direction::Falling),
        ];
        let forbids = |foul| self.rules.forbids(self.player, foul);
        if lines.iter().any(|line| line.run() == 5) {
            Some(Effect::Five)
        } else if lines.iter().any(|line| line.run() > 5) && forbids(Foul::Overline) {
            Some(Effect::Foul(Foul::Overline))
        } else if lines.iter().map(Line::fours).sum::<u32>() >= 2 && forbids(Foul::DoubleFour) {
            Some(Effect::Foul(Foul::DoubleFour))
        } else if forbids(Foul::DoubleThree) && self.has_two_real_threes(supposed, &lines, depth)? {
            Some(Effect::Foul(Foul::DoubleThree))
        } else {
            Some(Effect::Quiet)
        }
    }

    #[inline(always)]
    fn has_two_real_threes(
        &mut self,
        supposed: &Supposed<'_>,
        lines: &[Line; 4],
        depth: u32,
    ) -> Option<bool> {
        let threes = || lines.iter().filter(|line| line.straight_four_cells() != 0);
        let (mut real, mut possible) = (0, threes().count());
        for three in threes() {
            if real >= 2 || possible < 2 {
                break;
            }
            match self.is_real(supposed, three, depth.checked_sub(1)?) {
                Some(true) => real += 1,
                Some(false) => possible -= 1,
                None => {}
            }
        }
        (real >= 2 || possible < 2).then_some(real >= 2)
    }

    /// Whether this three may be made a straight four.
    fn is_real(&mut self, supposed: &Supposed<'_>, three: &Line, depth: u32) -> Option<bool> {
        let (cells, mut answer) = (three.straight_four_cells(), Some(false));
        let steps = (-Window::REACH..=Window::REACH)
            .filter(|steps| cells >> (Window::REACH + steps) & 1 == 1);
        for cell in steps.filter_map(|steps| supposed.cell.step(three.direction, steps)) {
            match self.effect(&Supposed { cell, earlier: Some(supposed) }, depth) {
                Some(Effect::Quiet) => return Some(true),
                Some(Effect::Five | Effect::Foul(_)) => {}
                None => answer = None,
            }
        }
        answer
    }

    /// The line through the supposed's stone, with all the supposed stones on it.
    #[inline(always)]
    fn line(&self, supposed: &Supposed<'_>, direction: Direction) -> Line {
        let window = self.stones.window(supposed.cell, direction);
        let mut own = window.stones[self.player] | CENTRE;
        for Supposed { cell, .. } in iter::successors(supposed.earlier, |supposed| supposed.earlier)
        {
            let steps = match direction {
                Direction::Vertical => i32::from(cell.row) - i32::from(supposed.cell.row),
                _ => i32::from(cell.col) - i32::from(supposed.cell.col),
            };
            if steps.abs() <= Window::REACH && supposed.cell.step(direction, steps) == Some(*cell) {
                own |= 1 << (Window::REACH + steps);
            }
        }
        Line::new(direction, own, window.empty)
    }
}
