//! Four in a row in a 4×4×4 cube: `cargo run --release -p kinarow-engine --example cube [LEVEL]`.

use kinarow_core::{LineGame, Player};
use kinarow_engine::{Engine, Limit};
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let level = std::env::args().nth(1).map_or(Ok(Default::default()), |name| name.parse())?;
    let (mut game, mut engine) =
        (LineGame::new_box(&[4, 4, 4], 4)?, Engine::new().with_level(level));
    println!("{game}\nYou are X, and the layers lie side by side. Type a number, undo or quit.");
    for line in std::io::stdin().lines() {
        match line?.trim() {
            "quit" => break,
            "undo" => while game.undo().is_some() && game.to_move() != Player::First {},
            text => {
                if let Err(error) = take_turn(&mut game, &mut engine, text) {
                    println!("Sorry: {error}.");
                    continue;
                }
            }
        }
        println!("{game}");
        match game.outcome().map(|outcome| outcome.winner()) {
            Some(Some(side)) => println!("{} wins.", side.symbol()),
            Some(None) => println!("A draw."),
            None => {}
        }
    }
    Ok(())
}

fn take_turn(game: &mut LineGame, engine: &mut Engine, text: &str) -> Result<(), Box<dyn Error>> {
    let cell = text.parse().map_err(|_| "a cell is a number from 0 to 63")?;
    if game.play(cell)?.is_none() {
        let reply = engine.search_lines(game, Limit::new())?.best;
        game.play(reply)?;
        println!("O plays {reply}.");
    }
    Ok(())
}
