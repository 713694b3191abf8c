//! What the solver gains from knowing that a game's lines are those of a box.

use kinarow_core::spans::Point;
use kinarow_core::{Board, Grid, LineGame, Move, Rules, Size, Stones, Variant};

/// With more axes, the symmetries are too many to test at a node. Four have 384.
const MOST_AXES_TO_TURN: usize = 4;

/// A box with every line of k.
pub(super) struct Cuboid {
    sides: Vec<usize>,
    k: usize,
}

impl Cuboid {
    pub(super) fn of(game: &LineGame) -> Option<Self> {
        let (sides, k) = (game.shape().to_vec(), game.lines().next()?.len());
        let is_box = sides.len() > 1 && LineGame::new_box(&sides, k).ok()?.lines().eq(game.lines());
        is_box.then_some(Self { sides, k })
    }

    /// The position as an ordinary board, if the box is flat. Its cells keep their numbers as indices.
    pub(super) fn to_board(&self, game: &LineGame) -> Option<Grid> {
        let &[height, width] = &self.sides[..] else { return None };
        let size = Size::new(width as u16, height as u16).ok()?;
        let rules = Rules::new(size, self.k as u16).ok()?;
        let mut board =
            Grid::new(if game.has_gravity() { rules.with(Variant::Gravity).ok()? } else { rules });
        for &cell in game.moves() {
            board.play(size.cell(cell as usize)?).ok()?;
        }
        Some(board)
    }

    /// For each symmetry but the identity, where each cell goes. A symmetry exchanges axes of one
    /// length, and reverses some.
    pub(super) fn symmetries(&self) -> Vec<Vec<u16>> {
        let sides: Vec<_> = self.sides.iter().copied().filter(|&side| side > 1).collect();
        if sides.len() > MOST_AXES_TO_TURN {
            return Vec::new();
        }
        // Each holds the axes that are taken as bits, and the images of the cells of the axes so far.
        let mut maps = vec![(0u32, vec![0u16])];
        for &side in &sides {
            let mut longer = Vec::new();
            for (taken, images) in &maps {
                let free = (0..sides.len()).filter(|&to| sides[to] == side && taken >> to & 1 == 0);
                for (to, is_reversed) in free.flat_map(|to| [(to, false), (to, true)]) {
                    let stride: usize = sides[to + 1..].iter().product();
                    let offset =
                        |at| (stride * if is_reversed { side - 1 - at } else { at }) as u16;
                    let images = images
                        .iter()
                        .flat_map(|&image| (0..side).map(move |at| image + offset(at)));
                    longer.push((taken | 1 << to, images.collect()));
                }
            }
            maps = longer;
        }
        maps.into_iter().skip(1).map(|(_, images)| images).collect()
    }
}

/// The number of a cell of [`Cuboid::to_board`].
pub(super) fn point(board: &Grid, mv: Move) -> Option<Point> {
    Some(board.size().index(mv.cell()?)? as Point)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    #[test]
    fn the_symmetries_of_a_box_keep_its_lines() {
        for (sides, count) in [(&[4, 4, 4][..], 48), (&[3, 4, 3], 16), (&[3, 1, 5], 4)] {
            let game = LineGame::new_box(sides, 3).unwrap();
            let symmetries = Cuboid::of(&game).unwrap().symmetries();
            assert_eq!(symmetries.iter().collect::<BTreeSet<_>>().len(), count - 1);
            let lines = |images: &[u16]| -> BTreeSet<BTreeSet<u16>> {
                game.lines()
                    .map(|line| line.iter().map(|&cell| images[cell as usize]).collect())
                    .collect()
            };
            let identity: Vec<_> = (0..game.cell_count() as u16).collect();
            assert!(symmetries.iter().all(|to| *to != identity && lines(to) == lines(&identity)));
        }
    }
}
