//! The score of a match.

use crate::referee::{Played, Usage};
use kinarow_core::Player;
use std::fmt;

/// Each pair is for the first program and the second.
#[derive(Default)]
pub(crate) struct Tally {
    wins: [u32; 2],
    draws: u32,
    faults: [u32; 2],
    usage: [Usage; 2],
}

impl Tally {
    /// Counts a game in which the first program had this colour.
    pub(crate) fn add(&mut self, played: &Played, colour: Player) {
        self.draws += u32::from(played.outcome.winner().is_none());
        for (program, colour) in [colour, colour.opponent()].into_iter().enumerate() {
            let won = played.outcome.winner() == Some(colour);
            self.wins[program] += u32::from(won);
            self.faults[program] += u32::from(!won && played.fault.is_some());
            let (most, used) = (&mut self.usage[program], played.usage[colour]);
            most.slowest_move = most.slowest_move.max(used.slowest_move);
            most.memory = most.memory.max(used.memory);
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([wins, losses], draws) = (self.wins, self.draws);
        let games = f64::from(wins + losses + draws);
        let score = (f64::from(wins) + f64::from(draws) / 2.0) / games;
        let [low, high] = wilson_interval(score, games).map(|bound| 100.0 * bound);
        write!(
            f,
            "first program: {wins} won, {draws} drawn, {losses} lost: {:.1}%",
            100.0 * score
        )?;
        write!(f, " (95% interval {low:.0}% to {high:.0}%)")?;
        for (program, name) in ["first", "second"].into_iter().enumerate() {
            let Usage { slowest_move, memory } = self.usage[program];
            write!(f, "\n{name} program: {} forfeits", self.faults[program])?;
            write!(f, ", slowest move {} ms", slowest_move.as_millis())?;
            if let Some(bytes) = memory {
                write!(f, ", peak memory {} MB", bytes.div_ceil(1_000_000))?;
            }
        }
        Ok(())
    }
}

/// Unlike the usual margin, this one stays honest at a score near 100%.
fn wilson_interval(score: f64, games: f64) -> [f64; 2] {
    let spread = 1.96 * 1.96 / games;
    let margin = (spread * (score * (1.0 - score) + spread / 4.0)).sqrt();
    [-margin, margin].map(|margin| (score + spread / 2.0 + margin) / (1.0 + spread))
}

#[test]
fn the_interval_of_18_in_24_is_55_to_88_percent() {
    assert_eq!(wilson_interval(0.75, 24.0).map(|bound| (100.0 * bound).round()), [55.0, 88.0]);
}
