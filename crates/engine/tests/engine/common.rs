//! Games for the tests.

use kinarow_core::{Board, Game, Grid, Move, Rules};

pub(crate) fn game(rules: &str, moves: &str) -> Game {
    let moves = moves.split_whitespace().map(|name| name.parse::<Move>().unwrap());
    Game::from_moves(Grid::new(rules.parse().unwrap()), moves).unwrap()
}

pub(crate) fn random_game(rules: Rules, moves: usize, rng: &mut fastrand::Rng) -> Game {
    let mut game = Game::new(Grid::new(rules));
    while game.board().outcome().is_none() && game.moves().len() < moves {
        game.play(game.board().nth_legal(rng.usize(..game.board().legal_count())).unwrap())
            .unwrap();
    }
    game
}
