//! What the reader and the writer of psq files share.

use crate::league;
use crate::text::{is_space, strip_prefix_ignoring_case, trim};

/// Stands in for one name when only the other is known, since names come in pairs.
pub(crate) const UNKNOWN_NAME: &str = "?";

/// The status code of Gomocup's files.
pub(crate) const DEFAULT_STATUS: i32 = -1;

/// What a psq file holds besides the game. It is kept so that it can be written again.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Details {
    /// Milliseconds for each move.
    pub(crate) times: Vec<i32>,
    pub(crate) status: Option<i32>,
    /// Gomocup's number, which is not the winning colour, and the league's name.
    pub(crate) league: Option<(i32, String)>,
}

impl Details {
    /// Whether the trailer says more than the rule.
    pub(crate) fn has_tournament_data(&self) -> bool {
        let is_more = |(number, name): &(i32, String)| {
            *number != 0 || league::rules(name).and_then(league::name) != Some(name)
        };
        self.status.is_some_and(|code| code != DEFAULT_STATUS) || self.league.iter().any(is_more)
    }
}

/// What follows the word that opens a file, if this line has it.
pub(crate) fn after_keyword(line: &str) -> Option<&str> {
    strip_prefix_ignoring_case(trim(line), "Piskvorky").map(trim)
}

/// Whether this line opens a game, and is not just a title or a name that starts like one.
pub(crate) fn is_header(line: &str) -> bool {
    after_keyword(line).is_some_and(|rest| {
        let after_width = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        after_width.len() < rest.len() && trim(after_width).starts_with(['x', 'X', '×'])
    })
}

/// Whether this line has the shape of a move, sound or damaged, and so cannot be a name.
pub(crate) fn resembles_move(line: &str) -> bool {
    let numbers = line.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let is_numeric = |c: char| c.is_ascii_digit() || is_space(c) || ",;".contains(c);
    line.split(',').count() == 3 || (line.chars().all(is_numeric) && numbers.count() > 1)
}
