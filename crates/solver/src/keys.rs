//! The solver's answers as the keys of `kinarow solve --json`, which Python and JavaScript share.

use crate::query::Query;
use crate::solution::{MoveValue, Solution, Unknown};
use crate::within::Within;
use kinarow_core::{Move, Player, Rules};
use serde::ser::{Serialize, SerializeMap, Serializer};

impl Query<'_> {
    /// The answer to this query in a form that serializes as the keys of `kinarow solve --json`.
    /// Which keys there are depends on what was asked.
    pub fn keys(self, rules: Rules, answer: &Result<Solution, Unknown>) -> impl Serialize {
        Keys { query: self, rules: Some(rules), answer }
    }

    /// As [`keys`](Self::keys), for a game of lines. It has no `rules`, and its moves are numbers.
    pub fn line_keys(self, answer: &Result<Solution<u32>, Unknown>) -> impl Serialize {
        Keys { query: self, rules: None, answer }
    }
}

struct Keys<'a, 'q, M> {
    query: Query<'q>,
    rules: Option<Rules>,
    answer: &'a Result<Solution<M>, Unknown>,
}

impl<M: Copy + Serialize> Serialize for Keys<'_, '_, M> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut map, solution) = (serializer.serialize_map(None)?, self.answer.as_ref().ok());
        if let Some(rules) = self.rules {
            map.serialize_entry("rules", &rules)?;
        }
        match solution {
            Some(solution) => map.serialize_entry("result", &solution.outcome)?,
            None => map.serialize_entry("result", "unknown")?,
        }
        if !self.query.is_weak {
            map.serialize_entry("plies", &solution.and_then(|solution| solution.plies))?;
        }
        map.serialize_entry("best", &solution.and_then(|solution| solution.best))?;
        let nodes = self.answer.as_ref().map_or_else(|unknown| unknown.nodes, |found| found.nodes);
        map.serialize_entry("nodes", &nodes)?;
        if self.query.has_all_moves {
            let values = solution.and_then(|solution| {
                let values = solution.all_moves.iter().map(|value| value.as_ref().ok());
                values.collect::<Option<Vec<_>>>()
            });
            map.serialize_entry("all_moves", &values)?;
        }
        map.end()
    }
}

/// As an entry of `all_moves`.
impl<M: Serialize> Serialize for MoveValue<M> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("move", &self.mv)?;
        map.serialize_entry("result", &self.outcome)?;
        if let Some(plies) = self.plies {
            map.serialize_entry("plies", &plies)?;
        }
        map.end()
    }
}

impl Serialize for Within {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut map, win) =
            (serializer.serialize_map(None)?, self.win.as_ref().ok().and_then(Option::as_ref));
        map.serialize_entry("rules", &self.rules)?;
        map.serialize_entry("result", &within_result(self.side, &self.win))?;
        let plies = win.filter(|win| win.is_least || !self.needs_least).map(|win| win.plies);
        map.serialize_entry("plies", &plies)?;
        map.serialize_entry("best", &win.and_then(|win| win.line.first()))?;
        map.serialize_entry("line", &win.map(|win| &win.line))?;
        map.serialize_entry("nodes", &self.nodes)?;
        if let Some(moves) = &self.all_moves {
            let keys = moves.iter().map(|found| MoveKeys {
                r#move: found.mv,
                result: within_result(self.side, &found.plies),
                plies: found.plies.ok().flatten(),
            });
            map.serialize_entry("all_moves", &keys.collect::<Vec<_>>())?;
        }
        map.end()
    }
}

#[derive(serde::Serialize)]
struct MoveKeys {
    r#move: Move,
    result: WithinResult,
    plies: Option<u32>,
}

#[derive(serde::Serialize)]
#[serde(rename_all = "lowercase")]
enum WithinResult {
    None,
    Unknown,
    #[serde(untagged)]
    Win(Player),
}

fn within_result<T>(side: Player, win: &Result<Option<T>, Unknown>) -> WithinResult {
    match win {
        Ok(Some(_)) => WithinResult::Win(side),
        Ok(None) => WithinResult::None,
        Err(_) => WithinResult::Unknown,
    }
}
