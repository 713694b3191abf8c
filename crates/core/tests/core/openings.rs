use kinarow_core::{Cell, Choice, GameTree, Opening, Player, Rules, Seat, StepError};

/// The tree after some steps, and who made each: 1 is the opener.
fn opened(opening: Opening, steps: &str) -> Result<(GameTree, String), StepError> {
    let (mut tree, mut seats) = (GameTree::new(Rules::RENJU).with_opening(opening)?, String::new());
    for step in steps.split_whitespace() {
        seats += ["1", "2"][tree.seat_to_act() as usize];
        tree.play(tree.parse_step(step).unwrap())?;
    }
    Ok((tree, seats))
}

const TEN: &str = "a1 a2 a3 a4 a5 a6 a7 a8 a9 a10";

#[test]
fn each_way_through_gives_its_actors_and_colours() {
    use Opening::{Soosyrv8, Swap2, Taraguchi10};
    for (opening, steps, actors, opener) in [
        (Swap2, "a1 b1 c1 black d1 e1", "111212", Player::Second),
        (Swap2, "a1 b1 c1 white pass e1", "111221", Player::First),
        (Swap2, "a1 b1 c1 place d1 e1 black f1", "11122212", Player::First),
        (Swap2, "a1 b1 c1 place d1 e1 white f1", "11122211", Player::Second),
        (Soosyrv8, "h8 h9 j10 white a1 2 black b5 c5 c5 d1 pass", "111222111221", Player::First),
        (Soosyrv8, "h8 h9 j10 black a1 1 black b5 b5 d1", "1112112211", Player::Second),
        (Soosyrv8, "h8 h9 j10 black a1 1 white b5 b5 d1", "1112112122", Player::First),
        (
            Taraguchi10,
            "h8 white i9 black f6 white k5 black d12 white a1",
            "12211221122",
            Player::First,
        ),
        (
            Taraguchi10,
            "h8 black i9 white f6 black k5 white d12 black a1",
            "12121212121",
            Player::Second,
        ),
        (
            Taraguchi10,
            &format!("h8 white i9 black f6 white k5 offer {TEN} a7 b1"),
            "12211221111111111122",
            Player::First,
        ),
    ] {
        let (mut tree, seats) = opened(opening, steps).unwrap();
        assert_eq!((&*seats, tree.colour(Seat::Opener)), (actors, Some(opener)), "{steps}");
        assert_eq!(tree.colour(Seat::Other), Some(opener.opponent()));
        let end = tree.clone();
        for seat in actors.chars().rev() {
            tree.back().unwrap();
            assert_eq!(['1', '2'][tree.seat_to_act() as usize], seat);
        }
        assert_eq!((tree.back(), tree.colour(Seat::Opener)), (None, None));
        while tree.forward().is_some() {}
        assert_eq!(tree, end);
    }
}

#[test]
fn steps_out_of_order_are_refused() {
    use Opening::{Soosyrv8, Swap2, Taraguchi10};
    let cell = |name: &str| name.parse::<Cell>().unwrap();
    for (opening, steps, refusal) in [
        (Swap2, "a1 black", StepError::NoSuchChoice),
        (Swap2, "a1 pass", StepError::Pass),
        (Swap2, "a1 +b1", StepError::NoSuchChoice),
        (Swap2, "a1 b1 c1 d1", StepError::ChoiceIsDue),
        (Swap2, "a1 b1 c1 place d1 e1 place", StepError::NoSuchChoice),
        (Soosyrv8, "h9", StepError::OutsideZone(1)),
        (Soosyrv8, "h8 h10", StepError::OutsideZone(3)),
        (Soosyrv8, "h8 h9 k8", StepError::OutsideZone(5)),
        (Soosyrv8, "h8 h9 h10 place", StepError::NoSuchChoice),
        (Soosyrv8, "h8 h9 h10 white h7 a1", StepError::CountIsDue),
        (Soosyrv8, "h8 h9 h10 white h7 9", StepError::NoSuchChoice),
        (Soosyrv8, "h8 h9 h10 white h7 2 black g8 i8", StepError::SameOffer(cell("g8"))),
        (Soosyrv8, "h8 h9 h10 white a1 2 black g8 g8", StepError::SameOffer(cell("g8"))),
        (Soosyrv8, "h8 h9 h10 white h7 1 black g8 i8", StepError::NotOffered),
        (Soosyrv8, "h8 h9 h10 white h7 1 black g8 g8 pass", StepError::Pass),
        (Taraguchi10, "h8 white i9 black f6 white l5", StepError::OutsideZone(7)),
        (Taraguchi10, "h8 white i9 black f6 white k5 black c12", StepError::OutsideZone(9)),
        (Taraguchi10, "h8 offer", StepError::NoSuchChoice),
    ] {
        assert_eq!(opened(opening, steps).unwrap_err(), refusal, "{steps}");
    }
}

#[test]
fn an_opening_needs_a_game_that_fits_it() {
    let open = |rules: &str, opening| GameTree::new(rules.parse().unwrap()).with_opening(opening);
    assert!(matches!(open("connect6", Opening::Swap2), Err(StepError::Unsuited(_))));
    assert!(matches!(open("renju,20x20", Opening::Soosyrv8), Err(StepError::Unsuited(_))));

    let mut tree = GameTree::new(Rules::GOMOKU);
    (0..3).for_each(|col| tree.play(Cell::new(col, 0)).unwrap());
    let opened = tree.clone().with_opening(Opening::Swap2).unwrap();
    assert_eq!(opened.choices(), [Choice::Black, Choice::White, Choice::Place]);
    tree.play(Cell::new(3, 0)).unwrap();
    assert_eq!(tree.with_opening(Opening::Swap2), Err(StepError::ChoiceIsDue));
}

#[test]
fn the_counts_say_what_is_still_due() {
    let due = |opening, steps| {
        let (tree, _) = opened(opening, steps).unwrap();
        (tree.stones_to_place(), tree.offers_to_make(), tree.offers().len())
    };
    assert_eq!(due(Opening::Swap2, "a1"), (2, 0, 0));
    assert_eq!(due(Opening::Swap2, "a1 b1 c1 place"), (2, 0, 0));
    assert_eq!(due(Opening::Soosyrv8, "h8 h9 h10 white"), (1, 0, 0));
    assert_eq!(due(Opening::Soosyrv8, "h8 h9 h10 white a1 3 black b1"), (0, 2, 1));
    assert_eq!(due(Opening::Soosyrv8, "h8 h9 h10 white a1 1 black b1 b1"), (0, 0, 0));
}

#[test]
fn the_legal_cells_are_those_that_the_opening_allows() {
    let count = |steps: &str| opened(Opening::Soosyrv8, steps).unwrap().0.legal_cells().count();
    let before_offers = "h8 h9 h10 white h7 1 black";
    let steps = ["", "h8", "h8 h9", "h8 h9 h10", before_offers, "h8 h9 h10 white h7 2 black g8"];
    assert_eq!(steps.map(count), [1, 8, 23, 0, 221, 219]);
    assert_eq!(count(&format!("{before_offers} g8")), 1);
}

#[test]
fn every_start_of_soosyrv_is_one_of_the_26_openings() {
    let mut tree = GameTree::new(Rules::RENJU).with_opening(Opening::Soosyrv8).unwrap();
    let mut by_position = std::collections::HashMap::new();
    tree.play(Cell::new(7, 7)).unwrap();
    for second in Vec::from_iter(tree.legal_cells()) {
        tree.play(second).unwrap();
        assert_eq!(kinarow_core::StandardOpening::of(tree.game()), None);
        for third in Vec::from_iter(tree.legal_cells()) {
            tree.play(third).unwrap();
            let number = kinarow_core::StandardOpening::of(tree.game()).unwrap().to_string();
            let key = kinarow_core::Board::key(&kinarow_core::Board::canonical(tree.board()).0);
            assert_eq!(by_position.entry(key).or_insert(number.clone()), &number);
            tree.back();
        }
        tree.back();
    }
    let numbers = std::collections::BTreeSet::from_iter(by_position.values());
    assert_eq!((by_position.len(), numbers.len()), (26, 26));
}
