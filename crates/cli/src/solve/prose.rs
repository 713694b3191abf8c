//! A value for people.

use super::analysis::Analysis;
use crate::input::Game;
use indicatif::HumanCount;
use kinarow_core::{Board, Outcome, Player, Stones};
use std::fmt::{self, Write};

/// A larger board would only flood the terminal.
const MAX_DRAWN_SIDE: u16 = 128;

pub(super) fn in_full(analysis: &Analysis) -> String {
    let board = &analysis.board;
    let is_drawn = board.size().longer_side() <= MAX_DRAWN_SIDE;
    let picture = if is_drawn { format!("{board}\n") } else { String::new() };
    format!("{picture}{}", value_and_moves(analysis))
}

pub(super) fn in_brief(game: &Game, analysis: &Analysis) -> String {
    format!("{game}: {}", value_and_moves(analysis))
}

fn value_and_moves(analysis: &Analysis) -> String {
    let mover = analysis.board.to_move().symbol();
    let state = match analysis.solution.map(|found| (found.outcome, found.plies, found.best)) {
        Ok((outcome, _, None)) => format!("The game is over: {}", value(outcome, None)),
        Ok((outcome, plies, Some(best))) => {
            format!("{mover} to move: {}; best is {best}", value(outcome, plies))
        }
        Err(_) => format!("{mover} to move: unknown, as the time ran out"),
    };
    let (nodes, rules) = (counted(analysis.nodes(), "node"), analysis.board.rules());
    let mut text = format!("{state} ({nodes}, rules {rules}).\n");
    match &analysis.moves {
        Some(Ok(moves)) => {
            for found in moves {
                _ = writeln!(text, "  {:<4} {}", found.mv, value(found.outcome, found.plies));
            }
        }
        Some(Err(_)) if analysis.solution.is_ok() => {
            text += "  The time ran out before every move was solved.\n";
        }
        _ => {}
    }
    text
}

fn value(outcome: Outcome, plies: Option<u32>) -> String {
    match (outcome.winner().map(Player::symbol), plies) {
        (None, _) => "a draw".into(),
        (Some(winner), None) => format!("{winner} wins"),
        (Some(winner), Some(plies)) => {
            format!("{winner} wins in {}", counted(plies.into(), "stone"))
        }
    }
}

fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(count), if count == 1 { "" } else { "s" })
}

#[derive(Default)]
pub(super) struct Tally {
    wins: [usize; 2],
    drawn: usize,
    unknown: usize,
    errors: usize,
}

impl Tally {
    pub(super) fn count(&mut self, analysis: &Result<Analysis, String>) {
        *match analysis.as_ref().map(|analysis| analysis.solution.map(|found| found.outcome)) {
            Ok(Ok(Outcome::Win(winner))) => &mut self.wins[winner],
            Ok(Ok(Outcome::Draw)) => &mut self.drawn,
            Ok(Err(_)) => &mut self.unknown,
            Err(_) => &mut self.errors,
        } += 1;
    }

    pub(super) fn games(&self) -> usize {
        self.wins[0] + self.wins[1] + self.drawn + self.unknown + self.errors
    }

    pub(super) fn has_errors(&self) -> bool {
        self.errors > 0
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { wins: [first, second], drawn, unknown, errors } = *self;
        let games = counted(self.games() as u64, "game");
        write!(
            f,
            "{games}: {first} won by X, {second} won by O, {drawn} drawn, {unknown} unknown"
        )?;
        if errors > 0 { write!(f, ", {}", counted(errors as u64, "error")) } else { Ok(()) }
    }
}
