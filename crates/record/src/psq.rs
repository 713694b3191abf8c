//! What the reader and the writer of psq files share.

use crate::league;
use crate::text::{is_space, strip_prefix_ignoring_case, trim};
use kinarow_core::Player;
use serde::{Deserialize, Serialize};
use std::fmt;

/// Stands in for a name, since Piskvork takes the two lines after the moves for names.
pub(crate) const UNKNOWN_NAME: &str = "?";

/// The status code of Gomocup's files.
pub(crate) const DEFAULT_STATUS: i32 = -1;

/// What a person's name starts with. Piskvork takes any other for the path of a program.
const PERSON: &str = "homo-";

/// What a header says after the size, such as `11:0, 1`: what sits in each seat, and which began.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Seats(String);

impl Seats {
    pub(crate) fn of_header(header: &str) -> Self {
        let fields = header.split_once([',', ';']).map_or("", |(_, rest)| trim(rest));
        let is_plain = fields.bytes().all(|byte| matches!(byte, b'0'..=b':' | b',' | b' '));
        let is_sound = is_plain
            || fields
                .chars()
                .all(|c| matches!(c, '0'..='9' | ':' | ',' | ';' | '-') || is_space(c));
        if is_sound && fields.contains([':']) {
            Self(if is_plain { fields.into() } else { fields.replace(is_space, " ") })
        } else {
            Self::default()
        }
    }

    /// The colour in each seat. The names come in this order.
    pub(crate) fn players(&self) -> [Player; 2] {
        let second_began = self.0.rsplit([',', ';']).next().map(trim) == Some("1");
        if second_began { [Player::Second, Player::First] } else { Player::ALL }
    }

    /// What the name in each seat starts with.
    pub(crate) fn prefixes(&self) -> [&'static str; 2] {
        let mut kinds = self.0.split([':', ',', ';']).map(trim);
        [(); 2].map(|()| if kinds.next() == Some("0") { PERSON } else { "" })
    }
}

/// Two people, of whom the first began.
impl Default for Seats {
    fn default() -> Self {
        Self("0:0, 0".into())
    }
}

impl fmt::Display for Seats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// What a psq file holds besides the game. It is kept so that it can be written again.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Details {
    pub(crate) seats: Seats,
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
    line.bytes().filter(|&byte| byte == b',').count() == 2
        || (line.chars().all(is_numeric) && numbers.count() > 1)
}
