use kinarow_core::swap2::{Seat, Swap2};
use kinarow_core::{Game, Grid, Move, Player, Rules, StepError};

/// The opening after some moves and choices, and who made each.
fn opened(steps: &str) -> Result<(Swap2, Game, Vec<Seat>), StepError> {
    let mut game = Game::new(Grid::new(Rules::RENJU));
    let (mut opening, mut seats) = (Swap2::new(&game)?, Vec::new());
    for step in steps.split(' ') {
        seats.push(opening.seat_to_act(&game));
        match step.parse::<Move>() {
            Ok(mv) => _ = opening.play(&mut game, mv)?,
            Err(_) => opening.choose(&game, step.parse()?)?,
        }
    }
    Ok((opening, game, seats))
}

#[test]
fn each_way_through_gives_its_colours() {
    for (steps, actors, opener) in [
        ("a1 b1 c1 black d1 e1", "111212", Player::Second),
        ("a1 b1 c1 white pass e1", "111221", Player::First),
        ("a1 b1 c1 place d1 e1 black f1", "11122212", Player::First),
        ("a1 b1 c1 place d1 e1 white f1", "11122211", Player::Second),
    ] {
        let (opening, _, seats) = opened(steps).unwrap();
        assert_eq!(seats.iter().map(|&seat| ["1", "2"][seat as usize]).collect::<String>(), actors);
        assert_eq!(opening.colour(Seat::Opener), Some(opener));
        assert_eq!(opening.colour(Seat::Other), Some(opener.opponent()));
    }
}

#[test]
fn steps_out_of_order_are_refused() {
    for (steps, refusal) in [
        ("a1 black", StepError::NoSuchChoice),
        ("a1 pass", StepError::Pass),
        ("a1 b1 c1 d1", StepError::ChoiceIsDue),
        ("a1 b1 c1 place d1 e1 place", StepError::NoSuchChoice),
    ] {
        assert_eq!(opened(steps).unwrap_err(), refusal);
    }
    let (_, game, _) = opened("a1 b1 c1 white d1").unwrap();
    assert_eq!(Swap2::new(&game), Err(StepError::ChoiceIsDue));
    assert_eq!(
        Swap2::new(&Game::new(Grid::new(Rules::CONNECT6))),
        Err(StepError::Unsuited("one stone a turn"))
    );
}
