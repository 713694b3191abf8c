//! The tables that the search looks things up in, generated from the rules.

use super::features;
use super::line::{Lines, REACH};
use super::point::Point;
use super::shape::{Cross, Shape, ShapeTable};
use super::threat::{self, Threat};
use kinarow_core::{Direction, Player, Rules};
use std::sync::{Arc, Mutex, PoisonError};

/// What follows from one side's [`Cross`] on a cell.
#[derive(Clone, Copy, Default)]
pub(super) struct CrossThreat {
    pub(super) threat: Threat,
    pub(super) may_be_foul: bool,
}

const CROSSES: usize = 1 << u16::BITS;

pub(super) struct Patterns {
    pub(super) shapes: ShapeTable,
    /// How far along a line a stone changes shapes.
    pub(super) reach: i32,
    cross_threats: [Box<[CrossThreat; CROSSES]>; 2],
}

impl Patterns {
    /// They take milliseconds to build and depend on nothing but the rule's words, so all engines share them.
    pub(super) fn of(rules: Rules) -> Arc<Self> {
        static BUILT: Mutex<Vec<(Rules, Arc<Patterns>)>> = Mutex::new(Vec::new());
        let rules = rules.with_size(Rules::GOMOKU.size());
        let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, patterns)) = built.iter().find(|&&(own, _)| own == rules) {
            return Arc::clone(patterns);
        }
        Arc::clone(&built.push_mut((rules, Arc::new(Self::new(rules)))).1)
    }

    fn new(rules: Rules) -> Self {
        let cross_threats = Player::ALL.map(|owner| {
            let mut table: Vec<CrossThreat> = Vec::with_capacity(CROSSES);
            for cross in (0..=u16::MAX).map(Cross) {
                // The order of the directions means nothing, and this order comes first.
                let mut shapes = cross.shapes();
                shapes.sort_unstable();
                let twin = shapes.iter().fold(0, |bits, &shape: &Shape| bits << 4 | shape as usize);
                let known = table.get(twin).copied();
                table.push(known.unwrap_or_else(|| cross_threat(rules, cross, owner)));
            }
            table.try_into().unwrap_or_else(|_| unreachable!("each cross has a cross_threat"))
        });
        let ends_matter = Player::ALL.iter().any(|&player| !rules.counts_every_run(player));
        let reach = if ends_matter { REACH } else { REACH - 1 };
        Self { shapes: ShapeTable::new(rules), reach, cross_threats }
    }

    pub(super) fn cross_threat(&self, owner: Player, cross: Cross) -> &CrossThreat {
        &self.cross_threats[owner][usize::from(cross.0)]
    }

    /// The rows of all that an empty cell sees, from black's side.
    pub(super) fn rows(&self, lines: &Lines, point: Point) -> impl Iterator<Item = usize> {
        Direction::ALL.into_iter().flat_map(move |direction| {
            let segment = lines.stretch(point, direction).segment(0);
            let [behind, ahead] =
                [false, true].map(|way| features::ray_row(direction, segment, way));
            [behind, ahead, features::shapes_row(direction, self.shapes.get(segment))]
        })
    }
}

fn cross_threat(rules: Rules, cross: Cross, owner: Player) -> CrossThreat {
    let may_be_foul = threat::may_be_foul(rules, owner, cross);
    CrossThreat { threat: Threat::of(cross, may_be_foul), may_be_foul }
}
