//! How the levels below the full one hold back.

use crate::analysis::Analysis;
use crate::engine::Engine;
use crate::level::Level;
use crate::rng::Rng;
use crate::{five, score};
use kinarow_core::Rules;
use kinarow_solver::{Limit, Meter};

/// How much a search takes in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sight {
    /// The mover's own stones, with no search at all.
    Own,
    /// All within a fixed depth.
    Plain,
    /// Threats too, as far as they run. At five in a row, this is the search with the network.
    Threats,
}

/// Games whose searches and scores are alike.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Family {
    Five,
    OneStone,
    SeveralStones,
}

impl Family {
    pub(crate) fn of(rules: Rules) -> Self {
        match rules.stones_per_turn() {
            _ if five::serves(rules) => Self::Five,
            1 => Self::OneStone,
            _ => Self::SeveralStones,
        }
    }
}

/// A level searches to a fixed depth, and then adds noise to the scores of its best few moves. So it
/// errs as people do, by a move that looks good, and no two games are alike.
#[derive(Clone, Copy)]
pub(crate) struct Skill {
    /// In so many moves out of four it follows [threats](Sight::Threats), and so sees far.
    sharp_quarters: usize,
    depth: u32,
    /// How many moves it chooses among.
    pub(crate) multi_pv: usize,
    /// It may overrate each by up to this much.
    noise: usize,
}

impl Skill {
    /// The most that any such level searches.
    const NODES: u64 = 200_000;
    /// The depth of a level that mostly follows threats, when it does not. It then misses a fork.
    const LAPSE_DEPTH: u32 = 2;

    /// `None` at full strength.
    pub(crate) fn of(level: Level, family: Family) -> Option<Self> {
        let is_five = family == Family::Five;
        // `benches/src/bin/levels.rs` measures the steps between these.
        let (sharp_quarters, depth, multi_pv, noise) = match level {
            Level::Beginner => (0, 1, 4, 100),
            Level::Easy if is_five => (0, 2, 4, 60),
            Level::Easy if family == Family::SeveralStones => (0, 2, 4, 150),
            Level::Easy => (0, 2, 4, 220),
            Level::Medium if is_five => (3, 3, 3, 280),
            Level::Medium if family == Family::SeveralStones => (0, 4, 4, 90),
            Level::Medium => (0, 4, 4, 130),
            Level::Hard if is_five => (4, 5, 6, 200),
            Level::Hard if family == Family::SeveralStones => (4, 2, 3, 35),
            Level::Hard => (4, 8, 4, 140),
            Level::Full => return None,
        };
        Some(Self { sharp_quarters, depth, multi_pv, noise })
    }

    /// Starts the clock for a move.
    pub(crate) fn meter(skill: Option<Self>, sight: Sight, limit: Limit<'_>) -> Meter<'_> {
        let limit = limit.or_time(Engine::DEFAULT_TIME);
        let is_lapse = |skill: Self| skill.sharp_quarters > 0 && sight == Sight::Plain;
        let depth = |skill| if is_lapse(skill) { Self::LAPSE_DEPTH } else { skill.depth };
        Meter::start(skill.map_or(limit, |skill| limit.capped(depth(skill), Some(Self::NODES))))
    }

    pub(crate) fn sight(skill: Option<Self>, rng: &mut Rng) -> Sight {
        let is_sharp = skill.is_none_or(|skill| rng.below(4) < skill.sharp_quarters);
        if is_sharp { Sight::Threats } else { Sight::Plain }
    }

    /// One of the lines, of which there is at least one.
    pub(crate) fn pick<M>(
        skill: Option<Self>,
        mut lines: Vec<Analysis<M>>,
        rng: &mut Rng,
    ) -> Analysis<M> {
        // Until an iteration is finished, only the first is known to be safe.
        let Some(skill) = skill.filter(|_| lines[0].depth > 0) else { return lines.swap_remove(0) };
        let noisy = |analysis: &Analysis<M>| match analysis.score.value() {
            value if score::is_decided(value) => value,
            value => value + rng.below(skill.noise) as i32,
        };
        let values: Vec<_> = lines.iter().map(noisy).collect();
        let best = (0..lines.len()).rev().max_by_key(|&index| values[index]);
        lines.swap_remove(best.unwrap_or(0))
    }
}
