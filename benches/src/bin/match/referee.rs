//! Runs one game between two programs, and judges it by core's rules.

use crate::program::{Fault, Program};
use kinarow_core::{Board, Cell, Game, Grid, Move, Outcome, Player, Reason, Rules, Stones};
use kinarow_record::GomocupRule;
use std::fmt;
use std::path::Path;
use std::time::{Duration, Instant};

/// What tournaments allow a program.
const MEMORY: u64 = 350_000_000;
/// Where tournaments call a game on 15x15 a draw; it scales with the board.
const DRAW_AT_STONES_OF_225: usize = 200;
const START_UP: Duration = Duration::from_secs(10);

pub(crate) struct Referee {
    rules: Rules,
    /// The `INFO` lines that open each game.
    terms: String,
    patience: Duration,
    pause: Duration,
}

/// The most that a program took.
#[derive(Clone, Copy, Default)]
pub(crate) struct Usage {
    pub(crate) slowest_move: Duration,
    pub(crate) memory: Option<u64>,
}

/// A program, and the threads that it may use.
#[derive(Clone, Copy)]
pub(crate) struct Entrant<'a> {
    pub(crate) path: &'a Path,
    pub(crate) threads: u32,
}

pub(crate) struct Played {
    pub(crate) game: Game,
    pub(crate) outcome: Outcome,
    pub(crate) ending: Ending,
    /// By colour.
    pub(crate) usage: [Usage; 2],
}

/// Why a game ended.
pub(crate) enum Ending {
    OnTheBoard(Reason),
    CalledDrawn,
    /// By the loser's fault.
    Forfeit(Fault),
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OnTheBoard(reason) => reason.fmt(f),
            Self::CalledDrawn => f.write_str("called a draw on a nearly full board"),
            Self::Forfeit(fault) => write!(f, "forfeit: {fault}"),
        }
    }
}

impl Referee {
    pub(crate) fn new(rules: Rules, turn: Duration, grace: Duration, pause: Duration) -> Self {
        let rule = GomocupRule::of(rules)
            .map_or_else(|| format!("rules {rules}"), |number| format!("rule {number}"));
        let terms = format!(
            "INFO {rule}\nINFO timeout_turn {}\nINFO timeout_match 0\nINFO time_left {}",
            turn.as_millis(),
            i32::MAX
        );
        Self { rules, terms, patience: turn + grace, pause }
    }

    /// Plays from the opening, with fresh processes: black's program, then white's.
    pub(crate) fn play(
        &self,
        entrants: [Entrant<'_>; 2],
        opening: &Game,
    ) -> anyhow::Result<Played> {
        let mut game = opening.clone();
        let mut programs = [Program::start(entrants[0].path)?, Program::start(entrants[1].path)?];
        let mut usage = [Usage::default(); 2];
        // The stones that each side knows of, once it has moved.
        let mut known = [None; 2];
        let (outcome, ending) = loop {
            if let Some(end) = self.end(game.board()) {
                break end;
            }
            let mover = game.board().to_move();
            let (program, threads) = (&mut programs[mover], entrants[mover].threads);
            match self.take_turn(program, threads, &mut game, known[mover]) {
                Ok(time) => usage[mover].slowest_move = usage[mover].slowest_move.max(time),
                Err(fault) => break (Outcome::Win(mover.opponent()), Ending::Forfeit(fault)),
            }
            known[mover] = Some(game.board().stone_count());
        };
        for player in Player::ALL {
            usage[player].memory = programs[player].peak_memory();
        }
        Ok(Played { game, outcome, ending, usage })
    }

    fn end(&self, board: &Grid) -> Option<(Outcome, Ending)> {
        let is_nearly_full =
            board.stone_count() >= self.rules.size().area() * DRAW_AT_STONES_OF_225 / 225;
        let is_called = is_nearly_full && GomocupRule::of(self.rules).is_some();
        (board.outcome().zip(board.reason().map(Ending::OnTheBoard)))
            .or(is_called.then_some((Outcome::Draw, Ending::CalledDrawn)))
    }

    /// Plays the program's stone, and gives the time that it took.
    fn take_turn(
        &self,
        program: &mut Program,
        threads: u32,
        game: &mut Game,
        known: Option<usize>,
    ) -> Result<Duration, Fault> {
        let cells: Vec<_> = game.moves().filter_map(Move::cell).collect();
        let request = match known.map(|known| &cells[known..]) {
            Some(&[news]) => format!("TURN {}", self.point(news)),
            Some(_) => self.whole_board(game.board(), &cells),
            None => {
                self.greet(program, threads)?;
                format!("{}\n{}", self.terms, self.whole_board(game.board(), &cells))
            }
        };
        std::thread::sleep(self.pause);
        let start = Instant::now();
        let mut reply = program.ask(&request, start + self.patience)?;
        if let Some(point) = reply.strip_prefix("SUGGEST") {
            reply = program.ask(&format!("PLAY {}", point.trim()), start + self.patience)?;
        }
        let time = start.elapsed();
        self.cell(&reply).and_then(|cell| game.play(cell).ok()).ok_or(Fault::Illegal(reply))?;
        Ok(time)
    }

    fn whole_board(&self, board: &Grid, cells: &[Cell]) -> String {
        let owner = |cell| if board.stone(cell) == Some(board.to_move()) { 1 } else { 2 };
        let lines = cells.iter().map(|&cell| format!("{},{}\n", self.point(cell), owner(cell)));
        format!("BOARD\n{}DONE", lines.collect::<String>())
    }

    /// The memory and the threads come before `START`, so that setting them up is on no clock.
    fn greet(&self, program: &mut Program, threads: u32) -> Result<(), Fault> {
        let (width, height) = (self.rules.size().width(), self.rules.size().height());
        let start = if width == height {
            format!("START {width}")
        } else {
            format!("RECTSTART {width},{height}")
        };
        let request = format!("INFO max_memory {MEMORY}\nINFO thread_num {threads}\n{start}");
        let reply = program.ask(&request, Instant::now() + START_UP)?;
        if reply == "OK" { Ok(()) } else { Err(Fault::Illegal(reply)) }
    }

    fn point(&self, cell: Cell) -> String {
        format!("{},{}", cell.col, self.rules.size().row_from_top(cell).expect("it was played"))
    }

    fn cell(&self, point: &str) -> Option<Cell> {
        let (x, y) = point.split_once(',')?;
        self.rules.size().cell_from_top(x.trim().parse().ok()?, y.trim().parse().ok()?)
    }
}
