//! Which of the games that are read go on to the command.

use super::flags::one_of;
use super::game::Game;
use kinarow_core::Verdict;
use kinarow_record::{Filter, Seen};

const RESULTS: [(&str, Verdict); 4] = [
    ("first", Verdict::First),
    ("second", Verdict::Second),
    ("draw", Verdict::Draw),
    ("ongoing", Verdict::Ongoing),
];

#[derive(clap::Args)]
pub(super) struct Choice {
    /// Only games whose stones show this result, or one of several such as first,draw
    #[arg(long, value_name = "R", help_heading = "Filters", value_delimiter = ',', ignore_case = true, value_parser = one_of(RESULTS))]
    result: Vec<Verdict>,

    /// Only games in which one side has this name
    #[arg(long, value_name = "NAME", help_heading = "Filters", allow_hyphen_values = true)]
    player: Option<String>,

    /// Only games of at least N moves
    #[arg(long, value_name = "N", help_heading = "Filters")]
    min_length: Option<usize>,

    /// Only games of at most N moves
    #[arg(long, value_name = "N", help_heading = "Filters")]
    max_length: Option<usize>,

    /// Only games whose claimed result disagrees with the stones
    #[arg(long, help_heading = "Filters")]
    disputed: bool,

    /// Drop games that repeat an earlier one up to symmetry
    #[arg(long, help_heading = "Filters")]
    unique: bool,
}

impl Choice {
    /// The test for each game, in order. A game that cannot be tested goes on, so that the command
    /// reports it.
    pub(super) fn into_test(self) -> impl FnMut(&Game) -> bool {
        let mut filter = Filter::default();
        (filter.results, filter.player, filter.disputed) =
            (self.result, self.player, self.disputed);
        (filter.min_length, filter.max_length) = (self.min_length, self.max_length);
        let is_open = filter == Filter::default() && !self.unique;
        let mut seen = Seen::default();
        move |game| {
            is_open
                || game.whole_record().ok().is_none_or(|record| {
                    filter.admits(&record).unwrap_or(true)
                        && (!self.unique
                            || game.cut(record).ok().is_none_or(|cut| seen.insert(&cut)))
                })
        }
    }
}
