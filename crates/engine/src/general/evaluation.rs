//! Judges a stone by the *spans* through it: the stretches of k cells that could become a run.

use kinarow_core::{Board, Cell, Direction, Player};

/// What a stone changes in the worth of each side's spans.
#[derive(Clone, Copy, Default)]
pub(super) struct Effect {
    /// Its owner's spans fill up.
    pub(super) gained: i64,
    /// The other side's spans are spoilt.
    pub(super) spoilt: i64,
}

/// The effect of the side to move's stone on an empty cell, in O(k). `line` is scratch space.
pub(super) fn effect(board: &impl Board, cell: Cell, line: &mut Vec<Option<Player>>) -> Effect {
    let (rules, k, mover) = (board.rules(), usize::from(board.rules().k()), board.to_move());
    let (reach, mut effect) = (k as i32 - 1, Effect::default());
    for direction in Direction::ALL {
        let reach = match rules.ring(direction) {
            Some(ring) if (ring as usize) < k => continue,
            Some(_) => reach,
            None => reach.min(i32::from(rules.size().longer_side()) - 1),
        };
        let cells = (-reach..=reach).filter_map(|steps| rules.step(cell, direction, steps));
        line.clear();
        line.extend(cells.map(|cell| board.stone(cell)));
        let mut counts = [0; 2];
        for (end, stone) in line.iter().enumerate() {
            if let &Some(player) = stone {
                counts[player] += 1;
            }
            let Some(start) = (end + 1).checked_sub(k) else { continue };
            let (own, other) = (counts[mover], counts[mover.opponent()]);
            if other == 0 {
                effect.gained += worth(own + 1, k) - worth(own, k);
            } else if own == 0 {
                effect.spoilt += worth(other, k);
            }
            if let Some(player) = line[start] {
                counts[player] -= 1;
            }
        }
    }
    effect
}

/// The worth of a span with this many stones of one side and none of the other.
fn worth(stones: usize, k: usize) -> i64 {
    const BY_MISSING: [i64; 5] = [2000, 150, 30, 6, 1];
    if stones == 0 { 0 } else { stones as i64 + BY_MISSING.get(k - stones).unwrap_or(&0) }
}
