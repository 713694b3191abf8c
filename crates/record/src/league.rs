//! Gomocup's names for its rules.

use crate::text::strip_prefix_ignoring_case;
use kinarow_core::Rules;

const LEAGUES: [(&str, Rules); 5] = [
    ("Freestyle", Rules::GOMOKU),
    ("Fastgame", Rules::GOMOKU),
    ("Standard", Rules::STANDARD),
    ("Renju", Rules::RENJU),
    ("Caro", Rules::CARO),
];

/// The rules of a league such as `Standard2`, on 15x15.
pub(crate) fn rules(league: &str) -> Option<Rules> {
    let found = LEAGUES.iter().find(|(name, _)| strip_prefix_ignoring_case(league, name).is_some());
    found.map(|&(_, rules)| rules)
}

/// The league that plays these rules, on whatever size.
pub(crate) fn name(rules: Rules) -> Option<&'static str> {
    let found = LEAGUES.iter().find(|(_, own)| own.with_size(rules.size()) == rules);
    found.map(|&(name, _)| name)
}
