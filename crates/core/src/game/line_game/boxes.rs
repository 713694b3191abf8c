//! The lines of a box of any number of dimensions.

use alloc::{vec, vec::Vec};

/// How many lines of `k` a box has, or [`usize::MAX`] if they cannot be counted.
pub(super) fn line_count(sides: &[usize], k: usize) -> usize {
    // Along each axis a line stays on one coordinate, rises or falls; but it cannot stay along all.
    let ways = |&side: &usize| side + 2 * (side + 1).saturating_sub(k);
    let cells = sides.iter().product();
    match sides.iter().map(ways).try_fold(1, usize::checked_mul) {
        _ if k == 1 => cells,
        Some(directed) => (directed - cells) / 2,
        None => usize::MAX,
    }
}

/// Each line as its first cell and the step to the next, with the cells numbered in C order.
pub(super) fn lines(sides: &[usize], k: usize) -> Vec<(u32, u32)> {
    let (mut lines, reach) = (vec![(0, 0)], k as i32 - 1);
    for side in sides.iter().map(|&side| side as i32).filter(|&side| side > 1) {
        let extend = |(start, step): (i32, i32)| {
            // Each line is taken the way in which its numbers rise.
            let signs = if k == 1 { 0..=0 } else { -step.signum()..=1 };
            let along =
                move |sign| (0..side).filter(move |at| (0..side).contains(&(at + sign * reach)));
            signs.flat_map(move |sign| {
                along(sign).map(move |at| (start * side + at, step * side + sign))
            })
        };
        lines = lines.into_iter().flat_map(extend).collect();
    }
    lines
        .into_iter()
        .filter(|&(_, step)| step > 0 || k == 1)
        .map(|(start, step)| (start as u32, step as u32))
        .collect()
}
