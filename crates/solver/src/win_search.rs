//! One side's win. The threat search looks for any win and then for quicker ones, while iterative
//! deepening rules out ever longer ones. They take turns until they meet.

use crate::continuous::By;
use crate::driver::MOST_CELLS_TO_BISECT;
use crate::meter::Meter;
use crate::score::{self, Score};
use crate::solver::Solver;
use crate::threats::{self, FullWidth, Proof, State, ThreatSearch};
use crate::within::ForcedWin;
use crate::worker::Halted;
use kinarow_core::{Board, Move, Player};

/// The nodes of the first turn. They double with every round.
pub(crate) const FIRST_NODES: u64 = 4000;
/// Deepening alone is quicker within so many stones.
const FEW_STONES: u32 = 7;
/// So many stones are always left to the full-width search, and on a roomy board any number.
const STONES_FOR_FULL_WIDTH: u32 = 9;
/// On a roomy board deepening seldom gets further, so it is given less time to.
const STONES_IN_REACH: u32 = 17;

/// Whether the attacker, who need not be to move, wins within so many stones.
#[derive(Clone, Copy)]
pub(crate) struct Question {
    pub(crate) attacker: Player,
    pub(crate) by: Option<By>,
    pub(crate) stones: u32,
    /// What may go into a quicker win, once there is one.
    pub(crate) nodes_to_shorten: u64,
    /// If not, a win may come with no moves.
    pub(crate) needs_line: bool,
}

pub(crate) struct WinSearch {
    question: Question,
    threats: Option<ThreatSearch>,
    /// Whether the threat search has nothing more to find.
    is_exhausted: bool,
    deepening: Deepening,
    best: Option<ForcedWin>,
    /// The count of nodes at which to settle for `best`.
    last_node: u64,
}

impl WinSearch {
    pub(crate) fn new(question: Question) -> Self {
        let deepening = Deepening { attacker: question.attacker, too_few: 0, full_width: None };
        Self {
            question,
            threats: None,
            is_exhausted: false,
            deepening,
            best: None,
            last_node: u64::MAX,
        }
    }

    /// Goes on from a win that this threat search has found.
    pub(crate) fn after(question: Question, threats: ThreatSearch, win: ForcedWin) -> Self {
        Self { threats: Some(threats), best: Some(win), ..Self::new(question) }
    }

    /// The win of an unfinished position. If the limit comes after a win, it is the quickest so far.
    pub(crate) fn run(
        &mut self,
        solver: &mut Solver,
        board: &impl Board,
        meter: &mut Meter,
    ) -> Result<Option<ForcedWin>, Halted> {
        match (self.take_turns(solver, board, meter), self.best.take()) {
            (Err(cause), None) => Err(cause),
            (_, best) => Ok(best),
        }
    }

    /// What the search knows of the positions within its win, under rules that have threats.
    pub(crate) fn into_proof(
        mut self,
        solver: &Solver,
        board: &impl Board,
        plies: u32,
        meter: &Meter,
    ) -> Result<Option<Proof>, Halted> {
        self.start_threats(solver, board, meter)?;
        Ok(self.threats.map(|threats| threats.into_proof(plies)))
    }

    fn start_threats(
        &mut self,
        solver: &Solver,
        board: &impl Board,
        meter: &Meter,
    ) -> Result<(), Halted> {
        if self.threats.is_none() && threats::serves(board.rules()) {
            let (Question { attacker, by, stones, .. }, state) =
                (self.question, State::of(board, meter)?);
            let bytes = solver.memory_limit / 2;
            self.threats =
                Some(ThreatSearch::new(state, board.turn(), attacker, by, stones, bytes));
        }
        Ok(())
    }

    fn take_turns(
        &mut self,
        solver: &mut Solver,
        board: &impl Board,
        meter: &mut Meter,
    ) -> Result<(), Halted> {
        let Question { by, stones, needs_line, .. } = self.question;
        if by.is_some() || stones > FEW_STONES {
            self.start_threats(solver, board, meter)?;
        }
        self.is_exhausted = self.threats.is_none();
        let (empty, mut nodes) = (score::empty_count(board), FIRST_NODES);
        loop {
            let is_settled = self.look_for_threats(solver, nodes, meter)?;
            let most = self.best.as_ref().map_or(stones, |win| win.plies - 1).min(empty as u32);
            if is_settled {
                return Ok(());
            } else if by.is_none() {
                let share = match self.is_exhausted {
                    true => u64::MAX,
                    false if most > STONES_IN_REACH && empty > MOST_CELLS_TO_BISECT => nodes / 16,
                    false => nodes.saturating_mul(2),
                };
                let share = share.min(self.last_node.saturating_sub(meter.nodes()));
                match meter
                    .within(share, |meter| self.deepening.least_stones(solver, board, most, meter))
                {
                    Ok(quicker) => {
                        if let Some(plies) = quicker {
                            let line = needs_line
                                .then(|| self.deepening.line(solver, board, plies, meter));
                            self.best =
                                Some(ForcedWin::new(plies, line.transpose()?.unwrap_or_default()));
                        }
                        self.best = self.best.take().map(ForcedWin::least);
                        return Ok(());
                    }
                    Err(Halted::Interrupted) => {}
                    Err(cause) => return Err(cause),
                }
            }
            meter.check()?;
            nodes = nodes.saturating_mul(2);
        }
    }

    /// Gives the threat search a turn, and says whether that has settled the question.
    fn look_for_threats(
        &mut self,
        solver: &Solver,
        nodes: u64,
        meter: &mut Meter,
    ) -> Result<bool, Halted> {
        let Question { by, nodes_to_shorten, .. } = self.question;
        while let Some(threats) = self.threats.as_mut().filter(|_| !self.is_exhausted)
            && meter.nodes() < self.last_node
        {
            let nodes = nodes.min(self.last_node - meter.nodes());
            match solver.work(meter, |worker| threats.next_win(nodes, worker)) {
                Ok(Some(line)) => {
                    self.best = Some(threats.to_win(line));
                    self.last_node =
                        self.last_node.min(meter.nodes().saturating_add(nodes_to_shorten));
                }
                Err(Halted::Interrupted) => break,
                Err(cause) if by.is_some() => return Err(cause),
                Ok(None) | Err(_) => self.is_exhausted = true,
            }
        }
        Ok(meter.nodes() >= self.last_node || self.is_exhausted && by.is_some())
    }
}

/// Iterative deepening, on the full-width search or on a prover.
struct Deepening {
    attacker: Player,
    /// The attacker has no win within so many stones.
    too_few: u32,
    /// The search from the position in hand, once there is one.
    full_width: Option<FullWidth>,
}

impl Deepening {
    /// The least number of stones, up to `most`, within which the attacker wins.
    fn least_stones(
        &mut self,
        solver: &mut Solver,
        board: &impl Board,
        most: u32,
        meter: &mut Meter,
    ) -> Result<Option<u32>, Halted> {
        let is_attack = board.to_move() == self.attacker;
        let share = |stones: u32| score::movers_share(stones as Score, board.turn(), board.rules());
        // The cost lies in the attacker's stones, so each step takes the defender's next ones along.
        let ends_a_step =
            |&stones: &u32| stones == most || (share(stones + 1) > share(stones)) == is_attack;
        let mut wins = |this: &mut Self, stones| {
            this.ask(solver, board, stones, meter).map(|found| found.is_some() == is_attack)
        };
        for mut stones in (self.too_few + 1..=most).filter(ends_a_step) {
            if wins(self, stones)? {
                while stones - 1 > self.too_few && wins(self, stones - 1)? {
                    stones -= 1;
                }
                return Ok(Some(stones));
            }
            self.too_few = stones;
        }
        Ok(None)
    }

    /// The moves of a win that takes just so many stones, against the longest defence.
    fn line(
        &mut self,
        solver: &mut Solver,
        board: &impl Board,
        mut stones: u32,
        meter: &mut Meter,
    ) -> Result<Vec<Move>, Halted> {
        let (mut board, mut line) = (board.clone(), Vec::new());
        while board.outcome().is_none() {
            // The defender holds out for all but the last stone.
            let horizon = stones - u32::from(board.to_move() != self.attacker);
            let found = if horizon > 0 { self.ask(solver, &board, horizon, meter)? } else { None };
            let mv = found.or_else(|| board.nth_legal(0).map(Move::Place)).unwrap_or(Move::Pass);
            board.play_move(mv).expect("the move is legal");
            line.push(mv);
            stones -= u32::from(mv != Move::Pass);
            self.full_width = None;
        }
        Ok(line)
    }

    /// A move by which the side to move gets its way, about a win within so many stones.
    fn ask(
        &mut self,
        solver: &mut Solver,
        board: &impl Board,
        stones: u32,
        meter: &mut Meter,
    ) -> Result<Option<Move>, Halted> {
        meter.check()?;
        let empty = score::empty_count(board);
        let reach =
            if empty > MOST_CELLS_TO_BISECT { threats::MAX_STONES } else { STONES_FOR_FULL_WIDTH };
        if !threats::serves(board.rules()) || stones > reach {
            let win = empty + 1 - stones as Score;
            let target = if board.to_move() == self.attacker { win } else { 1 - win };
            return solver.drive(board, meter, |driver| driver.ask(target));
        }
        let search = match &mut self.full_width {
            Some(search) => search,
            none => {
                let (state, bytes) = (State::of(board, meter)?, solver.memory_limit / 2);
                none.insert(FullWidth::new(state, board.turn(), self.attacker, bytes))
            }
        };
        solver.work(meter, |worker| search.find(stones, worker))
    }
}
