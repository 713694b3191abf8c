//! The games of one thread, and one round of their searches.

use super::error::SearchError;
use super::game::{Descent, Leaf, Scratch};
use super::group::{Descents, Group};
use super::replay::{Rows, View};
use super::settings::Settings;
use fearless_simd::{Level, dispatch};
use kinarow_core::Element;
use std::mem;

/// A value may be out of range by so much, as in half precision.
const VALUE_TOLERANCE: f32 = 0.01;

/// The alignment keeps two threads' parts out of one cache line.
#[repr(align(128))]
pub(super) struct Part {
    pub(super) groups: Vec<Group>,
    pub(super) scratch: Scratch,
    /// The number of games that are not at the end of their search.
    pub(super) active: usize,
    /// The leaf of each row that the network has, and their masks, since the network may overwrite
    /// its own.
    pub(super) rows: Vec<Leaf>,
    masks: Vec<bool>,
    /// Those leaves, while the next are found.
    answered: Vec<Leaf>,
    descents: Descents,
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
    pub(super) fn new(groups: Vec<Group>) -> Self {
        let (scratch, descents) = (Scratch::new(), [Descent::NEW; _]);
        let (active, rows, masks, answered) = Default::default();
        Self { groups, scratch, active, rows, masks, answered, descents, outcome: Ok(()) }
    }

    pub(super) fn games(&self) -> usize {
        self.groups.iter().map(|group| group.games.len()).sum()
    }

    /// The most rows that the next round can have.
    pub(super) fn room(&self, settings: &Settings) -> usize {
        self.active * settings.leaves()
    }

    /// Backs the answers up and finds the next leaves, group by group, so that a tree is brought into
    /// the cache once.
    pub(super) fn advance<T: Element>(
        &mut self,
        settings: &Settings,
        view: &View,
        round: Round<T>,
    ) -> Result<(), SearchError> {
        let Round { first_row, logits, values, observations, masks } = round;
        check_values(values, first_row)?;
        mem::swap(&mut self.rows, &mut self.answered);
        self.rows.clear();
        self.active = 0;
        let (level, actions) = (Level::new(), view.actions());
        let policies = logits.chunks_exact(actions).zip(self.masks.chunks_exact(actions));
        let mut answers = self.answered.iter().zip(values).zip(policies);
        let mut rows = Rows { view, observations, masks, leaves: &mut self.rows };
        let (mut later, scratch) = (&mut self.groups[..], &mut self.scratch);
        while let Some(group) = later.split_off_first_mut() {
            let next = later.first();
            if !dispatch!(level, simd => group.back_up(simd, &mut answers, next, settings, scratch))
            {
                let row = first_row + self.answered.len() - answers.len() - 1;
                return Err(SearchError::Logits { row });
            }
            self.active += group.find_leaves(&mut self.descents, next, settings, &mut rows);
        }
        self.masks.clear();
        self.masks.extend(&rows.masks[..rows.leaves.len() * actions]);
        Ok(())
    }
}

fn check_values(values: &[f32], first_row: usize) -> Result<(), SearchError> {
    let is_valid = |value: &f32| value.abs() <= 1.0 + VALUE_TOLERANCE;
    // A loop with no way out vectorises.
    if values.iter().fold(true, |are_valid, value| are_valid & is_valid(value)) {
        return Ok(());
    }
    let row = values.iter().take_while(|value| is_valid(value)).count();
    Err(SearchError::Value { row: first_row + row, value: values[row] })
}
