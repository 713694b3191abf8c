//! Carries commands out. One that fails changes nothing.

use crate::command::{Command, Owner, Point};
use crate::placement::Placement;
use crate::settings::Settings;
use anyhow::{Context, Result, ensure};
use kinarow_core::swap2::{Choice, Swap2};
use kinarow_core::{Board, Game, Size};
use kinarow_engine::{Analysis, Engine, Limit};
use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

pub(crate) struct Brain {
    settings: Settings,
    /// `None` until `START`.
    placement: Option<Placement>,
    engine: Engine,
    stop: &'static AtomicBool,
}

impl Brain {
    pub(crate) fn new(stop: &'static AtomicBool) -> Self {
        Self { settings: Settings::default(), placement: None, engine: new_engine(), stop }
    }

    /// The reply, if the command has one.
    pub(crate) fn obey(&mut self, command: Command) -> Result<Option<String>> {
        Ok(Some(match command {
            Command::Start(size) => self.start(size),
            Command::Restart => self.start(self.placement()?.size),
            Command::Begin => {
                ensure!(
                    self.placement()?.is_empty(),
                    "BEGIN needs an empty board; send RESTART first"
                );
                self.play(self.placement()?)?
            }
            Command::Turn(point) => self.play(self.placement()?.with([(point, Owner::Them)]))?,
            Command::Board(stones) => self.play(self.cleared()?.with(stones))?,
            Command::Swap2(points) => self.open(&points)?,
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
                    self.engine = new_engine().with_memory(self.settings.table_bytes());
                }
                return Ok(None);
            }
            Command::About => format!(r#"name="kinarow", version="{}""#, env!("CARGO_PKG_VERSION")),
            Command::Unknown(word) => format!("UNKNOWN {word} is not a command"),
            Command::End => return Ok(None),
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

    /// Moves on this placement, which becomes the game.
    fn play(&mut self, placement: Placement) -> Result<String> {
        let start = Instant::now();
        let (point, Analysis { depth, score, nodes, .. }) =
            self.think(&placement, self.settings.thinking_time())?;
        self.placement = Some(placement.with([(point, Owner::Us)]));
        let ms = start.elapsed().as_millis();
        Ok(format!("MESSAGE depth {depth}, score {score}, {nodes} nodes in {ms} ms\n{point}"))
    }

    fn think(&mut self, placement: &Placement, time: Duration) -> Result<(Point, Analysis)> {
        let start = Instant::now();
        let board = placement.board(self.settings.rules()?)?;
        let limit =
            Limit::new().with_time(time.saturating_sub(start.elapsed())).with_stop(self.stop);
        let analysis = self.engine.search(&board, limit)?;
        self.settings.spend(start.elapsed());
        // The protocol has no pass.
        let cell =
            analysis.best.cell().or_else(|| board.nth_legal(0)).context("the board is full")?;
        Ok((placement.point(cell), analysis))
    }

    /// Answers in swap2, after these stones: with the first three, a colour, or white's move.
    fn open(&mut self, points: &[Point]) -> Result<String> {
        let (start, time) = (Instant::now(), self.settings.thinking_time());
        let (empty, limit) = (self.cleared()?, Limit::new().with_stop(self.stop));
        let mut game = Game::new(empty.board(self.settings.rules()?)?);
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
            self.settings.spend(start.elapsed());
            self.placement = Some(empty.with_opening(&points, Owner::Us));
            return Ok(points.iter().map(Point::to_string).collect::<Vec<_>>().join(" "));
        }
        ensure!(
            !opening.choices(&game).is_empty(),
            "SWAP2BOARD takes 0, 3 or 5 stones, not {}",
            points.len()
        );
        let choice = self.engine.choose_colour(game.board(), limit.with_time(time / 2))?;
        self.settings.spend(start.elapsed());
        if choice == Choice::Black {
            self.placement = Some(empty.with_opening(points, Owner::Us));
            return Ok("SWAP".into());
        }
        let as_white = empty.with_opening(points, Owner::Them);
        let (point, _) = self.think(&as_white, time.saturating_sub(start.elapsed()))?;
        self.placement = Some(as_white.with([(point, Owner::Us)]));
        Ok(point.to_string())
    }
}

/// Its seed is new each time, so that its openings vary.
fn new_engine() -> Engine {
    Engine::new().with_seed(RandomState::new().hash_one(()))
}
