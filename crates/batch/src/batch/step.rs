//! How the games move.

use super::{Batch, Part};
use crate::error::BatchError;
use kinarow_core::{Board, Verdict};

/// How many games ended in each way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Results {
    /// Each player's wins.
    pub wins: [usize; 2],
    /// The draws.
    pub draws: usize,
}

impl Batch {
    /// Plays one [action](crate::Rules::action_count) in each game, and gives the verdicts. On one
    /// thread it allocates nothing, unless it refuses or keeps moves.
    pub fn step(&mut self, actions: &[u32]) -> Result<&[Verdict], BatchError> {
        self.step_unless(actions, &[])
    }

    /// As [`step`](Self::step), but the games that `wait` stay as they are shown, with no reward, and
    /// their actions are ignored.
    pub fn step_waiting(
        &mut self,
        actions: &[u32],
        wait: &[bool],
    ) -> Result<&[Verdict], BatchError> {
        self.check_length(wait, 1)?;
        self.step_unless(actions, wait)
    }

    fn step_unless(&mut self, actions: &[u32], waiting: &[bool]) -> Result<&[Verdict], BatchError> {
        self.check_length(actions, 1)?;
        let Self { parts, verdicts, workers, part_games, .. } = self;
        let own = |index: usize, games: usize| {
            let range = index * *part_games..index * *part_games + games;
            (&actions[range.clone()], waiting.get(range).unwrap_or_default())
        };
        let refusal = workers.enter(|| {
            workers.each(parts, (verdicts, *part_games), |index, part, verdicts| {
                let (actions, waiting) = own(index, verdicts.len());
                part.attempt = part.shard.attempt(actions, waiting);
            });
            let refused =
                |(index, part): (usize, &Part)| Some(index * *part_games + part.attempt.err()?);
            let refusal = parts.iter().enumerate().find_map(refused);
            workers.each(parts, (verdicts, *part_games), |index, part, verdicts| {
                let (actions, waiting) = own(index, verdicts.len());
                match refusal {
                    None => part.shard.commit(actions, waiting, verdicts),
                    Some(_) if part.attempt.is_ok() => part.shard.abandon(actions),
                    Some(_) => {}
                }
            });
            refusal
        });
        if let Some(game) = refusal {
            return Err(self.explain(game, actions[game]));
        }
        if let Some(histories) = &mut self.histories {
            histories.step(0, actions, waiting, self.restarts.then_some(&self.start));
        }
        Ok(&self.verdicts)
    }

    /// Plays every game to its end with [random actions](Self::write_random_actions), and counts
    /// the results. For playouts from one position, [`set_start`](Self::set_start) first.
    pub fn play_out(&mut self) -> Results {
        self.play_out_until(&|| false)
    }

    /// As [`play_out`](Self::play_out), but leaves the games where they stand once `stop` holds.
    pub fn play_out_until(&mut self, stop: &(dyn Fn() -> bool + Sync)) -> Results {
        let (restarts, random, part_games) = (self.restarts, self.random.take(), self.part_games);
        self.set_restarts(false);
        // Each part's actions, round after round, if the moves are kept.
        let mut parts: Vec<_> = self.parts.iter_mut().map(|part| (part, Vec::new())).collect();
        let keeps_moves = self.histories.is_some();
        let verdicts = (&mut self.verdicts[..], part_games);
        self.workers.each(&mut parts, verdicts, |index, (part, played), verdicts| {
            let (mut actions, mut round) = (vec![0; verdicts.len()], 0);
            while verdicts.contains(&Verdict::Ongoing) && !stop() {
                part.shard.write_random_actions(
                    random.split(round),
                    index * part_games,
                    &mut actions,
                );
                if part.shard.attempt(&actions, &[]).is_err() {
                    // Nothing but tangled points is left in some game.
                    break;
                }
                part.shard.commit(&actions, &[], verdicts);
                played.extend(keeps_moves.then(|| actions.clone()));
                round += 1;
            }
        });
        if let Some(histories) = &mut self.histories {
            for (index, (_, played)) in parts.iter().enumerate() {
                played
                    .iter()
                    .for_each(|actions| histories.step(index * part_games, actions, &[], None));
            }
        }
        self.set_restarts(restarts);
        // Sums that fit a byte fill whole vectors.
        let count = |wanted| {
            let sum =
                |some: &[Verdict]| some.iter().map(|&own| u8::from(own == wanted)).sum::<u8>();
            self.verdicts.chunks(128).map(|some| usize::from(sum(some))).sum()
        };
        Results { wins: [Verdict::First, Verdict::Second].map(count), draws: count(Verdict::Draw) }
    }

    /// Asks a board why it refuses, so that no path needs words of its own.
    #[cold]
    fn explain(&self, game: usize, action: u32) -> BatchError {
        let mut board = self.board(game).expect("the game is in the batch");
        let played = board.move_of_action(action).and_then(|mv| Ok(board.play_move(mv)?));
        BatchError::Illegal {
            game,
            action,
            cause: played.expect_err("every path refuses as a board does"),
        }
    }
}
