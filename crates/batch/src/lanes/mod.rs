//! The tuned paths: a game in each vector lane.

// With an iterator in place of a range, the compiler leaves the last lanes to scalar code.
#![allow(clippy::needless_range_loop)]

mod bits;
mod kernel;
mod layout;

use crate::batch::Fouls;
use crate::dice::Dice;
use crate::expand::Expander;
use crate::path::Vectors;
use crate::shard::{Shard, filled};
use bits::{Bits, Word};
use kernel::{Block, Kernel, LANES, Sides, status};
use kinarow_bench::{AnyBoard, pick};
use kinarow_core::{Arrangement, Board, Grid, Player, Rules, Stones, Verdict};
use layout::{Layout, Packed, Rows};

pub(crate) const SHARD_GAMES: usize = 4096;

/// Makes a shard of so many games, unless the memory is refused.
pub(crate) type Maker = fn(Rules, usize, Vectors) -> Option<Box<dyn Shard>>;

/// The maker for the narrowest layout that serves these rules, and the bytes that a game takes.
pub(crate) fn maker(rules: Rules) -> Option<(Maker, usize)> {
    fn of<W: Word, const N: usize, L: Layout<W, N>>(rules: Rules) -> Option<(Maker, usize)> {
        L::new(rules)?;
        Some((Lanes::<W, N, L>::boxed, 2 * size_of::<Block<W, N>>() / LANES))
    }
    let layouts = [
        of::<u16, 1, Packed<_, 2>>,
        of::<u32, 1, Packed<_, 2>>,
        of::<u32, 1, Packed<_, 3>>,
        of::<u64, 1, Packed<_, 2>>,
        of::<u64, 1, Packed<_, 3>>,
        of::<u64, 1, Packed<_, 6>>,
        of::<u16, 15, Rows>,
        of::<u32, 20, Rows>,
    ];
    layouts.iter().find_map(|layout| layout(rules))
}

#[derive(Clone)]
struct Lanes<W, const N: usize, L> {
    rules: Rules,
    vectors: Vectors,
    kernel: Kernel<W, N, L>,
    /// The last may have spare lanes, which play on unheeded.
    blocks: Vec<Block<W, N>>,
    /// An attempt writes here, so that a refusal has nothing to take back.
    next: Vec<Block<W, N>>,
}

impl<W: Word, const N: usize, L: Layout<W, N>> Lanes<W, N, L> {
    fn boxed(rules: Rules, games: usize, vectors: Vectors) -> Option<Box<dyn Shard>> {
        let layout = L::new(rules)?;
        let [cells, actions] = [rules.size().area() as u32, rules.action_count()]
            .map(|count| Bits::of(0..count, layout.word_cells()));
        let kernel = Kernel {
            layout,
            cells,
            actions,
            start: [Bits::none(); 2],
            start_status: 0,
            restarts: true,
        };
        let blocks = || filled(Block::empty(), games.div_ceil(LANES));
        Some(Box::new(Self { rules, vectors, kernel, blocks: blocks()?, next: blocks()? }))
    }

    fn encode(&self, board: &Grid) -> (Sides<W, N>, u8) {
        let numbers =
            |side| board.stones(side).filter_map(|cell| layout::number(board.size(), cell));
        let sides = [board.to_move(), board.to_move().opponent()];
        let status = [0, status::SECOND_TO_MOVE][board.to_move()];
        (sides.map(|side| Bits::of(numbers(side), self.kernel.layout.word_cells())), status)
    }

    /// Fills `out` with a value for each game, given its block, its lane and its index.
    #[inline(always)]
    fn write<T: Copy>(&self, out: &mut [T], value: impl Fn(&Block<W, N>, usize, usize) -> T) {
        self.vectors.run(
            out,
            #[inline(always)]
            |out, _| {
                for (index, (block, out)) in
                    self.blocks.iter().zip(out.chunks_mut(LANES)).enumerate()
                {
                    let mut values = [out[0]; LANES];
                    for lane in 0..LANES {
                        values[lane] = value(block, lane, index * LANES + lane);
                    }
                    match out.first_chunk_mut() {
                        Some(whole) => *whole = values,
                        None => out.copy_from_slice(&values[..out.len()]),
                    }
                }
            },
        );
    }

    /// Fills `out` with the first so many `cells` of each game's `sets`.
    #[inline(always)]
    fn write_cells<const SIDES: usize>(
        &self,
        out: &mut [bool],
        cells: u32,
        sets: impl Fn(&Block<W, N>, usize) -> Sides<W, N>,
    ) {
        let word_cells = cells.min(self.kernel.layout.word_cells());
        let (words, games) = ((cells / word_cells) as usize, out.len() / SIDES / cells as usize);
        self.vectors.run(
            out,
            #[inline(always)]
            |out, vectors| {
                let (mut out, mut shown) = (Expander::<SIDES>::new(vectors, out), Block::empty());
                for (index, block) in self.blocks.iter().enumerate() {
                    for lane in 0..LANES {
                        shown.set(lane, sets(block, lane));
                    }
                    let lanes = (games - index * LANES).min(LANES);
                    // Small boards go several to a word.
                    let together = 64 / W::BITS as usize;
                    let joined = if N == 1 { lanes - lanes % together } else { 0 };
                    for first in (0..joined).step_by(together) {
                        let mut both = [0; 2];
                        for lane in 0..together {
                            let [own, other] = shown.words((first + lane) % LANES, 0);
                            let place = lane as u32 * word_cells;
                            both = [both[0] | own << place, both[1] | other << place];
                        }
                        out.push(both, together as u32 * word_cells);
                    }
                    for lane in joined..lanes {
                        for word in 0..if N == 1 { 1 } else { words.min(N) } {
                            out.push(shown.words(lane, word), word_cells);
                        }
                    }
                }
                out.finish();
            },
        );
    }
}

impl<W: Word, const N: usize, L: Layout<W, N>> Shard for Lanes<W, N, L> {
    fn attempt(&mut self, actions: &[u32]) -> Result<(), usize> {
        let Self { vectors, kernel, blocks, next, .. } = self;
        let seen = vectors.run(
            next,
            #[inline(always)]
            |next, vectors| {
                // As constants, the rule for finished games and an empty start cost less.
                let (kernel, start) = (*kernel, [Bits::none(); 2]);
                if !kernel.restarts {
                    Kernel { restarts: false, ..kernel }.step(vectors, blocks, actions, next)
                } else if (kernel.start[0] | kernel.start[1]).is_empty() {
                    Kernel { restarts: true, start, ..kernel }.step(vectors, blocks, actions, next)
                } else {
                    Kernel { restarts: true, ..kernel }.step(vectors, blocks, actions, next)
                }
            },
        );
        let is_illegal = |status: &u8| status & status::ILLEGAL != 0;
        let first = || next.iter().flat_map(|block| &block.status).position(is_illegal);
        is_illegal(&seen).then(first).flatten().map_or(Ok(()), Err)
    }

    fn abandon(&mut self) {}

    fn commit(&mut self, _: &[u32], verdicts: &mut [Verdict]) {
        std::mem::swap(&mut self.blocks, &mut self.next);
        self.write(verdicts, |block, lane, _| match block.status[lane] & status::VERDICT {
            0 => Verdict::Ongoing,
            1 => Verdict::First,
            2 => Verdict::Second,
            3 => Verdict::Both,
            _ => Verdict::Draw,
        });
    }

    fn duplicate(&self) -> Box<dyn Shard> {
        Box::new(self.clone())
    }

    fn set_restarts(&mut self, restarts: bool) {
        self.kernel.restarts = restarts;
    }

    fn set_start(&mut self, start: &Grid) {
        (self.kernel.start, self.kernel.start_status) = self.encode(start);
    }

    fn load(&mut self, game: usize, position: Option<&Grid>) {
        let start = (self.kernel.start, self.kernel.start_status);
        let (sides, status) = position.map_or(start, |position| self.encode(position));
        self.blocks[game / LANES].set(game % LANES, sides);
        self.blocks[game / LANES].status[game % LANES] = status;
    }

    fn board(&self, game: usize) -> AnyBoard {
        let (block, lane, size) = (&self.blocks[game / LANES], game % LANES, self.rules.size());
        let to_move = Player::ALL[usize::from(block.status[lane] & status::SECOND_TO_MOVE != 0)];
        let mut stones = Arrangement::new(size);
        for (side, bits) in [to_move, to_move.opponent()].into_iter().zip(block.get(lane)) {
            let alone =
                |cell| Bits::of(layout::number(size, cell), self.kernel.layout.word_cells());
            for cell in size.cells().filter(|&cell| !(bits & alone(cell)).is_empty()) {
                stones.place(cell, side).expect("the sides share no cell");
            }
        }
        let mut board = pick(self.rules);
        board.load_stones(&stones, Some(to_move)).expect("play has led here");
        board
    }

    fn write_observations(&self, out: &mut [bool]) {
        let (kernel, area) = (self.kernel, self.rules.size().area() as u32);
        self.write_cells::<2>(
            out,
            area,
            #[inline(always)]
            |block, lane| kernel.shown(block, lane),
        );
    }

    fn write_masks(&self, _: Fouls, out: &mut [bool]) {
        let (kernel, count) = (self.kernel, self.rules.action_count());
        self.write_cells::<1>(
            out,
            count,
            #[inline(always)]
            |block, lane| [kernel.mask(block, lane), Bits::none()],
        );
    }

    fn write_to_move(&self, out: &mut [Player]) {
        let kernel = self.kernel;
        self.write(out, |block, lane, _| {
            if kernel.second_is_to_move(block, lane) { Player::Second } else { Player::First }
        });
    }

    fn write_rewards(&self, out: &mut [f32]) {
        self.write(out, |block, lane, _| (block.status[lane] & status::WON != 0).into());
    }

    fn write_random_actions(&self, dice: Dice, first: usize, out: &mut [u32]) {
        let kernel = self.kernel;
        self.write(
            out,
            #[inline(always)]
            |block, lane, game| {
                kernel
                    .mask(block, lane)
                    .pick(kernel.layout.word_cells(), |count| dice.roll(first + game, count))
            },
        );
    }
}
