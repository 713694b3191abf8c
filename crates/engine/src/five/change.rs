//! What a stone changes for the empty cells on its lines.

use super::features;
use super::line::Lines;
use super::patterns::Patterns;
use super::point::{POINTS, Point};
use super::shape::Cross;
use kinarow_core::{Direction, Player};

/// For each cell, what each side's stone would make there. All are dead where there is a stone.
pub(super) type Crosses = [[Cross; 2]; POINTS];

/// One cell's part of a move: enough to take it back, and to bring the network up to date later.
#[derive(Clone, Copy)]
pub(super) struct Change {
    pub(super) point: Point,
    pub(super) before: [Cross; 2],
    /// The network's row for the ray towards the stone, before the move and after it.
    pub(super) rays: [u16; 2],
    /// The same for the shapes on that line.
    pub(super) shapes: [u16; 2],
}

/// Updates the crosses for a stone that `lines` does not have yet, and lists each change: first that
/// of the stone's own cell.
#[inline(always)]
pub(super) fn place(
    (point, player): (Point, Player),
    (patterns, lines): (&Patterns, &Lines),
    crosses: &mut Crosses,
    changes: &mut Vec<Change>,
) {
    let before = std::mem::take(&mut crosses[point.index()]);
    changes.push(Change { point, before, rays: [0; 2], shapes: [0; 2] });
    // Each direction gets a loop of its own, in which its shifts are constants.
    let mut along = std::convert::identity(
        #[inline(always)]
        |direction| {
            let stretch = lines.stretch(point, direction);
            for steps in stretch.segment(0).gaps(patterns.reach) {
                let (point, old) = (point.step(direction, steps), stretch.segment(steps));
                let (new, before) = (old.with(-steps, player), crosses[point.index()]);
                let shapes = patterns.shapes.get(new);
                crosses[point.index()] =
                    [0, 1].map(|side| before[side].with(direction, shapes[side]));
                let shapes = [before.map(|cross| cross.along(direction)), shapes];
                changes.push(Change {
                    point,
                    before,
                    rays: [old, new]
                        .map(|line| features::ray_row(direction, line, steps < 0) as u16),
                    shapes: shapes.map(|shapes| features::shapes_row(direction, shapes) as u16),
                });
            }
        },
    );
    along(Direction::Horizontal);
    along(Direction::Vertical);
    along(Direction::Rising);
    along(Direction::Falling);
}
