//! All forbidden points of real renju games at move 40.

use crate::heat::{Heat, runner};
use anyhow::Context;
use figrid_board::board::BitBoard;
use kinarow_bench::pick;
use kinarow_core::{Board, Player, Rules, Stones, renju};
use kinarow_record::{Reader, Record};
use std::fs::File;
use std::hint::black_box;
use std::path::Path;

const MOVE: usize = 40;

pub(crate) fn heat(folder: &Path) -> anyhow::Result<Heat> {
    let size = Rules::RENJU.size();
    let index = move |cell| size.index(cell).expect("the cell is on the board");
    let mut boards = Vec::new();
    for game in read_games(folder)? {
        let (mut board, moves) = (pick(Rules::RENJU), game.moves());
        if moves.len() > MOVE && moves[..MOVE].iter().all(|&mv| board.play_move(mv) == Ok(None)) {
            boards.push(board);
        }
    }
    anyhow::ensure!(
        !boards.is_empty(),
        "{} has no game of more than {MOVE} moves",
        folder.display()
    );

    // The rival is handed its bitboards and the list of empty cells for free.
    let theirs: Vec<_> = boards
        .iter()
        .map(|board| {
            let [black, white] = Player::ALL.map(|player| {
                let mut bits = BitBoard::EMPTY;
                board.stones(player).for_each(|cell| bits.set(index(cell)));
                bits
            });
            (black, white, board.empty_cells().map(index).collect::<Vec<_>>())
        })
        .collect();
    let their_points = |(black, white, empty): &(BitBoard, BitBoard, Vec<usize>)| -> Vec<usize> {
        empty
            .iter()
            .copied()
            .filter(|&point| figrid_board::renju::is_forbidden(black, white, point))
            .collect()
    };
    let answers: Vec<Vec<usize>> = theirs.iter().map(their_points).collect();
    let (count, their_answers) = (boards.len(), answers.clone());
    let ours = runner(count, move || {
        for (board, answer) in black_box(&boards).iter().zip(&answers) {
            let points: Vec<usize> = renju::forbidden(board).map(|(cell, _)| index(cell)).collect();
            assert_eq!(&points, answer, "the libraries disagree on\n{board}");
        }
    });
    let theirs = runner(count, move || {
        assert!(
            black_box(&theirs).iter().map(their_points).zip(&their_answers).all(|(a, b)| &a == b)
        )
    });
    Ok(Heat::new("forbidden points of a position", Some(10.0), || {
        (ours, vec![("figrid-board", theirs)])
    }))
}

fn read_games(folder: &Path) -> anyhow::Result<Vec<Record>> {
    let mut games = Vec::new();
    for entry in std::fs::read_dir(folder).with_context(|| folder.display().to_string())? {
        let path = entry?.path();
        for record in Reader::new(File::open(&path)?) {
            games.push(record.with_context(|| path.display().to_string())?);
        }
    }
    Ok(games)
}
