//! What users store must open in every later release. Add to these values and files; never change them.

use crate::game::game;
use kinarow_core::{Board, Grid, Rules};

/// The values were computed apart from the library, by the formula in the docs of `Board::key`.
#[test]
fn keys_keep_their_values() {
    for (rules, moves, key) in [
        (Rules::TICTACTOE, "", 0xc08628f383ef05a6),
        (Rules::GOMOKU, "h8 i7", 0xf655acecbc75abf5),
        (Rules::RENJU, "h8 pass", 0x20e9b12823317d80),
        (Rules::CONNECT6, "j10", 0xbe16c0b0e223fdb2),
    ] {
        assert_eq!(game(Grid::new(rules), moves).unwrap().board().key(), key, "{moves}");
    }
}

#[cfg(feature = "serde")]
mod serde {
    use super::*;
    use kinarow_core::renju::Foul;
    use kinarow_core::{Cell, Game, Move, Outcome, Player, Reason, Setup, Verdict};
    use serde_json::{Value, from_str, json, to_value};

    type Values = (Rules, Cell, Move, Player, [Outcome; 3], Reason, Verdict, Foul, Game, Game);

    fn values() -> Values {
        let mut setup = Setup::new(Rules::TICTACTOE.size());
        setup.stones.place(Cell::new(1, 1), Player::Second).unwrap();
        setup.to_move = Some(Player::Second);
        let mut start = Grid::new(Rules::TICTACTOE);
        start.load(&setup).unwrap();
        let mut puzzle = game(start, "a1 a2 c3").unwrap();
        puzzle.undo();
        puzzle.undo();
        let outcomes = [Outcome::Win(Player::First), Outcome::Win(Player::Second), Outcome::Draw];
        let renju = game(Grid::new(Rules::RENJU), "h8 pass i9").unwrap();
        (
            Rules::CARO,
            Cell::new(26, 9),
            Move::Pass,
            Player::Second,
            outcomes,
            Reason::Passes,
            Verdict::Ongoing,
            Foul::DoubleFour,
            renju,
            puzzle,
        )
    }

    #[test]
    fn the_saved_form_opens_and_is_still_written() {
        let saved = include_str!("../saved/values.json");
        assert_eq!(from_str::<Values>(saved).unwrap(), values());
        assert_eq!(to_value(values()).unwrap(), from_str::<Value>(saved).unwrap());
    }

    #[test]
    fn reading_validates_as_parsing_does() {
        let both_won =
            json!({"first": ["a1", "a2", "a3"], "second": ["c1", "c2", "c3"], "to_move": "first"});
        for (stored, message) in [
            (json!({"rules": "renju,gravity", "moves": []}), "renju does not take"),
            (json!({"rules": "3x3", "moves": ["a0"]}), "`a0` is not a cell"),
            (
                json!({"rules": "3x3", "moves": ["a1"], "undone": ["a1"]}),
                "move 2 (a1): a1 is already taken",
            ),
            (json!({"rules": "3x3", "moves": [], "start": both_won}), "start: both sides have won"),
            (json!({"rules": "3x3", "moves": [], "redo": []}), "unknown field"),
        ] {
            let error = serde_json::from_value::<Game>(stored).unwrap_err().to_string();
            assert!(error.contains(message), "{error}");
        }
        assert!(from_str::<Outcome>("\"ongoing\"").is_err());
    }

    #[test]
    fn a_start_that_would_not_come_back_is_not_written() {
        let pass_pending = game(Grid::new(Rules::RENJU), "h8 pass").unwrap().into_board();
        assert!(to_value(Game::new(pass_pending)).is_err());
    }
}

#[test]
fn blocked_cells_are_stored_among_the_first_sides_stones() {
    let saved = include_str!("../saved/blocked-1.json");
    let game: kinarow_core::Game = serde_json::from_str(saved).unwrap();
    assert_eq!(game.board().to_string(), "3  .  .  .\n2  .  #  .\n1  X  O  .\n   a  b  c");
    assert_eq!(game.board().key(), 0x316e_e47b_470c_a41d);
    assert_eq!(serde_json::to_string(&game).unwrap(), saved.trim());
}
