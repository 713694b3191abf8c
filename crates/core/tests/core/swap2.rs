use kinarow_core::swap2::{Choice, Seat, Swap2, Swap2Error};
use kinarow_core::{Game, Grid, Move, Player, Rules};

/// The opening after some moves and choices, and who made each.
fn opened(steps: &str) -> Result<(Swap2, Game, Vec<Seat>), Swap2Error> {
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
fn each_way_through_gives_its_colours_and_can_be_undone_redone_and_resumed() {
    for (steps, actors, opener) in [
        ("a1 b1 c1 black d1 e1", "111212", Player::Second),
        ("a1 b1 c1 white pass e1", "111221", Player::First),
        ("a1 b1 c1 place d1 e1 black f1", "11122212", Player::First),
        ("a1 b1 c1 place d1 e1 white f1", "11122211", Player::Second),
    ] {
        let (mut opening, mut game, seats) = opened(steps).unwrap();
        assert_eq!(seats.iter().map(|&seat| ["1", "2"][seat as usize]).collect::<String>(), actors);
        assert_eq!(opening.colour(Seat::Opener), Some(opener));
        assert_eq!(opening.colour(Seat::Other), Some(opener.opponent()));
        let end = (opening, game.clone());
        for &seat in seats.iter().rev() {
            assert!(Swap2::resume(&game, opening.made()).unwrap().made().eq(opening.made()));
            assert_eq!(opening.undo(&mut game), Some(seat));
        }
        assert_eq!(opening.undo(&mut game), None);
        assert!(std::iter::from_fn(|| opening.redo(&mut game)).eq(seats));
        assert_eq!((opening, game), end);
    }
}

#[test]
fn steps_out_of_order_are_refused() {
    for (steps, refusal) in [
        ("a1 black", Swap2Error::NoSuchChoice),
        ("a1 pass", Swap2Error::Pass),
        ("a1 b1 c1 d1", Swap2Error::ChoiceIsDue),
        ("a1 b1 c1 place d1 e1 place", Swap2Error::NoSuchChoice),
    ] {
        assert_eq!(opened(steps).unwrap_err(), refusal);
    }
    let (_, game, _) = opened("a1 b1 c1 white d1").unwrap();
    assert_eq!(Swap2::new(&game), Err(Swap2Error::ChoiceIsDue));
    assert_eq!(Swap2::resume(&game, [Choice::White; 2]), Err(Swap2Error::NoSuchChoice));
    assert_eq!(
        Swap2::new(&Game::new(Grid::new(Rules::CONNECT6))),
        Err(Swap2Error::Unsuited("an empty board, and one stone a turn"))
    );
}
