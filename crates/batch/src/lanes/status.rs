//! All of a game but its stones, as flags. A shard has a set of games for each flag.
//!
//! Turns, restarts, misère, passes and rewards are decided here, for 512 games at once.

use super::set::{BLOCK, Bits, Set, all_if};
use super::vector::vectorized;
use fearless_simd::prelude::*;
use kinarow_core::{Board, Outcome, Player, Reason, Rules, Turn};
use std::iter;

#[derive(Clone, Copy)]
pub(super) enum Flag {
    SecondToMove,
    PassPending,
    /// These three add up to the stones that follow the next one in this turn.
    OneMore,
    TwoMore,
    FourMore,
    FirstWon,
    SecondWon,
    Drawn,
    Fouled,
    /// These two are about the side that moved in the last step.
    Gained,
    Lost,
}
use Flag::*;

impl Flag {
    const ALL: [Self; FLAGS] = [
        SecondToMove,
        PassPending,
        OneMore,
        TwoMore,
        FourMore,
        FirstWon,
        SecondWon,
        Drawn,
        Fouled,
        Gained,
        Lost,
    ];
}

const FLAGS: usize = Lost as usize + 1;
const MORE_STONES: [(Flag, u16); 3] = [(OneMore, 1), (TwoMore, 2), (FourMore, 4)];
pub(super) const MOST_STONES_A_TURN: u16 = 1 << MORE_STONES.len();

/// The flags of one game.
#[derive(Clone, Copy, Default)]
pub(super) struct Status(u16);

impl Status {
    pub(super) fn of(board: &impl Board, reward: i8) -> Self {
        let (turn, outcome) = (board.turn(), board.outcome());
        let flags = [
            (SecondToMove, turn.player() == Player::Second),
            (PassPending, turn.is_pass_pending()),
            (FirstWon, outcome == Some(Outcome::Win(Player::First))),
            (SecondWon, outcome == Some(Outcome::Win(Player::Second))),
            (Drawn, outcome == Some(Outcome::Draw)),
            (Fouled, board.reason() == Some(Reason::Foul)),
            (Gained, reward > 0),
            (Lost, reward < 0),
        ];
        let more = MORE_STONES.map(|(flag, stones)| (flag, (turn.stones_left() - 1) & stones != 0));
        Self(
            flags
                .into_iter()
                .chain(more)
                .map(|(flag, holds)| u16::from(holds) << flag as u16)
                .sum(),
        )
    }

    fn has(self, flag: Flag) -> bool {
        self.0 >> flag as u16 & 1 == 1
    }

    pub(super) fn turn(self, rules: Rules) -> Turn {
        let more: u16 =
            MORE_STONES.iter().map(|&(flag, stones)| u16::from(self.has(flag)) * stones).sum();
        // A pending pass is the other side's.
        let player = Player::ALL[usize::from(self.has(SecondToMove) ^ self.has(PassPending))];
        let turn = iter::successors(Some(Turn::START), |turn| Some(turn.after_stone(rules)))
            .find(|turn| turn.player() == player && turn.stones_left() == more + 1)
            .expect("every turn comes round");
        if self.has(PassPending) { turn.after_pass(rules) } else { turn }
    }

    pub(super) fn ending(self) -> Option<(Outcome, Reason)> {
        if self.has(FirstWon) || self.has(SecondWon) {
            let winner = Player::ALL[usize::from(self.has(SecondWon))];
            return Some((
                Outcome::Win(winner),
                if self.has(Fouled) { Reason::Foul } else { Reason::Line },
            ));
        }
        let reason = if self.has(PassPending) { Reason::Passes } else { Reason::Full };
        self.has(Drawn).then_some((Outcome::Draw, reason))
    }

    pub(super) fn reward(self) -> i8 {
        i8::from(self.has(Gained)) - i8::from(self.has(Lost))
    }
}

/// The games or the lanes in which a step's action did each thing.
#[derive(Clone, Copy, Default)]
pub(super) struct Events<T> {
    /// An action that neither placed a stone nor passed is refused.
    pub(super) placed: T,
    pub(super) passed: T,
    /// These three mean nothing unless a stone was placed.
    pub(super) line: T,
    pub(super) foul: T,
    pub(super) full: T,
}

impl Events<Set> {
    pub(super) const EMPTY: Self = Self {
        placed: Set::EMPTY,
        passed: Set::EMPTY,
        line: Set::EMPTY,
        foul: Set::EMPTY,
        full: Set::EMPTY,
    };
}

impl<T> Events<T> {
    #[inline(always)]
    pub(super) fn add(&mut self, other: Events<u64>, add: impl Fn(&mut T, u64)) {
        add(&mut self.placed, other.placed);
        add(&mut self.passed, other.passed);
        add(&mut self.line, other.line);
        add(&mut self.foul, other.foul);
        add(&mut self.full, other.full);
    }
}

/// How the games are shown, and what they do in the next step.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    /// These are over, and count as being at the start.
    pub(super) due: Set,
    pub(super) moving: Set,
    pub(super) second_to_move: Set,
    /// These move, and then the other side does.
    pub(super) handing_over: Set,
}

impl Plan {
    pub(super) const EMPTY: Self = Self {
        due: Set::EMPTY,
        moving: Set::EMPTY,
        second_to_move: Set::EMPTY,
        handing_over: Set::EMPTY,
    };
}

/// The statuses of a shard's games.
#[derive(Clone)]
pub(super) struct Statuses {
    flags: [Set; FLAGS],
    present: Set,
    blocks: usize,
    pub(super) start: Status,
    pub(super) restarts: bool,
}

impl Statuses {
    pub(super) fn new(games: usize) -> Self {
        let (present, blocks) = (Set::first(games), games.div_ceil(BLOCK));
        Self { flags: [Set::EMPTY; _], present, blocks, start: Status::default(), restarts: true }
    }

    pub(super) fn get(&self, game: usize) -> Status {
        Status(self.flags.iter().rfold(0, |flags, set| 2 * flags + u16::from(set.has(game))))
    }

    pub(super) fn set(&mut self, game: usize, Status(flags): Status) {
        self.flags
            .iter_mut()
            .enumerate()
            .for_each(|(flag, set)| set.set(game, flags >> flag & 1 == 1));
    }

    pub(super) fn games_with(&self, flag: Flag) -> &Set {
        &self.flags[flag as usize]
    }

    /// Puts all games at the start, or just the finished ones, and says which.
    pub(super) fn reset<S: Simd>(&mut self, simd: S, all: bool) -> Set {
        vectorized!(simd, {
            let mut chosen = Set::EMPTY;
            for block in 0..self.blocks {
                let games = self.over(simd, block) | all_if(simd, all);
                chosen.set_block(block, games);
                for flag in Flag::ALL {
                    let bits = self.restarted(flag, block, games);
                    self.flags[flag as usize].set_block(block, bits);
                }
            }
            chosen
        })
    }

    pub(super) fn plan<S: Simd>(&self, simd: S, waiting: &Set, plan: &mut Plan) {
        vectorized!(simd, {
            for block in 0..self.blocks {
                let over = self.over(simd, block);
                let due = over & all_if(simd, self.restarts);
                let moving =
                    self.present.block(simd, block) & (due | !over) & !waiting.block(simd, block);
                let mut handing_over = moving;
                for (flag, _) in MORE_STONES {
                    handing_over &= !self.restarted(flag, block, due);
                }
                plan.due.set_block(block, due);
                plan.moving.set_block(block, moving);
                plan.second_to_move.set_block(block, self.restarted(SecondToMove, block, due));
                plan.handing_over.set_block(block, handing_over);
            }
        })
    }

    /// The first game that should have moved, and did not.
    pub(super) fn refusal<S: Simd>(
        &self,
        simd: S,
        plan: &Plan,
        events: &Events<Set>,
    ) -> Option<usize> {
        vectorized!(simd, {
            for block in 0..self.blocks {
                let moved = events.placed.block(simd, block) | events.passed.block(simd, block);
                let refused = plan.moving.block(simd, block) & !moved;
                if refused.simd_ne(0).any_true() {
                    return (0..BLOCK)
                        .find(|game| refused[game / 64] >> (game % 64) & 1 == 1)
                        .map(|game| block * BLOCK + game);
                }
            }
            None
        })
    }

    /// Follows a step that was not refused.
    pub(super) fn advance<S: Simd>(
        &mut self,
        simd: S,
        rules: Rules,
        plan: &Plan,
        events: &Events<Set>,
    ) {
        vectorized!(simd, {
            for block in 0..self.blocks {
                let (due, handed_over) =
                    (plan.due.block(simd, block), plan.handing_over.block(simd, block));
                let (placed, passed) =
                    (events.placed.block(simd, block), events.passed.block(simd, block));
                let (seconds, pending) = (
                    plan.second_to_move.block(simd, block),
                    self.restarted(PassPending, block, due),
                );

                let fouled = events.foul.block(simd, block) & placed;
                let decided = events.line.block(simd, block) & placed | fouled;
                let drawn = events.full.block(simd, block) & placed & !decided | passed & pending;
                let lost = fouled | decided & all_if(simd, rules.is_misere());
                let second_won = decided & (lost ^ seconds);
                for (flag, games) in [
                    (FirstWon, decided ^ second_won),
                    (SecondWon, second_won),
                    (Drawn, drawn),
                    (Fouled, fouled),
                ] {
                    let set = &mut self.flags[flag as usize];
                    set.set_block(block, set.block(simd, block) & !due | games);
                }
                self.flags[Gained as usize].set_block(block, decided ^ lost);
                self.flags[Lost as usize].set_block(block, lost);

                self.flags[SecondToMove as usize].set_block(block, seconds ^ handed_over);
                self.flags[PassPending as usize].set_block(block, pending & !placed | passed);
                if rules.stones_per_turn() > 1 {
                    // Counts down in binary, or starts a new turn.
                    let mut borrow = placed & !handed_over;
                    for (flag, stones) in MORE_STONES {
                        let digit = self.restarted(flag, block, due);
                        let in_new_turn =
                            handed_over & all_if(simd, (rules.stones_per_turn() - 1) & stones != 0);
                        self.flags[flag as usize].set_block(block, digit ^ borrow | in_new_turn);
                        borrow &= !digit;
                    }
                }
            }
        })
    }

    #[inline(always)]
    fn over<S: Simd>(&self, simd: S, block: usize) -> Bits<S> {
        self.games_with(FirstWon).block(simd, block)
            | self.games_with(SecondWon).block(simd, block)
            | self.games_with(Drawn).block(simd, block)
    }

    /// A flag of a block, if some games were at the start.
    #[inline(always)]
    fn restarted<S: Simd>(&self, flag: Flag, block: usize, games: Bits<S>) -> Bits<S> {
        self.games_with(flag).block(games.simd, block) & !games
            | games & all_if(games.simd, self.start.has(flag))
    }
}
