//! Long wins, as trees, against every legal defence.

use crate::checker::Checker;
use crate::positions::{position, rounds};
use fastrand::Rng;
use kinarow_core::custom::Playable;
use kinarow_core::{Board, Game, Grid, Move, Node, Outcome, Player};
use kinarow_solver::{By, Limit, Query, Solver, WinTree};

fn game(rules: &str, moves: &str) -> Game {
    let moves = moves.split_whitespace().map(|name| name.parse::<Move>().unwrap());
    Game::from_moves(Grid::new(rules.parse().unwrap()), moves).unwrap()
}

/// Checks the first win of each of some random games, since that tends to be long. Returns their stones.
fn check(seed: u64, count: usize, by: Option<By>) -> Vec<u32> {
    let (mut rng, mut solver, mut lengths) = (Rng::with_seed(seed), Solver::new(), Vec::new());
    let words =
        ["gomoku", "standard", "renju", "renju", "omok", "caro", "gomoku,wrap", "k=5,blockable"];
    for rules in words.repeat(count * rounds()) {
        let Some(start) = position(format!("{rules},9x9").parse().unwrap(), 70, &mut rng) else {
            continue;
        };
        let mut game = Game::new(start);
        while game.board().outcome().is_none() {
            let (board, glance) =
                (game.board(), Query::new().weak().with_limit(Limit::new().with_nodes(5000)));
            let found = match by {
                Some(by) => solver.solve_by(board, by, u32::MAX, glance).unwrap(),
                None => solver.solve_within(board, 99, glance),
            };
            if let Ok(Some(_)) = found.win {
                let WinTree { within, tree, is_complete, .. } =
                    solver.solve_tree(&game, by, 99, Limit::new()).unwrap();
                let plies = within.win.unwrap().unwrap().plies;
                assert!(is_complete);
                Checker::check(&tree.unwrap(), board.to_move(), plies);
                lengths.push(plies);
                break;
            }
            game.play(board.nth_legal(rng.usize(..board.legal_count())).unwrap()).unwrap();
        }
    }
    lengths
}

#[test]
fn wins_by_fours_hold() {
    let lengths = check(1, 16, Some(By::Fours));
    assert!(lengths.iter().filter(|&&plies| plies >= 7).count() >= 5, "{lengths:?}");
}

#[test]
fn wins_by_threats_hold() {
    let lengths = check(2, 3, Some(By::Threats));
    assert!(lengths.iter().filter(|&&plies| plies >= 9).count() >= 5, "{lengths:?}");
}

#[test]
fn wins_by_any_moves_hold() {
    let lengths = check(3, 1, None);
    assert!(lengths.len() >= 4, "{lengths:?}");
}

/// Every defence is in the tree, unless the winner then wins within a turn.
fn check_small(node: Node<'_>, board: &Grid, winner: Player) {
    let child = |mv| node.children().find(|child| child.step() == Some(Move::into(mv)));
    if let Some(outcome) = board.outcome() {
        return assert_eq!(outcome, Outcome::Win(winner), "{board}");
    }
    assert!(node.children().len() == 1 || board.to_move() != winner, "{board}");
    let turns = 2 * u32::from(board.rules().stones_per_turn()) - 1;
    for mv in board.legal_moves() {
        match child(mv) {
            Some(child) => check_small(child, &board.after(mv), winner),
            None if board.to_move() == winner => {}
            None => {
                let after = Solver::new().solve(&board.after(mv), Query::new()).unwrap();
                assert!(
                    after.outcome == Outcome::Win(winner) && after.plies <= Some(turns),
                    "{mv}\n{board}"
                );
            }
        }
    }
}

#[test]
fn rules_without_threats_have_trees_too() {
    for (rules, moves, winner) in [
        ("4x4,k=3,gravity", "b1 a1", Player::First),
        ("connect4", "d1 d2 e1 e2", Player::First),
        ("connect4", "d1 d2 e1 e2 c1", Player::First),
        ("tictactoe,misere", "a1", Player::Second),
    ] {
        let found =
            Solver::new().solve_tree(&game(rules, moves), None, u32::MAX, Limit::new()).unwrap();
        let tree = found.tree.unwrap();
        assert!(found.is_complete && found.within.side == winner, "{rules}");
        check_small(tree.cursor(), tree.board(), winner);
    }
    let drawn =
        Solver::new().solve_tree(&game("tictactoe", ""), None, u32::MAX, Limit::new()).unwrap();
    assert_eq!((drawn.within.win, drawn.tree), (Ok(None), None));
}

#[test]
fn two_stones_a_turn_win_by_double_threats() {
    let game = game("connect6", "j10 a1 a19 k10 k11 s1 s19 j11 l12 a10 s10");
    let found = Solver::new().solve_tree(&game, None, 99, Limit::new()).unwrap();
    let (tree, plies) = (found.tree.unwrap(), found.within.win.unwrap().unwrap().plies);
    assert!(found.is_complete && plies > 2);
    for leaf in tree.cursor().preorder().filter(|node| node.children().len() == 0) {
        let mut end = tree.clone();
        end.go_to(leaf.path()).unwrap();
        assert_eq!(end.board().outcome(), Some(Outcome::Win(Player::First)));
        assert!(leaf.depth() <= game.moves().len() + plies as usize);
    }
}

#[test]
fn little_memory_and_interruptions_lose_no_win() {
    let game = game("gomoku", "h8 a1 i9 a15 j8 o1");
    let expected =
        Solver::new().solve_by(game.board(), By::Threats, u32::MAX, Query::new()).unwrap();
    assert!(expected.win.unwrap().is_some());
    let mut solver = Solver::new().with_memory(0);
    let mut answers = (0..)
        .map(|n| solver.solve_tree(&game, Some(By::Threats), 99, Limit::new().with_nodes(10 << n)));
    let found = answers.find_map(|found| found.ok().filter(|found| found.is_complete)).unwrap();
    Checker::check(&found.tree.unwrap(), Player::First, found.within.win.unwrap().unwrap().plies);
}
