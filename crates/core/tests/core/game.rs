use kinarow_core::{Game, Grid, IllegalMove, Move, Rules, Verdict};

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
