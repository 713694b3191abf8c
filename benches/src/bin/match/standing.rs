//! The standing of a match.

use crate::openings::likeness;
use crate::referee::{Ending, Played, Usage};
use crate::sprt::Sprt;
use kinarow_batch::Score;
use kinarow_core::{Board, Player};
use std::collections::HashMap;
use std::fmt;

/// A match fails if more than one game in so many is forfeited.
const GAMES_TO_A_FORFEIT: u32 = 20;

/// Each array of two is for the first program and the second.
#[derive(Default)]
pub(crate) struct Standing {
    pub(crate) games: u32,
    score: Score,
    /// The games in the score that the first program lost, drew and won.
    results: [u32; 3],
    forfeits: [u32; 2],
    usage: [Usage; 2],
    /// The number of each game, by the first program's colour and the final position.
    seen: HashMap<(Player, u64), u32>,
    test: Option<Sprt>,
    /// The test's first answer stands, whatever the games that were still running bring.
    decision: Option<(bool, u32)>,
}

impl Standing {
    pub(crate) fn new(test: Option<Sprt>) -> Self {
        Self { test, ..Self::default() }
    }

    /// Counts and prints an opening's numbered games, by the first program's colour. Only a pair
    /// with no forfeit and no repeat goes into the score.
    pub(crate) fn add(&mut self, pair: &[(u32, Played); 2]) {
        let results = Player::ALL.map(|colour| self.add_game(&pair[colour], colour));
        if let [Some(as_black), Some(as_white)] = results {
            self.results[as_black] += 1;
            self.results[as_white] += 1;
            self.score.add(pair.each_ref().map(|(_, played)| played.outcome));
            let answer = self.test.and_then(|test| test.decide(self.score));
            self.decision = self.decision.or(answer.map(|answer| (answer, self.score.pairs())));
        }
    }

    /// The first program's half points, if the game counts.
    fn add_game(&mut self, (number, played): &(u32, Played), colour: Player) -> Option<usize> {
        self.games += 1;
        for (most, colour) in self.usage.iter_mut().zip([colour, colour.opponent()]) {
            most.slowest_move = most.slowest_move.max(played.usage[colour].slowest_move);
            most.memory = most.memory.max(played.usage[colour].memory);
        }
        let halves = played.outcome.winner().map_or(1, |winner| 2 * usize::from(winner == colour));
        let line = format!(
            "game {number}: {} as {} after {} stones ({})",
            ["lost", "drawn", "won"][halves],
            ["black", "white"][colour],
            played.game.board().stone_count(),
            played.ending
        );
        if let Ending::Forfeit(_) = played.ending {
            self.forfeits[halves / 2] += 1;
        } else {
            let first = *self.seen.entry((colour, likeness(&played.game))).or_insert(*number);
            if first != *number {
                println!("{line}, a repeat of game {first}");
                return None;
            }
        }
        println!("{line}");
        (!matches!(played.ending, Ending::Forfeit(_))).then_some(halves)
    }

    pub(crate) fn is_decided(&self) -> bool {
        self.decision.is_some()
    }

    /// Whether the forfeits are too many for a match of this length.
    pub(crate) fn is_spoilt(&self, games: u32) -> bool {
        self.forfeits.iter().sum::<u32>() > games / GAMES_TO_A_FORFEIT
    }

    fn write_score(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [lost, drawn, won] = self.results;
        let [low, high] = self.score.interval().map(|bound| 100.0 * bound);
        write!(f, "first program: {won} won, {drawn} drawn, {lost} lost: ")?;
        writeln!(f, "{:.1}% (95% interval {low:.0}% to {high:.0}%)", 100.0 * self.score.mean())?;
        writeln!(f, "pairs with 0, 0.5, 1, 1.5 and 2 points: {:?}", self.score.0)?;
        let Some(test) = self.test else { return Ok(()) };
        match self.decision {
            Some((true, pairs)) => writeln!(f, "test of {test}: passed after {pairs} pairs"),
            Some((false, pairs)) => writeln!(f, "test of {test}: failed after {pairs} pairs"),
            None => writeln!(f, "test of {test}: undecided"),
        }
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_spoilt(self.games) || self.score.pairs() == 0 {
            writeln!(f, "no score")?;
        } else {
            self.write_score(f)?;
        }
        let left_out = self.games / 2 - self.score.pairs();
        if left_out > 0 {
            writeln!(f, "pairs left out for a forfeit or a repeat: {left_out}")?;
        }
        for (program, name) in ["first", "second"].into_iter().enumerate() {
            let Usage { slowest_move, memory } = self.usage[program];
            write!(f, "{name} program: {} forfeits", self.forfeits[program])?;
            write!(f, ", slowest move {} ms", slowest_move.as_millis())?;
            if let Some(bytes) = memory {
                write!(f, ", peak memory {} MB", bytes.div_ceil(1_000_000))?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}
