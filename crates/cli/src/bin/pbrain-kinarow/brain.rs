//! Carries commands out. One that fails changes nothing.

use crate::command::{Command, Owner, Point};
use crate::placement::Placement;
use crate::settings::Settings;
use crate::{say, yixin};
use anyhow::{Context, Result, ensure};
use kinarow_core::swap2::{Choice, Swap2};
use kinarow_core::{Board, Game, Size};
use kinarow_engine::{Analysis, Engine, Limit};
use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

pub(crate) struct Brain {
    settings: Settings,
    /// `None` until `START`.
    placement: Option<Placement>,
    engine: Engine,
}

/// Whether the search must end now.
type Hurry<'a> = &'a (dyn Fn() -> bool + Sync);

impl Brain {
    pub(crate) fn new() -> Self {
        let settings = Settings::default();
        Self { engine: new_engine(&settings), settings, placement: None }
    }

    /// The reply, if the command has one.
    pub(crate) fn obey(&mut self, command: Command, hurry: Hurry<'_>) -> Result<Option<String>> {
        let limit = self.settings.limit().with_stop_when(hurry);
        Ok(Some(match command {
            Command::Start(size) => self.start(size),
            Command::Restart => self.start(self.placement()?.size),
            Command::Begin => {
                ensure!(
                    self.placement()?.is_empty(),
                    "BEGIN needs an empty board; send RESTART first"
                );
                self.play(self.placement()?, None, limit)?
            }
            Command::Turn(point) => {
                self.play(self.placement()?.with([(point, Owner::Them)]), None, limit)?
            }
            Command::Board(stones) => self.play(self.cleared()?.with(stones), None, limit)?,
            Command::Swap2(points) => self.timed(|brain| brain.open(&points, limit))?,
            Command::TakeBack(point) => {
                let mut placement = self.placement()?;
                placement.lift(point)?;
                self.placement = Some(placement);
                "OK".into()
            }
            Command::Info { key, value } => {
                let bytes = self.settings.table_bytes();
                self.settings.set(key, &value);
                if self.settings.table_bytes() != bytes {
                    self.engine = new_engine(&self.settings);
                }
                self.engine =
                    std::mem::take(&mut self.engine).with_threads(self.settings.threads());
                return Ok(None);
            }
            Command::About => format!(r#"name="kinarow", version="{}""#, env!("CARGO_PKG_VERSION")),
            Command::Unknown(word) => format!("UNKNOWN {word} is not a command"),
            Command::YxShowInfo => {
                self.settings.is_yixin = true;
                yixin::abilities()
            }
            Command::YxBoard(stones) => {
                let placement = self.cleared()?.with(stones);
                placement.stones()?;
                self.placement = Some(placement);
                return Ok(None);
            }
            Command::YxShowForbid => yixin::forbidden(&self.placement()?, self.settings.rules()?)?,
            Command::YxBest(count) => self.play(self.placement()?, Some(count), limit)?,
            Command::YxHashClear => {
                self.engine = new_engine(&self.settings);
                return Ok(None);
            }
            Command::End | Command::YxStop | Command::YxOther => return Ok(None),
        }))
    }

    fn start(&mut self, size: Size) -> String {
        if self.placement.replace(Placement::new(size)).is_some() {
            self.settings.end_game();
        }
        "OK".into()
    }

    fn placement(&self) -> Result<Placement> {
        self.placement.clone().context("there is no board yet; send START first")
    }

    fn cleared(&self) -> Result<Placement> {
        Ok(Placement::new(self.placement()?.size))
    }

    /// Charges an answer to the game's clock.
    fn timed<T>(&mut self, answer: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let start = Instant::now();
        answer(self).inspect(|_| self.settings.spend(start.elapsed()))
    }

    /// Moves on this placement, which becomes the game. If so many `best` moves are asked for, it
    /// moves for whichever side is next.
    fn play(
        &mut self,
        placement: Placement,
        best: Option<u16>,
        limit: Limit<'_>,
    ) -> Result<String> {
        let (start, time) = (Instant::now(), self.settings.thinking_time());
        let (point, Analysis { depth, score, nodes, .. }) =
            self.timed(|brain| brain.think(placement, best, limit, time))?;
        let ms = start.elapsed().as_millis();
        Ok(format!("MESSAGE depth {depth}, score {score}, {nodes} nodes in {ms} ms\n{point}"))
    }

    fn think(
        &mut self,
        placement: Placement,
        best: Option<u16>,
        limit: Limit<'_>,
        time: Duration,
    ) -> Result<(Point, Analysis)> {
        let start = Instant::now();
        let mover = if best.is_some() { placement.next() } else { Owner::Us };
        let board = placement.board(self.settings.rules()?, mover)?;
        let (is_watched, mut shown) = (self.settings.is_yixin || best.is_some(), String::new());
        let mut show = |lines: &[Analysis]| {
            if is_watched
                && let news = yixin::progress(&placement, lines)
                && news != shown
            {
                say(&news);
                shown = news;
            }
        };
        let limit = limit.with_time(time.saturating_sub(start.elapsed()));
        let mut lines = self.engine.analyse(&board, best.unwrap_or(1).into(), limit, &mut show)?;
        show(&lines);
        let analysis = lines.swap_remove(0);
        // The protocol has no pass.
        let cell =
            analysis.best.cell().or_else(|| board.nth_legal(0)).context("the board is full")?;
        let point = placement.point(cell);
        self.placement = Some(placement.with([(point, mover)]));
        Ok((point, analysis))
    }

    /// Answers in swap2, after these stones: with the first three, a colour, or white's move.
    fn open(&mut self, points: &[Point], limit: Limit<'_>) -> Result<String> {
        let (start, time) = (Instant::now(), self.settings.thinking_time());
        let empty = self.cleared()?;
        let mut game = Game::new(empty.board(self.settings.rules()?, Owner::Us)?);
        let mut opening = Swap2::new(&game)?;
        for &point in points {
            // Whoever sends more than three stones has chosen to place them.
            _ = opening.choose(&game, Choice::Place);
            opening.play(&mut game, empty.cell(point)?).with_context(|| format!("at {point}"))?;
        }
        if points.is_empty() {
            let cells = self.engine.propose_opening(
                game.board(),
                opening.stones_to_place(&game),
                limit.with_time(time),
            );
            let points: Vec<_> = cells.into_iter().map(|cell| empty.point(cell)).collect();
            self.placement = Some(empty.with_opening(&points, Owner::Us));
            return Ok(points.iter().map(Point::to_string).collect::<Vec<_>>().join(" "));
        }
        ensure!(
            !opening.choices(&game).is_empty(),
            "SWAP2BOARD takes 0, 3 or 5 stones, not {}",
            points.len()
        );
        let choice = self.engine.choose_colour(game.board(), limit.with_time(time / 2))?;
        if choice == Choice::Black {
            self.placement = Some(empty.with_opening(points, Owner::Us));
            return Ok("SWAP".into());
        }
        let as_white = empty.with_opening(points, Owner::Them);
        let (point, _) = self.think(as_white, None, limit, time.saturating_sub(start.elapsed()))?;
        Ok(point.to_string())
    }
}

/// Its seed is new each time, so that its openings vary.
fn new_engine(settings: &Settings) -> Engine {
    Engine::new()
        .with_seed(RandomState::new().hash_one(()))
        .with_memory(settings.table_bytes())
        .with_threads(settings.threads())
}
