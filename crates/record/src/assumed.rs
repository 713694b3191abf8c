//! What a reader had to assume about a game. No writer states it as a fact.

use crate::record::Record;
use crate::warning::Warning;
use kinarow_core::renju::{Foul, MAX_STEPS};
use kinarow_core::{Arrangement, Board, Direction, Grid, Player, Rules, Stones};

/// The words of a table's column `assumed`.
const RULES: &str = "rules";
const COLOURS: &str = "colours";

impl Record {
    /// Whether the game is gomoku only for want of a rule that we know.
    pub(crate) fn is_rule_a_guess(&self) -> bool {
        let is_unknown = |warning: &Warning| matches!(warning, Warning::UnknownRule(_));
        self.is_rule_assumed || self.warnings.iter().any(is_unknown) && self.is_gomoku()
    }

    fn is_gomoku(&self) -> bool {
        self.rules == Rules::GOMOKU.with_size(self.rules.size())
    }

    pub(crate) fn is_name_order_a_guess(&self) -> bool {
        self.warnings.contains(&Warning::NameOrder)
    }

    /// The name of one side, if it is known to be that side's.
    pub(crate) fn stated_name(&self, player: Player) -> Option<&str> {
        self.name(player).filter(|_| !self.is_name_order_a_guess())
    }

    /// A word for each guess, as a table lists them.
    pub(crate) fn guesses(&self) -> impl Iterator<Item = &'static str> {
        let rules = self.is_rule_a_guess().then_some(RULES);
        rules.into_iter().chain(self.is_name_order_a_guess().then_some(COLOURS))
    }

    /// Takes back the [`guesses`](Self::guesses) of a table's row.
    pub(crate) fn restore_guesses(&mut self, words: &str, is_game_named: bool) {
        let has = |wanted| words.split_whitespace().any(|word| word == wanted);
        self.is_rule_assumed |= has(RULES) && !is_game_named && self.is_gomoku();
        self.warnings.extend(has(COLOURS).then_some(Warning::NameOrder));
    }

    /// Brings [`Warning::DependsOnRule`] up to date with the moves.
    pub(crate) fn weigh_assumed_rule(&mut self) {
        if self.is_rule_a_guess() {
            self.warnings.retain(|warning| !matches!(warning, Warning::DependsOnRule { .. }));
            self.warnings.extend(self.doubtful_last_move());
        }
    }

    /// The warning for a last move that standard gomoku or renju would judge otherwise.
    fn doubtful_last_move(&self) -> Option<Warning> {
        let (mut stones, mut mover) = (Arrangement::new(self.rules.size()), Player::Second);
        if self.setup.is_some() {
            let mut start = Grid::new(self.rules);
            self.set_up(&mut start).ok()?;
            (stones, mover) = (Arrangement::of(&start), start.to_move().opponent());
        }
        for mv in &self.moves {
            mover = mover.opponent();
            stones.place(mv.cell()?, mover).ok()?;
        }
        let cell = self.moves.last()?.cell()?;
        let lengths = Direction::ALL.map(|way| stones.run(cell, way).map_or(0, |run| run.length()));
        let foul = if lengths.contains(&self.rules.k()) {
            return None;
        } else if lengths.iter().any(|&length| length > self.rules.k()) {
            Foul::Overline
        } else {
            Rules::RENJU.with_size(stones.size()).foul(&stones, mover, cell, MAX_STEPS).ok()??
        };
        Some(Warning::DependsOnRule { cell, foul })
    }
}
