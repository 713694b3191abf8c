//! One search of a batch, round by round.

use super::error::SearchError;
use super::group::Group;
use super::part::{Part, Round};
use super::replay::View;
use super::settings::Settings;
use super::workers::Workers;
use kinarow_core::Element;
use std::fmt;

/// What a search has found for each of `N` games with `A` actions. A game that is over has action 0,
/// rows of zeros, and its result as the value.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Found {
    /// The `N` actions to play.
    pub actions: Vec<u32>,
    /// `N * A` probabilities for the network's policy to learn. If a move is proved to win, only such
    /// moves have any, and one that is proved to lose has none unless all do.
    pub policy: Vec<f32>,
    /// `N * A` visits, with those of a subtree that was kept.
    pub visits: Vec<u32>,
    /// The `N` mean values for the side to move, from -1 to 1. Those of proved positions are exact.
    pub values: Vec<f32>,
}

/// A search under way, for a caller that has the network's arrays in memory of its own.
/// [`Search::run`](crate::Search::run) is this loop:
///
/// 1. Call [`advance`](Self::advance), with no answers at first.
/// 2. Have the network answer the rows that it wrote, and go back to 1 while there is [`room`](Self::room).
/// 3. Call [`finish`](Self::finish).
pub struct Run<'a> {
    pub(super) settings: &'a Settings,
    pub(super) view: &'a View,
    pub(super) parts: &'a mut [Part],
    pub(super) workers: Workers,
    /// The rows of the last round.
    pub(super) rows: usize,
    /// The search's number of finished runs, and whether its trees can be used again.
    pub(super) runs: &'a mut u64,
    pub(super) is_whole: &'a mut bool,
}

impl Run<'_> {
    /// The rows that the next [`advance`](Self::advance) needs room for. At the end that is 0.
    pub fn room(&self) -> usize {
        match self.parts.iter().map(|part| part.room(self.settings)).sum() {
            1.. if self.settings.fixed_rows => self.games() * self.settings.leaves as usize,
            rows => rows,
        }
    }

    /// Takes the network's answers for the last rows, writes the next ones at the start of the two
    /// slices, and gives their number. That may be 0 before the end.
    pub fn advance<T: Element>(
        &mut self,
        (mut logits, mut values): (&[f32], &[f32]),
        observations: &mut [T],
        masks: &mut [bool],
    ) -> Result<usize, SearchError> {
        let (settings, view, room) = (self.settings, self.view, self.room());
        let (actions, width) = (self.view.actions(), view.encoding.values());
        self.parts.iter().try_for_each(|part| part.outcome.or(Err(SearchError::Unfinished)))?;
        check_length("logits", logits, self.rows * actions)?;
        check_length("values", values, self.rows)?;
        check_length("observations", observations, room.saturating_mul(width))?;
        check_length("masks", masks, room.saturating_mul(actions))?;

        let rooms: Vec<_> = self.parts.iter().map(|part| part.room(settings)).collect();
        let (mut rest, mut first_row) = ((&mut *observations, &mut *masks), 0);
        let jobs = self.parts.iter_mut().zip(&rooms).map_while(|(part, &room)| {
            let round = Round {
                first_row,
                logits: logits.split_off(..part.rows.len() * actions)?,
                values: values.split_off(..part.rows.len())?,
                observations: rest.0.split_off_mut(..room * width)?,
                masks: rest.1.split_off_mut(..room * actions)?,
            };
            first_row += part.rows.len();
            Some((part, round))
        });
        self.workers.each(jobs, |(part, round)| part.outcome = part.advance(settings, view, round));
        self.parts.iter().try_for_each(|part| part.outcome)?;

        let mut copy_rows = |from: usize, count: usize, to: usize| {
            observations.copy_within(from * width..(from + count) * width, to * width);
            masks.copy_within(from * actions..(from + count) * actions, to * actions);
        };
        let (mut start, mut rows) = (0, 0);
        for (part, room) in self.parts.iter().zip(rooms) {
            if start != rows {
                copy_rows(start, part.rows.len(), rows);
            }
            (start, rows) = (start + room, rows + part.rows.len());
        }
        self.rows = if settings.fixed_rows && rows > 0 { room } else { rows };
        (rows..self.rows).for_each(|row| copy_rows(0, 1, row));
        Ok(self.rows)
    }

    /// The results, once there is no more [`room`](Self::room).
    pub fn finish(self) -> Result<Found, SearchError> {
        if self.room() > 0 {
            return Err(SearchError::Unfinished);
        }
        let (games, actions) = (self.games(), self.view.actions());
        let (mut policy, mut visits) = (vec![0.0; games * actions], vec![0; games * actions]);
        let mut choices = vec![(0, 0.0); games];
        let each = self.parts.first().map_or(1, Part::games);
        let rows = policy.chunks_mut(each * actions).zip(visits.chunks_mut(each * actions));
        let jobs = self.parts.iter_mut().zip(choices.chunks_mut(each)).zip(rows);
        self.workers.each(jobs, |((part, choices), (policy, visits))| {
            let rows = policy.chunks_mut(actions).zip(visits.chunks_mut(actions));
            let mut results = choices.iter_mut().zip(rows);
            for Group { forest, games, .. } in &mut part.groups {
                for (game, (choice, (policy, visits))) in games.iter_mut().zip(&mut results) {
                    *choice = game.finish(forest, self.settings, policy, visits);
                }
            }
        });
        (*self.runs, *self.is_whole) = (self.runs.wrapping_add(1), true);
        let (actions, values) = choices.into_iter().unzip();
        Ok(Found { actions, policy, visits, values })
    }

    fn games(&self) -> usize {
        self.parts.iter().map(Part::games).sum()
    }
}

fn check_length<T>(name: &'static str, values: &[T], expected: usize) -> Result<(), SearchError> {
    let found = values.len();
    if found == expected { Ok(()) } else { Err(SearchError::Length { name, expected, found }) }
}

impl fmt::Debug for Run<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Run").field("room", &self.room()).finish_non_exhaustive()
    }
}
