//! Measures Connect Four with the opening book: whether the full level and reviews are exact, and
//! how long the values of all moves take.

use anyhow::{Context, Result, ensure};
use clap::Parser;
use kinarow_core::{Board, Game, Grid, Outcome, Player, Rules};
use kinarow_engine::{Engine, Level, Limit};
use kinarow_solver::{Book, MoveValue, Query, Solver};
use std::time::{Duration, Instant};

const MOST_STONES: usize = 14;

/// Play seeded games of Connect Four, and try each position of 0 to 14 stones with a new solver and
/// a new engine, on one thread and with the default limits
#[derive(Parser)]
struct Args {
    /// The positions for each kind of play
    #[arg(long, default_value_t = 250)]
    positions: usize,

    /// The games of each kind to review
    #[arg(long, default_value_t = 2)]
    reviews: usize,

    /// Leave the engine's moves out
    #[arg(long)]
    solver_only: bool,

    #[arg(long, default_value_t = 0)]
    seed: u64,

    /// The book's file
    #[arg(long, default_value = "crates/solver/src/book/connect4.book", value_parser = read_book)]
    book: Book,
}

fn read_book(path: &str) -> Result<Book> {
    Ok(Book::from_bytes(&std::fs::read(path)?)?)
}

impl Args {
    fn engine(&self) -> Engine {
        Engine::new().with_book(Some(self.book.clone()))
    }
}

/// How the moves of both sides are chosen.
#[derive(Clone, Copy, Debug)]
enum Play {
    Random,
    /// By the level `hard`.
    Hard,
    /// At random among those that keep the result.
    Sound,
    /// At random among the quickest wins or the slowest losses.
    Perfect,
}

#[derive(Default)]
struct Tally {
    /// What the values of all moves took, for each position.
    times: Vec<Duration>,
    nodes: Vec<u64>,
    given_away: usize,
    reviewed: usize,
    unproved: usize,
}

fn main() -> Result<()> {
    let args = Args::parse();
    ensure!(args.positions > 0, "there must be a position");
    println!(
        "| Play | Positions | All moves: nodes at 99% | Seconds at 50% | At 99% | At most | Within 1 s \
         | Results given away | Reviewed moves not proved |"
    );
    println!("| --- |{}", " ---: |".repeat(8));
    for play in [Play::Random, Play::Hard, Play::Sound, Play::Perfect] {
        let (mut rng, mut tally) = (fastrand::Rng::with_seed(args.seed), Tally::default());
        for index in 0.. {
            if tally.times.len() == args.positions {
                break;
            }
            let game = try_a_game(play, &args, &mut rng, &mut tally)?;
            if index < args.reviews {
                let moves = args.engine().review(&game, Limit::new(), |_| ())?.moves;
                tally.reviewed += moves.len();
                tally.unproved += moves.iter().filter(|mv| !mv.is_proved).count();
            }
        }
        let Tally { mut times, mut nodes, given_away, reviewed, unproved } = tally;
        times.sort_unstable();
        nodes.sort_unstable();
        let rank = |percent: usize| (times.len() * percent).div_ceil(100) - 1;
        let [median, high, most] = [50, 99, 100].map(|percent| times[rank(percent)].as_secs_f64());
        let quick = times.partition_point(|time| time.as_secs_f64() <= 1.0);
        let given_away = if args.solver_only { String::new() } else { given_away.to_string() };
        println!(
            "| {play:?} | {} | {} | {median:.3} | {high:.2} | {most:.2} | {quick} | {given_away} \
             | {unproved} of {reviewed} |",
            times.len(),
            nodes[rank(99)],
        );
    }
    Ok(())
}

fn try_a_game(
    play: Play,
    args: &Args,
    rng: &mut fastrand::Rng,
    tally: &mut Tally,
) -> Result<Game<Grid>> {
    let mut game = Game::new(Grid::new(Rules::CONNECT4));
    let mut hard = Engine::new().with_level(Level::Hard).with_seed(rng.u64(..));
    while game.moves().len() <= MOST_STONES
        && game.board().outcome().is_none()
        && tally.times.len() < args.positions
    {
        let (board, start) = (game.board(), Instant::now());
        let solution = Solver::new()
            .with_book(Some(args.book.clone()))
            .solve(board, Query::new().all_moves())?;
        tally.times.push(start.elapsed());
        tally.nodes.push(solution.nodes);
        let mut values = solution.all_moves.into_iter().collect::<Result<Vec<_>, _>>()?;
        let score = |value: &MoveValue| score(board.to_move(), value);
        let best = values.iter().map(score).max().context("no move")?;
        let keeps_result = |value: &MoveValue| score(value).signum() == best.signum();

        if !args.solver_only {
            let chosen = args.engine().search(board, Limit::new())?;
            let is_kept = values.iter().any(|value| value.mv == chosen.best && keeps_result(value));
            tally.given_away += usize::from(!is_kept);
        }
        match play {
            Play::Random => {}
            Play::Hard => {
                let chosen = hard.search(board, Limit::new().with_nodes(u64::MAX))?.best;
                values.retain(|value| value.mv == chosen);
            }
            Play::Sound => values.retain(keeps_result),
            Play::Perfect => values.retain(|value| score(value) == best),
        }
        game.play(rng.choice(values).context("no move")?.mv)?;
    }
    Ok(game)
}

/// Above 0 for a win, and the higher the better for the `mover`.
fn score(mover: Player, value: &MoveValue) -> i32 {
    let haste = 100 - value.plies.unwrap_or(0) as i32;
    match value.outcome {
        Outcome::Draw => 0,
        Outcome::Win(winner) if winner == mover => haste,
        Outcome::Win(_) => -haste,
    }
}
