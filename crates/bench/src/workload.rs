use kinarow_core::{Board, Cell, Grid, Outcome, Rules};

/// Seeded random games, played to their end beforehand, with the outcomes that [`Grid`] gives.
///
/// ```
/// use kinarow_bench::{Board, Rules, Workload, pick};
///
/// for (moves, outcome) in Workload::of_games(Rules::CARO, 10, 7).games() {
///     let mut board = pick(Rules::CARO);
///     for &cell in moves {
///         board.play(cell)?;
///     }
///     assert_eq!(board.outcome(), Some(outcome));
/// }
/// # Ok::<(), kinarow_bench::PlayError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Workload {
    rules: Rules,
    cells: Vec<Cell>,
    /// Where each game ends in `cells`, and how.
    ends: Vec<(usize, Outcome)>,
}

impl Workload {
    /// So many games, at least one. The same seed gives the same games.
    pub fn of_games(rules: Rules, games: usize, seed: u64) -> Self {
        Self::generate(rules, seed, |workload| workload.ends.len() >= games)
    }

    /// The fewest whole games that have at least so many moves in all.
    pub fn of_moves(rules: Rules, moves: usize, seed: u64) -> Self {
        Self::generate(rules, seed, |workload| workload.cells.len() >= moves)
    }

    fn generate(rules: Rules, seed: u64, is_enough: impl Fn(&Self) -> bool) -> Self {
        let mut workload = Self { rules, cells: Vec::new(), ends: Vec::new() };
        let mut rng = fastrand::Rng::with_seed(seed);
        let (size, mut board) = (rules.size(), Grid::new(rules));
        while workload.ends.is_empty() || !is_enough(&workload) {
            board.reset();
            let outcome = loop {
                // Drawing again until a cell is legal needs no list of them, however large the board.
                let col = rng.u16(..size.width());
                let cell =
                    board.landing(col).unwrap_or_else(|| Cell::new(col, rng.u16(..size.height())));
                let Ok(ended) = board.play(cell) else { continue };
                workload.cells.push(cell);
                if let Some(outcome) = ended {
                    break outcome;
                }
            };
            workload.ends.push((workload.cells.len(), outcome));
        }
        workload
    }

    /// The rules of the games.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The number of moves in all the games.
    pub fn move_count(&self) -> usize {
        self.cells.len()
    }

    /// Each game's moves and its outcome.
    pub fn games(&self) -> impl ExactSizeIterator<Item = (&[Cell], Outcome)> + Clone {
        self.ends.iter().enumerate().map(|(index, &(end, outcome))| {
            let start = index.checked_sub(1).map_or(0, |before| self.ends[before].0);
            (&self.cells[start..end], outcome)
        })
    }
}
