//! A game in progress, and what each request does to it.

use super::Args;
use super::file::Files;
use super::opponent::Opponent;
use super::request::{self, HELP, Request};
use super::view;
use crate::terminal;
use anyhow::{Context, Result};
use kinarow_bench::{AnyBoard, pick};
use kinarow_core::{Board, Game, Move, Player, Rules};
use kinarow_engine::{Engine, Level, Limit, Score};
use kinarow_record::Record;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

pub(super) struct Session {
    game: Game<AnyBoard>,
    /// The game as it was resumed or begun. Its names, comments and variations are saved again.
    origin: Record,
    engine: Engine,
    /// `None` when two people play.
    opponent: Option<Opponent>,
    /// From `--level`, which wins over a saved game's.
    level: Option<Level>,
    time: Duration,
    files: Files,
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
    pub(super) fn start(args: &Args) -> Result<Self> {
        let rules = if args.resume.is_some() { Rules::GOMOKU } else { super::rules(args.rules)? };
        let opponent = Opponent { side: Player::Second, level: args.level.unwrap_or_default() };
        let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        let mut session = Self {
            game: Game::new(pick(rules)),
            origin: Record::new(rules, [Move::Pass; 0]),
            engine: Engine::new().with_seed(seed),
            opponent: (!args.two_players).then_some(opponent),
            level: args.level,
            time: args.time,
            files: Files::new(args.rules),
        };
        if let Some(path) = &args.resume {
            session.resume(path)?;
        }
        if let Some(opponent) = session.opponent.as_mut().filter(|_| args.second) {
            opponent.side = Player::First;
        }
        Ok(session)
    }

    pub(super) fn board(&self) -> &AnyBoard {
        self.game.board()
    }

    fn engine_side(&self) -> Option<Player> {
        self.opponent.map(|opponent| opponent.side)
    }

    fn greeting(&self) -> String {
        let sides = match self.opponent {
            Some(Opponent { side, level }) => {
                format!("You are {}, and the level is {level}.", view::stone(side.opponent()))
            }
            None => "Two players.".into(),
        };
        let (rules, warnings) = (self.board().rules(), self.origin.warnings());
        let warnings: String = warnings.iter().map(view::warning).collect();
        format!("{warnings}{}\n{sides} {}.", view::aim(rules), request::invitation(rules))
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
            Request::Undo => self.undo()?,
            Request::Board => {}
            Request::Hint => return self.hint().map(Response::Say),
            Request::Save(path) => return self.save(&path).map(Response::Say),
            Request::Resume(path) => return self.resume(&path).map(|()| Response::Restart),
            Request::New => {
                self.game = Game::new(pick(self.board().rules()));
                self.origin = Record::from_game(&self.game);
                self.files.change_game();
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
    fn advance(&mut self, out: &mut impl Write) -> io::Result<()> {
        while let Some(Opponent { side, level }) = self.opponent
            && side == self.board().to_move()
            && self.board().outcome().is_none()
        {
            self.engine = std::mem::take(&mut self.engine).with_level(level);
            let analysis = self.engine.search(self.game.board(), Limit::new().with_time(self.time));
            let best = analysis.map_err(io::Error::other)?.best;
            self.game.play(best).map_err(io::Error::other)?;
            match best.cell() {
                Some(cell) => writeln!(out, "{} plays {cell}.", view::stone(side))?,
                None => writeln!(out, "{} passes.", view::stone(side))?,
            }
        }
        out.write_all(view::position(&self.game, self.engine_side()).as_bytes())
    }

    /// Goes back to the last time that a person was to move.
    fn undo(&mut self) -> Result<()> {
        let undone = match self.engine_side() {
            Some(engine) => self.game.undo_move_of(engine.opponent()),
            None => self.game.undo(),
        };
        undone.map(drop).context("there is no move of yours to take back")
    }

    fn save(&mut self, path: &Path) -> Result<String> {
        let record = self.origin.clone().with_moves(self.game.moves())?;
        let record = self.opponent.into_iter().fold(record, |record, own| own.note_in(record));
        let losses = self.files.save(path, &record)?;
        let mut text = format!("Saved to {}.", terminal::word(&path.to_string_lossy()));
        text.extend(losses.into_iter().map(view::loss));
        if record.claim() != self.origin.claim() {
            text += "\nThe stated result is left out, since the game has changed.";
        }
        Ok(text)
    }

    fn resume(&mut self, path: &Path) -> Result<()> {
        let read = self
            .files
            .read(path)
            .and_then(|saved| Ok((saved.to_game(pick(saved.rules()))?, saved)));
        (self.game, self.origin) =
            read.with_context(|| format!("cannot resume {}", path.display()))?;
        self.files.adopt(path, &self.origin);
        self.opponent = self.opponent.map(|opponent| {
            let saved = opponent.as_saved_in(&self.origin);
            Opponent { level: self.level.unwrap_or(saved.level), ..saved }
        });
        Ok(())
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
