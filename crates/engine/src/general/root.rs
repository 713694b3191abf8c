//! The moves at the root, sorted by what they allow at once. This runs whatever the limit.

use super::threats::{self, Threat};
use crate::analysis::Analysis;
use crate::fouls;
use crate::rng::Rng;
use crate::score::Score;
use kinarow_core::{Board, Cell, Direction, Move, Outcome, Player, Rules};
use smallvec::smallvec;

/// With this many legal moves or fewer, all are considered.
const FEW: usize = 64;

/// The cells worth considering, in random order.
pub(super) struct RootMoves {
    pub(super) all: Vec<Cell>,
    /// The cells of a win within this turn.
    winning: Option<Threat>,
    /// Those that do not lose on the spot, as a foul or a misère run does.
    pub(super) playable: Vec<Cell>,
    /// Those that also leave the other side no win in one.
    safe: Vec<Cell>,
    /// Whether some cell was left out because it could not be judged.
    pub(super) met_tangle: bool,
}

impl RootMoves {
    pub(super) fn of(board: &mut impl Board, rng: &mut Rng) -> Self {
        let mut root_moves = Self::among(candidates(board), board, rng);
        if root_moves.playable.is_empty() && root_moves.all.len() < board.legal_count() {
            root_moves = Self::among(board.legal_cells().collect(), board, rng);
        }
        if board.rules().stones_per_turn() > 1 {
            root_moves.consider_whole_turns(board);
        }
        root_moves
    }

    /// With several stones a turn, a run that lacks several is as urgent as one that lacks one.
    fn consider_whole_turns(&mut self, board: &impl Board) {
        let (mover, left) = (board.to_move(), board.turn().stones_left());
        let quickest = || threats::within(board, mover, left).into_iter().min_by_key(Threat::len);
        self.winning = self.winning.take().or_else(quickest);

        let dangers = threats::within(board, mover.opponent(), board.rules().stones_per_turn());
        let dangers: Vec<_> = dangers.iter().collect();
        let holds = |&cell: &Cell| threats::can_block(&threats::left_by(&dangers, cell), left - 1);
        if threats::can_block(&dangers, left) && self.safe.iter().any(holds) {
            self.safe.retain(holds);
        }
    }

    fn among(mut all: Vec<Cell>, board: &mut impl Board, rng: &mut Rng) -> Self {
        let (mover, opponent) = (board.to_move(), board.to_move().opponent());
        let (rules, candidates) = (board.rules(), all.len());
        all.retain(|&cell| fouls::is_foul(board.rules(), board, mover, cell).is_ok());
        let met_tangle = all.len() < candidates;
        rng.shuffle(&mut all);
        let threats: Vec<_> =
            all.iter().copied().filter(|&cell| rules.would_win(board, opponent, &[cell])).collect();
        let (mut winning, mut playable, mut safe) = (None, Vec::new(), Vec::new());
        for &cell in &all {
            let Ok(token) = board.make(cell) else { continue };
            let winner = board.outcome().and_then(Outcome::winner);
            if winner == Some(mover) {
                winning = Some(smallvec![cell]);
            }
            if winner != Some(opponent) {
                playable.push(cell);
                let opened = board.landing(cell.col);
                let left = threats
                    .iter()
                    .copied()
                    .chain(opened)
                    .filter(|&at| rules.would_win(board, opponent, &[at]));
                // Each stone still to come in this turn can block one more.
                let blocks = if board.to_move() == mover { board.turn().stones_left() } else { 0 };
                if board.outcome().is_some()
                    || left.take(usize::from(blocks) + 1).count() <= blocks.into()
                {
                    safe.push(cell);
                }
            }
            board.undo(token).expect("this was the last move");
        }
        Self { all, winning, playable, safe, met_tangle }
    }

    /// The move, if there is a win in this turn or nothing but moves that lose on the spot.
    pub(super) fn forced(&self, board: &impl Board) -> Option<Analysis> {
        match &self.winning {
            Some(cells) => {
                let line = cells.iter().map(|&cell| cell.into()).collect();
                Some(Analysis::along(line, Score::Win { plies: cells.len() as u32 }).proved())
            }
            None if !self.playable.is_empty() => None,
            None if board.rules().allows_pass() => {
                Some(Analysis::of(Move::Pass, Score::Estimate(0)))
            }
            None if self.met_tangle => Some(Analysis::of(
                self.all.first().copied().or(board.nth_legal(0))?.into(),
                Score::Estimate(0),
            )),
            None => Some(Analysis::of(self.all[0].into(), Score::Loss { plies: 1 }).proved()),
        }
    }

    /// The safe cells if there are any, and else the playable ones.
    pub(super) fn safest(&self) -> &[Cell] {
        if self.safe.is_empty() { &self.playable } else { &self.safe }
    }
}

/// The cells up to two steps from `centre`, itself included.
pub(crate) fn around(rules: Rules, centre: Cell) -> impl Iterator<Item = Cell> {
    // On a narrow torus, further steps would come back to the same cells.
    let near = move |from: Cell, direction| {
        let count = rules.ring(direction).map_or(5, |ring| ring.min(5) as usize);
        (-2..=2).take(count).filter_map(move |steps| rules.step(from, direction, steps))
    };
    near(centre, Direction::Vertical).flat_map(move |row| near(row, Direction::Horizontal))
}

/// Some legal cells, among them all that complete a run or stop one.
fn candidates(board: &impl Board) -> Vec<Cell> {
    let (rules, size) = (board.rules(), board.size());
    if rules.has_gravity() || board.legal_count() <= FEW {
        return board.legal_cells().collect();
    }
    if board.stone_count() == 0 && !rules.is_misere() {
        return vec![Cell::new(size.width() / 2, size.height() / 2)];
    }
    let stones = Player::ALL.into_iter().flat_map(|player| board.stones(player));
    let near =
        stones.flat_map(|stone| around(rules, stone)).filter(|&cell| board.stone(cell).is_none());
    let out_of_the_way = board.legal_cells().take(if rules.is_misere() { FEW } else { 0 });
    let mut cells: Vec<_> = near.chain(out_of_the_way).collect();
    cells.sort_unstable();
    cells.dedup();
    cells
}
