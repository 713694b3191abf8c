//! Loops that move the bytes of a step and do nothing else: the limit that the memory sets.

use crate::clock::{Clock, Timer};
use fearless_simd::{Level, dispatch};
use std::hint::black_box;

/// The stones of each game, which take so many bytes, are changed where they are.
pub fn in_place(games: usize, bytes: usize) -> Timer {
    let mut stones = vec![1u8; games * bytes];
    with_actions(games, move || {
        // Whole lines of the cache, as in a batch.
        let skip = stones.as_ptr().align_offset(64);
        let stones = black_box(&mut stones[skip..]);
        dispatch!(Level::new(), _ => stones.iter_mut().for_each(|byte| *byte = !*byte));
    })
}

/// They are copied to a second buffer, and in the next step back.
pub fn to_second_buffer(games: usize, bytes: usize) -> Timer {
    let (mut old, mut new) = (vec![1u8; games * bytes], vec![1u8; games * bytes]);
    with_actions(games, move || {
        black_box(&mut new).copy_from_slice(&old);
        std::mem::swap(&mut old, &mut new);
    })
}

/// Adds the reading of the actions and the writing of the verdicts.
fn with_actions(games: usize, mut stones: impl FnMut() + 'static) -> Timer {
    let (actions, mut verdicts) = (vec![1u32; games], vec![0u8; games]);
    let steps = 1_000_000usize.div_ceil(games);
    Box::new(move || {
        let mut clock = Clock::default();
        clock.time(|| {
            for _ in 0..steps {
                let actions = black_box(&actions);
                let any = dispatch!(Level::new(), _ => actions.iter().fold(0, |any, action| any | action));
                stones();
                black_box(&mut verdicts).fill(any as u8);
            }
        });
        clock.nanoseconds_each(steps * games)
    })
}
