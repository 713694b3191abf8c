//! Rules of one's own, with an opponent: `cargo run --release -p kinarow-engine --example pente`.

mod rules;

use kinarow_core::Player;
use kinarow_core::custom::{History, Playable};
use kinarow_engine::{Engine, Limit};
use rules::Pente;
use std::error::Error;
use std::time::Duration;

fn main() -> Result<(), Box<dyn Error>> {
    let (mut game, mut engine) = (History::new(Pente::new()), Engine::new());
    println!("{}\nYou are X. Type a cell such as j10, undo or quit.", game.position());
    for line in std::io::stdin().lines() {
        match line?.trim() {
            "quit" => break,
            "undo" => while game.undo().is_some() && game.position().mover() != Player::First {},
            text => {
                if let Err(error) = take_turn(&mut game, &mut engine, text) {
                    println!("Sorry: {error}.");
                    continue;
                }
            }
        }
        println!("{}", game.position());
        if let Some(outcome) = game.position().result() {
            println!(
                "{}.",
                outcome.winner().map_or("A draw".into(), |side| format!("{} wins", side.symbol()))
            );
        }
    }
    Ok(())
}

fn take_turn(
    game: &mut History<Pente>,
    engine: &mut Engine,
    text: &str,
) -> Result<(), Box<dyn Error>> {
    if game.play(text.parse()?)?.is_none() {
        let reply = engine
            .search_custom(game.position(), Limit::new().with_time(Duration::from_secs(1)))?;
        game.play(reply.best)?;
        println!("O plays {}.", reply.best);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use kinarow_core::{Outcome, custom};

    fn after(moves: &str) -> Pente {
        moves.split(' ').fold(Pente::new(), |game, name| game.after(name.parse().unwrap()))
    }

    fn best(game: &Pente) -> String {
        Engine::new().search_custom(game, Limit::new().with_nodes(50)).unwrap().best.to_string()
    }

    #[test]
    fn it_conforms() {
        custom::check(&Pente::new(), 3).unwrap();
    }

    #[test]
    fn pairs_are_captured_in_every_direction_but_not_by_moving_in() {
        assert_eq!(after("a1 b1 d4 c1 s1 d2 s3 d3 d1").captures, [2, 0]);
        assert_eq!(after("a1 b1 d1 c1").captures, [0, 0]);
        assert_eq!(after("a1 b1 s1 c1 s3 d1 e1").captures, [0, 0]);
    }

    #[test]
    fn it_takes_a_win_and_stops_a_loss_of_either_kind() {
        assert_eq!(best(&after("a1 s1 a2 s3 a3 s5 a4 s7")), "a5");
        assert_eq!(best(&after("a1 s1 a2 s3 a3 s5 a4")), "a5");
        let mut game = after("a1 b1 s1 c1 s3");
        game.captures = [4, 0];
        assert_eq!(best(&game), "d1");
        assert_eq!(best(&game.after("j10".parse().unwrap())), "d1");
    }

    fn wins_against_random_play(games: u64, limit: Limit<'_>) -> usize {
        let wins = |&seed: &u64| {
            let (mut game, side) = (Pente::new(), Player::ALL[seed as usize % 2]);
            let (mut engine, mut rng) =
                (Engine::new().with_seed(seed), fastrand::Rng::with_seed(seed));
            while game.result().is_none() {
                game.apply(if game.mover() == side {
                    engine.search_custom(&game, limit).unwrap().best
                } else {
                    rng.choice(game.legal_moves().collect::<Vec<_>>()).unwrap()
                });
            }
            game.result() == Some(Outcome::Win(side))
        };
        (0..games).filter(wins).count()
    }

    #[test]
    fn it_beats_random_play() {
        assert_eq!(wins_against_random_play(2, Limit::new().with_nodes(50)), 2);
    }

    #[test]
    #[ignore = "takes a quarter of an hour"]
    fn at_a_second_a_move_it_wins_95_of_100() {
        let wins = wins_against_random_play(100, Limit::new().with_time(Duration::from_secs(1)));
        println!("{wins} of 100 won");
        assert!(wins >= 95);
    }
}
