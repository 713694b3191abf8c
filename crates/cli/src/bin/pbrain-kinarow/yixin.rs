//! What is written for Yixin-Board.

use crate::placement::Placement;
use crate::settings::MAX_HASH_POWER;
use anyhow::{Result, ensure};
use kinarow_core::{Board, Cell, Move, Rules};
use kinarow_engine::{Analysis, Score};

/// Only a point ends the wait for a move. This one is off every board, so it is not played.
pub(crate) const NO_MOVE: &str = "-1,-1";

pub(crate) fn abilities() -> String {
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    format!("MESSAGE INFO MAX_THREAD_NUM {threads}\nMESSAGE INFO MAX_HASH_SIZE {MAX_HASH_POWER}")
}

/// Black's forbidden points, whoever is to move.
pub(crate) fn forbidden(placement: &Placement, rules: Rules) -> Result<String> {
    placement.stones()?;
    let mut reply = String::from("FORBID ");
    // With sound stones, only a game that is over has no position with black to move.
    if let Ok(board) = placement.board(rules, placement.black()) {
        for found in board.forbidden().into_iter().flatten() {
            let point = placement.point(found?.0);
            ensure!(point.x.max(point.y) < 100, "{point} does not fit the two digits of FORBID");
            reply += &format!("{:02}{:02}", point.x, point.y);
        }
    }
    Ok(reply + ".")
}

/// A message for each of the best moves so far, and one that marks the first on the board.
pub(crate) fn progress(placement: &Placement, lines: &[Analysis]) -> String {
    // Its points are row,column, so its board is ours reflected in the falling diagonal.
    let on_screen = |mv: &Move| {
        mv.cell().map_or(Move::Pass, |cell| {
            let point = placement.point(cell);
            Cell::new(point.y, placement.size.width() - 1 - point.x).into()
        })
    };
    let messages = (1..).zip(lines).map(|(rank, Analysis { depth, score, line, .. })| {
        let names: Vec<_> = line.iter().map(|mv| on_screen(mv).to_string()).collect();
        format!("MESSAGE {rank}. depth {depth}, score {score}: {}", names.join(" "))
    });
    let best = lines[0].best.cell().map(|cell| placement.point(cell));
    let mark = best.map(|point| format!("MESSAGE REALTIME BEST {point}"));
    messages.chain(mark).collect::<Vec<_>>().join("\n")
}

/// The lines from which Rapfi's fork draws a win rate on each of the best moves.
pub(crate) fn win_rates(placement: &Placement, lines: &[Analysis]) -> String {
    let reports = lines.iter().enumerate().map(|(index, Analysis { depth, score, line, .. })| {
        let eval = match *score {
            Score::Win { plies } => format!("+M{plies}"),
            Score::Loss { plies } => format!("-M{plies}"),
            Score::Estimate(value) => value.to_string(),
            _ => "0".into(),
        };
        let points = line.iter().map_while(|mv| Some(placement.point(mv.cell()?).to_string()));
        let (count, rate, line) = (lines.len(), score.expected(), Vec::from_iter(points).join(" "));
        format!(
            "INFO PV {index}\nINFO NUMPV {count}\nINFO DEPTH {depth}\nINFO EVAL {eval}\n\
             INFO WINRATE {rate:.3}\nINFO BESTLINE {line}\nINFO PV DONE"
        )
    });
    Vec::from_iter(reports).join("\n")
}
