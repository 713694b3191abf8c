//! Random playouts with move generation. Both sides draw from the same seeded generator, so they
//! play the same games.

use crate::heat::{Heat, Runner, runner};
use crate::moves::from_board_game;
use board_game::games::{connect4::Connect4, ttt::TTTBoard};
use internal_iterator::InternalIterator;
use kinarow_bitboard::{ConnectFour, TicTacToe};
use kinarow_core::{Board, Grid, Outcome};
use rand::rngs::SmallRng;
use rand::{RngCore, SeedableRng};

const GAMES: usize = 10_000;

pub(crate) fn heats() -> Vec<Heat> {
    vec![
        heat::<TicTacToe, TTTBoard>("3×3 playout"),
        heat::<ConnectFour, Connect4>("Connect Four playout"),
    ]
}

fn heat<Ours: Board + Default + 'static, Theirs: board_game::board::Board + Default>(
    name: &'static str,
) -> Heat {
    Heat::new(name, Some(2.0), || {
        let empty = Grid::new(Ours::default().rules());
        let answers = play_all(|rng| ours(empty.clone(), rng));
        let rivals = vec![
            ("board-game", checked(Some(answers.clone()), theirs::<Theirs>)),
            // Its own choice of a move uses the generator differently, so its games are others.
            ("board-game", checked(None, theirs_built_in::<Theirs>)),
        ];
        (checked(Some(answers), |rng| ours(Ours::default(), rng)), rivals)
    })
}

fn play_all(playout: impl Fn(&mut SmallRng) -> Option<Outcome>) -> Vec<Option<Outcome>> {
    let mut rng = SmallRng::seed_from_u64(1);
    (0..GAMES).map(|_| playout(&mut rng)).collect()
}

fn checked(
    answers: Option<Vec<Option<Outcome>>>,
    playout: impl Fn(&mut SmallRng) -> Option<Outcome> + 'static,
) -> Runner {
    let answers = answers.unwrap_or_else(|| play_all(&playout));
    assert!(answers.iter().all(Option::is_some), "a playout did not end");
    runner(GAMES, move || {
        let mut rng = SmallRng::seed_from_u64(1);
        assert!(
            answers.iter().all(|&answer| playout(&mut rng) == answer),
            "a playout was misjudged"
        );
    })
}

#[inline]
fn below(count: usize, rng: &mut SmallRng) -> usize {
    ((u64::from(rng.next_u32()) * count as u64) >> 32) as usize
}

#[inline]
fn ours(mut board: impl Board, rng: &mut SmallRng) -> Option<Outcome> {
    loop {
        let cell = board.nth_legal(below(board.legal_count(), rng))?;
        if let Some(outcome) = board.play(cell).ok()? {
            return Some(outcome);
        }
    }
}

fn theirs<B: board_game::board::Board + Default>(rng: &mut SmallRng) -> Option<Outcome> {
    let mut board = B::default();
    while !board.is_done() {
        let n = below(board.available_moves().ok()?.count(), rng);
        let mv = board.available_moves().ok()?.nth(n)?;
        board.play(mv).ok()?;
    }
    board.outcome().map(from_board_game)
}

fn theirs_built_in<B: board_game::board::Board + Default>(rng: &mut SmallRng) -> Option<Outcome> {
    let mut board = B::default();
    while board.play_random_available_move(rng).is_ok() {}
    board.outcome().map(from_board_game)
}
