//! The searches for a long win, taking turns.

use super::dfpn::{Attacks, Dfpn, Findings, Line};
use super::long_fours::LongFours;
use super::state::{PASS, State};
use crate::continuous::By;
use crate::within::ForcedWin;
use crate::worker::{Halted, Worker};
use kinarow_core::{Move, Player, Turn};

/// The searches recurse once for each stone.
const MAX_STONES: u32 = 1024;
/// On a larger board a quiet move has too many answers.
const MOST_POINTS_FOR_QUIET_MOVES: usize = 4096;
/// Fours get one in so many nodes, until they are settled.
const SHARE_OF_FOURS: u64 = 4;

/// Looks for ever quicker wins from one unfinished position.
pub(crate) struct ThreatSearch {
    by: Option<By>,
    /// The stones that the next win may take.
    stones: u32,
    dfpn: Dfpn,
    /// It is gone once it has shown that there is no win by fours.
    fours: Option<LongFours>,
    /// The proof of the last win by threats.
    proof: Option<Findings>,
}

impl ThreatSearch {
    /// With no `by` it looks for any win within so many stones. Its tables take so many bytes at most.
    pub(crate) fn new(
        state: State,
        turn: Turn,
        attacker: Player,
        by: Option<By>,
        stones: u32,
        bytes: usize,
    ) -> Self {
        let attacks = match by {
            None if state.spans.point_count() <= MOST_POINTS_FOR_QUIET_MOVES => Attacks::Promising,
            _ => Attacks::PlainThreats,
        };
        let has_fours = state.rules.stones_per_turn() == 1
            && !(turn.is_pass_pending() && turn.player() != attacker);
        let fours = has_fours.then(|| LongFours::new(&state, bytes / 4));
        let mut dfpn = Dfpn::new(state, turn, attacker, attacks, bytes / 3);
        dfpn.restart(stones.min(MAX_STONES));
        Self { by, stones, dfpn, fours, proof: None }
    }

    /// A win that is quicker than the last. With a `by`, `None` proves that there is no more of that kind.
    /// It stops after about so many nodes, and can then be asked again.
    pub(crate) fn next_win(
        &mut self,
        nodes: u64,
        worker: &mut Worker,
    ) -> Result<Option<Line>, Halted> {
        let line = worker.within(nodes, |worker| self.search(nodes, worker))?;
        let line = match line {
            Found::Fours(line) => Some(line),
            // Reading the proof is quick, and should not be lost for want of a few nodes.
            Found::Threats => Some(self.dfpn.line(worker)?.ok_or(Halted::TooDeep)?),
            Found::Nothing => None,
        };
        let Some(line) = line else {
            let deepest = self.dfpn.state.empty_count - self.dfpn.state.least_empty_count;
            // No threat takes this many stones to show.
            let has_met_horizon = self.stones > MAX_STONES && deepest + 8 > MAX_STONES as usize;
            return if has_met_horizon { Err(Halted::TooDeep) } else { Ok(None) };
        };
        self.stones = line.plies.saturating_sub(1);
        self.proof = Some(self.dfpn.restart(self.stones));
        Ok(Some(line))
    }

    fn search(&mut self, nodes: u64, worker: &mut Worker) -> Result<Found, Halted> {
        let (stones, only_fours) = (self.stones.min(MAX_STONES), self.by == Some(By::Fours));
        if let Some(fours) = &mut self.fours {
            let sides = [self.dfpn.attacker, self.dfpn.turn().player()];
            let share = if only_fours { nodes } else { nodes / SHARE_OF_FOURS };
            match worker
                .within(share, |worker| fours.find(&mut self.dfpn.state, sides, stones, worker))
            {
                Ok(Some(points)) => return Ok(Found::Fours(Line::of(points))),
                Ok(None) => self.fours = None,
                Err(Halted::Interrupted) if !only_fours => {}
                Err(cause) => return Err(cause),
            }
        }
        if !only_fours && self.prove_by_threats(stones, worker)? {
            return Ok(Found::Threats);
        }
        if self.fours.is_some() { Err(Halted::Interrupted) } else { Ok(Found::Nothing) }
    }

    /// The complete test of a threat is slow, so it waits until the quick one has found no win.
    fn prove_by_threats(&mut self, stones: u32, worker: &mut Worker) -> Result<bool, Halted> {
        let wins = self.dfpn.prove(worker)?;
        if wins || self.by.is_none() || self.dfpn.attacks == Attacks::AllThreats {
            return Ok(wins);
        }
        self.dfpn.attacks = Attacks::AllThreats;
        self.dfpn.restart(stones);
        self.dfpn.prove(worker)
    }

    /// A line as the moves of a board.
    pub(crate) fn to_win(&self, Line { points, plies }: Line) -> ForcedWin {
        ForcedWin::new(
            plies,
            points.into_iter().map(|point| self.dfpn.state.to_move(point)).collect(),
        )
    }

    /// Ends the search, so that its last win can be read.
    pub(crate) fn into_proof(mut self, stones: u32) -> Proof {
        match self.proof.take() {
            Some(proof) => self.dfpn.restore(proof),
            None => _ = self.dfpn.restart(stones),
        }
        Proof(self)
    }
}

enum Found {
    Fours(Line),
    Threats,
    Nothing,
}

/// Answers questions about the positions within a win, each given by the moves from the root.
pub(crate) struct Proof(ThreatSearch);

impl Proof {
    pub(crate) fn win(
        &mut self,
        path: &[Move],
        worker: &mut Worker,
    ) -> Result<Option<ForcedWin>, Halted> {
        Ok(self.at(path, |dfpn| dfpn.line(worker))?.map(|line| self.0.to_win(line)))
    }

    /// The moves that stop or delay the attacker's threat, or `None` if it has none.
    pub(crate) fn defences(
        &mut self,
        path: &[Move],
        worker: &mut Worker,
    ) -> Result<Option<Vec<Move>>, Halted> {
        let points = self.at(path, |dfpn| dfpn.real_defences(worker))?;
        Ok(points
            .map(|points| points.iter().map(|&point| self.0.dfpn.state.to_move(point)).collect()))
    }

    fn at<T>(&mut self, path: &[Move], ask: impl FnOnce(&mut Dfpn) -> T) -> T {
        let dfpn = &mut self.0.dfpn;
        for mv in path {
            dfpn.play(mv.cell().map_or(PASS, |cell| dfpn.state.point(cell)), false);
        }
        let answer = ask(dfpn);
        path.iter().for_each(|_| dfpn.undo());
        answer
    }
}
