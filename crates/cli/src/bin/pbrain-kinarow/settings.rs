//! What `INFO` has said: the rule, and the limits of a search.

use crate::command::quoted;
use anyhow::{Result, bail};
use kinarow_core::Rules;
use kinarow_engine::{Engine, Limit};
use kinarow_record::GomocupRule;
use std::collections::BTreeMap;
use std::time::Duration;

const DEFAULT_TURN: Duration = Duration::from_secs(5);
/// Held back from each move for the pipe and the scheduler, besides a fiftieth of the time. A
/// very short turn gives up only a quarter of itself.
const MARGIN: Duration = Duration::from_millis(18);
/// A move takes at most this part of the game's remaining time.
const MOVES_TO_GO: u32 = 16;
/// Held back from the game's time, for moves that must be made at once.
const RESERVE: Duration = Duration::from_millis(200);
/// The program's memory without the engine's tables, generously.
const BASE_MEMORY: u64 = 16 << 20;
/// The tables take at most 2 to this power of KiB.
pub(crate) const MAX_HASH_POWER: u32 = 20;
/// What Yixin-Board calls renju. To Piskvork it is continuous play.
const YIXIN_RENJU: i64 = 2;

#[derive(Default)]
pub(crate) struct Settings {
    pub(crate) is_yixin: bool,
    /// Whether `INFO PV` lines are wanted. The first Yixin-Board would take them for moves.
    pub(crate) shows_win_rates: bool,
    rule: i64,
    turn: Option<Duration>,
    game: Option<Duration>,
    left: Option<Duration>,
    /// Whether `left` is our own reckoning, which ends with the game, and not the manager's word.
    is_reckoned: bool,
    increment: Duration,
    nodes: Option<u64>,
    depth: Option<u64>,
    memory: Option<u64>,
    hash_kib: Option<u64>,
    threads: Option<u64>,
    /// Values that were no numbers, by key. `INFO` has no reply, so they wait for a move request.
    objections: BTreeMap<String, String>,
}

impl Settings {
    pub(crate) fn set(&mut self, key: String, value: &str) {
        let assign: fn(&mut Self, i64) = match key.as_str() {
            "rule" => |settings, rule| settings.rule = rule,
            "show_detail" => |settings, level| settings.shows_win_rates = level >= 2,
            "timeout_turn" => |settings, ms| settings.turn = Some(milliseconds(ms)),
            "timeout_match" => |settings, ms| {
                let game = (ms != 0).then_some(milliseconds(ms));
                if std::mem::replace(&mut settings.game, game) != game {
                    settings.end_game();
                }
            },
            "time_left" => |settings, ms| {
                (settings.left, settings.is_reckoned) = (Some(milliseconds(ms)), false)
            },
            "max_memory" => |settings, bytes| settings.memory = positive(bytes),
            "hash_size" => |settings, kib| settings.hash_kib = positive(kib),
            "thread_num" => |settings, threads| settings.threads = positive(threads),
            "time_increment" => |settings, ms| settings.increment = milliseconds(ms),
            "max_node" => |settings, nodes| settings.nodes = positive(nodes),
            "max_depth" => |settings, depth| settings.depth = positive(depth),
            _ => return,
        };
        self.objections.remove(&key);
        match value.parse::<i128>() {
            Ok(number) => assign(self, number.clamp(i64::MIN.into(), i64::MAX.into()) as i64),
            Err(_) => drop(self.objections.insert(key, quoted(value))),
        }
    }

    /// The rules on 15x15, unless there is an objection to raise. A bad number is raised once.
    pub(crate) fn rules(&mut self) -> Result<Rules> {
        if let Some((key, value)) = std::mem::take(&mut self.objections).pop_first() {
            bail!("INFO {key} needs a whole number, not {value}");
        }
        if self.is_yixin && self.rule == YIXIN_RENJU {
            return Ok(Rules::RENJU);
        }
        let Some(rule) = GomocupRule::from_number(self.rule) else {
            let known: Vec<_> = GomocupRule::ALL.iter().map(ToString::to_string).collect();
            bail!("INFO rule {} is not supported; these are: {}", self.rule, known.join(", "));
        };
        Ok(rule.rules())
    }

    pub(crate) fn table_bytes(&self) -> usize {
        let allowed = self.memory.map_or(u64::MAX, |bytes| bytes.saturating_sub(BASE_MEMORY) / 2);
        let asked = self.hash_kib.map(|kib| kib.min(1 << MAX_HASH_POWER) << 10);
        allowed.min(asked.unwrap_or(Engine::DEFAULT_MEMORY as u64)) as usize
    }

    pub(crate) fn threads(&self) -> usize {
        self.threads.map_or(1, |threads| threads.try_into().unwrap_or(usize::MAX))
    }

    /// The limits other than time.
    pub(crate) fn limit(&self) -> Limit<'static> {
        let mut limit = Limit::new();
        limit.depth = self.depth.map(|depth| depth.try_into().unwrap_or(u32::MAX));
        limit.nodes = self.nodes;
        limit
    }

    pub(crate) fn thinking_time(&self) -> Duration {
        let turn = self.turn.unwrap_or(DEFAULT_TURN);
        let share = self.game_time_left().map_or(Duration::MAX, |left| {
            let spare = left.saturating_sub(RESERVE);
            // The increment comes only after the move.
            (spare / MOVES_TO_GO + self.increment).min(spare / 2)
        });
        (turn - turn / 50).saturating_sub(MARGIN.min(turn / 4)).min(share)
    }

    /// Keeps the game's clock after a move, for managers that do not send `time_left`.
    pub(crate) fn spend(&mut self, time: Duration) {
        self.left = self
            .game_time_left()
            .map(|left| left.saturating_sub(time).saturating_add(self.increment));
        self.is_reckoned = true;
    }

    /// Winds the clock up after a game.
    pub(crate) fn end_game(&mut self) {
        self.left.take_if(|_| self.is_reckoned);
    }

    /// With increments, `time_left` grows past `timeout_match`.
    fn game_time_left(&self) -> Option<Duration> {
        self.left.or(self.game)
    }
}

/// 0 and -1 mean no limit.
fn positive(number: i64) -> Option<u64> {
    (number > 0).then_some(number as u64)
}

fn milliseconds(count: i64) -> Duration {
    Duration::from_millis(count.max(0) as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn told(infos: &str) -> Settings {
        let mut settings = Settings::default();
        for (key, value) in infos.split(", ").filter_map(|info| info.split_once(' ')) {
            settings.set(key.into(), value);
        }
        settings
    }

    #[test]
    fn time_left_is_the_clock_whatever_the_match_allows() {
        for (infos, ms) in [
            ("timeout_match 0", 4882),
            ("timeout_match 1000", 50),
            ("timeout_match 1000, time_left 32200", 2000),
            ("time_left 32200, timeout_match 1000", 2000),
            ("timeout_match 0, time_left 300", 6),
            ("time_left 200", 0),
            ("timeout_turn 100", 80),
            ("time_left 32200, timeout_turn 1000", 962),
            ("time_left 32200, time_increment 500", 2500),
            ("time_left 400, time_increment 5000", 100),
        ] {
            assert_eq!(told(infos).thinking_time().as_millis(), ms, "{infos}");
        }
    }

    #[test]
    fn our_own_reckoning_ends_with_the_game() {
        let mut settings = told("timeout_match 32200");
        settings.spend(Duration::from_secs(16));
        settings.set("timeout_match".into(), "32200");
        assert_eq!(settings.thinking_time().as_millis(), 1000);
        settings.end_game();
        assert_eq!(settings.thinking_time().as_millis(), 2000);
    }

    #[test]
    fn the_tables_keep_within_every_limit() {
        assert_eq!(told("hash_size 262144").table_bytes(), 256 << 20);
        assert_eq!(told("hash_size 99999999999999999999").table_bytes(), 1 << 30);
        assert_eq!(told("hash_size 262144, max_memory 33554432").table_bytes(), 8 << 20);
    }
}
