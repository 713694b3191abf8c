//! Carries commands out. One that fails changes nothing.

use crate::command::{Command, Owner, Point};
use crate::opening::{self, Request, Swap2};
use crate::placement::Placement;
use crate::settings::Settings;
use crate::{barred, say, yixin};
use anyhow::{Context, Result, ensure};
use kinarow_core::{Board, Size};
use kinarow_engine::{Analysis, Engine, Limit, Model};
use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

pub(crate) struct Brain {
    settings: Settings,
    /// `None` until `START`.
    placement: Option<Placement>,
    /// By `yxblock`. Yixin-Board sends `START` before each position, so they outlast that.
    barred: Vec<Point>,
    model: Model,
    engine: Engine,
}

/// Whether the search must end now.
type Hurry<'a> = &'a (dyn Fn() -> bool + Sync);

impl Brain {
    pub(crate) fn new(model: Model) -> Self {
        let settings = Settings::default();
        Self {
            engine: new_engine(&settings, &model),
            model,
            settings,
            placement: None,
            barred: Vec::new(),
        }
    }

    /// Whether Yixin-Board, having sent this, takes no clicks until a point comes.
    pub(crate) fn is_awaited_by_yixin(&self, command: &Command) -> bool {
        match command {
            Command::Begin | Command::Turn(_) | Command::Board(_) => self.settings.is_yixin,
            other => {
                matches!(other, Command::YxBest(_) | Command::YxBalance(_) | Command::YxSwap2(2..))
            }
        }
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
                    self.engine = new_engine(&self.settings, &self.model);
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
            Command::YxBalance(stones) => self.timed(|brain| brain.balance(stones, limit))?,
            Command::YxSwap2(step) => {
                messages("SWAP2", self.timed(|brain| brain.swap2_step(step, limit))?)
            }
            Command::YxSoosyrv(step) => {
                messages("SOOSORV", self.timed(|brain| brain.request(limit)?.soosyrv(step))?)
            }
            Command::YxBlock(points) => {
                self.barred.extend(points);
                return Ok(None);
            }
            Command::YxBlockUndo(points) => {
                self.barred.retain(|point| !points.contains(point));
                return Ok(None);
            }
            Command::YxBlockReset => {
                self.barred.clear();
                return Ok(None);
            }
            Command::YxHashClear => {
                self.engine = new_engine(&self.settings, &self.model);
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
        let shows_win_rates = self.settings.shows_win_rates;
        let mut show = |lines: &[Analysis]| {
            if is_watched
                && let news = yixin::progress(&placement, lines)
                && news != shown
            {
                say(&news);
                shows_win_rates.then(|| say(&yixin::win_rates(&placement, lines)));
                shown = news;
            }
        };
        let limit = limit.with_time(time.saturating_sub(start.elapsed()));
        let barred = self.barred.iter().filter_map(|&point| placement.cell(point).ok()).collect();
        let count = best.unwrap_or(1).max(1).into();
        let mut lines =
            barred::analyse(&mut self.engine, (&board, &barred), count, limit, &mut show)?;
        show(&lines);
        let analysis = lines.swap_remove(0);
        // The protocol has no pass.
        let cell =
            analysis.best.cell().or_else(|| board.nth_legal(0)).context("the board is full")?;
        let point = placement.point(cell);
        self.placement = Some(placement.with([(point, mover)]));
        Ok((point, analysis))
    }

    fn request<'a>(&'a mut self, limit: Limit<'a>) -> Result<Request<'a>> {
        let (placement, rules) = (self.cleared()?, self.settings.rules()?);
        let limit = limit.with_time(self.settings.thinking_time());
        Ok(Request { engine: &mut self.engine, placement, rules, limit })
    }

    /// Answers `SWAP2BOARD`: with the first three stones, a colour, or white's move.
    fn open(&mut self, points: &[Point], limit: Limit<'_>) -> Result<String> {
        let (start, time, empty) = (Instant::now(), self.settings.thinking_time(), self.cleared()?);
        let mut request = self.request(limit)?;
        request.limit = request.limit.divided(if points.is_empty() { 1 } else { 2 });
        match request.swap2(points)? {
            Swap2::Stones(points) => {
                self.placement = Some(empty.with_opening(&points, Owner::Us));
                Ok(listed(&points))
            }
            Swap2::TakesBlack(true) => {
                self.placement = Some(empty.with_opening(points, Owner::Us));
                Ok("SWAP".into())
            }
            Swap2::TakesBlack(false) => {
                let (as_white, left) =
                    (empty.with_opening(points, Owner::Them), time.saturating_sub(start.elapsed()));
                Ok(self.think(as_white, None, limit, left)?.0.to_string())
            }
        }
    }

    /// Yixin-Board sends the stones of steps 2 and 3 by `yxboard`, and the whole board again afterwards.
    fn swap2_step(&mut self, step: u8, limit: Limit<'_>) -> Result<Vec<String>> {
        let points = if step == 1 { Vec::new() } else { self.placement()?.points() };
        let expected = [0, 3, 5][usize::from(step) - 1];
        ensure!(
            points.len() == expected,
            "step {step} takes {expected} stones, not {}",
            points.len()
        );
        Ok(match self.request(limit)?.swap2(&points)? {
            Swap2::Stones(points) => opening::moves(&points),
            Swap2::TakesBlack(is_so) => {
                vec![format!("SWAP{} {}", step - 1, if is_so { "YES" } else { "NO" })]
            }
        })
    }

    /// Places so many stones that leave neither side ahead.
    fn balance(&mut self, stones: usize, limit: Limit<'_>) -> Result<String> {
        let (placement, time) = (self.placement()?, self.settings.thinking_time());
        let (mover, rules) = (placement.next(), self.settings.rules()?);
        let cells = self.engine.propose_opening(
            &placement.board(rules, mover)?,
            stones,
            limit.with_time(time),
        );
        let points: Vec<_> = cells.into_iter().map(|cell| placement.point(cell)).collect();
        if points.first().is_none_or(|point| self.barred.contains(point)) {
            return Ok(self.think(placement, Some(1), limit, time)?.0.to_string());
        }
        self.placement = Some(placement.with_opening(&points, mover));
        Ok(listed(&points))
    }
}

fn listed(points: &[Point]) -> String {
    Vec::from_iter(points.iter().map(Point::to_string)).join(" ")
}

fn messages(kind: &str, lines: Vec<String>) -> String {
    Vec::from_iter(lines.iter().map(|line| format!("MESSAGE {kind} {line}"))).join("\n")
}

/// Its seed is new each time, so that its openings vary.
fn new_engine(settings: &Settings, model: &Model) -> Engine {
    Engine::new()
        .with_model(model.clone())
        .with_seed(RandomState::new().hash_one(()))
        .with_memory(settings.table_bytes())
        .with_threads(settings.threads())
}
