//! Checked moves: a new board each game, and the outcome asked after each move.

use crate::heat::{Heat, Runner, time};
use board_game::games::{connect4::Connect4, ttt::TTTBoard};
use board_game::util::coord::Coord3;
use connect_four_ai::Position;
use kinarow_bench::{Workload, pick};
use kinarow_bitboard::{ConnectFour, Gomoku, TicTacToe};
use kinarow_core::{Board, Cell, Grid, Outcome, Player, Rules};
use std::convert::identity;
use std::hint::black_box;

const GAMES: usize = 10_000;
const LEGAL: &str = "every move is legal";

pub(crate) fn heats() -> Vec<Heat> {
    let against_gamie = |name, target, ours: fn() -> Runner| {
        Heat::new(name, target, move || (ours(), vec![("gamie, 15×15", gamie(&games("gomoku")))]))
    };
    vec![
        Heat::new("`TicTacToe` move", Some(4.0), || {
            let games = games("tictactoe");
            let theirs = board_game::<TTTBoard>(&games, |cell| {
                Coord3::from_xy(cell.col as u8, cell.row as u8)
            });
            (ours(&games, TicTacToe::default), vec![("board-game", theirs)])
        }),
        Heat::new("`ConnectFour` move", Some(1.5), || {
            let games = games("connect4");
            let rivals = vec![
                ("board-game", board_game::<Connect4>(&games, |cell| cell.col as u8)),
                ("connect-four-ai", connect_four_ai::<true>(&games)),
                ("connect-four-ai", connect_four_ai::<false>(&games)),
            ];
            (
                replay(
                    &games,
                    (|cell: Cell| cell.col, identity),
                    ConnectFour::default,
                    |board, col| board.drop_in(col).unwrap_or_else(|_| panic!("{LEGAL}")),
                ),
                rivals,
            )
        }),
        against_gamie("`Gomoku` move", Some(4.0), || ours(&games("gomoku"), Gomoku::default)),
        against_gamie("`pick` 15×15 move", Some(2.5), || picked("15x15,k=5")),
        against_gamie("`pick` 19×19 move", Some(2.0), || picked("19x19,k=5")),
        against_gamie("`pick` 20×20 move", Some(2.0), || picked("20x20,k=5")),
        against_gamie("`pick` renju move", None, || picked("renju")),
        against_gamie("`Grid` 15×15 move", Some(1.0), || {
            ours(&games("gomoku"), || Grid::new(black_box(Rules::GOMOKU)))
        }),
    ]
}

fn games(rules: &str) -> Workload {
    Workload::of_games(rules.parse().expect("the rules are valid"), GAMES, 1)
}

/// The one loop that times every library. The moves are turned into the library's own type before
/// the clock starts, and its outcomes into ours after it stops.
fn replay<B, M: Copy + 'static, O>(
    workload: &Workload,
    (to_move, to_outcome): (impl Fn(Cell) -> M, impl Fn(O) -> Outcome + 'static),
    new: impl Fn() -> B + 'static,
    play: impl Fn(&mut B, M) -> Option<O> + 'static,
) -> Runner {
    let moves: Vec<M> =
        workload.games().flat_map(|(cells, _)| cells).map(|&cell| to_move(cell)).collect();
    let mut left = moves.len();
    let answers: Vec<_> = workload
        .games()
        .map(|(cells, outcome)| {
            left -= cells.len();
            Some((left, outcome))
        })
        .collect();
    Box::new(move || {
        let mut results: Vec<_> = answers.iter().map(|_| None).collect();
        let cost = time(moves.len(), || {
            let mut moves = black_box(&moves).iter();
            for result in &mut results {
                let mut board = new();
                let outcome = loop {
                    let mv = *moves.next().expect("a game went on too long");
                    if let Some(outcome) = play(&mut board, mv) {
                        break outcome;
                    }
                };
                *result = Some((moves.len(), outcome));
            }
        });
        let results = results
            .into_iter()
            .map(|result| result.map(|(left, outcome)| (left, to_outcome(outcome))));
        assert!(results.eq(answers.iter().copied()), "a game was misjudged");
        cost
    })
}

fn ours<B: Board>(workload: &Workload, new: impl Fn() -> B + 'static) -> Runner {
    replay(workload, (identity, identity), new, |board, cell| {
        board.play(cell).unwrap_or_else(|_| panic!("{LEGAL}"))
    })
}

/// Through the enum at every move, with rules that the compiler cannot see.
fn picked(rules: &str) -> Runner {
    let workload = games(rules);
    let rules = workload.rules();
    ours(&workload, move || pick(black_box(rules)))
}

fn board_game<B: board_game::board::Board + Default>(
    workload: &Workload,
    convert: impl Fn(Cell) -> B::Move,
) -> Runner {
    replay(workload, (convert, from_board_game), B::default, |board, mv| {
        assert!(board.play(mv).is_ok(), "{LEGAL}");
        board.outcome()
    })
}

pub(crate) fn from_board_game(outcome: board_game::board::Outcome) -> Outcome {
    match outcome {
        board_game::board::Outcome::WonBy(player) => {
            Outcome::Win(Player::ALL[usize::from(player.index())])
        }
        board_game::board::Outcome::Draw => Outcome::Draw,
    }
}

/// Its `play` is unchecked, so the column is checked here. It can test for a win before the move or
/// after it. It keeps no outcome, and is spared the test for a game that is over.
fn connect_four_ai<const BEFORE: bool>(workload: &Workload) -> Runner {
    replay(workload, (|cell: Cell| cell.col as u8, identity), Position::new, |board, col| {
        let col = usize::from(col);
        assert!(col < Position::WIDTH && board.is_playable(col), "{LEGAL}");
        let wins = BEFORE && board.is_winning_move(col);
        board.play(col);
        if wins || !BEFORE && board.is_won_position() {
            Some(Outcome::Win(Player::ALL[1 - board.get_moves() % 2]))
        } else {
            (board.get_moves() == Position::BOARD_SIZE).then_some(Outcome::Draw)
        }
    })
}

fn gamie(workload: &Workload) -> Runner {
    use gamie::gomoku::{Game, Player::Player0, Status};
    let to_outcome = |status| match status {
        Status::Win(winner) => {
            Outcome::Win(if winner == Player0 { Player::First } else { Player::Second })
        }
        Status::Draw | Status::Ongoing => Outcome::Draw,
    };
    let new = || Game::new().unwrap_or_else(|never| match never {});
    replay(workload, (identity::<Cell>, to_outcome), new, |game, cell| {
        assert!(game.put(cell.row.into(), cell.col.into()).is_ok(), "{LEGAL}");
        (*game.status() != Status::Ongoing).then(|| game.status().clone())
    })
}
