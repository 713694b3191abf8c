//! A tree for each game of a batch, with all their leaves in one call of a network.

mod error;
mod game;
mod group;
mod part;
mod replay;
mod run;
mod settings;
mod workers;

pub use error::SearchError;
pub use run::{Found, Run};
pub use settings::{Method, Settings};

use crate::forest::{MOST_TREES, Share};
use group::Group;
use kinarow_batch::Batch;
use kinarow_core::{Element, Fouls, splitmix};
use part::Part;
use replay::{Position, View};
use std::fmt;
use workers::Workers;

/// A tree search for your own network, under any rules.
///
/// ```
/// use kinarow_batch::{Batch, Fouls, Rules};
/// use kinarow_mcts::{Leaves, Search, SearchError, Settings};
///
/// let mut batch = Batch::new(Rules::CONNECT4, 1);
/// for column in [2, 2, 3, 3, 4, 4] {
///     batch.step(&[column]).unwrap();
/// }
/// let mut search = Search::new(Settings::default())?;
/// // The logits and the values are 0 until the network writes others.
/// let found = search.run(&batch, Fouls::LeftOut, |_: Leaves<f32>| Ok::<_, SearchError>(()))?;
/// assert_eq!((found.actions[0], found.values[0]), (1, 1.0));
/// # Ok::<(), SearchError>(())
/// ```
pub struct Search {
    settings: Settings,
    /// The runs that were finished. With the seed, it decides the noise of the next.
    runs: u64,
    /// What the trees were grown for, and whether the last run left them whole.
    view: Option<View>,
    is_whole: bool,
    parts: Vec<Part>,
}

/// One call of the network: `M` positions, none of them finished, with `A` actions each.
#[derive(Debug)]
#[non_exhaustive]
pub struct Leaves<'a, T> {
    /// `M` observations, in the batch's [encoding](Batch::encoding).
    pub observations: &'a [T],
    /// `M * A` booleans, for the legal actions.
    pub masks: &'a [bool],
    /// For the network to fill: `M * A` logits. Those of illegal actions do not count.
    pub logits: &'a mut [f32],
    /// For the network to fill: `M` values for the side to move, from -1 to 1.
    pub values: &'a mut [f32],
}

impl Search {
    /// A search with no trees yet, unless a setting is out of range.
    pub fn new(settings: Settings) -> Result<Self, SearchError> {
        Self::resume(settings, 0)
    }

    /// As [`new`](Self::new), with the noise that would follow so many [`runs`](Self::runs).
    pub fn resume(settings: Settings, runs: u64) -> Result<Self, SearchError> {
        settings.check()?;
        Ok(Self { settings, runs, view: None, is_whole: false, parts: Vec::new() })
    }

    /// The settings.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The number of runs that have been finished.
    pub fn runs(&self) -> u64 {
        self.runs
    }

    /// The bytes that the trees hold.
    pub fn bytes(&self) -> usize {
        self.parts.iter().flat_map(|part| &part.groups).map(|group| group.forest.bytes()).sum()
    }

    /// Drops the trees. Call it when the network has changed, since they hold its old answers.
    pub fn clear(&mut self) {
        self.parts.clear();
    }

    /// Searches each game of a batch. Its tree is kept if the game has gone on from the position that
    /// was last searched at its index, by up to eight moves. An error drops the trees.
    pub fn run<T: Element, E: From<SearchError>>(
        &mut self,
        batch: &Batch,
        fouls: Fouls,
        mut network: impl FnMut(Leaves<'_, T>) -> Result<(), E>,
    ) -> Result<Found, E> {
        let (width, actions) = (batch.encoding().values(), batch.rules().action_count() as usize);
        let mut run = self.start(batch, fouls)?;
        let most = run.room();
        let (mut observations, mut masks) = (zeros(most, width)?, zeros(most, actions)?);
        let (mut logits, mut values, mut rows) = (zeros(most, actions)?, zeros(most, 1)?, 0);
        while let room @ 1.. = run.room() {
            rows = run.advance(
                (&logits[..rows * actions], &values[..rows]),
                &mut observations[..room * width],
                &mut masks[..room * actions],
            )?;
            if rows > 0 {
                network(Leaves {
                    observations: &observations[..rows * width],
                    masks: &masks[..rows * actions],
                    logits: &mut logits[..rows * actions],
                    values: &mut values[..rows],
                })?;
            }
        }
        Ok(run.finish()?)
    }

    /// Begins what [`run`](Self::run) does. The batch is not needed afterwards.
    pub fn start(&mut self, batch: &Batch, fouls: Fouls) -> Result<Run<'_>, SearchError> {
        let view = View { encoding: batch.encoding().clone(), fouls };
        let games = self.parts.iter().map(Part::games).sum::<usize>();
        if !self.is_whole || games != batch.len() || self.view.as_ref() != Some(&view) {
            self.plant(batch)?;
        }
        let Self { settings, runs, parts, is_whole, .. } = self;
        let workers = Workers::new(parts.len()).ok_or(SearchError::Threads(settings.threads))?;
        let (view, seed) = (self.view.insert(view), splitmix(splitmix(settings.seed) ^ *runs));
        let history = view.encoding.history();
        *is_whole = false;
        let position = |index| Position {
            board: batch.board(index).expect("the batch has so many games"),
            last_moves: batch.last_moves(index).take(history).collect(),
            history,
        };
        workers.each(parts.iter_mut(), |Part { groups, scratch, active, .. }| {
            *active =
                groups.iter_mut().map(|group| group.start(position, seed, settings, scratch)).sum();
        });
        Ok(Run { settings, view, parts, workers, rows: 0, runs, is_whole })
    }

    /// Makes an empty tree for each game.
    fn plant(&mut self, batch: &Batch) -> Result<(), SearchError> {
        let (Settings { simulations, threads, memory, .. }, games) = (self.settings, batch.len());
        let (rules, actions) = (batch.rules(), batch.rules().action_count() as usize);
        let children = actions.min(2 * simulations as usize + 2);
        let root = Share::of_root(actions, children);
        if root.saturating_mul(games) > memory {
            return Err(SearchError::Memory(root.saturating_mul(games)));
        }
        // A forest that grows is copied, so each is a small part of all memory.
        let trees = (games / 16).clamp(1, MOST_TREES);
        let each = games.div_ceil(threads).max(1);
        let part = |first: usize| {
            let end = games.min(first + each);
            let group = |at| {
                Group::new(
                    rules,
                    at,
                    trees.min(end - at),
                    Share::new(memory / games, actions, children),
                )
            };
            Part::new((first..end).step_by(trees).map(group).collect())
        };
        self.parts.clear();
        self.parts.extend((0..games).step_by(each).map(part));
        Ok(())
    }
}

fn zeros<T: From<bool> + Clone>(rows: usize, width: usize) -> Result<Vec<T>, SearchError> {
    let mut list = Vec::new();
    list.try_reserve_exact(rows.saturating_mul(width)).map_err(|_| SearchError::TooLarge(rows))?;
    list.resize(rows * width, false.into());
    Ok(list)
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("settings", &self.settings).finish_non_exhaustive()
    }
}
