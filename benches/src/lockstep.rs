//! Games that move in lockstep, for timing a batch against a loop over boards.

use kinarow_batch::{Batch, Rules, Verdict};
use std::time::Instant;

/// Seeded random actions for some steps of some games, with the verdicts that they lead to.
#[derive(Debug)]
pub struct Lockstep {
    /// The rules of the games.
    pub rules: Rules,
    /// The number of games.
    pub games: usize,
    /// Step after step, an action for each game.
    pub actions: Vec<u32>,
    verdicts: Vec<Verdict>,
}

impl Lockstep {
    /// With enough steps that the games are at all stages, and restart several times.
    pub fn new(rules: Rules, games: usize) -> Self {
        Self::of_steps(rules, games, (rules.size().area() * 2).clamp(100, 400))
    }

    /// With so many steps.
    pub fn of_steps(rules: Rules, games: usize, steps: usize) -> Self {
        let mut batch = Batch::new(rules, games);
        let (mut actions, mut verdicts) = (vec![0; steps * games], Vec::new());
        for actions in actions.chunks_mut(games) {
            batch.write_random_actions(actions).expect("the length is right");
            verdicts.extend(batch.step(actions).expect("the actions are legal"));
        }
        Self { rules, games, actions, verdicts }
    }

    /// Nanoseconds for one game's step. `step` plays one of `inputs` in each game, and gives the
    /// verdicts. The moves have just been read, as if an agent had written them, and the verdicts
    /// are checked off the clock.
    pub fn time<S, A: Copy>(
        &self,
        state: &mut S,
        inputs: &[A],
        step: impl for<'a> Fn(&'a mut S, &[A]) -> &'a [Verdict],
    ) -> f64 {
        let (mut seconds, mut fresh) = (0.0, inputs[..self.games].to_vec());
        for (inputs, expected) in inputs.chunks(self.games).zip(self.verdicts.chunks(self.games)) {
            fresh.copy_from_slice(inputs);
            let start = Instant::now();
            let verdicts = step(state, &fresh);
            seconds += start.elapsed().as_secs_f64();
            assert!(verdicts == expected, "a game was misjudged");
        }
        seconds * 1e9 / inputs.len() as f64
    }

    /// Times a batch.
    pub fn time_batch(&self, batch: &mut Batch) -> f64 {
        batch.reset();
        self.time(batch, &self.actions, |batch, actions| {
            batch.step(actions).expect("they are legal")
        })
    }

    /// Times a loop over boards. `play` makes a move and gives the verdict, and `restart` follows
    /// on any but ongoing.
    pub fn time_loop<B, A: Copy>(
        &self,
        inputs: &[A],
        new: impl Fn() -> B,
        restart: impl Fn(&mut B),
        play: impl Fn(&mut B, A) -> Verdict,
    ) -> f64 {
        let boards: Vec<B> = (0..self.games).map(|_| new()).collect();
        self.time(
            &mut (boards, vec![Verdict::Ongoing; self.games]),
            inputs,
            |(boards, verdicts), inputs| {
                for ((board, verdict), &input) in boards.iter_mut().zip(&mut *verdicts).zip(inputs)
                {
                    *verdict = play(board, input);
                    if *verdict != Verdict::Ongoing {
                        restart(board);
                    }
                }
                verdicts
            },
        )
    }
}
