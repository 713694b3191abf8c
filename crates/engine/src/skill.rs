//! How the levels below the full one hold back.

use crate::analysis::Analysis;
use crate::level::Level;
use crate::rng::Rng;
use crate::{connect6, five, score};
use kinarow_core::Rules;

/// A level searches to a fixed depth, and then adds noise to the scores of its best few moves. So it
/// errs as people do, by a move that looks good, and no two games are alike.
#[derive(Clone, Copy)]
pub(crate) struct Skill {
    /// In so many moves out of four it uses the searches for particular rules, which see far.
    special_quarters: usize,
    pub(crate) depth: u32,
    /// How many moves it chooses among.
    pub(crate) multi_pv: usize,
    /// It may overrate each by up to this much.
    noise: usize,
}

impl Skill {
    /// The most that any such level searches.
    pub(crate) const NODES: u64 = 200_000;

    /// `None` at full strength.
    pub(crate) fn of(level: Level, rules: Rules) -> Option<Self> {
        let is_five = five::serves(rules);
        // `benches/src/bin/levels.rs` measures the steps between these.
        let (special_quarters, depth, multi_pv, noise) = match level {
            Level::Beginner => (0, 1, 4, 100),
            Level::Easy if is_five => (0, 2, 4, 60),
            Level::Easy => (0, 2, 4, 450),
            Level::Medium if is_five => (3, 3, 3, 280),
            Level::Medium => (0, 4, 4, 180),
            Level::Hard if is_five => (4, 5, 6, 200),
            Level::Hard if connect6::serves(rules) => (4, 2, 3, 35),
            Level::Hard => (0, 8, 4, 140),
            Level::Full => return None,
        };
        Some(Self { special_quarters, depth, multi_pv, noise })
    }

    pub(crate) fn uses_special_search(self, rng: &mut Rng) -> bool {
        rng.below(4) < self.special_quarters
    }

    /// One of the lines, of which there is at least one.
    pub(crate) fn pick(self, mut lines: Vec<Analysis>, rng: &mut Rng) -> Analysis {
        // Until an iteration is finished, only the first is known to be safe.
        lines.truncate(if lines[0].depth == 0 { 1 } else { usize::MAX });
        let noisy = |analysis: &Analysis| match analysis.score.value() {
            value if score::is_decided(value) => value,
            value => value + rng.below(self.noise) as i32,
        };
        let values: Vec<_> = lines.iter().map(noisy).collect();
        let best = (0..lines.len()).rev().max_by_key(|&index| values[index]);
        lines.swap_remove(best.unwrap_or(0))
    }
}
