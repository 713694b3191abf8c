//! The openings of a match: those of a file, and then generated ones. No two are alike.

use anyhow::{Context, Result, ensure};
use kinarow_core::{Board, Cell, Game, Grid, Move, Rules, Size, Stones};
use kinarow_engine::{Engine, Limit};
use std::collections::{HashMap, VecDeque};
use std::fs;
use std::path::Path;

/// Five stones end a turn at connect6 too.
const STONES: usize = 5;
/// What the engine may search to choose one opening.
const NODES: u64 = 24_000;
/// After so many proposals that were all known, the board is taken to have no more.
const ATTEMPTS: usize = 100;

pub(crate) struct Openings {
    rules: Rules,
    listed: VecDeque<Game>,
    /// The file's line for each position so far; 0 if it was generated.
    seen: HashMap<u64, usize>,
    engine: Engine,
}

impl Openings {
    pub(crate) fn new(rules: Rules, seed: u64) -> Self {
        let engine = Engine::new().with_seed(seed).with_memory(4 << 20);
        Self { rules, listed: VecDeque::new(), seen: HashMap::new(), engine }
    }

    /// Puts a file's openings first, and gives their number. Repeats are named and left out.
    pub(crate) fn read(&mut self, path: &Path) -> Result<usize> {
        let name = path.display();
        let text = fs::read_to_string(path).with_context(|| format!("cannot read {name}"))?;
        let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
        for (number, line) in lines.filter(|(_, line)| !line.trim().is_empty()) {
            let opening = self.parse(line).with_context(|| format!("{name}, line {number}"))?;
            match *self.seen.entry(likeness(&opening)).or_insert(number) {
                first if first == number => self.listed.push_back(opening),
                first => eprintln!("{name}, line {number}: left out, as it repeats line {first}"),
            }
        }
        ensure!(!self.listed.is_empty(), "{name} holds no opening");
        Ok(self.listed.len())
    }

    pub(crate) fn draw(&mut self) -> Result<Game> {
        (self.listed.pop_front())
            .or_else(|| (0..ATTEMPTS).find_map(|_| self.propose()))
            .with_context(|| format!("found only {} different openings", self.seen.len()))
    }

    fn propose(&mut self) -> Option<Game> {
        let empty = Grid::new(self.rules);
        let cells = self.engine.propose_opening(&empty, STONES, Limit::new().with_nodes(NODES));
        let opening = self.open(cells).ok()?;
        self.seen.insert(likeness(&opening), 0).is_none().then_some(opening)
    }

    fn parse(&self, line: &str) -> Result<Game> {
        let size = self.rules.size();
        let cell = |pair: &[i16]| {
            let &[dx, dy] = pair else { return None };
            let [x, y] = centre(size);
            size.cell_from_top(x.checked_add_signed(dx)?, y.checked_add_signed(dy)?)
        };
        let numbers: Option<Vec<_>> =
            line.split(',').map(|field| field.trim().parse().ok()).collect();
        let cells = numbers.and_then(|numbers| numbers.chunks(2).map(cell).collect());
        self.open(cells.with_context(|| format!("expected dx,dy pairs that fit {size}"))?)
    }

    fn open(&self, cells: Vec<Cell>) -> Result<Game> {
        let opening = Game::from_moves(Grid::new(self.rules), cells)?;
        ensure!(opening.board().outcome().is_none(), "the opening ends the game");
        Ok(opening)
    }
}

/// The same number for games that reach the same position, up to symmetry.
pub(crate) fn likeness(game: &Game) -> u64 {
    game.board().canonical().0.key()
}

/// An opening as a line of a file.
pub(crate) fn offsets(opening: &Game) -> String {
    let size = opening.board().size();
    let [x, y] = centre(size).map(i32::from);
    let offset = |cell: Cell| {
        Some(format!("{},{}", i32::from(cell.col) - x, i32::from(size.row_from_top(cell)?) - y))
    };
    opening.moves().filter_map(Move::cell).filter_map(offset).collect::<Vec<_>>().join(", ")
}

fn centre(size: Size) -> [u16; 2] {
    [size.width() / 2, size.height() / 2]
}

#[test]
fn a_seed_gives_the_same_openings_and_they_read_back() {
    let draw = |seed| {
        let mut openings = Openings::new("gomoku,20x15".parse().unwrap(), seed);
        [(); 3].map(|()| {
            let opening = openings.draw().unwrap();
            assert!(openings.parse(&offsets(&opening)).unwrap().moves().eq(opening.moves()));
            offsets(&opening)
        })
    };
    assert_eq!(draw(1), draw(1));
    assert_ne!(draw(1), draw(2));
}
