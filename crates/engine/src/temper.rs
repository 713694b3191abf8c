//! How the levels below the full one hold back.

use crate::analysis::Analysis;
use crate::dice::Dice;
use crate::level::Level;
use crate::{five, score, turns};
use kinarow_core::Rules;

/// A level looks only so far, and then misjudges its best few moves. So it errs as people
/// do, by a move that looks good, and no two games are alike.
#[derive(Clone, Copy)]
pub(crate) struct Temper {
    /// In so many moves out of four it uses the searches for particular rules, which see far.
    insight: usize,
    pub(crate) depth: u32,
    /// How many moves it chooses among.
    pub(crate) choices: usize,
    /// It may overrate each by up to this much.
    doubt: usize,
}

impl Temper {
    /// The most that any such level searches.
    pub(crate) const NODES: u64 = 200_000;

    /// `None` at full strength.
    pub(crate) fn of(level: Level, rules: Rules) -> Option<Self> {
        let is_five = five::serves(rules);
        // `benches/src/bin/levels.rs` measures the steps between these.
        let (insight, depth, choices, doubt) = match level {
            Level::Beginner => (0, 1, 4, 100),
            Level::Easy if is_five => (0, 2, 4, 60),
            Level::Easy => (0, 2, 4, 450),
            Level::Medium if is_five => (3, 3, 3, 280),
            Level::Medium => (0, 4, 4, 180),
            Level::Hard if is_five => (4, 5, 6, 200),
            Level::Hard if turns::serves(rules) => (4, 2, 3, 35),
            Level::Hard => (0, 8, 4, 140),
            Level::Full => return None,
        };
        Some(Self { insight, depth, choices, doubt })
    }

    pub(crate) fn is_expert(self, dice: &mut Dice) -> bool {
        dice.below(4) < self.insight
    }

    /// One of the lines, of which there is at least one.
    pub(crate) fn pick(self, mut lines: Vec<Analysis>, dice: &mut Dice) -> Analysis {
        // Until a round is finished, only the first is known to be safe.
        lines.truncate(if lines[0].depth == 0 { 1 } else { usize::MAX });
        let seeming = |analysis: &Analysis| match analysis.score.lead() {
            lead if score::is_decided(lead) => lead,
            lead => lead + dice.below(self.doubt) as i32,
        };
        let leads: Vec<_> = lines.iter().map(seeming).collect();
        let best = (0..lines.len()).rev().max_by_key(|&index| leads[index]);
        lines.swap_remove(best.unwrap_or(0))
    }
}
