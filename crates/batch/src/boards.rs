//! The general path: a board for each game.

use crate::expand::{Expander, Shuffle};
use crate::random::{Random, nth_empty};
use crate::rows::{Rows, for_each_piece};
use crate::shard::{Reset, Shard, filled};
use fearless_simd::{Level, Simd, dispatch};
use kinarow_bench::{AnyBoard, Strategy, Tiers, pick};
use kinarow_bitboard::stores::{
    ConnectFourStore, GomokuStore, LineStore, MaskStore, PlaneStore, TicTacToeStore,
};
use kinarow_core::strategy::{Position, Store};
use kinarow_core::{
    Board, Cell, Fouls, Move, Outcome, Player, Reason, Rules, Size, Stones, Turn, Undo, Verdict,
};
use std::any::Any;
use std::hint::select_unpredictable as select;

pub(crate) const SHARD_GAMES: usize = 512;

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

/// Calls a function with the store that `pick` gives for the rules.
macro_rules! with_store {
    ($rules:expr, $function:ident($($argument:expr),*)) => {
        match Tiers::DEFAULT.strategy($rules) {
            Strategy::Fixed if $rules == Rules::TICTACTOE => $function::<TicTacToeStore>($($argument),*),
            Strategy::Fixed if $rules == Rules::CONNECT4 => $function::<ConnectFourStore>($($argument),*),
            Strategy::Fixed => $function::<GomokuStore>($($argument),*),
            Strategy::Masks => $function::<MaskStore>($($argument),*),
            Strategy::Lines => $function::<LineStore>($($argument),*),
            _ => $function::<PlaneStore>($($argument),*),
        }
    };
}

/// Whether `pick` gives a board for just these rules, whose store has no room for blocked cells.
pub(crate) fn is_fixed(rules: Rules) -> bool {
    Tiers::DEFAULT.strategy(rules) == Strategy::Fixed
}

pub(crate) fn shard(rules: Rules, games: usize, has_blocked: bool) -> Option<Box<dyn Shard>> {
    if has_blocked && is_fixed(rules) {
        return boxed::<LineStore>(rules, games);
    }
    with_store!(rules, boxed(rules, games))
}

/// The same position on the board that `pick` gives.
pub(crate) fn picked(board: &impl Board) -> AnyBoard {
    stand_in(board.rules(), board, board.turn())
        .unwrap_or_else(|| with_store!(board.rules(), any_board(board)))
}

/// The position that a game in the lanes has reached, on the board that `pick` gives.
pub(crate) fn resumed(
    rules: Rules,
    stones: &Rows,
    turn: Turn,
    ending: Option<(Outcome, Reason)>,
) -> AnyBoard {
    fn on<S: Store>(
        rules: Rules,
        stones: &Rows,
        turn: Turn,
        ending: Option<(Outcome, Reason)>,
    ) -> AnyBoard
    where
        AnyBoard: From<Position<S>>,
    {
        Position::<S>::from_parts(rules, stones, turn, ending)
            .expect("the store was picked for these rules")
            .into()
    }
    stand_in(rules, stones, turn)
        .unwrap_or_else(|| with_store!(rules, on(rules, stones, turn, ending)))
}

/// The board that stands in for a fixed one, if these stones have blocked cells.
fn stand_in(rules: Rules, stones: &impl Stones, turn: Turn) -> Option<AnyBoard> {
    (stones.blocked_count() > 0 && is_fixed(rules)).then(|| {
        let mut board = pick(rules);
        board.load_stones(stones, Some(turn.player())).expect("under these rules, stones show all");
        board
    })
}

fn any_board<S: Store>(board: &impl Board) -> AnyBoard
where
    AnyBoard: From<Position<S>>,
{
    converted::<S>(board).into()
}

fn converted<S: Store>(board: &impl Board) -> Position<S> {
    Position::of(board).expect("the store was picked for these rules")
}

#[derive(Clone)]
struct Boards<S> {
    boards: Vec<Position<S>>,
    start: Position<S>,
    restarts: bool,
    /// The moves that the first actions stand for, unless that depends on the position.
    moves: Vec<Move>,
    /// The moves of the attempt in hand. A game that was over, or waits, has none.
    tokens: Vec<Option<Undo>>,
    /// The games that were over before the attempt, or are after it. All others need no second look.
    ended: Vec<usize>,
    rewards: Vec<i8>,
}

fn boxed<S: Store + 'static>(rules: Rules, games: usize) -> Option<Box<dyn Shard>>
where
    AnyBoard: From<Position<S>>,
{
    let start = Position::<S>::try_new(rules).ok()?;
    let (boards, tokens) = (filled(start.clone(), games)?, filled(None, games)?);
    let (ended, rewards) = (filled(0, games)?, filled(0, games)?);
    let tabled = if rules.has_gravity() { 0 } else { SHARD_GAMES as u32 };
    let moves = (0..tabled).map_while(|action| start.move_of_action(action).ok()).collect();
    Some(Box::new(Boards { boards, start, restarts: true, moves, tokens, ended, rewards }))
}

impl<S: Store> Boards<S> {
    fn show<'a>(&'a self, board: &'a Position<S>) -> &'a Position<S> {
        if self.restarts && board.outcome().is_some() { &self.start } else { board }
    }

    fn shown(&self) -> impl Iterator<Item = &Position<S>> {
        self.boards.iter().map(|board| self.show(board))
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
        let shuffle = if SIDES == 1 { &Shuffle::MASK } else { &Shuffle::OBSERVATION };
        dispatch!(Level::new(), simd => self.push_pieces::<SIDES>(Expander::new(simd, shuffle, out), size, has_pass, words));
    }

    #[inline(always)]
    fn push_pieces<const SIDES: usize>(
        &self,
        mut out: Expander<'_, impl Simd>,
        size: Size,
        has_pass: bool,
        words: impl Fn(&Position<S>, Cell) -> [u64; 2],
    ) {
        for board in self.shown() {
            for_each_piece(
                size,
                #[inline(always)]
                |start, cells| out.push(words(board, start), SIDES * cells as usize),
            );
            if has_pass {
                out.push([1, 0], 1);
            }
        }
    }

    fn attempt_unless(
        &mut self,
        actions: &[u32],
        waits: impl Fn(usize) -> bool,
    ) -> Result<(), usize> {
        self.ended.clear();
        let games = self.boards.iter_mut().zip(&mut self.tokens).zip(actions);
        for (game, ((board, token), &action)) in games.enumerate() {
            if waits(game) {
                *token = None;
                self.ended.extend(board.outcome().map(|_| game));
                continue;
            }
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
    fn attempt(&mut self, actions: &[u32], waiting: &[bool]) -> Result<(), usize> {
        match waiting {
            [] => self.attempt_unless(actions, |_| false),
            _ => self.attempt_unless(actions, |game| waiting[game]),
        }
    }

    fn abandon(&mut self, _: &[u32]) {
        self.undo(self.boards.len());
    }

    fn commit(&mut self, actions: &[u32], waiting: &[bool], verdicts: &mut [Verdict]) {
        verdicts.fill(Verdict::Ongoing);
        self.rewards.fill(0);
        for &game in &self.ended {
            let (board, mut token) = (&mut self.boards[game], self.tokens[game]);
            if token.is_none() && self.restarts {
                board.clone_from(&self.start);
                if waiting.get(game) != Some(&true) {
                    token = make(board, actions[game]);
                }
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

    fn set_start(&mut self, start: &AnyBoard) {
        self.start = converted(start);
    }

    fn reset(&mut self, game: usize) {
        self.boards[game].clone_from(&self.start);
        self.rewards[game] = 0;
    }

    fn reset_many(&mut self, which: Reset) {
        for game in 0..self.boards.len() {
            if which == Reset::All || self.boards[game].outcome().is_some() {
                self.reset(game);
            }
        }
    }

    fn load(&mut self, game: usize, position: &AnyBoard, reward: i8) {
        (self.boards[game], self.rewards[game]) = (converted(position), reward);
    }

    fn copy(&mut self, game: usize, source: &dyn Shard, from: usize) -> Option<()> {
        let source = (source as &dyn Any).downcast_ref::<Self>()?;
        self.boards[game].clone_from(&source.boards[from]);
        self.rewards[game] = source.rewards[from];
        Some(())
    }

    fn board(&self, game: usize) -> AnyBoard {
        let board = &self.boards[game];
        let stands_in = S::SERVES_BLOCKED_CELLS && is_fixed(board.rules());
        if stands_in { picked(board) } else { board.clone().into() }
    }

    fn reward(&self, game: usize) -> i8 {
        self.rewards[game]
    }

    fn read(&self, game: usize, stones: &mut Rows) -> Turn {
        let board = self.show(&self.boards[game]);
        stones.fill(|start| board.row_bits(start).map(|side| side | board.blocked_bits(start)));
        board.turn()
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
            // What the empty cells alone do not show is left to core.
            let has_fouls = fouls == Fouls::LeftOut && rules.restricts(board.to_move());
            if has_fouls || board.outcome().is_some() || board.blocked_count() > 0 {
                fouls.write_mask(board, mask);
            }
        }
    }

    fn write_to_move(&self, out: &mut [Player]) {
        out.iter_mut().zip(self.shown()).for_each(|(side, board)| *side = board.to_move());
    }

    fn write_rewards(&self, out: &mut [f32]) {
        out.iter_mut().zip(&self.rewards).for_each(|(out, &reward)| *out = reward.into());
    }

    fn write_random_actions(&self, random: Random, first: usize, out: &mut [u32]) {
        for ((game, action), board) in (first..).zip(out).zip(self.shown()) {
            *action =
                if board.outcome().is_none() { random_action(board, random, game) } else { 0 };
        }
    }
}

/// The shape of the actions: under gravity they are a single row.
fn rows_of_actions(rules: Rules) -> Size {
    Size::new(rules.size().width(), 1).ok().filter(|_| rules.has_gravity()).unwrap_or(rules.size())
}

/// The open actions in a piece of [`rows_of_actions`], if no cell is blocked. Bits past its end mean nothing.
#[inline(always)]
fn open_bits(board: &impl Board, start: Cell) -> u64 {
    let row = if board.rules().has_gravity() { board.size().height() - 1 } else { start.row };
    let [first, second] = board.row_bits(Cell { row, ..start });
    !(first | second)
}

fn random_action(board: &impl Board, random: Random, game: usize) -> u32 {
    let rules = board.rules();
    let count = board.legal_count() as u32 + u32::from(rules.allows_pass());
    random.fair_action(game, (rules, board, board.to_move()), count, |n| {
        match rules.has_gravity() {
            true => board.nth_legal(n as usize).map_or(Move::Pass, Move::Place),
            false => nth_empty(board, n),
        }
    })
}
