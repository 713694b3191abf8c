//! A verdict for programs.

use crate::input::Game;
use kinarow_core::{Board, Summary, Verdict, Winning};
use std::fmt::Write;

#[derive(serde::Serialize)]
struct Keys {
    #[serde(flatten)]
    summary: Summary,
    #[serde(skip_serializing_if = "Option::is_none")]
    winning: Option<Winning>,
}

/// `rules` is the text of the board's.
pub(super) fn line(
    game: &Game,
    board: &impl Board,
    rules: &str,
    winning: Option<Winning>,
) -> Result<String, String> {
    if winning.is_some() || board.forbidden().is_some() || board.blocked_count() > 0 {
        let summary = Summary::of(board).map_err(|error| error.to_string())?;
        return Ok(game.json(Keys { summary, winning }));
    }
    let mut line = game.json_opening();
    add_usual_keys(&mut line, board, rules);
    Ok(line + "}\n")
}

/// A quick way to the keys that every [`Summary`] has. Through serde they take a quarter of a whole run.
fn add_usual_keys(line: &mut String, board: &impl Board, rules: &str) {
    line.extend([r#","rules":""#, rules]);
    let (moves, result) = (board.stone_count(), Verdict::from(board.outcome()));
    _ = match board.reason() {
        Some(reason) => {
            write!(line, r#"","moves":{moves},"result":"{result}","reason":"{reason}","lines":["#)
        }
        None => write!(line, r#"","moves":{moves},"result":"{result}","reason":null,"lines":["#),
    };
    for (index, run) in board.winning_lines().enumerate() {
        *line += if index == 0 { "[" } else { ",[" };
        for cell in run.cells() {
            _ = write!(line, r#""{cell}","#);
        }
        line.pop();
        line.push(']');
    }
    line.push(']');
}

#[test]
fn the_quick_way_agrees_with_serde() {
    use kinarow_bench::{Workload, pick};
    for rules in ["tictactoe", "connect4", "gomoku", "4x4,k=3,wrap,misere", "30x2,k=2", "connect6"]
    {
        let workload = Workload::of_games(rules.parse().unwrap(), 20, 1);
        for (cells, _) in workload.games() {
            let mut board = pick(workload.rules());
            for &cell in cells {
                board.play(cell).unwrap();
                let mut keys = String::new();
                add_usual_keys(&mut keys, &board, &board.rules().to_string());
                let by_serde = serde_json::to_string(&Summary::of(&board).unwrap()).unwrap();
                assert_eq!(format!("{{{}}}", &keys[1..]), by_serde);
            }
        }
    }
}
