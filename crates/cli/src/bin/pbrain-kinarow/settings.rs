//! What `INFO` has said: the rule, and the limits of time and memory.

use crate::command::quoted;
use anyhow::{Result, bail};
use kinarow_core::Rules;
use kinarow_engine::Engine;
use kinarow_record::GomocupRule;
use std::collections::BTreeMap;
use std::time::Duration;

const DEFAULT_TURN: Duration = Duration::from_secs(5);
/// Held back from each move for the pipe and the scheduler, besides a twentieth of the time.
const MARGIN: Duration = Duration::from_millis(50);
/// A move takes at most this part of the game's remaining time.
const MOVES_TO_GO: u32 = 16;
/// The program's memory without the engine's tables, generously.
const BASE_MEMORY: u64 = 16 << 20;

#[derive(Default)]
pub(crate) struct Settings {
    rule: i64,
    turn: Option<Duration>,
    game: Option<Duration>,
    left: Option<Duration>,
    /// Whether `left` is our own reckoning, which ends with the game, and not the manager's word.
    is_reckoned: bool,
    memory: Option<u64>,
    /// Values that were no numbers, by key. `INFO` has no reply, so they wait for a move request.
    objections: BTreeMap<String, String>,
}

impl Settings {
    pub(crate) fn set(&mut self, key: String, value: &str) {
        let assign: fn(&mut Self, i64) = match key.as_str() {
            "rule" => |settings, rule| settings.rule = rule,
            "timeout_turn" => |settings, ms| settings.turn = Some(milliseconds(ms)),
            "timeout_match" => |settings, ms| settings.game = Some(milliseconds(ms)),
            "time_left" => |settings, ms| {
                (settings.left, settings.is_reckoned) = (Some(milliseconds(ms)), false)
            },
            "max_memory" => |settings, bytes| settings.memory = (bytes > 0).then_some(bytes as u64),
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
        let Some(rule) = GomocupRule::from_number(self.rule) else {
            let known: Vec<_> = GomocupRule::ALL.iter().map(ToString::to_string).collect();
            bail!("INFO rule {} is not supported; these are: {}", self.rule, known.join(", "));
        };
        Ok(rule.rules())
    }

    pub(crate) fn table_bytes(&self) -> usize {
        let allowed = self.memory.map_or(u64::MAX, |bytes| bytes.saturating_sub(BASE_MEMORY) / 2);
        allowed.min(Engine::DEFAULT_MEMORY as u64) as usize
    }

    pub(crate) fn thinking_time(&self) -> Duration {
        let share = self.game_time_left().map_or(Duration::MAX, |left| left / MOVES_TO_GO);
        let time = self.turn.unwrap_or(DEFAULT_TURN).min(share);
        (time - time / 20).saturating_sub(MARGIN)
    }

    /// Keeps the game's clock, for managers that do not send `time_left`.
    pub(crate) fn spend(&mut self, time: Duration) {
        self.left = self.game_time_left().map(|left| left.saturating_sub(time));
        self.is_reckoned = true;
    }

    /// Winds the clock up after a game.
    pub(crate) fn end_game(&mut self) {
        self.left.take_if(|_| self.is_reckoned);
    }

    fn game_time_left(&self) -> Option<Duration> {
        let known = self.left.into_iter().chain(self.game);
        known.min().filter(|_| self.game != Some(Duration::ZERO))
    }
}

fn milliseconds(count: i64) -> Duration {
    Duration::from_millis(count.max(0) as u64)
}

#[test]
fn the_tightest_word_on_the_clock_holds() {
    let mut settings = Settings::default();
    settings.set("timeout_match".into(), "160000");
    settings.spend(Duration::from_secs(159));
    settings.end_game();
    assert!(settings.thinking_time() > Duration::from_secs(4));
    settings.set("time_left".into(), "200");
    settings.end_game();
    assert_eq!(settings.thinking_time(), Duration::ZERO);
    settings.set("time_left".into(), "100000");
    settings.set("timeout_match".into(), "300");
    assert_eq!(settings.thinking_time(), Duration::ZERO);
}
