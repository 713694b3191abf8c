//! The engine as a player for `match`, under rules that the Gomocup protocol has no number for.
//!
//! It knows only what `match` sends: `INFO rules SPEC` gives the rules, `BOARD` lists the stones in
//! the order of play, and each reply is one stone.

use kinarow_core::{Board, Grid, Rules, Stones};
use kinarow_engine::{Engine, Limit};
use std::error::Error;
use std::io;
use std::time::Duration;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let (mut engine, mut limit) = (Engine::new(), Limit::new());
    let mut board = Grid::new(Rules::CONNECT6);
    for line in io::stdin().lines() {
        let line = line?;
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["START" | "RECTSTART", _] => println!("OK"),
            ["INFO", "rules", rules] => board = Grid::new(rules.parse()?),
            ["INFO", "rule", _] => return Err("pbrain-kinarow plays the protocol's rules".into()),
            ["INFO", "timeout_turn", ms] => {
                limit = limit.with_time(Duration::from_millis(ms.parse()?))
            }
            ["INFO", ..] => {}
            ["BOARD"] => board.reset(),
            ["DONE"] => answer(&mut board, &mut engine, limit)?,
            ["TURN", point] => {
                place(&mut board, point)?;
                answer(&mut board, &mut engine, limit)?;
            }
            ["END"] => break,
            _ => place(&mut board, &line)?,
        }
    }
    Ok(())
}

fn place(board: &mut Grid, point: &str) -> Result<()> {
    let [x, y, ..] = point.split(',').collect::<Vec<_>>()[..] else {
        return Err("no point".into());
    };
    board.play(board.size().cell_from_top(x.parse()?, y.parse()?).ok_or("off the board")?)?;
    Ok(())
}

fn answer(board: &mut Grid, engine: &mut Engine, limit: Limit<'_>) -> Result<()> {
    let cell = engine.search(board, limit)?.best.cell().ok_or("the protocol has no pass")?;
    board.play(cell)?;
    println!("{},{}", cell.col, board.size().row_from_top(cell).ok_or("off the board")?);
    Ok(())
}
