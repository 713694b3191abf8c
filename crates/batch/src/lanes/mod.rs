//! The tuned paths: a game in each vector lane.

// With an iterator in place of a range, the compiler leaves the last lanes to scalar code.
#![allow(clippy::needless_range_loop)]

mod bits;
mod kernel;
mod layout;

use crate::expand::Expander;
use crate::path::Vectors;
use crate::random::Random;
use crate::rows::Rows;
use crate::shard::{Shard, filled};
use bits::{Bits, Word};
use kernel::{Block, Kernel, LANES, Sides, status};
use kinarow_bench::{AnyBoard, pick};
use kinarow_core::{Board, Cell, Fouls, Player, Rules, Stones, Turn, Verdict};
use layout::{Layout, Packed, WordPerRow};
use std::any::Any;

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
        of::<u16, 15, WordPerRow>,
        of::<u32, 20, WordPerRow>,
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

    fn encode(&self, board: &AnyBoard) -> (Sides<W, N>, u8) {
        let numbers =
            |side| board.stones(side).filter_map(|cell| layout::number(board.size(), cell));
        let sides = [board.to_move(), board.to_move().opponent()];
        let status =
            [0, status::SECOND_TO_MOVE][board.to_move()] | Verdict::from(board.outcome()) as u8;
        (sides.map(|side| Bits::of(numbers(side), self.kernel.layout.word_cells())), status)
    }

    fn decode(&self, mut sides: Sides<W, N>, is_second_to_move: bool, stones: &mut Rows) -> Turn {
        if is_second_to_move {
            sides.reverse();
        }
        let (size, word_cells) = (self.rules.size(), self.kernel.layout.word_cells());
        stones.fill(|Cell { row, .. }| {
            let (from_top, width) = (u32::from(size.height() - 1 - row), u32::from(size.width()));
            let (word, shift) =
                if word_cells == width { (from_top, 0) } else { (0, from_top * width) };
            sides.map(|Bits(words)| words[word as usize].as_() >> shift & u64::MAX >> (64 - width))
        });
        if is_second_to_move { Turn::START.after_stone(self.rules) } else { Turn::START }
    }

    fn put(&mut self, game: usize, (sides, status): (Sides<W, N>, u8)) {
        self.blocks[game / LANES].set(game % LANES, sides);
        self.blocks[game / LANES].status[game % LANES] = status;
    }

    fn get(&self, game: usize) -> (Sides<W, N>, u8) {
        let block = &self.blocks[game / LANES];
        (block.get(game % LANES), block.status[game % LANES])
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
    fn attempt(&mut self, actions: &[u32], waiting: &[bool]) -> Result<(), usize> {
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
        // The kernel has moved these games too, which spares all other steps a test.
        for (index, waiting) in waiting.chunks(LANES).enumerate() {
            kernel.hold(&blocks[index], waiting, &mut next[index]);
        }
        let is_illegal = |status: &u8| status & status::ILLEGAL != 0;
        let first = || next.iter().flat_map(|block| &block.status).position(is_illegal);
        is_illegal(&seen).then(first).flatten().map_or(Ok(()), Err)
    }

    fn abandon(&mut self) {}

    fn commit(&mut self, _: &[u32], _: &[bool], verdicts: &mut [Verdict]) {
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

    fn set_start(&mut self, start: &AnyBoard) {
        (self.kernel.start, self.kernel.start_status) = self.encode(start);
    }

    fn reset(&mut self, game: usize) {
        self.put(game, (self.kernel.start, self.kernel.start_status));
    }

    fn load(&mut self, game: usize, position: &AnyBoard, reward: i8) {
        let (sides, status) = self.encode(position);
        self.put(game, (sides, if reward > 0 { status | status::WON } else { status }));
    }

    fn copy(&mut self, game: usize, source: &dyn Shard, from: usize) -> Option<()> {
        self.put(game, (source as &dyn Any).downcast_ref::<Self>()?.get(from));
        Some(())
    }

    fn board(&self, game: usize) -> AnyBoard {
        let ((sides, status), mut stones) = (self.get(game), Rows::new(self.rules.size()));
        let turn = self.decode(sides, status & status::SECOND_TO_MOVE != 0, &mut stones);
        let mut board = pick(self.rules);
        board.load_stones(&stones, Some(turn.player())).expect("play has led here");
        board
    }

    fn reward(&self, game: usize) -> i8 {
        (self.blocks[game / LANES].status[game % LANES] & status::WON != 0).into()
    }

    fn read(&self, game: usize, stones: &mut Rows) -> Turn {
        let (block, lane) = (&self.blocks[game / LANES], game % LANES);
        self.decode(
            self.kernel.shown(block, lane),
            self.kernel.second_is_to_move(block, lane),
            stones,
        )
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

    fn write_random_actions(&self, random: Random, first: usize, out: &mut [u32]) {
        let kernel = self.kernel;
        self.write(
            out,
            #[inline(always)]
            |block, lane, game| {
                kernel
                    .mask(block, lane)
                    .pick(kernel.layout.word_cells(), |count| random.below(first + game, count))
            },
        );
    }
}
