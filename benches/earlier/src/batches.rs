//! The same seeded games, on today's batch and on the earlier one.

use crate::clock::{Clock, Timer};
use kinarow_batch::{Fouls, Path};
use kinarow_bench::{Board, pick};
use std::fmt;

#[derive(Clone, Copy, PartialEq)]
pub enum Work {
    Step,
    /// With the observation and the default mask.
    StepAndArrays,
    PlayOut,
}

impl fmt::Display for Work {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Step => "step",
            Self::StepAndArrays => "step, observation and mask",
            Self::PlayOut => "`play_out`",
        })
    }
}

/// Random actions, step after step, and what must come of them.
#[derive(Clone)]
pub struct Script {
    rules: &'static str,
    blocked: &'static [&'static str],
    games: usize,
    work: Work,
    actions: Vec<u32>,
    verdicts: Vec<u8>,
    /// The masks at the end.
    masks: Vec<bool>,
}

/// The steps between two readings of the clock. It is odd, so that they start with each side in turn.
const TOGETHER: usize = 11;

impl Script {
    /// With enough steps that the games are at all stages, and start again.
    pub fn new(
        rules: &'static str,
        blocked: &'static [&'static str],
        games: usize,
        work: Work,
    ) -> Self {
        let mut batch = now::batch(rules, games, None);
        now::block(&mut batch, blocked);
        let (mut actions, mut verdicts) = (Vec::new(), Vec::new());
        if work == Work::PlayOut {
            batch.play_out();
            verdicts.extend(batch.verdicts().iter().map(|&verdict| verdict as u8));
        } else {
            actions.resize(
                (batch.rules().size().area() * 2).clamp(200, 250).next_multiple_of(TOGETHER)
                    * games,
                0,
            );
        }
        for actions in actions.chunks_mut(games) {
            batch.write_random_actions(actions).expect("the length is right");
            verdicts.extend(
                batch.step(actions).expect("they are legal").iter().map(|&verdict| verdict as u8),
            );
        }
        let mut masks = vec![false; games * batch.rules().action_count() as usize];
        batch.write_masks(Fouls::LeftOut, &mut masks).expect("the length is right");
        Self { rules, blocked, games, work, actions, verdicts, masks }
    }
}

macro_rules! timer {
    ($version:ident) => {
        use super::{Script, TOGETHER, Work};
        use crate::clock::{Clock, Timer};
        use $version::{Batch, Fouls, Path};

        /// On the path of this name if that serves the rules, and otherwise on the fastest.
        pub fn batch(rules: &str, games: usize, path: Option<kinarow_batch::Path>) -> Batch {
            let rules = rules.parse().expect("the rules are valid");
            let own =
                Path::ALL.iter().find(|own| format!("{:?}", Some(own)) == format!("{path:?}"));
            own.and_then(|&own| Batch::on_path(rules, games, own).ok())
                .unwrap_or_else(|| Batch::new(rules, games))
        }

        pub fn timer(script: Script, path: Option<kinarow_batch::Path>) -> Timer {
            let Script { games, work, .. } = script;
            let mut batch = batch(script.rules, games, path);
            block(&mut batch, script.blocked);
            let mut observations = vec![false; games * 2 * batch.rules().size().area()];
            let (mut masks, mut fresh) =
                (vec![false; script.masks.len()], vec![0; TOGETHER * games]);
            let check = |batch: &Batch, expected: &[u8]| {
                let found = batch.verdicts().iter().map(|&verdict| verdict as u8);
                assert!(found.eq(expected.iter().copied()), "a game was misjudged");
            };
            Box::new(move || {
                let (mut clock, mut timed) = (Clock::default(), 0);
                batch.reset();
                while work == Work::PlayOut && timed * batch.rules().size().area() < 400 {
                    batch.set_seed(0);
                    clock.time(|| batch.play_out());
                    check(&batch, &script.verdicts);
                    timed += 1;
                }
                let pieces = script
                    .actions
                    .chunks(TOGETHER * games)
                    .zip(script.verdicts.chunks(TOGETHER * games));
                for (actions, verdicts) in pieces {
                    // As if an agent had just written them.
                    fresh.copy_from_slice(actions);
                    let mut steps = fresh.chunks(games);
                    let mut step = |batch: &mut Batch| {
                        steps.next().map(|actions| _ = batch.step(actions).expect("they are legal"))
                    };
                    if work == Work::StepAndArrays {
                        // Renju's arrays take so long on the earlier batch that only one step has them.
                        clock.time(|| {
                            step(&mut batch);
                            batch
                                .write_observations(&mut observations)
                                .expect("the length is right");
                            batch
                                .write_masks(Fouls::LeftOut, &mut masks)
                                .expect("the length is right");
                        });
                        while step(&mut batch).is_some() {}
                        timed += 1;
                    } else {
                        clock.time(|| while step(&mut batch).is_some() {});
                        timed += TOGETHER;
                    }
                    check(&batch, &verdicts[verdicts.len() - games..]);
                }
                if work == Work::StepAndArrays {
                    batch.write_masks(Fouls::LeftOut, &mut masks).expect("the length is right");
                    assert!(masks == script.masks, "a mask is wrong");
                }
                clock.nanoseconds_each(timed * games)
            })
        }
    };
}

pub mod then {
    timer!(batch_6957ea2);

    fn block(_: &mut Batch, cells: &[&str]) {
        assert!(cells.is_empty(), "that commit has no blocked cells");
    }
}

pub mod now {
    timer!(kinarow_batch);

    pub fn block(batch: &mut Batch, cells: &[&str]) {
        use super::{Board, pick};
        let mut start = pick(batch.rules());
        start
            .block(cells.iter().map(|name| name.parse().expect("it is a cell")))
            .expect("they are empty");
        batch.set_start(&start).expect("the game is open");
    }
}

/// A step of gomoku in games that are at all stages, and too many to script.
pub fn step_of(games: usize, path: Option<Path>) -> Timer {
    let (mut batch, mut actions) = (now::batch("gomoku", games, path), vec![0; games]);
    let mut step = move || {
        let mut clock = Clock::default();
        batch.write_random_actions(&mut actions).expect("the length is right");
        clock.time(|| batch.step(&actions).map(drop).expect("they are legal"));
        clock.nanoseconds_each(games)
    };
    (0..150).for_each(|_| _ = step());
    Box::new(step)
}
