//! The games of one thread, and one round of their searches.

use super::error::SearchError;
use super::game::{Game, Leaf, Scratch};
use super::replay::View;
use super::settings::Settings;
use kinarow_core::Element;
use std::mem;

/// A value may be out of range by so much, as in half precision.
const VALUE_TOLERANCE: f32 = 0.01;

/// The games that descend together, a step each in turn, while their next nodes come from memory.
const GROUP: usize = 16;

/// The alignment keeps two threads' parts out of one cache line.
#[repr(align(128))]
pub(super) struct Part {
    /// The index in the batch of its first game.
    pub(super) first: usize,
    pub(super) games: Vec<Game>,
    pub(super) scratch: Scratch,
    /// The games that are not at the end of their search, in order.
    pub(super) active: Vec<usize>,
    /// The game and the leaf of each row that the network has, and their masks, since the network
    /// may overwrite its own.
    pub(super) rows: Vec<(usize, Leaf)>,
    masks: Vec<bool>,
    /// Those rows, while the next are found.
    answered: Vec<(usize, Leaf)>,
    pub(super) outcome: Result<(), SearchError>,
}

/// A part's share of the arrays of a round.
pub(super) struct Round<'a, T> {
    /// The row in the whole call of the first of these answers.
    pub(super) first_row: usize,
    pub(super) logits: &'a [f32],
    pub(super) values: &'a [f32],
    pub(super) observations: &'a mut [T],
    pub(super) masks: &'a mut [bool],
}

impl Part {
    pub(super) fn new(first: usize, games: Vec<Game>) -> Self {
        let (active, rows, masks, answered) = Default::default();
        Self {
            first,
            games,
            scratch: Scratch::new(),
            active,
            rows,
            masks,
            answered,
            outcome: Ok(()),
        }
    }

    /// The most rows that the next round can have.
    pub(super) fn room(&self, settings: &Settings) -> usize {
        self.active.len() * settings.leaves()
    }

    /// Backs the answers up and finds the next leaves, group by group, so that a tree is brought into
    /// the cache once.
    pub(super) fn advance<T: Element>(
        &mut self,
        settings: &Settings,
        view: &View,
        mut round: Round<T>,
    ) -> Result<(), SearchError> {
        mem::swap(&mut self.rows, &mut self.answered);
        self.rows.clear();
        let (active, actions) = (mem::take(&mut self.active), view.actions());
        let (mut row, mut going, mut count) = (0, [0; GROUP], 0);
        self.active.reserve(active.len());
        for (start, group) in (0..).step_by(GROUP).zip(active.chunks(GROUP)) {
            for (place, &index) in (start..).zip(group) {
                if let Some(&later) = active.get(place + GROUP) {
                    self.games[later].prefetch(actions);
                }
                while self.answered.get(row).is_some_and(|&(own, _)| own == index) {
                    self.evaluate(row, settings, actions, &round)?;
                    row += 1;
                }
                going[count] = index;
                count += usize::from(self.games[index].begin_descent(false, settings));
            }
            while count > 0 {
                for place in 0..mem::take(&mut count) {
                    let index = going[place];
                    going[count] = index;
                    count += usize::from(self.games[index].descend(settings, &mut self.scratch));
                }
            }
            for &index in group {
                self.collect(index, settings, view, &mut round);
            }
        }
        self.masks.clear();
        self.masks.extend(&round.masks[..self.rows.len() * actions]);
        Ok(())
    }

    #[inline(always)]
    fn evaluate<T>(
        &mut self,
        row: usize,
        settings: &Settings,
        actions: usize,
        round: &Round<T>,
    ) -> Result<(), SearchError> {
        let ((index, leaf), value) = (self.answered[row], round.values[row]);
        let (game, span) = (&mut self.games[index], row * actions..(row + 1) * actions);
        if value.is_nan() || value.abs() > 1.0 + VALUE_TOLERANCE {
            return Err(SearchError::Value { row: round.first_row + row, value });
        }
        if settings.leaves() > 1 {
            game.tree.add_virtual_loss(leaf.id, -1.0);
        }
        let answer = (&round.logits[span.clone()], &self.masks[span], value.clamp(-1.0, 1.0));
        let are_valid = game.evaluate(leaf, answer, settings, &mut self.scratch);
        are_valid.then_some(()).ok_or(SearchError::Logits { row: round.first_row + row })
    }

    /// Writes the rows of a game's next leaves.
    #[inline(always)]
    fn collect<T: Element>(
        &mut self,
        index: usize,
        settings: &Settings,
        view: &View,
        round: &mut Round<T>,
    ) {
        let (game, first) = (&mut self.games[index], self.rows.len());
        let (actions, values) = (view.actions(), view.encoding.values());
        for row in first..first + settings.leaves() {
            let observation = &mut round.observations[row * values..][..values];
            let out = (observation, &mut round.masks[row * actions..][..actions]);
            let Some(leaf) = game.next_leaf(row > first, (settings, view), &mut self.scratch, out)
            else {
                break;
            };
            if settings.leaves() > 1 {
                game.tree.add_virtual_loss(leaf.id, 1.0);
            }
            self.rows.push((index, leaf));
        }
        if self.rows.len() > first || game.is_searching() {
            self.active.push(index);
        }
    }
}
