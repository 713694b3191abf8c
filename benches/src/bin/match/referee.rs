//! Runs one game between two programs, and judges it by core's rules.

use crate::program::{Fault, Program};
use anyhow::Context;
use kinarow_core::{Board, Cell, Game, Grid, Move, Outcome, Player, Rules, Stones};
use kinarow_record::GomocupRule;
use std::path::Path;
use std::time::Duration;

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
}

/// The most that a program took.
#[derive(Clone, Copy, Default)]
pub(crate) struct Usage {
    pub(crate) slowest_move: Duration,
    pub(crate) memory: Option<u64>,
}

pub(crate) struct Played {
    pub(crate) game: Game,
    pub(crate) outcome: Outcome,
    /// The loser's fault, if the game did not end on the board.
    pub(crate) fault: Option<Fault>,
    /// By colour.
    pub(crate) usage: [Usage; 2],
}

impl Referee {
    pub(crate) fn new(rules: Rules, turn: Duration, grace: Duration) -> anyhow::Result<Self> {
        let rule = GomocupRule::of(rules)
            .with_context(|| format!("the protocol has no rule number for {rules}"))?;
        let terms = format!(
            "INFO rule {rule}\nINFO timeout_turn {}\nINFO timeout_match 0\nINFO time_left {}\n\
             INFO max_memory {MEMORY}\nINFO thread_num 1",
            turn.as_millis(),
            i32::MAX
        );
        Ok(Self { rules, terms, patience: turn + grace })
    }

    /// Plays from the opening, with fresh processes: black's program, then white's.
    pub(crate) fn play(&self, paths: [&Path; 2], opening: &[Cell]) -> anyhow::Result<Played> {
        let mut game = Game::from_moves(Grid::new(self.rules), opening.iter().copied())
            .context("bad opening")?;
        let mut programs = [Program::start(paths[0])?, Program::start(paths[1])?];
        let (mut usage, mut fault) = ([Usage::default(); 2], None);
        let most_stones = self.rules.size().area() * DRAW_AT_STONES_OF_225 / 225;
        let outcome = loop {
            let (mover, stones) = (game.board().to_move(), game.board().stone_count());
            match game.board().outcome() {
                Some(outcome) => break outcome,
                None if stones >= most_stones => break Outcome::Draw,
                None => {}
            }
            let is_first_request = stones < opening.len() + 2;
            match self.take_turn(&mut programs[mover], &mut game, is_first_request) {
                Ok(time) => usage[mover].slowest_move = usage[mover].slowest_move.max(time),
                Err(cause) => {
                    fault = Some(cause);
                    break Outcome::Win(mover.opponent());
                }
            }
        };
        for player in Player::ALL {
            usage[player].memory = programs[player].peak_memory();
        }
        Ok(Played { game, outcome, fault, usage })
    }

    fn take_turn(
        &self,
        program: &mut Program,
        game: &mut Game,
        is_first: bool,
    ) -> Result<Duration, Fault> {
        let cells: Vec<_> = game.moves().filter_map(Move::cell).collect();
        let request = match cells.last() {
            Some(&last) if !is_first => format!("TURN {}", self.point(last)),
            _ => {
                self.greet(program)?;
                let own = |cell| game.board().stone(cell) == Some(game.board().to_move());
                let lines = cells
                    .iter()
                    .map(|&cell| format!("{},{}\n", self.point(cell), 2 - u8::from(own(cell))));
                format!("{}\nBOARD\n{}DONE", self.terms, lines.collect::<String>())
            }
        };
        let (reply, time) = program.ask(&request, self.patience)?;
        self.cell(&reply).and_then(|cell| game.play(cell).ok()).ok_or(Fault::Illegal(reply))?;
        Ok(time)
    }

    fn greet(&self, program: &mut Program) -> Result<(), Fault> {
        let (width, height) = (self.rules.size().width(), self.rules.size().height());
        let start = if width == height {
            format!("START {width}")
        } else {
            format!("RECTSTART {width},{height}")
        };
        let (reply, _) = program.ask(&start, START_UP)?;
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
