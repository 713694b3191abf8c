//! Thousands of games in lockstep, with restarts: a batch against a loop over the rivals' boards.

use crate::heat::{Heat, Runner};
use crate::moves::from_board_game;
use board_game::games::{connect4::Connect4, ttt::TTTBoard};
use board_game::util::coord::Coord3;
use kinarow_batch::{Batch, Rules};
use kinarow_benches::Lockstep;
use std::rc::Rc;

const GAMES: usize = 4096;

pub(crate) fn heats() -> Vec<Heat> {
    vec![
        heat::<TTTBoard>("3×3 step in a `Batch`", 100.0, Rules::TICTACTOE, |action| {
            Coord3::from_index(action as u8)
        }),
        heat::<Connect4>("Connect Four step in a `Batch`", 10.0, Rules::CONNECT4, |action| {
            action as u8
        }),
    ]
}

fn heat<B: board_game::board::Board + Default>(
    name: &'static str,
    target: f64,
    rules: Rules,
    convert: fn(u32) -> B::Move,
) -> Heat {
    Heat::new(name, Some(target), move || {
        let (games, mut batch) = (Rc::new(Lockstep::new(rules, GAMES)), Batch::new(rules, GAMES));
        let (moves, same) =
            (games.actions.iter().copied().map(convert).collect::<Vec<_>>(), games.clone());
        let theirs: Runner = Box::new(move || {
            same.time_loop(
                &moves,
                B::default,
                |board| *board = B::default(),
                |board, mv| {
                    assert!(board.play(mv).is_ok(), "the move is legal");
                    board.outcome().map(from_board_game).into()
                },
            )
        });
        (Box::new(move || games.time_batch(&mut batch)), vec![("board-game", theirs)])
    })
}
