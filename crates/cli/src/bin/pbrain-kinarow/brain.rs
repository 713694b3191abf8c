//! Carries commands out. One that fails changes nothing.

use crate::command::{Command, Owner, Point};
use crate::placement::Placement;
use crate::settings::Settings;
use anyhow::{Context, Result, bail, ensure};
use kinarow_core::{Board, Cell, Size};
use kinarow_engine::{Analysis, Engine, Limit, Score};
use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

/// How many random openings are weighed for swap2.
const OPENINGS_TRIED: u32 = 12;

pub(crate) struct Brain {
    settings: Settings,
    /// `None` until `START`.
    placement: Option<Placement>,
    engine: Engine,
    stop: &'static AtomicBool,
}

impl Brain {
    pub(crate) fn new(stop: &'static AtomicBool) -> Self {
        Self { settings: Settings::default(), placement: None, engine: Engine::new(), stop }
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
            Command::Swap2(points) => match points.len() {
                0 => self.propose_opening()?,
                3 | 5 => self.choose_colour(&points)?,
                count => bail!("SWAP2BOARD takes 0, 3 or 5 stones, not {count}"),
            },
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
                    self.engine = Engine::new().with_memory(self.settings.table_bytes());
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

    /// Swap2's first three stones: the most even of some random tries, as the other side picks a colour.
    fn propose_opening(&mut self) -> Result<String> {
        let (empty, time) = (self.cleared()?, self.settings.thinking_time() / OPENINGS_TRIED);
        let mut cells: Vec<_> = corner(empty.size).map(|cell| empty.point(cell)).collect();
        let (mut tries, mut rng) =
            (Vec::new(), fastrand::Rng::with_seed(RandomState::new().hash_one(())));
        for _ in 0..OPENINGS_TRIED {
            rng.shuffle(&mut cells);
            let points = [cells[0], cells[1], cells[2]];
            let (_, analysis) =
                self.think(&empty.clone().with_opening(&points, Owner::Them), time)?;
            tries.push((lead(analysis.score).abs(), points));
        }
        let (_, [a, b, c]) =
            tries.into_iter().min_by_key(|&(lead, _)| lead).context("no opening")?;
        self.placement = Some(empty.with_opening(&[a, b, c], Owner::Us));
        Ok(format!("{a} {b} {c}"))
    }

    /// Plays on as white if white stands well, and otherwise takes black.
    fn choose_colour(&mut self, points: &[Point]) -> Result<String> {
        let as_white = self.cleared()?.with_opening(points, Owner::Them);
        let (point, analysis) = self.think(&as_white, self.settings.thinking_time())?;
        if lead(analysis.score) < 0 {
            self.placement = Some(self.cleared()?.with_opening(points, Owner::Us));
            return Ok("SWAP".into());
        }
        self.placement = Some(as_white.with([(point, Owner::Us)]));
        Ok(point.to_string())
    }
}

/// The cells within six of a corner, where the edges take away some of black's advantage.
fn corner(size: Size) -> impl Iterator<Item = Cell> {
    (0..7)
        .flat_map(|row| (0..7).map(move |col| Cell { col, row }))
        .filter(move |&cell| size.contains(cell))
}

fn lead(score: Score) -> i32 {
    match score {
        Score::Estimate(lead) => lead,
        Score::Win { .. } => i32::MAX,
        Score::Loss { .. } => -i32::MAX,
        _ => 0,
    }
}
