//! A slow check of a win against every legal defence. It believes only `Grid`, and takes the solver's moves
//! as mere suggestions.

use kinarow_core::custom::Playable;
use kinarow_core::{Board, GameTree, Grid, Move, Node, Outcome, Player};
use kinarow_solver::{By, Query, Solver};
use std::collections::HashSet;

pub(crate) struct Checker {
    attacker: Player,
    solver: Solver,
    /// The attacker's moves of the last win by fours, which mostly beat the next defence too.
    fours: Vec<Move>,
    checked: HashSet<u64>,
}

impl Checker {
    /// Panics unless the tree below its cursor is a win within so many stones.
    pub(crate) fn check(tree: &GameTree, attacker: Player, stones: u32) {
        let mut checker =
            Self { attacker, solver: Solver::new(), fours: Vec::new(), checked: HashSet::new() };
        checker.walk(tree.cursor(), tree.board(), stones);
    }

    fn walk(&mut self, node: Node<'_>, board: &Grid, stones: u32) {
        let context = || format!("{}, {:?}\n{board}", board.rules(), node.path());
        if let Some(outcome) = board.outcome() {
            return assert_eq!(outcome, Outcome::Win(self.attacker), "{}", context());
        }
        assert!(stones > 0 && node.children().len() > 0, "{}", context());
        let move_of = |child: Node<'_>| child.step().unwrap().as_move().unwrap();
        let left = |mv| stones - u32::from(mv != Move::Pass);
        let is_repeat = std::iter::successors(Some(node), |node| node.parent())
            .any(|node| node.comment().is_some_and(|text| text.contains("Another")));
        if board.to_move() == self.attacker {
            assert_eq!(node.children().len(), 1, "{}", context());
        } else if !is_repeat && self.checked.insert(board.key()) {
            let left_out =
                board.legal_moves().filter(|&mv| node.children().all(|child| move_of(child) != mv));
            for mv in left_out {
                assert!(
                    self.wins_by_fours(&board.after(mv), left(mv)),
                    "{mv} holds: {}",
                    context()
                );
            }
        }
        for (child, mv) in node.children().map(|child| (child, move_of(child))) {
            self.walk(child, &board.after(mv), left(mv));
        }
    }

    fn wins_by_fours(&mut self, board: &Grid, stones: u32) -> bool {
        if let Some(outcome) = board.outcome() {
            return outcome == Outcome::Win(self.attacker);
        } else if self.hold(board, &self.fours.clone(), stones, false) {
            return true;
        }
        let found = self.solver.solve_by(board, By::Fours, stones, Query::new().weak()).unwrap();
        let Some(win) = found.win.unwrap() else { return false };
        self.fours = win.line.into_iter().step_by(2).collect();
        self.hold(board, &self.fours.clone(), stones, true)
    }

    /// Whether these moves of the attacker's win in time, whatever the defender plays between them.
    fn hold(&mut self, board: &Grid, attacks: &[Move], stones: u32, may_ask: bool) -> bool {
        let mut board = board.clone();
        if stones == 0 || attacks.first().is_none_or(|&mv| board.play_move(mv).is_err()) {
            return false;
        } else if let Some(outcome) = board.outcome() {
            return outcome == Outcome::Win(self.attacker);
        }
        let threats = kinarow_core::Winning::of(&board).cells(self.attacker).to_vec();
        !threats.is_empty()
            && board.legal_moves().all(|mv| {
                let (defended, stones) =
                    (board.after(mv), (stones - 1).saturating_sub(u32::from(mv != Move::Pass)));
                let is_open = |&cell| board.rules().would_win(&defended, self.attacker, &[cell]);
                match defended.outcome() {
                    Some(outcome) => outcome == Outcome::Win(self.attacker),
                    None if threats.iter().any(is_open) => stones > 0,
                    None => {
                        self.hold(&defended, &attacks[1..], stones, false)
                            || may_ask && self.wins_by_fours(&defended, stones)
                    }
                }
            })
    }
}
