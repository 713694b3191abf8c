use kinarow_core::{Board, Game, Grid, IllegalMove, Move, Rules, Verdict};

pub(crate) fn game(start: Grid, moves: &str) -> Result<Game, IllegalMove> {
    Game::from_moves(start, moves.split_whitespace().map(|mv| mv.parse::<Move>().unwrap()))
}

#[test]
fn undo_and_redo_walk_the_history() {
    let whole = game(Grid::new(Rules::RENJU), "h8 pass h9 pass pass").unwrap();
    let mut walked = whole.clone();
    assert_eq!(std::iter::from_fn(|| walked.undo()).count(), 5);
    assert_eq!((walked.board(), &whole.start()), (&Grid::new(Rules::RENJU), walked.board()));
    assert!(std::iter::from_fn(|| walked.redo()).eq(whole.moves()));
    assert_eq!((walked.verdict(), walked), (Verdict::Draw, whole));
}

#[test]
fn only_a_legal_move_forgets_what_was_undone() {
    let mut game = game(Grid::new(Rules::TICTACTOE), "a1 b2").unwrap();
    game.undo();
    assert!(game.play("a1".parse::<Move>().unwrap()).is_err());
    assert_eq!(game.undone().len(), 1);
    game.play("c3".parse::<Move>().unwrap()).unwrap();
    assert_eq!(game.redo(), None);
}

#[test]
fn an_illegal_move_is_named() {
    let error = game(Grid::new(Rules::TICTACTOE), "a1 b2 b2").unwrap_err();
    assert_eq!(error.to_string(), "move 3 (b2): b2 is already taken");
}

fn played(rules: &str, moves: &str) -> kinarow_core::Game {
    let mut game = kinarow_core::Game::new(kinarow_core::Grid::new(rules.parse().unwrap()));
    for text in moves.split(' ') {
        game.play(game.board().parse_move(text).unwrap()).unwrap();
    }
    game
}

#[test]
fn a_whole_turn_is_listed() {
    let game = played("connect6", "a1 b1 b2 c1 c2");
    assert!(game.last_turn().map(|mv| mv.to_string()).eq(["c1", "c2"]));
}

#[test]
fn a_typed_column_is_a_number_or_letters() {
    let mut game = played("connect4,30x2", "28 AB");
    assert!(game.moves().map(|mv| mv.to_string()).eq(["ab1", "ab2"]));
    let refusal = |text| game.board().parse_move(text).unwrap_err().to_string();
    assert_eq!(refusal("28"), "column ab is full");
    assert_eq!(refusal("0"), "there is no column 0: the board has 30");
    assert_eq!(game.drop_in(30), Err(kinarow_core::PlayError::NoSuchColumn(30)));
}

#[test]
fn the_foul_that_ended_a_game_is_named() {
    let game = played("renju", "h8 a1 i8 a3 g9 a5 g10 pass g8");
    assert_eq!(game.foul(), Some(kinarow_core::renju::Foul::DoubleThree));
    assert_eq!(
        game.sentence().to_string(),
        "O, the second player, wins by a foul: X's double-three on g8"
    );
}
