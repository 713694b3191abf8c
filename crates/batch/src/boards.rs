//! The general path: a board for each game.

use crate::batch::Fouls;
use crate::dice::Dice;
use crate::expand::Expander;
use crate::path::{Path, Vectors};
use crate::shard::{Shard, filled};
use kinarow_bench::{AnyBoard, Strategy, Tiers};
use kinarow_bitboard::stores::{
    ConnectFourStore, GomokuStore, LineStore, MaskStore, PlaneStore, TicTacToeStore,
};
use kinarow_core::strategy::{Position, Store};
use kinarow_core::{
    Board, Cell, Grid, Move, Outcome, Player, Rules, Size, Stones, Undo, Verdict, renju,
};
use std::hint::select_unpredictable as select;

pub(crate) const SHARD_GAMES: usize = 512;
/// After so many random draws that were fouls, the first action that is none is taken.
const MOST_DRAWS: u64 = 32;

/// A little more than a game takes.
pub(crate) fn bytes_per_game(rules: Rules) -> usize {
    let [width, height] = [rules.size().width(), rules.size().height()].map(usize::from);
    let heap = match Tiers::DEFAULT.strategy(rules) {
        Strategy::Lines => (width.max(height) + 1).next_power_of_two().clamp(16, 64).pow(2),
        Strategy::Planes => (width + 24) * (height + 24) * 17 / 64,
        _ => 0,
    };
    heap + 320
}

pub(crate) fn shard(rules: Rules, games: usize) -> Option<Box<dyn Shard>> {
    match Tiers::DEFAULT.strategy(rules) {
        Strategy::Fixed if rules == Rules::TICTACTOE => {
            Boards::<TicTacToeStore>::boxed(rules, games)
        }
        Strategy::Fixed if rules == Rules::CONNECT4 => {
            Boards::<ConnectFourStore>::boxed(rules, games)
        }
        Strategy::Fixed => Boards::<GomokuStore>::boxed(rules, games),
        Strategy::Masks => Boards::<MaskStore>::boxed(rules, games),
        Strategy::Lines => Boards::<LineStore>::boxed(rules, games),
        _ => Boards::<PlaneStore>::boxed(rules, games),
    }
}

#[derive(Clone)]
struct Boards<S> {
    boards: Vec<Position<S>>,
    start: Position<S>,
    restarts: bool,
    /// The moves that the first actions stand for, unless that depends on the position.
    moves: Vec<Move>,
    /// For turning bits into booleans.
    vectors: Vectors,
    /// The moves of the attempt in hand. A game that was over has none.
    tokens: Vec<Option<Undo>>,
    /// The games that were over before the attempt, or are after it. All others need no second look.
    ended: Vec<usize>,
    rewards: Vec<i8>,
}

impl<S: Store + 'static> Boards<S>
where
    AnyBoard: From<Position<S>>,
{
    fn boxed(rules: Rules, games: usize) -> Option<Box<dyn Shard>> {
        let start = Position::<S>::try_new(rules).ok()?;
        let (boards, tokens) = (filled(start.clone(), games)?, filled(None, games)?);
        let (ended, rewards) = (filled(0, games)?, filled(0, games)?);
        let tabled = if rules.has_gravity() { 0 } else { SHARD_GAMES as u32 };
        let moves = (0..tabled).map_while(|action| start.move_of_action(action).ok()).collect();
        let vectors = Path::ALL.iter().find_map(|&path| Vectors::detect(path))?;
        Some(Box::new(Self {
            boards,
            start,
            restarts: true,
            moves,
            vectors,
            tokens,
            ended,
            rewards,
        }))
    }
}

impl<S: Store> Boards<S> {
    fn shown(&self) -> impl Iterator<Item = &Position<S>> {
        let is_due = |board: &Position<S>| self.restarts && board.outcome().is_some();
        self.boards.iter().map(move |board| if is_due(board) { &self.start } else { board })
    }

    /// Fills `out` with `SIDES` booleans for every cell of `size`, game after game. `words` gives
    /// the bits of a piece of a row. A game's one spare boolean is the pass.
    fn write_pieces<const SIDES: usize>(
        &self,
        out: &mut [bool],
        size: Size,
        words: impl Fn(&Position<S>, Cell) -> [u64; 2],
    ) {
        let has_pass = out.len() > self.boards.len() * size.area() * SIDES;
        self.vectors.run(
            out,
            #[inline(always)]
            |out, vectors| {
                let mut out = Expander::<SIDES>::new(vectors, out);
                for board in self.shown() {
                    for_each_piece(
                        size,
                        #[inline(always)]
                        |start, cells| {
                            let ([first, second], within) =
                                (words(board, start), u64::MAX >> (64 - cells));
                            out.push([first & within, second & within], cells);
                        },
                    );
                    if has_pass {
                        out.push([1, 0], 1);
                    }
                }
                out.finish();
            },
        );
    }

    /// Whether a game that is over can take this action.
    #[cold]
    fn can_restart(start: &mut Position<S>, action: u32) -> bool {
        make(start, action).is_some_and(|token| start.undo(token).is_ok())
    }

    /// Takes back the attempt's moves in the first so many games.
    fn undo(&mut self, games: usize) {
        for (board, token) in self.boards.iter_mut().zip(&self.tokens[..games]) {
            token.inspect(|&token| board.undo(token).expect("this was the last move"));
        }
    }
}

fn make(board: &mut impl Board, action: u32) -> Option<Undo> {
    board.make(board.move_of_action(action).ok()?).ok()
}

impl<S: Store + 'static> Shard for Boards<S>
where
    AnyBoard: From<Position<S>>,
{
    fn attempt(&mut self, actions: &[u32]) -> Result<(), usize> {
        self.ended.clear();
        let games = self.boards.iter_mut().zip(&mut self.tokens).zip(actions);
        for (game, ((board, token), &action)) in games.enumerate() {
            let mv = self
                .moves
                .get(action as usize)
                .copied()
                .or_else(|| board.move_of_action(action).ok());
            *token = match mv {
                Some(mv) => board.make(mv).ok(),
                None => None,
            };
            if token.is_none() || board.outcome().is_some() {
                std::hint::cold_path();
                let is_refused = token.is_none()
                    && (board.outcome().is_none()
                        || self.restarts && !Self::can_restart(&mut self.start, action));
                if is_refused {
                    self.undo(game);
                    return Err(game);
                }
                self.ended.push(game);
            }
        }
        Ok(())
    }

    fn abandon(&mut self) {
        self.undo(self.boards.len());
    }

    fn commit(&mut self, actions: &[u32], verdicts: &mut [Verdict]) {
        verdicts.fill(Verdict::Ongoing);
        self.rewards.fill(0);
        for &game in &self.ended {
            let (board, mut token) = (&mut self.boards[game], self.tokens[game]);
            if token.is_none() && self.restarts {
                board.clone_from(&self.start);
                token = make(board, actions[game]);
            }
            verdicts[game] = board.outcome().into();
            if let Some((token, winner)) = token.zip(board.outcome().and_then(Outcome::winner)) {
                self.rewards[game] = if winner == token.turn().player() { 1 } else { -1 };
            }
        }
    }

    fn duplicate(&self) -> Box<dyn Shard> {
        Box::new(self.clone())
    }

    fn set_restarts(&mut self, restarts: bool) {
        self.restarts = restarts;
    }

    fn set_start(&mut self, start: &Grid) {
        self.start = Position::of(start).expect("the rules are the batch's");
    }

    fn load(&mut self, game: usize, position: Option<&Grid>) {
        let position =
            position.map(|position| Position::of(position).expect("the rules are the batch's"));
        self.boards[game].clone_from(position.as_ref().unwrap_or(&self.start));
        self.rewards[game] = 0;
    }

    fn board(&self, game: usize) -> AnyBoard {
        self.boards[game].clone().into()
    }

    fn write_observations(&self, out: &mut [bool]) {
        let words = |board: &Position<S>, start| {
            let ([first, second], is_first) =
                (board.row_bits(start), board.to_move() == Player::First);
            [select(is_first, first, second), select(is_first, second, first)]
        };
        self.write_pieces::<2>(out, self.start.size(), words);
    }

    fn write_masks(&self, fouls: Fouls, out: &mut [bool]) {
        let rules = self.start.rules();
        let (size, words) =
            (rows_of_actions(rules), |board: &Position<S>, start| [open_bits(board, start), 0]);
        self.write_pieces::<1>(out, size, words);
        for (board, mask) in self.shown().zip(out.chunks_mut(rules.action_count() as usize)) {
            if board.outcome().is_some() {
                mask.fill(false);
            } else if fouls == Fouls::LeftOut && rules.restricts(board.to_move()) {
                leave_out_fouls(board, mask);
            }
        }
    }

    fn write_to_move(&self, out: &mut [Player]) {
        out.iter_mut().zip(self.shown()).for_each(|(side, board)| *side = board.to_move());
    }

    fn write_rewards(&self, out: &mut [f32]) {
        out.iter_mut().zip(&self.rewards).for_each(|(out, &reward)| *out = reward.into());
    }

    fn write_random_actions(&self, dice: Dice, first: usize, out: &mut [u32]) {
        for ((game, action), board) in (first..).zip(out).zip(self.shown()) {
            *action =
                random_move(board, dice, game).and_then(|mv| board.rules().action(mv)).unwrap_or(0);
        }
    }
}

/// Gives the start and the length of each piece of up to 64 cells, top row first.
#[inline(always)]
fn for_each_piece(size: Size, mut visit: impl FnMut(Cell, u32)) {
    for row in (0..size.height()).rev() {
        let mut col = 0;
        while col + 64 < size.width() {
            visit(Cell::new(col, row), 64);
            col += 64;
        }
        visit(Cell::new(col, row), (size.width() - col).into());
    }
}

/// The shape of the actions: under gravity they are a single row.
fn rows_of_actions(rules: Rules) -> Size {
    Size::new(rules.size().width(), 1).ok().filter(|_| rules.has_gravity()).unwrap_or(rules.size())
}

/// The open actions in a piece of [`rows_of_actions`]. Bits past its end mean nothing.
#[inline(always)]
fn open_bits(board: &impl Board, start: Cell) -> u64 {
    let row = if board.rules().has_gravity() { board.size().height() - 1 } else { start.row };
    let [first, second] = board.row_bits(Cell { row, ..start });
    !(first | second)
}

pub(crate) fn leave_out_fouls(board: &impl Board, mask: &mut [bool]) {
    let set = |mask: &mut [bool], cell: Cell, is_in| {
        board.rules().action(cell.into()).inspect(|&action| mask[action as usize] = is_in);
    };
    let mut count = 0;
    for point in board.forbidden().into_iter().flatten() {
        set(mask, point.map_or_else(|tangled| tangled.cell, |(cell, _)| cell), false);
        count += 1;
    }
    if count == board.legal_count() && !board.rules().allows_pass() {
        board.legal_cells().for_each(|cell| set(mask, cell, true));
    }
}

fn random_move(board: &impl Board, dice: Dice, game: usize) -> Option<Move> {
    let rules = board.rules();
    let count = board
        .outcome()
        .is_none()
        .then(|| board.legal_count() as u32 + u32::from(rules.allows_pass()))?;
    let is_fair = |mv: &Move| {
        mv.cell().is_none_or(|cell| {
            rules.foul(board, board.to_move(), cell, renju::MAX_STEPS) == Ok(None)
        })
    };
    let again = (0..MOST_DRAWS).map(|draw| dice.fork(draw));
    let draws = [dice].into_iter().chain(again).map(|dice| dice.roll(game, count));
    let fair = draws.chain(0..count).map(|n| nth_move(board, n)).find(is_fair);
    Some(fair.unwrap_or_else(|| nth_move(board, dice.roll(game, count))))
}

/// The `n`th legal move in the order of the actions.
fn nth_move(board: &impl Board, mut n: u32) -> Move {
    if board.rules().has_gravity() {
        return board.nth_legal(n as usize).map_or(Move::Pass, Move::Place);
    }
    let mut found = None;
    for_each_piece(board.size(), |start, cells| {
        if found.is_none() {
            let bits = open_bits(board, start) & u64::MAX >> (64 - cells);
            match n.checked_sub(bits.count_ones()) {
                Some(rest) => n = rest,
                None => {
                    let col = (0..n).fold(bits, |bits, _| bits & (bits - 1)).trailing_zeros();
                    found = Some(Cell::new(start.col + col as u16, start.row));
                }
            }
        }
    });
    found.map_or(Move::Pass, Move::Place)
}
