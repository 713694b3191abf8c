//! A win as a tree, with every defence that matters.

use crate::continuous::{self, By, ByError};
use crate::limit::Limit;
use crate::meter::Meter;
use crate::solution::Unknown;
use crate::solver::{self, Solver};
use crate::threats::Proof;
use crate::win_search::{Question, WinSearch};
use crate::within::{ForcedWin, Within};
use crate::worker::Halted;
use kinarow_core::{Board, Game, GameTree, Move};
use rustc_hash::FxHashSet;
use std::cmp::Reverse;
use std::collections::VecDeque;

/// A tree stops growing at about so many moves.
const MOST_MOVES: usize = 200_000;
/// From so many moves on, a position that comes again does not get its defences again.
const MOST_MOVES_WITH_REPEATS: usize = 10_000;
/// What goes into shortening the win, which makes for a far smaller tree, and each of its branches.
const NODES_TO_SHORTEN: [u64; 2] = [300_000, 2000];
/// A branch that the proof does not yield within so many nodes gets a search of its own.
const NODES_TO_RECALL: u64 = 100_000;

/// The answer of [`Solver::solve_tree`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct WinTree {
    /// Whether there is a win, and its main line.
    pub within: Within,
    /// If there is one: the game, and after it the win. The cursor is on the position that was solved.
    pub tree: Option<GameTree>,
    /// Whether the tree has every defence that matters. The limit, or 200,000 moves, may come first.
    pub is_complete: bool,
}

impl Solver {
    /// The win of the side to move as a tree: one move of the winner's in each position, and every
    /// defence that matters, the longest first. Each variation goes on to the end of the game.
    ///
    /// A defence is left out if it is a foul, or neither stops nor delays the winner's threat. `by` and
    /// `stones` are as for [`solve_by`](Self::solve_by). With no `by` any win will do, under any rules.
    /// With neither, and [`u32::MAX`] stones, it may be the other side's.
    ///
    /// ```
    /// use kinarow_core::{Cell, Game, Grid, Rules};
    /// use kinarow_solver::{By, Limit, Solver};
    ///
    /// let moves = "h8 g8 i8 a1 j8 a3 k9 a5 k10 o1".split(' ').map(|name| name.parse::<Cell>().unwrap());
    /// let game = Game::from_moves(Grid::new(Rules::RENJU), moves)?;
    /// let found = Solver::new().solve_tree(&game, Some(By::Threats), u32::MAX, Limit::new())?;
    /// let tree = found.tree.expect("black wins");
    /// assert!(tree.children().eq(["k8".parse()?]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`ByError`], as for `solve_by`.
    pub fn solve_tree(
        &mut self,
        game: &Game<impl Board>,
        by: Option<By>,
        stones: u32,
        limit: Limit<'_>,
    ) -> Result<WinTree, ByError> {
        let (board, meter) = (game.board(), &mut Meter::start(limit));
        by.map(|_| continuous::check(board.rules())).transpose()?;
        let (attacker, nodes_to_shorten) = (board.to_move(), NODES_TO_SHORTEN[0]);
        let mut question = Question { attacker, by, stones, nodes_to_shorten, needs_line: true };
        let found = self.find_proof(board, &mut question, meter);
        let (mut tree, mut is_complete) = (None, false);
        let win = found.map(|found| {
            let (win, proof) = found?;
            let mut grower = Grower::new(self, game, question, proof, meter);
            is_complete = grower.grow(&win);
            tree = Some(grower.finish(&win));
            Some(win)
        });
        let win = win.map_err(|cause| Unknown::new(cause, meter.nodes()));
        let within = Within::new(board.rules(), question.attacker, win, meter.nodes());
        Ok(WinTree { within, tree, is_complete })
    }

    /// It makes the winner the attacker, if the question is open about that.
    fn find_proof(
        &mut self,
        board: &impl Board,
        question: &mut Question,
        meter: &mut Meter,
    ) -> Result<Option<(ForcedWin, Option<Proof>)>, Halted> {
        if question.by.is_none() && question.stones == u32::MAX {
            let Some(winner) = self.solve_position(board, true, meter)?.outcome.winner() else {
                return Ok(None);
            };
            question.attacker = winner;
        }
        if board.outcome().is_some() {
            return Ok(self.find_win(board, *question, meter)?.map(|win| (win, None)));
        }
        let mut search = WinSearch::new(*question);
        let Some(win) = search.run(self, board, meter)? else { return Ok(None) };
        let proof = search.into_proof(self, board, win.plies, meter).unwrap_or_default();
        Ok(Some((win, proof)))
    }
}

/// A variation that is in the tree, and may still lack its other defences.
struct Branch {
    /// From the position that was solved to the end of the game.
    moves: Vec<Move>,
    /// So many of them have their alternatives.
    done: usize,
    /// So many stones are enough after those.
    stones: u32,
}

/// Adds the defences breadth first, so that a tree that is cut short has the early ones.
struct Grower<'a, 'm, B> {
    solver: &'a mut Solver,
    root: &'a B,
    question: Question,
    proof: Option<Proof>,
    meter: &'a mut Meter<'m>,
    tree: GameTree,
    /// The depth of `root` in the tree.
    depth: usize,
    size: usize,
    /// The keys of the positions whose defences are in the tree.
    seen: FxHashSet<u64>,
    branches: VecDeque<Branch>,
    /// Those that have come to a position that has been seen.
    repeats: VecDeque<Branch>,
}

impl<'a, 'm, B: Board> Grower<'a, 'm, B> {
    fn new(
        solver: &'a mut Solver,
        game: &'a Game<B>,
        question: Question,
        proof: Option<Proof>,
        meter: &'a mut Meter<'m>,
    ) -> Self {
        Self {
            solver,
            root: game.board(),
            question: Question { nodes_to_shorten: NODES_TO_SHORTEN[1], ..question },
            proof,
            meter,
            tree: GameTree::from_game(game),
            depth: game.moves().len(),
            size: 0,
            seen: FxHashSet::default(),
            branches: VecDeque::new(),
            repeats: VecDeque::new(),
        }
    }

    /// Returns whether every position has got its defences.
    fn grow(&mut self, win: &ForcedWin) -> bool {
        self.add(&[], win);
        loop {
            let is_repeat = self.branches.is_empty() && self.size < MOST_MOVES_WITH_REPEATS;
            let queue = if is_repeat { &mut self.repeats } else { &mut self.branches };
            let Some(mut branch) = queue.pop_front() else { return true };
            match self.expand(&mut branch, is_repeat) {
                Ok(()) if branch.done < branch.moves.len() => self.repeats.push_back(branch),
                Ok(()) => {}
                Err(_) => {
                    self.branches.push_back(branch);
                    return false;
                }
            }
        }
    }

    /// Adds the other defences along a branch. Unless it `is_repeat`, it stops at a position that has them.
    fn expand(&mut self, branch: &mut Branch, is_repeat: bool) -> Result<(), Halted> {
        let mut board = self.root.clone();
        for (index, &mv) in branch.moves.iter().enumerate() {
            if index >= branch.done {
                if board.to_move() != self.question.attacker {
                    if !self.seen.insert(board.key()) && !is_repeat {
                        break;
                    }
                    self.add_defences(&mut board, &branch.moves[..=index], branch.stones)?;
                }
                branch.done += 1;
                branch.stones = branch.stones.saturating_sub(u32::from(mv != Move::Pass));
            }
            board.play_move(mv).expect("the move is legal");
        }
        Ok(())
    }

    /// Adds the alternatives to the last of these moves, before which the position is `board`.
    fn add_defences(&mut self, board: &mut B, moves: &[Move], stones: u32) -> Result<(), Halted> {
        self.meter.check()?;
        if self.size > MOST_MOVES {
            return Err(Halted::Interrupted);
        }
        let (path, shown) = (&moves[..moves.len() - 1], moves[moves.len() - 1]);
        let defences = match &mut self.proof {
            Some(proof) => self.solver.work(self.meter, |worker| proof.defences(path, worker))?,
            None => None,
        };
        let defences = defences.unwrap_or_else(|| solver::legal_moves(board).collect());
        let mut wins = Vec::new();
        for mv in defences.into_iter().filter(|&mv| mv != shown) {
            let (path, stones) = ([path, &[mv]].concat(), stones - u32::from(mv != Move::Pass));
            let win = solver::after(board, mv, |board| self.win(board, &path, stones))?;
            wins.extend((win.plies > 1).then_some((path, win)));
        }
        wins.sort_by_key(|(_, win)| Reverse(win.plies));
        wins.iter().for_each(|(path, win)| self.add(path, win));
        Ok(())
    }

    /// The win within so many stones that there is after these moves.
    fn win(&mut self, board: &B, path: &[Move], stones: u32) -> Result<ForcedWin, Halted> {
        let is_in_proof = board.outcome().is_none() && self.question.by != Some(By::Fours);
        let known = self.proof.as_mut().filter(|_| is_in_proof).and_then(|proof| {
            let recall =
                |meter: &mut Meter| self.solver.work(meter, |worker| proof.win(path, worker));
            self.meter.within(NODES_TO_RECALL, recall).ok()?
        });
        match known.filter(|win| win.plies <= stones) {
            Some(win) => Ok(win),
            None => {
                let question = Question { stones, ..self.question };
                self.solver.find_win(board, question, self.meter)?.ok_or(Halted::Interrupted)
            }
        }
    }

    fn add(&mut self, path: &[Move], win: &ForcedWin) {
        let moves = [path, &win.line].concat();
        self.go_to(&moves);
        self.size += 1 + win.line.len();
        self.branches.push_back(Branch { moves, done: path.len(), stones: win.plies });
    }

    fn go_to(&mut self, moves: &[Move]) {
        self.tree.back_to(self.depth);
        moves.iter().for_each(|&mv| self.tree.play(mv).expect("the move is legal"));
    }

    /// Says where defences are missing.
    fn finish(mut self, win: &ForcedWin) -> GameTree {
        self.go_to(&[]);
        let (winner, plies) = (self.question.attacker.symbol(), win.plies);
        if plies > 0 {
            let stones = if plies == 1 { "stone" } else { "stones" };
            self.tree.add_comment(&format!("{winner} wins within {plies} {stones}."));
        }
        let unfinished = [
            (
                std::mem::take(&mut self.branches),
                "From here on, only the longest defence is shown.",
            ),
            (
                std::mem::take(&mut self.repeats),
                "Another variation has this position, with its other defences.",
            ),
        ];
        for (branches, comment) in unfinished {
            for Branch { moves, done, .. } in branches {
                self.go_to(&moves[..done]);
                self.tree.add_comment(comment);
            }
        }
        self.go_to(&[]);
        self.tree
    }
}
