//! A game in progress, and what each request does to it.

use super::file::Files;
use super::opponent::Opponent;
use super::request::{self, HELP, Request};
use super::view;
use crate::{review, terminal};
use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use kinarow_core::{Board, Explanation, GameTree, Grid, Opening, Seat, Step, Stones, Winning};
use kinarow_engine::{Engine, Level, Limit, Score};
use kinarow_record::Record;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

pub(super) struct Session {
    tree: GameTree,
    /// The game as it was resumed or begun. Its names and other details are saved again.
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
    pub(super) fn new(start: Grid, files: Files, seed: Option<u64>, time: Duration) -> Self {
        let tree = GameTree::from_start(start);
        Self {
            origin: Record::from_game(tree.game()),
            tree,
            engine: Engine::new()
                .with_seed(seed.unwrap_or_else(|| RandomState::new().hash_one(()))),
            opponent: None,
            level: None,
            time,
            files,
        }
    }

    /// Seats the engine. This level, if there is one, wins over a saved game's.
    pub(super) fn add_opponent(&mut self, level: Option<Level>) {
        self.opponent = Some(Opponent { seat: Seat::Other, level: level.unwrap_or_default() });
        self.level = level;
    }

    pub(super) fn let_opponent_open(&mut self) {
        self.opponent.iter_mut().for_each(|opponent| opponent.seat = Seat::Opener);
    }

    pub(super) fn open_with(&mut self, opening: Opening) -> Result<()> {
        if self.tree.opening() != Some(opening) {
            self.tree = self
                .tree
                .clone()
                .with_opening(opening)
                .with_context(|| format!("cannot open with {opening}"))?;
        }
        Ok(())
    }

    pub(super) fn tree(&self) -> &GameTree {
        &self.tree
    }

    fn engine_seat(&self) -> Option<Seat> {
        self.opponent.map(|opponent| opponent.seat)
    }

    fn is_engine_due(&self) -> bool {
        self.engine_seat() == Some(self.tree.seat_to_act()) && !self.tree.is_over()
    }

    fn greeting(&self) -> String {
        let sides = match self.opponent {
            Some(Opponent { seat, level }) if let Some(own) = self.tree.colour(seat.opposite()) => {
                format!("You are {}, and the level is {level}.", view::stone(own))
            }
            Some(Opponent { level, .. }) => format!("The level is {level}."),
            None => "Two players.".into(),
        };
        let unsettled = self.tree.opening().filter(|_| self.tree.colour(Seat::Opener).is_none());
        let opening = unsettled.map(view::opening).unwrap_or_default();
        let (rules, warnings) = (self.tree.board().rules(), self.origin.warnings());
        let warnings: String = warnings.iter().map(view::warning).collect();
        let (aim, invitation) = (view::aim(rules), request::invitation(rules));
        format!("{warnings}{aim}\n{opening}{sides} {invitation}.")
    }

    pub(super) fn prompt(&self) -> String {
        if self.is_engine_due() {
            "the engine's turn: go, redo or undo> ".into()
        } else {
            view::prompt(&self.tree)
        }
    }

    /// A request that fails changes nothing.
    pub(super) fn carry_out(&mut self, request: Request) -> Result<Response> {
        match request {
            Request::Play(step) => {
                ensure!(!self.is_engine_due(), "it is the engine's turn; type go");
                ensure!(!self.tree.is_over(), "the game is already over");
                self.play(step)?;
            }
            Request::Resign => {
                ensure!(!self.tree.is_over(), "the game is already over");
                self.tree
                    .resign(self.engine_seat().map_or(self.tree.seat_to_act(), Seat::opposite));
            }
            Request::Undo => self.undo()?,
            Request::Redo => self.redo()?,
            Request::GoTo(number) => return self.go_to(number).map(|()| Response::Show),
            Request::Go => {}
            Request::Board => return Ok(Response::Show),
            Request::Hint => return self.hint().map(Response::Say),
            Request::Threats => {
                let winning = Winning::of(self.tree.board());
                return Ok(Response::Say(self.picture(Some(&winning)).trim_end().into()));
            }
            Request::Review => return self.review().map(Response::Say),
            Request::Save { path, may_lose } => {
                return self.save(&path, may_lose).map(Response::Say);
            }
            Request::Resume(path) => return self.resume(&path).map(|()| Response::Restart),
            Request::New => return self.start_again().map(|()| Response::Restart),
            Request::Help => return Ok(Response::Say(HELP.into())),
            Request::Quit | Request::Nothing => return Ok(Response::Nothing),
        }
        Ok(Response::Advance)
    }

    /// What had followed stays, as a variation.
    fn play(&mut self, step: Step) -> Result<()> {
        self.tree.play(step)?;
        self.tree.end_here();
        Ok(())
    }

    /// Takes back a resignation, or else goes back to where a person last had to act.
    fn undo(&mut self) -> Result<()> {
        let undone = match self.engine_seat() {
            _ if self.tree.is_over() && self.tree.board().outcome().is_none() => {
                self.tree.set_ending(None);
                return Ok(());
            }
            Some(engine) => self.tree.take_back(engine.opposite()),
            None => self.tree.back(),
        };
        undone.map(|_| self.tree.end_here()).context("there is no move of yours to take back")
    }

    /// Goes on to where a person next had to act.
    fn redo(&mut self) -> Result<()> {
        ensure!(self.tree.redo().is_some(), "there is no move to play again");
        while self.is_engine_due() && self.tree.redo().is_some() {}
        Ok(())
    }

    /// Shows the position after so many moves. The game keeps those that follow.
    fn go_to(&mut self, number: usize) -> Result<()> {
        let mut tree = self.tree.clone();
        while tree.game().moves().len() > number && tree.back().is_some() {}
        while tree.game().moves().len() < number && tree.redo().is_some() {}
        let moves = tree.game().moves().len();
        ensure!(moves == number, "there is no move {number}; the game has {moves}");
        self.tree = tree;
        Ok(())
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
            let steps =
                self.engine.next_steps(&self.tree, self.limit()).map_err(io::Error::other)?;
            for step in steps {
                self.play(step).map_err(io::Error::other)?;
                writeln!(out, "{}", view::engine_step(&self.tree))?;
            }
        }
        self.show(out)
    }

    fn show(&self, out: &mut impl Write) -> io::Result<()> {
        out.write_all(self.picture(None).as_bytes())
    }

    fn picture(&self, winning: Option<&Winning>) -> String {
        let engine = self.engine_seat().map(|seat| self.tree.side(seat));
        view::position(&self.tree, engine, winning)
    }

    /// The moves that could be redone are reviewed too. Each gets half of the engine's time.
    fn review(&self) -> Result<String> {
        let mut tree = self.tree.clone();
        while tree.redo().is_some() {}
        let game = tree.to_game();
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
        let mut start = Grid::new(self.tree.board().rules());
        start.block(self.tree.board().blocked())?;
        let (tree, opening) = (GameTree::from_start(start), self.tree.opening());
        (self.origin, self.tree) = (Record::from_game(tree.game()), tree);
        opening.map(|opening| self.open_with(opening)).transpose()?;
        self.files.change_game();
        Ok(())
    }

    fn save(&mut self, path: &Path, may_lose: bool) -> Result<String> {
        let mut tree = self.tree.clone();
        tree.go_to_last();
        let mut record = self.origin.clone().with_tree(&tree)?;
        if let Some(opponent) = self.opponent {
            record = opponent.note_in(record, &tree);
        }
        let losses = self.files.save(path, &record, may_lose)?;
        let mut text = format!("Saved to {}.", terminal::word(&path.to_string_lossy()));
        text.extend(losses.into_iter().map(view::loss));
        if self.tree.cursor() != self.tree.last() {
            text += &format!("\nThat is the whole game, of {} moves.", record.moves().len());
        }
        if self.origin.claim().is_some() && record.claim().is_none() {
            text += "\nThe stated result is left out, since the game has changed.";
        }
        Ok(text)
    }

    pub(super) fn resume(&mut self, path: &Path) -> Result<()> {
        let read = self.files.read(path).and_then(|saved| Ok((saved.tree()?, saved)));
        (self.tree, self.origin) =
            read.with_context(|| format!("cannot resume {}", path.display()))?;
        self.tree.go_to_last();
        self.files.adopt(path, &self.origin);
        self.opponent = self.opponent.map(|opponent| {
            let saved = opponent.as_saved_in(&self.origin, &self.tree);
            Opponent { level: self.level.unwrap_or(saved.level), ..saved }
        });
        Ok(())
    }

    /// Hints are at full strength, whatever the opponent's level.
    fn hint(&self) -> Result<String> {
        let (mut engine, board) = (Engine::new(), self.tree.board());
        if self.tree.is_in_opening() {
            let steps = engine.next_steps(&self.tree, self.limit())?;
            let names: Vec<_> = steps.iter().map(Step::to_string).collect();
            return Ok(format!("Hint: {}.", names.join(", then ")));
        }
        let analysis = engine.search(board, self.limit())?;
        let outlook = match analysis.score {
            Score::Win { .. } => ", which wins",
            Score::Loss { .. } => ", though best play beats it",
            Score::Draw => ", which draws",
            _ => "",
        };
        let does = match Explanation::of(board, analysis.best)? {
            Explanation { wins: false, text, .. } if !text.is_empty() => format!(" It {text}."),
            _ => String::new(),
        };
        Ok(format!("Hint: {}{outlook}.{does}", analysis.best))
    }
}
