//! A game in progress, and what each request does to it.

use super::file::Files;
use super::opponent::{self, Opponent};
use super::request::{self, HELP, Request};
use super::table::Table;
use super::{Args, view};
use crate::{review, terminal};
use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use kinarow_bench::{AnyBoard, pick};
use kinarow_core::swap2::{Seat, Swap2};
use kinarow_core::{Board, Game, Move, Rules, Winning};
use kinarow_engine::{Engine, Level, Limit, Score};
use kinarow_record::Record;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

pub(super) struct Session {
    table: Table,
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
    /// The board alone, so that the moves ahead are kept.
    Show,
    Say(String),
    Nothing,
}

impl Session {
    pub(super) fn start(args: &Args) -> Result<Self> {
        let rules = if args.resume.is_some() { Rules::GOMOKU } else { super::rules(args.rules)? };
        let opponent = Opponent { seat: Seat::Other, level: args.level.unwrap_or_default() };
        let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        let mut session = Self {
            table: Table { game: Game::new(pick(rules)), swap2: None },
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
        if args.opening.is_some() && session.table.swap2.is_none() {
            let swap2 = Swap2::new(&session.table.game).context("cannot open with swap2")?;
            session.table.swap2 = Some(swap2);
        }
        if let Some(opponent) = session.opponent.as_mut().filter(|_| args.second) {
            opponent.seat = Seat::Opener;
        }
        Ok(session)
    }

    pub(super) fn board(&self) -> &AnyBoard {
        self.table.board()
    }

    fn engine_seat(&self) -> Option<Seat> {
        self.opponent.map(|opponent| opponent.seat)
    }

    fn is_engine_due(&self) -> bool {
        self.engine_seat() == Some(self.table.seat_to_act()) && self.board().outcome().is_none()
    }

    fn greeting(&self) -> String {
        let sides = match self.opponent {
            Some(Opponent { seat, level }) if self.table.is_settled() => {
                let own = view::stone(self.table.colour(seat.opposite()));
                format!("You are {own}, and the level is {level}.")
            }
            Some(Opponent { level, .. }) => format!("The level is {level}."),
            None => "Two players.".into(),
        };
        let opening = if self.table.is_settled() { "" } else { view::SWAP2 };
        let (rules, warnings) = (self.board().rules(), self.origin.warnings());
        let warnings: String = warnings.iter().map(view::warning).collect();
        let (aim, invitation) = (view::aim(rules), request::invitation(rules));
        format!("{warnings}{aim}\n{opening}{sides} {invitation}.")
    }

    pub(super) fn prompt(&self) -> String {
        if self.is_engine_due() {
            "the engine's turn: go, redo or undo> ".into()
        } else {
            view::prompt(&self.table)
        }
    }

    /// A request that fails changes nothing.
    pub(super) fn carry_out(&mut self, request: Request) -> Result<Response> {
        let is_act = matches!(request, Request::Play(_) | Request::Choose(_));
        ensure!(!(is_act && self.is_engine_due()), "it is the engine's turn; type go");
        match request {
            Request::Play(mv) => self.table.play(mv)?,
            Request::Choose(choice) => self.table.choose(choice)?,
            Request::Undo => self.table.undo(self.engine_seat())?,
            Request::Redo => self.table.redo(self.engine_seat())?,
            Request::GoTo(number) => return self.table.go_to(number).map(|()| Response::Show),
            Request::Go => {}
            Request::Board => return Ok(Response::Show),
            Request::Hint => return self.hint().map(Response::Say),
            Request::Threats => {
                let winning = Winning::of(self.board());
                return Ok(Response::Say(self.picture(Some(&winning)).trim_end().into()));
            }
            Request::Review => return self.review().map(Response::Say),
            Request::Save(path) => return self.save(&path).map(Response::Say),
            Request::Resume(path) => return self.resume(&path).map(|()| Response::Restart),
            Request::New => return self.start_again().map(|()| Response::Restart),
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
            Response::Show => self.show(out),
            Response::Say(text) => writeln!(out, "{text}"),
            Response::Nothing => Ok(()),
        }
    }

    /// Lets the engine take its turn, if it is due, and shows the board.
    fn advance(&mut self, out: &mut impl Write) -> io::Result<()> {
        while let Some(Opponent { level, .. }) = self.opponent.filter(|_| self.is_engine_due()) {
            self.engine = std::mem::take(&mut self.engine).with_level(level);
            let limit = self.limit();
            let told = opponent::act(&mut self.engine, &mut self.table, limit);
            writeln!(out, "{}", told.map_err(io::Error::other)?)?;
        }
        self.show(out)
    }

    fn show(&self, out: &mut impl Write) -> io::Result<()> {
        out.write_all(self.picture(None).as_bytes())
    }

    fn picture(&self, winning: Option<&Winning>) -> String {
        let engine = self.engine_seat().map(|seat| self.table.colour(seat));
        view::position(&self.table.game, engine, winning)
    }

    /// The moves that could be redone are reviewed too. Each gets half of the engine's time.
    fn review(&self) -> Result<String> {
        let mut game = self.table.game.clone();
        while game.redo().is_some() {}
        let (bar, moves) = (ProgressBar::no_length(), game.moves().len() as u64);
        let limit = Limit::new().with_time(self.time / 2);
        let review =
            Engine::new().review(&game, limit, |done| review::show(&bar, done as u64, moves));
        bar.finish_and_clear();
        Ok(review::prose::body(&review?).trim_end().into())
    }

    fn limit(&self) -> Limit<'static> {
        Limit::new().with_time(self.time)
    }

    fn start_again(&mut self) -> Result<()> {
        let game = Game::new(pick(self.board().rules()));
        let swap2 = self.table.swap2.map(|_| Swap2::new(&game)).transpose()?;
        self.origin = Record::from_game(&game);
        self.table = Table { game, swap2 };
        self.files.change_game();
        Ok(())
    }

    fn save(&mut self, path: &Path) -> Result<String> {
        let Table { game, swap2 } = &self.table;
        let mut record = self.origin.clone().with_moves(game.moves())?.with_swap2(*swap2);
        if let Some(opponent) = self.opponent {
            record = opponent.note_in(record, &self.table);
        }
        let losses = self.files.save(path, &record)?;
        let mut text = format!("Saved to {}.", terminal::word(&path.to_string_lossy()));
        text.extend(losses.into_iter().map(view::loss));
        if record.claim() != self.origin.claim() {
            text += "\nThe stated result is left out, since the game has changed.";
        }
        Ok(text)
    }

    fn resume(&mut self, path: &Path) -> Result<()> {
        let read = self.files.read(path).and_then(|saved| {
            let game = saved.to_game(pick(saved.rules()))?;
            Ok((Table { swap2: saved.swap2(&game)?, game }, saved))
        });
        (self.table, self.origin) =
            read.with_context(|| format!("cannot resume {}", path.display()))?;
        self.files.adopt(path, &self.origin);
        self.opponent = self.opponent.map(|opponent| {
            let saved = opponent.as_saved_in(&self.origin, &self.table);
            Opponent { level: self.level.unwrap_or(saved.level), ..saved }
        });
        Ok(())
    }

    /// Hints are at full strength, whatever the opponent's level.
    fn hint(&self) -> Result<String> {
        let (mut engine, board) = (Engine::new(), self.board());
        if !self.table.choices().is_empty() {
            return Ok(format!("Hint: {}.", engine.choose_colour(board, self.limit())?));
        }
        if let (stones @ 1.., None) = (self.table.stones_to_place(), board.outcome()) {
            let cells = engine.propose_opening(board, stones, self.limit());
            let names: Vec<_> = cells.iter().map(ToString::to_string).collect();
            return Ok(format!("Hint: {}.", names.join(", then ")));
        }
        let analysis = engine.search(board, self.limit())?;
        let outlook = match analysis.score {
            Score::Win { .. } => ", which wins",
            Score::Loss { .. } => ", though best play beats it",
            Score::Draw => ", which draws",
            _ => "",
        };
        Ok(format!("Hint: {}{outlook}.", analysis.best))
    }
}
