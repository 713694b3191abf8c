//! Which stones are a position.

use crate::support::{
    any_rules, boards, cell, lines, picture, random_game_from, random_move, rules, seeded, starts,
};
use kinarow_core::{
    Arrangement, Board, Outcome, Player, Reason, Rules, Setup, SetupError, Stones, Verdict,
};
use proptest::prelude::{any, proptest};

/// Asserts what every board makes of a picture, and that a refusal changes nothing.
#[track_caller]
fn loads(words: &str, rows: &str, to_move: Option<Player>, expected: Result<Verdict, SetupError>) {
    let mut setup = Setup::from(picture(rows));
    setup.to_move = to_move;
    for mut board in boards(rules(&format!("{words},{}", setup.stones.size()))) {
        board.play(cell("a1")).unwrap();
        let before = board.clone();
        assert_eq!(board.load(&setup).map(|()| board.outcome().into()), expected);
        assert!(expected.is_ok() || board == before);
    }
}

#[test]
fn each_cause_has_its_error() {
    loads("k=3", "XX./.../...", None, Err(SetupError::Counts { first: 2, second: 0 }));
    loads("k=3,gravity", "X../.../O..", None, Err(SetupError::Floating(cell("a3"))));
    loads("k=3,gravity", "X../#../..O", None, Err(SetupError::Floating(cell("a3"))));
    loads("k=3,gravity", "X../#../O..", None, Ok(Verdict::Ongoing));
    loads("k=3", "XO#", None, Ok(Verdict::Draw));
    loads("k=3", "XXX/OOO/...", None, Err(SetupError::BothWon));
    loads("k=3", "XXX/OO./..O", None, Err(SetupError::PlayedOn(Player::First)));
    loads("k=5", "XXXXXXXXXX/OOOO.OOOO./O.........", None, Err(SetupError::NoLastMove));
    loads("k=5", "XXXXXXXXX./OOOO.OOOO./..........", None, Ok(Verdict::First));
    loads("k=2,gravity", "OO.X.../XX.O..X", None, Err(SetupError::BothWon));
    loads("k=3,gravity", "OXO../XXX.O", None, Err(SetupError::NoLastMove));
    assert_eq!(boards(Rules::GOMOKU)[0].load(&picture("X").into()), Err(SetupError::WrongSize));
}

#[test]
fn a_stated_side_excuses_the_counts_only() {
    loads("k=3", "XX./.../...", Some(Player::First), Ok(Verdict::Ongoing));
    loads("k=3", "XXX/.../...", Some(Player::Second), Ok(Verdict::First));
    loads("k=3", "XXX/.../...", Some(Player::First), Err(SetupError::PlayedOn(Player::First)));
    loads("k=3,misere", "XXX/OO./...", None, Ok(Verdict::Second));
}

#[test]
fn renju_takes_any_counts_and_shows_an_overline() {
    loads("renju", "XXXXXX", None, Ok(Verdict::Second));
    loads("renju", "XXXXX./OOOO.O", None, Ok(Verdict::First));
    for (rows, to_move) in
        [("OO.X", Player::First), ("XO..", Player::First), ("XX..", Player::Second)]
    {
        let mut board = boards(rules("renju,4x1")).remove(0);
        board.load(&picture(rows).into()).unwrap();
        assert_eq!(board.to_move(), to_move);
    }
}

#[test]
fn exactly_the_reachable_tictactoe_pictures_are_accepted() {
    let size = Rules::TICTACTOE.size();
    for mut board in boards(Rules::TICTACTOE) {
        let accepted = (0..19_683u32).filter(|&number| {
            let mut setup = Setup::new(size);
            for (place, cell) in (0..).zip(size.cells()) {
                if let Some(&player) = Player::ALL.get((number / 3u32.pow(place) % 3) as usize) {
                    setup.stones.place(cell, player).unwrap();
                }
            }
            board.load(&setup).is_ok()
        });
        assert_eq!(accepted.count(), 5478);
    }
}

/// What a picture can show of how a game ended.
fn visible(board: &impl Board) -> Option<(Option<Outcome>, String)> {
    (!matches!(board.reason(), Some(Reason::Foul | Reason::Passes)))
        .then(|| (board.outcome(), lines(board)))
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn no_position_reached_by_play_is_refused(rules in any_rules(), seed in any::<u64>()) {
        let mut copies = boards(rules);
        let mut board = starts(rules, seed).remove(0);
        let count = copies.len();
        for (number, mv) in random_game_from(&board, seed).into_iter().enumerate() {
            board.play_move(mv).unwrap();
            let copy = &mut copies[number % count];
            for to_move in [None, Some(board.to_move())] {
                assert_eq!(copy.load_stones(&board, to_move), Ok(()), "{rules}\n{board}");
                assert!(visible(&board).is_none() || visible(copy) == visible(&board), "{rules}\n{board}");
                assert!(rules.is_renju() || copy.key() == board.key());
            }
        }
    }

    #[test]
    fn nor_is_one_reached_from_a_puzzle(rules in any_rules(), seed in any::<u64>()) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut stones = Arrangement::new(rules.size());
        stones.place(cell("a1"), Player::Second).unwrap();
        let mut board = boards(rules).remove(0);
        board.load_stones(&stones, Some(if rules.k() == 1 { Player::First } else { Player::Second })).unwrap();
        while board.outcome().is_none() && board.stone_count() < 60 {
            board.play_move(random_move(&board, &mut rng)).unwrap();
        }
        assert_eq!(board.clone().load_stones(&board, Some(board.to_move())), Ok(()), "{rules}\n{board}");
    }
}
