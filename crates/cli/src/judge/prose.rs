//! A verdict for people.

use super::forbidden;
use crate::input::Game;
use kinarow_core::{Arrangement, Board, Outcome, Player, Reason, Run, Verdict, renju};
use kinarow_record::Record;
use std::fmt::{self, Write};

/// A larger board would only flood the terminal.
const MAX_DRAWN_SIDE: u16 = 128;

/// The board and a few sentences. They read back as a picture.
pub(super) fn in_full(record: &Record, board: &impl Board) -> String {
    let mut text = String::new();
    if board.size().longer_side() <= MAX_DRAWN_SIDE {
        _ = writeln!(text, "{board}");
    }
    _ = writeln!(text, "{}", verdict(record, board));
    if let Some(points) = forbidden::points(board).filter(|points| !points.is_empty()) {
        let points: Vec<_> = points.iter().map(|(cell, foul)| format!("{cell} ({foul})")).collect();
        _ = writeln!(text, "Forbidden to X: {}.", points.join(", "));
    }
    if Player::ALL.iter().any(|&player| record.name(player).is_some()) {
        // A name from a file must not steer the terminal.
        let name = |player| record.name(player).unwrap_or("?").replace(char::is_control, " ");
        _ = writeln!(
            text,
            "Players: X is {}, and O is {}.",
            name(Player::First),
            name(Player::Second)
        );
    }
    text
}

pub(super) fn in_brief(game: &Game, record: &Record, board: &impl Board) -> String {
    format!("{game}: {}\n", verdict(record, board))
}

fn verdict(record: &Record, board: &impl Board) -> String {
    let stones = counted(board.stone_count(), "stone");
    let mut text = format!("{} ({stones}, rules {}).", state(record, board), board.rules());
    if let Some(claim) = record.claim().filter(|&claim| Some(claim) != board.outcome()) {
        let claim =
            claim.winner().map_or("a draw".into(), |side| format!("a win for {}", side.symbol()));
        let stones = if board.outcome().is_some() { "contradict it" } else { "do not show it" };
        _ = write!(text, " The file claims {claim}, but the stones {stones}.");
    }
    text
}

fn state(record: &Record, board: &impl Board) -> String {
    let winner = match board.outcome() {
        Some(Outcome::Win(winner)) => winner,
        None => return format!("{} to move: the game is ongoing", board.to_move().symbol()),
        Some(Outcome::Draw) if board.reason() == Some(Reason::Passes) => {
            return "A draw: both sides passed".into();
        }
        Some(Outcome::Draw) => return "A draw: the board is full".into(),
    };
    let wins = format!("{}, the {winner} player, wins", winner.symbol());
    let lines = board.winning_lines().map(cells).collect::<Vec<_>>().join(" and ");
    if board.reason() == Some(Reason::Foul) {
        format!("{wins} by a foul: {}", foul(record, board))
    } else if board.rules().is_misere() {
        format!("{wins}: {} completed {lines}", winner.opponent().symbol())
    } else {
        format!("{wins} with {lines}")
    }
}

fn cells(line: Run) -> String {
    line.cells().map(|cell| cell.to_string()).collect::<Vec<_>>().join(" ")
}

/// A picture has no last move, and the only foul that it can show is an overline.
fn foul(record: &Record, board: &impl Board) -> String {
    let last = record.moves().last().and_then(|mv| mv.cell());
    let named = last.and_then(|cell| {
        let mut before = Arrangement::of(board);
        before.lift(cell);
        Some(format!("X's {} on {cell}", renju::foul(&before, cell)?))
    });
    named.unwrap_or_else(|| "X's overline".into())
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[derive(Default)]
pub(super) struct Tally {
    first: usize,
    second: usize,
    drawn: usize,
    ongoing: usize,
    errors: usize,
}

impl Tally {
    /// `None` is a game that could not be judged.
    pub(super) fn count(&mut self, verdict: Option<Verdict>) {
        *match verdict {
            Some(Verdict::First) => &mut self.first,
            Some(Verdict::Second) => &mut self.second,
            Some(Verdict::Draw) => &mut self.drawn,
            Some(Verdict::Ongoing) => &mut self.ongoing,
            Some(Verdict::Both) | None => &mut self.errors,
        } += 1;
    }

    pub(super) fn has_errors(&self) -> bool {
        self.errors > 0
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { first, second, drawn, ongoing, errors } = *self;
        let games = counted(first + second + drawn + ongoing + errors, "game");
        write!(
            f,
            "{games}: {first} won by X, {second} won by O, {drawn} drawn, {ongoing} ongoing"
        )?;
        if errors > 0 { write!(f, ", {}", counted(errors, "error")) } else { Ok(()) }
    }
}
