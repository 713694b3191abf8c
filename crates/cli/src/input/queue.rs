//! Games that have been read and wait for their turn.
//!
//! Reading has a thread of its own, so that a source that falls silent holds back no answer.

use super::game::Game;
use std::collections::VecDeque;
use std::io;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

/// The reading pauses at this many games, or this much text.
const MAX_GAMES: usize = 4096;
const MAX_BYTES: usize = 1 << 20;

pub(super) struct Queue {
    state: Mutex<State>,
    has_changed: Condvar,
}

#[derive(Default)]
struct State {
    games: VecDeque<Game>,
    bytes: usize,
    is_ended: bool,
    /// Whether a thread waits for a change. Waking one costs a system call.
    is_watched: bool,
}

impl State {
    /// One game never fills it, so that it can be seen whether there is a second.
    fn is_full(&self) -> bool {
        self.games.len() >= MAX_GAMES || self.bytes >= MAX_BYTES && self.games.len() > 1
    }
}

impl Queue {
    pub(super) fn start(
        games: impl Iterator<Item = Game> + Send + 'static,
    ) -> io::Result<Arc<Self>> {
        let queue = Arc::new(Self { state: Mutex::default(), has_changed: Condvar::new() });
        let own = queue.clone();
        thread::Builder::new().spawn(move || {
            for game in games {
                let mut state = own.wait_until(|state| !state.is_full(), Duration::MAX);
                state.bytes += game.text_len();
                state.games.push_back(game);
                own.announce(state);
            }
            let mut state = own.wait_until(|_| true, Duration::ZERO);
            state.is_ended = true;
            own.announce(state);
        })?;
        Ok(queue)
    }

    /// The number of games that wait, once there are `wanted`, or no more can come in time.
    pub(super) fn count(&self, wanted: usize, patience: Duration) -> usize {
        let is_known =
            |state: &State| state.games.len() >= wanted || state.is_ended || state.is_full();
        self.wait_until(is_known, patience).games.len()
    }

    /// So many games, or so many bytes of them. If they have not come yet: none, or all that there
    /// are if `fewer_will_do`.
    pub(super) fn take(&self, games: usize, bytes: usize, fewer_will_do: bool) -> Vec<Game> {
        let (mut state, mut taken) = (self.wait_until(|_| true, Duration::ZERO), Vec::new());
        if !(fewer_will_do || state.is_ended || state.games.len() >= games || state.bytes >= bytes)
        {
            return taken;
        }
        let before = state.bytes;
        while taken.len() < games
            && before - state.bytes < bytes
            && let Some(game) = state.games.pop_front()
        {
            state.bytes -= game.text_len();
            taken.push(game);
        }
        // The reader sleeps until it has room for a good stretch of work.
        if state.games.len() <= MAX_GAMES / 2 && state.bytes <= MAX_BYTES / 2 {
            self.announce(state);
        }
        taken
    }

    fn wait_until(
        &self,
        holds: impl Fn(&State) -> bool,
        patience: Duration,
    ) -> MutexGuard<'_, State> {
        let state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        if holds(&state) {
            return state;
        }
        let must_wait = |state: &mut State| {
            state.is_watched |= !holds(state);
            !holds(state)
        };
        let woken = self.has_changed.wait_timeout_while(state, patience, must_wait);
        woken.unwrap_or_else(PoisonError::into_inner).0
    }

    fn announce(&self, mut state: MutexGuard<'_, State>) {
        if std::mem::take(&mut state.is_watched) {
            drop(state);
            self.has_changed.notify_all();
        }
    }
}
