//! A game in progress, and what each request does to it.

use super::file::Files;
use super::request::{self, HELP, Request};
use super::view;
use anyhow::{Result, ensure};
use kinarow_bench::AnyBoard;
use kinarow_core::{Board, Game, PlayError, Player, Rules};
use kinarow_engine::{Engine, Limit, Score};
use std::io::{self, Write};
use std::time::Duration;

pub(super) struct Session {
    pub(super) game: Game<AnyBoard>,
    pub(super) engine: Engine,
    /// `None` when two people play.
    pub(super) engine_side: Option<Player>,
    pub(super) time: Duration,
    pub(super) files: Files,
}

/// What a request calls for.
pub(super) enum Response {
    /// The engine's move if it is due, and the board.
    Advance,
    /// The same, after introducing another game.
    Restart,
    Say(String),
    Nothing,
}

impl Session {
    pub(super) fn rules(&self) -> Rules {
        self.game.board().rules()
    }

    pub(super) fn greeting(&self) -> String {
        let sides = match self.engine_side {
            Some(engine) => format!("You are {}.", view::stone(engine.opponent())),
            None => "Two players.".into(),
        };
        format!("{}\n{sides} {}.", view::aim(self.rules()), request::invitation(self.rules()))
    }

    pub(super) fn prompt(&self) -> String {
        let board = self.game.board();
        let (side, left) = (view::stone(board.to_move()), board.turn().stones_left());
        match board.outcome() {
            Some(_) => "new, undo, save or quit> ".into(),
            None if left > 1 => format!("{side} to move, {left} stones> "),
            None => format!("{side} to move> "),
        }
    }

    /// A request that fails changes nothing.
    pub(super) fn carry_out(&mut self, request: Request) -> Result<Response> {
        match request {
            Request::Play(mv) => drop(self.game.play(mv)?),
            Request::Drop(col) => {
                ensure!(self.game.board().outcome().is_none(), PlayError::GameOver);
                self.game
                    .play(self.game.board().landing(col).ok_or(PlayError::ColumnFull(col))?)?;
            }
            Request::Undo => self.undo()?,
            Request::Board => {}
            Request::Hint => return self.hint().map(Response::Say),
            Request::Save(path) => {
                let losses = self.files.save(&path, &self.game, self.engine_side)?;
                let losses = losses.iter().map(|loss| view::loss(*loss));
                return Ok(Response::Say(format!(
                    "Saved to {}.{}",
                    path.display(),
                    losses.collect::<String>()
                )));
            }
            Request::Resume(path) => {
                let (game, saved_side) = self.files.load(&path)?;
                self.game = game;
                self.engine_side = self.engine_side.map(|side| saved_side.unwrap_or(side));
                return Ok(Response::Restart);
            }
            Request::New => {
                self.game = Game::new(kinarow_bench::pick(self.rules()));
                return Ok(Response::Restart);
            }
            Request::Help => return Ok(Response::Say(HELP.into())),
            Request::Quit | Request::Nothing => return Ok(Response::Nothing),
        }
        Ok(Response::Advance)
    }

    pub(super) fn respond(&mut self, response: Response, out: &mut impl Write) -> io::Result<()> {
        match response {
            Response::Advance => self.advance(out),
            Response::Restart => {
                writeln!(out, "{}", self.greeting()).and_then(|()| self.advance(out))
            }
            Response::Say(text) => writeln!(out, "{text}"),
            Response::Nothing => Ok(()),
        }
    }

    /// Lets the engine take its turn, if it is due, and shows the board.
    pub(super) fn advance(&mut self, out: &mut impl Write) -> io::Result<()> {
        while let Some(side) = self.engine_side.filter(|&side| side == self.game.board().to_move())
            && let Ok(analysis) =
                self.engine.search(self.game.board(), Limit::new().with_time(self.time))
        {
            self.game.play(analysis.best).expect("the engine plays legal moves");
            match analysis.best.cell() {
                Some(cell) => writeln!(out, "{} plays {cell}.", view::stone(side))?,
                None => writeln!(out, "{} passes.", view::stone(side))?,
            }
        }
        out.write_all(view::position(&self.game, self.engine_side).as_bytes())
    }

    /// Goes back to the last time that a person was to move.
    fn undo(&mut self) -> Result<()> {
        let mut earlier = self.game.clone();
        loop {
            ensure!(earlier.undo().is_some(), "there is no move of yours to take back");
            if Some(earlier.board().to_move()) != self.engine_side {
                self.game = earlier;
                return Ok(());
            }
        }
    }

    /// Hints are at full strength, whatever the opponent's level.
    fn hint(&self) -> Result<String> {
        let analysis =
            Engine::new().search(self.game.board(), Limit::new().with_time(self.time))?;
        let outlook = match analysis.score {
            Score::Win { .. } => ", which wins",
            Score::Loss { .. } => ", though best play beats it",
            Score::Draw => ", which draws",
            _ => "",
        };
        Ok(format!("Hint: {}{outlook}.", analysis.best))
    }
}
