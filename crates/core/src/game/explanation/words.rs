//! An explanation in words.

use super::{Explanation, Shape, Threat};
use crate::rules::Rules;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

pub(super) fn of(explanation: &Explanation, rules: Rules) -> String {
    let Explanation { wins, loses, foul, makes, forks, blocks, blocks_fork, .. } = explanation;
    match foul {
        Some(foul) => return format!("is a foul ({foul})"),
        None if *wins => return "wins".into(),
        None if *loses => return "completes a line, and loses".into(),
        None => {}
    }
    let (made, mut blocked) = (names(makes, rules), names(blocks, rules));
    if let (Some(name), Some(Shape::OpenFour)) =
        (blocked.first_mut(), blocks.first().map(|it| it.shape))
    {
        name.insert_str(0, "one end of ");
    }
    blocked.extend(blocks_fork.then(|| "a fork".into()));
    let verbs = [(if *forks { "forks with" } else { "makes" }, &made), ("blocks", &blocked)];
    let clauses = verbs.into_iter().filter(|(_, names)| !names.is_empty());
    let clauses: Vec<_> =
        clauses.map(|(verb, names)| format!("{verb} {}", names.join(" and "))).collect();
    clauses.join(if made.len() + blocked.len() > 2 { ", and " } else { " and " })
}

/// Threats that are alike are counted, as in `two open threes`.
fn names(threats: &[Threat], rules: Rules) -> Vec<String> {
    let name = |alike: &[Threat]| {
        let Threat { shape, missing, .. } = alike[0];
        let open = if shape == Shape::Four { "" } else { "open " };
        let (count, s, verb) = match alike.len() {
            1 => (if open.is_empty() { "a" } else { "an" }.into(), "", "lacks"),
            count => (number(count), "s", "lack"),
        };
        match (rules.k(), missing) {
            (5, 1 | 2) => format!("{count} {open}{}{s}", number(5 - usize::from(missing))),
            (_, 1) => format!("{count} {open}line{s} that {verb} one stone"),
            _ => format!("{count} {open}line{s} that {verb} {} stones", number(missing.into())),
        }
    };
    threats.chunk_by(|a, b| (a.shape, a.missing) == (b.shape, b.missing)).map(name).collect()
}

fn number(count: usize) -> String {
    let word = count.checked_sub(2).and_then(|at| ["two", "three", "four"].get(at));
    word.map_or_else(|| count.to_string(), ToString::to_string)
}
