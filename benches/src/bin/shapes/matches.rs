//! The matches. In each, the engine under test has one `side`, and a pair of games shares an opening.

use fastrand::Rng;
use kinarow_core::spans::{Point, Spans};
use kinarow_core::{Board, Cell, Grid, LineGame, Outcome, Player, Rules, Size, Stones};
use kinarow_engine::{Engine, Level, Limit};

/// Plays a game from the opening that the generator gives.
pub(crate) type Play = fn(&mut Rng, Player, Limit) -> Outcome;

pub(crate) const ALL: [(&str, Play); 3] = [
    ("gomoku with six obstacles: `hard` against a one-ply span heuristic", among_obstacles),
    ("gomoku: `full` on 100×100 against `full` on 31×31, from the same stones", in_a_window),
    ("4×4×4: `full` against `search_custom`", in_a_cube),
];

/// The games won, drawn and lost, and the score, as cells of a table.
pub(crate) fn result(play: Play, games: u64, limit: Limit) -> String {
    let mut counts = [0; 3];
    for (game, side) in (0..games).zip(Player::ALL.into_iter().cycle()) {
        let winner = play(&mut Rng::with_seed(game / 2), side, limit).winner();
        counts[winner.map_or(1, |winner| if winner == side { 0 } else { 2 })] += 1;
    }
    let [won, drawn, lost] = counts;
    format!("{won} | {drawn} | {lost} | {:.0}%", f64::from(100 * won + 50 * drawn) / games as f64)
}

fn engine(rng: &mut Rng) -> Engine {
    Engine::new().with_seed(rng.u64(..)).with_memory(8 << 20)
}

/// So many different cells, within `reach` of the centre.
fn central_cells(size: Size, reach: u16, count: usize, rng: &mut Rng) -> Vec<Cell> {
    let is_near = |at: u16| at.abs_diff(size.width() / 2) <= reach;
    let mut cells: Vec<_> = size.cells().filter(|at| is_near(at.col) && is_near(at.row)).collect();
    rng.shuffle(&mut cells);
    cells[..count].to_vec()
}

fn among_obstacles(rng: &mut Rng, side: Player, limit: Limit) -> Outcome {
    let (mut board, mut engine) = (Grid::new(Rules::GOMOKU), engine(rng).with_level(Level::Hard));
    let cells = central_cells(board.size(), 4, 8, rng);
    board.block(cells[2..].iter().copied()).expect("the cells are empty");
    cells[..2].iter().for_each(|&cell| _ = board.play(cell));
    loop {
        let mv = match board.to_move() == side {
            true => engine.search(&board, limit).expect("the game goes on").best,
            false => one_ply_move(&board, rng).into(),
        };
        if let Some(outcome) = board.play_move(mv).expect("both play legal moves") {
            return outcome;
        }
    }
}

/// The cell that does most to fill its own spans and to spoil the other side's.
fn one_ply_move(board: &Grid, rng: &mut Rng) -> Cell {
    let (spans, mover) = (Spans::of(board.rules(), board), board.to_move());
    let worth = |span, side| [0, 100_000, 1000, 100, 10, 1].get(spans.lack(span, side));
    let rate = |cell| {
        let through = spans.through(board.size().index(cell).expect("it is a cell") as Point);
        let sum = |side| through.iter().filter_map(|&span| worth(span, side)).sum::<u64>();
        (5 * sum(mover) + 4 * sum(mover.opponent()), rng.u32(..), cell)
    };
    board.legal_cells().map(rate).max().expect("the game goes on").2
}

/// The small board lies in the middle of the large one. A move off it ends the game as a draw.
fn in_a_window(rng: &mut Rng, side: Player, limit: Limit) -> Outcome {
    const OFFSET: u16 = 35;
    let grid = |side| Grid::new(Rules::GOMOKU.with_size(Size::new(side, side).expect("it fits")));
    let (mut small, mut large, mut engines) = (grid(31), grid(100), [engine(rng), engine(rng)]);
    let mut opening = central_cells(small.size(), 3, 4, rng).into_iter();
    loop {
        let mut best =
            |engine: usize, board| engines[engine].search(board, limit).ok()?.best.cell();
        let cell = opening.next().or_else(|| match small.to_move() == side {
            true => best(0, &large).and_then(|Cell { col, row }| {
                Some(Cell::new(col.checked_sub(OFFSET)?, row.checked_sub(OFFSET)?))
            }),
            false => best(1, &small),
        });
        let Some((cell, Ok(end))) = cell.map(|cell| (cell, small.play(cell))) else {
            return Outcome::Draw;
        };
        large.play(Cell::new(cell.col + OFFSET, cell.row + OFFSET)).expect("the boards agree");
        if let Some(outcome) = end {
            return outcome;
        }
    }
}

fn in_a_cube(rng: &mut Rng, side: Player, limit: Limit) -> Outcome {
    let mut game = LineGame::new_box(&[4, 4, 4], 4).expect("it is within the limits");
    let (mut tested, mut other) = (engine(rng), engine(rng));
    loop {
        let cell = match game.to_move() == side {
            _ if game.moves().len() < 2 => rng.choice(game.legal_cells().collect::<Vec<_>>()),
            true => tested.search_lines(&game, limit).ok().map(|found| found.best),
            false => other.search_custom(&game, limit).ok().map(|found| found.best),
        };
        if let Some(outcome) = game.play(cell.expect("the game goes on")).expect("it is legal") {
            return outcome;
        }
    }
}
