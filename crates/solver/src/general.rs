//! The plain search that serves every rule set. The board alone says when a game ends.

use crate::prover::Prover;
use crate::score::{self, Score};
use crate::table::{self, Bounds, EntrySize};
use crate::worker::{Halted, Worker};
use kinarow_core::RuleWord::{Blockable, Exact, Gravity, Misere, Omok, Renju, Stones, Wrap};
use kinarow_core::{
    Board, Cell, Direction, Move, Outcome, PlayError, Player, Rules, Symmetry, Turn, spans,
};
use smallvec::SmallVec;

/// Larger boards go without the table and the look at every span, as one node would outlast any
/// time limit.
pub(crate) const MOST_CELLS_TO_SCAN: usize = 4096;

pub(crate) fn is_huge(rules: Rules) -> bool {
    rules.size().area() > MOST_CELLS_TO_SCAN
}

/// Whether k cells in a row fit the board. If they do, they fit from a left corner.
pub(crate) fn has_spans(rules: Rules) -> bool {
    let corners = [0, rules.size().height() - 1].map(|row| Cell::new(0, row));
    corners.iter().any(|&corner| {
        Direction::ALL.iter().any(|&direction| rules.span(corner, direction).is_some())
    })
}

/// Whether, within so many stones, best play decides the game only by filling a span.
///
/// Renju's fouls do not count, since black can pass instead. Nor do omok's while a cell on the edge
/// is free: only one line through it can hold a three.
pub(crate) fn is_won_only_in_a_span(board: &impl Board, stones: Score) -> bool {
    let (rules, size) = (board.rules(), board.size());
    let is_edge = |cell: &Cell| {
        [0, size.width() - 1].contains(&cell.col) || [0, size.height() - 1].contains(&cell.row)
    };
    rules.uses_only(&[Exact, Blockable, Gravity, Misere, Stones, Renju, Wrap])
        || rules.uses_only(&[Exact, Omok])
            && board.empty_cells().filter(is_edge).take(stones as usize).count() == stones as usize
}

pub(crate) struct Root<'a, B>(pub(crate) &'a B);

impl<B: Board> Prover for Root<'_, B> {
    fn entry_size(&self) -> EntrySize {
        EntrySize { key: Keys::words(self.0.rules()), payload: 0 }
    }

    fn prove(&self, target: Score, worker: &mut Worker) -> Result<Option<Move>, Halted> {
        let (board, keys) = (self.0.clone(), Keys::new(self.0));
        Search { board, keys, killers: Vec::new(), worker }.find_move(target, 0)
    }
}

struct Search<'a, 'w, B> {
    board: B,
    keys: Option<Keys>,
    /// At each depth, the move that last succeeded there. It is tried first.
    killers: Vec<Option<Move>>,
    worker: &'a mut Worker<'w>,
}

impl<B: Board> Search<'_, '_, B> {
    /// Whether the side to move scores at least `target` in an unfinished game.
    fn reaches(&mut self, target: Score, depth: usize) -> Result<bool, Halted> {
        let (turn, table, nodes) = (self.board.turn(), self.worker.table, self.worker.nodes());
        let key = self.keys.as_mut().map(|keys| keys.least(turn));
        if let Some(known) = key.and_then(|key| table.get(key, &mut [])?.reaches(target)) {
            return Ok(known);
        }
        if !self.may_be_decided(target) {
            return Ok(target <= 0);
        }
        let reached = self.find_move(target, depth)?.is_some();
        if let Some(keys) = &mut self.keys {
            let bounds = Bounds::from_test(target, reached);
            table.put(keys.least(turn), &[], bounds, self.worker.nodes() - nodes);
        }
        Ok(reached)
    }

    fn find_move(&mut self, target: Score, depth: usize) -> Result<Option<Move>, Halted> {
        if self.killers.len() <= depth {
            self.killers.push(None);
        }
        let killer = self.killers[depth];
        let others = moves(self.board.rules()).filter(|&mv| Some(mv) != killer);
        let (mut deferred, mut may_defer) = (Vec::new(), false);
        for mv in killer.into_iter().chain(others) {
            match self.try_move(mv, target, depth, may_defer)? {
                Trial::Succeeds => return Ok(Some(mv)),
                Trial::Fails => may_defer = true,
                Trial::Busy => deferred.push(mv),
                Trial::Illegal => {}
            }
        }
        for mv in deferred {
            if let Trial::Succeeds = self.try_move(mv, target, depth, false)? {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }

    fn try_move(
        &mut self,
        mv: Move,
        target: Score,
        depth: usize,
        may_defer: bool,
    ) -> Result<Trial, Halted> {
        let mover = self.board.to_move();
        let token = match self.board.make(mv) {
            Ok(token) => token,
            Err(PlayError::Tangled(point)) => return Err(Halted::Tangled(point)),
            Err(_) => return Ok(Trial::Illegal),
        };
        self.worker.visit(self.board.size().area().div_ceil(8))?;
        self.keys.iter_mut().for_each(|keys| keys.toggle(mv, mover));
        let turn = self.board.turn();
        let shared = self
            .worker
            .threads
            .and_then(|threads| Some((threads, table::hash(self.keys.as_mut()?.least(turn)))));
        let trial = if may_defer
            && shared.is_some_and(|(threads, hash)| threads.is_busy(depth, hash))
        {
            Trial::Busy
        } else {
            let _claim = shared.map(|(threads, hash)| threads.claim(depth, hash));
            let win = score::empty_count(&self.board) + 1;
            let succeeds = match self.board.outcome() {
                Some(Outcome::Draw) => 0 >= target,
                Some(Outcome::Win(winner)) => target <= if winner == mover { win } else { -win },
                None if turn.player() == mover => self.reaches(target, depth + 1)?,
                None => !self.reaches(1 - target, depth + 1)?,
            };
            if succeeds { Trial::Succeeds } else { Trial::Fails }
        };
        if let Trial::Succeeds = trial {
            self.killers[depth] = Some(mv);
        }
        self.keys.iter_mut().for_each(|keys| keys.toggle(mv, mover));
        self.board.undo(token).expect("the token is the last move's");
        Ok(trial)
    }

    /// Whether the win that `target` asks about is still possible: the mover's if it is positive,
    /// and otherwise the opponent's.
    fn may_be_decided(&self, target: Score) -> bool {
        let (rules, turn) = (self.board.rules(), self.board.turn());
        let stones = score::horizon(score::empty_count(&self.board), target);
        if stones > 0 && !is_won_only_in_a_span(&self.board, stones) {
            return true;
        }
        let mover_completes = (target > 0) != rules.is_misere();
        let player = if mover_completes { turn.player() } else { turn.player().opponent() };
        let own_stones = match (rules.allows_pass(), mover_completes) {
            (true, _) => stones,
            (false, true) => score::movers_share(stones, turn, rules),
            (false, false) => stones - score::movers_share(stones, turn, rules),
        };
        own_stones > 0 && (is_huge(rules) || can_fill_span(&self.board, player, own_stones))
    }
}

enum Trial {
    Succeeds,
    Fails,
    /// Another thread is searching this move.
    Busy,
    Illegal,
}

/// Whether `stones` more stones could give `player` k in a row.
fn can_fill_span(board: &impl Board, player: Player, stones: Score) -> bool {
    let (size, k) = (board.size(), Score::from(board.rules().k()));
    if board.rules().wraps() {
        let missing = |count: Score, point| match board.stone(size.cell(point as usize)?) {
            None => (count < stones).then_some(count + 1),
            Some(owner) => (owner == player).then_some(count),
        };
        return spans::on_board(board.rules(), board)
            .any(|(_, mut points)| points.try_fold(0, missing).is_some());
    }
    let line_has_room = |start: Cell, direction| {
        let owner = |n| board.stone(start.step(direction, n)?);
        let is_blocked = |n| start.step(direction, n).is_some_and(|cell| board.is_blocked(cell));
        // The cells since the last opposing stone or blocked cell, and the player's stones in the last k of them.
        let (mut free, mut own) = (0, 0);
        (0..).take_while(|&n| size.step(start, direction, n).is_some()).any(|n| {
            (free, own) = match owner(n) {
                Some(other) if other != player => (0, 0),
                None if is_blocked(n) => (0, 0),
                stone => (free + 1, own + Score::from(stone.is_some())),
            };
            own -= Score::from(free > k && owner(n - k).is_some());
            free >= k && own + stones >= k
        })
    };
    let (last_col, last_row) = (size.width() - 1, size.height() - 1);
    let sides = (0..=last_row).flat_map(|row| [0, last_col].map(|col| Cell::new(col, row)));
    let ends = (1..last_col).flat_map(|col| [0, last_row].map(|row| Cell::new(col, row)));
    sides.chain(ends).any(|start| {
        Direction::ALL.into_iter().any(|direction| {
            size.step(start, direction, -1).is_none()
                && size.step(start, direction, k - 1).is_some()
                && line_has_room(start, direction)
        })
    })
}

/// Every move that the rules might allow, from the centre outwards.
fn moves(rules: Rules) -> impl Iterator<Item = Move> {
    let outwards = |side: u16| {
        (0..side).map(move |n| if n % 2 == 0 { (side + n) / 2 } else { side / 2 - n.div_ceil(2) })
    };
    let size = rules.size();
    outwards(size.width())
        .flat_map(move |col| outwards(size.height()).map(move |row| Cell::new(col, row).into()))
        .chain(rules.allows_pass().then_some(Move::Pass))
}

/// The position's image under each symmetry: two bits a cell, then a word for the turn.
struct Keys {
    rules: Rules,
    images: SmallVec<[(Symmetry, Vec<u64>); Symmetry::ALL.len()]>,
}

impl Keys {
    fn words(rules: Rules) -> usize {
        rules.size().area().min(MOST_CELLS_TO_SCAN).div_ceil(32) + 1
    }

    fn new(board: &impl Board) -> Option<Self> {
        let rules = board.rules();
        if is_huge(rules) {
            return None;
        }
        let images = board.symmetries().map(|symmetry| (symmetry, vec![0; Self::words(rules)]));
        let mut keys = Self { rules, images: images.collect() };
        for player in Player::ALL {
            board.stones(player).for_each(|cell| keys.toggle(cell.into(), player));
        }
        Some(keys)
    }

    fn toggle(&mut self, mv: Move, player: Player) {
        let size = self.rules.size();
        for (symmetry, words) in &mut self.images {
            if let Some(index) = mv.cell().and_then(|cell| size.index(symmetry.apply(cell, size)?))
            {
                words[index / 32] ^= 1 << (index % 32 * 2 + player as usize);
            }
        }
    }

    /// The key that all symmetric positions share.
    fn least(&mut self, turn: Turn) -> &[u64] {
        let last = Self::words(self.rules) - 1;
        let images = self.images.iter_mut().map(|(_, words)| words);
        let key = images.min_by(|a, b| a[..last].cmp(&b[..last])).expect("there is the identity");
        key[last] = u64::from(turn.stones_left()) << 2
            | u64::from(turn.is_pass_pending()) << 1
            | turn.player() as u64;
        key
    }
}
